import { once } from 'node:events';
import { startWorker } from '../package';
import { invalidField } from '../refusal';
import type { Sheet } from './cells';

const TIME_LIMIT_MS = 120_000;

let lastRead: Promise<unknown> = Promise.resolve();

async function readInWorker(bytes: Buffer): Promise<Sheet[]> {
  const worker = startWorker('./reader-worker', import.meta.url, {
    workerData: bytes,
    resourceLimits: { maxOldGenerationSizeMb: 2048 },
  });
  try {
    const [reply] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })) as [
      Sheet[] | string,
    ];
    if (typeof reply === 'string') throw invalidField('file', reply);
    return reply;
  } catch (error) {
    const isTooMuch = ['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes((error as NodeJS.ErrnoException).code ?? '');
    throw isTooMuch ? invalidField('file', '这个文件的内容太多，无法读取。请拆成几个文件，或另存为 CSV') : error;
  } finally {
    await worker.terminate();
  }
}

/** Reads in a thread of its own, one file at a time: a large workbook takes seconds and hundreds of megabytes. */
export function readFile(bytes: Buffer): Promise<Sheet[]> {
  const read = lastRead.then(() => readInWorker(bytes));
  lastRead = read.catch(() => {});
  return read;
}
