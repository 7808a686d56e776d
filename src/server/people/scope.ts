import { and, eq, isNull, notInArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { FieldError } from '@/domain/records/read-field';
import type { AuditPhase } from '@/domain/terms/approval';
import type { Caller, Context } from '@/server/platform/context';
import { TODAY } from '@/server/platform/database/columns';
import { invalid, invalidField } from '@/server/platform/refusal';
import type { ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { enrolments } from './tables';

// Who may work with whom. A partner reaches its own projects and those that it is assigned to.

export const worksOn = (unitId: number): SQL =>
  sql`(${projects.organizationUnitId} = ${unitId} or ${projects.assignedUnitIds} @> ${JSON.stringify([unitId])}::jsonb)`;

export const withinReach = ({ isStaff, unit }: Caller): SQL | undefined => (isStaff ? undefined : worksOn(unit.id));

export const takesPart = (project: ProjectRow, unitId: number): boolean =>
  project.organizationUnitId === unitId || (project.assignedUnitIds ?? []).includes(unitId);

/** Locked against closing, and against losing a partner, until the transaction ends. */
export async function reachableProject({ tx, caller }: Context, id: string | null): Promise<ProjectRow> {
  if (!id) throw invalidField('projectId', '项目不能为空');
  const [row] = await tx
    .select()
    .from(projects)
    .where(and(eq(projects.id, id), withinReach(caller)))
    .for('share');
  if (!row) throw invalidField('projectId', '所选的项目不存在');
  return row;
}

/** The approved enrolments that were assigned to a partner, for as long as it takes part in their project. */
export const assignedTo = (unitId: number): SQL =>
  sql`(${enrolments.organizationUnitId} = ${unitId} and ${enrolments.isApproved} and ${enrolments.projectId} in (select ${projects.id} from ${projects} where ${worksOn(unitId)}))`;

const HAS_NOT_LEFT = sql`coalesce(${enrolments.exitDate} >= ${TODAY}, true)`;

/** The enrolment's project has neither closed nor been terminated. */
export const IN_RUNNING_PROJECT = sql`${enrolments.projectId} in (select ${projects.id} from ${projects} where ${isNull(projects.closeDate)})`;

export const IS_CURRENT = sql`(${HAS_NOT_LEFT} and ${IN_RUNNING_PROJECT})`;

/** The enrolments, approved or not, whose person is a partner's to serve today: they have not left, and the project runs. */
export const inCareOf = (unitId: number): SQL =>
  sql`(${enrolments.organizationUnitId} = ${unitId} and ${HAS_NOT_LEFT} and ${enrolments.projectId} in (select ${projects.id} from ${projects} where ${and(worksOn(unitId), isNull(projects.closeDate))}))`;

/** Neither refused nor voided. */
export const stands = (table: { auditPhase: PgColumn }): SQL => notInArray(table.auditPhase, ['Rejected', 'Voided']);

export const isOpenToChange = ({ auditPhase }: { auditPhase: AuditPhase }): boolean =>
  ['Draft', 'Returned', 'Rejected'].includes(auditPhase);

export function refuseAny(errors: FieldError[]): void {
  if (errors.length > 0) throw invalid(errors);
}

/** For a refusal that is about several people. */
export const listNames = (names: (string | null)[]): string =>
  `${names.slice(0, 5).join('、')}${names.length > 5 ? `等 ${names.length} 位` : ''}`;
