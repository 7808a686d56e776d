import { and, eq, not, sql } from 'drizzle-orm';
import { agreement } from '@/domain/finance/agreement';
import { addDays, chinaDate } from '@/domain/values/dates';
import { sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { totalErrors } from '@/server/finance/spending/expense-values';
import { agreements, donations, donors } from '@/server/finance/tables';
import { recordType, type Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { conflict, invalidField } from '@/server/platform/refusal';
import { reportLinks } from './tables';

/** A report is on the desk for so many days before it is due. */
const NOTICE_DAYS = 14;

const isOverdue = ({ now }: Context) => sql`(not agreements.is_ended and
  (select sum(money) from agreement_instalments where parent_id = agreements.id and due_date < ${chinaDate(now)})
  > coalesce((select sum(total_income_money) from donations where agreement_no = agreements.agreement_no and is_approved), 0)) is true`;

const hasReportDue = ({ now }: Context) => sql`(not agreements.is_ended and exists (select from agreement_reports
  where parent_id = agreements.id and sent_date is null and due_date <= ${addDays(chinaDate(now), NOTICE_DAYS)}))`;

const giftsUnder = ({ tx }: Context, agreementNo: string): Promise<number> =>
  tx.$count(donations, and(eq(donations.agreementNo, agreementNo), eq(donations.isApproved, true)));

export const agreementType = recordType(agreement, agreements, {
  complete: (_caller, { values }) => ({ totalMoney: sumOf(values.instalments) }),
  validate: ({ totalMoney }) => totalErrors('instalments', totalMoney),
  async check(context, { before, values, changed }) {
    if (changed.has('donorId'))
      refuseIfErased((await context.tx.select().from(donors).where(eq(donors.id, values.donorId)))[0]);
    if (before && changed.has('agreementNo') && (await giftsUnder(context, before.agreementNo)) > 0)
      throw invalidField('agreementNo', `已有捐赠记在协议号 ${before.agreementNo} 下，请先改掉那些捐赠的协议号`);
  },
  // A link that one donor was given must not come to show another's money.
  afterWrite: ({ tx }, { id, changed }) =>
    changed.has('donorId') || changed.has('agreementNo')
      ? tx.delete(reportLinks).where(eq(reportLinks.agreementId, id))
      : undefined,
  async beforeDelete(context, { agreementNo }) {
    if ((await giftsUnder(context, agreementNo)) > 0)
      throw conflict('这份协议已经收到捐款，不能删除。不再履行的请勾选“已终止”');
  },
  async expand({ tx, now }, rows) {
    const sums = await tx
      .select({ no: donations.agreementNo, money: total(donations.totalIncomeMoney) })
      .from(donations)
      .where(
        and(
          isAnyOf(
            donations.agreementNo,
            rows.map(({ agreementNo }) => agreementNo),
          ),
          eq(donations.isApproved, true),
        ),
      )
      .groupBy(donations.agreementNo);
    return rows.map(({ agreementNo, instalments, isEnded }) => {
      const receivedMoney = sums.find(({ no }) => no === agreementNo)?.money ?? 0;
      const due = isEnded ? 0 : sumOf(instalments?.filter(({ dueDate }) => dueDate < chinaDate(now)));
      return { receivedMoney, overdueMoney: Math.max(due - receivedMoney, 0) };
    });
  },
  filters: {
    isOverdue: (wanted, context) => (wanted ? isOverdue(context) : not(sql`(${isOverdue(context)})`)),
    hasReportDue: (wanted, context) => (wanted ? hasReportDue(context) : not(hasReportDue(context))),
  },
});
