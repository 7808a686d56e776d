import { and, asc, eq, gte } from 'drizzle-orm';
import { paymentRun } from '@/domain/finance/payment-run';
import { runCalls } from '@/domain/finance/run-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { payroll } from '@/domain/payroll/payroll';
import { monthLabel } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf } from '@/domain/values/money';
import { draftedBy, isStanding } from '@/server/finance/books/source-forms';
import { decidedCorrections } from '@/server/finance/runs/corrected';
import { keepCorrectedCard, withheldFrom } from '@/server/finance/runs/hooks';
import { claimExpenses } from '@/server/finance/runs/prepare';
import { shownRun } from '@/server/finance/runs/routes';
import { addRun, lockExpenses, payingBank, type Run } from '@/server/finance/runs/runs';
import { expenseType } from '@/server/finance/spending/expenses';
import { withheldParts, type Withheld } from '@/server/finance/vouchers/run-rules';
import type { Context, TenantContext } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { loadRows } from '@/server/platform/records/read';
import { conflict, forbidden } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { payrollType } from './payrolls';
import { requisitionType } from './requisitions';
import { payrolls, requisitions } from './tables';

// A requisition's expenses are gross pay and the employer's insurance. A run pays out the net, and the rest stays owed.

/** The month is locked by its requisition, so these are what its expenses were made of. */
const payIn = ({ tx }: TenantContext, requisitionId: string) =>
  tx
    .select({ pay: payrolls, name: users.fullName })
    .from(requisitions)
    .innerJoin(payrolls, eq(payrolls.month, requisitions.month))
    .innerJoin(users, eq(users.id, payrolls.userId))
    .where(eq(requisitions.id, requisitionId))
    .orderBy(asc(payrolls.id));

withheldParts.fill(async (context, { requisitionId }) => {
  const rows = await payIn(context, requisitionId);
  const total = (name: 'taxMoney' | 'ownInsuranceMoney' | 'socialSecurityMoney' | 'deductionMoney'): number =>
    rows.reduce((sum, { pay }) => sum + (pay[name] ?? 0), 0);
  const other = total('deductionMoney') - total('taxMoney') - total('ownInsuranceMoney');
  const parts: Withheld[] = [
    { payeeName: '个人所得税', subject: '2206', money: total('taxMoney') },
    { payeeName: '社保和公积金', subject: '2209', money: total('ownInsuranceMoney') },
    { payeeName: '社保和公积金', subject: '2204', money: total('socialSecurityMoney') },
    { payeeName: '其他扣款', subject: '2209', money: other },
  ];
  return parts.filter(({ money }) => money > 0);
});

// A locked month takes it too: no reviewer signs a card, and the next month is copied from this one.
keepCorrectedCard.fill(async (context, { requisitionId, place, from, card }) => {
  const paid = (await payIn(context, requisitionId)).filter(({ pay }) => pay.netMoney)[place]?.pay;
  if (!paid || !from) return;
  const stale = await context.tx
    .select({ id: payrolls.id })
    .from(payrolls)
    .where(and(eq(payrolls.userId, paid.userId), gte(payrolls.month, paid.month), eq(payrolls.payeeBankAccount, from)));
  const writer = records(context, payrollType, 'effect');
  for (const { id } of stale) await writer.set(await writer.find(id, true), card);
});

withheldFrom.fill(async (context, which) =>
  [...groupBy(await withheldParts(context, which), ({ payeeName }) => payeeName)].map(([payeeName, parts]) => ({
    payeeName,
    money: sumOf(parts),
  })),
);

export async function runOfPayroll(context: Context, requisitionId: string, accountId?: string | null): Promise<Run> {
  if (!context.caller.permissions.has(payroll.permission)) throw forbidden('您没有查看员工工资的权限');
  const { month, totalMoney } = await records(context, requisitionType).find(requisitionId);
  const ids = (await draftedBy(context, [requisitionId])).filter(isStanding).map(({ id }) => id);
  await lockExpenses(context, ids);
  const [rows, expenses] = [await payIn(context, requisitionId), await loadRows(context, expenseType, ids)];
  const paid = rows.filter(({ pay }) => pay.netMoney);
  if (paid.length === 0) throw conflict(`${monthLabel(month)}没有逐人登记的工资，请在它的支出上登记付款`);
  const cardless = paid.flatMap(({ pay, name }) => (pay.payeeBankAccount ? [] : [name]));
  if (cardless.length > 0)
    throw conflict(
      `${cardless.slice(0, 5).join('、')}的工资没有工资卡号。请删除工资申请、补上卡号后重新申请，或在支出上登记付款`,
    );
  const approved = expenses.reduce((sum, row) => sum + (row.totalMoney ?? 0), 0);
  if (approved !== totalMoney)
    throw conflict(`它的支出合计 ${formatFen(approved)}，与工资的 ${formatFen(totalMoney ?? 0)} 不一致`);
  const corrections = (await decidedCorrections(context)).filter((one) => one.isApproved && !one.beneficiaryId);
  const holders = new Map(corrections.map(({ payee }) => [payee.account, payee.payeeName]));
  const run = await addRun(
    context,
    {
      kind: 'Payroll',
      caption: `${monthLabel(month)}工资`,
      accountId: (await payingBank(context, accountId)).id,
      payeePermission: payroll.permission,
    },
    paid.map(({ pay, name }) => ({
      payeeName: holders.get(pay.payeeBankAccount) ?? name,
      bankName: pay.payeeBankName,
      account: pay.payeeBankAccount,
      money: pay.netMoney ?? 0,
    })),
  );
  await claimExpenses(context, run, expenses);
  return run;
}

export const netPayRoute: Route = route(
  runCalls.createForPayroll,
  needs(permissionTo('Create', paymentRun)),
  async (context, { requisitionId, accountId }) =>
    shownRun(context, await runOfPayroll(context, requisitionId, accountId)),
);
