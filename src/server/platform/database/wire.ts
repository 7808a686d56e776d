import { Query, types, type Connection, type FieldDef, type PoolClient, type QueryConfig, type QueryResult } from 'pg';
import utils from 'pg/lib/utils.js';
import { serialize } from 'pg-protocol';
import { memoised } from '@/domain/values/memoised';
import { Plans } from './plans';

// The driver ends each statement with a Sync, which PostgreSQL answers in a packet of its own, and asks for its columns
// each time. Here a round trip has one Sync, and a prepared statement's columns are asked for once.

export type Sent = QueryConfig & { rowMode?: 'array' };
export type Done = (error: Error | undefined, result: QueryResult) => void;

/** Where a transaction's statements go. They are held until `flush`, and answered in order. */
export interface Line {
  readonly plans: Plans;
  write: (statement: Sent, done: Done) => void;
  flush: () => void;
}

type Parser = (text: string) => unknown;

interface Columns {
  fields: FieldDef[];
  parsers: Parser[];
}

interface Asked {
  statement: Sent;
  done: Done;
  /** Empty unless it is prepared. */
  name: string;
  isKnown: boolean;
  columns: Columns;
  result: QueryResult;
}

const NO_COLUMNS: Columns = { fields: [], parsers: [] };
const COMMAND_TAG = /^(\w+).*?(\d*)$/;
const stateOf = memoised((_client: PoolClient) => ({ plans: new Plans(), prepared: new Map<string, Columns>() }));

/** Statements under one Sync. When one fails PostgreSQL skips the rest, so they get its error. */
class Batch extends Query {
  readonly #asked: Asked[] = [];
  readonly #messages: Buffer[] = [];
  #completed = 0;
  /** The driver's own, where the database's address sets a `query_timeout`. */
  declare callback?: () => void;

  constructor(private readonly prepared: Map<string, Columns>) {
    super('');
  }

  add(statement: Sent, done: Done): void {
    // The parsers are kept with the name, and drizzle brings its own.
    const name = statement.name ? statement.name + (statement.types ? '+' : '') : '';
    const known = this.prepared.get(name);
    const bind = serialize.bind({ statement: name, values: statement.values, valueMapper: utils.prepareValue });
    // It may exist though it has never run to its end.
    if (name && !known) this.#messages.push(serialize.close({ type: 'S', name }));
    if (known) this.#messages.push(bind);
    else this.#messages.push(serialize.parse({ name, text: statement.text }), bind, serialize.describe({ type: 'P' }));
    this.#messages.push(serialize.execute());
    const columns = known ?? NO_COLUMNS;
    const result = { command: '', rowCount: null, oid: 0, rows: [], fields: columns.fields };
    this.#asked.push({ statement, done, name, isKnown: known !== undefined, columns, result });
  }

  get #current(): Asked {
    return this.#asked[this.#completed] as Asked;
  }

  override submit = ({ stream }: Connection): void => {
    if (stream.writable) stream.write(Buffer.concat([...this.#messages.splice(0), serialize.sync()]));
  };

  handleRowDescription({ fields }: { fields: FieldDef[] }): void {
    const asked = this.#current;
    const getTypeParser = (asked.statement.types ?? types).getTypeParser as (oid: number) => Parser;
    asked.columns = { fields, parsers: fields.map(({ dataTypeID }) => getTypeParser(dataTypeID)) };
    asked.result.fields = fields;
  }

  handleDataRow({ fields: cells }: { fields: unknown[] }): void {
    const { statement, columns, result } = this.#current;
    columns.parsers.forEach((parse, index) => {
      if (cells[index] !== null) cells[index] = parse(cells[index] as string);
    });
    result.rows.push(
      statement.rowMode ? cells : Object.fromEntries(columns.fields.map(({ name }, index) => [name, cells[index]])),
    );
  }

  handleCommandComplete({ text }: { text: string }): void {
    const { name, isKnown, columns, result } = this.#current;
    const [, command = '', count] = COMMAND_TAG.exec(text) ?? [];
    [result.command, result.rowCount] = [command, count ? Number(count) : null];
    if (name && !isKnown) this.prepared.set(name, columns);
    this.#completed++;
  }

  handleEmptyQuery(): void {
    this.#completed++;
  }

  handleError(error: Error): void {
    const failedAt = Math.min(this.#completed, this.#asked.length - 1);
    const failed = this.#asked[failedAt];
    if (failed && !failed.isKnown) this.prepared.delete(failed.name);
    this.callback?.();
    this.#asked.splice(0).forEach(({ done, result }, index) => done(index < failedAt ? undefined : error, result));
  }

  handleReadyForQuery(): void {
    this.callback?.();
    for (const { done, result } of this.#asked.splice(0)) done(undefined, result);
  }
}

/** One transaction's use of a connection. */
export class Wire implements Line {
  readonly plans: Plans;
  readonly #prepared: Map<string, Columns>;
  #batch?: Batch;

  constructor(private readonly client: PoolClient) {
    ({ plans: this.plans, prepared: this.#prepared } = stateOf(client));
  }

  write(statement: Sent, done: Done): void {
    // Several statements in one text cannot be prepared, and a rollback must not be skipped.
    if (statement.name || statement.values?.length || !/^rollback|;\s*\S/.test(statement.text))
      return (this.#batch ??= new Batch(this.#prepared)).add(statement, done);
    this.flush();
    this.client.query(statement, (error: Error | null, result) => done(error ?? undefined, result));
  }

  flush(): void {
    if (this.#batch) this.client.query(this.#batch);
    this.#batch = undefined;
  }
}
