import { sql } from 'drizzle-orm';
import type { CashFlow, Subject, VoucherKind } from '@/domain/finance/chart';
import { allFunds } from './all-rows';
import type { TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { sendAlong } from '@/server/platform/database/database';
import { chunks, insertMany } from '@/server/platform/database/rows';
import { voucherLines, vouchers } from './tables';

export interface Leg {
  subject: Subject;
  isDebit: boolean;
  /** As it is printed on its side, so a reversal's is negative. */
  amount: number;
  memo: string;
  fundId?: string | null;
  projectId?: string | null;
  accountId?: string | null;
  flow?: CashFlow | null;
  detailId?: string | null;
  isSummed?: boolean;
}

export interface Source {
  service: string;
  sourceId: string;
  code?: string | null;
}

export interface Draft extends Source {
  /** That of an existing voucher, to add to it. */
  id: string;
  date: string;
  kind: VoucherKind;
  isReversal: boolean;
  postedAt: Date;
  legs: Leg[];
}

type Shared = Omit<Leg, 'subject' | 'isDebit' | 'amount'>;

export const pair = (debit: Subject, credit: Subject, amount: number, shared: Shared): [Leg, Leg] => [
  { ...shared, subject: debit, isDebit: true, amount },
  { ...shared, subject: credit, isDebit: false, amount },
];

export async function restrictedFunds(context: TenantContext): Promise<Set<unknown>> {
  return new Set((await allFunds(context)).flatMap(({ id, kind }) => (kind === 'Unrestricted' ? [] : [id])));
}

/** The one way in which a voucher is made. The caller holds the lock on the books. */
export async function writeVouchers(context: TenantContext, given: Draft[]): Promise<void> {
  const { tx } = context;
  const drafts = given.filter(({ legs }) => legs.some(({ amount }) => amount !== 0));
  if (drafts.length === 0) return;
  for (const part of chunks(drafts, 1000))
    await sendAlong(
      tx,
      tx
        .insert(vouchers)
        .values(part.map(({ legs: _legs, ...voucher }) => voucher))
        .onConflictDoUpdate({
          target: [vouchers.tenantId, vouchers.id],
          set: { date: sql`greatest(vouchers.date, excluded.date)` },
        }),
    );
  const restricted = await restrictedFunds(context);
  await insertMany(
    tx,
    voucherLines,
    drafts.flatMap(({ id: voucherId, date, kind, legs }) =>
      legs
        .filter(({ amount }) => amount !== 0)
        .map((leg) => ({
          id: newId(),
          voucherId,
          date,
          kind,
          subject: leg.subject,
          isDebit: leg.isDebit,
          money: leg.isDebit ? leg.amount : -leg.amount,
          isRestricted: restricted.has(leg.fundId),
          fundId: leg.fundId ?? null,
          projectId: leg.projectId ?? null,
          accountId: leg.accountId ?? null,
          flow: leg.flow ?? null,
          memo: leg.memo,
          detailId: leg.detailId ?? null,
          isSummed: leg.isSummed === true,
        })),
    ),
  );
}
