import { eq } from 'drizzle-orm';
import { annualBudget, BUDGET_USE } from '@/domain/finance/annual-budget';
import { budgetCalls, budgetSections, type BudgetFigures, type BudgetReport } from '@/domain/finance/budget-calls';
import { ACCOUNTING } from '@/domain/finance/chart';
import { permissionTo } from '@/domain/identity/permissions';
import { groupBy } from '@/domain/values/group-by';
import { formatRatio, sumOf, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { codeNames } from '@/server/finance/books/code-names';
import { thisYear } from '@/server/finance/books/year-figures';
import { linesBehind } from '@/server/finance/budget/actuals';
import { budgetInForce } from '@/server/finance/budget/plan';
import { budgetReport, usesOf, type Use } from '@/server/finance/budget/report';
import { roomShown } from '@/server/finance/budget/room-shown';
import { copyBudget } from '@/server/finance/budget/versions';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { forbidden } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { workbookOfSheets, type OutCell, type OutSheet } from '@/server/platform/sheets/writer';
import { refuseOtherYear } from '@/server/platform/tenancy/auditors';
import { pageOfLines, shownLines } from './lines';

const cellsOf = ({ budget, actual, committed, left }: BudgetFigures): OutCell[] => [
  budget,
  actual,
  committed,
  left,
  budget ? formatRatio(actual / budget, 1) : null,
];

function sheetOf({ year, inForce, items, income, spending }: BudgetReport, unit: string): OutSheet {
  const rows = (isIncome: boolean): OutCell[][] =>
    items
      .filter(({ section }) => (section === 'Income') === isIncome)
      .map((item) => [budgetSections[item.section], item.name, ...cellsOf(item)]);
  const basis = inForce ? `${inForce.name}，第 ${inForce.edition} 版（${inForce.code}）` : '没有现行的预算';
  return {
    title: `${year} 年预算执行`,
    columns: [
      { header: '类别', format: 'text', width: 22 },
      { header: '预算项', format: 'text', width: 44 },
      ...['预算', '实际', '占用', '剩余'].map((header) => ({ header, format: 'money' as const, width: 18 })),
      { header: '执行率', format: 'text' },
    ],
    batches: [
      [...rows(true), ['收入合计', null, ...cellsOf(income)], ...rows(false), ['支出合计', null, ...cellsOf(spending)]],
      [[], [`依据：${basis}　单位：元`], [`编制单位：${unit}`]],
    ],
  };
}

/** Undefined for a row that a revision has just taken away. */
async function rowOf(context: Context, year: number, id: string): Promise<Use | undefined> {
  refuseOtherYear(context.caller, year);
  return (await usesOf(context, year, await budgetInForce(context, year))).find((use) => use.id === id);
}

/** An auditor gets no draft, and a code where a fund or a project is named after a beneficiary. */
async function reportFor(context: Context, year: number): Promise<BudgetReport> {
  refuseOtherYear(context.caller, year);
  const report = await budgetReport(context, year);
  if (!context.caller.auditor) return report;
  const { coded } = await codeNames(
    context,
    report.items.map(({ name }) => name),
  );
  for (const item of report.items) item.name = coded(item.name);
  return { ...report, upcoming: null };
}

const toRead = needs(BUDGET_USE.permission);

export const budgetRoutes: Route[] = [
  route(budgetCalls.copy, needs(permissionTo('Create', annualBudget)), (context, { id, year }) =>
    copyBudget(context, id, year),
  ),
  route(budgetCalls.getRoom, 'staff', roomShown),
  route(budgetCalls.getReport, toRead, (context, { year = thisYear(context) }) => reportFor(context, year)),
  stagedRoute(budgetCalls.exportReport, needs(permissionTo('Export', BUDGET_USE)), async ({ transact, input }) => {
    const sheet = await transact(async (context) => {
      const tenant = only(await context.tx.select().from(tenants).where(eq(tenants.id, context.tenantId)));
      return sheetOf(await reportFor(context, input.year ?? thisYear(context)), tenant.name);
    });
    return workbookOfSheets(sheet.title, [sheet]);
  }),
  route(budgetCalls.getLines, toRead, async (context, { year = thisYear(context), row, ...paging }) => {
    if (!context.caller.permissions.has(ACCOUNTING.permission)) throw forbidden('您没有查看账簿的权限');
    const { actuals = [] } = (await rowOf(context, year, row)) ?? {};
    return pageOfLines(context, shownLines(linesBehind(year, actuals)), paging);
  }),
  route(
    budgetCalls.getHolds,
    toRead,
    async (context, { year = thisYear(context), row, skipCount = 0, maxResultCount }) => {
      const { holds = [] } = (await rowOf(context, year, row)) ?? {};
      const items = [...groupBy(holds, ({ id }) => id).values()]
        .map((own) => {
          const { id, service, title, state } = only(own);
          return { id, service, title, state, money: toYuan(sumOf(own)) };
        })
        .toSorted((a, b) => a.title.localeCompare(b.title));
      return {
        totalCount: items.length,
        items: items.slice(skipCount, skipCount + (maxResultCount ?? DEFAULT_PAGE_SIZE)),
      };
    },
  ),
];
