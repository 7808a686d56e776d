import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { month, type copyLastMonth } from '@/domain/payroll/payroll';
import type { Declaration } from '@/domain/records/declaration';
import { CommandDialog } from '@/ui/form/command-dialog';
import { DialogButton } from '@/ui/modal';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';

interface MonthButtonProps {
  record: Declaration;
  call: typeof copyLastMonth;
  title: string;
  verb: string;
  note: string;
}

/** Asks for a month, and has the server fill in its rows. */
export function MonthButton({ record, call, title, verb, note }: MonthButtonProps): ReactNode {
  const today = useToday();
  if (!useMay(record)('Create')) return null;
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title={title}
      label={verb}
      note={note}
      fields={{ month }}
      start={{ month: today.slice(0, 7) }}
      send={(values) => request(call, values, { quiet: true })}
      onClose={close}
    />
  );
  return <DialogButton dialog={dialog}>{title}</DialogButton>;
}
