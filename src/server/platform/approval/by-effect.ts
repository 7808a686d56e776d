import { and, eq } from 'drizzle-orm';
import { fieldsOf, hostTypeOf, type Declaration, type Values } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { defaultOf } from '@/domain/records/read-field';
import type { AuditPhase } from '@/domain/terms/approval';
import { groupBy } from '@/domain/values/group-by';
import type { ApprovalEvent } from '@/machines/approval/checks';
import { decide, phaseAccepts, type Position } from '@/machines/approval/decide';
import { NO_RUN } from '@/machines/approval/steps';
import type { Context, RecordType, Row } from '../context';
import { insertMany, only } from '../database/rows';
import { writable } from '../records/derived-rows';
import { announceChange } from '../records/history';
import { nextCodes } from '../records/codes';
import { newRow } from '../records/new-rows';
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
  for (const [phase, alike] of groupBy(rows, ({ auditPhase }) => auditPhase ?? 'Draft'))
    await storePhase(context, { type, rows: alike }, outcomeOf(phase, { type: 'ApproveUnder' }));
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

function outcomeOf(phase: AuditPhase, event: ApprovalEvent): Position {
  const outcome = decide({ phase, run: NO_RUN }, event);
  if (outcome.objection) throw conflict(outcome.objection.reason);
  return outcome;
}

/**
 * Stores records that are `coveredBy` another as approved, with no history or seal of their own. Their values are in
 * stored form. Their checks and effects are the caller's to run.
 */
export async function insertCovered<D extends Declaration>(
  given: Context,
  { record, table }: RecordType<D>,
  rows: (Partial<Values<D>> & { id: string })[],
): Promise<Row<D>[]> {
  const context = await asFoundation(given, given.caller);
  const { phase } = outcomeOf('Draft', { type: 'ApproveUnder' });
  const codes = await nextCodes(context, record, rows.length);
  const defaults = Object.fromEntries(fieldsOf(record).map(([name, field]) => [name, defaultOf(field, context.now)]));
  const added = rows.map((row, index) =>
    Object.assign(newRow(context, record, row.id, { ...defaults, ...row }, codes[index], null), { auditPhase: phase }),
  );
  await insertMany(context.tx, writable(table), added);
  await announceChange(context, record, 'dataCreated', { ownerUnitId: context.caller.unit.id });
  return added as Row[] as Row<D>[];
}

/** Voids such records, as the one that covers them is voided. Their effects are the caller's to undo. */
export async function voidCovered(context: Context, type: RecordType, rows: Pick<Row, 'id'>[]): Promise<void> {
  await storePhase(context, { type, rows }, outcomeOf('Approved', { type: 'CallOff', opinion: '' }));
  await announceChange(context, type.record, 'dataUpdated', { ownerUnitId: null });
}

/** Voids an approved record, or withdraws one under review however far it has come. Any other stays as it is. */
export async function callOff(given: Context, type: RecordType, id: RecordId, opinion: string): Promise<void> {
  const context = await asFoundation(given, given.caller);
  const approval = await openCase(context, type, id, 'effect');
  if (phaseAccepts(approval.position.phase, 'CallOff')) await dispatch(context, approval, { type: 'CallOff', opinion });
}
