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
import { decidedCorrections, replacedBy, standingInstead } from './corrected';
import { keepCorrectedAccount, keepCorrectedCard } from './hooks';
import { approvedFor } from './results';
import { partnersAccountFor, pendingOn, refuseIfErased, refuseWhilePending } from './retries';
import { isShownTo, openRun, paymentIn, paymentRunType } from './runs';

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

async function firstTryOf(context: Context, payment: StoredPayment): Promise<StoredPayment> {
  if (!payment.retryOfId) return payment;
  return firstTryOf(context, only(await context.tx.select().from(payments).where(eq(payments.id, payment.retryOfId))));
}

/** Writes the new account where the person's next stipend or pay takes it from. A void takes it back, where it still stands. */
async function carryOver(context: Context, row: Correction): Promise<void> {
  const all = await decidedCorrections(context);
  const decided = all.find(({ id }) => id === row.id);
  // An expense's payee has no record to keep it.
  if (!decided) return;
  const { beneficiaryId, isApproved } = decided;
  const { payeeName, bankName: payeeBankName, account } = isApproved ? decided.payee : standingInstead(decided, all);
  if (beneficiaryId)
    return keepCorrectedAccount(context, {
      beneficiaryId,
      payee: { payeeName, payeeBankName, payeeBankAccount: inClear(context, account) },
      ...(!isApproved && { onlyFrom: decided.payee.account }),
      cause: `随${payeeCorrection.label} ${row.code} ${isApproved ? '修改' : '作废而恢复'}`,
    });
  const { runId, code } = await firstTryOf(context, await paymentOf(context, row));
  const [paid] = await approvedFor(context, only(await loadRows(context, paymentRunType, [runId])));
  if (!paid?.sourceFormId) return;
  for (const from of isApproved ? replacedBy(decided, all) : [decided.payee])
    await keepCorrectedCard(context, {
      requisitionId: paid.sourceFormId,
      place: Number(code.slice(-4)) - 1,
      from: from.account,
      card: { payeeBankName, payeeBankAccount: account },
    });
}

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
    for (const row of rows) await carryOver(context, row);
  },
  async undoEffect(context, rows) {
    await lockBooks(context);
    for (const row of rows) {
      if ((await paymentOf(context, row)).status === 'Resent')
        throw conflict('已经按这个账户重付。还没有交给银行的，请先取消重付的批次');
      await carryOver(context, row);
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
  const pending = (await pendingOn(context, [payment])).get(paymentId);
  refuseWhilePending(payment, pending);
  const previous = pending?.payee ?? payment;
  const [paid] = await loadRows(context, expenseType, payment.expenseId ? [payment.expenseId] : []);
  const partner = paid && (await partnersAccountFor(context, paid));
  const approved = partner && inClear(context, partner.account);
  if (partner && approved !== payee.payeeBankAccount)
    throw conflict(`伙伴的收款账户须先由“账户变更”修改。这里只能填它已通过审批的账号，尾号 ${approved?.slice(-4)}`);
  const made = await records(context, correctionType, 'command').create({
    ...payee,
    ...(partner && { payeeName: partner.payeeName, payeeBankName: partner.bankName }),
    paymentRunId: id,
    paymentCode: payment.code,
    previousName: previous.payeeName,
    previousBankName: previous.bankName,
    previousBankAccount: inClear(context, previous.account),
  });
  await startAudit(context, await openCase(context, correctionType, made.id));
  return { id: made.id };
}
