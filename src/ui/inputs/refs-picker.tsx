import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import type { RecordId } from '@/domain/records/fields';
import { toggled } from '../controls/controls';
import { Chips } from './chips';
import { RecordPicker } from './picker';

interface RefsPickerProps {
  to: string;
  value: RecordId[];
  onChange: (ids: RecordId[]) => void;
}

/** Picks several records of a type. */
export function RefsPicker({ to, value, onChange }: RefsPickerProps): ReactNode {
  const named = useQuery({
    ...lookupQuery(to, { ids: value }),
    enabled: value.length > 0,
    placeholderData: keepPreviousData,
  }).data?.items;
  return (
    <>
      <RecordPicker to={to} value={null} onChange={(id) => id !== null && onChange(toggled(value, id, true))} />
      <Chips
        chosen={value.map((id) => ({ value: String(id), label: named?.find((item) => item.id === id)?.title ?? '…' }))}
        onRemove={(index) => onChange(value.toSpliced(index, 1))}
      />
    </>
  );
}
