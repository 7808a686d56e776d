import { ne, sql } from 'drizzle-orm';
import type { CashFlow, Subject, VoucherKind } from '@/domain/finance/chart';
import { funds } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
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

export async function restrictedFunds({ tx }: TenantContext): Promise<Set<unknown>> {
  const found = await tx.select({ id: funds.id }).from(funds).where(ne(funds.kind, 'Unrestricted'));
  return new Set(found.map(({ id }) => id));
}

/** The one way in which a voucher is made. The caller holds the lock on the books. */
export async function writeVouchers(context: TenantContext, given: Draft[]): Promise<void> {
  const { tx } = context;
  const drafts = given.filter(({ legs }) => legs.some(({ amount }) => amount !== 0));
  if (drafts.length === 0) return;
  for (const part of chunks(drafts, 1000))
    await tx
      .insert(vouchers)
      .values(part.map(({ legs: _legs, ...voucher }) => voucher))
      .onConflictDoUpdate({
        target: [vouchers.tenantId, vouchers.id],
        set: { date: sql`greatest(vouchers.date, excluded.date)` },
      });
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
