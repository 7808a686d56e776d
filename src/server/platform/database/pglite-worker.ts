import { fsyncSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';

export interface WorkerOptions {
  folder: string;
  /** Counts the calls to fsync, so that a test can show that commits reach the disk. */
  syncCount: Int32Array;
}

interface NodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

const TERMINATE = 0x58;
const { folder, syncCount } = workerData as WorkerOptions;

// PGlite starts PostgreSQL with fsync off (-F), and its file system has no fsync to call.
const database = await PGlite.create(folder, {
  startParams: [...PGlite.defaultStartParams.filter((param) => param !== '-F'), '-c', 'wal_sync_method=fsync'],
});
(database.Module as unknown as { NODEFS: NodeFs }).NODEFS.stream_ops.fsync = ({ nfd }) => {
  if (nfd !== undefined) fsyncSync(nfd);
  Atomics.add(syncCount, 0, 1);
  return 0;
};

async function answer(request: { connection: number; bytes: Uint8Array } | 'close'): Promise<void> {
  if (request === 'close') {
    await database.close();
    parentPort?.close();
  } else if (request.bytes[0] !== TERMINATE) {
    // The reply is a view of a buffer that the next query overwrites.
    const bytes = (await database.execProtocolRaw(request.bytes)).slice();
    parentPort?.postMessage({ connection: request.connection, bytes }, [bytes.buffer]);
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request) => {
  queue = queue.then(() => answer(request));
});
parentPort?.postMessage('ready', []);
