import { and, asc, count, eq, ne, or, sql, type SQL } from 'drizzle-orm';
import { batchCallsOf, MAX_BATCH, type BatchCalls, type BatchChoice } from '@/domain/approval/batches';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import { hostTypeOf, takesBatches } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { toYuan } from '@/domain/values/money';
import type { OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { NO_RUN } from '@/machines/approval/steps';
import type { Context, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { needs, route, type Route } from '../http/route';
import { asJob } from '../long-jobs/as-job';
import { matchesKeyword, matching, orderOf } from '../records/filters';
import { findReport } from '../records/import-reports';
import { expandRows } from '../records/read';
import { inScope, isOwnDraft } from '../records/scope';
import { CHANGED_SINCE, changedSince } from '../records/selection';
import { toDtos } from '../records/serialise';
import { conflict, forbidden, invalidField, notFound } from '../refusal';
import { copies, runItems, runs } from '../schema/approval';
import { columnOf } from '../schema/record-table';
import { authorsOf } from './authors';
import { caseOf, readCase, STAFFING, type Case } from './case';
import { startAudit } from './commands';
import { isInRun } from './latest-run';
import { previewRoute } from './status';

async function isChosen(context: Context, type: RecordType, choice: BatchChoice): Promise<SQL | undefined> {
  const { ids, reportName, filter } = choice;
  if ([ids, reportName, filter].filter((way) => way !== undefined).length !== 1)
    throw invalidField('ids', '请用 ids、reportName 或 filter 中的一个来指定这一批记录');
  const drafts = and(matching(context, type, { ...filter, auditPhase: 'Draft' }), isOwnDraft(context.caller, type));
  const isOwn = or(ne(columnOf(type.table, 'auditPhase'), 'Draft'), isOwnDraft(context.caller, type));
  if (ids) return and(isAnyOf(type.table.id, ids), inScope(context.caller, type), isOwn);
  if (reportName === undefined) return drafts;
  const { recordIds } = await findReport(context, type.record, reportName);
  return and(isAnyOf(type.table.id, recordIds ?? []), drafts);
}

async function chosenRows(context: Context, type: RecordType, choice: BatchChoice): Promise<Row[]> {
  const { record, table } = type;
  const found = await context.tx
    .select()
    .from(table)
    .where(await isChosen(context, type, choice))
    .orderBy(asc(table.id))
    .limit(MAX_BATCH + 1)
    .for('no key update');
  if (found.length < new Set(choice.ids).size) throw notFound(record.label);
  if (found.length === 0) throw conflict('其中没有可以提交的草稿');
  if (found.length > MAX_BATCH) throw conflict(`一批最多 ${MAX_BATCH} 条。请在列表中按日期筛选，分几批提交`);
  context.onProgress?.('核对', 0, found.length);
  const rows = await expandRows(context, type, found);
  const changed = rows.find(changedSince({ ids: choice.ids ?? [], versions: choice.versions }));
  if (changed) throw conflict(`${changed.code} ${CHANGED_SINCE}`);
  return rows;
}

async function refuseOthersRejected({ tx, caller }: Context, { record }: RecordType, rows: Row[]): Promise<void> {
  const rejected = rows.filter(({ auditPhase }) => auditPhase === 'Rejected').map(({ id }) => String(id));
  const earlier = await tx
    .selectDistinct({ applicantId: runs.applicantId })
    .from(runItems)
    .innerJoin(runs, eq(runs.id, runItems.runId))
    .where(and(eq(runItems.hostType, hostTypeOf(record)), isAnyOf(runItems.hostId, rejected), runItems.isLatest));
  if (earlier.some(({ applicantId }) => applicantId !== caller.userId))
    throw forbidden('被拒绝的记录只有原申请人可以重新提交');
}

/** Locks the chosen records and makes one case of them, ready for `startAudit`. */
export async function openBatch(context: Context, type: RecordType, choice: BatchChoice): Promise<Case> {
  await advisoryLock(context.tx, context.tenantId, STAFFING, 'shared');
  const rows = await chosenRows(context, type, choice);
  const first = only(rows);
  const busy = rows.find(({ auditPhase }) => auditPhase !== 'Draft' && auditPhase !== 'Rejected');
  if (busy)
    throw conflict(`${busy.code} 的状态是“${auditPhases[busy.auditPhase ?? 'Draft']}”，不能再提交。请只选择草稿`);
  if (rows.some(({ ownerUnitId }) => ownerUnitId !== first.ownerUnitId))
    throw conflict('这些记录属于不同的机构，不能合为一次审批');
  const opened = await caseOf(context, type, first);
  const { personal } = opened.position.run;
  if (personal && rows.some(({ creatorUserId }) => creatorUserId !== context.caller.userId))
    throw forbidden('只有申请人可以处理自己的申请');
  await refuseOthersRejected(context, type, rows);
  const run = {
    ...NO_RUN,
    personal,
    applicantId: first.creatorUserId,
    authorIds: await authorsOf(context, type, rows),
  };
  return { ...opened, rows, run: undefined, flow: undefined, tasks: [], position: { phase: 'Draft', run } };
}

function totalsOf({ type: { record }, rows }: Case): { totalCount: number; totalMoney: number | null } {
  const { amount } = record;
  const totalMoney = amount ? toYuan(rows.reduce((sum, row) => sum + Number(row[amount] ?? 0), 0)) : null;
  return { totalCount: rows.length, totalMoney };
}

/** A task or a copy opens the whole run. One on an earlier run of this record opens only the record. */
async function visiblePart({ tx, caller }: Context, { type, row, run, tasks }: Case): Promise<SQL | undefined> {
  if (tasks.some(({ userId }) => userId === caller.userId)) return undefined;
  if (run && (await tx.$count(copies, and(eq(copies.runId, run.id), eq(copies.userId, caller.userId)))) > 0)
    return undefined;
  return caller.permissions.has(type.record.permission) ? inScope(caller, type) : eq(type.table.id, row.id);
}

async function readBatch(
  context: Context,
  type: RecordType,
  { id, keyword, sorting, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }: ParsedInputOf<BatchCalls['get']>,
): Promise<OutputOf<BatchCalls['get']>> {
  const { tx } = context;
  const { record, table, rules } = type;
  const approval = await readCase(context, type, id);
  const { run, row } = approval;
  const isMember = and(
    run ? isInRun(type, run.id) : eq(table.id, id),
    eq(columnOf(table, 'auditPhase'), row.auditPhase),
    await visiblePart(context, approval),
  );
  const sum = record.amount ? sql`coalesce(sum(${columnOf(table, record.amount)}), 0)` : sql`0`;
  const { totalCount, fen } = only(
    await tx
      .select({ totalCount: count(), fen: sum.mapWith(Number) })
      .from(table)
      .where(isMember),
  );
  const where = and(isMember, keyword ? matchesKeyword(type, keyword) : undefined);
  const found = await tx
    .select()
    .from(table)
    .where(where)
    .orderBy(...orderOf(type, sorting ?? 'code'))
    .limit(maxResultCount)
    .offset(skipCount);
  const rows = await expandRows(context, type, found);
  const warnings: Record<string, string[]> = {};
  for (const shown of row.auditStatus === 'Pending' ? rows : [])
    warnings[shown.id] = (await rules.warn?.(context, shown)) ?? [];
  return {
    totalCount,
    totalMoney: record.amount ? toYuan(fen) : null,
    matchCount: keyword ? await tx.$count(table, where) : totalCount,
    items: await toDtos(context, record, rows),
    warnings,
  };
}

export function batchRoutes(type: RecordType): Route[] {
  const { record } = type;
  if (!takesBatches(record)) return [];
  const calls = batchCallsOf(record);
  return [
    route(calls.createQuery, needs(record.permission), async (context, choice) => {
      const batch = await openBatch(context, type, choice);
      return { ...(await previewRoute(context, batch)), ...totalsOf(batch) };
    }),
    asJob(
      route(calls.start, needs(record.permission), async (context, choice) => {
        const batch = await openBatch(context, type, choice);
        await startAudit(context, batch, choice);
        return { id: batch.row.id, ...totalsOf(batch) };
      }),
      {
        title: `整批提交${record.label}`,
        outcome: ({ id, totalCount }) => ({
          message: `${totalCount} 条已提交审批`,
          link: linkTo(RECORD_PATH, hostTypeOf(record), id),
        }),
      },
    ),
    route(calls.get, 'signedIn', (context, query) => readBatch(context, type, query)),
  ];
}
