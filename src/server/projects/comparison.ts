import { and, eq, inArray, or } from 'drizzle-orm';
import type { AuditPhase } from '@/domain/approval/enums';
import type { projectChange } from '@/domain/projects/change';
import { proposals } from '@/domain/projects/proposal';
import { fieldOf, type Values } from '@/domain/records/declaration';
import type { Context, Row } from '@/server/platform/context';
import { describeChanges } from '@/server/platform/records/serialise';
import { conflict } from '@/server/platform/refusal';
import type { ProjectRow } from './projects';
import { projectChanges } from './tables';
import { currentVersion, type Version } from './versions';

export type ChangeRow = Row<typeof projectChange>;
export type Comparison = Pick<Values<typeof projectChange>, 'diff' | 'changeTypes'>;

const TYPES: Record<string, string> = {
  budgetItems: '预算',
  totalMoney: '预算',
  selfRaisedMoney: '预算',
  paymentPlan: '预算',
  startDate: '周期',
  endDate: '周期',
  year: '周期',
  phases: '周期',
  managerUserId: '人员',
};

export async function compare(context: Context, project: ProjectRow, copy: Version): Promise<Comparison> {
  const { record } = proposals[project.projectType];
  const [changes = []] = await describeChanges(context, record, [[await currentVersion(context, project), copy]]);
  const diff = changes.filter(({ field, from, to }) => from !== to && !fieldOf(record, field).internal);
  return { diff, changeTypes: [...new Set(diff.map(({ field }) => TYPES[field] ?? '内容'))].join('、') || null };
}

export async function changeNaming({ tx }: Context, copyId: string): Promise<ChangeRow | undefined> {
  const names = or(
    eq(projectChanges.targetExternalProjectId, copyId),
    eq(projectChanges.targetInternalProjectId, copyId),
  );
  return (await tx.select().from(projectChanges).where(names))[0];
}

export const UNDER_REVIEW: AuditPhase[] = ['Reviewing', 'Blocked'];
export const OPEN: AuditPhase[] = [...UNDER_REVIEW, 'Draft', 'Returned'];

export const changesOf = ({ tx }: Context, projectId: string, phases: AuditPhase[]): Promise<ChangeRow[]> =>
  tx
    .select()
    .from(projectChanges)
    .where(and(eq(projectChanges.sourceProjectId, projectId), inArray(projectChanges.auditPhase, phases)));

/** A change is written against the project as it stands, and would undo an adjustment made meanwhile. */
export async function refuseWhileChanging(context: Context, projectId: string): Promise<void> {
  const [open] = await changesOf(context, projectId, OPEN);
  if (open) throw conflict(`变更申请 ${open.code} 还没有办完，请先办完或删除它`);
}
