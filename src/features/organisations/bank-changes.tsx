import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { bankChange } from '@/domain/organisations/bank-change';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { useViewer } from '@/ui/viewer';
import { BANK } from './sections';

export function List(): ReactNode {
  return (
    <ListPage
      record={bankChange}
      description="伙伴的收款账户要经审批才能变更。通过之前，仍使用原账户。"
      columns={['payeeName', 'auditPhase', 'payeeBankName', 'payeeBankAccount', 'code', 'creationTime']}
      moreColumns={['organizationUnitId', 'creatorUserId']}
    />
  );
}

export function Form(): ReactNode {
  const { id, displayName, organizationType } = useViewer().organizationUnit;
  const [search] = useSearchParams();
  const isPartner = organizationType === 'Partner';
  const preset = isPartner
    ? { organizationUnitId: id, payeeName: displayName }
    : { organizationUnitId: Number(search.get('organizationUnitId')) || null };
  return (
    <FormPage record={bankChange} preset={preset} draftKey={String(preset.organizationUnitId)}>
      <Inputs
        of={bankChange}
        title="新的收款账户"
        names={[...(isPartner ? [] : (['organizationUnitId'] as const)), ...BANK.names, 'reason']}
      />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => (
  <>
    <Facts of={bankChange} title="新的收款账户" names={[...BANK.names, 'organizationUnitId', 'reason']} />
    <Facts of={bankChange} title="原账户" names={['previousName', 'previousBankName', 'previousBankAccount']} />
  </>
);
