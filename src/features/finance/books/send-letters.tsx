import { Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { LettersQueued } from '@/domain/finance/letters';
import { Check } from '@/ui/controls/controls';
import { Confirm } from '@/ui/modal';
import { toastError, toastSuccess } from '@/ui/toaster';

interface SendLettersProps {
  title: string;
  /** What the letters are counted in. */
  unit: '份' | '张';
  send: (repeatsUncertain: boolean) => Promise<LettersQueued & { withoutFileCount?: number }>;
  onClose: () => void;
  children: ReactNode;
}

export function SendLetters({ title, unit, send, onClose, children }: SendLettersProps): ReactNode {
  const [repeats, setRepeats] = useState(false);
  async function sendAndTell(): Promise<void> {
    const { queuedCount, uncertainCount, sentBeforeCount, withoutEmailCount, withoutFileCount } = await send(repeats);
    const left = Object.entries({
      '不确定是否发出，没有再发': uncertainCount,
      已经发过或正在发送: sentBeforeCount,
      没有邮箱: withoutEmailCount,
      还没有文件: withoutFileCount,
    }).flatMap(([why, count]) => (count ? [`${count} ${unit}${why}`] : []));
    if (queuedCount > 0) toastSuccess([`正在发送 ${queuedCount} ${unit}`, ...left].join('，'));
    else toastError('没有发出邮件', left.join('，') || '没有可以发送的内容');
  }
  return (
    <Confirm title={title} label="发送" action={sendAndTell} onClose={onClose}>
      <Text>{children}</Text>
      <Check checked={repeats} onChange={setRepeats}>
        “不确定是否发出”的也再发，对方可能收到两封
      </Check>
    </Confirm>
  );
}
