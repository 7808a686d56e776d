import { eq } from 'drizzle-orm';
import { fieldOf, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { CLEARED } from '@/domain/terms/approval';
import { openCase, type Case } from '../approval/case';
import { carryOut, judge } from '../approval/dispatch';
import type { Change, Context, RecordType, Row } from '../context';
import { insertMany, only } from '../database/rows';
import { applyEmbedded, planEmbedded, type EmbeddedPlan } from '../files/embedded';
import { eraseDeleted } from '../privacy/erase';
import {
  applyAttachments,
  NO_ATTACHMENTS,
  planAttachments,
  removeAttachments,
  type AttachmentPlan,
} from '../records/attachments';
import { newIds } from '../records/bulk-insert';
import { present } from '../records/get';
import { announceChange, recordHistory } from '../records/history';
import { deleteLines, storeLines } from '../records/lines';
import { changeOf, columnValues, errorsOf, newRow, nextCodes, planValues } from '../records/new-rows';
import { findRow, loadRows } from '../records/read';
import { refuseDuplicates, refuseIfReferredTo, refuseUnknownReferences } from '../records/references';
import { refuseUnlessOwn } from '../records/scope';
import { ATTACHMENTS, snapshotOf } from '../records/serialise';
import { withRegion } from '../reference/regions';
import { conflict, invalid } from '../refusal';
import { withAnswers } from './answers';

// The one pipeline: authorise (the route did), validate, rules, write, history, events.

export type WriteInput = Record<string, unknown> & { attachmentIds?: string[] };

async function resolve(
  context: Context,
  { record, rules }: RecordType,
  input: WriteInput,
  before?: Row,
): Promise<WriteInput> {
  const placed = await withAnswers(context, record, await withRegion(context, record, input, before), before);
  return (await rules.resolve?.(context, placed, before)) ?? placed;
}

async function plan(context: Context, type: RecordType, input: WriteInput, before?: Row): Promise<Change> {
  const change = changeOf(type.record, before, planValues(context, type, input, before));
  const derived = await type.rules.derive?.(context, change);
  return derived ? changeOf(type.record, before, { ...change.values, ...derived }) : change;
}

async function check(context: Context, type: RecordType, change: Change): Promise<void> {
  const errors = errorsOf(type, change.values, 'draft');
  if (errors.length > 0) throw invalid(errors);
  await refuseUnknownReferences(context, type, change);
  await refuseDuplicates(context, type, change);
  await type.rules.check?.(context, change);
}

async function finishWrite(
  context: Context,
  type: RecordType,
  id: RecordId,
  change: Change,
  files: AttachmentPlan,
  embedded: EmbeddedPlan,
): Promise<void> {
  const { record, rules } = type;
  await applyAttachments(context, record, id, files);
  await applyEmbedded(context, record, id, embedded);
  await storeLines(context, record, id, change);
  await rules.afterWrite?.(context, { ...change, id, files });

  const hasFileChanges = files.added.length + files.removed.length > 0;
  const changedPart = (values: Record<string, unknown>, fileNames: string[]): Record<string, unknown> => ({
    ...snapshotOf(record, Object.fromEntries([...change.changed].map((name) => [name, values[name]]))),
    ...(hasFileChanges && { [ATTACHMENTS]: fileNames }),
  });
  const entry = {
    id,
    before: changedPart(change.before ?? {}, files.namesBefore),
    after: changedPart(change.values, files.namesAfter),
  };
  await recordHistory(context, record, change.before ? 'Update' : 'Create', [entry]);
}

export async function createRecord(context: Context, type: RecordType, given: WriteInput): Promise<Dto> {
  const input = await resolve(context, type, given);
  const change = await plan(context, type, input);
  await check(context, type, change);
  const files = input.attachmentIds
    ? await planAttachments(context, type.record, null, input.attachmentIds)
    : NO_ATTACHMENTS;
  const embedded = await planEmbedded(context, type.record, change);
  const [code] = await nextCodes(context, type.record, 1);
  const added = newRow(context, type.record, only(await newIds(context, type, 1)), change.values, code);
  await insertMany(context.tx, type.table, [added]);
  await finishWrite(context, type, added.id, change, files, embedded);
  const dto = await present(context, type, added.id);
  await announceChange(context, type.record, 'dataCreated', { ...dto, ownerUnitId: added.ownerUnitId });
  return dto;
}

async function lockForChange(context: Context, type: RecordType, id: RecordId): Promise<{ row: Row; approval?: Case }> {
  if (!type.record.approval) {
    const row = await findRow(context, type, id, true);
    refuseUnlessOwn(context, type.record, row);
    return { row };
  }
  const approval = await openCase(context, type, id);
  return { row: approval.row, approval };
}

/** `version` is the one that the client read; null where it makes no difference, as when adding a file. */
export async function updateRecord(
  context: Context,
  type: RecordType,
  id: RecordId,
  version: number | null,
  given: WriteInput,
  /** A named command has checked a permission of its own, which stands in for the right to edit. */
  { isCommand = false } = {},
): Promise<Dto> {
  const { record, table } = type;
  const { row: before, approval } = await lockForChange(context, type, id);
  const input = await resolve(context, type, given, before);
  const change = await plan(context, type, input, before);
  const files = input.attachmentIds ? await planAttachments(context, record, id, input.attachmentIds) : NO_ATTACHMENTS;
  const fields = [...change.changed].map((name) => fieldOf(record, name));
  const hasChanges = fields.length + files.added.length + files.removed.length > 0;

  // Follow-up fields and added files are allowed in states where nothing else may change.
  const isAmendment = hasChanges && fields.every((field) => field.followUp) && files.removed.length === 0;
  const step =
    approval &&
    (await judge(context, approval, {
      type: isAmendment || isCommand ? 'Amend' : 'Update',
      by: { ...approval.actor, ...(isCommand && { canEdit: true, canOversee: true }) },
    }));
  if (version !== null && version !== before.version)
    throw conflict('这条记录在您打开之后已被其他人修改，请核对最新内容后再保存');
  if (!hasChanges) return present(context, type, id);

  await check(context, type, change);
  const embedded = await planEmbedded(context, record, change);
  const stamp = { version: before.version + 1, lastModificationTime: context.now };
  await context.tx
    .update(table)
    .set({ ...columnValues(record, change.values), ...stamp })
    .where(eq(table.id, id));
  await finishWrite(context, type, id, change, files, embedded);
  const row = only(await loadRows(context, type, [id]));
  await announceChange(context, record, 'dataUpdated', row);
  if (approval && step) {
    const labels = [...change.changed].map(
      (name) => (change.values[name] === null ? CLEARED : '') + fieldOf(record, name).label,
    );
    const detail = [...labels, ...(files.added.length > 0 ? ['附件'] : [])].join('、');
    await carryOut(context, { ...approval, row, rows: [row] }, { ...step, detail });
  }
  return present(context, type, id);
}

export async function deleteRecord(context: Context, type: RecordType, id: RecordId): Promise<null> {
  const { record, table, rules } = type;
  const { row, approval } = await lockForChange(context, type, id);
  const step = approval && (await judge(context, approval, { type: 'Delete', by: approval.actor }));
  await rules.beforeDelete?.(context, row);
  await deleteLines(context, record, row);
  await refuseIfReferredTo(context, type, row);
  if (approval && step) await carryOut(context, { ...approval, rows: [row] }, step);
  await removeAttachments(context, record, id);
  await context.tx.delete(table).where(eq(table.id, id));
  await rules.afterDelete?.(context, row);
  await recordHistory(context, record, 'Delete', [{ id, before: { ...snapshotOf(record, row), code: row.code } }]);
  if (record.holdsPersonalData) await eraseDeleted(context, record, row);
  await announceChange(context, record, 'dataDeleted', row);
  return null;
}
