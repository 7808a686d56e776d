import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { getAccountOptions } from '@/domain/finance/account';
import { fieldOf, type Declaration } from '@/domain/records/declaration';
import type { Choices } from '@/domain/records/fields';
import { Labelled, Select } from '@/ui/controls/controls';
import { useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';

/** The accounts in use, by number. */
export function useAccountChoices(): Choices {
  const items = useQuery(query(getAccountOptions, {})).data?.items ?? [];
  return Object.fromEntries(
    items.map(({ name, accountNo }) => [
      accountNo,
      /\d{4}$/.test(accountNo) ? `${name}（${accountNo.slice(-4)}）` : name,
    ]),
  );
}

export function AccountSelect(): ReactNode {
  const { record, isAmending } = useFormState();
  const { value, onChange, error } = useField<Declaration, string>(record, 'bankAccount');
  const { label, hint, followUp } = fieldOf(record, 'bankAccount');
  const chosen = typeof value === 'string' ? value : '';
  const choices = { ...(chosen && { [chosen]: chosen }), ...useAccountChoices() };
  return (
    <Labelled label={label} hint={hint} error={error} disabled={isAmending && !followUp}>
      <Select choices={choices} blank="请选择" value={chosen} onChange={onChange} />
    </Labelled>
  );
}
