import { and, eq, inArray, or, type SQL } from 'drizzle-orm';
import type { projectChange } from '@/domain/projects/change';
import { proposals } from '@/domain/projects/proposal';
import { fieldOf, type Values } from '@/domain/records/declaration';
import type { AuditPhase } from '@/domain/terms/approval';
import { monthLabel } from '@/domain/values/dates';
import type { Context, Row } from '@/server/platform/context';
import { listedAttachments } from '@/server/platform/records/attachments';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { describeChanges } from '@/server/platform/records/serialise';
import { conflict } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import { columnOf, storedType } from '@/server/platform/schema/record-table';
import { summaryDateOf } from './duties';
import type { ProjectRow } from './projects';
import { projectChanges, proposalTables } from './tables';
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
  summaryDate: '周期',
  months: '周期',
  managerUserId: '人员',
};

/** What follows from the new version, and is no field of it. */
export const CONSEQUENCES = {
  summaryDate: '总结报告的应提交日',
  months: '应交月总结的月份',
  attachments: '新版本的附件',
};

function dueUnder({ startDate, endDate, phases }: Version): { summaryDate: string; months: string } {
  if (!startDate || !endDate) return { summaryDate: '', months: '' };
  return { summaryDate: summaryDateOf(endDate, phases), months: `${monthLabel(startDate)}至${monthLabel(endDate)}` };
}

export async function compare(context: Context, project: ProjectRow, copy: Version): Promise<Comparison> {
  const { record } = proposals[project.projectType];
  const current = await currentVersion(context, project);
  const [changes = []] = await describeChanges(context, record, [[current, copy]]);
  const diff = changes.filter(({ field, from, to }) => from !== to && !fieldOf(record, field).internal);
  const files = (await listedAttachments(context, record, copy.id)).map(({ fileName }) => fileName);
  const [before, after] = [
    { ...dueUnder(current), attachments: '' },
    { ...dueUnder(copy), attachments: files.join('；') },
  ];
  for (const field of Object.keys(CONSEQUENCES) as (keyof typeof CONSEQUENCES)[])
    if (before[field] !== after[field])
      diff.push({ field, label: CONSEQUENCES[field], from: before[field], to: after[field] });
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

/** Once the summary has passed the project takes no change, so one that was still being decided could never end. */
export async function refuseIfChangePending(context: Context, projectId: string): Promise<void> {
  const [pending] = await changesOf(context, projectId, [...UNDER_REVIEW, 'Returned']);
  if (pending) throw conflict(`变更申请 ${pending.code} 还没有办完，请先办完或撤回它，再办理总结报告`);
}

/** A change is written against the project as it stands, and would undo an adjustment made meanwhile. */
export async function refuseWhileChanging(context: Context, projectId: string, phases = OPEN): Promise<void> {
  const [open] = await changesOf(context, projectId, phases);
  if (!open) return;
  // Nobody else can open a draft, so staff are told whom to ask.
  const [author] = await context.tx
    .select()
    .from(users)
    .where(eq(users.id, open.creatorUserId ?? 0));
  const whose = open.auditPhase === 'Draft' && context.caller.isStaff && author ? `（${author.fullName}的草稿）` : '';
  throw conflict(`变更申请 ${open.code}${whose} 还没有办完，请先办完或删除它`);
}

/** Gives a duty's new date to the copy of a change that is still a draft, unless its author has chosen another. */
export async function moveDateInDraft(
  context: Context,
  { id, projectType }: ProjectRow,
  duty: { id: string; dueDate: string },
  dueDate: string,
): Promise<void> {
  await refuseWhileChanging(context, id, [...UNDER_REVIEW, 'Returned']);
  const [draft] = await changesOf(context, id, ['Draft']);
  const copyId = draft?.[`target${projectType}ProjectId`];
  if (!copyId) return;
  const [copies, { table }] = [
    proposalTables[projectType],
    storedType(proposals[projectType].record.fields.phases.lines.name),
  ];
  const has = (name: string, value: string): SQL => eq(columnOf(table, name), value);
  const isUntouched = and(has('parentId', copyId), has('revisesId', duty.id), has('dueDate', duty.dueDate));
  const moved = await derivedRows(context, table).supersede(isUntouched, { dueDate });
  if (moved.length > 0) await derivedRows(context, copies).supersede(eq(copies.id, copyId), {});
}
