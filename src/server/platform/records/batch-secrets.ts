import { and, eq, isNotNull, ne, notExists, type SQL } from 'drizzle-orm';
import type { Context } from '../context';
import { logs, runs, tasks } from '../schema/approval';

/**
 * The log rows, among `where`, that speak of a whole batch which the caller sees only part of: a partner reads its own
 * children's records, but not what was said of the others in the foundation's batch.
 */
export async function aboutOthers({ tx, caller }: Context, where: SQL | undefined): Promise<Set<string>> {
  if (caller.isStaff) return new Set();
  const held = tx
    .select()
    .from(tasks)
    .where(and(eq(tasks.runId, runs.id), eq(tasks.userId, caller.userId)));
  const found = await tx
    .select({ hash: logs.hash })
    .from(logs)
    .innerJoin(runs, eq(runs.id, logs.runId))
    .where(and(where, isNotNull(logs.batchDigest), ne(runs.applicantUnitId, caller.unit.id), notExists(held)));
  return new Set(found.map(({ hash }) => hash));
}
