import { and, eq, type SQL } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import { FORM_KEY_PREFIX, formCacheCalls, placeOfMade, type Made } from '@/domain/records/drafts';
import type { Context } from '../context';
import { sendAlong } from '../database/database';
import { route, type Route } from '../http/route';
import { Refusal } from '../refusal';
import { formCaches } from '../schema/records';

const MAX_FROM_AN_APPLICANT = 500_000;

const own = ({ caller }: Context, key: { formType: string; hostId: string }): SQL | undefined =>
  and(eq(formCaches.userId, caller.userId), eq(formCaches.formType, key.formType), eq(formCaches.hostId, key.hostId));

function store({ tx, caller, now }: Context, key: { formType: string; hostId: string }, data: string): Promise<void> {
  const insert = tx.insert(formCaches).values({ userId: caller.userId, ...key, data, time: now });
  const target = [formCaches.tenantId, formCaches.userId, formCaches.formType, formCaches.hostId];
  return sendAlong(tx, insert.onConflictDoUpdate({ target, set: { data, time: now } }));
}

/** It is kept as long as the typing that made the record, which outlasts the stored reply. */
export async function noteMade(context: Context, record: Declaration, key: unknown, made: Made): Promise<void> {
  if (typeof key !== 'string' || !key.startsWith(FORM_KEY_PREFIX)) return;
  const data = context.runtime.vault.encryptJson({ id: made.id, version: made.version });
  await store(context, placeOfMade(record.service, key), data);
}

const saving = route(formCacheCalls.set, 'signedIn', async (context, { data, ...key }) => {
  const { tx, caller, runtime } = context;
  const encrypted = runtime.vault.encryptJson(data);
  // Anyone can become an applicant, so each keeps one form, of a bounded size.
  if (caller.isApplicant && encrypted.length > MAX_FROM_AN_APPLICANT) throw new Refusal(413, '内容太多，不能暂存');
  if (caller.isApplicant) await tx.delete(formCaches).where(eq(formCaches.userId, caller.userId));
  await store(context, key, encrypted);
  return null;
});

export const formCacheRoutes: Route[] = [
  { ...saving, keepsInputAsItIs: true },
  route(formCacheCalls.get, 'signedIn', async (context, key) => {
    const [cache] = await context.tx.select().from(formCaches).where(own(context, key));
    return cache ? { data: context.runtime.vault.decryptJson(cache.data), time: cache.time.toISOString() } : null;
  }),
  route(formCacheCalls.delete, 'signedIn', async (context, key) => {
    await context.tx.delete(formCaches).where(own(context, key));
    return null;
  }),
];
