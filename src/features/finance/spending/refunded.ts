import { useQuery } from '@tanstack/react-query';
import { query } from '@/api/queries';
import { refund } from '@/domain/finance/refund';
import { callsOf } from '@/domain/records/calls';
import { useMay } from '@/ui/viewer';

const fenIn = (amounts: (number | null)[]): number =>
  amounts.reduce<number>((sum, yuan) => sum + Math.round((yuan ?? 0) * 100), 0);

/** What has come back of each of a project's expenses, in fen. Undefined while that is being read. */
export function useRefunded(projectId: string | null | undefined): ((expenseId: string) => number) | undefined {
  const { data, isLoading } = useQuery({
    ...query(
      callsOf(refund).getAll,
      { projectId: projectId ?? undefined, auditPhase: 'Approved', maxResultCount: 1000 },
      { quiet: true },
    ),
    enabled: useMay(refund)('List') && Boolean(projectId),
  });
  if (isLoading) return undefined;
  return (id) => fenIn((data?.items ?? []).filter((one) => one.expenseRecordId === id).map((one) => one.totalMoney));
}
