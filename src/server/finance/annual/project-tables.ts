import { and, asc, between, eq, gte, inArray, lte, or, sql, type SQL } from 'drizzle-orm';
import type { ReportCell } from '@/domain/finance/annual-report';
import type { LineQuery } from '@/domain/finance/books';
import { LEDGER_PATH } from '@/domain/finance/pages';
import { workspacePath } from '@/domain/projects/project';
import { plainTextOf } from '@/domain/rich-text/stored';
import { addDays, addMonths } from '@/domain/values/dates';
import { sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { GROUPS, inYear } from '@/server/finance/books/year-figures';
import { entries, funds } from '@/server/finance/tables';
import { voucherLines } from '@/server/finance/vouchers/tables';
import { isAnyOf } from '@/server/platform/database/columns';
import { withQuery } from '@/server/platform/desk/listed-work';
import { budgetItems, projectResults, projects } from '@/server/projects/tables';
import { amount, overShare, type Column, type Drafting, type DraftTable } from './drafting';
import { largePayees, type MajorProject } from './payees';

const DESCRIPTION_LENGTH = 300;

interface Run extends MajorProject {
  period: string;
  description: string | null;
  /** Gifts to the funds that pay for it alone, and to those that it shares. */
  ownGifts: ReportCell;
  sharedGifts: ReportCell;
  /** Why it is a major project, if it is. */
  reasons: string[];
}

/** The year's lines on one subject, by project or by fund. */
function sumsBy({ context, from, to }: Drafting, subject: '4101' | '5101', by: 'projectId' | 'fundId') {
  const { date, kind, money } = voucherLines;
  return context.tx
    .select({ id: voucherLines[by], money: total(money) })
    .from(voucherLines)
    .where(and(eq(voucherLines.subject, subject), between(date, from, to), eq(kind, 'Ordinary')))
    .groupBy(voucherLines[by]);
}

/** A year's projects are those that ran in it, and any other that cost something in it. */
async function projectsOf(drafting: Drafting): Promise<Run[]> {
  const { context, year, from, to, standing, limits, naming } = drafting;
  const [costs, gifts] = [await sumsBy(drafting, '5101', 'projectId'), await sumsBy(drafting, '4101', 'fundId')];
  const restricted = await context.tx.select({ id: funds.id }).from(funds).where(eq(funds.kind, 'Restricted'));
  const lastDay = sql<string>`least(${projects.endDate}, greatest(coalesce(${projects.closeDate}, ${projects.endDate}), ${projects.startDate}))`;
  const spentOn = costs.flatMap(({ id, money }) => (id && money !== 0 ? id : []));
  const rows = await context.tx
    .select({ project: projects, lastDay: sql<string>`${lastDay}::text` })
    .from(projects)
    .where(or(and(lte(projects.startDate, to), gte(lastDay, from)), isAnyOf(projects.id, spentOn)))
    .orderBy(asc(projects.id));
  const projectIds = rows.map(({ project }) => project.id);
  const results = await context.tx.select().from(projectResults).where(isAnyOf(projectResults.projectId, projectIds));
  const fundsOf = ({ fundId, otherFundIds }: typeof projects.$inferSelect): string[] =>
    restricted.flatMap(({ id }) => (id === fundId || otherFundIds?.includes(id) ? id : []));
  const users = new Map<string, number>();
  for (const id of rows.flatMap(({ project }) => fundsOf(project))) users.set(id, (users.get(id) ?? 0) + 1);
  const givenTo = (ids: string[]): number => -sumOf(gifts.filter(({ id }) => id && ids.includes(id)));
  const cellOf = (ids: string[]): ReportCell =>
    amount(givenTo(ids), ids.length === 1 ? { year, subjects: ['4101'], fundId: ids[0] } : undefined);

  const { majorProjectPercent: share, majorProjectYears: years } = limits;
  const runs = rows.map(({ project, lastDay: end }): Run => {
    const summary = results.find(({ projectId }) => projectId === project.id)?.publicSummary;
    const cost = sumOf(costs.filter(({ id }) => id === project.id));
    const [own = [], shared = []] = [true, false].map((isOwn) =>
      fundsOf(project).filter((id) => (users.get(id) === 1) === isOwn),
    );
    const isOver = (part: number, whole: number): boolean => part > 0 && overShare(part, whole, share) > 0;
    const isTold = summary && (project.isPublicShow || !naming.isForWebsite);
    return {
      id: project.id,
      name: { value: project.displayName, url: workspacePath(project) },
      cost,
      period: `${project.startDate} 至 ${end}`,
      description: isTold ? plainTextOf(summary) : null,
      ownGifts: cellOf(own),
      sharedGifts: cellOf(shared),
      reasons: [
        ...(isOver(givenTo(own), standing.fundraising.giftIncome) ? ['收入'] : []),
        ...(isOver(cost, standing.figures.spending) ? ['支出'] : []),
        ...(addDays(end, 1) >= addMonths(project.startDate, years * 12) ? ['持续时间'] : []),
      ],
    };
  });
  return runs.toSorted((a, b) => b.cost - a.cost);
}

const costOf = ({ year }: Drafting, { id, cost }: Run): ReportCell =>
  amount(cost, { year, subjects: ['5101'], projectId: id });

const USES = {
  直接用于受助人的款物: ['Grant'],
  人员报酬: ['PersonnelSalary'],
  活动费用: ['ActivityCost'],
  宣传推广: ['AdvertiseCost'],
  其他: ['AdministrativeCost', 'Other'],
};

async function majorProjects(drafting: Drafting, major: Run[]): Promise<DraftTable> {
  const { context, year, from, to, limits } = drafting;
  const category: SQL<string> = sql`coalesce(${entries.expenseCategory}, ${budgetItems.expenseCategory}, 'Other')`;
  const ids = major.map(({ id }) => id);
  const spent = await context.tx
    .select({ id: entries.projectId, category, money: total(sql`-${entries.money}`) })
    .from(entries)
    .leftJoin(budgetItems, eq(budgetItems.id, entries.budgetItemId))
    .where(
      and(
        inArray(entries.projectId, ids),
        GROUPS.Spending,
        eq(entries.expenseType, 'BusinessActivityCost'),
        inYear(year),
      ),
    )
    .groupBy(sql`1, 2`);
  const paidOn = ({ id }: Run): typeof spent => spent.filter((row) => row.id === id);
  // The ledger knows each payment's category, and nothing of what only the vouchers book.
  const rest = (run: Run): number => run.cost - sumOf(paidOn(run));
  const adjusted: Column[] = major.some((run) => rest(run) !== 0) ? [['预提、折旧和预付的调整', 'money']] : [];
  const { majorProjectPercent: share, majorProjectYears: years } = limits;
  return {
    key: 'majorProjects',
    part: 'Projects',
    title: '重大项目收支明细',
    note: `专用资金的捐赠超过捐赠收入的 ${share}%，或支出超过总支出的 ${share}%，或持续 ${years} 年及以上的项目。支出按预算项的类别划分。`,
    columns: [
      ['项目', 'words'],
      ['专用资金的捐赠', 'money'],
      ...Object.keys(USES).map((label): Column => [label, 'money']),
      ...adjusted,
      ['支出合计', 'money'],
    ],
    rows: major.map((run) => {
      const query = { startDate: from, endDate: to, projectId: run.id, group: 'Spending' };
      const uses = Object.values(USES).map((own) => sumOf(paidOn(run).filter((row) => own.includes(row.category))));
      return [
        run.name,
        run.ownGifts,
        ...uses.map((fen) => amount(fen, withQuery(LEDGER_PATH, query))),
        ...adjusted.map(() => amount(rest(run))),
        costOf(drafting, run),
      ];
    }),
  };
}

export async function projectTables(drafting: Drafting): Promise<DraftTable[]> {
  const runs = await projectsOf(drafting);
  const major = runs.filter(({ reasons }) => reasons.length > 0);
  const { charitable } = drafting.standing.figures;
  const rest = charitable - runs.reduce((sum, { cost }) => sum + cost, 0);
  const sumRow = (label: string, fen: number, lines?: LineQuery) => [
    label,
    null,
    null,
    null,
    amount(fen, lines),
    null,
    null,
  ];
  const all: DraftTable = {
    key: 'projects',
    part: 'Projects',
    title: '慈善项目',
    note: '捐赠记在资金上，不记在项目上。几个项目共用一笔资金时，各行显示同一个数，不能相加。支出合计与业务活动成本相同。',
    columns: [
      ['项目', 'words'],
      ['起止日期'],
      ['专用资金的捐赠', 'money'],
      ['共用资金的捐赠', 'money'],
      ['本年支出', 'money'],
      ['列为重大的原因'],
      ['简介', 'words', DESCRIPTION_LENGTH],
    ],
    rows: [
      ...runs.map((run) => [
        run.name,
        run.period,
        run.ownGifts,
        run.sharedGifts,
        costOf(drafting, run),
        run.reasons.join('、') || null,
        run.description,
      ]),
      ...(rest === 0 ? [] : [sumRow('未归入项目', rest)]),
      sumRow('合计', charitable, { year: drafting.year, subjects: ['5101'] }),
    ],
  };
  return [all, await majorProjects(drafting, major), await largePayees(drafting, major)];
}
