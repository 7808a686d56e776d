import { Text, Textarea } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '@/api/errors';
import { OVERRUN, type Stated } from '@/domain/approval/overrun';
import type { Dto } from '@/domain/records/declaration';
import { Labelled } from '../controls/controls';
import { Notice } from '../states';

interface Asking {
  input: ReactNode;
  isReady: () => boolean;
  /** Sends a submission with the reason, if one is needed. */
  send: <Result>(submit: (stated: Stated) => Promise<Result>) => Promise<Result>;
}

/** Asks why a submission goes over a limit: when its preview says so, or when someone else has taken the room since. */
export function useOverrunReason(overrun: string | null | undefined, earlier?: unknown): Asking {
  const [reason, setReason] = useState(typeof earlier === 'string' ? earlier : '');
  const [wasRefused, setWasRefused] = useState(false);
  const [wasSent, setWasSent] = useState(false);
  const isAsked = Boolean(overrun) || wasRefused;
  const isMissing = isAsked && reason.trim() === '';
  return {
    input: isAsked && (
      <>
        {overrun && <Notice status="warning">{overrun}。</Notice>}
        <Labelled
          required
          label={OVERRUN.overrunReason.label}
          hint="审批人会一并签署，并印在审批单上"
          error={wasSent && isMissing ? '请说明超出的理由' : undefined}
        >
          <Textarea rows={2} maxLength={500} value={reason} onChange={({ target }) => setReason(target.value)} />
        </Labelled>
      </>
    ),
    isReady() {
      setWasSent(isAsked);
      return !isMissing;
    },
    send: (submit) =>
      submit(isAsked ? { overrunReason: reason } : {}).catch((error: Error) => {
        const fields = error instanceof ApiError ? error.wire?.validationErrors : undefined;
        if (fields?.some(({ members }) => members.includes('overrunReason'))) setWasRefused(true);
        throw error;
      }),
  };
}

/** What a record went over when it was submitted, and why. */
export const OverrunNotice = ({ dto: { overrunNote, overrunReason, auditPhase } }: { dto: Dto }): ReactNode =>
  typeof overrunNote === 'string' &&
  auditPhase !== 'Draft' && (
    <Notice status="warning">
      <Text whiteSpace="pre-wrap">提交时，{overrunNote.replaceAll('\n', '；\n')}。</Text>
      <Text whiteSpace="pre-wrap" fontWeight="medium">
        {typeof overrunReason === 'string'
          ? `理由：${overrunReason}`
          : '伙伴不知道这些限额。拨款的支出须说明理由，另行审批。'}
      </Text>
    </Notice>
  );
