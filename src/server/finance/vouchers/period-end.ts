import { and, eq, gt, gte, inArray, isNotNull, lte, sql } from 'drizzle-orm';
import { FIRST_CLOSED, netAssetsOf } from '@/domain/finance/chart';
import { fund } from '@/domain/finance/fund';
import { lastDayOf } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import type { TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { voucherLines, vouchers } from './tables';
import { pair, writeVouchers, type Draft } from './write';

/** The order of a month's numbers. Reopening a month and closing it unchanged gives the same ones. */
export const IN_ORDER = sql`vouchers.date, array_position(array['Opening', 'Ordinary', 'Closing'], vouchers.kind),
  vouchers.posted_at, vouchers.is_reversal, vouchers.source_id, vouchers.id`;

/** One voucher for each fund and year that ends by this day, for whatever its income and expenses still hold. */
async function closeYears(context: TenantContext, through: string): Promise<void> {
  const lastYear = Number(through.slice(0, 4)) - (through.endsWith('12-31') ? 0 : 1);
  const { fundId, subject, isRestricted, date } = voucherLines;
  const year = sql<string>`to_char(${date}, 'YYYY')`;
  const open = await context.tx
    .select({ year, fundId, subject, isRestricted, money: sql`sum(${voucherLines.money})`.mapWith(Number) })
    .from(voucherLines)
    .where(and(gte(subject, FIRST_CLOSED), lte(date, `${lastYear}-12-31`)))
    .groupBy(year, fundId, subject, isRestricted)
    .having(sql`sum(${voucherLines.money}) <> 0`)
    .orderBy(year, fundId, subject);
  const drafts = [...groupBy(open, (row) => `${row.year} ${row.fundId}`).values()].map((rows): Draft => ({
    id: newId(),
    service: fund.service,
    sourceId: rows[0]?.fundId ?? '',
    date: `${rows[0]?.year}-12-31`,
    kind: 'Closing',
    isReversal: false,
    postedAt: context.now,
    legs: rows.flatMap((row) => {
      const [net, shared] = [netAssetsOf(row.isRestricted), { fundId: row.fundId, memo: '年末结转' }];
      return row.money > 0 ? pair(net, row.subject, row.money, shared) : pair(row.subject, net, -row.money, shared);
    }),
  }));
  await writeVouchers(context, drafts);
}

/** Makes the vouchers follow a closing or a reopening: numbers, and a year's closing, stand in closed months alone. */
export async function followClosing(context: TenantContext, month: string | null): Promise<void> {
  const { tx } = context;
  const through = month ? lastDayOf(month) : undefined;
  const isOpen = through ? gt(vouchers.date, through) : undefined;
  await tx
    .update(vouchers)
    .set({ no: null })
    .where(and(isOpen, isNotNull(vouchers.no)));
  const isUndone = and(isOpen, eq(vouchers.kind, 'Closing'));
  await tx
    .delete(voucherLines)
    .where(inArray(voucherLines.voucherId, tx.select({ id: vouchers.id }).from(vouchers).where(isUndone)));
  await tx.delete(vouchers).where(isUndone);
  if (!through) return;
  await closeYears(context, through);
  await tx.execute(sql`update vouchers set no = numbered.no from (
      select id, row_number() over (partition by to_char(date, 'YYYY-MM') order by ${IN_ORDER}) as no
      from vouchers where no is null and date <= ${through}
    ) numbered where vouchers.id = numbered.id`);
}
