import type { ReactNode } from 'react';
import { bankAccount, UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { financePages } from '@/domain/finance/pages';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { OwnEntries } from './own-entries';

export const List = (): ReactNode => (
  <ListPage
    record={bankAccount}
    description="钱放在哪里。支付宝和微信的商户号也各登记为一个账户。"
    columns={['name', 'balance', 'kind', 'bankName', 'accountNo', 'isActive']}
    moreColumns={['openingBalance', 'openingDate']}
    filters={['kind', 'isOverdrawn']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={bankAccount}>
    <Inputs of={bankAccount} title="账户" names={['name', 'kind', 'bankName', 'accountNo', 'isActive']} />
    <Inputs of={bankAccount} title="期初" names={['openingBalance', 'openingDate']} />
  </FormPage>
);

function Account(): ReactNode {
  const { id, kind, accountNo } = useShown(bankAccount).dto;
  const hasStatements =
    useMay(RECONCILIATION)('List') && kind !== 'Cash' && kind !== 'Owed' && accountNo !== UNNAMED_ACCOUNT;
  const reconcile = hasStatements && (
    <LinkButton quiet size="xs" to={`${financePages.reconciliation.url}?account=${id}`}>
      对账
    </LinkButton>
  );
  return (
    <>
      <Facts
        of={bankAccount}
        title="账户"
        names={['balance', 'openingBalance', 'openingDate', 'kind', 'bankName', 'accountNo', 'isActive']}
        actions={reconcile}
      />
      <OwnEntries of={{ accountId: id }} />
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={bankAccount}>
    <Account />
  </RecordPage>
);
