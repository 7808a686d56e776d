import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { depreciationFields, draftDepreciation, fixedAsset } from '@/domain/finance/fixed-asset';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { pathsOf } from '@/domain/pages/page';
import { CommandDialog } from '@/ui/form/command-dialog';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { DialogButton } from '@/ui/modal';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';

const ASSET: Section<typeof fixedAsset> = {
  of: fixedAsset,
  title: '资产',
  names: [
    'name',
    'acquiredDate',
    'cost',
    'residual',
    'lifeMonths',
    'earlierDepreciation',
    'expenseSubject',
    'fundId',
    'projectId',
    'location',
    'disposedDate',
  ],
};

function DepreciateButton(): ReactNode {
  const [navigate, month] = [useNavigate(), useToday().slice(0, 7)];
  const [mayEdit, mayDraft] = [useMay(fixedAsset)('Edit'), useMay(manualVoucher)('Create')];
  async function send(values: object): Promise<void> {
    await request(draftDepreciation, values, { quiet: true });
    await navigate(`${pathsOf(manualVoucher).list}?auditPhase=Draft`);
  }
  const note = '到这个月为止还没有计提的折旧，会生成手工凭证的草稿。提交审批、通过之后才入账。';
  return (
    mayEdit &&
    mayDraft && (
      <DialogButton
        dialog={(close) => (
          <CommandDialog
            title="计提折旧"
            label="生成草稿"
            note={note}
            fields={depreciationFields}
            start={{ month }}
            send={send}
            onClose={close}
          />
        )}
      >
        计提折旧
      </DialogButton>
    )
  );
}

export const List = (): ReactNode => (
  <ListPage
    record={fixedAsset}
    description="登记之后可以按月计提折旧。原价入账和处置，请另做手工凭证。"
    actions={<DepreciateButton />}
    columns={['name', 'cost', 'depreciation', 'netValue', 'acquiredDate', 'location', 'disposedDate']}
    filters={['acquiredDate']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={fixedAsset}>
    <Inputs {...ASSET} />
  </FormPage>
);

export const Detail = (): ReactNode => (
  <RecordPage record={fixedAsset}>
    <Facts {...ASSET} names={[...ASSET.names, 'depreciation', 'netValue']} />
  </RecordPage>
);
