import { and, eq, or, sql } from 'drizzle-orm';
import { hostTypeOf } from '@/domain/records/declaration';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { only } from '../database/rows';
import { loadRows } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { logs, runItems, runs, tasks } from '../schema/approval';
import { history } from '../schema/records';
import { asFoundation } from '../tenancy/acting';
import { authorsOf } from './authors';
import { caseOf, wholeRun } from './case';
import { lockStaffing, reviewOpenTasks } from './staffing';

const hasTouched = (table: typeof history | typeof logs, kinds: string[]) => sql`exists (
  select from ${runItems} join ${table} on (${table.hostType}, ${table.hostId}) = (${runItems.hostType}, ${runItems.hostId})
  where ${runItems.runId} = ${runs.id} and ${table.userId} = ${tasks.userId} and ${table.kind} in ${kinds})`;

/** An earlier version gave tasks to people who had edited the record. Each is lost, which blocks a run that needs it. */
export async function takeTasksFromAuthors(tenant: TenantContext): Promise<void> {
  const { tx, runtime } = tenant;
  const withCoAuthors = runtime.recordTypes.flatMap(({ record, rules }) => (rules.coAuthors ? hostTypeOf(record) : []));
  const mayBeAuthor = or(
    hasTouched(history, ['Update']),
    hasTouched(logs, ['StartAudit', 'Continue']),
    isAnyOf(runs.hostType, withCoAuthors),
  );
  const suspects = await tx
    .select({ run: runs, holderId: tasks.userId })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(eq(tasks.state, 'Open'), eq(tasks.eligible, true), mayBeAuthor));
  if (suspects.length === 0) return;

  const context = await asFoundation(tenant, { fullName: '系统（升级）' });
  await lockStaffing(context);
  const holderIds = new Set<number>();
  for (const { run, holderId } of suspects) {
    const type = typeNamed(runtime, run.hostType);
    const row = only(await loadRows(context, type, [idFromText(type.record, run.hostId)], true));
    const authorIds = await authorsOf(context, type, (await wholeRun(context, await caseOf(context, type, row))).rows);
    if (holderId === null || !authorIds.includes(holderId)) continue;
    await tx
      .update(runs)
      .set({ authorIds: [...new Set([...run.authorIds, ...authorIds])] })
      .where(eq(runs.id, run.id));
    holderIds.add(holderId);
  }
  // A log row must point at a user, so it points at the one whom it is about.
  for (const userId of holderIds) await reviewOpenTasks({ ...context, caller: { ...context.caller, userId } }, userId);
}
