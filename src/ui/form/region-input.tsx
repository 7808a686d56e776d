import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { REGION_CODES, type Region } from '@/domain/reference/division';
import { RegionPicker } from '../inputs/region-picker';
import { useFormState } from './use-record-form';

/** The region picker, bound to the name and the four codes that `regionFields` declares. */
export function RegionInput(props: {
  label: string;
  required?: boolean;
  disabled?: boolean;
  error?: string;
}): ReactNode {
  const { control, setValue } = useFormState().form;
  const [name, ...given] = useWatch({ control, name: ['regionName', ...REGION_CODES] }) as string[];
  const codes = given.filter(Boolean);
  function change(chosen: Region | null): void {
    for (const [index, field] of REGION_CODES.entries()) setValue(field, chosen?.codes[index] ?? '');
    setValue('regionName', chosen?.name ?? '', { shouldValidate: true });
  }
  return <RegionPicker {...props} value={codes.length > 0 ? { codes, name: name ?? '' } : null} onChange={change} />;
}
