import { parentPort, workerData } from 'node:worker_threads';
import { UnreadableFile } from './cells';
import { readSheets } from './workbook';

try {
  parentPort?.postMessage(readSheets(Buffer.from(workerData as Uint8Array)), []);
} catch (error) {
  if (!(error instanceof UnreadableFile)) throw error;
  parentPort?.postMessage(error.message, []);
}
