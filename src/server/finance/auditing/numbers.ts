import { and, between, eq, or, sql } from 'drizzle-orm';
import { PACK_LIMITS, type PackChoice } from '@/domain/finance/audit-pack';
import { readPasted, type Pasted } from '@/domain/finance/pasted-numbers';
import { capitalApplies, entries, expenseChanges, expenses } from '@/server/finance/tables';
import { exportedVouchers, vouchers } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { invalidField } from '@/server/platform/refusal';

export interface Chosen {
  /** By the voucher's id: the numbers that led to it. */
  asked: Map<string, string[]>;
  problems: string[];
  method: string[];
  /** What a sample was drawn from, as the rows of a table under their headings. */
  population?: (string | number)[][];
}

type Numbered = { id: string; month: number; no: number | null; exportedNo: number | null };
type Answer = { ids: string[]; problem?: string };

/** A payment request or a change books nothing itself, so its code leads to its expenses' vouchers. */
async function vouchersOfCodes(
  { tx }: Context,
  year: number,
  codes: string[],
): Promise<{ id: string; code: string | null }[]> {
  const [from, to] = [`${year}-01-01`, `${year}-12-31`];
  const applied = await tx
    .select({ code: capitalApplies.code, own: expenses.code })
    .from(expenses)
    .innerJoin(capitalApplies, eq(capitalApplies.id, expenses.partnerCapitalApplyId))
    .where(isAnyOf(capitalApplies.code, codes));
  const changed = await tx
    .select({ code: expenseChanges.code, own: expenses.code })
    .from(expenses)
    .innerJoin(expenseChanges, eq(expenseChanges.recordId, expenses.id))
    .where(isAnyOf(expenseChanges.code, codes));
  const meant = [...codes.map((code) => ({ code, own: code })), ...applied, ...changed];
  const wanted = meant.map(({ own }) => own);
  const headed = await tx
    .select({ id: vouchers.id, code: vouchers.code })
    .from(vouchers)
    .where(and(between(vouchers.date, from, to), isAnyOf(vouchers.code, wanted)));
  const booked = await tx
    .selectDistinct({ id: vouchers.id, code: entries.code })
    .from(entries)
    .innerJoin(vouchers, eq(vouchers.id, entries.voucherId))
    .where(and(between(entries.date, from, to), isAnyOf(entries.code, wanted)));
  const found = [...headed, ...booked];
  return meant.flatMap(({ code, own }) => found.filter((one) => one.code === own).map(({ id }) => ({ id, code })));
}

function vouchersNumbered({ tx }: Context, year: number, nos: number[]): Promise<Numbered[]> {
  return tx
    .select({
      id: vouchers.id,
      month: sql`extract(month from ${vouchers.date})`.mapWith(Number),
      no: vouchers.no,
      exportedNo: exportedVouchers.no,
    })
    .from(vouchers)
    .leftJoin(exportedVouchers, eq(exportedVouchers.voucherId, vouchers.id))
    .where(
      and(
        between(vouchers.date, `${year}-01-01`, `${year}-12-31`),
        or(isAnyOf(vouchers.no, nos), isAnyOf(exportedVouchers.no, nos)),
      ),
    );
}

function answerNumber(
  { text, year, month, no }: Pasted & { kind: 'Voucher' },
  choice: PackChoice,
  all: Numbered[],
): Answer {
  if (year && year !== choice.year) return { ids: [], problem: `“${text}”不是所选的 ${choice.year} 年的凭证` };
  const fits = all.filter(
    (one) =>
      (month ?? one.month) === one.month &&
      ((choice.numbering !== 'Exported' && one.no === no) || (choice.numbering !== 'Own' && one.exportedNo === no)),
  );
  const months = [...new Set(fits.map((one) => one.month))].toSorted((a, b) => a - b);
  if (fits.length === 1) return { ids: fits.map(({ id }) => id) };
  if (fits.length === 0)
    return {
      ids: [],
      problem: `找不到“${text}”：${choice.year} 年${month ? ` ${month} 月` : ''}没有 记-${no}。还没有结账的月份没有凭证号，请用单据编号`,
    };
  if (months.length > 1)
    return { ids: [], problem: `“${text}”在 ${months.join('、')} 月都有，请写明月份，如“${months[0]}月 记-${no}”` };
  return { ids: [], problem: `“${text}”按善录的凭证号和按导出后的凭证号是两张不同的凭证，请选择按哪一种` };
}

/** A number that is not found gets the same words whether or not another year has it. */
export async function chooseByNumbers(context: Context, choice: PackChoice, text: string): Promise<Chosen> {
  const pasted = readPasted(text);
  const distinct = [
    ...new Map(pasted.map((one) => [JSON.stringify(one.kind === 'Unread' ? one : { ...one, text: '' }), one])).values(),
  ];
  if (distinct.length === 0) throw invalidField('numbers', '请粘贴凭证号或单据编号');
  if (distinct.length > PACK_LIMITS.vouchers)
    throw invalidField('numbers', `一次最多 ${PACK_LIMITS.vouchers} 个编号，这里有 ${distinct.length} 个。请分几次`);
  const coded = await vouchersOfCodes(
    context,
    choice.year,
    distinct.flatMap((one) => (one.kind === 'Code' ? one.code : [])),
  );
  const numbered = await vouchersNumbered(
    context,
    choice.year,
    distinct.flatMap((one) => (one.kind === 'Voucher' ? one.no : [])),
  );

  function answer(one: Pasted): Answer {
    if (one.kind === 'Unread') return { ids: [], problem: one.problem };
    if (one.kind === 'Voucher') return answerNumber(one, choice, numbered);
    const ids = [...new Set(coded.flatMap(({ id, code }) => (code === one.code ? id : [])))];
    return ids.length > 0
      ? { ids }
      : { ids, problem: `找不到“${one.text}”：${choice.year} 年没有这张单据的凭证。它可能还没有入账，或记在别的年度` };
  }
  const [asked, problems] = [new Map<string, string[]>(), [] as string[]];
  for (const one of distinct) {
    const { ids, problem } = answer(one);
    if (problem) problems.push(problem);
    for (const id of ids) asked.set(id, [...(asked.get(id) ?? []), one.kind === 'Code' ? one.code : one.text]);
  }
  if (asked.size > PACK_LIMITS.vouchers)
    throw invalidField('numbers', `这些编号对应 ${asked.size} 张凭证，一次最多 ${PACK_LIMITS.vouchers} 张。请分几次`);
  const repeats = pasted.length > distinct.length ? `，另有 ${pasted.length - distinct.length} 个重复的只算一次` : '';
  return {
    asked,
    problems,
    method: [`按指定的 ${distinct.length} 个编号选取${repeats}，对应 ${choice.year} 年的 ${asked.size} 张凭证。`],
  };
}
