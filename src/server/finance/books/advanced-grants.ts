import { and, asc, eq, inArray, ne } from 'drizzle-orm';
import { settlement } from '@/domain/finance/grants';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { settlements } from '@/server/finance/tables';
import { voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import { pair, writeVouchers, type Draft } from '@/server/finance/vouchers/write';
import type { TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { correctionDays, lockBooks, sourceOf } from './ledger';

// Where grants are advances, a payment stands in 1141 until its settlement makes it a cost.

type Shares = Map<string | null, number>;

const addTo = (shares: Shares, fundId: string | null, money: number): Shares =>
  shares.set(fundId, (shares.get(fundId) ?? 0) + money);

/** From the funds in the order in which they paid. The last bears what has yet to be topped up. */
function take(advanced: Shares, spent: number): Shares {
  const taken: Shares = new Map();
  let left = spent;
  for (const [index, [fundId, held]] of [...advanced].entries()) {
    const money = index === advanced.size - 1 ? left : Math.min(Math.max(held, 0), left);
    addTo(advanced, fundId, -money);
    addTo(taken, fundId, money);
    left -= money;
  }
  return taken;
}

/** Books the difference between what each settlement has spent and what is booked for it, so it is safe to repeat. */
export async function followAdvances(
  context: TenantContext,
  projectId: string,
  dateFor: (endDate: string | null) => Promise<string>,
): Promise<void> {
  const { tx, now } = context;
  const lines = await tx
    .select({ fundId: voucherLines.fundId, money: voucherLines.money, voucher: vouchers })
    .from(voucherLines)
    .innerJoin(vouchers, eq(vouchers.id, voucherLines.voucherId))
    .where(
      and(
        eq(voucherLines.subject, '1141'),
        eq(voucherLines.projectId, projectId),
        ne(vouchers.service, manualVoucher.service),
      ),
    )
    .orderBy(asc(vouchers.date), asc(voucherLines.id));
  if (lines.length === 0) return;
  await lockBooks(context);
  const advanced: Shares = new Map();
  for (const { fundId, money, voucher } of lines)
    if (voucher.service !== settlement.service) addTo(advanced, fundId, money);
  const dayFor = await correctionDays(context);
  const drafts: Draft[] = [];
  for (const row of await tx
    .select()
    .from(settlements)
    .where(and(eq(settlements.projectId, projectId), inArray(settlements.auditPhase, ['Approved', 'Voided'])))
    .orderBy(asc(settlements.sequence), asc(settlements.id))) {
    const lacking = take(advanced, row.isApproved ? (row.spentMoney ?? 0) : 0);
    const booked = lines.filter(({ voucher }) => voucher.sourceId === row.id);
    for (const { fundId, money } of booked) addTo(lacking, fundId, money);
    if ([...lacking.values()].every((money) => money === 0)) continue;
    const day = booked[0]?.voucher.date ?? (await dateFor(row.endDate));
    const date = dayFor(day);
    const cost = day.slice(0, 4) < date.slice(0, 4) ? '3201' : '5101';
    drafts.push({
      ...sourceOf(settlement, row),
      id: newId(),
      date,
      kind: 'Ordinary',
      isReversal: !row.isApproved,
      postedAt: now,
      legs: [...lacking].flatMap(([fundId, money]) =>
        pair(cost, '1141', money, { fundId, projectId, memo: '资助款结算' }),
      ),
    });
  }
  await writeVouchers(context, drafts);
}
