import { lte, sql } from 'drizzle-orm';
import type { GeneralRow, LineQuery, Period, TrialRow } from '@/domain/finance/books';
import { CASH_SUBJECTS, FIRST_CLOSED, netAssetsOf, subjects, SUBJECTS, type Subject } from '@/domain/finance/chart';
import { lastDayOf } from '@/domain/values/dates';
import { sumOf, toYuan } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { thisYear } from '@/server/finance/books/year-figures';
import { voucherLines } from '@/server/finance/vouchers/tables';
import type { TenantContext } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';

// Every balance comes from the rollup, so its cost does not grow with the vouchers. Earlier years' income and expenses
// count as net assets whether or not those years are closed, so no figure waits for a closing or changes with one.

export interface Span {
  year: number;
  yearStart: string;
  from: string;
  to: string;
}

export function spanOf(context: TenantContext, { year = thisYear(context), month, isYearToDate }: Period): Span {
  const first = (no: number): string => `${year}-${String(no).padStart(2, '0')}-01`;
  return { year, yearStart: first(1), from: first(isYearToDate ? 1 : (month ?? 1)), to: lastDayOf(first(month ?? 12)) };
}

type Sum = Pick<
  typeof voucherLines.$inferSelect,
  'date' | 'kind' | 'subject' | 'isDebit' | 'isRestricted' | 'flow' | 'money'
>;

/** Each month's sums up to a day. Those from before last year are one, under its eve. */
export function sumsThrough({ tx }: TenantContext, { year, to }: Span): Promise<Sum[]> {
  const { kind, subject, isDebit, isRestricted, flow, date } = voucherLines;
  return tx
    .select({
      date: sql<string>`greatest(${date}, ${`${year - 2}-12-01`}::date)::text`,
      kind,
      subject,
      isDebit,
      isRestricted,
      flow,
      money: total(voucherLines.money),
    })
    .from(rolledUp(voucherLines))
    .where(lte(date, to))
    .groupBy(sql`1, 2, 3, 4, 5, 6`);
}

const subjectIn = ({ yearStart }: Span, { date, subject, isRestricted }: Sum): Subject =>
  date < yearStart && subject >= FIRST_CLOSED ? netAssetsOf(isRestricted) : subject;

/** An opening balance belongs to the start of a period whatever its day, since it is no income and no flow of cash. */
function isIn({ from, to }: Span, part: LineQuery['part'], { date, kind }: Sum): boolean {
  const isEarlier = date < from || kind === 'Opening';
  if (date > to || (kind === 'Closing' && part !== 'Book')) return false;
  return part === 'Balance' || isEarlier === (part === 'Opening');
}

/** The same lines as `lines.ts` lists for this query. Gives their debit balance or, for `flows`, the cash that came in. */
export function sumFor(sums: Sum[], span: Span, query: LineQuery): number {
  const { part = 'Moves', flows, isRestricted, isDebit } = query;
  const own = sums.filter(
    (sum) =>
      isIn(span, part, sum) &&
      (query.subjects?.includes(subjectIn(span, sum)) ?? true) &&
      (!flows || (sum.flow !== null && flows.includes(sum.flow))) &&
      (isRestricted ?? sum.isRestricted) === sum.isRestricted &&
      (isDebit ?? sum.isDebit) === sum.isDebit,
  );
  return sumOf(
    own.map(({ money, subject }) => ({ money: flows && !CASH_SUBJECTS.includes(subject) ? -money : money })),
  );
}

function rowOf(sums: Sum[], span: Span, code: Subject, part: 'Moves' | 'Book', opening: number): TrialRow {
  const [debit = 0, credit = 0] = [true, false].map((isDebit) => sumFor(sums, span, { part, isDebit }));
  return {
    code,
    name: subjects[code],
    opening: toYuan(opening),
    debit: toYuan(debit),
    credit: toYuan(0 - credit),
    closing: toYuan(opening + debit + credit),
  };
}

/** For each subject with a balance or a line in the span: its sums, and its opening balance. */
async function inUse(context: TenantContext, span: Span): Promise<[Subject, Sum[], number][]> {
  const sums = await sumsThrough(context, span);
  return SUBJECTS.map((code): [Subject, Sum[], number] => {
    const own = sums.filter((sum) => subjectIn(span, sum) === code);
    return [code, own, sumFor(own, span, { part: 'Opening' })];
  }).filter(([, own, opening]) => opening !== 0 || own.some((sum) => isIn(span, 'Book', sum)));
}

export async function trialBalance(context: TenantContext, period: Period): Promise<TrialRow[]> {
  const span = spanOf(context, period);
  return (await inUse(context, span))
    .filter(([, own, opening]) => opening !== 0 || own.some((sum) => isIn(span, 'Moves', sum)))
    .map(([code, own, opening]) => rowOf(own, span, code, 'Moves', opening));
}

export async function generalLedger(context: TenantContext, period: Period): Promise<GeneralRow[]> {
  const span = spanOf(context, { ...period, isYearToDate: true });
  const months = Array.from({ length: period.month ?? 12 }, (_, index) => index + 1);
  return (await inUse(context, span)).flatMap(([code, own, opening]) => {
    const spanAt = (month: number): Span => spanOf(context, { year: span.year, month });
    const moved = months.filter((month) => own.some((sum) => isIn(spanAt(month), 'Book', sum)));
    let balance = opening;
    return (moved.length > 0 ? moved : months.slice(-1)).map((month) => {
      const row = rowOf(own, spanAt(month), code, 'Book', balance);
      balance += sumFor(own, spanAt(month), { part: 'Book' });
      return Object.assign(row, { month });
    });
  });
}
