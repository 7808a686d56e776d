import { and, between, desc, eq, inArray, max, notExists, sql } from 'drizzle-orm';
import type { VoucherLine } from '@/domain/finance/books';
import {
  accountingSoftware,
  charts,
  TO_EXPORT_VOUCHERS,
  voucherExportCalls as calls,
  type VoucherExport,
} from '@/domain/finance/voucher-export';
import { lastDayOf, monthLabel } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { readLines, shownLines } from '@/server/finance/accounting/lines';
import { closedThrough, lockBooks } from '@/server/finance/books/ledger';
import { exportedVouchers, voucherExports, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { insertMany, only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict, notFound } from '@/server/platform/refusal';
import { requireSettings, settingsOf, settingsRoutes } from '@/server/platform/services/settings';
import { voucherFile, type OutLine } from './layouts';
import { keyOf, mappingsIn, mapSubject } from './subjects';

type Stored = typeof voucherExports.$inferSelect;

/** These programs cut or refuse a long one. */
const SUMMARY_LENGTH = 60;

const toWire = ({ id, month, firstNo, lastNo, userName, time }: Stored): VoucherExport => ({
  id,
  month,
  firstNo,
  lastNo,
  userName,
  time: time.toISOString(),
});

const summaryOf = ({ code, summary, counterparty, projectName }: VoucherLine): string =>
  Array.from([code, summary, counterparty, projectName].filter(Boolean).join(' ')).slice(0, SUMMARY_LENGTH).join('');

/** Refuses while a line has no subject to go to. */
async function linesOf(context: Context, { id, userName }: Stored): Promise<OutLine[]> {
  const { tx } = context;
  const { chart } = await requireSettings(context, accountingSoftware);
  const mappings = await mappingsIn(context, chart);
  const isOwn = eq(exportedVouchers.exportId, id);
  const numbered = await tx.select().from(exportedVouchers).where(isOwn).orderBy(exportedVouchers.no);
  const ids = tx.select({ id: exportedVouchers.voucherId }).from(exportedVouchers).where(isOwn);
  const byVoucher = groupBy(
    await readLines(context, shownLines(inArray(voucherLines.voucherId, ids))),
    ({ voucherId }) => voucherId,
  );
  const unmapped = new Set<unknown>();
  const lines = numbered.flatMap(({ voucherId, no }) =>
    (byVoucher.get(voucherId) ?? []).map((line, index): OutLine => {
      const { label, code, name } = mappings.get(keyOf(chart, line)) ?? {};
      if (!code) unmapped.add(label);
      const { date, debit, credit } = line;
      return {
        date,
        no,
        position: index + 1,
        summary: summaryOf(line),
        code: code ?? '',
        name: name ?? '',
        debit,
        credit,
        userName,
      };
    }),
  );
  if (unmapped.size > 0)
    throw conflict(`${charts[chart]}里没有 ${[...unmapped].join('、')}。请先在科目对照里指定记到哪个科目`);
  return lines;
}

/** Opening balances and the year's closing stay behind, since the other books have their own. */
async function markMonth(context: Context, month: string, given?: number | null): Promise<VoucherExport> {
  const { tx, caller, now } = context;
  await lockBooks(context);
  if (month > (await closedThrough(context)))
    throw conflict(`${monthLabel(month)}还没有结账，凭证还会变。请先结账再导出`);
  const isSent = tx.select().from(exportedVouchers).where(eq(exportedVouchers.voucherId, vouchers.id));
  const isShown = sql`${vouchers.id} in (select voucher_id from (${shownLines(between(voucherLines.date, `${month}-01`, lastDayOf(month)))}) shown)`;
  const fresh = await tx
    .select({ id: vouchers.id })
    .from(vouchers)
    .where(and(isShown, eq(vouchers.kind, 'Ordinary'), notExists(isSent)))
    .orderBy(vouchers.no);
  if (fresh.length === 0) throw conflict(`${monthLabel(month)}没有还未导出的凭证`);
  const taken =
    only(
      await tx
        .select({ no: max(voucherExports.lastNo) })
        .from(voucherExports)
        .where(eq(voucherExports.month, month)),
    ).no ?? 0;
  const firstNo = given ?? taken + 1;
  if (firstNo <= taken) throw conflict(`${monthLabel(month)}已经导出到第 ${taken} 号，起始凭证号须比它大`);
  const values = { month, firstNo, lastNo: firstNo + fresh.length - 1, userName: caller.fullName, time: now };
  const made = only(await tx.insert(voucherExports).values(values).returning());
  await insertMany(
    tx,
    exportedVouchers,
    fresh.map(({ id }, index) => ({ voucherId: id, exportId: made.id, no: firstNo + index })),
  );
  // Nothing is marked that could not be downloaded.
  await linesOf(context, made);
  return toWire(made);
}

const access = needs(TO_EXPORT_VOUCHERS);

export const voucherExportRoutes: Route[] = [
  ...settingsRoutes(accountingSoftware),
  route(calls.getMappings, access, async (context) => {
    const chart = (await settingsOf(context, accountingSoftware))?.chart;
    return { items: chart ? [...(await mappingsIn(context, chart)).values()] : [] };
  }),
  route(calls.map, access, mapSubject),
  route(calls.getAll, access, async ({ tx }) => ({
    items: (await tx.select().from(voucherExports).orderBy(desc(voucherExports.id)).limit(100)).map(toWire),
  })),
  route(calls.create, access, (context, { month, firstNo }) => markMonth(context, month, firstNo)),
  route(calls.download, access, async (context, { id }) => {
    const [found] = await context.tx.select().from(voucherExports).where(eq(voucherExports.id, id));
    if (!found) throw notFound('导出记录');
    const { layout } = await requireSettings(context, accountingSoftware);
    return voucherFile(
      layout,
      `凭证-${found.month}-第${found.firstNo}至${found.lastNo}号`,
      await linesOf(context, found),
    );
  }),
];
