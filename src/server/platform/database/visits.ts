import { escapeLiteral, type PoolClient, type QueryConfig, type QueryResult } from 'pg';
import utils from 'pg/lib/utils.js';
import { Plans } from './plans';
import { isEntering, LOOK_AS_OWNER } from './roles';
import type { Done, Line } from './wire';

// The embedded database has one session, so a long transaction would keep everyone out. Readers visit it instead.
// A cursor keeps the snapshot of its declaration, and so does whatever a stable function opens under it. A transaction
// declares one before it writes, and a visitor's statement runs under that: it sees what is committed, and no more.

/** A reader waits for a transaction that is younger than this. */
const LONG_MS = 100;
/** The host stands still for its visitors, but no longer than it has just run, so it keeps half of the time. */
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [10, 200];

/** PostgreSQL refuses to open a write or a lock here. The error is caught, or it would end the host's cursor. */
export const PREPARE_FOR_VISITS = `
  create or replace function pg_temp.open_visit(integer) returns boolean language plpgsql stable as $$
  declare visit refcursor := 'visit';
  begin
    open visit no scroll for execute current_setting('app.visit');
    return true;
  exception when others then return false;
  end $$`;

const KEEP_SNAPSHOT = {
  text: 'declare committed no scroll cursor for select pg_temp.open_visit(generate_series(1, 2147483647))',
};

/** A visitor has no transaction of its own. Its role is set for each of its statements. */
const CONTROL = /^(begin|commit|rollback|select)$/;
const NOTHING: QueryResult = { command: '', rows: [], fields: [], rowCount: null, oid: 0 };
const READS = /^[\s(]*(select|with)\b(?![^]*\b(pg_notify|set_config)\b)/i;
/** Nothing changes under a visitor, and one that goes on to write starts again in its turn, so it needs no lock. */
const ROW_LOCK = / for (no key update|update|share)$/;
const QUOTED_OR_PARAMETER = /'[^']*'|"[^"]*"|\$(\d+)/g;

/** The cursor comes before the tenant's role, which may not name the function. */
export const hosting = (begin: QueryConfig[]): QueryConfig[] => begin.toSpliced(1, 0, KEEP_SNAPSHOT);

function literalOf(value: unknown): string {
  const sent = utils.prepareValue(value);
  if (sent === null) return 'null';
  return escapeLiteral(typeof sent === 'string' ? sent : `\\x${sent.toString('hex')}`);
}

/** A cursor that a function opens takes no parameters of unknown type, which is what a literal is. */
const withValues = (text: string, values: unknown[]): string =>
  text.replace(QUOTED_OR_PARAMETER, (quoted, no?: string) => (no ? literalOf(values[Number(no) - 1]) : quoted));

/** The transaction that holds the connection. */
export class Host {
  readonly since = performance.now();
  isOver = false;
  #visitors = 0;
  #resumedAt = this.since;
  #held: (() => void)[] = [];
  #pause?: NodeJS.Timeout;

  constructor(private readonly line: Line) {}

  /** Hands the host a reply, once its visitors have had their share of time. */
  readonly relay = (deliver: () => void): void => {
    const ran = performance.now() - this.#resumedAt;
    if (!this.#pause && (this.#visitors === 0 || ran < SHORTEST_PAUSE_MS)) return deliver();
    this.#held.push(deliver);
    this.#pause ??= setTimeout(this.#resume, Math.min(ran, LONGEST_PAUSE_MS));
  };

  readonly #resume = (): void => {
    if (!this.#pause) return;
    clearTimeout(this.#pause);
    [this.#pause, this.#resumedAt] = [undefined, performance.now()];
    for (const deliver of this.#held.splice(0)) deliver();
  };

  /** All five statements are written at once, after any that the host holds, so that none of the host's comes between them. */
  async #ask(enter: string, config: QueryConfig): Promise<QueryResult> {
    if (this.isOver || !READS.test(config.text)) throw new Error('This statement must wait for its turn');
    const statement = withValues(config.text.replace(ROW_LOCK, ''), config.values ?? []);
    const replies = [
      {
        text: `savepoint visit; reset all; set local transaction_read_only = on; set local cursor_tuple_fraction = 1; ${enter}`,
      },
      { text: `select from set_config('app.visit', $1, true)`, values: [statement] },
      { text: 'fetch next from committed' },
      { ...config, name: undefined, text: 'fetch all from visit', values: [] },
      { text: 'rollback to savepoint visit; release savepoint visit' },
    ].map(
      (sent) =>
        new Promise<QueryResult>((resolve, reject) =>
          this.line.write(sent, (error, result) => (error ? reject(error) : resolve(result))),
        ),
    );
    return { ...((await Promise.all(replies))[3] as QueryResult), command: 'SELECT' };
  }

  /** Gives the work a stand-in for the connection. Undefined if it did anything but read, or the host ended meanwhile. */
  async receive<Result>(work: (visitor: Line) => Promise<Result>): Promise<{ result: Result } | undefined> {
    const asked: Promise<QueryResult>[] = [];
    let enter = LOOK_AS_OWNER.text;
    const answer = async (config: QueryConfig): Promise<QueryResult> => {
      if (isEntering(config)) enter = config.text;
      else if (!CONTROL.test(config.text)) return this.#ask(enter, config);
      return { ...NOTHING, command: config.text.toUpperCase() };
    };
    function write(config: QueryConfig, done: Done): void {
      const reply = answer(config);
      asked.push(reply);
      reply.then(
        (result) => done(undefined, result),
        (error: Error) => done(error, NOTHING),
      );
    }
    this.#visitors++;
    const working = work({ plans: new Plans(), write, flush() {} });
    await working.catch(() => {});
    const hasOnlyRead = (await Promise.allSettled(asked)).every(({ status }) => status === 'fulfilled');
    if (--this.#visitors === 0) this.#resume();
    return hasOnlyRead ? { result: await working } : undefined;
  }
}

/** Does a reader's work as a visit if a long transaction stands before its turn. Undefined: it is to take that turn. */
export async function visitUnlessTurn<Result>(
  turn: Promise<PoolClient>,
  hostNow: () => Host | undefined,
  work: (visitor: Line) => Promise<Result>,
): Promise<{ result: Result } | undefined> {
  const came = turn.catch(() => true);
  const giveUpTurn = (): void =>
    void turn.then(
      (client) => client.release(),
      () => {},
    );
  for (;;) {
    const host = hostNow();
    const waitMs = host && !host.isOver ? host.since + LONG_MS - performance.now() : LONG_MS;
    if (host && waitMs <= 0) {
      const outcome = await host.receive(work).catch((error: unknown) => {
        giveUpTurn();
        throw error;
      });
      if (outcome) giveUpTurn();
      if (outcome || !host.isOver) return outcome;
    } else {
      let timer: NodeJS.Timeout | undefined;
      const hasCome = await Promise.race([came, new Promise((resolve) => (timer = setTimeout(resolve, waitMs)))]);
      clearTimeout(timer);
      if (hasCome) return undefined;
    }
  }
}
