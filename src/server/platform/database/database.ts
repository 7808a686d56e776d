import { EventEmitter } from 'node:events';
import { getTableName, sql, type SQLWrapper } from 'drizzle-orm';
import type { NodePgDatabase, NodePgQueryResultHKT } from 'drizzle-orm/node-postgres';
import type { PgDeleteBase, PgInsertBuilder, PgTable, PgUpdateBuilder } from 'drizzle-orm/pg-core';
import { Client, DatabaseError, Pool, type Notification, type PoolClient, type QueryResult } from 'pg';
import type { Settings } from '../settings';
import { dialect, transactionOver } from './drizzle';
import { startEmbedded, type EmbeddedServer } from './embedded';
import { LockWaits, POOL_SIZE } from './lock-waits';
import { DatabaseAway } from './outage';
import { BEGIN, CHANGES_CHANNEL, Pipeline, type Opening } from './pipeline';
import { entering, LOOK_AS_OWNER, TENANT_ROLE } from './roles';
import { Host, hosting, PREPARE_FOR_VISITS, visitUnlessTurn } from './visits';
import { Wire, type Line } from './wire';

/** Any table but a record type's. Those are written through `records` and `derivedRows`. */
export type PlainTable = PgTable & { searchKey?: never };

export type Tx = Omit<NodePgDatabase, 'insert' | 'update' | 'delete'> & {
  $client: Pipeline;
  insert: <Table extends PlainTable>(table: Table) => PgInsertBuilder<Table, NodePgQueryResultHKT>;
  update: <Table extends PlainTable>(table: Table) => PgUpdateBuilder<Table, NodePgQueryResultHKT>;
  delete: <Table extends PlainTable>(table: Table) => PgDeleteBase<Table, NodePgQueryResultHKT>;
};

export interface Manner extends Pick<Opening, 'premise'> {
  /** It is expected only to read, and if so it needs no commit. */
  isLook?: boolean;
}

type Planned = Opening & { takesVisits?: boolean };

const DEADLOCK = '40P01';
const KEY_TAKEN = '23505';
const LOCK_NOT_AVAILABLE = '55P03';
/** Without the probes, a connection to a machine that lost its power would be waited on for ever. */
const OVER_THE_NETWORK = { connectionTimeoutMillis: 20_000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

/** The SQLSTATE behind an error, through drizzle's wrapping. */
export function sqlState(error: unknown): string | undefined {
  if (error instanceof DatabaseError) return error.code;
  return error instanceof Error ? sqlState(error.cause) : undefined;
}

/** The connection under a transaction, for a library that writes its own SQL. */
export const driverOf = (tx: Tx): Pipeline => tx.$client;

/** Sends a write whose result is of no use, without waiting for it. If it fails, so does the next statement, or the commit. */
export function sendAlong(tx: Tx, statement: SQLWrapper): Promise<void> {
  const { sql: text, params } = dialect.sqlToQuery(statement.getSQL());
  return driverOf(tx).sendAlong(text, params);
}

/** From here to its end, the transaction has a role that sees one tenant's rows only. */
export async function enterTenant(tx: Tx, tenantId: number): Promise<void> {
  await driverOf(tx).query(entering(tenantId));
}

const lockCall = (mode: string): string =>
  `select pg_advisory_xact_lock${mode === 'shared' ? '_shared' : ''}($1::int, hashtext($2))`;

/** The statements that follow wait for this lock, which lasts until the transaction ends. */
export async function advisoryLock(
  tx: Tx,
  tenantId: number,
  name: string,
  mode: 'shared' | 'exclusive' = 'exclusive',
): Promise<void> {
  const pipeline = driverOf(tx);
  if (pipeline.recall.isNewLock(`${mode} ${tenantId} ${name}`))
    await pipeline.sendAlong(lockCall(mode), [tenantId, name]);
}

/**
 * For a small table that many rules of one transaction ask about: it is read once, and again after the transaction has
 * written it or taken a lock. Callers must not change the result.
 */
export function recalled<Value>(
  table: PgTable,
  read: (tx: Tx) => Promise<Value>,
): (context: { tx: Tx }) => Promise<Value> {
  const name = getTableName(table);
  return ({ tx }) => driverOf(tx).recall.of(read, name, () => read(tx));
}

async function run<Result>(
  line: Line,
  opening: Opening,
  work: (tx: Tx) => Promise<Result>,
  release: (isBroken: boolean) => void,
): Promise<Result> {
  const pipeline = new Pipeline(line, opening);
  try {
    const result = await work(transactionOver(pipeline)).finally(() => pipeline.close());
    await pipeline.commit();
    release(false);
    return result;
  } catch (error) {
    const earlier = await pipeline.rollBack().catch(() => {
      release(true);
      throw new DatabaseAway(error);
    });
    release(false);
    throw earlier ?? error;
  }
}

/** PostgreSQL, embedded or not, behind one driver. */
export class Database {
  /** Emits `change` with the payload of each committed NOTIFY, and `gap` when some may have been missed. */
  readonly notifications = new EventEmitter<{ change: [string]; gap: [] }>().setMaxListeners(0);
  readonly #pool: Pool;
  /** The health check has a connection to itself, since a busy server is not a dead one. */
  readonly #probe?: Pool;
  readonly #lockWaits = new LockWaits((error) => sqlState(error) === LOCK_NOT_AVAILABLE);
  #listener?: Client;
  #closed = false;
  /** Each refuses one that waits for a connection. A pool that has ended would leave them waiting. */
  readonly #waiting = new Set<(cause: unknown) => void>();
  /** On the embedded database, the transaction that readers may visit. */
  #host?: Host;

  private constructor(
    private readonly url: string | undefined,
    readonly embedded?: EmbeddedServer,
  ) {
    // Embedded, there is one connection: the time-out turns a query outside the open transaction into an error.
    this.#pool = embedded
      ? new Pool({
          user: 'postgres',
          ssl: false,
          stream: embedded.connect,
          max: 1,
          pipeline: true,
          idleTimeoutMillis: 0,
          connectionTimeoutMillis: 120_000,
          // The one session outlives its connections, and with it their open transaction and prepared statements.
          // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its types do not say so
          onConnect: (client) =>
            client
              .on('notification', this.#relay)
              .query(`rollback; deallocate all; listen ${CHANGES_CHANNEL}; ${PREPARE_FOR_VISITS}`),
        })
      : new Pool({
          connectionString: url,
          max: POOL_SIZE,
          pipeline: true,
          ...OVER_THE_NETWORK,
          // A statement that only looks costly would be compiled at each run, for longer than it takes.
          // oxlint-disable-next-line typescript/no-misused-promises -- as above
          onConnect: (client) => client.query('set jit = off'),
        });
    if (!embedded) this.#probe = new Pool({ connectionString: url, max: 1, ...OVER_THE_NETWORK });
    // The pool drops a broken connection and makes another; the query that met it reports the error.
    for (const pool of [this.#pool, this.#probe])
      pool?.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  static async open({ databaseUrl, dataDir }: Pick<Settings, 'databaseUrl' | 'dataDir'>): Promise<Database> {
    if (!databaseUrl) return new Database(undefined, await startEmbedded(dataDir));
    const database = new Database(databaseUrl);
    await database.#listen();
    return database;
  }

  readonly #relay = ({ payload }: Notification): void => {
    this.notifications.emit('change', payload ?? '');
  };

  async #listen(): Promise<void> {
    const client = new Client({ connectionString: this.url, ...OVER_THE_NETWORK });
    client.on('notification', this.#relay).on('error', () => {});
    await client.connect();
    await client.query(`listen ${CHANGES_CHANNEL}`);
    this.#listener = client.on('end', () => this.#listenAgain());
    if (this.#closed) await client.end();
    else this.notifications.emit('gap');
  }

  #listenAgain(): void {
    setTimeout(() => {
      if (!this.#closed) this.#listen().catch(() => this.#listenAgain());
    }, 2000).unref();
  }

  #connect(): Promise<PoolClient> {
    return new Promise((resolve, reject) => {
      const refuse = (cause: unknown): void => reject(new DatabaseAway(cause));
      this.#waiting.add(refuse);
      void this.#pool
        .connect()
        .then(resolve, refuse)
        .then(() => this.#waiting.delete(refuse));
    });
  }

  async #attempt<Result>(opening: Planned, work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const turn = this.#connect();
    if (this.embedded && opening.look) {
      const visited = await visitUnlessTurn(
        turn,
        () => this.#host,
        (visitor) => run(visitor, opening, work, () => {}),
      );
      if (visited) return visited.result;
    }
    const client = await turn;
    const wire = new Wire(client);
    const release = (isBroken: boolean): void => client.release(isBroken || wire.plans.isFull);
    if (!this.embedded || opening.look || !opening.takesVisits) return run(wire, opening, work, release);
    const host = (this.#host = new Host(wire));
    const hosted = (tx: Tx): Promise<Result> => work(tx).finally(() => (host.isOver = true));
    return run(wire, { ...opening, begin: hosting(opening.begin), relay: host.relay }, hosted, release);
  }

  async #transaction<Result>(opening: Planned, work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#attempt(opening, work);
      } catch (error) {
        // Whoever loses a race for a key finds the winner when they start again, and their refusal can name it.
        const hasLostRace =
          sqlState(error) === KEY_TAKEN && attempt === 1 && opening.tenantId !== undefined && !this.embedded;
        if (!hasLostRace && (sqlState(error) !== DEADLOCK || attempt === 3)) throw error;
      }
    }
  }

  /** One transaction as the owner, which row-level security does not bind. The linter limits who may call it. */
  asSystem<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return this.#transaction({ begin: [BEGIN] }, work);
  }

  /** The same with one snapshot for all tables. It is taken after the lock, so never halfway through an upgrade. */
  inSnapshot<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const begin = [{ text: 'begin isolation level repeatable read; lock table migrations in share mode' }];
    return this.#transaction({ begin, takesVisits: true }, work);
  }

  /** As the owner too, for work that only reads. It waits for no long transaction. */
  lookAsSystem<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return this.#attempt({ begin: [BEGIN], look: LOOK_AS_OWNER }, work);
  }

  /** The same for one statement. */
  async readAsSystem<Item>({ name, text }: { name?: string; text: string }, values: unknown[] = []): Promise<Item[]> {
    return (await this.lookAsSystem((tx) => driverOf(tx).query({ name, text }, values))).rows as Item[];
  }

  /** One transaction inside one tenant. It may run again after a deadlock, a lost race or a long wait, so `work` must touch nothing else. */
  withTenant<Result>(tenantId: number, work: (tx: Tx) => Promise<Result>, manner?: Manner): Promise<Result> {
    const look = manner?.isLook ? entering(tenantId, { isReadOnly: true }) : undefined;
    const attempt = (lockTimeoutMs?: number): Promise<Result> => {
      const begin = [BEGIN, entering(tenantId, { lockTimeoutMs })];
      return this.#transaction({ begin, look, tenantId, takesVisits: true, premise: manner?.premise }, work);
    };
    return this.embedded ? attempt() : this.#lockWaits.run(attempt);
  }

  /** Keeps other servers out of work of the same name, which opens its own transactions. */
  alone<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    if (this.embedded) return work();
    return this.#attempt({ begin: [BEGIN] }, (tx) => driverOf(tx).query(lockCall('exclusive'), [0, name]).then(work));
  }

  /** For the job queue, whose statements bring their own transactions. */
  async runBatch(text: string, values?: unknown[]): Promise<QueryResult> {
    const client = await this.#connect();
    let isBroken = false;
    try {
      return await client.query(text, values);
    } catch (error) {
      await client.query('rollback').catch(() => (isBroken = true));
      throw isBroken ? new DatabaseAway(error) : error;
    } finally {
      client.release(isBroken);
    }
  }

  /** A tenant's transaction may add a job, and can read none. */
  letTenantsEnqueue(): Promise<void> {
    return this.asSystem(async (tx) => {
      await advisoryLock(tx, 0, 'migrate');
      for (const right of ['usage on schema pgboss', 'select on pgboss.queue', 'insert, select (id) on pgboss.job'])
        await tx.execute(`grant ${right} to ${TENANT_ROLE}`);
    });
  }

  async ping(): Promise<void> {
    if (this.#probe)
      await this.#probe.query('select 1').catch((error: unknown) => Promise.reject(new DatabaseAway(error)));
    // While the embedded database's one connection is at work, a ping would only queue behind it.
    else if (this.#pool.idleCount === this.#pool.totalCount) await this.runBatch('select 1');
  }

  /** The embedded database has no autovacuum, and makes no checkpoint by the clock. */
  async vacuum(): Promise<void> {
    if (this.embedded) for (const statement of ['vacuum analyze', 'checkpoint']) await this.#pool.query(statement);
  }

  /** After a bulk load, for the same reason: plans made for the table as it was would be slow. */
  async analyse(table: PgTable): Promise<void> {
    // A tenth of the usual sample, since everyone waits. The hourly one takes the whole.
    const statements = sql`set local default_statistics_target = 10; analyze ${table}`;
    if (this.embedded) await this.asSystem((tx) => tx.execute(statements));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#listener?.end();
    await this.#probe?.end();
    await this.#pool.end();
    for (const refuse of this.#waiting) refuse(new Error('The database is closed'));
    await this.embedded?.stop();
  }
}
