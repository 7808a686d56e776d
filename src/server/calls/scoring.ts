import { and, asc, eq, ne } from 'drizzle-orm';
import { v5 as hashedId } from 'uuid';
import {
  reviewCalls,
  type Assignment,
  type callExpert,
  type callReview,
  type ExpertDesk,
  type ReviewSheet,
  type Scoring,
} from '@/domain/calls/experts';
import { totalOf } from '@/domain/calls/ranking';
import { reviewLife } from '@/machines/call/review';
import type { Context, Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { openFile } from '@/server/platform/files/integrity';
import { locate } from '@/server/platform/files/stores';
import { setFileCookie } from '@/server/platform/http/authenticate';
import { route, stagedRoute, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict, forbidden, invalidField, notFound, Refusal } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import type { Application } from './applications';
import { assign } from './assignments';
import { expertType, reviewType } from './experts';
import { concealerOf, partsOf } from './reading';
import { announceCall, callWithId, criteriaOf, decisionUnderWay, type StoredCall } from './standing';
import { callApplications, callExperts, callReviews } from './tables';

// The expert's side.

type Review = Row<typeof callReview>;
type Lock = Parameters<typeof callWithId>[2];

interface Seat {
  call: StoredCall;
  expert: Row<typeof callExpert>;
}

async function whyClosed(context: Context, call: StoredCall): Promise<string | null> {
  if (call.status !== 'Scoring') return '评审还没有开始。开始后，请再打开这个链接';
  return (await decisionUnderWay(context, call.id)) ? '评分已经截止，基金会正在审批结果' : null;
}

/** With a lock it is for a change, which is refused while scoring is closed. */
async function seatOf(context: Context, lock?: Lock): Promise<Seat> {
  const { tx, caller } = context;
  const find = async () => (await tx.select().from(callExperts).where(eq(callExperts.userId, caller.userId)))[0];
  const found = await find();
  const call = found && (await callWithId(context, found.openCallId, lock));
  // Again, since they may have been removed while this waited for the lock.
  const expert = lock ? await find() : found;
  if (!call || !expert) throw forbidden('请用基金会发给您的评审链接打开');
  const closed = lock && (await whyClosed(context, call));
  if (closed) throw conflict(closed);
  return { call, expert };
}

/** The one filter for what an expert reads: assigned, still eligible, declared, and with no conflict. */
async function assignedTo(
  { tx }: Context,
  { expert }: Seat,
  id?: string,
): Promise<{ review: Review; row: Application }[]> {
  const rows = await tx
    .select({ review: callReviews, row: callApplications })
    .from(callReviews)
    .innerJoin(callApplications, eq(callApplications.id, callReviews.applicationId))
    .where(
      and(
        eq(callReviews.expertId, expert.id),
        ne(callReviews.status, 'Conflict'),
        eq(callApplications.status, 'Eligible'),
        id ? eq(callReviews.id, id) : undefined,
      ),
    )
    .orderBy(asc(callApplications.projectName), asc(callReviews.id));
  const declared = new Set(expert.declaredIds);
  return rows.filter(({ row }) => declared.has(row.id));
}

async function findReview(
  context: Context,
  id: string,
  lock?: Lock,
): Promise<Seat & { review: Review; row: Application }> {
  const seat = await seatOf(context, lock);
  if (lock)
    await context.tx
      .select()
      .from(callReviews)
      .where(and(eq(callReviews.id, id), eq(callReviews.expertId, seat.expert.id)))
      .for('no key update');
  const [found] = await assignedTo(context, seat, id);
  if (!found) throw new Refusal(404, '这份申请不在您的评审名单里，它可能已经改派或退出');
  return { ...seat, ...found };
}

const toAssignment = (call: StoredCall, { id, status, total }: Review, row: Application): Assignment => ({
  id,
  projectName: concealerOf(call, row)(row.projectName ?? ''),
  organizationName: call.hidesNames ? null : row.displayName,
  status,
  score: total === null ? null : total / 10,
});

async function undeclaredBy({ tx }: Context, { call, expert }: Seat): Promise<ExpertDesk['undeclared']> {
  const { id, displayName, openCallId, status, searchKey } = callApplications;
  const isEligible = and(eq(openCallId, call.id), eq(status, 'Eligible'));
  const rows = await tx.select({ id, displayName }).from(callApplications).where(isEligible).orderBy(asc(searchKey));
  const declared = new Set(expert.declaredIds);
  return rows.flatMap((row) => (declared.has(row.id) ? [] : [{ id: row.id, name: row.displayName ?? '' }]));
}

/** An id tells when it was made, as do those of reviews and files. Their order would match a name to its application. */
const declaredAs = ({ call, expert }: Seat, id: string): string => (call.hidesNames ? hashedId(id, expert.id) : id);

export async function deskOf(context: Context): Promise<ExpertDesk> {
  const seat = await seatOf(context);
  const { call, expert } = seat;
  const closedBecause = await whyClosed(context, call);
  const undeclared = closedBecause ? [] : await undeclaredBy(context, seat);
  return {
    foundationName: await foundationName(context),
    callName: call.displayName,
    expertName: expert.name,
    closedBecause,
    undeclared: undeclared.map(({ id, name }) => ({ id: declaredAs(seat, id), name })),
    items: (await assignedTo(context, seat)).map(({ review, row }) => toAssignment(call, review, row)),
  };
}

/** What they had typed about it counts no more. */
async function recuse(context: Context, review: Review): Promise<void> {
  const cleared = { marks: null, comment: null, total: null };
  await records(context, reviewType, 'command').send(reviewLife, review, 'Recuse', cleared);
}

export async function declare(context: Context, given: { seenIds: string[]; conflictIds: string[] }): Promise<null> {
  const seat = await seatOf(context, 'no key update');
  const { call, expert } = seat;
  const seen = new Set([...given.seenIds, ...given.conflictIds]);
  const ids = (await undeclaredBy(context, seat)).map(({ id }) => id).filter((id) => seen.has(declaredAs(seat, id)));
  if (ids.length === 0) return null;
  for (const applicationId of ids.filter((id) => given.conflictIds.includes(declaredAs(seat, id)))) {
    const pair = { expertId: expert.id, applicationId };
    await derivedRows(context, callReviews).addIfNew({ ...pair, openCallId: call.id });
    const isIt = and(eq(callReviews.expertId, expert.id), eq(callReviews.applicationId, applicationId));
    await recuse(context, only(await context.tx.select().from(callReviews).where(isIt)));
  }
  await records(context, expertType, 'command').set(expert, { declaredIds: [...(expert.declaredIds ?? []), ...ids] });
  await assign(context, call);
  return null;
}

export async function sheetOf(context: Context, id: string): Promise<ReviewSheet> {
  const { call, review, row } = await findReview(context, id);
  return {
    ...toAssignment(call, review, row),
    parts: await partsOf(context, call, row),
    criteria: await criteriaOf(context, call.id),
    marks: review.marks ?? {},
    comment: review.comment ?? '',
  };
}

export async function score(
  context: Context,
  event: 'Save' | 'Submit',
  { id, marks, comment }: Scoring,
): Promise<null> {
  const { call, review } = await findReview(context, id, 'share');
  stateAfter(reviewLife, review, event, '这份评分');
  const criteria = await criteriaOf(context, call.id);
  if (Object.keys(marks).some((key) => !criteria.some((one) => one.id === key)))
    throw invalidField('marks', '有分数不属于这次征集的评分项，请刷新页面');
  const typed = { marks, comment: comment.trim() || null };
  if (event === 'Save') {
    // Typing, as an autosaved form is, so it stands in no history.
    await derivedRows(context, callReviews).set(eq(callReviews.id, id), typed);
    return null;
  }
  const total = totalOf(criteria, marks);
  const unscored = criteria.filter((one) => marks[one.id] === undefined).map(({ name }) => `“${name}”`);
  if (total === undefined) throw invalidField('marks', `${unscored.join('、')}还没有打分`);
  await records(context, reviewType, 'command').send(reviewLife, review, event, { ...typed, total });
  await announceCall(context);
  return null;
}

export const scoringRoutes: Route[] = [
  stagedRoute(reviewCalls.getMine, 'signedIn', async ({ runtime, transact, caller, token, http }) => {
    const desk = await transact(deskOf);
    if (token) setFileCookie(runtime, http.reply, { token, unitId: caller.unit.id });
    return desk;
  }),
  route(reviewCalls.declare, 'signedIn', declare),
  route(reviewCalls.get, 'signedIn', (context, { id }) => sheetOf(context, id)),
  route(reviewCalls.save, 'signedIn', (context, input) => score(context, 'Save', input)),
  route(reviewCalls.submit, 'signedIn', (context, input) => score(context, 'Submit', input)),
  route(reviewCalls.revise, 'signedIn', async (context, { id }) => {
    const { review } = await findReview(context, id, 'share');
    await records(context, reviewType, 'command').send(reviewLife, review, 'Revise', { total: null });
    await announceCall(context);
    return null;
  }),
  route(reviewCalls.recuse, 'signedIn', async (context, { id }) => {
    const { call, review } = await findReview(context, id, 'no key update');
    await recuse(context, review);
    await assign(context, call);
    return null;
  }),
  stagedRoute(
    reviewCalls.download,
    'signedIn',
    async ({ transact, input: { id, fileId } }) => {
      const { stored, fileName } = await transact(async (context) => {
        const shown = (await sheetOf(context, id)).parts.flatMap(({ files }) => files).find((one) => one.id === fileId);
        if (!shown) throw notFound('附件');
        const file = only(await context.tx.select().from(attachments).where(eq(attachments.id, fileId)));
        return { stored: await locate(context, file), fileName: shown.fileName };
      });
      const inline = stored.file.contentType === 'application/pdf';
      return { ...stored.file, fileName, inline, body: await openFile(stored) };
    },
    { acceptsCookie: true },
  ),
];
