import { parentPort, workerData } from 'node:worker_threads';
import { PGlite, protocol } from '@electric-sql/pglite';
import { durableDisk } from './pglite-disk';

export interface WorkerOptions {
  folder: string;
  /** Counts the calls to fsync, so that a test can show that commits reach the disk. */
  syncCount: Int32Array;
}

export interface Packet {
  connection: number;
  bytes: Uint8Array;
}

/** Why PostgreSQL cannot go on. It is the worker's last message. */
export interface Collapse {
  sqlState?: string;
  reason: string;
}

const TERMINATE = 0x58;
const READY_OUTSIDE_A_TRANSACTION = Buffer.from('Z\0\0\0\x05I', 'latin1');
const LOG_SEGMENT = /\/pg_wal\/[\dA-F]{24}$/;
/** Of 16 MB each, so a checkpoint follows every 16 to 32 MB of log. */
const SEGMENTS_BETWEEN_CHECKPOINTS = 3;
const SETTINGS = [
  'wal_sync_method=fsync',
  // These decide how many old segments a checkpoint keeps for use again.
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  // The default takes 100 MB more, for pages that the system caches anyway.
  'shared_buffers=32MB',
  'wal_buffers=4MB',
  'log_min_messages=fatal',
  'log_line_prefix=%e ',
];

const { folder, syncCount } = workerData as WorkerOptions;
const segmentsWritten = new Set<string>();

/** Ends the thread on the spot: PGlite would carry on with a dead PostgreSQL, and never answer again. */
function collapse(why: Collapse): never {
  parentPort?.postMessage(why, []);
  process.exit(1);
}

const database = await PGlite.create(folder, {
  // PGlite's own parameters turn fsync off, with -F.
  startParams: [
    ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ],
  extensions: {
    disk: durableDisk((path) => {
      Atomics.add(syncCount, 0, 1);
      if (LOG_SEGMENT.test(path)) segmentsWritten.add(path);
    }),
  },
  onStderr(line) {
    const [, sqlState, reason] = /^(\w{5}) (?:FATAL|PANIC): +(.*)/.exec(line) ?? [];
    if (reason) collapse({ sqlState, reason });
    return false;
  },
});

// PGlite's loop swallows a crash of the WebAssembly too. An SQL error leaves the step by a value that is no Error.
// PGlite's types leave out the module's exports.
const engine = database.Module as unknown as Record<string, () => void>;
const STEP = '_PostgresMainLoopOnce';
const step = engine[STEP];
engine[STEP] = () => {
  try {
    step?.();
  } catch (error) {
    if (error instanceof Error) collapse({ reason: error.message });
    throw error;
  }
};

/** Not `execProtocolRaw`, which keeps a parsed copy of every reply for as long as the process lives. */
async function execute(message: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  await database.execProtocolRawStream(message, { syncToFs: false, onRawData: (part) => parts.push(part.slice()) });
  return new Uint8Array(Buffer.concat(parts));
}

async function answer(request: Packet | 'close'): Promise<void> {
  if (request === 'close') {
    await database.close();
    return parentPort?.close();
  }
  if (request.bytes[0] === TERMINATE) return;
  const bytes = await execute(request.bytes);
  const isIdle = READY_OUTSIDE_A_TRANSACTION.equals(bytes.subarray(-READY_OUTSIDE_A_TRANSACTION.length));
  parentPort?.postMessage({ connection: request.connection, bytes }, [bytes.buffer]);
  // Single-user PostgreSQL has no checkpointer, so its log would grow until the next stop.
  if (isIdle && segmentsWritten.size >= SEGMENTS_BETWEEN_CHECKPOINTS) {
    await execute(protocol.serialize.query('checkpoint'));
    segmentsWritten.clear();
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request: Packet | 'close') => {
  queue = queue.then(() => answer(request));
});
parentPort?.postMessage({}, []);
