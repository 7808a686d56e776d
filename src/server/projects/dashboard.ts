import {
  dashboardPermission,
  getMacroscopic,
  reportTables,
  tableCalls,
  type Macroscopic,
  type ReportScope,
  type TableName,
  type TableQuery,
} from '@/domain/projects/dashboard';
import { projectTypes, stages, type DutyState, type ProjectType, type Stage } from '@/domain/projects/enums';
import type { Fields } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import type { Context } from '@/server/platform/context';
import { needs, route, stagedRoute, type Route, type Transact } from '@/server/platform/http/route';
import { invalidField } from '@/server/platform/refusal';
import { columnFor } from '@/server/platform/sheets/export';
import { workbookOf } from '@/server/platform/sheets/writer';
import { dutiesFor, projectRows, rowsOf } from './dashboard-rows';
import {
  isPastDue,
  judgedCounts,
  portfolioOf,
  projectIdsIn,
  projectsIn,
  type Followed,
  type Listed,
} from './portfolio';
import { totalReachOf } from './reach-hooks';

const tally = (some: Followed[]): { count: number; totalMoney: number } => ({
  count: some.length,
  totalMoney: toYuan(some.reduce((sum, { totalMoney }) => sum + totalMoney, 0)),
});

async function overview(transact: Transact, type: ProjectType, scope: ReportScope): Promise<Macroscopic> {
  // The counts take as long as all the rest, so on PostgreSQL they have a connection of their own.
  const [portfolio, [judged, reach]] = await Promise.all([
    transact(async (context) =>
      portfolioOf(context, await projectsIn(context, type, scope), { year: scope.year, wanted: isPastDue(context) }),
    ),
    transact((context) => {
      const ids = projectIdsIn(context, type, scope);
      return Promise.all([judgedCounts(context, ids), totalReachOf(context, ids)]);
    }),
  ]);
  const { projects } = portfolio;
  const yuanOf = (name: keyof Followed['money']): number =>
    toYuan(projects.reduce((sum, { money }) => sum + money[name], 0));
  const countOf = (state: DutyState): number => judged.get(state) ?? 0;
  const known = countOf('Complete') + countOf('DelayComplete') + countOf('None');
  const series = [
    ...new Map(projects.map(({ projectSeriesId, titles }) => [projectSeriesId, titles.projectSeriesId ?? ''])),
  ];
  return {
    projectCount: projects.length,
    ...reach,
    partnerCount: new Set(
      projects.flatMap((project) =>
        type === 'External' ? [project.organizationUnitId] : (project.assignedUnitIds ?? []),
      ),
    ).size,
    totalMoney: tally(projects).totalMoney,
    paidMoney: yuanOf('paid'),
    paidInYearMoney: yuanOf('paidInYear'),
    settledMoney: yuanOf('settled'),
    unsettledMoney: yuanOf('unsettled'),
    executionRate: projects.length > 0 ? yuanOf('paid') / tally(projects).totalMoney : null,
    byStage: (Object.keys(stages) as Stage[]).map((stage) =>
      Object.assign(tally(projects.filter((project) => project.stage === stage)), { stage }),
    ),
    bySeries: series
      .map(([projectSeriesId, title]) =>
        Object.assign(tally(projects.filter((project) => project.projectSeriesId === projectSeriesId)), {
          projectSeriesId,
          title,
        }),
      )
      .toSorted((a, b) => b.totalMoney - a.totalMoney),
    reports: { Complete: countOf('Complete'), DelayComplete: countOf('DelayComplete'), None: countOf('None') },
    onTimeRate: known > 0 ? countOf('Complete') / known : null,
    overdue: {
      monthly: rowsOf.monthly(portfolio).length,
      progress: rowsOf.progress(portfolio).length,
      summary: rowsOf.summary(portfolio).length,
      closing: rowsOf.closing(portfolio).length,
    },
  };
}

type Row = { id: string; projectId: string } & Record<string, unknown>;

const CHINESE = new Intl.Collator('zh-CN');

function sorted(rows: Row[], columns: Fields, sorting = ''): Row[] {
  return sorting
    .split(',')
    .filter((term) => term.trim())
    .reduceRight((soFar, term) => {
      const [, asked = term, direction = 'asc'] = /^\s*(\w+)(?:\s+(asc|desc))?\s*$/i.exec(term) ?? [];
      const key = Object.keys(columns).find((name) => name.toLowerCase() === asked.toLowerCase());
      if (!key) throw invalidField('sorting', `不能按“${asked.trim()}”排序`);
      const compare = (a: unknown, b: unknown): number =>
        typeof a === 'string' && typeof b === 'string'
          ? CHINESE.compare(a, b)
          : a === null || b === null
            ? Number(b === null) - Number(a === null)
            : Number(a) - Number(b);
      return soFar.toSorted((a, b) => compare(a[key], b[key]) * (direction.toLowerCase() === 'desc' ? -1 : 1));
    }, rows);
}

function tableRoutes(type: ProjectType, name: TableName): Route[] {
  const [calls, access] = [tableCalls(type, name), needs(dashboardPermission(type))];
  const { label, columns }: { label: string; columns: Fields } = reportTables[name];

  async function read(context: Context, query: TableQuery, listed: Listed[]): Promise<Row[]> {
    const portfolio = await portfolioOf(context, listed, { year: query.year, wanted: dutiesFor(context, name) });
    const rows: Row[] = name === 'projects' ? await projectRows(context, portfolio) : rowsOf[name](portfolio);
    return sorted(
      rows.filter((row) => !query.taskState || !('taskState' in row) || row.taskState === query.taskState),
      columns,
      query.sorting,
    );
  }

  return [
    route(calls.get, access, async (context, query) => {
      const { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE, sorting } = query;
      const pageOf = <Item>(all: Item[]): Item[] => all.slice(skipCount, skipCount + maxResultCount);
      const listed = await projectsIn(context, type, query);
      // With a row for each project in their own order, only the page's need working out.
      if (name === 'projects' && !sorting)
        return { totalCount: listed.length, items: await read(context, query, pageOf(listed)) };
      const rows = await read(context, query, listed);
      return { totalCount: rows.length, items: pageOf(rows) };
    }),
    stagedRoute(calls.export, access, async ({ transact, input }) => {
      const fields = Object.entries(columns);
      const cells = (
        await transact(async (context) => read(context, input, await projectsIn(context, type, input)))
      ).map((row) =>
        fields.map(([key, field]) => (typeof row[key] === 'number' ? row[key] : formatField(field, row[key]))),
      );
      return workbookOf(
        [projectTypes[type], label, input.year].filter(Boolean).join('-'),
        label,
        fields.map(([, field]) => columnFor(field)),
        [cells],
      );
    }),
  ];
}

export const dashboardRoutes: Route[] = (Object.keys(projectTypes) as ProjectType[]).flatMap((type) => [
  stagedRoute(
    getMacroscopic(type),
    needs(dashboardPermission(type)),
    ({ transact, input }) => overview(transact, type, input),
    { onlyTransacts: true },
  ),
  ...(Object.keys(reportTables) as TableName[]).flatMap((name) => tableRoutes(type, name)),
]);
