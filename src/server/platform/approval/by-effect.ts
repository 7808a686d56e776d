import { and, eq } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { groupBy } from '@/domain/values/group-by';
import { decide, phaseAccepts } from '@/machines/approval/decide';
import { NO_RUN } from '@/machines/approval/steps';
import type { Context, RecordType, Row } from '../context';
import { insertMany, only } from '../database/rows';
import { conflict } from '../refusal';
import { runItems } from '../schema/approval';
import { asFoundation } from '../tenancy/acting';
import { openCase } from './case';
import { dispatch } from './commands';
import { appendLog } from './log';
import { takeRevisions } from './revisions';
import { storePhase } from './store';

// What one record's effect does to the approval of others.

/** The record whose approval covers others: its reviewers signed the rows that they are made from. */
export interface Covering {
  record: Declaration;
  row: Pick<Row, 'id' | 'code'>;
}

/**
 * Approves and seals new drafts under another record's run, or in a trial that is rolled back, under none.
 * Their checks and effects are the caller's to run.
 */
export async function approveUnder(context: Context, type: RecordType, rows: Row[], by?: Covering): Promise<void> {
  const [{ tx }, { record }] = [context, type];
  for (const [phase, alike] of groupBy(rows, ({ auditPhase }) => auditPhase ?? 'Draft')) {
    const outcome = decide({ phase, run: NO_RUN }, { type: 'ApproveUnder' });
    if (outcome.objection) throw conflict(outcome.objection.reason);
    await storePhase(context, { type, rows: alike }, outcome);
  }
  if (!by) return;
  const isItsRun = and(
    eq(runItems.hostType, hostTypeOf(by.record)),
    eq(runItems.hostId, String(by.row.id)),
    runItems.isLatest,
  );
  const { runId } = only(await tx.select().from(runItems).where(isItsRun));
  const ids = rows.map(({ id }) => id);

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

/** Voids an approved record, or withdraws one under review however far it has come. Any other stays as it is. */
export async function callOff(given: Context, type: RecordType, id: RecordId, opinion: string): Promise<void> {
  const context = await asFoundation(given, given.caller);
  const approval = await openCase(context, type, id, 'effect');
  if (phaseAccepts(approval.position.phase, 'CallOff')) await dispatch(context, approval, { type: 'CallOff', opinion });
}
