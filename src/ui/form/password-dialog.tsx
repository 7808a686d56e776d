import { Input, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { readPassword } from '@/domain/values/text';
import { Labelled } from '../controls/controls';
import { Confirm } from '../modal';

interface NewPassword {
  password: string;
  /** Empty unless `ownLabel` asks for it. */
  own: string;
  inputs: ReactNode;
  /** Shows what is wrong, and says whether nothing is. */
  isReady: () => boolean;
}

/** A new password, typed twice. `ownLabel` adds the password that proves who is asking, and names it. */
export function useNewPassword(ownLabel?: string): NewPassword {
  const [typed, setTyped] = useState({ own: '', next: '', again: '' });
  const [wasSent, setWasSent] = useState(false);
  const weakness = readPassword(typed.next).error;
  const errors = {
    own: typed.own || !ownLabel ? undefined : `请输入${ownLabel}`,
    next: typed.next ? weakness && `新密码${weakness}` : '请输入新密码',
    again: typed.again === typed.next ? undefined : '两次输入的新密码不一样',
  };
  const input = (name: keyof typeof typed, label: string, autoComplete: string): ReactNode => (
    <Labelled label={label} error={wasSent ? errors[name] : undefined} required>
      <Input
        type="password"
        autoComplete={autoComplete}
        value={typed[name]}
        onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
      />
    </Labelled>
  );
  function isReady(): boolean {
    setWasSent(true);
    return Object.values(errors).every((error) => error === undefined);
  }
  const inputs = (
    <>
      {ownLabel && input('own', ownLabel, 'current-password')}
      {input('next', '新密码', 'new-password')}
      {input('again', '再输一次', 'new-password')}
    </>
  );
  return { password: typed.next, own: typed.own, inputs, isReady };
}

interface PasswordDialogProps {
  title: string;
  note: string;
  /** What to call the password that proves who is asking. */
  ownLabel: string;
  cancelLabel?: string;
  save: (own: string, next: string) => Promise<void>;
  onClose: () => void;
}

export function PasswordDialog({ title, note, ownLabel, cancelLabel, save, onClose }: PasswordDialogProps): ReactNode {
  const { own, password, inputs, isReady } = useNewPassword(ownLabel);
  return (
    <Confirm
      title={title}
      label="确定"
      cancelLabel={cancelLabel}
      size="sm"
      onClose={onClose}
      isReady={isReady}
      action={() => save(own, password)}
    >
      <Text color="fg.muted">{note}</Text>
      {inputs}
    </Confirm>
  );
}
