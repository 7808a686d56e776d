import { parentPort, workerData } from 'node:worker_threads';
import { cleanHtml } from '@/domain/rich-text/clean';

parentPort?.postMessage(
  (workerData as string[]).map((html) => cleanHtml(html)),
  [],
);
