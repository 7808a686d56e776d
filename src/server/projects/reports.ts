import { and, eq, gte, lte, ne, notInArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { getSummaryByProject } from '@/domain/projects/stage-calls';
import {
  closeReport,
  internalSummary,
  monitoring,
  progressReport,
  summaryReport,
  yearEndSummary,
} from '@/domain/projects/reports';
import type { Values } from '@/domain/records/declaration';
import { outOfOrder } from '@/domain/records/read-field';
import { addDays, chinaDate } from '@/domain/values/dates';
import { recordType, type Context } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { needs, route, type Route } from '@/server/platform/http/route';
import { handOff } from '@/server/platform/notices/hand-off';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { customForms } from '@/server/platform/schema/forms';
import { users } from '@/server/platform/schema/identity';
import { blankOf, formOfHost } from '@/server/platform/writing/answers';
import { describeUse } from './budget';
import { refuseIfChangePending } from './comparison';
import { findDuty, moveDuties } from './duties';
import { filedType } from './filing';
import { aboutProject, runnersOf } from './hand-offs';
import { moneyOfProject } from './money-hooks';
import { refuseIfAnythingPending } from './pending';
import { prefillRoute, type Prefill } from './prefill';
import { advance, projectNamed, projectOf, type ProjectRow } from './projects';
import {
  closeReports,
  duties,
  internalSummaries,
  monitorings,
  progressReports,
  summaryReports,
  yearEndSummaries,
} from './tables';
import { loadVersion, progressReportsOf } from './versions';

const within = (start: PgColumn, end: PgColumn): Record<'startDate' | 'endDate', (date: string) => SQL> => ({
  startDate: (date) => gte(end, date),
  endDate: (date) => lte(start, date),
});

const wholeProject: Prefill = async (context, { projectId }) => {
  if (!projectId) return {};
  const project = await projectOf(context, projectId);
  const { indicators } = await loadVersion(context, project, project.proposalId);
  return {
    startDate: project.startDate,
    endDate: project.endDate,
    indicators: (indicators ?? []).map(({ id, name, target, unit }) => ({ indicatorId: id, name, target, unit })),
  };
};

/** The earliest one that is still to file, from where the last approved one left off. */
const nextPeriod: Prefill = async (context, source) => {
  if (!source.projectId) return {};
  const whole = await wholeProject(context, source);
  const phase = await findDuty(context, source.projectId, 'ProgressReport', eq(duties.taskState, 'None'));
  const earlier = await context.tx
    .select()
    .from(progressReports)
    .where(and(eq(progressReports.projectId, source.projectId), eq(progressReports.isApproved, true)))
    .orderBy(progressReports.endDate);
  const lastEnd = earlier.at(-1)?.endDate;
  return {
    ...whole,
    phaseId: phase?.id ?? null,
    startDate: lastEnd ? addDays(lastEnd, 1) : whole.startDate,
    endDate: null,
  };
};

/** The form that the project asks with each progress report comes blank, for the browser to show. */
const nextPeriodWithForm: Prefill = async (context, source) => {
  const values = await nextPeriod(context, source);
  const form = source.projectId ? await formOfHost(context, 'Project', source.projectId) : undefined;
  return { ...values, answers: form ? { ...blankOf(form), values: {} } : null };
};

async function checkAnswers(
  context: Context,
  { id }: ProjectRow,
  { answers }: Values<typeof progressReport>,
): Promise<void> {
  const [form] = answers ? await context.tx.select().from(customForms).where(eq(customForms.id, answers.formId)) : [];
  if (form?.hostId && form.hostId !== id) throw invalidField('answers', '所填的表单不是这个项目的');
}

const phaseOf = (
  context: Context,
  { id }: ProjectRow,
  { phaseId }: { phaseId: string | null },
): ReturnType<typeof findDuty> => findDuty(context, id, 'ProgressReport', eq(duties.id, phaseId ?? sql`null`));

const budgetUse = async (context: Context, { id }: ProjectRow): Promise<{ budgetUse: string }> => ({
  budgetUse: await describeUse(context, id),
});

export const progressType = filedType(progressReport, progressReports, {
  projectType: 'External',
  filing: 'Progress',
  prefill: nextPeriod,
  figures: budgetUse,
  caption: async (context, project, values) => (await phaseOf(context, project, values))?.title ?? progressReport.label,
  validate: (values) => outOfOrder(progressReport, values, 'startDate', 'endDate'),
  async check(context, project, values) {
    if (values.phaseId && !(await phaseOf(context, project, values)))
      throw invalidField('phaseId', '这个项目没有这一期进展报告');
    await checkAnswers(context, project, values);
  },
  async submitted(context, { id }, { answers }) {
    const form = await formOfHost(context, 'Project', id);
    if (form && !answers) throw invalidField('answers', `这个项目的进展报告还要填写“${form.name}”，请编辑后再提交`);
  },
  duty: phaseOf,
  approved: (context, project) => advance(context, project, 'ProgressApproved'),
  filters: within(progressReports.startDate, progressReports.endDate),
});

export const summaryType = filedType(summaryReport, summaryReports, {
  projectType: 'External',
  filing: 'Summary',
  prefill: wholeProject,
  figures: budgetUse,
  caption: async () => summaryReport.label,
  derive: async (context, { id }) => ({ phaseId: (await findDuty(context, id, 'SummaryReport'))?.id ?? null }),
  validate: (values) => outOfOrder(summaryReport, values, 'startDate', 'endDate'),
  admit: (context, { id }) => refuseIfChangePending(context, id),
  duty: (context, { id }) => findDuty(context, id, 'SummaryReport'),
  async approved(context, project) {
    await advance(context, project, 'SummaryApproved');
    // The summary covers what a progress report still to come would have said.
    const toCome = and(eq(duties.kind, 'ProgressReport'), gte(duties.dueDate, chinaDate(context.now)));
    await moveDuties(context, 'Waive', and(eq(duties.projectId, project.id), toCome));
  },
  async voided(context, project) {
    await advance(context, project, 'SummaryVoided');
    await moveDuties(context, 'Require', await progressReportsOf(context, project));
  },
  filters: within(summaryReports.startDate, summaryReports.endDate),
});

export const internalSummaryType = filedType(internalSummary, internalSummaries, {
  projectType: 'Internal',
  filing: 'Summary',
  prefill: wholeProject,
  figures: budgetUse,
  caption: async (_context, _project, { displayName }) => displayName ?? '总结',
  validate: (values) => outOfOrder(internalSummary, values, 'startDate', 'endDate'),
  admit: async (context, project, { id, isFinal }) => isFinal && refuseIfAnythingPending(context, project, id),
  duty: async (context, { id }, { isFinal }) => (isFinal ? findDuty(context, id, 'SummaryReport') : null),
  approved: (context, project, { isFinal }) =>
    isFinal
      ? advance(context, project, 'SummaryApproved', { closeDate: chinaDate(context.now) })
      : advance(context, project, 'ProgressApproved'),
  filters: {
    userName: (name) =>
      sql`${internalSummaries.creatorUserId} in (select ${users.id} from ${users} where ${contains(users.fullName, name)})`,
  },
});

export const monitoringType = filedType(monitoring, monitorings, {
  projectType: 'External',
  filing: 'Monitoring',
  caption: async (_context, _project, { title }) => title ?? monitoring.label,
  validate: (values) => outOfOrder(monitoring, values, 'date', 'rectifyDueDate'),
  // Only the rectification leaves the foundation, never the findings.
  async approved(context, project, { rectification, rectifyDueDate }) {
    if (!rectification) return;
    const values = { project: project.displayName, opinion: rectification, date: rectifyDueDate ?? '未定' };
    await handOff(context, 'Rectify', {
      ...aboutProject(project),
      to: { partnerId: project.organizationUnitId },
      values,
    });
  },
  filters: { displayName: projectNamed(monitorings.projectId) },
});

export const closeType = filedType(closeReport, closeReports, {
  projectType: 'External',
  filing: 'Close',
  caption: async () => closeReport.label,
  async figures(context, { id, totalMoney }, { surplusHandling }) {
    const { paid, refunded, settled } = await moneyOfProject(context, id);
    if (refunded > 0 && !surplusHandling) throw invalidField('surplusHandling', '项目有退回的结余，请说明如何处理');
    return {
      paidMoney: paid + refunded,
      settledMoney: settled,
      refundMoney: refunded,
      releasedMoney: totalMoney - paid,
    };
  },
  async admit(context, project, { id, closeDate }) {
    if (closeDate < project.startDate || closeDate > chinaDate(context.now))
      throw invalidField('closeDate', '结项日期不能早于项目开始，也不能晚于今天');
    await refuseIfAnythingPending(context, project, id);
  },
  async approved(context, project, { closeDate, completion }) {
    await advance(context, project, 'CloseApproved', { closeDate, completion });
    const values = { project: project.displayName, date: closeDate ?? '' };
    await handOff(context, 'ProjectClosed', { ...aboutProject(project), to: runnersOf(project), values });
  },
  filters: within(closeReports.closeDate, closeReports.closeDate),
});

async function refuseSecondYearEnd(
  { tx, tenantId }: Context,
  { id, creatorUserId, year }: { id?: string; creatorUserId: number | null; year: number | null },
): Promise<void> {
  const table = yearEndSummaries;
  await advisoryLock(tx, tenantId, `year-end ${creatorUserId}`);
  const same = and(
    eq(table.creatorUserId, creatorUserId ?? 0),
    eq(table.year, year ?? 0),
    notInArray(table.auditPhase, ['Rejected', 'Voided']),
    id ? ne(table.id, id) : undefined,
  );
  const [other] = await tx.select().from(table).where(same);
  if (other) throw taken('year', `已经有 ${year} 年的年终总结（${other.code}），每人每年一份`);
}

export const yearEndType = recordType(yearEndSummary, yearEndSummaries, {
  complete(caller, { before, values }) {
    const userName = before?.userName ?? caller.fullName;
    return { userName, caption: `${userName} ${values.year ?? ''} 年终总结` };
  },
  check: (context, { before, values }) =>
    refuseSecondYearEnd(context, {
      id: before?.id,
      creatorUserId: before?.creatorUserId ?? context.caller.userId,
      year: values.year,
    }),
  async admit(context, rows) {
    for (const row of rows) {
      if (row.creatorUserId !== context.caller.userId) throw conflict('年终总结只能由本人提交');
      await refuseSecondYearEnd(context, row);
    }
  },
});

export const reportRoutes: Route[] = [
  prefillRoute(progressReport, nextPeriodWithForm),
  prefillRoute(summaryReport, wholeProject),
  prefillRoute(internalSummary, wholeProject),
  route(getSummaryByProject, needs(summaryReport.permission), async (context, { projectId }) => {
    const [latest] = (await listRecords(context, summaryType, { projectId, sorting: 'isApproved desc, id desc' }))
      .items;
    return latest ? getRecord(context, summaryType, latest.id) : null;
  }),
];
