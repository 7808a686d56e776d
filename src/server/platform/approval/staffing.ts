import { and, eq } from 'drizzle-orm';
import { decide } from '@/machines/approval/decide';
import type { Context } from '../context';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { announceChange } from '../records/history';
import { loadRows } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { runs, tasks, type Run } from '../schema/approval';
import { isAbandoned } from './abandoned';
import { caseOf, STAFFING, wholeRun } from './case';
import { carryOut } from './dispatch';
import { tellOverseers } from './notices';
import { loadPeople } from './people';

/** Waits for the approvals under way, and holds back new ones until the transaction ends. */
export const lockStaffing = ({ tx, tenantId }: Context): Promise<void> => advisoryLock(tx, tenantId, STAFFING);

/** After a person's roles, organisations or standing change, tells each run that waits for them. */
export async function reviewOpenTasks(context: Context, userId: number): Promise<void> {
  const { tx, runtime } = context;
  const waiting = await tx
    .select({ id: tasks.id, hostType: runs.hostType, hostId: runs.hostId })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(eq(tasks.userId, userId), eq(tasks.state, 'Open')));

  for (const { id, hostType, hostId } of waiting) {
    const type = typeNamed(runtime, hostType);
    const row = only(await loadRows(context, type, [idFromText(type.record, hostId)], true));
    const approval = await wholeRun(context, await caseOf(context, type, row));
    const eligibleIds = approval.position.run.openTasks.flatMap((task) => (task.eligible ? (task.userId ?? []) : []));
    const eligible = eligibleIds.includes(userId);
    await tx.update(tasks).set({ eligible }).where(eq(tasks.id, id));
    await announceChange(context, type.record, 'actionCompleted', row);

    const event = { type: eligible ? 'ApproverRestored' : 'ApproverLost', eligibleIds } as const;
    const outcome = decide(approval.position, event);
    if (!outcome.objection)
      await carryOut(context, approval, { ...outcome, event, detail: approval.people.get(userId)?.fullName });
  }
}

/** The requests that wait for a correction which this person can no longer make. */
export function abandonedBy({ tx, runtime }: Context, userId: number): Promise<Run[]> {
  const isTheirs = and(eq(runs.applicantId, userId), eq(runs.phase, 'Returned'));
  return tx
    .select()
    .from(runs)
    .where(and(isTheirs, isAbandoned(runtime.recordTypes)));
}

/** After a person leaves or changes posts, tells the overseers of each such request that they do not know of. */
export async function reportReturnedRequests(context: Context, userId: number, known: Run[] = []): Promise<void> {
  for (const run of await abandonedBy(context, userId))
    if (!known.some(({ id }) => id === run.id))
      await tellOverseers(context, 'ApplicantLeft', run, await loadPeople(context));
}
