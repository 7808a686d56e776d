import { and, eq, lt, ne, not, or } from 'drizzle-orm';
import { isFailure } from '@/domain/files/imports';
import { financeImport } from '@/domain/finance/cutover';
import { addDays } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import type { SheetRow } from '@/server/finance/books/cutover-workbook';
import { post, sourceOf, sumOfEntries, type NewEntry } from '@/server/finance/books/ledger';
import { entries, funds } from '@/server/finance/tables';
import { createUnit } from '@/server/platform/identity/new-tenant';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict } from '@/server/platform/refusal';
import { organizationUnits, users } from '@/server/platform/schema/identity';
import { settle } from '@/server/platform/sheets/matching';
import { isGuest } from '@/server/platform/tenancy/members';
import { records } from '@/server/platform/writing/records';
import { projectOf, projectType as projectRecordType } from '@/server/projects/projects';
import { proposalTypes } from '@/server/projects/proposals';
import { seriesType } from '@/server/projects/series';
import { duties, projects, series } from '@/server/projects/tables';
import { budgetOf } from '@/server/projects/versions';
import { forEachRow, unknown, type Job } from './job';

type ProjectRows = [SheetRow<'projects'>, ...SheetRow<'projects'>[]];

const DEFAULT_SERIES = '启用前的项目';
const BEGUN_EARLIER = '启用本系统之前已经立项，详见原立项文件。';

async function seriesNamed({ context }: Job, title: string): Promise<string> {
  const [known] = await context.tx.select().from(series).where(eq(series.title, title));
  return (known ?? (await records(context, seriesType, 'effect').create({ title }))).id;
}

async function partnerNamed({ context }: Job, name: string | null, notes: Set<string>): Promise<number> {
  if (!name) throw conflict('外部项目须填写执行机构');
  const { displayName, status, isApply } = organizationUnits;
  // Anyone can begin an application to a call under any name.
  const isReal = or(ne(status, 'Applying'), eq(isApply, true));
  const [known] = await context.tx
    .select()
    .from(organizationUnits)
    .where(and(eq(displayName, name), isReal));
  if (!known) notes.add(`将新建伙伴机构“${name}”，之后请补全它的资料和账号`);
  return known?.id ?? createUnit(context, name, 'Partner');
}

async function managerNamed({ context, importerId }: Job, name: string | null, notes: Set<string>): Promise<number> {
  const isNamed = and(eq(users.fullName, name ?? ''), not(isGuest(users.id)));
  const [known] = name ? await context.tx.select().from(users).where(isNamed) : [];
  if (name && !known) notes.add(`没有叫“${name}”的用户，项目的负责人先记为导入人`);
  return known?.id ?? importerId;
}

async function found(job: Job, rows: ProjectRows, notes: Set<string>): Promise<string> {
  const { context, cutoverDate } = job;
  const { displayName, projectType, unitName, seriesName, managerName, startDate, endDate, contractNo, fundName } =
    rows[0].values;
  if (startDate > cutoverDate) throw conflict('项目在启用日期之后才开始，请启用后正常立项');
  if (new Set(rows.map(({ values }) => values.itemName)).size < rows.length) throw conflict('这个项目有重名的预算项');
  const [fund] = fundName ? await context.tx.select().from(funds).where(eq(funds.name, fundName)) : [];
  if (fundName && !fund) throw unknown('资金', fundName);
  const type = proposalTypes[projectType];
  const { id } = await records(context, type, 'effect').create({
    displayName,
    startDate,
    endDate,
    year: Number(startDate.slice(0, 4)),
    organizationUnitId: projectType === 'External' ? await partnerNamed(job, unitName, notes) : undefined,
    projectSeriesId: await seriesNamed(job, seriesName ?? DEFAULT_SERIES),
    managerUserId: await managerNamed(job, managerName, notes),
    background: BEGUN_EARLIER,
    goal: BEGUN_EARLIER,
    budgetItems: rows.map(({ values: { itemName, expenseCategory, money } }) => ({ itemName, expenseCategory, money })),
  });
  await type.rules.applyEffect?.(context, await job.approve(type, [id]));
  const project = await projectOf(context, id, true);
  await records(context, projectRecordType).set(project, { contractNo, fundId: fund?.id ?? null, cutoverDate });
  // The summary report stays, however late, since no project closes without one.
  await derivedRows(context, duties).remove(
    and(eq(duties.projectId, project.id), lt(duties.dueDate, cutoverDate), ne(duties.kind, 'SummaryReport')),
  );
  return project.id;
}

/** Returns the rows of each new project, by its id. */
export async function bringInProjects(job: Job, notes: Set<string>): Promise<Map<string, ProjectRows>> {
  const made = new Map<string, ProjectRows>();
  for (const [name, group] of groupBy(job.workbook.projects, ({ values }) => values.displayName)) {
    const rows = group as ProjectRows;
    if (rows.some(({ result }) => isFailure(result))) continue;
    if ((await job.context.tx.$count(projects, eq(projects.displayName, name))) > 0)
      for (const row of rows) settle(row, 'Exist', '');
    else await forEachRow([rows[0]], async () => void made.set(await found(job, rows, notes), rows));
  }
  return made;
}

/** What earlier years paid uses up budget, and what a partner has not settled is still to account for. Neither moves money. */
export async function noteThePast({ context, yearStart, source }: Job, made: Map<string, ProjectRows>): Promise<void> {
  const notes: NewEntry[] = [];
  for (const [projectId, rows] of made) {
    const budget = await budgetOf(context, projectId);
    await forEachRow(
      rows,
      async ({ values: { itemName, expenseCategory, money, projectType, paidMoney, settledMoney } }) => {
        const budgetItemId = budget.find((item) => item.itemName === itemName)?.id ?? '';
        const thisYear =
          0 -
          (await sumOfEntries(context, and(eq(entries.projectId, projectId), eq(entries.budgetItemId, budgetItemId))));
        const [paid, settled] = [paidMoney ?? thisYear, settledMoney ?? 0];
        if (paid < thisYear) throw conflict(`累计已付比“本年支出”里这一项的合计 ${formatFen(thisYear)} 还少`);
        if (paid > money) throw conflict(`已付 ${formatFen(paid)}，超过了预算`);
        if (settled < 0 || settled > paid) throw conflict(`累计已结算应在 0 到已付的 ${formatFen(paid)} 之间`);
        const note = {
          ...sourceOf(financeImport, source),
          date: addDays(yearStart, -1),
          place: 'Book',
          projectId,
          budgetItemId,
          summary: itemName,
        } as const;
        notes.push({ ...note, kind: 'PaidEarlier', expenseCategory, money: thisYear - paid });
        if (projectType === 'External')
          notes.push(
            { ...note, kind: 'HeldEarlier', money: paid - settled },
            { ...note, kind: 'SettledEarlier', money: settled },
          );
      },
    );
  }
  await post(context, notes);
}
