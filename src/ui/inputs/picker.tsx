import { Box } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Suspense, useMemo, useState, type ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import type { RecordId } from '@/domain/records/fields';
import { lazily } from '../feature';
import type { PickerProps } from './combobox';

const ComboboxPicker = lazily(async () => (await import('./combobox')).ComboboxPicker);

/** The combobox is large and a reviewer seldom needs one, so it loads when it is first drawn. */
export const Picker = (props: PickerProps): ReactNode => (
  <Suspense fallback={<Box aria-busy width="full" height={9} borderWidth={1} rounded="l2" />}>
    <ComboboxPicker {...props} />
  </Suspense>
);

interface RecordPickerProps {
  /** The name of the record type. */
  to: string;
  among?: string;
  /** For one that stands in no field. */
  label?: string;
  value: RecordId | null;
  onChange: (id: RecordId | null) => void;
}

export function RecordPicker({ to, among, label, value, onChange }: RecordPickerProps): ReactNode {
  const [keyword, setKeyword] = useState('');
  const found = useQuery({ ...lookupQuery(to, { keyword, among }), placeholderData: keepPreviousData }).data?.items;
  const named = useQuery({ ...lookupQuery(to, { ids: value === null ? [] : [value] }), enabled: value !== null }).data
    ?.items;
  const options = useMemo(() => (found ?? []).map(({ id, title }) => ({ value: String(id), label: title })), [found]);
  const title = [...(named ?? []), ...(found ?? [])].find(({ id }) => id === value)?.title ?? '';
  return (
    <Picker
      options={options}
      label={label}
      chosen={value === null ? null : { value: String(value), label: title }}
      onSearch={setKeyword}
      onPick={(option) => onChange(found?.find(({ id }) => String(id) === option?.value)?.id ?? null)}
    />
  );
}
