import { and, between, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Subject } from '@/domain/finance/chart';
import { total } from '@/server/finance/books/ledger';
import { voucherLines as lines } from '@/server/finance/vouchers/tables';
import type { TenantContext } from '@/server/platform/context';
import { isCost, PROGRAMME, type Charge } from './charges';
import { keyOf } from './plan';

/**
 * The books have no departments. A line's is that of its record, a refund's that of its expense, and a return's that
 * of its issue. Bought goods that are not kept have their expense's, unless they state a purpose.
 */
const DEPARTMENT = sql`coalesce(
  (select coalesce(
      (select department_id from expenses where id = coalesce(refund.expense_record_id, entry.source_id)),
      (select department_id from inventory_outs where id = entry.source_id),
      (select coalesce(goods.department_id, issue.department_id, bought.department_id) from inventory_ins goods
        left join inventory_outs issue on issue.id = goods.inventory_out_id
        left join expenses bought on bought.id = goods.expense_record_id and goods.purpose is null
        where goods.id = entry.source_id))
    from ledger_entries entry left join refunds refund on refund.id = entry.source_id
    where entry.id = voucher_lines.detail_id),
  (select department_id from manual_voucher_items where id = voucher_lines.detail_id))`;

const PART: SQL<string | null> = sql`case when voucher_lines.subject < ${PROGRAMME} then voucher_lines.fund_id
  when voucher_lines.subject = ${PROGRAMME} then voucher_lines.project_id else ${DEPARTMENT} end`;

/** The lines that the year's 业务活动表 adds up. */
const isOf = (year: number, subjects: Subject[]): SQL | undefined =>
  and(
    inArray(lines.subject, [...new Set(subjects)]),
    between(lines.date, `${year}-01-01`, `${year}-12-31`),
    eq(lines.kind, 'Ordinary'),
  );

/** Income and costs are both positive. */
export async function actualsOf({ tx }: TenantContext, year: number, subjects: Subject[]): Promise<Charge[]> {
  const found = await tx
    .select({ subject: lines.subject, partId: PART, money: total(lines.money) })
    .from(lines)
    .where(isOf(year, subjects))
    .groupBy(sql`1, 2`);
  return found.map((sum) => (isCost(sum.subject) ? sum : Object.assign(sum, { money: 0 - sum.money })));
}

/** The voucher lines behind some of the year's actuals. */
export const linesBehind = (year: number, actuals: Charge[]): SQL | undefined =>
  and(
    isOf(
      year,
      actuals.map(({ subject }) => subject),
    ),
    sql`concat(voucher_lines.subject, ':', ${PART}) = any(${sql.param(actuals.map(keyOf))}::text[])`,
  );
