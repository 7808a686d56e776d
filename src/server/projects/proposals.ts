import { and, eq, isNotNull, isNull, ne, sql } from 'drizzle-orm';
import { projectChange } from '@/domain/projects/change';
import { intention } from '@/domain/projects/intention';
import type { ProjectType } from '@/domain/projects/enums';
import { budgetItem, project as projectRecord } from '@/domain/projects/project';
import { proposals, type ProposalRecord } from '@/domain/projects/proposal';
import type { Values } from '@/domain/records/declaration';
import { outOfOrder, type FieldError } from '@/domain/records/read-field';
import { monthsOf } from '@/domain/values/dates';
import { FEN_LIMIT, formatFen, sumOf } from '@/domain/values/money';
import { recordType, type Caller, type Change, type Context, type RecordType } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { eraseDiscussion } from '@/server/platform/privacy/messages';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { findRow } from '@/server/platform/records/read';
import { refuseIfReferredTo } from '@/server/platform/records/references';
import { inScope } from '@/server/platform/records/scope';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { briefOnOverdue } from './briefing';
import { changeNaming, compare, UNDER_REVIEW } from './comparison';
import { tellOfVersion } from './hand-offs';
import { intentionType } from './intentions';
import { briefOnCap, checkProposalAgainstInvite, refuseUnlessActivePartner } from './invites';
import { fillingIn, type Prefill } from './prefill';
import { announceProject, projectOf, refuseUnlessLive, unitNamed } from './projects';
import {
  budgetItems,
  dueDiligences,
  duties,
  externalProposals,
  intentions,
  projectChanges,
  projects,
  proposalTables,
} from './tables';
import { budgetOf, followEnd, foundProject, loadVersion, placeVersions, type Version } from './versions';

type Proposal = Values<ProposalRecord>;

const MAX_MONTHS = 120;

export const fromIntention: Prefill = async (context, { intentionId }) => {
  if (!intentionId) return {};
  const { displayName, organizationUnitId, projectSeriesId, year, startDate, endDate, background, goal, applyMoney } =
    await findRow(context, intentionType, intentionId);
  const budget = applyMoney ? [{ itemName: '项目活动', expenseCategory: 'ActivityCost', money: applyMoney }] : [];
  return {
    intentionId,
    displayName,
    organizationUnitId,
    projectSeriesId,
    year,
    startDate,
    endDate,
    background,
    goal,
    budgetItems: budget,
  };
};

function complete(
  type: ProjectType,
  caller: Caller,
  { before, values }: Pick<Change<ProposalRecord>, 'before' | 'values'>,
): Partial<Proposal> {
  const isOwn = type === 'Internal' || !caller.isStaff;
  const kept = before && (isOwn || before.sourceProjectId) ? before.organizationUnitId : undefined;
  const unit = values.sourceProjectId || !isOwn ? values.organizationUnitId : caller.unit.id;
  // A partner cannot look through the foundation's people, so it cannot name one.
  const manager = caller.isStaff || (!before && values.sourceProjectId) ? values.managerUserId : before?.managerUserId;
  return {
    organizationUnitId: kept ?? unit,
    managerUserId: manager ?? before?.creatorUserId ?? caller.userId,
    intentionId: type === 'Internal' ? null : (before?.sourceProjectId ? before : values).intentionId,
    projectInviteId: type === 'External' ? null : (before?.sourceProjectId ? before : values).projectInviteId,
    totalMoney: sumOf(values.budgetItems),
  };
}

function validate(record: ProposalRecord, values: Proposal): FieldError[] {
  const { startDate, endDate, totalMoney } = values;
  if ((totalMoney ?? 0) >= FEN_LIMIT) return [{ field: 'budgetItems', message: '总预算超出范围，须小于一万亿元' }];
  if (startDate && endDate && monthsOf(startDate, endDate).length > MAX_MONTHS)
    return [{ field: 'endDate', message: '项目周期最长十年，请核对起止日期' }];
  return outOfOrder(record, values, 'startDate', 'endDate');
}

/** What must hold of any version that goes for approval. */
export async function checkVersion(
  context: Context,
  type: ProjectType,
  { organizationUnitId, startDate, totalMoney, paymentPlan, phases }: Version,
): Promise<void> {
  if (type === 'External') await refuseUnlessActivePartner(context, organizationUnitId);
  if (paymentPlan?.length && sumOf(paymentPlan) !== totalMoney)
    throw invalidField(
      'paymentPlan',
      `拨款计划合计 ${formatFen(sumOf(paymentPlan))}，与总预算 ${formatFen(totalMoney ?? 0)} 不一致`,
    );
  const dates = phases ?? [];
  if (dates.filter(({ stage }) => stage === 'SummaryReport').length > 1)
    throw invalidField('phases', '总结报告只能有一个日期');
  if (type === 'Internal' && dates.some(({ stage }) => stage === 'ProgressReport'))
    throw invalidField('phases', '内部项目不交进展报告，只能约定总结报告的日期');
  if (dates.some(({ dueDate }) => dueDate < (startDate ?? '')))
    throw invalidField('phases', '报告的应提交日不能早于项目的开始日期');
}

async function refuseSecondProposal(
  { tx, tenantId }: Context,
  intentionId: string,
  { id, organizationUnitId }: { id?: string; organizationUnitId: number | null },
): Promise<void> {
  await advisoryLock(tx, tenantId, intentionId);
  const [letter] = await tx.select().from(intentions).where(eq(intentions.id, intentionId));
  if (!letter?.isApproved) throw taken('intentionId', `这份${intention.label}还没有通过审批`);
  if (letter.organizationUnitId !== organizationUnitId)
    throw invalidField('organizationUnitId', '执行机构须是提交意向书的机构');
  const table = externalProposals;
  const [other] = await tx
    .select()
    .from(table)
    .where(
      and(
        eq(table.intentionId, intentionId),
        isNull(table.sourceProjectId),
        ne(table.auditPhase, 'Voided'),
        id ? ne(table.id, id) : undefined,
      ),
    );
  if (other) throw taken('intentionId', `这份${intention.label}已经有立项书 ${other.code}`);
}

async function refuseIfCopyIsFixed(context: Context, { id, adjustFlag }: Version): Promise<void> {
  if (adjustFlag === 'Complete') throw conflict('这个版本已随变更申请通过，不能修改或删除');
  const change = await changeNaming(context, id);
  if (change && UNDER_REVIEW.includes(change.auditPhase))
    throw conflict(`变更申请 ${change.code} 正在审批，这个版本不能修改`);
}

async function check(context: Context, { before, values }: Change<ProposalRecord>): Promise<void> {
  const projectId = values.sourceProjectId ?? (before?.isApproved ? before.id : null);
  if (projectId) refuseUnlessLive(await projectOf(context, projectId, true));
  if (before?.sourceProjectId) await refuseIfCopyIsFixed(context, before);
  if (!projectId && values.intentionId)
    await refuseSecondProposal(context, values.intentionId, { ...values, id: before?.id });
}

async function refreshComparison(
  context: Context,
  { id, values }: Change<ProposalRecord> & { id: string },
): Promise<void> {
  const change = values.sourceProjectId ? await changeNaming(context, id) : undefined;
  if (!change) return;
  const project = await projectOf(context, change.sourceProjectId);
  const comparison = await compare(context, project, await loadVersion(context, project, id));
  await derivedRows(context, projectChanges).set(eq(projectChanges.id, change.id), comparison);
  await announceProject(context, project);
}

async function dissolveProject(context: Context, { id }: Version): Promise<void> {
  const { tx } = context;
  const project = await projectOf(context, id, true);
  refuseUnlessLive(project);
  const [budget, due] = [
    await budgetOf(context, id),
    await tx.$count(duties, and(eq(duties.projectId, id), isNotNull(duties.reportId))),
  ];
  if (due > 0) throw conflict('这个项目已经提交过报告，不能作废。如果不再进行，请终止项目');
  for (const item of budget) await refuseIfReferredTo(context, { record: budgetItem }, item);
  await derivedRows(context, duties).remove(eq(duties.projectId, id));
  await derivedRows(context, budgetItems).remove(eq(budgetItems.projectId, id));
  await refuseIfReferredTo(context, { record: projectRecord }, project);
  await derivedRows(context, projects).remove(eq(projects.id, id));
  await eraseDiscussion(context, projectRecord, [id]);
  await announceProject(context, project);
}

async function warnWithoutDiligence({ tx, caller }: Context, { organizationUnitId }: Version): Promise<string[]> {
  if (!caller.isStaff) return [];
  const done = await tx
    .select()
    .from(dueDiligences)
    .where(and(eq(dueDiligences.organizationUnitId, organizationUnitId ?? 0), eq(dueDiligences.isApproved, true)))
    .orderBy(dueDiligences.id);
  if (done.at(-1)?.conclusion === 'Failed') return [`最近一次尽职调查（${done.at(-1)?.code}）的结论是不建议合作`];
  return done.length > 0 ? [] : ['这个机构还没有已通过的尽职调查'];
}

function declare(type: ProjectType): RecordType<ProposalRecord> {
  const [{ record }, table] = [proposals[type], proposalTables[type]];
  const projectId = sql`coalesce(${table.sourceProjectId}, ${table.id})`;
  return recordType(record, table, {
    resolve: type === 'External' ? fillingIn(fromIntention) : undefined,
    complete: (caller, change) => complete(type, caller, change),
    derive: followEnd,
    validate: (values) => validate(record, values),
    check,
    afterWrite: refreshComparison,
    beforeDelete: refuseIfCopyIsFixed,
    expand: placeVersions,
    listed: () => isNull(table.sourceProjectId),
    // A change's copy stays a draft for good, and goes with its change application.
    openDrafts: (caller) => {
      const isReadable = inScope(caller, { record: projectChange, table: projectChanges });
      const copies = sql`select ${projectChanges[`target${type}ProjectId`]} from ${projectChanges} where ${isReadable}`;
      return sql`coalesce(${table.id} in (${copies}), false)`;
    },
    filters: {
      orgName: unitNamed(table.organizationUnitId),
      projectId: (id) => eq(projectId, id),
      noContainsId: (id) => ne(projectId, id),
      isPhase: (wanted) => eq(table.isApproved, wanted),
      isIntention: (wanted) => (wanted ? isNotNull(table.intentionId) : isNull(table.intentionId)),
      projectTypes: (wanted) => (wanted === type ? undefined : sql`false`),
      isIgnorePublicShow: (ignores) =>
        ignores
          ? undefined
          : sql`${table.id} in (select ${projects.id} from ${projects} where ${projects.isPublicShow})`,
    },
    warn: type === 'External' ? warnWithoutDiligence : undefined,
    brief: async (context, row) => [
      ...(await briefOnCap(context, { ...row, money: row.totalMoney })),
      ...(type === 'External' ? [await briefOnOverdue(context, row)] : []),
    ],
    async admit(context, rows) {
      for (const row of rows) {
        if (row.sourceProjectId) throw conflict('这是项目变更的新版本，请在变更申请中提交');
        await checkVersion(context, type, row);
        await checkProposalAgainstInvite(context, row);
      }
    },
    async applyEffect(context, rows) {
      for (const row of rows) {
        await checkVersion(context, type, row);
        await foundProject(context, type, row);
      }
    },
    async handOn(context, { rows, phase, applicantId }) {
      for (const { id } of phase === 'Approved' ? rows : [])
        await tellOfVersion(context, await projectOf(context, id), applicantId, {
          cause: '已经立项',
          hasNewOfficer: true,
        });
    },
    async undoEffect(context, rows) {
      for (const row of rows) await dissolveProject(context, row);
    },
  });
}

export const proposalTypes = { External: declare('External'), Internal: declare('Internal') };
