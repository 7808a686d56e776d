import { and, eq, ne, not, sql } from 'drizzle-orm';
import { agreement } from '@/domain/finance/agreement';
import { addDays, chinaDate } from '@/domain/values/dates';
import { sumOf } from '@/domain/values/money';
import { loadFunds } from '@/server/finance/books/funds';
import { lockBooks, total } from '@/server/finance/books/ledger';
import { strandedReturns } from '@/server/finance/income/returns';
import { fundIdOf, hasNumber, isUnder } from '@/server/finance/income/under-agreement';
import { totalErrors } from '@/server/finance/spending/expense-values';
import { agreements, donations, donors } from '@/server/finance/tables';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { reportLinks } from './tables';

/** A report is on the desk for so many days before it is due. */
const NOTICE_DAYS = 14;

const isOverdue = ({ now }: Context) => sql`(not agreements.is_ended and
  (select sum(money) from agreement_instalments where parent_id = agreements.id and due_date < ${chinaDate(now)})
  > coalesce((select sum(total_income_money) from donations where ${isUnder(agreements)}), 0)) is true`;

const hasReportDue = ({ now }: Context) => sql`(not agreements.is_ended and exists (select from agreement_reports
  where parent_id = agreements.id and sent_date is null and due_date <= ${addDays(chinaDate(now), NOTICE_DAYS)}))`;

const giftsUnder = ({ tx }: Context, signed: Record<'agreementNo' | 'donorId', string>): Promise<number> =>
  tx.$count(donations, isUnder(signed));

/** The gifts that already carry its number must be its donor's, and in its fund. */
async function checkTerms(context: Context, { before, values }: Change<typeof agreement>): Promise<void> {
  const [{ tx }, { agreementNo, donorId, fundId }] = [context, values];
  await lockBooks(context);
  const [twin] = await tx
    .select()
    .from(agreements)
    .where(and(hasNumber(agreements.agreementNo, agreementNo), before && ne(agreements.id, before.id)));
  if (twin) throw taken('agreementNo', `协议号“${twin.agreementNo}”已用于捐赠协议“${twin.name}”，协议号不分大小写`);
  const isRenumbered = before && before.agreementNo.toUpperCase() !== agreementNo.toUpperCase();
  if (isRenumbered && (await giftsUnder(context, before)) > 0)
    throw invalidField('agreementNo', `已有捐赠记在协议号 ${before.agreementNo} 下，请先改掉那些捐赠的协议号`);
  const gifts = await tx
    .select()
    .from(donations)
    .where(and(hasNumber(donations.agreementNo, agreementNo), eq(donations.isApproved, true)));
  const foreign = gifts.find(({ donatorId }) => donatorId !== donorId);
  if (foreign)
    throw invalidField(
      'donorId',
      `“${foreign.donatorName}”的捐赠 ${foreign.code} 填了协议号 ${agreementNo}，却不在所选的捐赠人名下。请先改掉它的协议号`,
    );
  const funds = await loadFunds(context);
  const astray = fundId && gifts.find((gift) => fundIdOf(funds, gift) !== fundId);
  if (astray)
    throw invalidField(
      'fundId',
      `捐赠 ${astray.code} 填了协议号 ${agreementNo}，却记入“${funds.withId(fundIdOf(funds, astray)).name}”。请改正用途，或先改掉它的协议号`,
    );
}

export const agreementType = recordType(agreement, agreements, {
  complete: (_caller, { values }) => ({ totalMoney: sumOf(values.instalments) }),
  validate: ({ totalMoney }) => totalErrors('instalments', totalMoney),
  async check(context, change) {
    const { values, changed } = change;
    if (changed.has('donorId'))
      refuseIfErased((await context.tx.select().from(donors).where(eq(donors.id, values.donorId)))[0]);
    if (changed.has('agreementNo') || changed.has('donorId') || changed.has('fundId'))
      await checkTerms(context, change);
  },
  async afterWrite(context, { id, values, changed }) {
    if (!changed.has('donorId') && !changed.has('agreementNo')) return;
    const [stranded] = await strandedReturns(context, values.donorId);
    if (stranded) throw conflict(`退还 ${stranded.code} 的协议号与原捐赠的不同，已收的金额会算错。请先把它们改成一致`);
    // A link that one donor was given must not come to show another's money.
    await context.tx.delete(reportLinks).where(eq(reportLinks.agreementId, id));
  },
  async beforeDelete(context, row) {
    if ((await giftsUnder(context, row)) > 0)
      throw conflict('这份协议已经收到捐款，不能删除。不再履行的请勾选“已终止”');
  },
  async expand({ tx, now }, rows) {
    const sums = await tx
      .select({ id: agreements.id, money: total(donations.totalIncomeMoney) })
      .from(agreements)
      .innerJoin(donations, isUnder(agreements))
      .where(
        isAnyOf(
          agreements.id,
          rows.map(({ id }) => id),
        ),
      )
      .groupBy(agreements.id);
    return rows.map(({ id, instalments, isEnded }) => {
      const receivedMoney = sums.find((sum) => sum.id === id)?.money ?? 0;
      const due = isEnded ? 0 : sumOf(instalments?.filter(({ dueDate }) => dueDate < chinaDate(now)));
      return { receivedMoney, overdueMoney: Math.max(due - receivedMoney, 0) };
    });
  },
  filters: {
    isOverdue: (wanted, context) => (wanted ? isOverdue(context) : not(sql`(${isOverdue(context)})`)),
    hasReportDue: (wanted, context) => (wanted ? hasReportDue(context) : not(hasReportDue(context))),
  },
});
