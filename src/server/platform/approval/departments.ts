import { and, asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { department } from '@/domain/approval/department';
import { recordType, type Context, type TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { users } from '../identity/tables';
import { refuseCycle } from '../records/references';
import { conflict, invalidField, taken } from '../refusal';
import { lockStaffing, reviewOpenTasks } from './staffing';
import { departments, runs, userDepartments } from './tables';

async function membersOf(
  { tx }: TenantContext,
  ids: string[],
): Promise<{ departmentId: string; name: string; isActive: boolean }[]> {
  return tx
    .select({ departmentId: userDepartments.departmentId, name: users.fullName, isActive: users.isActive })
    .from(userDepartments)
    .innerJoin(users, eq(users.id, userDepartments.userId))
    .where(isAnyOf(userDepartments.departmentId, ids))
    .orderBy(asc(users.searchKey));
}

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
    const members = (await membersOf(context, [id])).filter(({ isActive }) => isActive).slice(0, 5);
    if (members.length > 0)
      throw conflict(`${members.map(({ name }) => name).join('、')}还在“${displayName}”，不能删除`);
    const isPending = inArray(runs.phase, ['Reviewing', 'Blocked', 'Returned']);
    if ((await context.tx.$count(runs, and(isPending, sql`${id} = any(${runs.applicantDepartmentIds})`))) > 0)
      throw conflict(`“${displayName}”还有申请在审批中，审批结束后才能删除`);
  },

  async expand(context, rows) {
    const members = await membersOf(
      context,
      rows.map(({ id }) => id),
    );
    return rows.map(({ id }) => ({
      memberNames: members
        .filter(({ departmentId, isActive }) => departmentId === id && isActive)
        .map(({ name }) => name),
    }));
  },
});

export async function storeDepartments(context: Context, userId: number, wanted: string[] | null): Promise<void> {
  const { tx } = context;
  const ids = [...new Set(wanted)];
  if (ids.length > 0 && (await tx.$count(departments, isAnyOf(departments.id, ids))) < ids.length)
    throw invalidField('departmentIds', '所选的部门不存在');
  await tx.delete(userDepartments).where(eq(userDepartments.userId, userId));
  if (ids.length > 0) await tx.insert(userDepartments).values(ids.map((departmentId) => ({ userId, departmentId })));
}

/** Adds each user's departments to the other virtual fields that `read` gives. */
export function withDepartments<User extends { id: number }, Read>(
  read: (context: TenantContext, rows: User[]) => Promise<Read[]>,
): (context: TenantContext, rows: User[]) => Promise<(Read & { departmentIds: string[] })[]> {
  return async (context, rows) => {
    const joined = await context.tx
      .select()
      .from(userDepartments)
      .where(
        isAnyOf(
          userDepartments.userId,
          rows.map(({ id }) => id),
        ),
      )
      .orderBy(asc(userDepartments.departmentId));
    return (await read(context, rows)).map((values, index) => ({
      ...values,
      departmentIds: joined.filter(({ userId }) => userId === rows[index]?.id).map(({ departmentId }) => departmentId),
    }));
  };
}

/** The users of a department and of those below it. */
export const isInDepartment = (id: string): SQL => sql`${users.id} in (
  with recursive below as (select ${id}::uuid as id union select d.id from departments d join below on d.parent_id = below.id)
  select user_id from user_departments where department_id in (select id from below))`;
