import { standingEntries } from '@/server/finance/books/ledger';
import type { Context } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';
import { projectOf } from '@/server/projects/projects';

/** What a closed project has cost stays as it is. Locks the projects. */
export async function refuseVoidIfClosed(
  context: Context,
  rows: { id: string; projectId: string | null }[],
): Promise<void> {
  const booked = await standingEntries(
    context,
    rows.map(({ id }) => id),
  );
  for (const id of new Set([...rows, ...booked].flatMap(({ projectId }) => projectId ?? []).toSorted())) {
    const { stage, displayName } = await projectOf(context, id, true);
    if (stage === 'Closed') throw conflict(`项目“${displayName}”已结项，记入它的物资不能作废。确需更正，请先重开项目`);
  }
}
