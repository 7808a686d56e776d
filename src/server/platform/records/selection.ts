import { nameOf } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { MAX_SELECTION } from '@/domain/wire/params';
import type { Context, RecordType } from '../context';
import { conflict, invalidField } from '../refusal';
import { columnOf } from '../schema/record-table';
import { matching, orderOf, type Query } from './filters';
import { indexed } from './indexed';

export interface Selected<Key extends RecordId = RecordId> {
  ids: Key[];
  versions?: number[];
}

/** One statement, so that rows which move while it is read are neither skipped nor repeated, as they are across pages. */
export async function selectAll(
  context: Context,
  type: RecordType,
  query: Query & { sorting?: string },
): Promise<{ id: RecordId; version: number; name: string }[]> {
  const { record, table } = type;
  const rows = await context.tx
    .select({ id: table.id, version: table.version, code: table.code, title: columnOf(table, record.title) })
    .from(table)
    .where(matching(context, type, await indexed(context, type, query)))
    .orderBy(...orderOf(type, query.sorting))
    .limit(MAX_SELECTION + 1);
  if (rows.length > MAX_SELECTION) throw conflict(`一次最多选择 ${MAX_SELECTION} 条，请先缩小筛选范围`);
  return rows.map(({ id, version, code, title }) => ({
    id: id as RecordId,
    version: version as number,
    name: nameOf(record, { code, [record.title]: title }),
  }));
}

/** Tells a row that is no longer what the person selected. Without versions, none is. */
export function changedSince({ ids, versions }: Selected): (row: { id: RecordId; version: number }) => boolean {
  if (!versions) return () => false;
  if (versions.length !== ids.length) throw invalidField('versions', 'versions 应与所选的记录一一对应');
  const seen = new Map(ids.map((id, index) => [String(id).toLowerCase(), versions[index]]));
  return ({ id, version }) => seen.get(String(id)) !== version;
}

export const CHANGED_SINCE = '勾选之后被修改过，请核对后重新勾选';
