import type { ReactNode } from 'react';
import { otherIncome } from '@/domain/finance/other-income';
import { AccountSelect } from '@/features/finance/books/account-choice';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, FieldGrid } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { PurposeInputs } from './purpose-inputs';

const RECEIVED = ['summary', 'totalIncomeMoney', 'incomeDate', 'incomeCategory', 'payerName', 'incomeType'] as const;

export const List = (): ReactNode => (
  <ListPage
    record={otherIncome}
    columns={['summary', 'totalIncomeMoney', 'incomeDate', 'auditPhase', 'incomeCategory', 'payerName', 'code']}
    moreColumns={['incomeType', 'capitalProperty', 'fundId', 'bankAccount', 'bankSerialNo', 'creatorUserId']}
    filters={[
      'incomeDate',
      'incomeCategory',
      'totalIncomeMoney',
      'incomeType',
      'capitalProperty',
      'bankAccount',
      'currencyType',
    ]}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={otherIncome}>
    <FieldGrid title="到账信息">
      {RECEIVED.map((name) => (
        <DeclaredInput key={name} name={name} />
      ))}
      <AccountSelect />
      <DeclaredInput name="bankSerialNo" />
    </FieldGrid>
    <FieldGrid title="用途">
      <PurposeInputs />
      <DeclaredInput name="currencyType" />
      <DeclaredInput name="remark" />
    </FieldGrid>
  </FormPage>
);

export const RecordFacts = (): ReactNode => (
  <>
    <Facts of={otherIncome} title="到账信息" names={[...RECEIVED, 'bankAccount', 'bankSerialNo']} />
    <Facts of={otherIncome} title="用途" names={['capitalProperty', 'fundId', 'currencyType', 'remark']} />
  </>
);
