import { closeSync, existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import { isDiskFull, renameWhenFree } from '../disk';
import { startWorker } from '../package';
import { StartupError } from '../settings';
import type { Collapse, Packet, WorkerOptions } from './pglite-worker';

/** The PostgreSQL inside PGlite. Another major version cannot open this one's folder, so no released one may change it. */
export const POSTGRES_MAJOR = '19';

export class FolderInUse extends StartupError {}

/** The embedded database has stopped for good. Only a new start brings it back. */
export class DatabaseStopped extends StartupError {
  constructor(folder: string, cause: Error) {
    super(
      isDiskFull(cause)
        ? `磁盘已满，内置数据库无法写入 ${folder}，善录已停止。已经保存的数据都在：请腾出至少 1 GB 空间，再启动。不要删除这个目录里的任何文件`
        : `内置数据库 ${folder} 出错，善录已停止（${cause.message}）。请检查磁盘的空间和状况，再启动；仍然不行时，请保留这个目录，把最近的备份恢复到一个新目录`,
      { cause },
    );
  }
}

let connections = 0;

/** What `pg` takes for a socket, carrying the wire protocol to the worker instead. */
class WorkerSocket extends Duplex {
  readonly #connection = ++connections;
  readonly #receive = ({ connection, bytes }: Packet): void => {
    if (connection === this.#connection && bytes.length > 0) this.push(Buffer.from(bytes.buffer));
  };
  readonly #break = (): void => void this.destroy(this.failure.reason as Error);

  constructor(
    private readonly worker: Worker,
    private readonly failure: AbortSignal,
  ) {
    super();
    worker.on('message', this.#receive);
    failure.addEventListener('abort', this.#break);
  }

  connect(): void {
    process.nextTick(() => (this.failure.aborted ? this.#break() : this.emit('connect')));
  }
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk)));
    this.worker.postMessage({ connection: this.#connection, bytes }, [bytes.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.worker.off('message', this.#receive);
    this.failure.removeEventListener('abort', this.#break);
    done(error);
  }
}

export interface EmbeddedServer {
  connect: () => Duplex;
  syncCount: () => number;
  /** Aborted with a `DatabaseStopped` when the database dies. Every call then fails at once. */
  failure: AbortSignal;
  /** Rejects if the database dies while it closes. */
  stop: () => Promise<void>;
}

async function startOn(folder: string): Promise<EmbeddedServer> {
  const workerData: WorkerOptions = { folder, syncCount: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = startWorker('./pglite-worker', import.meta.url, { workerData });
  const failed = new AbortController();
  const failure = failed.signal;
  const fail = (cause: Error): void => failed.abort(new DatabaseStopped(folder, cause));
  let isClosing = false;
  worker.on('error', fail).on('message', ({ reason, sqlState }: Partial<Collapse>) => {
    if (reason !== undefined) fail(Object.assign(new Error(reason), { code: sqlState }));
  });
  const exited = new Promise<void>((resolve) =>
    worker.once('exit', (status) => {
      if (!isClosing) fail(new Error(`exit status ${status}`));
      resolve();
    }),
  );
  await Promise.race([new Promise((resolve) => worker.once('message', resolve)), exited]);
  if (failure.aborted) await exited.then(() => failure.throwIfAborted());
  return {
    connect: () => new WorkerSocket(worker, failure),
    syncCount: () => Atomics.load(workerData.syncCount, 0),
    failure,
    async stop() {
      if (failure.aborted) return exited;
      isClosing = true;
      worker.postMessage('close', []);
      await exited;
      failure.throwIfAborted();
    },
  };
}

/** Made aside and moved into place, so that an interrupted first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true, maxRetries: 5 });
  await (await startOn(unfinished)).stop();
  await renameWhenFree(unfinished, folder);
}

/** PGlite would fail in English on another version's folder, and write a new database over one that names none. */
function requireOurVersion(folder: string): void {
  const path = join(folder, 'PG_VERSION');
  const major = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (major === POSTGRES_MAJOR) return;
  throw new StartupError(
    /^\d+$/.test(major)
      ? `${folder} 是 PostgreSQL ${major} 的数据，这个版本的善录内置的是 PostgreSQL ${POSTGRES_MAJOR}，不能打开它。数据没有改动。请用原来版本的善录运行 shanlu backup，再用这个版本把备份恢复到一个新目录`
      : `${folder} 不是完整的数据库：其中的 PG_VERSION 文件丢失或损坏。数据没有改动。请重新完整地复制这个目录，或把最近的备份恢复到一个新目录`,
  );
}

/** PGlite in a worker thread, so that a query does not stop the event loop. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedServer> {
  // Two processes on one folder would lose committed rows without any error. Windows locks no file opened with 'a'.
  const lock = openSync(join(dataDir, 'database.lock'), 'a+');
  try {
    if (!tryLock(lock))
      throw new FolderInUse(`数据目录 ${dataDir} 正由另一个善录进程使用。请先停止它，或设置另一个 DATA_DIR`);
    const folder = join(dataDir, 'database');
    if (!existsSync(folder)) await create(folder);
    requireOurVersion(folder);
    const server = await startOn(folder);
    return { ...server, stop: () => server.stop().finally(() => closeSync(lock)) };
  } catch (error) {
    closeSync(lock);
    throw error;
  }
}
