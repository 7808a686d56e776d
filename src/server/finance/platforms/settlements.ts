import { and, eq } from 'drizzle-orm';
import { platformSettlement } from '@/domain/finance/platform';
import type { Values } from '@/domain/records/declaration';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import { disusedObjection, transferType } from '@/server/finance/books/accounts';
import { warnOfCutover } from '@/server/finance/books/cutover-stated';
import { loadFunds, refuseOverdrawn } from '@/server/finance/books/funds';
import {
  closedObjection,
  closedThrough,
  futureObjection,
  lockBooks,
  post,
  refuseBeforeOpening,
  reverse,
  sourceOf,
  type NewEntry,
} from '@/server/finance/books/ledger';
import { refuseUnborneLoss } from '@/server/finance/income/income';
import { matchIfStated } from '@/server/finance/reconciliation/matches';
import { accountOf } from '@/server/finance/reconciliation/sides';
import { platformSettlements, transfers } from '@/server/finance/tables';
import { approveUnder, callOff } from '@/server/platform/approval/by-effect';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import type { BillRow } from './bill';
import { bookGifts, refuseUnfitRefunds, unbookGifts } from './gifts';
import { overlapObjection } from './overlap';
import { inFen, shortfallAfter } from './payouts';
import { waitingGifts } from './tables';
import { digestOf, waitingIn } from './waiting';

type Settlement = Row<typeof platformSettlement>;

export async function objectionTo(
  context: Context,
  values: Values<typeof platformSettlement>,
  rowsOf: () => Promise<BillRow[]>,
): Promise<string | undefined> {
  const { accountId, toAccountId, startDate, endDate, totalMoney, feeMoney, payoutMoney } = values;
  const [platform, closed] = [await accountOf(context, accountId ?? ''), await closedThrough(context)];
  const payouts = inFen(values.payouts);
  if (payouts.length > 0 && !toAccountId) return '请选择提现到哪个银行账户';
  if (payouts.some(({ date }) => date < (startDate ?? ''))) return `到账日期不能早于账单的第一天 ${startDate}`;
  if (platform.openingBalance && (startDate ?? '') < platform.openingDate)
    return `“${platform.name}”的期初日期是 ${platform.openingDate}，账单却从 ${startDate} 开始。请先把期初改到更早的一天`;
  const held = (platform.balance ?? 0) + (totalMoney ?? 0) - (feeMoney ?? 0);
  const excess = payouts.length > 0 ? (payoutMoney ?? 0) - held : 0;
  if (excess > 0 && excess > shortfallAfter(payouts, await rowsOf()))
    return `“${platform.name}”连同这份账单只有 ${formatFen(held)}，不能提现 ${formatFen(payoutMoney ?? 0)}。请先登记此前的账单或期初余额`;
  const dates = [startDate, endDate, ...payouts.map(({ date }) => date)];
  return (
    disusedObjection(platform) ??
    disusedObjection(toAccountId ? await accountOf(context, toAccountId) : undefined) ??
    dates.map((date) => futureObjection(context, date) ?? closedObjection(closed, date)).find(Boolean)
  );
}

/** A cost of fundraising, which a restricted fund bears only if it may pay for more than its projects. */
async function feesOf(context: Context, settlement: Settlement, name: string, rows: BillRow[]): Promise<NewEntry[]> {
  const { unrestricted, withId } = await loadFunds(context);
  const own = withId(settlement.fundId ?? unrestricted.id);
  return [...groupBy(rows, ({ date }) => date)].map(([date, ofDay]) => ({
    ...sourceOf(platformSettlement, settlement),
    date,
    kind: 'Expense',
    place: 'Account',
    expenseType: 'FundraisingCost',
    accountId: settlement.accountId,
    fundId: (own.paysOverhead ? own : unrestricted).id,
    counterparty: name,
    summary: '手续费',
    money: -ofDay.reduce((sum, { fee }) => sum + fee, 0),
  }));
}

/** Each is a transfer of its own, as each is a line of its own at the bank. */
async function payOut(context: Context, settlement: Settlement, name: string): Promise<void> {
  const { id: settlementId, accountId: fromAccountId, toAccountId } = settlement;
  if (!toAccountId) return;
  const ids = await records(context, transferType, 'effect').createMany(
    inFen(settlement.payouts).map((payout) => ({
      ...payout,
      summary: `${name}提现`,
      fromAccountId,
      toAccountId,
      settlementId,
    })),
    'Create',
  );
  const rows = await loadRows(context, transferType, ids);
  await approveUnder(context, transferType, rows, { record: platformSettlement, row: settlement });
  await transferType.rules.applyEffect?.(context, rows);
  await matchIfStated(context, toAccountId);
}

async function takeEffect(context: Context, settlement: Settlement): Promise<void> {
  const [account, rows] = [
    await accountOf(context, settlement.accountId ?? ''),
    await waitingIn(context, settlement.id),
  ];
  const fees = await feesOf(context, settlement, account.name, rows);
  if (digestOf(rows) !== settlement.digest || fees.reduce((sum, { money }) => sum - money, 0) !== settlement.feeMoney)
    throw conflict(`${settlement.code} 的内容与导入时不一致，请联系管理员`);
  const lowering = await bookGifts(context, settlement, account, rows);
  await post(context, fees);
  await refuseUnborneLoss(context, [...lowering, ...fees]);
  await payOut(context, settlement, account.name);
  await context.tx.delete(waitingGifts).where(eq(waitingGifts.settlementId, settlement.id));
}

export const platformSettlementType = recordType(platformSettlement, platformSettlements, {
  warn: (context, { startDate }) => warnOfCutover(context, startDate),
  lock: lockBooks,
  async objections(context, rows) {
    const found: (string | undefined)[] = [];
    for (const row of rows)
      found.push(
        (await objectionTo(context, row, async () => (row.id ? waitingIn(context, row.id) : []))) ??
          (row.id && (await overlapObjection(context, row.id, row.accountId ?? ''))),
      );
    return found;
  },
  async admit(context, rows) {
    for (const { id, accountId, toAccountId, payouts, refundMoney } of rows) {
      await refuseBeforeOpening(
        context,
        inFen(payouts).map(({ date }) => ({ date, account: toAccountId })),
      );
      if (refundMoney)
        await refuseUnfitRefunds(context, await accountOf(context, accountId ?? ''), await waitingIn(context, id));
    }
  },
  async applyEffect(context, rows) {
    for (const row of rows) await takeEffect(context, row);
  },
  async undoEffect(context, rows) {
    await lockBooks(context);
    for (const { id, code } of rows) {
      const isItsOwn = and(eq(transfers.settlementId, id), eq(transfers.isApproved, true));
      for (const payout of await context.tx.select({ id: transfers.id }).from(transfers).where(isItsOwn))
        await callOff(context, transferType, payout.id, `随平台结算 ${code} 作废`);
      const fees = await reverse(context, [{ id }]);
      await refuseOverdrawn(context, [...fees, ...(await unbookGifts(context, id))]);
    }
  },
});
