import { and, asc, eq, ne, sql } from 'drizzle-orm';
import type { NoticeStage } from '@/domain/calls/notice';
import { openCall } from '@/domain/calls/open-call';
import type { TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { announceChange } from '@/server/platform/records/history';
import { conflict, notFound } from '@/server/platform/refusal';
import { callApplications, callDecisions, criteria, openCalls } from './tables';

// Where a call stands. Its row is the lock for all that belongs to it: applicants and experts share it, and whatever
// looks across applications, as screening, assigning and deciding do, takes it alone.

export type StoredCall = typeof openCalls.$inferSelect;

export async function callWithId(
  { tx }: TenantContext,
  id: string | null,
  lock?: 'share' | 'no key update',
): Promise<StoredCall> {
  const query = tx
    .select()
    .from(openCalls)
    .where(sql`${openCalls.id} = ${id}`);
  const [found] = await (lock ? query.for(lock) : query);
  if (!found) throw notFound(openCall.label);
  return found;
}

export const lockCall = (context: TenantContext, id: string | null): Promise<StoredCall> =>
  callWithId(context, id, 'no key update');

/** By the clock, so that the deadline holds before the job has closed the call. */
export function stageOf({ status, startTime, deadline }: StoredCall, now: Date): NoticeStage {
  if (status === 'Decided' || status === 'Cancelled') return status;
  if (status !== 'Open' || now > new Date(deadline)) return 'Reviewing';
  return startTime && now < new Date(startTime) ? 'Upcoming' : 'Accepting';
}

export const criteriaOf = (
  { tx }: TenantContext,
  callId: string,
): Promise<{ id: string; name: string; weight: number; hint: string | null }[]> =>
  tx
    .select({ id: criteria.id, name: criteria.name, weight: criteria.weight, hint: criteria.hint })
    .from(criteria)
    .where(eq(criteria.parentId, callId))
    .orderBy(asc(criteria.position));

/** The awards that stand, in fen. */
export async function awardedIn({ tx }: TenantContext, callId: string): Promise<number> {
  const { awardMoney, openCallId, status } = callApplications;
  const total = sql`coalesce(sum(${awardMoney}), 0)`.mapWith(Number);
  const isAwarded = and(eq(openCallId, callId), eq(status, 'Awarded'));
  return only(await tx.select({ total }).from(callApplications).where(isAwarded)).total;
}

export async function decisionUnderWay(
  { tx }: TenantContext,
  callId: string,
  exceptId?: string,
): Promise<{ id: string; code: string | null } | undefined> {
  const { id, code, openCallId, auditStatus } = callDecisions;
  const isIt = and(eq(openCallId, callId), eq(auditStatus, 'Pending'), exceptId ? ne(id, exceptId) : undefined);
  return (await tx.select({ id, code }).from(callDecisions).where(isIt))[0];
}

/** Reviewers sign the ranking, so nothing may move it meanwhile. */
export async function refuseIfBeingDecided(context: TenantContext, callId: string): Promise<void> {
  const decision = await decisionUnderWay(context, callId);
  if (decision) throw conflict(`资助决议 ${decision.code} 正在审批，排名不能再变。要调整，请先撤回决议`);
}

export const announceCall = (context: TenantContext): Promise<void> =>
  announceChange(context, openCall, 'dataUpdated', { ownerUnitId: null });
