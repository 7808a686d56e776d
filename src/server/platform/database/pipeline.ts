import { LRUCache } from 'lru-cache';
import { DatabaseError, type QueryConfig, type QueryResult, type QueryResultRow } from 'pg';
import { Recall } from './recall';
import type { Done, Line } from './wire';

export const CHANGES_CHANNEL = 'shanlu_changes';
const NOTIFY = { name: 'notify', text: `select pg_notify('${CHANGES_CHANNEL}', unnest($1::text[]))` };
export const BEGIN = { name: 'begin', text: 'begin' };
const COMMIT = { name: 'commit', text: 'commit' };
const ALREADY_FAILED = '25P02';
const USED_AFTER_END = 'A transaction was used after its end';
/** Beyond these the writes leave at once, so that a long run of them does not pile up in memory. */
const MOST_HELD = 50;
const MOST_HELD_CHARACTERS = 256 * 1024;
/** So does a write to more rows. Held together, the parts of a batch would run as one, and no visitor could come between. */
const LONGEST_HELD_LIST = 100;

const READS = /^[\s(]*(select|with)\b/i;
const LEAVES_A_TRACE = /;\s*\S|\b(insert|update|delete|for (key )?share|nextval|set_config|pg_notify)\b|advisory/i;

/** Looking through a page's statement took a fiftieth of its call. */
const readingOnly = new LRUCache<string, boolean>({
  max: 2000,
  maxSize: 4_000_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: (text) => READS.test(text) && !LEAVES_A_TRACE.test(text),
});

type Query = string | QueryConfig;

/** What the work takes for granted. It is read as the owner, in the work's first round trip. */
export interface Premise {
  statement: QueryConfig;
  /** The same, but it fails where `holds` would say no, so a commit may leave before its answer. */
  guard: QueryConfig;
  /** The work fails, and nothing of it is kept, unless this holds. */
  holds: (rows: unknown[]) => boolean;
}

export interface Opening {
  begin: QueryConfig[];
  /**
   * For work that is expected only to read. Until it does more, each round trip is a read-only transaction of its own
   * that starts with this, which saves the commit. A statement sees what is committed at its start either way.
   */
  look?: QueryConfig;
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
  /** The payloads since the last savepoint. */
  readonly #news = new Set<string>();
  #premiseRead?: Promise<void>;
  #storing?: Promise<unknown>;
  #isOpen = true;
  #state: 'outside' | 'looking' | 'begun' = 'outside';
  #sentCount = 0;
  #held = 0;
  #heldCharacters = 0;
  /** Of a statement that nobody waited for. Whoever waits next gets it. */
  #unheard?: Error;
  #lastError?: Error;

  constructor(
    private readonly line: Line,
    private readonly opening: Opening,
  ) {
    const { premise, look } = opening;
    if (premise)
      this.#premiseRead = new Promise((resolve) =>
        line.write(look ? premise.statement : premise.guard, (error, result) => {
          // It is told of a failed guard too, since it may have held in an attempt that was rolled back.
          const holds = premise.holds(error ? [] : result.rows);
          this.#unheard = error ?? (holds ? undefined : new Error('The premise no longer holds'));
          this.#premiseRead = undefined;
          resolve();
        }),
      );
    if (!look) this.#begin();
  }

  readonly #noteFailure: Done = (error) => (this.#unheard ??= error);

  readonly #flush = (): void => {
    this.line.flush();
    this.#held = this.#heldCharacters = 0;
    if (this.#state === 'looking') this.#state = 'outside';
  };

  #begin(): void {
    if (this.#state === 'begun') return;
    if (this.#state === 'looking') this.#flush();
    this.#state = 'begun';
    for (const statement of this.opening.begin) this.line.write(statement, this.#noteFailure);
  }

  /** No statement may leave without the role that the opening gives it. */
  #enterFor(text: string): void {
    const { look } = this.opening;
    if (this.#state === 'begun' || !look || !readingOnly.memo(text)) return this.#begin();
    if (this.#state === 'outside') this.line.write(look, this.#noteFailure);
    this.#state = 'looking';
  }

  #send(query: Query, values: unknown[] | undefined, done: Done): void {
    // The connection is back in the pool by then, outside the tenant's role.
    if (!this.#isOpen) throw new Error(USED_AFTER_END);
    const [config, { plans }, { tenantId }] = [
      typeof query === 'string' ? { text: query } : query,
      this.line,
      this.opening,
    ];
    const { text } = config;
    const name = config.name ?? (tenantId === undefined ? undefined : plans.nameFor(tenantId, text, values ?? []));
    this.#sentCount++;
    this.#enterFor(text);
    this.recall.notice(text);
    if (text.startsWith('savepoint')) this.#sendNews();
    else if (text.startsWith('rollback')) this.#news.clear();
    if (name && plans.areOutgrown()) this.line.write({ text: 'discard plans' }, () => {});
    this.line.write({ ...config, name, values: values ?? config.values }, (error, result) => {
      if (!error && result.command === 'INSERT') plans.countAdded(result.rowCount ?? 0);
      const isEcho = error instanceof DatabaseError && error.code === ALREADY_FAILED;
      if (error && !isEcho) this.#lastError = error;
      done(isEcho ? (this.#lastError ?? error) : error, result);
    });
  }

  #reply<Item extends QueryResultRow>(send: (done: Done) => void): Promise<QueryResult<Item>> {
    return new Promise((resolve, reject) => {
      const { relay = (deliver) => deliver() } = this.opening;
      // By then, whatever else was asked for in the same breath has been written too.
      process.nextTick(this.#flush);
      send((own, result) => {
        const error = this.#unheard ?? own;
        relay(() => (error ? reject(error) : resolve(result as QueryResult<Item>)));
      });
    });
  }

  query<Item extends QueryResultRow = QueryResultRow>(query: Query, values?: unknown[]): Promise<QueryResult<Item>> {
    return this.#reply((done) => this.#send(query, values, done));
  }

  /** For a write or a lock whose reply says nothing. It leaves with the next statement or the commit, which fails if it does. */
  async sendAlong(query: Query, values?: unknown[]): Promise<void> {
    for (const value of values ?? []) if (typeof value === 'string') this.#heldCharacters += value.length;
    const isBulk = values?.some((value) => Array.isArray(value) && value.length > LONGEST_HELD_LIST);
    if (!isBulk && ++this.#held <= MOST_HELD && this.#heldCharacters <= MOST_HELD_CHARACTERS)
      return this.#send(query, values, this.#noteFailure);
    // The writer waits only for the part before, so it makes the next one ready while the database stores this.
    const earlier = this.#storing;
    this.#storing = this.query(query, values).catch((error: Error) => (this.#unheard ??= error));
    this.#flush();
    await earlier;
    if (this.#unheard) throw this.#unheard;
  }

  /** How many statements the work has sent. */
  get sentCount(): number {
    return this.#sentCount;
  }

  /** Listeners get each payload once, after the commit. They are gathered for one statement. */
  notify(payloads: string[]): void {
    if (!this.#isOpen) throw new Error(USED_AFTER_END);
    for (const payload of payloads) this.#news.add(payload);
  }

  #sendNews(): void {
    if (this.#news.size === 0) return;
    this.#begin();
    this.line.write({ ...NOTIFY, values: [[...this.#news]] }, this.#noteFailure);
    this.#news.clear();
  }

  /** No statement may follow. Rejects if the premise was false. */
  async close(): Promise<void> {
    this.#isOpen = false;
    if (this.#premiseRead || this.#state === 'looking') this.#flush();
    if (this.#premiseRead) await this.#premiseRead;
    if (this.#storing) await this.#storing;
    if (this.#unheard) throw this.#unheard;
  }

  async commit(): Promise<void> {
    this.#sendNews();
    if (this.#state !== 'begun') return;
    const { command } = await this.#reply((done) => this.line.write(COMMIT, done));
    if (command !== 'COMMIT') throw new Error('A failed statement was ignored, so the transaction rolled back');
    this.#state = 'outside';
  }

  /** The commit leaves with what `ask` sends before it first waits. The work may do nothing after that which can fail. */
  async commitWith<Result>(ask: () => Promise<Result>): Promise<Result> {
    if (this.opening.look) throw new Error("A look's premise has no guard");
    const asked = ask();
    this.#isOpen = false;
    return (await Promise.all([asked, this.commit()]))[0];
  }

  /** Rejects only if the connection is broken. Resolves to the failure of a statement that was sent along, if any. */
  rollBack(): Promise<Error | undefined> {
    return new Promise((resolve, reject) => {
      const text = this.#state === 'begun' ? 'rollback' : 'select';
      this.line.write({ text }, (error) => (error ? reject(error) : resolve(this.#unheard)));
      this.#flush();
    });
  }
}
