import { compileFunction } from 'node:vm';
import {
  Column,
  getTableColumns,
  getTableName,
  Name,
  Param,
  Placeholder,
  SQL,
  sql,
  StringChunk,
  Subquery,
  Table,
  type DriverValueDecoder,
  type QueryWithTypings,
  type SQLChunk,
} from 'drizzle-orm';
import { CasingCache } from 'drizzle-orm/casing';
import { NodePgDatabase, NodePgSession } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgSelectConfig, type SelectedFields, type SelectedFieldsOrdered } from 'drizzle-orm/pg-core';
import { LRUCache } from 'lru-cache';
import type { PoolClient } from 'pg';
import { memoised } from '@/domain/values/memoised';
import type { Pipeline } from './pipeline';

// Drizzle inspects every part of a statement and every cell of a reply anew, which took a quarter of a call's time.
// These give the same text and rows for the common parts, and leave the others to it.

const casing = new CasingCache('snake_case');
const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const namesOf = memoised((column: Column) => {
  const bare = quoted(casing.getColumnCasing(column));
  return { bare, full: `${quoted(getTableName(column.table))}.${bare}` };
});

type Part = string | SelectedFieldsOrdered[number]['field'];

/** The fields in order, with each run of plain columns as one text. */
function collect(fields: SelectedFields, form: 'bare' | 'full', into: Part[] = []): Part[] {
  for (const field of Object.values(fields)) {
    const last = into.at(-1);
    if (field instanceof Column) {
      if (typeof last === 'string') into[into.length - 1] = `${last}, ${namesOf(field)[form]}`;
      else into.push(namesOf(field)[form]);
    } else if (field instanceof Table) collect(getTableColumns(field) as SelectedFields, form, into);
    else if (field instanceof SQL || field instanceof SQL.Aliased || field instanceof Subquery) into.push(field);
    else collect(field, form, into);
  }
  return into;
}

class Dialect extends PgDialect {
  override buildSelectQuery(config: PgSelectConfig): SQL {
    const parts = (): SelectedFieldsOrdered =>
      collect(config.fields as SelectedFields, config.joins?.length ? 'full' : 'bare').map((part) => ({
        path: [],
        field: typeof part === 'string' ? sql.raw(part) : part,
      }));
    return super.buildSelectQuery({
      ...config,
      fieldsFlat: config.fieldsFlat ?? parts(),
      // Spelt out, so that a kept plan knows that one row is enough.
      limit: config.limit === 1 ? (sql.raw('1') as never) : config.limit,
    });
  }

  override sqlToQuery(statement: SQL, invokeSource?: 'indexes'): QueryWithTypings {
    if (invokeSource) return super.sqlToQuery(statement, invokeSource);
    const params: unknown[] = [];
    return { sql: this.#textOf(statement, params), params };
  }

  #textOf(chunk: SQLChunk, params: unknown[]): string {
    if (chunk === undefined) return '';
    if (chunk instanceof StringChunk) return chunk.value.join('');
    if (chunk instanceof SQL && !Reflect.get(chunk, 'shouldInlineParams')) {
      let text = '';
      for (const part of chunk.queryChunks) text += this.#textOf(part, params);
      return text;
    }
    if (chunk instanceof Column) return namesOf(chunk).full;
    if (chunk instanceof Table) return quoted(getTableName(chunk));
    if (Array.isArray(chunk)) return `(${chunk.map((item) => this.#textOf(item, params)).join(', ')})`;
    if (chunk instanceof Name) return quoted(chunk.value);
    if (typeof chunk !== 'object') return `$${params.push(chunk)}`;
    if (chunk instanceof Param && !(chunk.value instanceof Placeholder)) {
      const value: unknown = chunk.value === null ? null : chunk.encoder.mapToDriverValue(chunk.value);
      if (!(value instanceof SQL)) return `$${params.push(value)}`;
    }
    const rest = new SQL([chunk]).toQuery({
      casing,
      escapeName: quoted,
      escapeParam: (no) => `$${no + 1}`,
      escapeString: (text) => this.escapeString(text),
      paramStartIndex: { value: params.length },
    });
    for (const param of rest.params) params.push(param);
    return rest.sql;
  }
}

export const dialect: PgDialect = new Dialect({ casing: 'snake_case' });

type Decoder = DriverValueDecoder<unknown, unknown>;
type RowsMapper = (rows: unknown[][]) => unknown;

type RowMaker = (cells: unknown[], decoders: Decoder[]) => unknown;

/** An object literal is many times faster to make than an object filled key by key. The keys are the code's, never a user's. */
const rowMakers = new LRUCache<string, RowMaker>({
  max: 1000,
  memoMethod(keys) {
    const entries = keys
      .split('\n')
      .map(
        (key, no) =>
          `${JSON.stringify(key)}: cells[${no}] === null ? null : of[${no}].mapFromDriverValue(cells[${no}])`,
      );
    return compileFunction(`return { ${entries.join(', ')} };`, ['cells', 'of']) as RowMaker;
  },
});

/** Undefined unless each field is a column or an expression under a name of its own. */
const mapperOf = memoised((fields: SelectedFieldsOrdered): RowsMapper | undefined => {
  const decoders: Decoder[] = [];
  for (const { path, field } of fields) {
    const decoder =
      field instanceof Column ? field : field instanceof SQL && (Reflect.get(field, 'decoder') as Decoder);
    if (!decoder || path.length !== 1) return undefined;
    decoders.push(decoder);
  }
  if (decoders.length === 0) return undefined;
  const make = rowMakers.memo(fields.map(({ path }) => path[0]).join('\n'));
  return (rows) => rows.map((cells) => make(cells, decoders));
});

type Session = NodePgSession<Record<string, never>, Record<string, never>>;

class MappingSession extends NodePgSession<Record<string, never>, Record<string, never>> {
  override prepareQuery = ((query, fields, name, isArrayMode, mapper) =>
    super.prepareQuery(
      query,
      fields,
      name,
      isArrayMode,
      mapper ?? (fields && mapperOf(fields)),
    )) as Session['prepareQuery'];
}

export function transactionOver(pipeline: Pipeline): NodePgDatabase & { $client: Pipeline } {
  // Drizzle asks no more of a client than its `query`.
  const session = new MappingSession(pipeline as unknown as PoolClient, dialect, undefined);
  return Object.assign(new NodePgDatabase(dialect, session, undefined), { $client: pipeline });
}
