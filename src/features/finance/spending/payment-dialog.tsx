import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { expenseCalls, paymentFields, type expense } from '@/domain/finance/expense';
import type { Dto } from '@/domain/records/declaration';
import { f, type Field } from '@/domain/records/fields';
import { useAccountChoices } from '@/features/finance/books/account-choice';
import { CommandDialog } from '@/ui/form/command-dialog';

export const useAccountField = (): Field =>
  f.choice('付款账户', useAccountChoices(), { hint: '只有一个银行账户时可以不选' });

export function PaymentDialog({ dto, onClose }: { dto: Dto<typeof expense>; onClose: () => void }): ReactNode {
  return (
    <CommandDialog
      title="登记付款"
      label="登记"
      note="钱确实付出之后再登记。登记后只能通过变更或作废更正。"
      fields={{ ...paymentFields, bankAccount: useAccountField() }}
      start={dto}
      send={(values) => request(expenseCalls.savePayDate, { ...values, id: dto.id }, { quiet: true })}
      onClose={onClose}
    />
  );
}
