import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { refund } from '@/domain/finance/refund';
import { callsOf } from '@/domain/records/calls';
import { AccountSelect } from '@/features/finance/books/account-choice';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInputs, FieldGrid, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact } from '@/ui/record/linked';
import { BudgetLines } from './budget-lines';
import { useLinked } from './grant-parts';

export const List = (): ReactNode => (
  <ListPage
    record={refund}
    description="付出去又退回来的钱。它冲减支出，不算收入。"
    columns={['caption', 'totalMoney', 'date', 'auditPhase', 'projectId', 'code']}
    moreColumns={['bankAccount', 'sourceName', 'creatorUserId']}
    filters={['date', 'projectId']}
  />
);

function Fields(): ReactNode {
  const [id, projectId] = [useField(refund, 'expenseRecordId').value, useField(refund, 'projectId').value];
  const paid = useQuery({ ...query(callsOf(expense).get, { id }, { quiet: true }), enabled: Boolean(id) }).data;
  const isEarlier = Boolean(projectId) && !id;
  return (
    <>
      <FieldGrid title={isEarlier ? '退回启用前的付款' : '退款'}>
        <DeclaredInputs
          of={refund}
          names={isEarlier ? ['projectId', 'expenseRecordId', 'date'] : ['expenseRecordId', 'date']}
        />
        <AccountSelect />
        <DeclaredInputs of={refund} names={['bankSerialNo', 'remark']} />
      </FieldGrid>
      <BudgetLines name="items" projectId={id ? paid?.projectId : projectId} />
    </>
  );
}

export const Form = (): ReactNode => (
  <FormPage record={refund} preset={useLinked()} description="钱到账之后再提交。">
    <Fields />
  </FormPage>
);

export const RecordFacts = (): ReactNode => (
  <>
    <Facts
      of={refund}
      title="退款"
      names={['totalMoney', 'date', 'projectId', 'bankAccount', 'bankSerialNo', 'sourceName', 'remark']}
      lead={<LinkedFact of={refund} name="expenseRecordId" />}
    />
    <LineFacts of={refund} name="items" />
  </>
);
