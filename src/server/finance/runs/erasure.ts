import { and, type SQL } from 'drizzle-orm';
import { ERASED_NAME } from '@/domain/records/erasure';
import { IS_OWED } from '@/server/finance/spending/in-runs';
import { payeeCorrections, payments } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { eraseMentions } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { conflict } from '@/server/platform/refusal';
import { correctionType } from './corrections';

/** Takes a person's name and account out of their payments. With `waits`, it refuses while one is still owed. */
export async function erasePayments(context: Context, isTheirs: SQL | undefined, waits: boolean): Promise<void> {
  const { tx } = context;
  const [owed] = waits ? await tx.select().from(payments).where(and(isTheirs, IS_OWED)) : [];
  if (owed) throw conflict(`${owed.code} 还没有付给这位受益人，请先付款、取消批次或不再支付，再抹除`);
  const own = await tx.select().from(payments).where(isTheirs);
  await tx
    .update(payments)
    .set({ payeeName: ERASED_NAME, bankName: null, account: null, reason: null })
    .where(isTheirs);
  const corrections = await tx
    .select()
    .from(payeeCorrections)
    .where(
      isAnyOf(
        payeeCorrections.paymentCode,
        own.map(({ code }) => code),
      ),
    );
  await eraseMentions(
    context,
    correctionType,
    corrections.map(({ id }) => id),
    new Redaction(corrections.flatMap(({ payeeName, previousName }) => [payeeName, previousName])),
    ['payeeBankName', 'payeeBankAccount', 'previousBankName', 'previousBankAccount', 'reason'],
  );
}
