import { and, asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { department } from '@/domain/approval/department';
import { recordType } from '../context';
import { refuseCycle } from '../records/references';
import { conflict, taken } from '../refusal';
import { departments, runs } from '../schema/approval';
import { users } from '../schema/identity';
import { lockStaffing, reviewOpenTasks } from './staffing';

export const departmentType = recordType(department, departments, {
  async check(context, { before, values, changed }) {
    await lockStaffing(context);
    if (before && changed.has('parentId')) await refuseCycle(context, departments, before.id, values.parentId);
    const siblings = await context.tx.select().from(departments).where(eq(departments.displayName, values.displayName));
    if (siblings.some(({ id, parentId }) => parentId === values.parentId && id !== before?.id))
      throw taken('displayName', `同一个上级下已经有“${values.displayName}”`);
  },

  async afterWrite(context, { before, changed }) {
    if (!before || !(changed.has('leaderUserId') || changed.has('parentId'))) return;
    const leaders = [before, ...(await context.tx.select().from(departments))].flatMap((row) => row.leaderUserId ?? []);
    for (const userId of new Set(leaders)) await reviewOpenTasks(context, userId);
  },

  async beforeDelete(context, { id, displayName }) {
    await lockStaffing(context);
    const isPending = inArray(runs.phase, ['Reviewing', 'Blocked', 'Returned']);
    if ((await context.tx.$count(runs, and(isPending, sql`${id} = any(${runs.applicantDepartmentIds})`))) > 0)
      throw conflict(`“${displayName}”还有申请在审批中，审批结束后才能删除`);
  },

  async expand({ tx }, rows) {
    const active = await tx.select().from(users).where(eq(users.isActive, true)).orderBy(asc(users.searchKey));
    return rows.map(({ id }) => ({
      memberNames: active.filter(({ departmentIds }) => departmentIds?.includes(id)).map(({ fullName }) => fullName),
    }));
  },
});

/** The users of a department and of those below it. */
export const isInDepartment = (id: string): SQL => sql`${users.departmentIds} ?| array(
  with recursive below as (select ${id}::uuid as id union select d.id from departments d join below on d.parent_id = below.id)
  select id::text from below)`;
