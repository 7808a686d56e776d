import { Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { Check } from '@/ui/controls/controls';
import { Confirm } from '@/ui/modal';

interface SendLettersProps {
  title: string;
  send: (repeatsUncertain: boolean) => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

export function SendLetters({ title, send, onClose, children }: SendLettersProps): ReactNode {
  const [repeats, setRepeats] = useState(false);
  return (
    <Confirm title={title} label="发送" action={() => send(repeats)} onClose={onClose}>
      <Text>{children}</Text>
      <Check checked={repeats} onChange={setRepeats}>
        “不确定是否发出”的也再发，对方可能收到两封
      </Check>
    </Confirm>
  );
}
