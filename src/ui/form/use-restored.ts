import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { request } from '@/api/client';
import { ONCE } from '@/api/queries';
import type { Declaration, Dto } from '@/domain/records/declaration';
import { formCacheCalls } from '@/domain/records/drafts';
import { formValuesOf } from '../inputs/form-values';
import { useUnsent, type CacheKey, type Typing } from './use-autosave';
import { madeUnder, type Unheard } from './use-creation';

export interface Restored {
  restored?: Typing;
  /** In its place: the typing had become this record, though its form never heard so. */
  savedBefore?: { dto: Dto; hasCorrections: boolean };
}

/** What was typed after the save waits in the record's own form. Returns whether there was any. */
async function handOver(record: Declaration, { changes, unanswered }: Typing, made: Unheard): Promise<boolean> {
  const corrected = unanswered?.corrected ?? [];
  if (corrected.length === 0) return false;
  const typed = { ...formValuesOf(record, undefined), ...changes };
  const data: Typing = {
    changes: Object.fromEntries(corrected.map((name) => [name, typed[name]])),
    version: made.version,
  };
  await request(formCacheCalls.set, { formType: record.service, hostId: String(made.dto.id), data });
  return true;
}

/** What a form opens with: the server's autosave, with this tab's unsent typing laid over it. */
export function useRestored(record: Declaration, key: CacheKey): UseQueryResult<Restored> {
  const kept = useUnsent(key);
  async function restore(): Promise<Restored> {
    const saved = (await request(formCacheCalls.get, key))?.data as Typing | undefined;
    const unsent = kept.read();
    const typing = unsent
      ? { ...unsent, changes: { ...saved?.changes, ...unsent.changes } }
      : saved && { ...saved, unanswered: saved.unanswered && { ...saved.unanswered, isBorrowed: true } };
    const made = typing?.unanswered && (await madeUnder(record, typing.unanswered.key));
    if (!typing || made === undefined) return { restored: typing };
    const savedBefore = made ? { dto: made.dto, hasCorrections: await handOver(record, typing, made) } : undefined;
    await request(formCacheCalls.delete, key);
    kept.write();
    return { savedBefore };
  }
  return useQuery({ queryKey: ['restored', key], queryFn: restore, ...ONCE });
}
