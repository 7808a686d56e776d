import { and, eq, type SQL } from 'drizzle-orm';
import { formCacheCalls } from '@/domain/records/drafts';
import type { Context } from '../context';
import { route, type Route } from '../http/route';
import { Refusal } from '../refusal';
import { formCaches } from '../schema/records';

const MAX_FROM_AN_APPLICANT = 500_000;

const own = ({ caller }: Context, key: { formType: string; hostId: string }): SQL | undefined =>
  and(eq(formCaches.userId, caller.userId), eq(formCaches.formType, key.formType), eq(formCaches.hostId, key.hostId));

const saving = route(
  formCacheCalls.set,
  'signedIn',
  async ({ tx, caller, now, runtime }, { formType, hostId, data }) => {
    const content = { data: runtime.vault.encryptJson(data), time: now };
    // Anyone can become an applicant, so each keeps one form, of a bounded size.
    if (caller.isApplicant && content.data.length > MAX_FROM_AN_APPLICANT) throw new Refusal(413, '内容太多，不能暂存');
    if (caller.isApplicant) await tx.delete(formCaches).where(eq(formCaches.userId, caller.userId));
    await tx
      .insert(formCaches)
      .values({ userId: caller.userId, formType, hostId, ...content })
      .onConflictDoUpdate({
        target: [formCaches.tenantId, formCaches.userId, formCaches.formType, formCaches.hostId],
        set: content,
      });
    return null;
  },
);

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
