import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { copyCalls, twinCalls, type FileQuery, type ProjectFile } from '@/domain/projects/stage-calls';
import { projectChange } from '@/domain/projects/change';
import { stages, type DutyState, type ProjectType } from '@/domain/projects/enums';
import { duty, project, type Duty, type Project } from '@/domain/projects/project';
import { proposals, type ProposalRecord } from '@/domain/projects/proposal';
import type { Dto } from '@/domain/records/declaration';
import { monthLabel, monthsOf } from '@/domain/values/dates';
import { formatYuan, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import type { Context } from '@/server/platform/context';
import { locate } from '@/server/platform/files/stores';
import { zipOf } from '@/server/platform/files/zip';
import {
  needs,
  route,
  stagedRoute,
  type Download,
  type Route,
  type SignedInRequest,
} from '@/server/platform/http/route';
import { toAttachmentInfo } from '@/server/platform/records/attachments';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { inScope } from '@/server/platform/records/scope';
import { toDtos } from '@/server/platform/records/serialise';
import { conflict, invalidField, notFound } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { budgetDtos, refuseBelowUse } from './budget';
import { copyForChange, valuesToCopy } from './changes';
import { changesOf, OPEN, refuseWhileChanging } from './comparison';
import { dutiesOf } from './duties';
import { liveIn } from './monthly';
import { prefillRoute } from './prefill';
import { projectOf, projectType, refuseUnlessLive, runsInMonth, type ProjectRow } from './projects';
import { fromIntention, proposalTypes } from './proposals';
import { budgetItems, duties, externalProposals, planTables, projects } from './tables';
import { filesOf } from './timeline';
import { budgetOf, describeBudget } from './versions';

const toRead = needs(project.permission);

export const dutyDtos = async (context: Context, id: string, narrower?: SQL): Promise<Duty[]> =>
  (await toDtos(context, duty, await dutiesOf(context, id, narrower))) as Duty[];

/** Moves money between lines. The total is what was approved, so only a change application alters it. */
async function moveBudget(
  context: Context,
  row: ProjectRow,
  reason: string,
  items: { id: string; money?: unknown }[],
): Promise<void> {
  refuseUnlessLive(row);
  await refuseWhileChanging(context, row.id);
  const budget = await budgetOf(context, row.id);
  for (const { id, money } of items) {
    const item = budget.find((candidate) => candidate.id === id);
    if (!item || typeof money !== 'number')
      throw invalidField('items', item ? `请填写“${item.itemName}”的金额` : '这个项目没有所选的预算项');
    if (money !== item.money)
      await derivedRows(context, budgetItems).set(eq(budgetItems.id, id), { money, quantity: null, unitPrice: null });
    item.money = money;
  }
  const total = budget.reduce((sum, { money }) => sum + money, 0);
  if (total !== row.totalMoney)
    throw conflict(
      `调整后合计 ${formatYuan(toYuan(total))}，须仍等于总预算 ${formatYuan(toYuan(row.totalMoney))}。要改变总额，请提交变更申请`,
    );
  const budgetText = describeBudget(budget);
  await refuseBelowUse(context, row.id, new Map(budget.map(({ id, money }) => [id, money])));
  if (budgetText !== row.budgetText)
    await records(context, projectType).set(row, {
      budgetText,
      budgetReason: reason,
      budgetVersion: row.budgetVersion + 1,
    });
}

const PLAN_STATES: Record<string, DutyState> = { Pending: 'Ongoing', Approved: 'Complete' };

function routesOf(type: ProjectType): Route[] {
  const [calls, proposal, plans] = [twinCalls[type], proposalTypes[type], planTables[type]];

  async function ofThisType(context: Context, id: string, lock = false): Promise<ProjectRow> {
    const row = await projectOf(context, id, lock);
    if (row.projectType !== type) throw notFound(project.label);
    return row;
  }

  async function detail(context: Context, id: string): Promise<Dto<ProposalRecord> & { project: Project | null }> {
    const dto = await getRecord(context, proposal, id);
    const rows = await context.tx
      .select()
      .from(projects)
      .where(and(eq(projects.id, dto.sourceProjectId ?? id), inScope(context.caller, projectType)));
    return { ...dto, project: ((await toDtos(context, project, rows))[0] as Project | undefined) ?? null };
  }

  const listed = async (context: Context, narrower?: SQL): Promise<{ items: Project[] }> => ({
    items: (await listRecords(context, projectType, { projectType: type, maxResultCount: 1000 }, narrower)).items,
  });

  async function files(
    context: Context,
    { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE, ...query }: FileQuery & Paging,
  ): Promise<Page<ProjectFile>> {
    const all = await filesOf(context, await ofThisType(context, query.projectId), query);
    const items = all.slice(skipCount, skipCount + maxResultCount).map(({ file, entry }) =>
      Object.assign(toAttachmentInfo(file), {
        about: `${entry.label} ${entry.code}`,
        stage: entry.stage,
        month: entry.month,
      }),
    );
    return { totalCount: all.length, items };
  }

  async function zip({ transact, input }: SignedInRequest<FileQuery>): Promise<Download> {
    const { row, entries } = await transact(async (context) => {
      const found = await ofThisType(context, input.projectId);
      const located = [];
      for (const { file, entry } of await filesOf(context, found, input))
        located.push({ ...(await locate(context, file)), folder: `${entry.label} ${entry.code}` });
      return { row: found, entries: located };
    });
    if (entries.length === 0) throw conflict('这个范围内还没有附件');
    const range = [
      input.stage && stages[input.stage],
      input.year && input.month && monthLabel(`${input.year}-${input.month}`),
    ];
    return zipOf([row.displayName, ...range].filter(Boolean).join('-'), entries);
  }

  return [
    route(calls.getDetail, 'signedIn', (context, { id }) => detail(context, id)),
    route(calls.getCurrent, needs(proposal.record.permission), async (context, { projectId }) =>
      detail(context, (await ofThisType(context, projectId)).proposalId),
    ),
    route(calls.getList, toRead, (context, { isIntention }) => {
      const fromLetter = sql`(${projects.id} in (select ${externalProposals.id} from ${externalProposals} where ${externalProposals.intentionId} is not null))`;
      return listed(context, isIntention === undefined ? undefined : eq(fromLetter, isIntention));
    }),
    route(calls.getListByDate, toRead, (context, { date }) => listed(context, date ? runsInMonth(date) : undefined)),
    route(calls.getBudget, toRead, async (context, { projectId }) => ({
      items: await budgetDtos(context, (await ofThisType(context, projectId)).id),
    })),
    route(
      calls.updateBudget,
      needs(permissionTo('UpdateBudgetItems', project)),
      async (context, { projectId, reason, items }) => {
        await moveBudget(context, await ofThisType(context, projectId, true), reason, items);
        return { items: await budgetDtos(context, projectId) };
      },
    ),
    route(calls.getPhases, toRead, async (context, { projectId }) => ({
      items: await dutyDtos(
        context,
        (await ofThisType(context, projectId)).id,
        inArray(duties.kind, ['ProgressReport', 'SummaryReport']),
      ),
    })),
    route(calls.getMonths, toRead, async (context, { projectId }) => {
      const { startDate, endDate } = await ofThisType(context, projectId);
      const [due, planned] = [
        await dutiesOf(context, projectId),
        await context.tx.select().from(plans).where(liveIn(plans, projectId)),
      ];
      const items = monthsOf(startDate, endDate).map((month) => {
        const summary = due.find((candidate) => candidate.month === month);
        const planState = PLAN_STATES[planned.find(({ date }) => date === month)?.auditStatus ?? ''] ?? 'None';
        return { month, planState, summaryState: summary?.taskState ?? 'NoTask', dueDate: summary?.dueDate ?? null };
      });
      return { items };
    }),
    route(calls.getFilesByPhase, toRead, files),
    route(calls.getFilesByMonth, toRead, files),
    stagedRoute(calls.zipPhase, toRead, zip, { acceptsCookie: true }),
    stagedRoute(calls.zipMonth, toRead, zip, { acceptsCookie: true }),
  ];
}

const { External: external, Internal: internal } = proposalTypes;

export const twinRoutes: Route[] = [
  ...routesOf('External'),
  ...routesOf('Internal'),
  prefillRoute(proposals.External.record, fromIntention),
  route(
    copyCalls.copyCreate,
    needs(permissionTo('Create', projectChange)),
    async (context, { projectId, ...changes }) => {
      const row = await projectOf(context, projectId, true);
      await refuseWhileChanging(context, row.id);
      return copyForChange(context, row, changes);
    },
  ),
  route(copyCalls.getOpenCopy, needs(external.record.permission), async (context, { projectId }) => {
    const [open] = await changesOf(context, (await projectOf(context, projectId)).id, OPEN);
    return open?.targetExternalProjectId ? getRecord(context, external, open.targetExternalProjectId) : null;
  }),
  route(copyCalls.copy, needs(permissionTo('Create', internal.record)), async (context, { projectId }) => {
    const row = await projectOf(context, projectId);
    if (row.projectType !== 'Internal') throw conflict('只有内部项目可以复制');
    const undated = {
      displayName: `${row.displayName.slice(0, 190)}（副本）`,
      projectInviteId: null,
      year: null,
      startDate: null,
      endDate: null,
      phases: [],
      paymentPlan: [],
    };
    return records(context, internal).create({
      ...(await valuesToCopy(context, row)),
      ...undated,
    });
  }),
];
