import { asc, eq } from 'drizzle-orm';
import { donations, platformSettlements } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { digestOf } from './waiting';

/** A settlement's gifts have no seals of their own, so they are held against what its reviewers signed. */
export async function settlementProblems({ tx }: TenantContext): Promise<string[]> {
  const problems: string[] = [];
  const { incomeDate, totalIncomeMoney, bankSerialNo, auditPhase, fundId } = donations;
  for (const settlement of await tx.select().from(platformSettlements).orderBy(asc(platformSettlements.id))) {
    const gifts = await tx
      .select({ incomeDate, totalIncomeMoney, serialNo: bankSerialNo, auditPhase, fundId })
      .from(donations)
      .where(eq(donations.settlementId, settlement.id));
    const signed = gifts.map((gift) => ({
      date: gift.incomeDate ?? '',
      money: gift.totalIncomeMoney ?? 0,
      serialNo: gift.serialNo,
    }));
    const isBooked = settlement.auditPhase === 'Approved' || settlement.auditPhase === 'Voided';
    const areAsSigned =
      (isBooked ? digestOf(signed) === settlement.digest : gifts.length === 0) &&
      gifts.every(
        (gift) =>
          gift.auditPhase === settlement.auditPhase &&
          ((gift.totalIncomeMoney ?? 0) < 0 || gift.fundId === settlement.fundId),
      );
    if (!areAsSigned) problems.push(`平台结算 ${settlement.code}：它的捐赠与审批时的内容不一致`);
  }
  return problems;
}
