import { desc } from 'drizzle-orm';
import { fund } from '@/domain/finance/fund';
import { BOOKS, ledgerCalls } from '@/domain/finance/ledger';
import { permissionTo } from '@/domain/identity/permissions';
import { chinaDate, monthLabel } from '@/domain/values/dates';
import { closingSheetRoute } from '@/server/finance/books/closing-sheet';
import { closedThrough, lockBooks } from '@/server/finance/books/ledger';
import { closings } from '@/server/finance/tables';
import { followClosing } from '@/server/finance/vouchers/period-end';
import { signCheckpoint } from '@/server/platform/checkpoints/sign';
import type { Context } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { takeCorrectionsBack } from './reopening';

const [TO_CLOSE, TO_REOPEN] = [permissionTo('CloseBooks', BOOKS), permissionTo('ReopenBooks', BOOKS)];

export async function closeThrough(context: Context, month: string | null, reason: string | null): Promise<void> {
  const { tx, caller, now } = context;
  await lockBooks(context);
  const last = await closedThrough(context);
  const reopens = (month ?? '') < last;
  if (!month && !last) throw invalidField('month', '请填写结账到哪个月');
  if (month === last) throw conflict(`账已经结至${monthLabel(last)}`);
  if (!caller.permissions.has(reopens ? TO_REOPEN : TO_CLOSE))
    throw forbidden(`您没有${reopens ? '反结账' : '结账'}的权限`);
  if (reopens && !reason) throw invalidField('reason', '请填写反结账的原因');
  // Today stays open, so that a correction always has a day to go to.
  if (month && month >= chinaDate(now).slice(0, 7)) throw invalidField('month', '只能结已经过去的月份');
  // What a reopening had to leave may be free to go back by now.
  if (!reopens) await takeCorrectionsBack(context);
  const checkpointNo = reopens ? null : await signCheckpoint(context, month);
  await tx.insert(closings).values({ month, reason, checkpointNo, userName: caller.fullName, time: now });
  await followClosing(context, month);
  if (reopens) await takeCorrectionsBack(context);
  await announceChange(context, fund, 'dataUpdated', { ownerUnitId: null });
}

export const closingRoutes: Route[] = [
  route(ledgerCalls.getClosings, needs(BOOKS.permission), async ({ tx }) => ({
    items: (await tx.select().from(closings).orderBy(desc(closings.no))).map(
      ({ id, month, reason, userName, time, checkpointNo }) => ({
        id,
        month,
        reason,
        userName,
        checkpointNo,
        time: time.toISOString(),
      }),
    ),
  })),
  closingSheetRoute,
  route(ledgerCalls.close, needs(TO_CLOSE, TO_REOPEN), async (context, { month = null, reason = null }) => {
    await closeThrough(context, month, reason);
    return null;
  }),
];
