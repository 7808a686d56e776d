import { parentPort } from 'node:worker_threads';
import type { UnreadableFile } from './cells';
import { withDittos } from './ditto';
import { readAnyFile } from './workbook';

// SheetJS remarks on formats through the console, which is the operator's terminal.
console.error = (): void => {};

parentPort?.on('message', (bytes: Uint8Array) => {
  void readAnyFile(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
    .then(withDittos)
    .catch((error: UnreadableFile) => error.message)
    .then((reply) => parentPort?.postMessage(reply, []));
});
