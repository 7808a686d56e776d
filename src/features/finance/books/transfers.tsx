import type { ReactNode } from 'react';
import { transfer } from '@/domain/finance/account';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';

const TRANSFER: Section<typeof transfer> = {
  of: transfer,
  title: '转账信息',
  names: ['fromAccountId', 'toAccountId', 'money', 'date', 'summary', 'remark'],
};

export const List = (): ReactNode => (
  <ListPage
    record={transfer}
    description="自己的账户之间调动资金，包括提现和存现。不算收入，也不算支出。"
    columns={['summary', 'money', 'date', 'auditPhase', 'fromAccountId', 'toAccountId', 'code']}
    moreColumns={['creatorUserId', 'creationTime']}
    filters={['date', 'fromAccountId', 'toAccountId']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={transfer}>
    <Inputs {...TRANSFER} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => <Facts {...TRANSFER} names={[...TRANSFER.names, 'settlementId']} />;
