import { and, eq, sql } from 'drizzle-orm';
import { hostTypeOf, takesAttachments, type Declaration, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { Context, RecordType } from '../context';
import { preparedSelect } from '../database/prepared';
import { only } from '../database/rows';
import { attachments } from '../schema/files';
import { listedAttachments, toAttachmentInfo } from './attachments';
import { findRow } from './read';
import { guardOf, isReadable, readsAll } from './scope';
import { ownColumn, presentWhole, wholeFields, type WholeRow } from './whole-rows';

const selectOf = memoised((type: RecordType) => {
  const { record, table } = type;
  const itsFiles = sql`host_type = ${hostTypeOf(record)} and host_id = ${ownColumn(type, 'id')}::text`;
  return preparedSelect<WholeRow & { hasFiles: boolean }>(
    { ...wholeFields(type), hasFiles: sql`exists (select from ${attachments} where ${itsFiles})` },
    (query) => query.from(table).where(eq(table.id, sql.placeholder('id'))),
  );
});

/** Whoever may read the record. Undefined if there is none. */
async function loadDto(context: Context, type: RecordType, id: RecordId): Promise<Dto | undefined> {
  const { record } = type;
  const [row] = await selectOf(type)(context.tx, { id });
  if (!row) return undefined;

  const dto = only(await presentWhole(context, type, [row]));
  if (takesAttachments(record)) {
    const files = row.hasFiles ? await listedAttachments(context, record, id) : [];
    dto.attachments = files.map((file) => Object.assign(toAttachmentInfo(file), guardOf(context.caller, record, file)));
  }
  return dto;
}

/** The reply of a call that has already found the record for its caller. */
export async function present<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
): Promise<Dto<D>> {
  return only([await loadDto(context, type, id)]) as Dto<D>;
}

export async function getRecord<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
): Promise<Dto<D>> {
  const { tx, caller } = context;
  const isOpen = readsAll(caller, type);
  const [dto, readable] = await Promise.all([
    loadDto(context, type, id),
    isOpen ? 0 : tx.$count(type.table, and(eq(type.table.id, id), isReadable(caller, type))),
  ]);
  const isPlain = isOpen && (dto?.auditPhase !== 'Draft' || dto.creatorUserId === caller.userId);
  if (dto && (isPlain || readable > 0)) return dto as Dto<D>;
  return present(context, type, (await findRow<Declaration>(context, type, id)).id);
}
