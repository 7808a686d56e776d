import { and, asc, eq, exists, gte, isNull, sql } from 'drizzle-orm';
import { payeeCorrection } from '@/domain/finance/payment-run';
import { hostTypeOf } from '@/domain/records/declaration';
import { payeeCorrections, payments, type StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { logs } from '@/server/platform/schema/approval';
import type { Run } from './runs';

// What a confirmed correction means for the same person's later pay or stipends.

type Corrected = typeof payeeCorrections.$inferSelect & Pick<StoredPayment, 'beneficiaryId'>;

/** Those of pay and stipends, oldest first. */
export async function confirmedCorrections({ tx }: Context, since?: Date): Promise<Corrected[]> {
  const isItsLog = and(
    eq(logs.hostType, hostTypeOf(payeeCorrection)),
    eq(logs.hostId, sql`${payeeCorrections.id}::text`),
  );
  const isNew = since
    ? exists(
        tx
          .select()
          .from(logs)
          .where(and(isItsLog, gte(logs.time, since))),
      )
    : undefined;
  const found = await tx
    .select({ correction: payeeCorrections, beneficiaryId: payments.beneficiaryId })
    .from(payeeCorrections)
    .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
    .where(and(eq(payeeCorrections.isApproved, true), isNull(payments.expenseId), isNew))
    .orderBy(asc(payeeCorrections.id));
  return found.map(({ correction, beneficiaryId }) => Object.assign(correction, { beneficiaryId }));
}

/** A run that was made before a correction was confirmed still holds the account that failed. */
export async function followCorrections(context: Context, run: Run, own: StoredPayment[]): Promise<void> {
  for (const correction of await confirmedCorrections(context, run.creationTime)) {
    const { beneficiaryId, previousName, previousBankAccount, payeeName, payeeBankName, payeeBankAccount } = correction;
    const payee = { payeeName: payeeName ?? '', bankName: payeeBankName, account: payeeBankAccount };
    const isTheirs = (one: StoredPayment): boolean =>
      !one.expenseId &&
      one.beneficiaryId === beneficiaryId &&
      one.payeeName === previousName &&
      one.account === previousBankAccount;
    for (const payment of own.filter(isTheirs)) {
      Object.assign(payment, payee);
      await context.tx.update(payments).set(payee).where(eq(payments.id, payment.id));
    }
  }
}
