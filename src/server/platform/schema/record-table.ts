import {
  getTableColumns,
  sql,
  type $Type,
  type BuildColumns,
  type BuildExtraConfigColumns,
  type HasDefault,
  type NotNull,
  type SQL,
} from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  date,
  index,
  integer,
  jsonb,
  customType,
  numeric,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
  type ExtraConfigColumn,
  type PgColumn,
  type PgColumnBuilder,
  type PgColumnBuilderBase,
  type PgTableExtraConfigValue,
  type PgTableWithColumns,
  type PgTextBuilderInitial,
} from 'drizzle-orm/pg-core';
import { fieldsOf, hasDrafts, type Declaration, type Id, type IsNeverNull } from '@/domain/records/declaration';
import { hasDefault, hasIntegerId, type Field, type ValueOf } from '@/domain/records/fields';
import { auditPhases, statusOfPhase, type AuditPhase, type AuditStatus } from '@/domain/terms/approval';
import { chinaIso } from '@/domain/values/dates';
import { memoised } from '@/domain/values/memoised';
import type { RecordTable } from '../context';
import { idColumn, instant, snakeCase, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { searchIndexOf } from '../database/search-index';

const baseColumns = () => ({
  tenantId: tenantColumn(),
  code: text(),
  version: integer().notNull().default(1),
  /** The organisation whose scope it is in; null on a tenant-wide type. */
  ownerUnitId: integer(),
  creatorUserId: integer(),
  creationTime: instant().notNull().defaultNow(),
  lastModificationTime: instant(),
  /** The title's pinyin and initials, to search and sort by. */
  searchKey: text().notNull(),
});

const statusCases = Object.entries(statusOfPhase).flatMap(([phase, status]) =>
  status ? [`when '${phase}' then '${status}'`] : [],
);

// The status and the flag are generated, so nothing can set them apart from the phase.
const approvalColumns = () => ({
  auditPhase: text().$type<AuditPhase>().notNull().default('Draft'),
  auditStatus: text()
    .$type<AuditStatus>()
    .generatedAlwaysAs(sql.raw(`case audit_phase ${statusCases.join(' ')} end`)),
  isApproved: boolean()
    .notNull()
    .generatedAlwaysAs(sql`audit_phase = 'Approved'`),
});

const chinaInstant = customType<{ data: string; driverData: string }>({
  dataType: () => 'timestamp with time zone',
  fromDriver: chinaIso,
});

function columnFor(field: Field): PgColumnBuilderBase {
  switch (field.kind) {
    // An enum is text with a check, and money is bigint, because row-level security keeps indexes from the alternatives.
    case 'text':
    case 'richText':
    case 'choice':
      return text();
    case 'money':
      return bigint({ mode: 'number' });
    case 'integer':
      return integer();
    case 'date':
      return date();
    case 'decimal':
      return numeric({ precision: 14, scale: 2, mode: 'number' });
    case 'instant':
      return chinaInstant();
    case 'boolean':
      return boolean();
    case 'ref':
      return hasIntegerId(field.to) ? integer() : uuid();
    case 'image':
      return uuid();
    case 'structured':
      return jsonb();
  }
}

function declaredColumn(record: Declaration, field: Field): PgColumnBuilderBase {
  // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- every builder is one, with its own value type
  const column = columnFor(field) as PgColumnBuilder;
  if (!hasDefault(field)) return field.required && !hasDrafts(record) ? column.notNull() : column;
  return 'default' in field && field.kind !== 'date' ? column.notNull().default(field.default) : column.notNull();
}

type Builder<Value> = $Type<PgTextBuilderInitial<'', [string, ...string[]]>, Value>;
type FieldBuilder<D, F> =
  IsNeverNull<D, F> extends false
    ? Builder<ValueOf<F>>
    : F extends { default: unknown; kind: Exclude<Field['kind'], 'date'> }
      ? HasDefault<NotNull<Builder<ValueOf<F>>>>
      : NotNull<Builder<ValueOf<F>>>;
type Builders<D extends Declaration> = ReturnType<typeof baseColumns> & { id: HasDefault<NotNull<Builder<Id<D>>>> } & {
  -readonly [K in keyof D['fields'] as D['fields'][K] extends { virtual: true } ? never : K]: FieldBuilder<
    D,
    D['fields'][K]
  >;
} & (D extends { approval: object } ? ReturnType<typeof approvalColumns> : unknown);
type BuildersOf<D extends Declaration> = { [K in keyof Builders<D>]: Extract<Builders<D>[K], PgColumnBuilderBase> };
type TableOf<D extends Declaration> = PgTableWithColumns<{
  name: string;
  schema: undefined;
  dialect: 'pg';
  columns: BuildColumns<string, BuildersOf<D>, 'pg'>;
}> &
  Declaring<D>;

/** Lets the compiler find a table's declaration. No table has the property. */
export interface Declaring<D extends Declaration> {
  $declaration?: D;
}

export interface StoredType {
  record: Declaration;
  table: RecordTable;
}
const stored = new Map<string, StoredType>();

export const storedTypes = (): StoredType[] => [...stored.values()];

export function storedType(name: string): StoredType {
  const found = stored.get(name);
  if (!found) throw new Error(`No table was made for the record ${name}`);
  return found;
}

export const storedFields = memoised((record: Declaration): [string, Field][] =>
  fieldsOf(record).filter(([, field]) => !field.virtual),
);

export function columnOf(table: RecordTable, name: string): PgColumn {
  const column = (getTableColumns(table) as Record<string, PgColumn>)[name];
  if (!column) throw new Error(`The table has no column ${name}`);
  return column;
}

const keywordFieldsOf = (record: Declaration): string[] => [
  record.title,
  'searchKey',
  'code',
  ...(record.search ?? []),
];

export const keywordColumnsOf = ({ record, table }: StoredType): PgColumn[] =>
  keywordFieldsOf(record).map((name) => columnOf(table, name));

/** Gives a type that grows large an index of what its keyword searches, and of `others`. */
export function indexKeywords(record: Declaration, ...others: string[]): void {
  searchIndexOf(storedType(record.name).table, { id: [...keywordFieldsOf(record), ...others] });
}

/** The columns that hold another record's id, with the name of its type. */
export const referencesOf = memoised((record: Declaration): [column: string, to: string][] => {
  const declared = storedFields(record).flatMap(([name, field]): [string, string][] =>
    field.kind === 'ref' ? [[name, field.to]] : [],
  );
  return [...declared, ['creatorUserId', 'user']];
});

/** The column of the record referred to that stands for it here. */
export function titleColumnFor(record: Declaration, column: string, to: string): string {
  const field = record.fields[column];
  return field?.kind === 'ref' && field.byCode ? 'code' : storedType(to).record.title;
}

/** The columns that hold a list of ids. */
export const referenceListsOf = memoised((record: Declaration): [column: string, to: string][] =>
  storedFields(record).flatMap(([name, field]): [string, string][] =>
    field.kind === 'structured' && field.refs ? [[name, field.refs]] : [],
  ),
);

const oneOf = (name: string, values: string[]): SQL => sql.raw(`"${snakeCase(name)}" in ('${values.join("', '")}')`);

function constraintsOf(
  record: Declaration,
  tableName: string,
  columns: Record<string, ExtraConfigColumn>,
): PgTableExtraConfigValue[] {
  const column = (name: string): ExtraConfigColumn => columns[name] as ExtraConfigColumn;
  const named = (...names: string[]): string => [tableName, ...names.map(snakeCase)].join('_');
  const tenantId = column('tenantId');
  const [sortField] = record.sorting?.split(' ') ?? [];

  const choices = storedFields(record).flatMap(([name, field]) =>
    field.kind === 'choice' ? [check(named(name), oneOf(name, Object.keys(field.choices)))] : [],
  );
  const keys = [...referencesOf(record), ['ownerUnitId', 'organizationUnit'] as const].map(([name, to]) =>
    tenantKey(named(name), [tenantId, column(name)], storedType(to).table),
  );
  const uniques = (record.unique ?? []).map((names) => {
    const unique = uniqueIndex(`${named(...names)}_key`).on(tenantId, ...names.map(column));
    // A voided record frees its serial numbers for the one that corrects it.
    return record.approval ? unique.where(sql`audit_phase <> 'Voided'`) : unique;
  });
  return [
    primaryKey({ name: `${tableName}_pkey`, columns: [tenantId, column('id')] }),
    tenantPolicy(tenantId),
    ...choices,
    ...keys,
    ...uniques,
    ...('lineAmount' in record ? [index(`${named('parentId')}_idx`).on(tenantId, column('parentId'))] : []),
    ...(sortField ? [index(`${named(sortField)}_idx`).on(tenantId, column(sortField), column('id'))] : []),
    ...(record.approval
      ? [
          check(named('auditPhase'), oneOf('auditPhase', Object.keys(auditPhases))),
          uniqueIndex(`${named('code')}_key`).on(tenantId, column('code')),
          index(`${named('drafts')}_idx`)
            .on(tenantId, column('creatorUserId'))
            .where(sql`audit_phase = 'Draft'`),
        ]
      : []),
  ];
}

/** The table of a record type: its columns, checks, keys and row-level policy all follow from the declaration. */
export function recordTable<D extends Declaration>(
  record: D,
  extra?: (columns: BuildExtraConfigColumns<string, BuildersOf<D>, 'pg'>) => PgTableExtraConfigValue[],
): TableOf<D> {
  const tableName = `${snakeCase(record.name).replace(/(?<![aeiou])y$/, 'ie')}s`;
  const columns: Record<string, PgColumnBuilderBase> = {
    id: hasIntegerId(record.name) ? integer().generatedByDefaultAsIdentity() : idColumn(),
    ...baseColumns(),
    ...Object.fromEntries(storedFields(record).map(([name, field]) => [name, declaredColumn(record, field)])),
    ...(record.approval && approvalColumns()),
  };
  const table = pgTable(tableName, columns, (self) => [
    ...constraintsOf(record, tableName, self),
    ...(extra?.(self as BuildExtraConfigColumns<string, BuildersOf<D>, 'pg'>) ?? []),
  ]);
  // The columns are made in a loop, so drizzle cannot infer what `TableOf` says of them.
  const typed = table as unknown as TableOf<D> & RecordTable;
  stored.set(record.name, { record, table: typed });
  return typed;
}
