import { and, count, countDistinct, desc, eq, inArray, isNotNull, lte, ne, not, or, sql, type SQL } from 'drizzle-orm';
import { expenseTypes } from '@/domain/finance/enums';
import { fund } from '@/domain/finance/fund';
import { BOOKS } from '@/domain/finance/ledger';
import {
  reportCalls,
  type DetailQuery,
  type ExpensesByYear,
  type FundStatement,
  type ProjectReportQuery,
  type ProjectReportRow,
} from '@/domain/finance/reports';
import { permissionTo } from '@/domain/identity/permissions';
import { monthsOf } from '@/domain/values/dates';
import { sumOf, sumOfYuan, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { fundType } from '@/server/finance/books/funds';
import { total } from '@/server/finance/books/ledger';
import { beforeYear, EVER_SPENT, GROUPS, inYear, thisYear } from '@/server/finance/books/year-figures';
import { entries, expenses, funds, refunds } from '@/server/finance/tables';
import { inventoryOuts } from '@/server/office/tables';
import type { Context } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { findRow } from '@/server/platform/records/read';
import { workbookOf } from '@/server/platform/sheets/writer';
import { projectNamed, projectOf, runsIn } from '@/server/projects/projects';
import { budgetItems, projects } from '@/server/projects/tables';
import { listEntries } from './entry-list';

const ISSUED = eq(entries.kind, 'Issue');
const during = (year?: number): SQL => (year ? inYear(year) : sql`true`);
const ofKind = (isInternal?: boolean): SQL | undefined =>
  isInternal === undefined ? undefined : eq(projects.projectType, isInternal ? 'Internal' : 'External');

function projectsMatching({
  isInternal,
  projectType,
  projectName,
  projectSeriesId,
  projectId,
}: ProjectReportQuery): SQL | undefined {
  return and(
    ofKind(isInternal),
    projectType ? eq(projects.projectType, projectType) : undefined,
    projectName ? projectNamed(projects.id)(projectName) : undefined,
    projectSeriesId ? eq(projects.projectSeriesId, projectSeriesId) : undefined,
    projectId ? eq(projects.id, projectId) : undefined,
  );
}

/** The entries that the project rows sum. An amount is compared without its sign. */
function detailsMatching({ tx }: Context, query: DetailQuery): SQL | undefined {
  const { year, summary, itemName, remark, minAmount, maxAmount } = query;
  const remarked = (text: string): SQL[] =>
    [expenses, refunds, inventoryOuts].map((table) =>
      inArray(entries.sourceId, tx.select({ id: table.id }).from(table).where(contains(table.remark, text))),
    );
  return and(
    inArray(entries.projectId, tx.select({ id: projects.id }).from(projects).where(projectsMatching(query))),
    during(year),
    or(GROUPS.Paid, GROUPS.Refunds, ISSUED, eq(entries.kind, 'Resettled')),
    summary ? contains(entries.summary, summary) : undefined,
    itemName
      ? inArray(
          entries.budgetItemId,
          tx.select({ id: budgetItems.id }).from(budgetItems).where(contains(budgetItems.itemName, itemName)),
        )
      : undefined,
    remark ? or(...remarked(remark)) : undefined,
    typeof minAmount === 'number' ? sql`abs(${entries.money}) >= ${minAmount}` : undefined,
    typeof maxAmount === 'number' ? sql`abs(${entries.money}) <= ${maxAmount}` : undefined,
  );
}

/** A year's projects are those that ran in it, and any other whose money moved in it. */
async function projectRows({ tx }: Context, query: ProjectReportQuery): Promise<ProjectReportRow[]> {
  const { year, projectId } = query;
  const earmarked = await tx
    .select({ fundId: entries.fundId, money: total() })
    .from(rolledUp(entries))
    .innerJoin(funds, eq(funds.id, entries.fundId))
    .where(and(GROUPS.Income, during(year), ne(funds.kind, 'Unrestricted')))
    .groupBy(entries.fundId);
  const earmarkedIn = (fundIds: (string | null)[]): number =>
    sumOf(earmarked.filter((row) => fundIds.includes(row.fundId)));
  const sumIn = (group: SQL): SQL<number> => total(entries.money, and(group, during(year)));
  const isOfYear = (asked: number): SQL | undefined =>
    or(
      runsIn(asked),
      inArray(
        projects.id,
        tx
          .select({ id: entries.projectId })
          .from(entries)
          .where(and(isNotNull(entries.projectId), inYear(asked))),
      ),
    );
  const rows = await tx
    .select({
      id: projects.id,
      projectName: projects.displayName,
      projectType: projects.projectType,
      fundId: projects.fundId,
      otherFundIds: projects.otherFundIds,
      budget: projects.totalMoney,
      fundName: funds.name,
      paid: sumIn(GROUPS.Paid),
      refunded: sumIn(GROUPS.Refunds),
      goods: sumIn(ISSUED),
      lifetime: total(entries.money, or(GROUPS.Paid, GROUPS.Refunds)),
    })
    .from(projects)
    .leftJoin(funds, eq(funds.id, projects.fundId))
    .leftJoin(entries, eq(entries.projectId, projects.id))
    .where(and(projectsMatching(query), year && !projectId ? isOfYear(year) : undefined))
    .groupBy(projects.tenantId, projects.id, funds.name)
    .orderBy(desc(projects.totalMoney), projects.id);
  return rows.map(({ fundId, otherFundIds, budget, paid, refunded, goods, lifetime, ...named }) =>
    Object.assign(named, {
      earmarkedIncome: toYuan(earmarkedIn([fundId, ...(otherFundIds ?? [])])),
      budgetMoney: toYuan(budget),
      paidMoney: toYuan(0 - paid),
      refundMoney: toYuan(refunded),
      goodsMoney: toYuan(0 - goods),
      lifetimePaidMoney: toYuan(0 - lifetime),
      balanceMoney: toYuan(budget + lifetime),
    }),
  );
}

async function expensesByYear({ tx }: Context, year: number, isInternal?: boolean): Promise<ExpensesByYear> {
  const month = sql<string>`to_char(${entries.date}, 'YYYY-MM')`;
  const category = sql<string>`coalesce(${entries.expenseCategory}, 'Other')`;
  const rows = await tx
    .select({ month, category, money: total(sql`-${entries.money}`) })
    .from(entries)
    .leftJoin(projects, eq(projects.id, entries.projectId))
    .where(and(GROUPS.Out, GROUPS.Paid, inYear(year), ofKind(isInternal)))
    .groupBy(month, category);
  return {
    totalMoney: toYuan(sumOf(rows)),
    months: monthsOf(`${year}-01-01`, `${year}-12-31`).map((wanted) => {
      const own = rows.filter((row) => row.month === wanted);
      const byCategory = Object.fromEntries(own.map((row) => [row.category, toYuan(row.money)]));
      return { month: wanted, totalMoney: toYuan(sumOf(own)), byCategory };
    }),
  };
}

type Use = { projectName: string | null; money: number; resettled: number };

/** A settlement may move money that was paid before the report's period. That part is no use of the period's money. */
function leaveOutEarlierMoney(uses: Use[]): void {
  for (const from of uses.filter(({ money, resettled }) => money < 0 && resettled < 0))
    for (const to of uses.filter(({ projectName }) => projectName === from.projectName)) {
      const excess = Math.max(Math.min(-from.money, -from.resettled, to.money, to.resettled), 0);
      for (const part of ['money', 'resettled'] as const) {
        from[part] += excess;
        to[part] -= excess;
      }
    }
}

/** Gifts come from the rollup. The other entries are few, and an opening balance needs its very day. */
async function sumsOfFund({ tx }: Context, own: SQL | undefined, year?: number) {
  const isEarlier = year ? beforeYear(year) : eq(entries.kind, 'Opening');
  const isGift = and(eq(entries.kind, 'Donation'), GROUPS.Income, during(year));
  const figures = {
    opening: total(entries.money, isEarlier),
    received: total(entries.money, and(GROUPS.Income, not(isEarlier))),
    closing: total(),
    goods: total(entries.money, inArray(entries.place, ['Stock', 'Awaiting'])),
  };
  const [ofGifts, ofOthers, reversals] = await Promise.all([
    tx
      .select({ ...figures, count: total(sql`row_count`, isGift) })
      .from(rolledUp(entries))
      .where(and(own, eq(entries.kind, 'Donation'))),
    tx
      .select(figures)
      .from(entries)
      .where(and(own, sql`${entries.kind} <> 'Donation'`)),
    tx
      .select({ count: count(), gifts: countDistinct(entries.sourceId) })
      .from(entries)
      .where(and(own, isGift, isNotNull(entries.reversesId)))
      .then(only),
  ]);
  const sumOfBoth = (name: keyof typeof figures): number => only(ofGifts)[name] + only(ofOthers)[name];
  return {
    opening: sumOfBoth('opening'),
    received: sumOfBoth('received'),
    closing: sumOfBoth('closing'),
    goods: sumOfBoth('goods'),
    // A reversal is no gift, and neither is what it reverses.
    giftCount: only(ofGifts).count - reversals.count - reversals.gifts,
  };
}

async function statementOf(context: Context, id: string, year?: number): Promise<FundStatement> {
  const { tx } = context;
  const { name, purpose } = await findRow(context, fundType, id);
  const own = and(eq(entries.fundId, id), year ? lte(entries.date, `${year}-12-31`) : undefined);
  const sums = await sumsOfFund(context, own, year);
  const uses = await tx
    .select({
      projectName: projects.displayName,
      itemName: budgetItems.itemName,
      isGoods: sql<boolean>`${entries.kind} = 'Issue'`,
      expenseType: entries.expenseType,
      money: total(sql`-${entries.money}`),
      resettled: total(sql`-${entries.money}`, eq(entries.kind, 'Resettled')),
    })
    .from(entries)
    .leftJoin(projects, eq(projects.id, entries.projectId))
    .leftJoin(budgetItems, eq(budgetItems.id, entries.budgetItemId))
    .where(and(own, year ? and(GROUPS.Spending, inYear(year)) : EVER_SPENT))
    .groupBy(sql`1, 2, 3, 4`)
    .orderBy(sql`1, 5 desc`);
  leaveOutEarlierMoney(uses);
  return {
    name,
    purpose,
    opening: toYuan(sums.opening),
    received: toYuan(sums.received),
    giftCount: Math.max(sums.giftCount, 0),
    spent: toYuan(sumOf(uses)),
    other: toYuan(sums.closing - sums.opening - sums.received + sumOf(uses)),
    closing: toYuan(sums.closing),
    closingGoods: toYuan(sums.goods),
    uses: uses
      .filter(({ money }) => money !== 0)
      .map(({ projectName, itemName, isGoods, expenseType, money }, index) => ({
        id: String(index),
        projectName,
        use:
          itemName ??
          (isGoods && expenseType === 'BusinessActivityCost' ? '发放物资' : expenseTypes[expenseType ?? 'OtherCost']),
        money: toYuan(money),
      })),
  };
}

const MONEY_COLUMNS = {
  earmarkedIncome: '资金的限定性收入',
  budgetMoney: '预算',
  paidMoney: '已付',
  refundMoney: '退款',
  goodsMoney: '物资',
  lifetimePaidMoney: '累计净付',
  balanceMoney: '预算余额',
} as const;

/** Projects that share a fund each show its income, so that has no total. */
const TOTALLED = (Object.keys(MONEY_COLUMNS) as (keyof typeof MONEY_COLUMNS)[]).filter(
  (name) => name !== 'earmarkedIncome',
);

const toRead = needs(BOOKS.permission);

export const reportRoutes: Route[] = [
  route(
    reportCalls.getProjects,
    toRead,
    async (context, { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE, ...query }) => {
      const rows = await projectRows(context, query);
      const totals = Object.fromEntries(TOTALLED.map((name) => [name, sumOfYuan(rows.map((row) => row[name]))]));
      return { totalCount: rows.length, items: rows.slice(skipCount, skipCount + maxResultCount), totals };
    },
  ),
  stagedRoute(reportCalls.exportProjects, needs(permissionTo('Export', BOOKS)), async ({ transact, input }) => {
    const rows = await transact((context) => projectRows(context, input));
    const names = Object.keys(MONEY_COLUMNS) as (keyof typeof MONEY_COLUMNS)[];
    return workbookOf(
      `项目收支${input.year ?? ''}`,
      '项目收支',
      [
        ...['项目', '资金来源'].map((header) => ({ header, format: 'text' as const, width: 26 })),
        ...names.map((name) => ({ header: MONEY_COLUMNS[name], format: 'money' as const, width: 18 })),
      ],
      [rows.map((row) => [row.projectName, row.fundName, ...names.map((name) => row[name])])],
    );
  }),
  route(reportCalls.getProjectDetails, toRead, async (context, query) => {
    if (query.projectId) await projectOf(context, query.projectId);
    return listEntries(context, detailsMatching(context, query), query);
  }),
  route(reportCalls.getByYear, toRead, (context, { year, isInternal }) =>
    expensesByYear(context, year ?? thisYear(context), isInternal),
  ),
  route(reportCalls.getStatement, needs(fund.permission), (context, { id, year }) => statementOf(context, id, year)),
];
