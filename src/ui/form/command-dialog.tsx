import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Fields } from '@/domain/records/fields';
import { Confirm } from '../modal';
import { toastSuccess } from '../toaster';
import type { FormValues } from './form-values';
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
  const { values, inputs, isReady, blame } = useLooseFields(fields, start ?? null);
  const action = (): Promise<void> => send(values).then(() => toastSuccess(`已${label}`), blame);
  return (
    <Confirm title={title} label={label} danger={danger} isReady={isReady} action={action} onClose={onClose}>
      {note && <Text color="fg.muted">{note}</Text>}
      {inputs}
    </Confirm>
  );
}
