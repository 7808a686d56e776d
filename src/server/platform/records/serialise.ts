import { sql } from 'drizzle-orm';
import type { FieldChange } from '@/domain/records/calls';
import { fieldsOf, lineFields, linesOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { isSecret, isSensitive, type Field, type RecordId } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { memoised } from '@/domain/values/memoised';
import { toYuan } from '@/domain/values/money';
import { mask } from '@/domain/values/text';
import type { Context, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { preparedSelect } from '../database/prepared';
import {
  columnOf,
  referenceListsOf,
  referencesOf,
  storedType,
  titleColumnFor,
  type StoredType,
} from '../schema/record-table';
import { copierOf } from './copier';

// Every copy of a record is made here: stored copies keep sensitive fields encrypted, and replies mask them.

type Values = Record<string, unknown>;

export function toStored({ runtime, tenantId }: TenantContext, field: Field, value: unknown): unknown {
  return isSensitive(field) && typeof value === 'string' ? runtime.vault.encryptField(tenantId, value) : value;
}

export function toWire(context: TenantContext, field: Field, value: unknown): unknown {
  const { runtime } = context;
  if (field.kind === 'structured' && field.lines && Array.isArray(value)) {
    const cells = lineFields(field.lines);
    return value.map((line: Values) => ({
      id: line.id,
      ...Object.fromEntries(cells.map(([name, cell]) => [name, toWire(context, cell, line[name])])),
    }));
  }
  if (field.kind === 'text' && field.sensitive && typeof value === 'string')
    return mask(runtime.vault.decrypt(value), field.masksWhole);
  return field.kind === 'money' && typeof value === 'number' ? toYuan(value) : (value ?? null);
}

const isKeptFrom = ({ caller }: Partial<Context>, { staffOnly }: Field): boolean =>
  staffOnly === true && caller?.isStaff === false;

/** The record's own values that are set, for history and revisions: all of them, or those named. */
export function snapshotOf(record: Declaration, values: Values, named?: ReadonlySet<string>): Values {
  const snapshot: Values = {};
  for (const [name, field] of fieldsOf(record))
    if ((!named || named.has(name)) && (values[name] ?? null) !== null && !isSecret(field) && !field.unsigned)
      snapshot[name] = values[name];
  // The same within lines, so that a column added to them later changes no signed record.
  for (const [name, lines] of linesOf(record).filter(([key]) => key in snapshot)) {
    snapshot[name] = (snapshot[name] as Values[]).map((line) =>
      Object.assign(snapshotOf(lines, line), { id: line.id }),
    );
  }
  return snapshot;
}

type Named = { id: RecordId; code: string; title: string };

const selectTitles = memoised(({ record, table }: StoredType) =>
  preparedSelect<Named>({ id: table.id, code: table.code, title: columnOf(table, record.title) }, (query) =>
    query.from(table).where(isAnyOf(table.id, sql.placeholder('ids'))),
  ),
);

/** For each of the rows, the titles of the records that it refers to. One query for each type referred to. */
export async function titlesOf(
  { tx }: TenantContext,
  record: Declaration,
  rows: Values[],
): Promise<Record<string, string>[]> {
  const references = [...referencesOf(record), ...referenceListsOf(record)];
  const titles = new Map<string, Map<unknown, Named>>();
  const asked = [...new Set(references.map(([, to]) => to))].map(async (typeName) => {
    const columns = references.filter(([, to]) => to === typeName);
    const ids = [...new Set(rows.flatMap((row) => columns.flatMap(([column]) => row[column] ?? [])))];
    if (ids.length === 0) return;
    const found = await selectTitles(storedType(typeName))(tx, { ids });
    titles.set(typeName, new Map(found.map((named) => [named.id, named])));
  });
  await Promise.all(asked);
  return rows.map((row) => {
    const own: Record<string, string> = {};
    for (const [column, to] of references) {
      const [value, known] = [row[column], titles.get(to)];
      const shown = titleColumnFor(record, column, to) === 'code' ? 'code' : 'title';
      const found = Array.isArray(value)
        ? value.flatMap((id) => known?.get(id)?.title ?? []).join('、')
        : known?.get(value)?.[shown];
      if (found) own[column] = found;
    }
    return own;
  });
}

const needsConverting = (field: Field): boolean =>
  field.staffOnly === true || isSensitive(field) || field.kind === 'money' || field.kind === 'structured';

/** The fields of a reply that `toDtos` converts, and the way to copy the others from a row. */
const shapeOf = memoised((record: Declaration) => {
  const fields = fieldsOf(record).filter(([, field]) => !isSecret(field));
  const converted = fields.filter(([, field]) => needsConverting(field));
  const own = ['creatorUserId', 'creationTime', 'lastModificationTime', 'titles'];
  const approval = record.approval ? ['auditPhase', 'auditStatus', 'isApproved'] : [];
  const keys = ['id', 'code', 'version', ...fields.map(([name]) => name), ...own, ...approval];
  return { converted, copy: copierOf(keys) };
});

export async function toDtos(
  context: TenantContext,
  record: Declaration,
  rows: Row[],
  knownTitles?: Dto['titles'][],
): Promise<Dto[]> {
  const titles = knownTitles ?? (await titlesOf(context, record, rows));
  const { converted, copy } = shapeOf(record);
  return rows.map((row, index) => {
    const dto = copy(row) as Dto;
    for (const [name, field] of converted)
      dto[name] = isKeptFrom(context, field) ? null : toWire(context, field, row[name]);
    dto.creationTime = row.creationTime.toISOString();
    dto.lastModificationTime = row.lastModificationTime?.toISOString() ?? null;
    dto.titles = titles[index] ?? {};
    return dto;
  });
}

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** JSON with its keys in order, since `jsonb` does not keep them in the order written. */
export function canonicalJson(value: unknown): string {
  if (isPlain(value) || (Array.isArray(value) && value.every(isPlain))) return JSON.stringify(value ?? null);
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'object' && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

export const changedFields = (record: Declaration, before: Values, after: Values): [string, Field][] =>
  fieldsOf(record).filter(([name]) => canonicalJson(before[name]) !== canonicalJson(after[name]));

/** A snapshot names its attachments under this key, as a list of file names. */
export const ATTACHMENTS = 'attachments';
const fileNames = (values: Values): string =>
  Array.isArray(values[ATTACHMENTS]) ? values[ATTACHMENTS].join('、') : '';

/** The differences within each pair of snapshots, as people read them. */
export async function describeChanges(
  context: TenantContext,
  record: Declaration,
  pairs: [Values, Values][],
): Promise<FieldChange[][]> {
  const titles = await titlesOf(context, record, pairs.flat());
  return pairs.map(([before, after], index) => {
    const changes = changedFields(record, before, after)
      .filter(([, field]) => !field.internal && !isKeptFrom(context, field))
      .map(([name, field]) => ({
        field: name,
        label: field.label,
        from: formatField(field, toWire(context, field, before[name]), titles[index * 2]?.[name]),
        to: formatField(field, toWire(context, field, after[name]), titles[index * 2 + 1]?.[name]),
      }));
    const files = { field: ATTACHMENTS, label: '附件', from: fileNames(before), to: fileNames(after) };
    return files.from === files.to ? changes : [...changes, files];
  });
}
