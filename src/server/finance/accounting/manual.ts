import { asc, eq } from 'drizzle-orm';
import { FIRST_CLOSED, isInflow, netAssetsOf, subjectLabel } from '@/domain/finance/chart';
import { fund } from '@/domain/finance/fund';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { chinaDate, lastDayOf, monthAfter, monthLabel } from '@/domain/values/dates';
import { FEN_LIMIT, sumOf } from '@/domain/values/money';
import { loadFunds } from '@/server/finance/books/funds';
import { closedObjection, closedThrough, correctionDays, lockBooks, sourceOf } from '@/server/finance/books/ledger';
import { budgetedVouchers } from '@/server/finance/budget/asks';
import { vouchEarlierEntries } from '@/server/finance/vouchers/from-ledger';
import { followClosing } from '@/server/finance/vouchers/period-end';
import { manualVouchers, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import { pair, writeVouchers, type Draft, type Leg } from '@/server/finance/vouchers/write';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { announceChange } from '@/server/platform/records/history';
import { conflict } from '@/server/platform/refusal';
import { excessDepreciation } from './depreciation';
import { offsetEarlierEntries } from './earlier-offsets';

type Manual = Values<typeof manualVoucher>;

function itemErrors({ items, isOpening }: Manual): string[] {
  return (items ?? []).flatMap(({ debit, credit }, index) => {
    const [row, used] = [`第 ${index + 1} 行`, [debit, credit]];
    if (debit === credit) return `${row}的借方和贷方是同一个科目`;
    if (isOpening) return used.some((one) => one >= FIRST_CLOSED) ? `${row}：期初余额不能用收入、费用或调整科目` : [];
    return used.some((one) => one === '3101' || one === '3102')
      ? `${row}：净资产只在期初余额里直接记。更正往年请用 3201，解除限定请用“解除限定”`
      : [];
  });
}

function errorsOf(values: Manual): FieldError[] {
  const { fromFlow, toFlow, isOpening, reversesNextMonth, items } = values;
  const errors = itemErrors(values).map((message) => ({ field: 'items', message }));
  if (sumOf(items) >= FEN_LIMIT) errors.push({ field: 'items', message: '合计超出范围，须小于一万亿元' });
  if (isOpening && (reversesNextMonth || fromFlow || toFlow))
    errors.push({ field: 'isOpening', message: '期初余额不能自动冲回，也没有现金流量' });
  if (!fromFlow !== !toFlow || (fromFlow && toFlow && isInflow(fromFlow) !== isInflow(toFlow)))
    errors.push({ field: 'toFlow', message: '原列和改列的项目要一起填，并且同是收到或同是支付' });
  return errors;
}

async function objectionsTo(context: Context, rows: Manual[]): Promise<(string | undefined)[]> {
  const [closed, thisMonth] = [await closedThrough(context), chinaDate(context.now).slice(0, 7)];
  const { unrestricted } = await loadFunds(context);
  const excesses = await Promise.all(rows.map((row) => excessDepreciation(context, row)));
  return rows.map(({ date, fundId, items }, index) => {
    if (date > lastDayOf(thisMonth)) return `${date} 还没有到，最晚可以记到${monthLabel(thisMonth)}底`;
    const wrong = netAssetsOf((fundId ?? unrestricted.id) === unrestricted.id);
    return items?.some(({ debit, credit }) => debit === wrong || credit === wrong)
      ? `${subjectLabel(wrong)} 与所选资金的性质不符`
      : (closedObjection(closed, date) ?? excesses[index]);
  });
}

/** A tagged line that is no cash takes its amount out of its row when it is a debit, and adds it when it is a credit. */
function legsOf(row: Row<typeof manualVoucher>, fundId: string): Leg[] {
  const { fromFlow, toFlow } = row;
  const flows = fromFlow && isInflow(fromFlow) ? [fromFlow, toFlow] : [toFlow, fromFlow];
  return (row.items ?? []).flatMap(({ id, debit, credit, money, projectId }) =>
    pair(debit, credit, money, { fundId, projectId, detailId: id, memo: '手工凭证' }).map((leg, side) =>
      Object.assign(leg, { flow: flows[side] }),
    ),
  );
}

async function write(context: Context, drafts: Draft[]): Promise<void> {
  await writeVouchers(context, drafts);
  await announceChange(context, fund, 'dataUpdated', { ownerUnitId: null });
}

async function book(context: Context, row: Row<typeof manualVoucher>): Promise<void> {
  const legs = legsOf(row, row.fundId ?? (await loadFunds(context)).unrestricted.id);
  const own: Draft = {
    ...sourceOf(manualVoucher, row),
    id: newId(),
    date: row.date,
    kind: row.isOpening ? 'Opening' : 'Ordinary',
    isReversal: false,
    postedAt: context.now,
    legs,
  };
  const back: Draft = {
    ...own,
    id: newId(),
    date: `${monthAfter(row.date)}-01`,
    isReversal: true,
    legs: legs.map((leg) => ({ ...leg, amount: -leg.amount })),
  };
  await write(context, row.reversesNextMonth ? [own, back] : [own]);
}

/** On the day that the ledger would take, with 3201 for a closed year. */
async function unbook(context: Context, { id, code }: Row<typeof manualVoucher>): Promise<void> {
  const { tx, now } = context;
  await lockBooks(context);
  const dayFor = await correctionDays(context);
  const drafts: Draft[] = [];
  for (const { tenantId: _tenant, no: _no, ...voucher } of await tx
    .select()
    .from(vouchers)
    .where(eq(vouchers.sourceId, id))) {
    const date = dayFor(voucher.date);
    if (voucher.kind === 'Opening' && date !== voucher.date)
      throw conflict(`${code} 是已结账月份的期初余额，不能作废。请先反结账，或另用 3201 更正`);
    const isPriorYear = voucher.date.slice(0, 4) < date.slice(0, 4);
    const lines = await tx
      .select()
      .from(voucherLines)
      .where(eq(voucherLines.voucherId, voucher.id))
      .orderBy(asc(voucherLines.id));
    const legs = lines.map((line): Leg =>
      Object.assign(line, {
        amount: line.isDebit ? -line.money : line.money,
        subject: isPriorYear && line.subject >= FIRST_CLOSED ? FIRST_CLOSED : line.subject,
        flow: isPriorYear ? null : line.flow,
      }),
    );
    drafts.push({ ...voucher, id: newId(), date, isReversal: !voucher.isReversal, postedAt: now, legs });
  }
  await write(context, drafts);
}

export const manualVoucherType = recordType(manualVoucher, manualVouchers, {
  async addDefaults(context) {
    await lockBooks(context);
    await offsetEarlierEntries(context);
    if (await vouchEarlierEntries(context)) await followClosing(context, (await closedThrough(context)) || null);
  },
  complete: (_caller, { values }) => ({ totalMoney: sumOf(values.items) }),
  validate: errorsOf,
  lock: lockBooks,
  objections: objectionsTo,
  ...budgetedVouchers,
  async applyEffect(context, rows) {
    for (const row of rows) await book(context, row);
  },
  async undoEffect(context, rows) {
    for (const row of rows) await unbook(context, row);
  },
});
