import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { startWorker } from '../package';
import { invalidField } from '../refusal';
import type { Sheet } from './cells';
import { withoutDittos } from './ditto';

const TIME_LIMIT_MS = 120_000;
/** A preview is sent again at each choice, and a new thread takes longer to start than a small file to read. */
const KEPT_FOR_MS = 120_000;
const SMALL_FILE_BYTES = 200_000;

let lastRead: Promise<unknown> = Promise.resolve();
let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

function takeWorker(): Worker {
  const kept = idle;
  idle = undefined;
  clearTimeout(kept?.timer);
  return (
    kept?.worker ??
    startWorker('./reader-worker', import.meta.url, { resourceLimits: { maxOldGenerationSizeMb: 2048 } })
  );
}

function keep(worker: Worker): void {
  worker.unref();
  idle = { worker, timer: setTimeout(() => void takeWorker().terminate(), KEPT_FOR_MS).unref() };
}

async function readInWorker(bytes: Buffer): Promise<Sheet[]> {
  const worker = takeWorker();
  worker.ref();
  worker.postMessage(bytes, []);
  const [reply] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) }).catch(
    async (error: NodeJS.ErrnoException) => {
      await worker.terminate();
      const isTooMuch = error.code === 'ABORT_ERR' || error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      throw isTooMuch ? invalidField('file', '这个文件的内容太多，无法读取。请拆成几个文件，或另存为 CSV') : error;
    },
  )) as [Sheet[] | string];
  // Only ending the thread gives back the memory that a large file took.
  if (bytes.length < SMALL_FILE_BYTES) keep(worker);
  else await worker.terminate();
  if (typeof reply === 'string') throw invalidField('file', reply);
  return withoutDittos(reply);
}

/** Reads in a thread of its own, one file at a time: a large workbook takes seconds and hundreds of megabytes. */
export function readFile(bytes: Buffer): Promise<Sheet[]> {
  const read = lastRead.then(() => readInWorker(bytes));
  lastRead = read.catch(() => {});
  return read;
}
