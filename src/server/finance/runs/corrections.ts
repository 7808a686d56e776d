import { eq, sql } from 'drizzle-orm';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import type { runCalls } from '@/domain/finance/run-calls';
import type { ParsedInputOf } from '@/domain/wire/call';
import { paymentLife } from '@/machines/payment/payment';
import { lockBooks } from '@/server/finance/books/ledger';
import { expenseType } from '@/server/finance/spending/expenses';
import { payeeCorrections, paymentRuns, payments, type StoredPayment } from '@/server/finance/tables';
import { openCase } from '@/server/platform/approval/case';
import { startAudit } from '@/server/platform/approval/commands';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { announceChange } from '@/server/platform/records/history';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { keepCorrectedAccount } from './hooks';
import { partnersAccountFor, pendingOn, refuseIfErased, refuseWhilePending } from './retries';
import { isShownTo, openRun, paymentIn } from './runs';

type Correction = Row<typeof payeeCorrection>;

const paymentOf = async ({ tx }: Context, { paymentCode }: Pick<Correction, 'paymentCode'>): Promise<StoredPayment> =>
  only(
    await tx
      .select()
      .from(payments)
      .where(eq(payments.code, paymentCode ?? '')),
  );

const notOwed = (payment: StoredPayment): string | undefined =>
  paymentLife.can(payment, 'Resend')
    ? undefined
    : `${payment.code} ${paymentLife.whyNot(payment, 'Resend').replace(/不能.*/, '不能更正账户')}`;

const inClear = ({ runtime }: Context, account: string | null): string | null =>
  account && runtime.vault.decrypt(account);

export const correctionType = recordType(payeeCorrection, payeeCorrections, {
  warn: async (_context, { payeeName, previousName }) =>
    payeeName === previousName ? [] : [`户名由“${previousName}”改成了“${payeeName}”，请核实是不是本人或其监护人`],
  shownTo: (caller) =>
    sql`${payeeCorrections.paymentRunId} in (select ${paymentRuns.id} from ${paymentRuns} where ${isShownTo(caller)})`,
  lock: lockBooks,
  async objections(context, rows) {
    const found: (string | undefined)[] = [];
    for (const row of rows) found.push(notOwed(await paymentOf(context, row)));
    return found;
  },
  async applyEffect(context, rows) {
    for (const row of rows) {
      const { beneficiaryId } = await paymentOf(context, row);
      const payee = {
        payeeName: row.payeeName,
        payeeBankName: row.payeeBankName,
        payeeBankAccount: inClear(context, row.payeeBankAccount),
      };
      if (beneficiaryId)
        await keepCorrectedAccount(context, {
          beneficiaryId,
          payee,
          cause: `随${payeeCorrection.label} ${row.code} 修改`,
        });
    }
  },
  async undoEffect(context, rows) {
    await lockBooks(context);
    for (const row of rows) {
      const { status, beneficiaryId } = await paymentOf(context, row);
      if (status === 'Resent') throw conflict('已经按这个账户重付。还没有交给银行的，请先取消重付的批次');
      const payee = {
        payeeName: row.previousName,
        payeeBankName: row.previousBankName,
        payeeBankAccount: inClear(context, row.previousBankAccount),
      };
      if (beneficiaryId)
        await keepCorrectedAccount(context, {
          beneficiaryId,
          payee,
          cause: `随${payeeCorrection.label} ${row.code} 作废而恢复`,
        });
    }
  },
  afterEvent: (context) => announceChange(context, paymentRun, 'dataUpdated', { ownerUnitId: null }),
});

export async function correctAccount(
  context: Context,
  { id, paymentId, ...payee }: ParsedInputOf<typeof runCalls.correctAccount>,
): Promise<{ id: string }> {
  const payment = await paymentIn(context, await openRun(context, id), paymentId);
  refuseIfErased(payment);
  const objection = notOwed(payment) ?? (payment.account === null && '代扣的钱没有收款账户');
  if (objection) throw conflict(objection);
  refuseWhilePending(payment, (await pendingOn(context, [payment])).get(paymentId));
  for (const row of await loadRows(context, expenseType, payment.expenseId ? [payment.expenseId] : []))
    if (await partnersAccountFor(context, row))
      throw conflict('伙伴的收款账户须由“账户变更”修改。变更通过后重付，就会付到新账户');
  const made = await records(context, correctionType, 'command').create({
    ...payee,
    paymentRunId: id,
    paymentCode: payment.code,
    previousName: payment.payeeName,
    previousBankName: payment.bankName,
    previousBankAccount: inClear(context, payment.account),
  });
  await startAudit(context, await openCase(context, correctionType, made.id));
  return { id: made.id };
}
