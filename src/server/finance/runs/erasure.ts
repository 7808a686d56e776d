import { and, eq, gte, inArray, or, sql, type SQL } from 'drizzle-orm';
import { ERASED_NAME } from '@/domain/records/erasure';
import { hasStatus, IS_OWED } from '@/server/finance/spending/in-runs';
import { isMatchedTo, redactBankLines } from '@/server/finance/statements/erasure';
import { statementLines } from '@/server/finance/statements/tables';
import { payeeCorrections, payments, type StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { eraseMentions } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { correctionType } from './corrections';
import { sentOn } from './results';
import { paymentRunType } from './runs';

/** What the person is called, and the names of others that are or hold one of those. */
interface Naming {
  names: (string | null)[];
  namesakes: string[];
}

/** The books name nobody in a run, but the bank does. It runs once their payments no longer hold the names. */
async function eraseFromBankLines(context: Context, own: StoredPayment[], { names, namesakes }: Naming): Promise<void> {
  const { tx, runtime } = context;
  const accounts = [...new Set(own.flatMap(({ account }) => account ?? []))];
  const numbersOf = (some: string[]): string[] => some.map((account) => runtime.vault.decrypt(account));
  const theirs = new Redaction([...names, ...own.map(({ payeeName }) => payeeName), ...numbersOf(accounts)]);
  const others = await tx
    .selectDistinct({ payeeName: payments.payeeName, account: payments.account })
    .from(payments)
    .where(or(theirs.mayBeIn(payments.payeeName), isAnyOf(payments.account, accounts)));
  const shared = [
    ...namesakes,
    ...others.map(({ payeeName }) => payeeName),
    ...numbersOf(others.flatMap(({ account }) => account ?? [])),
  ];
  const movements = own.flatMap(({ id, runId }) => [id, runId]);
  await redactBankLines(context, isMatchedTo(movements), new Redaction(theirs.names, shared));

  // Equal stipends are easily left unmatched, or matched to each other's lines. A name that others have too proves nothing.
  const runs = await loadRows(context, paymentRunType, [...new Set(own.map(({ runId }) => runId))]);
  const isOfTheirAmount = runs.flatMap((run) =>
    own
      .filter(({ runId }) => runId === run.id)
      .map(({ money }) =>
        and(
          eq(statementLines.accountId, run.accountId),
          gte(statementLines.date, sentOn(run)),
          inArray(statementLines.money, [money, -money]),
        ),
      ),
  );
  const unshared = theirs.names.filter((name) => !shared.includes(name));
  await redactBankLines(context, or(...isOfTheirAmount), new Redaction(unshared, shared));
}

/** Takes a person's name and account out of their payments. With `waits`, it refuses while one is still owed. */
export async function erasePayments(
  context: Context,
  isTheirs: SQL | undefined,
  { names, namesakes }: Naming,
  waits: boolean,
): Promise<void> {
  const { tx } = context;
  const [owed] = waits ? await tx.select().from(payments).where(and(isTheirs, IS_OWED)) : [];
  if (owed) throw conflict(`${owed.code} 还没有付给这位受益人，请先付款、取消批次或不再支付，再抹除`);
  const own = await tx.select().from(payments).where(isTheirs);
  if (own.length === 0) return;
  // A paid one's reason is not the bank's, and only says that it was put right.
  const reason = sql`case when ${hasStatus('Paid')} then ${payments.reason} end`;
  await tx.update(payments).set({ payeeName: ERASED_NAME, bankName: null, account: null, reason }).where(isTheirs);
  const corrections = await tx
    .select()
    .from(payeeCorrections)
    .where(
      isAnyOf(
        payeeCorrections.paymentCode,
        own.map(({ code }) => code),
      ),
    );
  const holders = corrections.flatMap(({ payeeName, previousName }) => [payeeName, previousName]);
  await eraseFromBankLines(context, own, { names: [...names, ...holders], namesakes });
  await eraseMentions(
    context,
    correctionType,
    corrections.map(({ id }) => id),
    new Redaction(holders),
    ['payeeBankName', 'payeeBankAccount', 'previousBankName', 'previousBankAccount', 'reason'],
  );
}
