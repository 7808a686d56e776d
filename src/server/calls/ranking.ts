import { and, asc, eq, inArray, ne, sql } from 'drizzle-orm';
import { RANKED } from '@/domain/calls/application';
import { rankingCalls, type Ranking } from '@/domain/calls/decision';
import type { Marks } from '@/domain/calls/experts';
import { openCall } from '@/domain/calls/open-call';
import { figuresOf, ranked } from '@/domain/calls/ranking';
import { groupBy } from '@/domain/values/group-by';
import { toYuan } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { needs, route, type Download, type Route } from '@/server/platform/http/route';
import { workbookOf, type OutColumn } from '@/server/platform/sheets/writer';
import { callWithId, criteriaOf, type StoredCall } from './standing';
import { callApplications, callExperts, callReviews } from './tables';

/** `withMarks` adds each criterion's mark to each score, for a decision to seal. */
export async function rankingOf(context: TenantContext, call: StoredCall, withMarks = false): Promise<Ranking> {
  const { tx } = context;
  const { id, code, displayName, projectName, applyMoney, awardMoney, status, openCallId } = callApplications;
  const applications = await tx
    .select({ id, code, displayName, projectName, applyMoney, awardMoney, status })
    .from(callApplications)
    .where(and(eq(openCallId, call.id), inArray(status, RANKED)))
    .orderBy(asc(id));
  const { applicationId, expertId, total } = callReviews;
  const reviews = await tx
    .select({ applicationId, expertId, total, marks: withMarks ? callReviews.marks : sql<Marks | null>`null` })
    .from(callReviews)
    .where(and(eq(callReviews.openCallId, call.id), ne(callReviews.status, 'Conflict')))
    .orderBy(asc(expertId));
  const experts = await tx
    .select({ id: callExperts.id, name: callExperts.name })
    .from(callExperts)
    .where(eq(callExperts.openCallId, call.id));
  const criteria = await criteriaOf(context, call.id);

  const names = new Map(experts.map((expert) => [expert.id, expert.name]));
  const panels = groupBy(reviews, (review) => review.applicationId);
  const rows = applications.map((row) => {
    const panel = panels.get(row.id) ?? [];
    const scored = panel.filter((review) => review.total !== null);
    const { mean, spread } = figuresOf(
      scored.map((review) => review.total ?? 0),
      call.dropsExtremes,
    );
    return {
      id: row.id,
      code: row.code ?? '',
      organizationName: row.displayName ?? '',
      projectName: row.projectName ?? '',
      applyMoney: toYuan(row.applyMoney ?? 0),
      mean,
      spread,
      missingCount: Math.max(panel.length, call.expertCount) - scored.length,
      scores: scored.map((review) => ({
        expertName: names.get(review.expertId) ?? '',
        score: (review.total ?? 0) / 10,
        marks: review.marks ? criteria.map((one) => review.marks?.[one.id] ?? 0) : undefined,
      })),
      isSettled: row.status === 'Awarded' || row.status === 'Dropped',
      awardMoney: row.status === 'Awarded' ? toYuan(row.awardMoney ?? 0) : null,
    };
  });
  return {
    potMoney: toYuan(call.potMoney),
    maxMoney: toYuan(call.maxMoney),
    dropsExtremes: call.dropsExtremes,
    criteria: criteria.map(({ name, weight }) => ({ name, weight })),
    items: ranked(rows),
  };
}

const COLUMNS: OutColumn[] = [
  { header: '名次', format: 'integer' },
  { header: '编号', format: 'text', width: 18 },
  { header: '机构', format: 'text', width: 32 },
  { header: '项目', format: 'text', width: 32 },
  { header: '平均分', format: 'decimal' },
  { header: '分差', format: 'decimal' },
  { header: '缺几个分数', format: 'integer' },
  { header: '申请金额', format: 'money' },
  { header: '资助金额', format: 'money' },
];

function sheetOf(name: string, { items }: Ranking): Download {
  const experts = [...new Set(items.flatMap(({ scores }) => scores.map(({ expertName }) => expertName)))];
  const rows = items.map((row) => {
    const { rank, code, organizationName, projectName, mean, spread, missingCount, applyMoney, awardMoney } = row;
    const scores = experts.map((expert) => row.scores.find(({ expertName }) => expertName === expert)?.score ?? null);
    return [rank, code, organizationName, projectName, mean, spread, missingCount, applyMoney, awardMoney].concat(
      scores,
    );
  });
  const columns = [...COLUMNS, ...experts.map((header): OutColumn => ({ header, format: 'decimal' }))];
  return workbookOf(`${name}-排名`, '排名', columns, [rows]);
}

const toRead = needs(openCall.permission);

export const rankingRoutes: Route[] = [
  route(rankingCalls.get, toRead, async (context, { id }) => rankingOf(context, await callWithId(context, id))),
  route(rankingCalls.export, toRead, async (context, { id }) => {
    const call = await callWithId(context, id);
    return sheetOf(call.displayName, await rankingOf(context, call));
  }),
];
