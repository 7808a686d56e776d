import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import { startWorker } from '../package';
import { StartupError } from '../settings';
import type { WorkerOptions } from './pglite-worker';

export class FolderInUse extends StartupError {}

let connections = 0;

/** What `pg` takes for a socket, carrying the wire protocol to the worker instead. */
class WorkerSocket extends Duplex {
  readonly #connection = ++connections;
  readonly #receive = ({ connection, bytes }: { connection: number; bytes: Uint8Array }): void => {
    if (connection === this.#connection && bytes.length > 0) this.push(Buffer.from(bytes.buffer));
  };

  constructor(private readonly worker: Worker) {
    super();
    worker.on('message', this.#receive);
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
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
    done(error);
  }
}

export interface EmbeddedServer {
  connect: () => Duplex;
  syncCount: () => number;
  stop: () => Promise<void>;
}

async function startOn(folder: string): Promise<EmbeddedServer> {
  const workerData: WorkerOptions = { folder, syncCount: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = startWorker('./pglite-worker', import.meta.url, { workerData });
  await once(worker, 'message');
  return {
    connect: () => new WorkerSocket(worker),
    syncCount: () => Atomics.load(workerData.syncCount, 0),
    stop: async () => {
      worker.postMessage('close', []);
      await once(worker, 'exit');
    },
  };
}

/** PGlite in a worker thread, so that a query does not stop the event loop. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedServer> {
  // Two processes on one folder would lose committed rows without any error.
  const lock = openSync(join(dataDir, 'database.lock'), 'a');
  if (!tryLock(lock)) {
    closeSync(lock);
    throw new FolderInUse(`数据目录 ${dataDir} 正由另一个善录进程使用。请先停止它，或设置另一个 DATA_DIR`);
  }
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) {
    // Made aside and moved into place, so that an interrupted first start leaves no half-made database.
    const unfinished = `${folder}.new`;
    rmSync(unfinished, { recursive: true, force: true });
    await (await startOn(unfinished)).stop();
    renameSync(unfinished, folder);
  }
  const server = await startOn(folder);
  return { ...server, stop: () => server.stop().finally(() => closeSync(lock)) };
}
