import { and, asc, eq, isNull, max, or, sql } from 'drizzle-orm';
import { payeeCorrection } from '@/domain/finance/payment-run';
import { hostTypeOf } from '@/domain/records/declaration';
import { payeeCorrections, paymentRuns, payments, type StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { logs } from '@/server/platform/schema/approval';
import type { Run } from './runs';

// What a correction, confirmed or voided, means for the same person's other pay or stipends.

export type Payee = Pick<StoredPayment, 'payeeName' | 'bankName' | 'account'>;

export interface Decided {
  id: string;
  code: string | null;
  /** Null for pay, where the card tells whose it is. */
  beneficiaryId: string | null;
  previous: Payee;
  payee: Payee;
  isApproved: boolean;
  /** When it was confirmed or voided. Null until that is logged. */
  decidedAt: Date | null;
  /** When its payment's first run copied the account from the person's record. */
  listedAt: Date;
}

export const isSamePayee = (a: Payee, b: Payee): boolean =>
  a.payeeName === b.payeeName && a.bankName === b.bankName && a.account === b.account;

/** The confirmed and the voided corrections of pay and stipends, oldest first. */
export async function decidedCorrections({ tx }: Context): Promise<Decided[]> {
  const lastLog = tx
    .select({ time: max(logs.time) })
    .from(logs)
    .where(and(eq(logs.hostType, hostTypeOf(payeeCorrection)), eq(logs.hostId, sql`${payeeCorrections.id}::text`)));
  const originId = sql`(select coalesce(run.origin_id, run.id) from ${paymentRuns} run where run.id = ${payments.runId})`;
  const found = await tx
    .select({
      row: payeeCorrections,
      beneficiaryId: payments.beneficiaryId,
      decidedAt: sql`(${lastLog})`.mapWith(logs.time),
      listedAt: paymentRuns.creationTime,
    })
    .from(payeeCorrections)
    .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
    .innerJoin(paymentRuns, eq(paymentRuns.id, originId))
    .where(and(or(payeeCorrections.isApproved, eq(payeeCorrections.auditPhase, 'Voided')), isNull(payments.expenseId)))
    .orderBy(asc(payeeCorrections.id));
  return found.map(({ row, beneficiaryId, decidedAt, listedAt }) => ({
    id: row.id,
    code: row.code,
    beneficiaryId,
    previous: { payeeName: row.previousName ?? '', bankName: row.previousBankName, account: row.previousBankAccount },
    payee: { payeeName: row.payeeName ?? '', bankName: row.payeeBankName, account: row.payeeBankAccount },
    isApproved: row.isApproved,
    decidedAt,
    listedAt,
  }));
}

const isSince = ({ decidedAt }: Decided, time: Date): boolean => !decidedAt || decidedAt >= time;

/** The account that it corrects and, where that came from a correction that is now void, those before it. */
export function replacedBy(one: Decided, all: Decided[]): Payee[] {
  const source = all.findLast(
    ({ id, beneficiaryId, payee }) =>
      id < one.id && beneficiaryId === one.beneficiaryId && payee.account === one.previous.account,
  );
  const isVoid = source && !source.isApproved && isSince(source, one.listedAt);
  return [one.previous, ...(isVoid ? replacedBy(source, all) : [])];
}

/** What stands in place of a voided correction: another that confirms the same account, or else what it replaced. */
export function standingInstead(voided: Decided, all: Decided[]): Payee {
  const { account } = voided.payee;
  const last = all.findLast(
    ({ isApproved, beneficiaryId, previous, payee }) =>
      isApproved && beneficiaryId === voided.beneficiaryId && [previous.account, payee.account].includes(account),
  );
  return last?.payee.account === account ? last.payee : (replacedBy(voided, all).at(-1) ?? voided.previous);
}

export type Replacement = Pick<Decided, 'beneficiaryId' | 'previous' | 'payee'>;

/** Each account that a confirmed correction replaces, oldest first. */
export const replacementsIn = (all: Decided[], since = new Date(0)): Replacement[] =>
  all
    .filter((one) => one.isApproved && isSince(one, since))
    .flatMap((one) =>
      replacedBy(one, all).map((previous) => ({ beneficiaryId: one.beneficiaryId, previous, payee: one.payee })),
    );

export const correctedPayee = (payment: StoredPayment, replacements: Replacement[]): Payee =>
  replacements.reduce<Payee>(
    (held, { beneficiaryId, previous, payee }) =>
      !payment.expenseId &&
      payment.beneficiaryId === beneficiaryId &&
      held.payeeName === previous.payeeName &&
      held.account === previous.account
        ? payee
        : held,
    payment,
  );

/** The correction that gave a payment its account, if it has been voided since the account was copied. */
export const voidedBehind = (payment: StoredPayment, all: Decided[], listedAt: Date): Decided | undefined =>
  all.find(
    (one) =>
      !one.isApproved &&
      !payment.expenseId &&
      one.beneficiaryId === payment.beneficiaryId &&
      one.payee.account === payment.account &&
      isSince(one, listedAt) &&
      !isSamePayee(payment, standingInstead(one, all)),
  );

/** A run that was made before a correction was confirmed still holds the account that failed. */
export async function followCorrections(context: Context, run: Run, own: StoredPayment[]): Promise<void> {
  const replacements = replacementsIn(await decidedCorrections(context), run.creationTime);
  for (const payment of own) {
    const payee = correctedPayee(payment, replacements);
    if (!isSamePayee(payee, payment)) await context.tx.update(payments).set(payee).where(eq(payments.id, payment.id));
  }
}
