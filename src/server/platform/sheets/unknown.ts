import type { ImportReport } from '@/domain/files/imports';
import type { Context, RecordType } from '../context';
import { may } from '../records/scope';
import { invalidField } from '../refusal';
import { records } from '../writing/records';
import type { Entry } from './entries';

const MOST = 50;

/** What the rows name that the caller could make, and makes it if asked. The import rolls it back unless it goes through. */
export async function offerUnknown(
  context: Context,
  { rules }: RecordType,
  entries: Entry[],
  create = false,
): Promise<ImportReport['unknown']> {
  const rows = entries.map(({ values }) => values);
  const named = await rules.namedInImport?.(context, rows);
  const offered = (named ?? []).filter(({ type }) => may(context.caller, 'Create', type.record));
  if (create && offered.length > MOST)
    throw invalidField('createUnknown', `要新建的有 ${offered.length} 个，多半是列对应错了。一次最多新建 ${MOST} 个`);
  if (create) {
    for (const { type, input } of offered) await records(context, type).create(input);
    // The rows are read again, now that what they name exists.
    await rules.namedInImport?.(context, rows);
  }
  return offered.slice(0, MOST + 1).map(({ type, name }) => ({ label: type.record.label, name }));
}
