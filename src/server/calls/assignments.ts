import { and, asc, eq, isNotNull } from 'drizzle-orm';
import { spread, type Pairing } from '@/domain/calls/spread';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceCall, type StoredCall } from './standing';
import { callApplications, callExperts, callReviews } from './tables';

function kindOf({ status, marks, comment }: typeof callReviews.$inferSelect): Pairing['kind'] {
  if (status === 'Conflict') return status;
  return status === 'Assigned' && marks === null && comment === null ? 'Movable' : 'Fixed';
}

/** Brings a locked call's assignments in step with its experts, its eligible applications and the conflicts. */
export async function assign(
  context: TenantContext,
  call: Pick<StoredCall, 'id' | 'status' | 'expertCount'>,
): Promise<void> {
  const { tx } = context;
  await announceCall(context);
  if (call.status !== 'Scoring') return;
  const eligible = await tx
    .select({ id: callApplications.id })
    .from(callApplications)
    .where(and(eq(callApplications.openCallId, call.id), eq(callApplications.status, 'Eligible')))
    .orderBy(asc(callApplications.id));
  const experts = await tx
    .select({ id: callExperts.id })
    .from(callExperts)
    .where(and(eq(callExperts.openCallId, call.id), isNotNull(callExperts.userId)))
    .orderBy(asc(callExperts.id));
  const reviews = await tx.select().from(callReviews).where(eq(callReviews.openCallId, call.id));

  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
  const given = reviews.map((review) => Object.assign(review, { kind: kindOf(review) }));
  const [before, after] = [
    new Set<Pairing>(given),
    new Set(spread(idsOf(eligible), idsOf(experts), given, call.expertCount)),
  ];
  const rows = derivedRows(context, callReviews);
  await rows.remove(isAnyOf(callReviews.id, idsOf(given.filter((one) => one.kind === 'Movable' && !after.has(one)))));
  await rows.addMany(
    [...after]
      .filter((pairing) => !before.has(pairing))
      .map(({ applicationId, expertId }) => ({
        id: newId(),
        openCallId: call.id,
        applicationId,
        expertId,
        comment: null,
      })),
  );
}
