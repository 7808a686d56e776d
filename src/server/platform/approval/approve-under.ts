import { and, eq } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { Context, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { insertMany, only } from '../database/rows';
import { runItems } from '../schema/approval';
import { appendLog } from './log';
import { takeRevisions } from './revisions';

/** The record whose approval covers others: its reviewers signed the rows that they are made from. */
export interface Covering {
  record: Declaration;
  row: Pick<Row, 'id' | 'code'>;
}

/** Approves and seals new drafts under another record's run. Their checks and effects are the caller's to run. */
export async function approveUnder(
  context: Context,
  { record, table }: RecordType,
  rows: Row[],
  by: Covering,
): Promise<void> {
  const { tx } = context;
  const isItsRun = and(
    eq(runItems.hostType, hostTypeOf(by.record)),
    eq(runItems.hostId, String(by.row.id)),
    runItems.isLatest,
  );
  const { runId } = only(await tx.select().from(runItems).where(isItsRun));
  const ids = rows.map(({ id }) => id);
  await tx.update(table).set({ auditPhase: 'Approved' }).where(isAnyOf(table.id, ids));
  await insertMany(
    tx,
    runItems,
    ids.map((id) => ({ runId, hostType: hostTypeOf(record), hostId: String(id), isLatest: true })),
  );
  await takeRevisions(context, record, rows, 'Pass');
  const detail = `随${by.record.label} ${by.row.code} 一并通过`;
  await appendLog(context, record, rows, {
    runId,
    taskId: null,
    kind: 'Pass',
    nodeDesc: null,
    detail,
    phase: 'Approved',
    nodeIndex: null,
  });
}
