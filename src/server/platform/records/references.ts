import { and, eq, ne, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { AUDITORS } from '@/domain/identity/engagement';
import { fieldOf, titleOf, type Declaration } from '@/domain/records/declaration';
import { isSensitive, type RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { Caller, Change, Context, RecordTable, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { advisoryLock } from '../database/database';
import { preparedSelect } from '../database/prepared';
import { conflict, invalidField, taken } from '../refusal';
import { columnOf, referenceListsOf, referencesOf, storedType, storedTypes } from '../schema/record-table';
import { isAuditor, isNoAuditor } from '../tenancy/auditors';
import { isChoosable } from './dictionary-values';
import { inScope } from './scope';

// The database enforces keys and uniqueness. These checks come first, to name the record that is in the way.

export const nameOf = (record: Declaration, row: Row): string =>
  (record.approval && row.code) ?? `“${titleOf(record, row)}”`;

/** A refusal must not tell a partner the name of another organisation's record. */
export function nameFor({ isStaff, unit }: Caller, record: Declaration, row: Row): string {
  return isStaff || row.ownerUnitId === unit.id
    ? `${record.label} ${nameOf(record, row)}`
    : `另一条${record.label}记录`;
}

export async function refuseUnknownReferences(
  { tx, caller }: Context,
  { record, rules }: Pick<RecordType, 'record'> & Partial<RecordType>,
  { values, changed }: Pick<Change, 'values' | 'changed'>,
): Promise<void> {
  for (const [name, to] of [...referencesOf(record), ...referenceListsOf(record)]) {
    if (!changed.has(name) || values[name] === null || rules?.ownReferences?.includes(name)) continue;
    const field = fieldOf(record, name);
    const isForAuditors = field.kind === 'ref' && field.among === AUDITORS;
    // The caller was found a moment ago.
    if (to === 'user' && values[name] === caller.userId && caller.isStaff && !isForAuditors) continue;
    const target = storedType(to);
    const ids = [...new Set([values[name]].flat())];
    const isOffered = and(isAnyOf(target.table.id, ids), inScope(caller, target), isChoosable(field));
    const fits = to === 'user' ? (isForAuditors ? isAuditor : isNoAuditor)(target.table.id) : undefined;
    if ((await tx.$count(target.table, and(isOffered, fits))) === ids.length) continue;
    if (!fits || (await tx.$count(target.table, isOffered)) < ids.length)
      throw invalidField(name, `所选的${field.label}不存在`);
    throw invalidField(name, isForAuditors ? '所选的用户没有担任“审计师”角色' : `审计师不能担任${field.label}`);
  }
}

/** Among which rows a unique value must be unique. */
export const holdsItsKeys = ({ record, table }: RecordType): SQL | undefined =>
  record.approval ? ne(columnOf(table, 'auditPhase'), 'Voided') : undefined;

export function describeKey(record: Declaration, names: readonly string[], values: Record<string, unknown>): string {
  const shown = names.filter((name) => fieldOf(record, name).kind !== 'integer' || !fieldOf(record, name).internal);
  const described = shown.map((name) => {
    const field = fieldOf(record, name);
    return isSensitive(field) ? field.label : `${field.label}“${String(values[name])}”`;
  });
  return described.join('、');
}

const holderOfKey = memoised((type: RecordType) =>
  memoised((names: readonly string[]) => {
    const { table } = type;
    const same = names.map((name) => eq(columnOf(table, name), sql.placeholder(name)));
    const isOther = sql`${table.id} is distinct from ${sql.placeholder('id')}`;
    return preparedSelect<Pick<Row, 'id'>>({ id: table.id }, (query) =>
      // Spelt out, since a prepared plan can use the partial index only if it sees the value.
      query.from(table).where(and(...same, holdsItsKeys(type)?.inlineParams(), isOther)),
    );
  }),
);

export async function refuseDuplicates(
  { tx, caller }: Context,
  type: RecordType,
  { before, values, changed }: Change,
): Promise<void> {
  const { record, table } = type;
  for (const names of record.unique ?? []) {
    if (!names.some((name) => changed.has(name)) || names.some((name) => values[name] === null)) continue;
    const [found] = await holderOfKey(type)(names)(tx, { ...values, id: before?.id ?? null });
    const [other] = found ? await tx.select().from(table).where(eq(table.id, found.id)) : [];
    if (other)
      throw taken(
        names.at(-1) ?? '',
        `${describeKey(record, names, values)}已用于${nameFor(caller, record, other as Row)}`,
      );
  }
}

/** The records that refer to a row, in words. */
export async function referrersOf(
  { tx, caller }: Context,
  { record }: Pick<RecordType, 'record'>,
  row: Row,
): Promise<string[]> {
  const referrers: string[] = [];
  for (const { record: other, table } of storedTypes()) {
    const toThis = (references: [string, string][]): PgColumn[] =>
      references.flatMap(([name, to]) => (to === record.name ? [columnOf(table, name)] : []));
    const conditions = [
      ...toThis(referencesOf(other)).map((column) => eq(column, row.id)),
      ...toThis(referenceListsOf(other)).map((column) => sql`${column} @> ${JSON.stringify([row.id])}::jsonb`),
    ];
    for (const where of conditions) {
      const examples = (await tx.select().from(table).where(where).limit(3)) as Row[];
      if (examples.length === 0) continue;
      const total = await tx.$count(table, where);
      referrers.push(
        !caller.isStaff
          ? other.label
          : `${other.label} ${examples.map((example) => nameOf(other, example)).join('、')}${total > 3 ? ` 等 ${total} 条` : ''}`,
      );
    }
  }
  return referrers;
}

export async function refuseIfReferredTo(context: Context, type: Pick<RecordType, 'record'>, row: Row): Promise<void> {
  const referrers = await referrersOf(context, type, row);
  if (referrers.length > 0)
    throw conflict(`${nameOf(type.record, row)}不能删除，这些记录还在引用它：${[...new Set(referrers)].join('；')}`);
}

/** For a type whose rows form a tree by `parentId`. */
export async function refuseCycle(
  { tx, tenantId }: Context,
  table: RecordTable,
  id: RecordId,
  parentId: RecordId | null,
): Promise<void> {
  // Two moves that are each harmless can close a loop together.
  await advisoryLock(tx, tenantId, 'trees');
  for (let ancestor: unknown = parentId; ancestor;) {
    if (ancestor === id) throw invalidField('parentId', '上级不能是它自己或它的下级');
    const [row] = await tx
      .select({ parentId: columnOf(table, 'parentId') })
      .from(table)
      .where(eq(table.id, ancestor));
    ancestor = row?.parentId;
  }
}
