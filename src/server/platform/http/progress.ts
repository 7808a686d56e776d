import { FEWEST_ITEMS } from '@/domain/long-jobs/long-job';
import type { LiveProgress } from '@/domain/wire/envelope';
import type { Caller, OnProgress, Runtime } from '../context';

const PAUSE_MS = 400;

/**
 * Tells the caller's live stream how far their write has come. A NOTIFY would wait for the commit, so this goes round
 * the database, and reaches only a stream that this server holds.
 */
export function progressOf({ database }: Runtime, { tenantId, userId }: Caller, key: unknown): OnProgress | undefined {
  if (typeof key !== 'string') return undefined;
  let last = { step: '', at: 0 };
  return (step, done, total) => {
    if (total < FEWEST_ITEMS || (step === last.step && performance.now() - last.at < PAUSE_MS)) return;
    last = { step, at: performance.now() };
    const progress: LiveProgress = { event: 'progress', key, step, done, total };
    database.notifications.emit('change', JSON.stringify({ tenantId, onlyUserIds: [userId], progress }));
  };
}
