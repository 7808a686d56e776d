import { and, eq, gte, lte, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { stages, type Filing } from '@/domain/projects/enums';
import { project } from '@/domain/projects/project';
import type { Values } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { isLive, mayFile, stageLife, whyNot, type StageEvent } from '@/machines/project/stage';
import { recordType, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { unseen } from '@/server/platform/database/plans';
import { contains } from '@/server/platform/database/columns';
import { readersIn } from '@/server/platform/notices/audience';
import { announceChange } from '@/server/platform/records/history';
import { inScope } from '@/server/platform/records/scope';
import { conflict, notFound } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { moveDuties } from './duties';
import { duties, projects } from './tables';

export type ProjectRow = Row<typeof project>;

export const projectNamed =
  (column: PgColumn) =>
  (name: string): SQL =>
    sql`${column} in (select ${projects.id} from ${projects} where ${contains(projects.displayName, name)} or ${contains(projects.searchKey, name)})`;

export const unitNamed =
  (column: PgColumn) =>
  (name: string): SQL =>
    sql`${column} in (select ${organizationUnits.id} from ${organizationUnits} where ${contains(organizationUnits.displayName, name)} or ${contains(organizationUnits.searchKey, name)})`;

/** A project that runs over several years shows in each of them. */
export function runsIn(year: number): SQL {
  // The list's filter takes any number, and a date does not.
  const known = Math.min(Math.max(year, 1000), 9999);
  const { startDate, endDate } = projects;
  return sql`(${startDate} <= ${unseen(`${known}-12-31`, startDate)} and ${endDate} >= ${unseen(`${known}-01-01`, endDate)})`;
}

export const runsInMonth = (month: string): SQL | undefined =>
  and(
    lte(sql`to_char(${projects.startDate}, 'YYYY-MM')`, month),
    gte(sql`to_char(${projects.endDate}, 'YYYY-MM')`, month),
  );

export const projectType = recordType(project, projects, {
  filters: { orgName: unitNamed(projects.organizationUnitId), year: runsIn },
});

/** A project within the caller's scope. Whatever checks its stage or its duties locks it first. */
export async function projectOf({ tx, caller }: Context, id: string | null, lock = false): Promise<ProjectRow> {
  const query = tx
    .select()
    .from(projects)
    .where(and(eq(projects.id, id ?? sql`null`), inScope(caller, projectType)));
  const [row] = await (lock ? query.for('no key update') : query);
  if (!row) throw notFound(project.label);
  return row;
}

export function refuseUnlessFileable(row: ProjectRow, filing: Filing): void {
  if (!mayFile(row, filing)) throw conflict(`项目“${row.displayName}”${whyNot(row, filing)}`);
}

export function refuseUnlessLive(row: ProjectRow): void {
  if (!isLive(row)) throw conflict(`项目“${row.displayName}”${stages[row.stage]}，只能查看`);
}

export const announceProject = (context: Context, row: Pick<ProjectRow, 'organizationUnitId'>): Promise<void> =>
  announceChange(context, project, 'dataUpdated', { ownerUnitId: row.organizationUnitId });

/** Runs an event through the stage machine. A project that ends keeps the duties that it missed, and drops those still to come. */
export async function advance(
  context: Context,
  row: ProjectRow,
  event: StageEvent,
  more: Partial<Omit<Values<typeof project>, 'stage'>> = {},
): Promise<ProjectRow> {
  const stage = stageLife.after(row, event);
  if (!stage) throw conflict(`项目“${row.displayName}”的阶段是“${stages[row.stage]}”，不能这样处理`);
  const after = await records(context, projectType).set(row, { ...more, stage });
  const toCome = and(eq(duties.projectId, row.id), gte(duties.dueDate, chinaDate(context.now)));
  if (!isLive(after)) await moveDuties(context, 'Waive', toCome);
  return after;
}

/** Who files a project's reports, as far as they can still open it. */
export const teamOf = async (context: TenantContext, row: ProjectRow): Promise<number[]> =>
  readersIn(
    context,
    project,
    row,
    row.projectType === 'External' ? { partnerId: row.organizationUnitId } : { userIds: [row.managerUserId] },
  );
