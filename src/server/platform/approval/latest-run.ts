import { and, asc, count, eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { hostTypeOf } from '@/domain/records/declaration';
import { hasIntegerId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { RecordType, Row, TenantContext } from '../context';
import { builtOnce } from '../database/prepared';
import { only } from '../database/rows';
import { flowVersions, runItems, runs, tasks, type FlowVersion, type Run, type Task } from '../schema/approval';
import { columnOf } from '../schema/record-table';
import { isAbandoned } from './abandoned';
import { coveringOf } from './covering';

/** The records that a run covers. */
export function isInRun({ record, table }: RecordType, runId: string | SQLWrapper): SQL {
  const idType = sql.raw(hasIntegerId(record.name) ? 'integer' : 'uuid');
  // An array, since just after an import the planner has no statistics and would run a join's inner side for each row.
  return sql`${table.id} = any(array(select host_id::${idType} from ${runItems} where run_id = ${runId} and is_latest))`;
}

/** A record that was voided alone has left its batch behind. */
export const movesWith = (type: RecordType, runId: string | SQLWrapper, phase: unknown): SQL | undefined =>
  and(isInRun(type, runId), eq(columnOf(type.table, 'auditPhase'), phase));

// Each statement finds the run by itself, so that the three take one round trip.
const ITS_RUN = sql`(select run_id from ${runItems} own
  where own.host_type = ${sql.placeholder('hostType')} and own.host_id = ${sql.placeholder('hostId')} and own.is_latest)`;

const selectRun = memoised((type: RecordType) =>
  builtOnce((tx) =>
    tx
      .select({ run: runs, flow: flowVersions, applicantHasLeft: isAbandoned([type]).mapWith(Boolean) })
      .from(runs)
      .innerJoin(flowVersions, eq(flowVersions.id, runs.flowVersionId))
      .where(eq(runs.id, ITS_RUN)),
  ),
);

const selectTasks = builtOnce((tx) => tx.select().from(tasks).where(eq(tasks.runId, ITS_RUN)).orderBy(asc(tasks.no)));

const selectSize = memoised((type: RecordType) =>
  builtOnce((tx) =>
    tx
      .select({ size: count() })
      .from(type.table)
      .where(movesWith(type, ITS_RUN, sql.placeholder('phase'))),
  ),
);

/** The record's latest run, unless it was withdrawn. */
export async function latestRun(
  { tx }: TenantContext,
  type: RecordType,
  row: Row,
): Promise<{ run: Run; flow: FlowVersion; tasks: Task[]; runSize: number; applicantHasLeft: boolean } | undefined> {
  const phase = row.auditPhase ?? 'Draft';
  if (phase === 'Draft') return undefined;
  const own = { hostType: hostTypeOf(type.record), hostId: String(row.id) };
  const host = coveringOf(type.record, row) ?? own;
  const [[found], runTasks, sizes] = await Promise.all([
    selectRun(type)(tx, host),
    selectTasks(tx, host),
    host.hostType === own.hostType ? selectSize(type)(tx, { ...host, phase }) : [{ size: 1 }],
  ]);
  return found && { ...found, tasks: runTasks, runSize: only(sizes).size };
}
