import { eq } from 'drizzle-orm';
import type { NewStipends } from '@/domain/finance/run-calls';
import { chinaDate } from '@/domain/values/dates';
import { draftedBy } from '@/server/finance/books/source-forms';
import { bankFileOf, send } from '@/server/finance/runs/bank-file';
import { correctAccount, correctionType } from '@/server/finance/runs/corrections';
import { recordOutcomes } from '@/server/finance/runs/results';
import { resend } from '@/server/finance/runs/retries';
import { openRun, paymentsOf } from '@/server/finance/runs/runs';
import { expenseType } from '@/server/finance/spending/expenses';
import { paymentRuns } from '@/server/finance/tables';
import { runOfPayroll } from '@/server/payroll/net-pay';
import { payrollType } from '@/server/payroll/payrolls';
import { requisitionType } from '@/server/payroll/requisitions';
import { runOfStipends } from '@/server/people/stipends';
import { only } from '@/server/platform/database/rows';
import type { Stage } from './stage';

const PAY = [
  ['secretary', 11_000],
  ['officer', 8500],
  ['staff', 6500],
] as const;

async function approveExpenseOf(stage: Stage, formId: string): Promise<void> {
  const { id } = only(await stage.as('finance', (context) => draftedBy(context, [formId])));
  await stage.approve('finance', { type: expenseType, id });
}

/** The bank pays all of a run today. */
const payOut = (stage: Stage, { id, kind }: { id: string; kind: string }): Promise<unknown> =>
  stage.as('finance', async (context) => {
    await (kind === 'Withheld' ? send(context, await openRun(context, id)) : bankFileOf(context, id, 'Plain'));
    const run = await openRun(context, id);
    return recordOutcomes(context, run, chinaDate(context.now), await paymentsOf(context, run), []);
  });

/** One stipend comes back after `wait`, and is paid again to a corrected account. */
export async function payStipends(stage: Stage, stipends: NewStipends, wait: () => string): Promise<void> {
  const run = await stage.as('finance', (context) => runOfStipends(context, { ...stipends, skipsUnbanked: true }));
  await approveExpenseOf(stage, run.id);
  await payOut(stage, run);
  const date = wait();
  const { id } = await stage.as('finance', async (context) => {
    const opened = await openRun(context, run.id);
    const payment = only(await paymentsOf(context, opened));
    await recordOutcomes(context, opened, date, [], [{ payment, reason: '账户已销户' }]);
    return correctAccount(context, {
      id: run.id,
      paymentId: payment.id,
      payeeName: payment.payeeName,
      payeeBankName: payment.bankName,
      payeeBankAccount: '6222000000001009999',
      reason: '旧卡已注销，已与监护人电话核实新卡号。',
    });
  });
  await stage.decide('secretary', { type: correctionType, id }, 'Pass');
  await payOut(stage, await stage.as('finance', async (context) => resend(context, await openRun(context, run.id))));
}

export async function enterPay(stage: Stage, month: string): Promise<void> {
  for (const [index, [who, grossMoney]] of PAY.entries()) {
    const percent = (rate: number): number => (grossMoney * rate) / 100;
    await stage.create('finance', payrollType, {
      month,
      userId: stage.cast.get(who)?.userId,
      grossMoney,
      taxMoney: percent(1),
      ownInsuranceMoney: percent(17),
      socialSecurityMoney: percent(31),
      payeeBankName: '示例银行',
      payeeBankAccount: `622200000000200000${index}`,
    });
  }
}

/** June's net pay goes in a run, and its tax and insurance follow. Returns what the month cost, in yuan. */
export async function payStaff(stage: Stage): Promise<number> {
  const month = `${stage.workedYear}-06`;
  stage.on(`${stage.workedYear}-07-06`);
  await enterPay(stage, month);
  const { id, dto } = await stage.create('finance', requisitionType, { month });
  await approveExpenseOf(stage, String(id));
  const run = await stage.as('finance', (context) => runOfPayroll(context, String(id)));
  await payOut(stage, run);
  stage.on(`${stage.workedYear}-07-13`);
  const withheld = await stage.as('finance', async ({ tx }) =>
    tx.select().from(paymentRuns).where(eq(paymentRuns.originId, run.id)),
  );
  for (const owed of withheld) await payOut(stage, owed);
  return Number(dto.totalMoney);
}
