import { eq, inArray } from 'drizzle-orm';
import { settlement } from '@/domain/finance/grants';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { correctionDays } from '@/server/finance/books/ledger';
import { manualVouchers, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import { writeVouchers, type Draft, type Leg } from '@/server/finance/vouchers/write';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';

// A manual voucher and a settlement of advances have no entries, so their corrections are taken back as vouchers.

type Voucher = typeof vouchers.$inferSelect;
type Line = typeof voucherLines.$inferSelect;

const linesOf = ({ tx }: TenantContext, some: Voucher[]): Promise<Line[]> => {
  const ids = some.map(({ id }) => id);
  return tx.select().from(voucherLines).where(isAnyOf(voucherLines.voucherId, ids)).orderBy(voucherLines.id);
};

/** What the lines still add up to, which is nothing on a day that was taken back before. */
const netOf = (lines: Line[]): Leg[] =>
  [...groupBy(lines, (line) => `${line.detailId} ${line.isDebit} ${line.subject} ${line.fundId}`).values()].flatMap(
    (alike) => alike.slice(0, 1).map((line) => Object.assign(line, { amount: sumOf(alike) * (line.isDebit ? 1 : -1) })),
  );

async function takingBack(context: TenantContext, original: Voucher, corrections: Voucher[]): Promise<Draft[]> {
  const date = (await correctionDays(context))(original.date);
  const late = corrections.filter((one) => one.date > date);
  if (late.length === 0) return [];
  const [booked, lines] = [await linesOf(context, [original]), await linesOf(context, late)];
  // Back in its year, a line has its own subject and flow again, in place of 3201.
  const restored = (leg: Leg): Leg => {
    const { subject, flow } =
      booked.find(({ detailId, isDebit }) => detailId === leg.detailId && isDebit === leg.isDebit) ?? leg;
    return { ...leg, subject, flow };
  };
  const { service, sourceId, code, kind, isReversal } = original;
  const common = { service, sourceId, code, kind, isReversal: !isReversal, postedAt: context.now };
  return [...groupBy(lines, (line) => line.date)].flatMap(([day, own]) => {
    const legs = netOf(own);
    return [
      { ...common, id: newId(), date: day, legs: legs.map((leg) => Object.assign({}, leg, { amount: -leg.amount })) },
      { ...common, id: newId(), date, legs: legs.map(restored) },
    ];
  });
}

export async function takeVouchersBack(context: TenantContext): Promise<void> {
  const { tx } = context;
  const all = await tx
    .select({ voucher: vouchers, isAccrual: manualVouchers.reversesNextMonth })
    .from(vouchers)
    .leftJoin(manualVouchers, eq(manualVouchers.id, vouchers.sourceId))
    .where(inArray(vouchers.service, [manualVoucher.service, settlement.service]))
    .orderBy(vouchers.id);
  for (const rows of groupBy(all, ({ voucher }) => voucher.sourceId).values()) {
    // An accrual is booked with its own reversal, and each of the two is corrected by one of the other sort.
    const [own, isAccrual] = [rows.map(({ voucher }) => voucher), rows[0]?.isAccrual];
    const later = own.splice(isAccrual ? 2 : 1);
    for (const original of own) {
      const corrections = later.filter(({ isReversal }) => !isAccrual || isReversal !== original.isReversal);
      await writeVouchers(context, await takingBack(context, original, corrections));
    }
  }
}
