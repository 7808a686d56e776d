import type { RecordId } from '@/domain/records/fields';
import type { BulkOutcome } from '@/domain/wire/params';
import type { Context, RecordType } from '../context';
import { advisoryLock } from '../database/database';
import { eachOnItsOwn } from '../http/route';
import { findRow } from '../records/read';
import { CHANGED_SINCE, changedSince, type Selected } from '../records/selection';
import { conflict } from '../refusal';
import { STAFFING } from './case';

/** A bulk action on a list's selection: each record on its own, and only as the person saw it. */
export function eachAsSelected<Key extends RecordId>(
  step: Parameters<typeof eachOnItsOwn>[0],
  type: RecordType,
  selected: Selected<Key>,
  work: (context: Context, id: Key) => Promise<unknown>,
): Promise<BulkOutcome> {
  const hasChanged = changedSince(selected);
  return eachOnItsOwn(step, selected.ids, async (context, id) => {
    if (selected.versions) {
      // In the order in which `openCase` takes the same two locks.
      if (type.record.approval) await advisoryLock(context.tx, context.tenantId, STAFFING, 'shared');
      if (hasChanged(await findRow(context, type, id, true))) throw conflict(CHANGED_SINCE);
    }
    return work(context, id);
  });
}
