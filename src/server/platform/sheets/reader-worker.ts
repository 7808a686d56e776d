import { parentPort, workerData } from 'node:worker_threads';
import { UnreadableFile } from './cells';
import { readAnyFile } from './workbook';

try {
  parentPort?.postMessage(await readAnyFile(Buffer.from(workerData as Uint8Array)), []);
} catch (error) {
  if (!(error instanceof UnreadableFile)) throw error;
  parentPort?.postMessage(error.message, []);
}
