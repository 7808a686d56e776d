import { use, useState } from 'react';
import type { Host, Named } from '@/domain/discussion/calls';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { useKept } from '../kept-typing';
import { ViewerContext } from '../viewer';

export interface Typed {
  text: string;
  /** Those who were picked. One whose name has been deleted from the text is not mentioned. */
  picked: Named[];
  /** Undefined until the files' input is asked for. */
  files?: AttachmentInfo[];
  replyToId?: string;
  partnerId?: number;
}

export interface DraftState {
  /** Undefined while nothing is being written. */
  typed?: Typed;
  /** Begins a message if there is none. */
  change: (changes: Partial<Typed> | ((typed: Typed) => Partial<Typed>)) => void;
  discard: () => void;
}

/** An unsent message, which outlasts a visit to another record, a reload and the end of a session. */
export function useDraft({ hostType, hostId }: Host): DraftState {
  const kept = useKept<Typed>(`message ${use(ViewerContext)?.organizationUnit.id} ${hostType} ${hostId}`);
  const [typed, setTyped] = useState(kept.read);
  return {
    typed,
    change: (changes) =>
      setTyped((before = { text: '', picked: [] }) => {
        const after = { ...before, ...(typeof changes === 'function' ? changes(before) : changes) };
        kept.write(after.text || after.files?.length ? after : undefined);
        return after;
      }),
    discard() {
      kept.write();
      setTyped(undefined);
    },
  };
}
