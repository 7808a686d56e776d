import { PassThrough, Readable } from 'node:stream';
import { and, eq } from 'drizzle-orm';
import type { Download, Transact } from '../http/route';
import { longJobParts, type KeptFile } from '../schema/long-jobs';
import { lockJob } from './store';
import type { JobUnderWay } from './under-way';

const PART_BYTES = 512 * 1024;

/** Resolves when the client wants more, or has gone. */
function send(client: PassThrough, chunk: Buffer): Promise<void> | undefined {
  if (client.destroyed || client.write(chunk)) return undefined;
  return new Promise((resolve) => {
    const go = (): void => resolve(void client.off('drain', go).off('close', go));
    client.on('drain', go).on('close', go);
  });
}

async function copy(transact: Transact, jobId: string, body: Readable, client: PassThrough): Promise<number> {
  let [no, size, kept] = [0, 0, 0];
  const held: Buffer[] = [];
  async function keep(): Promise<void> {
    const bytes = Buffer.concat(held.splice(0));
    [no, kept] = [no + 1, size];
    await transact(async (context) => {
      if ((await lockJob(context, jobId))?.state !== 'Running') return;
      await context.tx.insert(longJobParts).values({ jobId, no, bytes: context.runtime.vault.encrypt(bytes) });
    });
  }
  for await (const chunk of body as AsyncIterable<Buffer>) {
    held.push(chunk);
    size += chunk.length;
    await send(client, chunk);
    if (size - kept >= PART_BYTES) await keep();
  }
  await keep();
  return size;
}

/** The same download, which is also kept with its job, and is written to its end even if the client leaves. */
export function keptWith(transact: Transact, job: JobUnderWay, { body, ...download }: Download): Download {
  const client = new PassThrough();
  const { fileName, contentType } = download;
  void copy(transact, job.id ?? '', body, client).then(
    (size) => job.end({ file: { fileName, contentType, size } }).then(() => client.end()),
    (error: Error) => job.end(error).then(() => client.destroy(error)),
  );
  return { ...download, body: client };
}

export function keptFileOf(transact: Transact, jobId: string, file: KeptFile): Download {
  async function* parts(): AsyncGenerator<Buffer> {
    for (let [no, size] = [1, 0]; size < file.size; no++) {
      const bytes = await transact(async ({ tx, runtime }) => {
        const isNext = and(eq(longJobParts.jobId, jobId), eq(longJobParts.no, no));
        const [part] = await tx.select().from(longJobParts).where(isNext);
        if (!part) throw new Error('A kept file was removed during its download');
        return runtime.vault.decryptBytes(part.bytes);
      });
      size += bytes.length;
      yield bytes;
    }
  }
  return { ...file, body: Readable.from(parts(), { objectMode: false }) };
}
