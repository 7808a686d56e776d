import { eq, sql } from 'drizzle-orm';
import { fieldOf, fieldsOf, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { CLEARED } from '@/domain/terms/approval';
import { openCase, type Case } from '../approval/case';
import { carryOut, judge } from '../approval/dispatch';
import type { Authority, Change, Context, RecordType, Row } from '../context';
import { driverOf } from '../database/database';
import { only } from '../database/rows';
import { applyEmbedded, planEmbedded, type EmbeddedPlan } from '../files/embedded';
import { eraseDeleted } from '../privacy/erase';
import { eraseDiscussion } from '../privacy/messages';
import {
  applyAttachments,
  NO_ATTACHMENTS,
  planAttachments,
  removeAttachments,
  type AttachmentPlan,
} from '../records/attachments';
import { insertWithNextCode } from '../records/codes';
import { derivedRows } from '../records/derived-rows';
import { present } from '../records/get';
import { announceChange, recordHistory } from '../records/history';
import { deleteLines, storeLines } from '../records/lines';
import { changeOf, columnValues, creationOf, errorsOf, newRow, planValues } from '../records/new-rows';
import { findRow } from '../records/read';
import { refuseDuplicates, refuseIfReferredTo, refuseUnknownReferences } from '../records/references';
import { refuseUnlessOwn } from '../records/scope';
import { ATTACHMENTS, snapshotOf } from '../records/serialise';
import { isWholeInOneRow } from '../records/whole-rows';
import { withRegion } from '../reference/regions';
import { conflict, invalid } from '../refusal';
import { withAnswers } from './answers';
import { newIds } from './bulk-insert';

// The one pipeline: authorise (the route did), validate, rules, write, history, events. `records` is its door.

export type WriteInput = Record<string, unknown> & { attachmentIds?: string[] };

export interface Writer {
  context: Context;
  type: RecordType;
  authority: Authority;
}

/** A record's values as the input and the type's rules make them. */
export async function plan({ context, type, authority }: Writer, given: WriteInput, before?: Row): Promise<Change> {
  const { record, rules } = type;
  const placed = await withAnswers(context, record, await withRegion(context, record, given, before), before);
  const input = (await rules.resolve?.(context, placed, before)) ?? placed;
  const values = planValues(context, type, input, before);
  const change = before ? changeOf(record, before, values, authority) : creationOf(record, values, authority);
  const derived = await rules.derive?.(context, change);
  return derived ? changeOf(record, before, { ...change.values, ...derived }, authority) : change;
}

export async function check({ context, type }: Writer, change: Change): Promise<void> {
  const errors = errorsOf(type, change.values, 'draft');
  if (errors.length > 0) throw invalid(errors);
  await refuseUnknownReferences(context, type, change);
  await refuseDuplicates(context, type, change);
  await type.rules.check?.(context, change);
}

async function finishWrite(
  { context, type }: Writer,
  id: RecordId,
  change: Change,
  files: AttachmentPlan,
  embedded: EmbeddedPlan,
): Promise<void> {
  const { record, rules } = type;
  await applyAttachments(context, record, id, files);
  await applyEmbedded(context, record, id, embedded);
  await storeLines(context, type, id, change);
  await rules.afterWrite?.(context, { ...change, id, files });

  const hasFileChanges = files.added.length + files.removed.length > 0;
  const changedPart = (values: Record<string, unknown>, fileNames: string[]): Record<string, unknown> => ({
    ...snapshotOf(record, values, change.changed),
    ...(hasFileChanges && { [ATTACHMENTS]: fileNames }),
  });
  const entry = {
    id,
    before: changedPart(change.before ?? {}, files.namesBefore),
    after: changedPart(change.values, files.namesAfter),
  };
  await recordHistory(context, record, change.before ? 'Update' : 'Create', [entry]);
}

/** `isLast` if nothing follows in its transaction. */
export async function createRecord(
  writer: Writer,
  input: WriteInput,
  authorId: number | null,
  isLast = false,
): Promise<Dto> {
  const { context, type } = writer;
  const change = await plan(writer, input);
  await check(writer, change);
  const files = input.attachmentIds
    ? await planAttachments(context, type.record, null, input.attachmentIds)
    : NO_ATTACHMENTS;
  const embedded = await planEmbedded(context, type.record, change);
  const added = newRow(context, type.record, only(await newIds(context, type, 1)), change.values, undefined, authorId);
  await insertWithNextCode(context, type, added);
  const pipeline = driverOf(context.tx);
  const sentBefore = pipeline.sentCount;
  await finishWrite(writer, added.id, change, files, embedded);
  await announceChange(context, type.record, 'dataCreated', added);
  // If only its history followed the row, it has no lines or files for the reply to fetch.
  const isBare = pipeline.sentCount === sentBefore + 1;
  const reply = (): Promise<Dto> => present(context, type, added.id);
  return isLast && isBare && isWholeInOneRow(type) ? pipeline.commitWith(reply) : reply();
}

const storeVersion = ({ context, type: { table } }: Writer, id: RecordId, values: WriteInput): Promise<void> =>
  derivedRows(context, table).set(eq(table.id, id), {
    ...values,
    version: sql`${table.version} + 1`,
    lastModificationTime: context.now,
  });

async function lockForChange(
  { context, type, authority }: Writer,
  id: RecordId,
): Promise<{ row: Row; approval?: Case }> {
  if (!type.record.approval) {
    const row = await findRow(context, type, id, true, authority);
    refuseUnlessOwn(context, type.record, row);
    return { row };
  }
  const approval = await openCase(context, type, id, authority);
  return { row: approval.row, approval };
}

export async function updateRecord(
  writer: Writer,
  id: RecordId,
  input: WriteInput,
  { version, cause }: { version?: number | null; cause?: string },
): Promise<Dto> {
  const { context, type, authority } = writer;
  const { record } = type;
  const { row: before, approval } = await lockForChange(writer, id);
  const change = await plan(writer, input, before);
  const files = input.attachmentIds ? await planAttachments(context, record, id, input.attachmentIds) : NO_ATTACHMENTS;
  const fields = [...change.changed].map((name) => fieldOf(record, name));
  const hasChanges = fields.length + files.added.length + files.removed.length > 0;

  // Follow-up fields and added files are allowed in states where nothing else may change.
  // A save that changes nothing, such as one sent twice, is judged by the fields that it names.
  const judged = hasChanges
    ? fields
    : fieldsOf(record).flatMap(([name, field]) => (input[name] === undefined ? [] : field));
  const isAmendment = judged.every((field) => field.followUp) && files.removed.length === 0;
  const event = isAmendment || authority !== 'caller' ? 'Amend' : 'Update';
  const step = approval && (await judge(context, approval, { type: event, by: approval.actor }));
  if ((version ?? before.version) !== before.version)
    throw conflict('这条记录在您打开之后已被其他人修改，请核对最新内容后再保存');
  if (!hasChanges) return present(context, type, id);

  await check(writer, change);
  const embedded = await planEmbedded(context, record, change);
  const columns = Object.entries(columnValues(record, change.values));
  await storeVersion(
    writer,
    id,
    Object.fromEntries(columns.filter(([name]) => change.changed.has(name) || name === 'searchKey')),
  );
  await finishWrite(writer, id, change, files, embedded);
  await announceChange(context, record, 'dataUpdated', { ...before, ...change.values });
  if (approval && step?.effects.length) {
    const row = await findRow(context, type, id, false, 'effect');
    const labels = [...change.changed].map(
      (name) => (change.values[name] === null ? CLEARED : '') + fieldOf(record, name).label,
    );
    const detail = [...labels, ...(files.added.length > 0 ? ['附件'] : [])].join('、') + (cause ? `，${cause}` : '');
    await carryOut(context, { ...approval, row, rows: [row] }, { ...step, detail });
  }
  return present(context, type, id);
}

export async function setValues(writer: Writer, before: Row, values: WriteInput): Promise<Row> {
  const { context, type, authority } = writer;
  const { record } = type;
  const change = changeOf(record, before, { ...before, ...values }, authority);
  await refuseDuplicates(context, type, change);
  await announceChange(context, record, 'dataUpdated', before);
  if (change.changed.size === 0) return before;
  await storeVersion(writer, before.id, values);
  const part = (of: WriteInput): WriteInput => Object.fromEntries([...change.changed].map((name) => [name, of[name]]));
  await recordHistory(context, record, 'Update', [{ id: before.id, before: part(before), after: part(values) }]);
  return { ...before, ...values, version: before.version + 1 };
}

export async function deleteRecord(writer: Writer, id: RecordId): Promise<null> {
  const { context, type, authority } = writer;
  const { record, table, rules } = type;
  const { row, approval } = await lockForChange(writer, id);
  const step = approval && (await judge(context, approval, { type: 'Delete', by: approval.actor }));
  await rules.beforeDelete?.(context, row, authority);
  await deleteLines(context, record, row);
  await refuseIfReferredTo(context, type, row);
  if (approval && step) await carryOut(context, { ...approval, rows: [row] }, step);
  await removeAttachments(context, record, id);
  await derivedRows(context, table).remove(eq(table.id, id));
  await eraseDiscussion(context, record, [id]);
  await rules.afterDelete?.(context, row);
  await recordHistory(context, record, 'Delete', [{ id, before: { ...snapshotOf(record, row), code: row.code } }]);
  if (record.holdsPersonalData) await eraseDeleted(context, record, row);
  await announceChange(context, record, 'dataDeleted', row);
  return null;
}
