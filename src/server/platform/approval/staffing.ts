import { and, eq, inArray, not, or, type SQL } from 'drizzle-orm';
import { hostTypeOf } from '@/domain/records/declaration';
import { decide } from '@/machines/approval/decide';
import type { Context } from '../context';
import { isAnyOf } from '../database/columns';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { announceChange } from '../records/history';
import { loadRows } from '../records/read';
import { hasLeft, idFromText, typeNamed } from '../records/scope';
import { runs, tasks, type Run } from '../schema/approval';
import { userRoles } from '../schema/identity';
import { isAbandoned } from './abandoned';
import { caseOf, STAFFING, wholeRun } from './case';
import { carryOut } from './dispatch';
import { tellOverseers } from './notices';
import { loadPeople } from './people';

/** Waits for the approvals under way, and holds back new ones until the transaction ends. */
export const lockStaffing = ({ tx, tenantId }: Context): Promise<void> => advisoryLock(tx, tenantId, STAFFING);

/** After a person's roles, organisations or standing change, tells each run that waits for them or their agent. */
export async function reviewOpenTasks(context: Context, userId: number): Promise<void> {
  const { tx, runtime } = context;
  const waiting = await tx
    .select({ id: tasks.id, holderId: tasks.userId, hostType: runs.hostType, hostId: runs.hostId })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(or(eq(tasks.userId, userId), eq(tasks.onBehalfOfId, userId)), eq(tasks.state, 'Open')));

  for (const { id, holderId, hostType, hostId } of waiting) {
    const type = typeNamed(runtime, hostType);
    const row = only(await loadRows(context, type, [idFromText(type.record, hostId)], true));
    const approval = await wholeRun(context, await caseOf(context, type, row));
    const eligibleIds = approval.position.run.openTasks.flatMap((task) => (task.eligible ? (task.userId ?? []) : []));
    const eligible = eligibleIds.includes(holderId ?? 0);
    await tx.update(tasks).set({ eligible }).where(eq(tasks.id, id));
    await announceChange(context, type.record, 'actionCompleted', row);

    const event = { type: eligible ? 'ApproverRestored' : 'ApproverLost', eligibleIds } as const;
    const outcome = decide(approval.position, event);
    if (!outcome.objection)
      await carryOut(context, approval, { ...outcome, event, detail: approval.people.get(userId)?.fullName });
  }
}

const abandonedAmong = ({ tx, runtime }: Context, among: SQL | undefined): Promise<Run[]> =>
  tx
    .select()
    .from(runs)
    .where(and(among, eq(runs.phase, 'Returned'), isAbandoned(runtime.recordTypes)));

/** The requests that wait for a correction which this person can no longer make. */
export const abandonedBy = (context: Context, userId: number): Promise<Run[]> =>
  abandonedAmong(context, eq(runs.applicantId, userId));

/** After a person leaves or changes posts, tells the overseers of each such request that they do not know of. */
export async function reportReturnedRequests(context: Context, userId: number, known: Run[] = []): Promise<void> {
  for (const run of await abandonedBy(context, userId))
    if (!known.some(({ id }) => id === run.id))
      await tellOverseers(context, 'ApplicantLeft', run, await loadPeople(context));
}

/** The same, after a role has lost these permissions. */
export async function reportRequestsOfRole(context: Context, roleId: number, lost: string[]): Promise<void> {
  const { tx, runtime } = context;
  const closed = runtime.recordTypes.flatMap(({ record }) =>
    lost.includes(record.permission) ? hostTypeOf(record) : [],
  );
  const members = tx.select({ id: userRoles.userId }).from(userRoles).where(eq(userRoles.roleId, roleId));
  const isTouched = and(
    inArray(runs.applicantId, members),
    not(hasLeft(runs.applicantId)),
    isAnyOf(runs.hostType, closed),
  );
  for (const run of await abandonedAmong(context, isTouched))
    await tellOverseers(context, 'ApplicantLeft', run, await loadPeople(context));
}
