import { and, eq, isNotNull, ne, notExists, type SQL } from 'drizzle-orm';
import type { Context, Row } from '../context';
import { logs, runs, tasks } from '../schema/approval';

/**
 * The record's log rows, among `where`, whose opinions the caller may not read, each with whether it is of a batch. An
 * opinion is written to whoever asked. So a partner gets none on what the foundation submitted, unless the record is the
 * partner's own to correct; and even then none on a batch, which speaks of others' records too.
 */
export async function closedOpinions(
  { tx, caller }: Context,
  { ownerUnitId }: Pick<Row, 'ownerUnitId'>,
  where: SQL | undefined,
): Promise<Map<string, { isOfBatch: boolean }>> {
  if (caller.isStaff) return new Map();
  const held = tx
    .select()
    .from(tasks)
    .where(and(eq(tasks.runId, runs.id), eq(tasks.userId, caller.userId)));
  const isClosed = ownerUnitId === caller.unit.id ? isNotNull(logs.batchDigest) : undefined;
  const found = await tx
    .select({ hash: logs.hash, batchDigest: logs.batchDigest })
    .from(logs)
    .innerJoin(runs, eq(runs.id, logs.runId))
    .where(and(where, isClosed, ne(runs.applicantUnitId, caller.unit.id), notExists(held)));
  return new Map(found.map(({ hash, batchDigest }) => [hash, { isOfBatch: batchDigest !== null }]));
}
