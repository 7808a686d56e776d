import { useQuery } from '@tanstack/react-query';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { toYuan } from '@/domain/values/money';
import type { FormValues } from '@/ui/inputs/form-values';
import { useMay } from '@/ui/viewer';
import { fenIn, useRefunded } from './refunded';

type Settlement = Dto<typeof settlement>;
type Line = { budgetItemId: string | null; money: number | null };

const fenOn = (lines: Line[] | null | undefined, id: string | null): number =>
  fenIn((lines ?? []).filter(({ budgetItemId }) => budgetItemId === id).map(({ money }) => money));

/** The part of a shortfall, in fen, that no top-up covers yet. A draft covers its part; one that came back whole does not. */
export function useUncovered(dto: Settlement | undefined): number | undefined {
  const shortfall = dto?.isApproved ? -fenIn([dto.balanceMoney]) : 0;
  const enabled = useMay(expense)('Create') && shortfall > 0;
  const topUps = useQuery({
    ...query(callsOf(expense).getAll, { settlementId: dto?.id, maxResultCount: 100 }, { quiet: true }),
    enabled,
  });
  const refunded = useRefunded(enabled ? dto?.projectId : undefined);
  if (topUps.isLoading || !refunded) return undefined;
  if (!enabled || !topUps.data) return 0;
  const standing = topUps.data.items.filter(
    ({ id, auditPhase, totalMoney }) =>
      auditPhase !== 'Rejected' && auditPhase !== 'Voided' && refunded(id) < fenIn([totalMoney]),
  );
  return Math.max(shortfall - fenIn(standing.map(({ totalMoney }) => totalMoney)), 0);
}

/** Puts an amount on the lines where more was spent than was asked for, and any rest on the first of them. */
function onOverspentLines(amount: number, spent: Line[], asked: Line[] | null): Line[] {
  const lines = [...new Set(spent.map(({ budgetItemId }) => budgetItemId))]
    .map((budgetItemId) => ({ budgetItemId, over: fenOn(spent, budgetItemId) - fenOn(asked, budgetItemId) }))
    .toSorted((one, other) => other.over - one.over);
  let left = amount;
  const shares = lines.map(({ over }) => {
    const share = Math.min(Math.max(over, 0), left);
    left -= share;
    return share;
  });
  return lines
    .map(({ budgetItemId }, index) => ({ budgetItemId, money: toYuan((shares[index] ?? 0) + (index ? 0 : left)) }))
    .filter(({ money }) => money > 0);
}

/** What a new top-up of this settlement starts from. Undefined while that is being read. */
export function useTopUpPreset(settlementId: string | undefined): FormValues | undefined {
  const settled = useQuery({
    ...query(callsOf(settlement).get, { id: settlementId ?? '' }),
    enabled: Boolean(settlementId),
  });
  const applicationId = settled.data?.partnerCapitalApplyId;
  const applied = useQuery({
    ...query(callsOf(capitalApply).get, { id: applicationId ?? '' }),
    enabled: Boolean(applicationId),
  });
  const uncovered = useUncovered(settled.data);
  if (settled.isLoading || applied.isLoading || uncovered === undefined) return undefined;
  if (!settled.data || !applied.data) return {};
  return {
    summary: '按结算补付',
    payeeName: applied.data.payeeName,
    items: onOverspentLines(uncovered, settled.data.details ?? [], applied.data.items),
  };
}
