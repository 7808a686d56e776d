import { and, eq, ne, notInArray, sql, type SQL } from 'drizzle-orm';
import { twinCalls } from '@/domain/projects/stage-calls';
import type { ProjectType } from '@/domain/projects/enums';
import { monthly, type PlanRecord, type RecapRecord } from '@/domain/projects/monthly';
import { chinaDate, monthLabel, monthsOf, readMonth } from '@/domain/values/dates';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { needs, route, type Route } from '@/server/platform/http/route';
import { matching } from '@/server/platform/records/filters';
import { listRecords } from '@/server/platform/records/list';
import { expandRows } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { findDuty } from './duties';
import { filedType } from './filing';
import { prefillRoute, type Prefill } from './prefill';
import { projectOf, type ProjectRow } from './projects';
import { duties, planTables, projects, recapTables } from './tables';

type Table = (typeof planTables | typeof recapTables)[ProjectType];
type Monthly = { id?: string; date: string | null; displayName: string | null };

/** A rejected or voided one leaves its month free. */
export const liveIn = (table: Table, projectId: string, month?: string): SQL | undefined =>
  and(
    eq(table.projectId, projectId),
    month ? eq(table.date, month) : undefined,
    notInArray(table.auditPhase, ['Rejected', 'Voided']),
  );

function rulesFor(projectType: ProjectType, table: Table, noun: string) {
  return {
    projectType,
    filing: 'Monthly' as const,
    caption: async (_context: Context, _project: ProjectRow, { date, displayName }: Monthly) =>
      displayName ?? `${date ? monthLabel(date) : '月'}${noun}`,
    async check(
      { tx }: Context,
      { id: projectId, startDate, endDate }: ProjectRow,
      { id, date }: Monthly,
    ): Promise<void> {
      if (!date) return;
      if (!monthsOf(startDate, endDate).includes(date))
        throw invalidField('date', `${monthLabel(date)}不在项目的起止日期（${startDate} 至 ${endDate}）之内`);
      const [other] = await tx
        .select({ code: table.code })
        .from(table)
        .where(and(liveIn(table, projectId, date), id ? ne(table.id, id) : undefined));
      if (other) throw conflict(`这个项目已经有${monthLabel(date)}的${noun}（${other.code}），每月只能有一份`);
    },
    filters: {
      date: (month: string) => eq(table.date, readMonth(month).value ?? month),
      displayName: (text: string) => contains(table.caption, text),
    },
  };
}

function declare(type: ProjectType): { plan: RecordType<PlanRecord>; recap: RecordType<RecapRecord>; routes: Route[] } {
  const [plans, recaps, calls] = [planTables[type], recapTables[type], twinCalls[type]];
  const plan = filedType(monthly[type].plan, plans, rulesFor(type, plans, '计划'));

  const fromPlan: Prefill = async (context, { projectId, date }) => {
    const month = date && readMonth(date).value;
    if (!projectId || !month) return {};
    const where = liveIn(plans, (await projectOf(context, projectId)).id, month);
    const [found] = (await expandRows(
      context,
      plan,
      await context.tx.select().from(plans).where(where),
    )) as Row<PlanRecord>[];
    return { tasks: (found?.tasks ?? []).map(({ id, content }) => ({ planTaskId: id, content })) };
  };

  const recap = filedType(monthly[type].recap, recaps, {
    ...rulesFor(type, recaps, '总结'),
    prefill: fromPlan,
    duty: (context, project, { date }) => findDuty(context, project.id, 'MonthlySummary', eq(duties.month, date ?? '')),
    async submitted({ now }, _project, { date }) {
      if (date && date > chinaDate(now).slice(0, 7))
        throw invalidField('date', `${monthLabel(date)}还没有到，不能提交它的总结`);
    },
    async admit(_context, _project, { tasks }) {
      for (const [index, { completion, reason }] of (tasks ?? []).entries()) {
        if (!completion) throw invalidField('tasks', `完成情况第 ${index + 1} 行：请选择完成度`);
        if (completion !== 'AllComplete' && !reason)
          throw invalidField('tasks', `完成情况第 ${index + 1} 行：请填写未完成原因`);
      }
    },
  });

  const routes = [
    prefillRoute(recap.record, fromPlan),
    route(calls.getMyPlans, needs(plan.record.permission), async (context, query) => ({
      items: (await listRecords(context, plan, { ...query, createdByMe: true, maxResultCount: 1000 })).items,
    })),
    route(calls.getPlannedIds, needs(plan.record.permission), async (context, { date }) => {
      const where = and(matching(context, plan, { date }), notInArray(plans.auditPhase, ['Rejected', 'Voided']));
      return (await context.tx.selectDistinct({ id: plans.projectId }).from(plans).where(where)).flatMap(
        ({ id }) => id ?? [],
      );
    }),
    route(calls.getRecaps, needs(recap.record.permission), (context, { projectSeriesId, ...query }) => {
      const inSeries = projectSeriesId
        ? sql`${recaps.projectId} in (select ${projects.id} from ${projects} where ${projects.projectSeriesId} = ${projectSeriesId})`
        : undefined;
      return listRecords(context, recap, { ...query, isApproved: true, sorting: 'date desc' }, inSeries);
    }),
  ];
  return { plan, recap, routes };
}

export const monthlyTypes = { External: declare('External'), Internal: declare('Internal') };
