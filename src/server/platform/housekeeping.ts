import { and, eq, lt, not } from 'drizzle-orm';
import { DRAFT_DAYS } from '@/domain/records/drafts';
import type { Runtime } from './context';
import { clearScratch } from './files/scratch';
import { giveUpUnseen } from './long-jobs/unfinished';
import { idempotencyKeys } from './schema/http';
import { signInState, throttles } from './schema/identity';
import { longJobs } from './schema/long-jobs';
import { formCaches } from './schema/records';
import { importReports } from './schema/sheets';
import { isGuest } from './tenancy/members';
import { inTenant } from './tenancy/tenants';

const DAY_MS = 86_400_000;

/** Removes what has expired. It is safe for several servers to run at once. */
export async function tidyUp(runtime: Runtime): Promise<void> {
  const { database, now } = runtime;
  await clearScratch(runtime);
  const daysAgo = (days: number): Date => new Date(now().getTime() - days * DAY_MS);
  const isOldJob = lt(longJobs.startedAt, daysAgo(1));
  const unseen = await database.lookAsSystem((tx) =>
    tx
      .select({ id: longJobs.id, tenantId: longJobs.tenantId })
      .from(longJobs)
      .where(and(isOldJob, eq(longJobs.state, 'Running'))),
  );
  for (const { id, tenantId } of unseen) await inTenant(runtime, tenantId, (context) => giveUpUnseen(context, id));
  await database.asSystem(async (tx) => {
    await tx.delete(signInState).where(lt(signInState.expiresAt, new Date()));
    await tx.delete(throttles).where(lt(throttles.resetsAt, now()));
    await tx.delete(idempotencyKeys).where(lt(idempotencyKeys.time, daysAgo(1)));
    await tx.delete(importReports).where(lt(importReports.time, daysAgo(1)));
    await tx.delete(longJobs).where(isOldJob);
    // A call may be open for longer. What its applicants typed goes with their accounts.
    await tx.delete(formCaches).where(and(lt(formCaches.time, daysAgo(DRAFT_DAYS)), not(isGuest(formCaches.userId))));
  });
  await database.vacuum();
}
