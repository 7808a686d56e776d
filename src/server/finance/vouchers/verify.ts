import { sql, type SQL } from 'drizzle-orm';
import { CASH_SUBJECTS } from '@/domain/finance/chart';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import type { TenantContext } from '@/server/platform/context';
import { COSTS } from './rules';

const MOST_NAMED = 5;
const NAME = sql`concat(vouchers.date, ' ', vouchers.code)`;
const WITH_VOUCHER = sql`voucher_lines line join vouchers on vouchers.id = line.voucher_id`;
const IS_BY_RULE = sql`vouchers.service <> ${manualVoucher.service}`;
/** An account within one voucher, or null for the goods. */
const PLACE = sql`voucher_id::text || account_id::text`;
const IS_CASH = sql`subject in ${CASH_SUBJECTS}`;

const vouchersWhose = (condition: SQL): SQL =>
  sql`select ${NAME} as name from ${WITH_VOUCHER} group by vouchers.tenant_id, vouchers.id having ${condition}`;

/** The names under which two sets of amounts do not add up to the same. */
const differing = (one: SQL, other: SQL): SQL => sql`
  select distinct name from (
    select name, key, money from (${one}) one (name, key, money)
    union all select name, key, -money from (${other}) other (name, key, money)
  ) sides group by name, key having sum(money) <> 0`;

const checksThrough = (closed: string): [problem: string, found: SQL][] => [
  ['这些账目没有凭证', sql`select concat(date, ' ', code) as name from ledger_entries where voucher_id is null`],
  ['这些凭证借贷不平', vouchersWhose(sql`sum(money) <> 0`)],
  [
    '这些凭证的现金流量与现金的增减不符',
    vouchersWhose(sql`vouchers.kind <> 'Opening' and sum(case when ${IS_CASH} and flow is null then money
      when not ${IS_CASH} and flow is not null then money else 0 end) <> 0`),
  ],
  [
    '这些月份的凭证与各账户、存货的明细账不符',
    differing(
      sql`select to_char(date, 'YYYY-MM'), ${PLACE}, money from voucher_lines
        where account_id is not null or subject = '1201'`,
      sql`select to_char(date, 'YYYY-MM'), ${PLACE}, money from ledger_entries where place <> 'Book'`,
    ),
  ],
  [
    // An advance is spent in the ledger, and an asset in the vouchers.
    '这些资金在凭证里的净资产与明细账不符',
    differing(
      sql`select funds.name, 0, -money from ${WITH_VOUCHER} join funds on funds.id = line.fund_id
        where ${IS_BY_RULE} and (subject >= '3' or subject = '1141')`,
      sql`select funds.name, 0, money from ledger_entries join funds on funds.id = fund_id`,
    ),
  ],
  [
    '这些凭证的费用科目与单据不符',
    sql`select ${NAME} as name from ${WITH_VOUCHER} join ledger_entries entry on entry.id = line.detail_id
      where subject >= '5' and subject <> ${JSON.stringify(COSTS)}::jsonb ->> entry.expense_type`,
  ],
  [
    '这些手工凭证与审批的内容不符',
    differing(
      sql`select vouchers.code, concat(detail_id, subject, is_debit), abs(money) from ${WITH_VOUCHER}
        join manual_vouchers manual on manual.id = vouchers.source_id where manual.is_approved and not is_reversal`,
      sql`select manual.code, concat(item.id, side.subject, side.is_debit), item.money from manual_vouchers manual
        join manual_voucher_items item on item.parent_id = manual.id,
        lateral (values (item.debit, true), (item.credit, false)) side (subject, is_debit) where manual.is_approved`,
    ),
  ],
  [
    '这些月份的凭证编号不连续',
    sql`select to_char(date, 'YYYY-MM') as name from vouchers group by 1
      having case when to_char(min(date), 'YYYY-MM') <= ${closed}
        then count(distinct no) <> count(*) or max(no) <> count(*) else count(no) > 0 end`,
  ],
];

/** Why the vouchers do not agree with the ledger and their records, if they do not. */
export async function voucherProblems({ tx }: TenantContext, closedThrough: string): Promise<string[]> {
  const problems: string[] = [];
  for (const [problem, found] of checksThrough(closedThrough)) {
    const { rows } = await tx.execute<{ name: string }>(
      sql`select name from (${found}) found order by 1 limit ${MOST_NAMED}`,
    );
    if (rows.length > 0) problems.push(`${problem}：${rows.map(({ name }) => name.trim()).join('、')}`);
  }
  return problems;
}
