import { and, asc, between, eq, inArray, min, or, sql, type SQL } from 'drizzle-orm';
import type { Period, Voucher, WholeVoucher } from '@/domain/finance/books';
import { release } from '@/domain/finance/manual-voucher';
import { paymentRun } from '@/domain/finance/payment-run';
import { lastDayOf } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import { total } from '@/server/finance/books/ledger';
import { entries, paymentRuns } from '@/server/finance/tables';
import { IN_ORDER } from '@/server/finance/vouchers/period-end';
import { exportedVouchers, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { anyContains } from '@/server/platform/database/search-index';
import { only } from '@/server/platform/database/rows';
import { notFound } from '@/server/platform/refusal';
import { mayReadYear } from '@/server/platform/tenancy/auditors';
import { spanOf } from './balances';
import { readLines, shownLines } from './lines';

const MOST_SOURCES = 100;

/** Which month's pay, tax or insurance each of these runs is, for staff who may read runs. */
async function payrollCaptions({ tx, caller }: Context, ids: string[]): Promise<Map<string, string | null>> {
  if (caller.auditor || !caller.permissions.has(paymentRun.permission)) return new Map();
  const { id, caption, kind } = paymentRuns;
  const runs = await tx
    .select({ id, caption })
    .from(paymentRuns)
    .where(and(isAnyOf(id, ids), inArray(kind, ['Payroll', 'Withheld'])));
  return new Map(runs.map((run) => [run.id, run.caption]));
}

/** A voucher is known by the words of its first line. */
export async function toVouchers(context: Context, rows: (typeof vouchers.$inferSelect)[]): Promise<Voucher[]> {
  const isTheirs = isAnyOf(
    voucherLines.voucherId,
    rows.map(({ id }) => id),
  );
  const first = sql`select distinct on (voucher_id) * from (${shownLines(isTheirs)}) shown order by voucher_id, id`;
  const firsts = groupBy(await readLines(context, first), ({ voucherId }) => voucherId);
  const sums = await context.tx
    .select({ id: voucherLines.voucherId, money: total(voucherLines.money) })
    .from(voucherLines)
    .where(and(isTheirs, eq(voucherLines.isDebit, true)))
    .groupBy(voucherLines.voucherId);
  const exported = await context.tx
    .select()
    .from(exportedVouchers)
    .where(
      isAnyOf(
        exportedVouchers.voucherId,
        rows.map(({ id }) => id),
      ),
    );
  const captions = await payrollCaptions(
    context,
    rows.map(({ sourceId }) => sourceId),
  );
  return rows.map(({ id, date, no, kind, isReversal, service, sourceId, code }) => {
    const [line] = firsts.get(id) ?? [];
    const isOfFund = kind === 'Closing' || service === release.service;
    const whose = isOfFund ? line?.fundName : (captions.get(sourceId) ?? line?.counterparty);
    return {
      id,
      date,
      no,
      exportedNo: exported.find(({ voucherId }) => voucherId === id)?.no ?? null,
      kind,
      isReversal,
      summary: [line?.summary, whose].filter(Boolean).join(' · '),
      money: toYuan(sums.find((sum) => sum.id === id)?.money ?? 0),
      source: { service, id: sourceId, code },
    };
  });
}

/** `keyword` is part of the code of any record that a voucher books. */
export async function listVouchers(
  context: Context,
  query: Period & Paging & { keyword?: string },
): Promise<Page<Voucher>> {
  const { tx } = context;
  const [{ from, to }, keyword] = [spanOf(context, query), query.keyword?.trim()];
  const booking = (isFound: SQL) =>
    tx
      .select({ id: entries.voucherId })
      .from(entries)
      .where(and(between(entries.date, from, to), isFound));
  const where = and(
    between(vouchers.date, from, to),
    keyword
      ? or(
          contains(vouchers.code, keyword),
          inArray(vouchers.id, booking(await anyContains(tx, [entries.code], keyword))),
        )
      : undefined,
  );
  const rows = await tx
    .select()
    .from(vouchers)
    .where(where)
    .orderBy(IN_ORDER)
    .limit(query.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(query.skipCount ?? 0);
  return { totalCount: await tx.$count(vouchers, where), items: await toVouchers(context, rows) };
}

export async function voucherWithId(context: Context, id: string): Promise<WholeVoucher> {
  const { tx } = context;
  const [row] = await tx.select().from(vouchers).where(eq(vouchers.id, id));
  if (!row || !mayReadYear(context.caller, Number(row.date.slice(0, 4)))) throw notFound('凭证');
  const voucher = only(await toVouchers(context, [row]));
  const booked = await tx
    .select({
      service: entries.service,
      id: entries.sourceId,
      code: min(entries.code),
      count: sql`count(*) over ()`.mapWith(Number),
    })
    .from(entries)
    .where(and(between(entries.date, `${row.date.slice(0, 7)}-01`, lastDayOf(row.date)), eq(entries.voucherId, id)))
    .groupBy(entries.service, entries.sourceId)
    .orderBy(asc(entries.sourceId))
    .limit(MOST_SOURCES);
  const lines = await readLines(context, shownLines(eq(voucherLines.voucherId, id)));
  return {
    ...voucher,
    lines: lines.map(({ balance: _balance, ...line }) => line),
    sourceCount: booked[0]?.count ?? 1,
    sources: booked.length > 0 ? booked.map(({ count: _count, ...source }) => source) : [voucher.source],
  };
}
