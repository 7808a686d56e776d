import { DatabaseError, type PoolClient, type QueryConfig, type QueryResult, type QueryResultRow } from 'pg';
import { memoised } from '@/domain/values/memoised';
import { Plans } from './plans';
import { Recall } from './recall';

export const CHANGES_CHANNEL = 'shanlu_changes';
const NOTIFY = { name: 'notify', text: `select pg_notify('${CHANGES_CHANNEL}', unnest($1::text[]))` };
const ALREADY_FAILED = '25P02';
const USED_AFTER_END = 'A transaction was used after its end';
/** Beyond these a writer waits, so that a long run of writes does not pile up in memory. */
const MOST_HELD = 50;
const MOST_HELD_BYTES = 256 * 1024;
/** A write to more rows is waited for. Sent along, the parts of a batch would run as one, and no visitor could come between. */
const LONGEST_HELD_LIST = 100;

const plansOf = memoised((_client: PoolClient) => new Plans());

type Query = string | QueryConfig;
type Done = (error: Error | undefined, result: QueryResult) => void;

/** What the work takes for granted. It is read as the owner, in the work's first round trip. */
export interface Premise {
  statement: QueryConfig;
  /** The work fails, and nothing of it is kept, unless this holds. */
  holds: (rows: unknown[]) => boolean;
}

export interface Opening {
  begin: string;
  /** Only a tenant's statements are prepared. */
  tenantId?: number;
  premise?: Premise;
  /** May hold back the replies that the work waits for, in their order. */
  relay?: (deliver: () => void) => void;
}

/**
 * The connection of one transaction. Statements run in the order given, but need not wait for each other's replies:
 * those that are asked for together, and those that were sent along before them, make one round trip.
 */
export class Pipeline {
  readonly recall = new Recall();
  /** False once a statement has done anything but select. */
  hasOnlyRead = true;
  readonly #plans: Plans;
  readonly #tenantId?: number;
  readonly #relay: NonNullable<Opening['relay']>;
  /** The payloads since the last savepoint. */
  readonly #news = new Set<string>();
  #premiseRead?: Promise<void>;
  #isOpen = true;
  #isCorked = false;
  #held = 0;
  /** Of a statement that nobody waited for. Whoever waits next gets it. */
  #unheard?: Error;
  #lastError?: Error;

  constructor(
    private readonly client: PoolClient,
    { begin, tenantId, premise, relay = (deliver) => deliver() }: Opening,
  ) {
    this.#plans = plansOf(client);
    this.#tenantId = tenantId;
    this.#relay = relay;
    if (premise)
      this.#premiseRead = new Promise((resolve) =>
        this.#write(premise.statement, undefined, (error, result) => {
          this.#unheard = error ?? (premise.holds(result.rows) ? undefined : new Error('The premise no longer holds'));
          this.#premiseRead = undefined;
          resolve();
        }),
      );
    this.#write(begin, undefined, (error) => (this.#unheard ??= error));
  }

  /** Whether the connection should be replaced after this transaction. */
  get isWornOut(): boolean {
    return this.#plans.isFull;
  }

  readonly #flush = (): void => {
    if (this.#isCorked) this.client.connection.stream.uncork();
    this.#isCorked = false;
    this.#held = 0;
  };

  #write(query: Query, values: unknown[] | undefined, done: Done): void {
    if (!this.#isCorked) this.client.connection.stream.cork();
    this.#isCorked = true;
    const config = typeof query === 'string' ? { text: query, values } : { ...query, values: values ?? query.values };
    this.client.query(config, (error: Error | null, result) => done(error ?? undefined, result));
  }

  #send(query: Query, values: unknown[] | undefined, done: Done): void {
    // The connection is back in the pool by then, outside the tenant's role.
    if (!this.#isOpen) throw new Error(USED_AFTER_END);
    const config = typeof query === 'string' ? { text: query } : query;
    const name =
      config.name ??
      (this.#tenantId === undefined ? undefined : this.#plans.nameFor(this.#tenantId, config.text, values ?? []));
    this.recall.notice(config.text);
    if (config.text.startsWith('savepoint')) this.#sendNews();
    else if (config.text.startsWith('rollback')) this.#news.clear();
    if (name && this.#plans.areOutgrown()) this.#write('discard plans', undefined, () => {});
    this.#write({ ...config, name }, values, (error, result) => {
      if (error || result.command !== 'SELECT') this.hasOnlyRead = false;
      if (!error && result.command === 'INSERT') this.#plans.countAdded(result.rowCount ?? 0);
      const isEcho = error instanceof DatabaseError && error.code === ALREADY_FAILED;
      if (error && !isEcho) this.#lastError = error;
      done(isEcho ? (this.#lastError ?? error) : error, result);
    });
  }

  #reply<Item extends QueryResultRow>(send: (done: Done) => void): Promise<QueryResult<Item>> {
    return new Promise((resolve, reject) => {
      send((own, result) => {
        const error = this.#unheard ?? own;
        this.#relay(() => (error ? reject(error) : resolve(result as QueryResult<Item>)));
      });
      // By then, whatever else was asked for in the same breath has been written too.
      process.nextTick(this.#flush);
    });
  }

  query<Item extends QueryResultRow = QueryResultRow>(query: Query, values?: unknown[]): Promise<QueryResult<Item>> {
    return this.#reply((done) => this.#send(query, values, done));
  }

  /** For a write or a lock whose reply says nothing. It leaves with the next statement or the commit, which fails if it does. */
  async sendAlong(query: Query, values?: unknown[]): Promise<void> {
    this.hasOnlyRead = false;
    const size = values?.reduce<number>((sum, value) => sum + (typeof value === 'string' ? value.length : 0), 0) ?? 0;
    const isBulk = values?.some((value) => Array.isArray(value) && value.length > LONGEST_HELD_LIST);
    if (isBulk || ++this.#held > MOST_HELD || size + this.client.connection.stream.writableLength > MOST_HELD_BYTES)
      await this.query(query, values);
    else this.#send(query, values, (error) => (this.#unheard ??= error));
  }

  /** Listeners get each payload once, after the commit. They are gathered for one statement. */
  notify(payloads: string[]): void {
    if (!this.#isOpen) throw new Error(USED_AFTER_END);
    this.hasOnlyRead = false;
    for (const payload of payloads) this.#news.add(payload);
  }

  #sendNews(): void {
    if (this.#news.size > 0) this.#write(NOTIFY, [[...this.#news]], (error) => (this.#unheard ??= error));
    this.#news.clear();
  }

  /** No statement may follow. Rejects if the premise was false. */
  async close(): Promise<void> {
    this.#isOpen = false;
    if (this.#premiseRead) {
      this.#flush();
      await this.#premiseRead;
    }
    if (this.#unheard) throw this.#unheard;
  }

  async commit(): Promise<void> {
    this.#sendNews();
    const { command } = await this.#reply((done) => this.#write('commit', undefined, done));
    if (command !== 'COMMIT') throw new Error('A failed statement was ignored, so the transaction rolled back');
  }

  /** Rejects only if the connection is broken. Resolves to the failure of a statement that was sent along, if any. */
  rollBack(): Promise<Error | undefined> {
    return new Promise((resolve, reject) => {
      this.#write('rollback', undefined, (error) => (error ? reject(error) : resolve(this.#unheard)));
      this.#flush();
    });
  }
}
