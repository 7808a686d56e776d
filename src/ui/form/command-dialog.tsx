import { Text } from '@chakra-ui/react';
import { useEffect, useRef, type ReactNode } from 'react';
import { isSecret, isSensitive, type Fields } from '@/domain/records/fields';
import type { FormValues } from '../inputs/form-values';
import { useKept } from '../kept-typing';
import { Confirm } from '../modal';
import { toastSuccess } from '../toaster';
import { useLooseFields } from './loose-fields';

interface CommandDialogProps {
  title: string;
  label?: string;
  note?: string;
  danger?: boolean;
  fields: Fields;
  start?: FormValues;
  /** Gets the values as they were typed; the server reads them. */
  send: (values: FormValues) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for the arguments of a named command, and sends it. */
export function CommandDialog({
  title,
  label = '保存',
  note,
  danger,
  fields,
  start,
  send,
  onClose,
}: CommandDialogProps): ReactNode {
  const kept = useKept<FormValues>(`${location.pathname} ${title}`);
  const { values, inputs, isReady, blame } = useLooseFields(fields, { ...start, ...kept.read() });
  const isClosed = useRef(false);
  // Only the reasons: the same dialog may next be opened for another row, whose amounts and dates are its own.
  useEffect(() => {
    const reasons = Object.entries(fields).filter(
      ([name, field]) =>
        field.kind === 'text' &&
        (field.multiline ?? /原因|理由|说明/.test(field.label)) &&
        !isSensitive(field) &&
        !isSecret(field) &&
        values[name] &&
        !start?.[name],
    );
    kept.write(
      reasons.length > 0 && !isClosed.current
        ? Object.fromEntries(reasons.map(([name]) => [name, values[name]]))
        : undefined,
    );
  });
  function forget(): void {
    isClosed.current = true;
    kept.write();
  }
  const action = (): Promise<void> => send(values).then(() => (forget(), toastSuccess(`已${label}`)), blame);
  return (
    <Confirm
      title={title}
      label={label}
      danger={danger}
      isReady={isReady}
      action={action}
      onClose={() => (forget(), onClose())}
    >
      {note && <Text color="fg.muted">{note}</Text>}
      {inputs}
    </Confirm>
  );
}
