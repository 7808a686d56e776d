import { and, between, eq, inArray, lte, ne, not, or, lt, sql, type SQL } from 'drizzle-orm';
import type { LinePage, LineQuery, VoucherLine } from '@/domain/finance/books';
import { CASH_SUBJECTS, FIRST_CLOSED, type CashFlow, type Subject } from '@/domain/finance/chart';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import { codeNames } from '@/server/finance/books/code-names';
import { COUNTERPARTY } from '@/server/finance/books/entry-facts';
import { payAmong, speaksOfPay } from '@/server/finance/books/individual-pay';
import { total } from '@/server/finance/books/ledger';
import { bankAccounts, entries, funds } from '@/server/finance/tables';
import { IN_ORDER } from '@/server/finance/vouchers/period-end';
import { RELEASED } from '@/server/finance/vouchers/rules';
import { manualVoucherItems, manualVouchers, voucherLines as lines } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { projects } from '@/server/projects/tables';
import { spanOf, type Span } from './balances';

/** The same lines as `sumFor` adds up. */
function matching({ yearStart, from, to }: Span, query: LineQuery): SQL | undefined {
  const { part = 'Moves', subjects, flows } = query;
  const isEarlier = sql`(${or(lt(lines.date, from), eq(lines.kind, 'Opening'))})`;
  const isClosed = sql`(${lines.date} < ${yearStart} and ${lines.subject} >= ${FIRST_CLOSED})`;
  const closedTo = sql`case when ${lines.isRestricted} then '3102' else '3101' end`;
  const hasNetAssets = subjects?.some((code) => code === '3101' || code === '3102');
  return and(
    part === 'Moves' || part === 'Book' ? and(between(lines.date, from, to), not(isEarlier)) : lte(lines.date, to),
    part === 'Opening' ? isEarlier : undefined,
    part === 'Book' ? undefined : ne(lines.kind, 'Closing'),
    subjects &&
      or(
        and(inArray(lines.subject, subjects), not(isClosed)),
        hasNetAssets ? and(isClosed, inArray(closedTo, subjects)) : undefined,
      ),
    flows && inArray(lines.flow, flows),
    ...(['isRestricted', 'isDebit', 'fundId', 'projectId'] as const).map((name) =>
      query[name] === undefined ? undefined : sql`${lines[name]} = ${query[name]}`,
    ),
  );
}

/** Lines as they are shown. A posting that came in parts, and what a run did not pay, are added up with their like. */
export const shownLines = (where: SQL | undefined): SQL => sql`
  select voucher_id, subject, is_debit, is_restricted, fund_id, project_id, flow, detail_id, sum(money) as money,
    min(id::text) as id, min(account_id::text)::uuid as account_id, bool_or(is_summed) as is_summed,
    (array_agg(memo order by id))[1] as memo
  from ${lines} where ${where ?? sql`true`}
  group by voucher_id, subject, is_debit, is_restricted, fund_id, project_id, flow, detail_id,
    case when subject < '2' then account_id end
  having sum(money) <> 0`;

/** As cash in and out. A manual voucher's line that is no cash moves an amount between rows, against its own side. */
const asFlows = (shown: SQL): SQL => sql`
  select voucher_id, subject, is_restricted, fund_id, project_id, flow, detail_id, id, account_id, is_summed, memo,
    is_debit = (subject in ${CASH_SUBJECTS}) as is_debit,
    case when subject in ${CASH_SUBJECTS} then money else -money end as money
  from (${shown}) shown`;

type Found = Record<'id' | 'voucher_id' | 'date' | 'memo' | 'money' | 'balance', string> &
  Record<
    'code' | 'detail_id' | 'account_id' | 'account_name' | 'fund_name' | 'project_name' | 'undone_date',
    string | null
  > &
  Record<'is_debit' | 'is_restricted' | 'is_summed' | 'is_reversal', boolean> & {
    /** On a manual voucher that reverses itself: how many of its vouchers came before this one. */
    turn: number | null;
    /** One of the two that take a reversal to an earlier day. */
    is_moved: boolean | null;
    no: number | null;
    subject: Subject;
    flow: CashFlow | null;
  };

type Words = Record<'summary' | 'counterparty', string | null>;

/**
 * A line borrows its record's words only for a caller who may read records of that type, since they can name people.
 * An auditor gets them all, but for those of someone's pay.
 */
async function wordsFor(context: Context, ids: string[]): Promise<Map<unknown, Words>> {
  const { tx, caller, runtime } = context;
  if (ids.length === 0) return new Map();
  const readable = runtime.recordTypes.flatMap(({ record }) =>
    caller.auditor || caller.permissions.has(record.permission) ? record.service : [],
  );
  const booked = await tx
    .select({ id: entries.id, sourceId: entries.sourceId, summary: entries.summary, counterparty: COUNTERPARTY })
    .from(entries)
    .where(and(isAnyOf(entries.id, ids), isAnyOf(entries.service, readable)));
  const written = await tx
    .select({
      id: manualVoucherItems.id,
      sourceId: manualVouchers.id,
      summary: manualVouchers.summary,
      counterparty: manualVoucherItems.counterparty,
    })
    .from(manualVoucherItems)
    .innerJoin(manualVouchers, eq(manualVouchers.id, manualVoucherItems.parentId))
    .where(isAnyOf(manualVoucherItems.id, readable.includes(manualVoucher.service) ? ids : []));
  const found = [...booked, ...written];
  const pay = await payAmong(context, caller.auditor ? found.map(({ sourceId }) => sourceId) : []);
  const isShown = ({ sourceId, summary }: (typeof found)[number]): boolean =>
    !caller.auditor || !(pay.has(sourceId) || speaksOfPay(summary));
  return new Map(found.filter(isShown).map((row) => [row.id, row]));
}

/** A reversal names the day of what it undoes, and is told from an accrual's own turning back. */
function summaryOf(row: Found, words?: string | null): string {
  const { memo, turn, is_summed: isSummed, is_reversal: isReversal, undone_date: undoneDate } = row;
  const own = isSummed ? null : words;
  const text = own && memo === RELEASED ? `${memo}：${own}` : own || memo;
  if (row.is_moved) return `冲销改记月份：${text}`;
  const dated = undoneDate ? `${text}（原 ${undoneDate} 入账）` : text;
  if (isReversal) return `${turn === 1 ? '次月冲回' : '冲销'}：${dated}`;
  return turn ? `撤销次月冲回：${dated}` : text;
}

/** In the order of their vouchers, debits first, each with the running balance from `opening`. */
export async function readLines(
  context: Context,
  shown: SQL,
  { skipCount = 0, maxResultCount }: Paging = {},
  opening = 0,
): Promise<(VoucherLine & { balance: number })[]> {
  const order = sql`${IN_ORDER}, line.is_debit desc, line.id`;
  const { rows } = await context.tx.execute<Found>(sql`
    select page.*, account.name as account_name, fund.name as fund_name, project.display_name as project_name,
      coalesce(undone.date, manual.date)::text as undone_date, undone.is_moved,
      case when manual.reverses_next_month then
        (select count(*)::int from vouchers earlier where earlier.source_id = manual.id and earlier.id < page.voucher_id)
      end as turn
    from (
      select line.*, vouchers.date::text, vouchers.no, vouchers.code, vouchers.is_reversal, vouchers.source_id,
        sum(line.money) over (order by ${order}) as balance, row_number() over (order by ${order}) as place
      from (${shown}) line join vouchers on vouchers.id = line.voucher_id
      order by place limit ${maxResultCount ?? null} offset ${skipCount}
    ) page
    left join ${bankAccounts} account on account.id = page.account_id and page.subject < '2'
    left join ${funds} fund on fund.id = page.fund_id
    left join ${projects} project on project.id = page.project_id
    left join ${manualVouchers} manual on manual.id = page.source_id
    left join lateral (
      select original.date, original.reverses_id is not null as is_moved
      from ${entries} own join ${entries} original on original.id = own.reverses_id
      where page.is_reversal and own.id = page.detail_id limit 1
    ) undone on true
    order by place`);
  const words = await wordsFor(
    context,
    rows.flatMap((row) => row.detail_id ?? []),
  );
  const texts = [
    ...[...words.values()].flatMap(({ summary, counterparty }) => [summary, counterparty]),
    ...rows.flatMap((row) => [row.account_name, row.fund_name, row.project_name]),
  ];
  const names = context.caller.auditor && (await codeNames(context, texts));
  const told = (text: string | null = null): string | null => (names && text ? names.coded(text) : text);
  return rows.map((row) => {
    const [own, money] = [words.get(row.detail_id), Number(row.money)];
    return {
      id: row.id,
      voucherId: row.voucher_id,
      date: row.date,
      no: row.no,
      code: row.code,
      summary: summaryOf(row, told(own?.summary)),
      subject: row.subject,
      isRestricted: row.is_restricted,
      debit: row.is_debit ? toYuan(money) : null,
      credit: row.is_debit ? null : toYuan(-money),
      flow: row.flow,
      accountId: row.account_name === null ? null : row.account_id,
      accountName: told(row.account_name),
      fundName: told(row.fund_name),
      projectName: told(row.project_name),
      counterparty: told(own?.counterparty),
      balance: toYuan(opening + Number(row.balance)),
    };
  });
}

/** With `most` it has all the lines, or none if there are more. */
export async function listLines(context: Context, query: LineQuery & Paging, most?: number): Promise<LinePage> {
  const { tx } = context;
  const span = spanOf(context, query);
  // A balance reaches back into years that an auditor may not read. Their lines count as one opening sum.
  const years = context.caller.auditor?.years;
  const isListed = years && sql`(extract(year from ${lines.date})::int in ${years})`;
  const found = shownLines(and(matching(span, query), isListed));
  const shown = query.flows ? asFlows(found) : found;
  const before = tx.select({ money: total(lines.money) }).from(lines);
  const isBroughtForward =
    query.part === 'Book'
      ? matching(span, { ...query, part: 'Opening' })
      : isListed && and(matching(span, query), not(isListed));
  const opening = isBroughtForward ? only(await before.where(isBroughtForward)).money : 0;
  return pageOfLines(context, shown, query, opening, most);
}

export async function pageOfLines(
  context: Context,
  shown: SQL,
  query: Paging,
  opening = 0,
  most?: number,
): Promise<LinePage> {
  const { count, debit, credit } = only(
    await context.tx
      .select({
        count: sql`count(*)`.mapWith(Number),
        debit: total(sql`money`, sql`is_debit`),
        credit: total(sql`-money`, sql`not is_debit`),
      })
      .from(sql`(${shown}) line`),
  );
  const paging = { skipCount: query.skipCount, maxResultCount: most ?? query.maxResultCount ?? DEFAULT_PAGE_SIZE };
  return {
    totalCount: count,
    items: count > (most ?? Infinity) ? [] : await readLines(context, shown, paging, opening),
    opening: toYuan(opening),
    debit: toYuan(debit),
    credit: toYuan(credit),
  };
}
