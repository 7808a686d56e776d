import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { month, type copyLastMonth } from '@/domain/payroll/payroll';
import type { Declaration } from '@/domain/records/declaration';
import { CommandDialog } from '@/ui/form/command-dialog';
import { QuietButton } from '@/ui/page';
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
  const [isOpen, setOpen] = useState(false);
  const today = useToday();
  if (!useMay(record)('Create')) return null;
  return (
    <>
      <QuietButton onClick={() => setOpen(true)}>{title}</QuietButton>
      {isOpen && (
        <CommandDialog
          title={title}
          label={verb}
          note={note}
          fields={{ month }}
          start={{ month: today.slice(0, 7) }}
          send={(values) => request(call, values, { quiet: true })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
