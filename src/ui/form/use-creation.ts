import { useState } from 'react';
import { mayHaveBeenDone, newKey, request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { callsOf } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import { FORM_KEY_PREFIX, formCacheCalls, placeOfMade, type Made } from '@/domain/records/drafts';
import { changesFrom, inputOf, type FormValues } from '../inputs/form-values';

// One filling of a form makes one record, even if a reply is lost and the form is then corrected or reloaded.

/** A Create that has had no answer, as it is autosaved with the typing. */
export interface Unanswered {
  key: string;
  /** The fields that have changed since it was sent. */
  corrected: string[];
  /** It came from the server's autosave, so the tab that sent it may still be open, and try again. */
  isBorrowed?: boolean;
}

/** A record that a form made without hearing so. `version` is the one that it was made with. */
export interface Unheard {
  dto: Dto;
  version: number;
}

const QUIET = { quiet: true };

/** Undefined if the key made no record, and null if that record is no longer there for this person. */
export async function madeUnder(record: Declaration, key: string): Promise<Unheard | null | undefined> {
  const made = (await request(formCacheCalls.get, placeOfMade(record.service, key), QUIET))?.data as Made | undefined;
  if (!made) return undefined;
  try {
    return { dto: await request(callsOf(record).get, { id: made.id }, QUIET), version: made.version };
  } catch (error) {
    if (error instanceof ApiError && [403, 404].includes(error.status)) return null;
    throw error;
  }
}

export interface Creation {
  /** Of the Create that is on its way, or got no answer. */
  key?: string;
  unanswered: (values: FormValues) => Unanswered | undefined;
  /** Makes the record. If an earlier try turns out to have made it, `adopt` gets that and the values that were sent. */
  create: (values: FormValues, adopt: (earlier: Unheard, sent: FormValues) => Promise<Dto>) => Promise<Dto>;
  forget: () => void;
}

/** `opening` is what the form opened with. */
export function useCreation(record: Declaration, opening: FormValues, restored?: Unanswered): Creation {
  const [attempt, setAttempt] = useState(() => {
    const sent = Object.entries(opening).filter(([name]) => !restored?.corrected.includes(name));
    return restored && { key: restored.key, sent: Object.fromEntries(sent), isBorrowed: restored.isBorrowed };
  });
  const unanswered = (values: FormValues): Unanswered | undefined =>
    attempt && {
      key: attempt.key,
      isBorrowed: attempt.isBorrowed,
      corrected: Object.keys(changesFrom(attempt.sent, values)),
    };
  return {
    key: attempt?.key,
    unanswered,
    async create(values, adopt) {
      const earlier = attempt && (await madeUnder(record, attempt.key));
      // Another tab's typing that has been changed here may be a correction, or the next record.
      const mayBeAnother = attempt?.isBorrowed && unanswered(values)?.corrected.length !== 0;
      if (earlier && mayBeAnother) {
        setAttempt(undefined);
        throw new ApiError(
          409,
          '恢复到这里的内容已经在别的页面保存了。要更正那一条，请到列表里修改它；再次保存会另建一条',
        );
      }
      if (earlier) return adopt(earlier, attempt.sent);
      // The earlier request may yet arrive, so it keeps its key.
      const pending = earlier === null || mayBeAnother ? undefined : attempt;
      const key = pending?.key ?? FORM_KEY_PREFIX + newKey();
      // Either request may be the one that makes the record, so only what they agree on is known to be in it.
      const differing = pending ? changesFrom(pending.sent, values) : {};
      const agreed = Object.entries(structuredClone(values)).filter(([name]) => !(name in differing));
      setAttempt({ key, sent: Object.fromEntries(agreed), isBorrowed: pending?.isBorrowed });
      try {
        return await request(callsOf(record).create, inputOf(values), { ...QUIET, key });
      } catch (error) {
        if (!mayHaveBeenDone(error)) setAttempt(pending);
        throw error;
      }
    },
    forget: () => setAttempt(undefined),
  };
}
