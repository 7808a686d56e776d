import type { ReactNode } from 'react';
import type { z } from 'zod';
import type { TableOptions, TableReport } from '@/domain/files/tables';
import type { Declaration } from '@/domain/records/declaration';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';
import { QuietButton } from '../page';
import { toastSuccess } from '../toaster';
import { TrialButtons, TrialDialog, useFileTrial } from './file-trial';
import { isSound, TablePreview } from './table-preview';

type TableCall = Call<z.ZodType<unknown, TableOptions>, z.ZodType<TableReport>>;

interface TableDialogProps<C extends TableCall> {
  call: C;
  /** What the call needs besides the file. */
  input: InputOf<C>;
  /** The columns that such a file may have. */
  of: Declaration;
  title: string;
  intro: ReactNode;
  /** The words on the button that stores it. */
  verb: string;
  /** Whether the file would change anything. */
  hasWork?: (report: OutputOf<C>) => boolean;
  /** Leads back to the step that chose `input`. */
  back?: { label: string; onClick: () => void };
  children: (report: OutputOf<C>) => ReactNode;
  onClose: () => void;
}

/** Asks for a table, shows what it comes to, and stores it. */
export function TableDialog<C extends TableCall>(props: TableDialogProps<C>): ReactNode {
  const { call, input, of, title, intro, verb, hasWork, back, children, onClose } = props;
  const trial = useFileTrial(call, ({ imported }) => {
    if (!imported) return;
    toastSuccess(`已${verb}`);
    onClose();
  });
  const { shown, send, progress } = trial;
  const footer = shown && (
    <>
      {back && (
        <QuietButton me="auto" disabled={progress !== undefined} onClick={back.onClick}>
          {back.label}
        </QuietButton>
      )}
      <TrialButtons
        trial={trial}
        verb={verb}
        isSound={isSound(shown.report) && (hasWork?.(shown.report) ?? true)}
        onImport={() => send('Import', shown.options)}
      />
    </>
  );
  return (
    <TrialDialog
      {...{ trial, title, intro, footer, onClose }}
      zone={{ label: '选择文件', hint: 'Excel 或 CSV' }}
      onFile={(file) => send('Preview', input, file)}
    >
      {shown && (
        <TablePreview
          {...shown}
          of={of}
          disabled={progress !== undefined}
          onChange={(changed) => send('Preview', changed)}
        >
          {children(shown.report)}
        </TablePreview>
      )}
    </TrialDialog>
  );
}
