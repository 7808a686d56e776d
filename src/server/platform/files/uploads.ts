import { createHash } from 'node:crypto';
import type { MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import {
  allowedExtension,
  ATTACHMENT_TYPES,
  fileTooLarge,
  heicIsNoPicture,
  MAX_FILE_BYTES,
  MAX_FILES_PER_UPLOAD,
  TOO_MANY_FILES,
  typeNotAllowed,
  type AttachmentInfo,
} from '@/domain/files/attachments';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import type { Context } from '../context';
import { newId } from '../database/columns';
import { isDatabaseAway } from '../database/outage';
import type { Content, FileStore } from '../file-store';
import { HEAD_BYTES, kindOf, looksLike } from '../file-types';
import type { SignedInRequest, Transact } from '../http/route';
import { invalidField, Refusal } from '../refusal';
import { attachments } from '../schema/files';
import { refuseBeyondQuota } from './quota';
import { currentStore } from './stores';

export type Upload = AttachmentInfo & { sha256: string; bucketId: string | null };

const noFile = (): Refusal => invalidField('file', '请选择要上传的文件');

// Control and direction marks can disguise an extension. Scans are often named after the ID number on them.
const plainName = (given: string): string =>
  withoutIdNumbers(given || '')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .slice(-200)
    .toWellFormed();

/** A broken or cut-off body is the sender's fault, but the parser's errors do not say so. */
function asUploadError(error: unknown): unknown {
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (error instanceof Refusal || isSystemError) return error;
  return (error as { code?: string }).code === 'FST_FILES_LIMIT'
    ? new Refusal(413, TOO_MANY_FILES)
    : invalidField('file', '上传失败：没有收到完整的文件，请重试');
}

/** A browser reads no reply until it has sent everything, so the rest of a refused upload must be drained. */
function discardRest({ raw }: FastifyRequest): void {
  raw.unpipe().resume();
}

/** Checks a file as it passes to the store. One that is refused never arrives there. */
async function save({ store, tenantId }: Destination, givenName: string, content: Content): Promise<Upload> {
  const fileName = plainName(givenName);
  const extension = allowedExtension(fileName);
  if (!extension) throw invalidField('file', typeNotAllowed(fileName));
  const hash = createHash('sha256');
  let head = Buffer.alloc(0);
  let size = 0;
  const checked = async function* (): AsyncGenerator<Buffer> {
    for await (const chunk of content) {
      if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk]).subarray(0, HEAD_BYTES);
      size += chunk.length;
      if (size > MAX_FILE_BYTES) throw new Refusal(413, fileTooLarge(fileName));
      hash.update(chunk);
      yield chunk;
    }
    if (size === 0) throw invalidField('file', `“${fileName}”是空文件`);
    if (extension !== 'heic' && (await kindOf(head)) === 'heic') throw invalidField('file', heicIsNoPicture(fileName));
    if (!(await looksLike(extension, head)))
      throw invalidField('file', `文件类型不允许：“${fileName}”的内容不是 ${extension} 文件`);
  };
  const id = newId();
  await store.write({ tenantId, id }, checked());
  const contentType = ATTACHMENT_TYPES[extension];
  return { id, fileName, size, contentType, sha256: hash.digest('hex'), bucketId: store.bucketId };
}

interface Destination {
  store: FileStore;
  tenantId: number;
}

const destinationOf = (transact: Transact): Promise<Destination> =>
  transact(async (context) => ({ store: await currentStore(context), tenantId: context.tenantId }));

const takeBack = ({ store, tenantId }: Destination, uploads: Upload[]): Promise<unknown> =>
  Promise.allSettled(uploads.map(({ id }) => store.remove({ tenantId, id })));

async function keepAsTemporary(context: Context, uploads: Upload[]): Promise<void> {
  const { tx, caller, now } = context;
  await refuseBeyondQuota(context, uploads);
  await tx
    .insert(attachments)
    .values(uploads.map((upload) => ({ ...upload, uploaderId: caller.userId, uploadedAt: now })));
}

/** Keeps bytes that did not come in the request as the caller's temporary upload. */
export async function saveTemporary(transact: Transact, fileName: string, content: Content): Promise<Upload> {
  const destination = await destinationOf(transact);
  const upload = await save(destination, fileName, content);
  await transact((context) => keepAsTemporary(context, [upload])).catch(async (error: unknown) => {
    if (!isDatabaseAway(error)) await takeBack(destination, [upload]);
    throw error;
  });
  return upload;
}

async function* contentOf({ file, filename }: MultipartFile): AsyncGenerator<Buffer> {
  yield* file as AsyncIterable<Buffer>;
  if (file.truncated) throw new Refusal(413, fileTooLarge(plainName(filename)));
}

/**
 * Streams a request's files to the store, and hands them to `keep` as temporary uploads. If anything fails, or the
 * request is a retry, none of them stays.
 * `alter` may refuse a file, or give other content in its place.
 */
export async function receiveUploads<Result>(
  { http: { request }, caller, transact, once }: SignedInRequest<unknown>,
  keep: (context: Context, uploads: Upload[], fields: Map<string, string>) => Promise<Result>,
  alter = async (_fileName: string, content: AsyncIterable<Buffer>): Promise<Content> => content,
): Promise<Result> {
  if (!request.isMultipart()) throw noFile();
  const destination = await destinationOf(transact);
  const uploads: Upload[] = [];
  const fields = new Map<string, string>();

  async function receive(): Promise<void> {
    for await (const part of request.parts()) {
      if (part.type === 'field') fields.set(part.fieldname.toLowerCase(), String(part.value));
      else if (uploads.length === MAX_FILES_PER_UPLOAD) throw new Refusal(413, TOO_MANY_FILES);
      else uploads.push(await save(destination, part.filename, await alter(plainName(part.filename), contentOf(part))));
      if (caller.isApplicant && part.type === 'file') await transact((context) => refuseBeyondQuota(context, uploads));
    }
  }

  let kept: { result: Result } | undefined;
  async function keepAll(context: Context): Promise<Result> {
    await keepAsTemporary(context, uploads);
    kept = { result: await keep(context, uploads, fields) };
    return kept.result;
  }

  try {
    await receive().catch((error: unknown) => Promise.reject(asUploadError(error)));
    if (uploads.length === 0) throw noFile();
    const sent = [...uploads.flatMap(({ fileName, sha256 }) => [fileName, sha256]), ...[...fields].flat()];
    const result = await once(keepAll, sent);
    // A transaction that started again may have found the reply of a twin request.
    if (result !== kept?.result) kept = undefined;
    return result;
  } catch (error) {
    // A commit whose answer was lost may have happened, and its files must then be there.
    if (!isDatabaseAway(error)) kept = undefined;
    discardRest(request);
    throw error;
  } finally {
    if (!kept) await takeBack(destination, uploads);
  }
}

export const receiveTemporary = (request: SignedInRequest<unknown>): Promise<Upload[]> =>
  receiveUploads(request, async (_context, uploads) => uploads);

interface ReceivedFile {
  fileName: string;
  bytes: Buffer;
  /** The request's `once`, to which another file makes another request. */
  once: Transact;
}

/** The one file of a request, in memory. */
export async function receiveFile({ http: { request }, once }: SignedInRequest<unknown>): Promise<ReceivedFile> {
  try {
    const part = request.isMultipart() ? await request.file() : undefined;
    if (!part) throw noFile();
    const bytes = await part.toBuffer();
    if (part.file.truncated) throw new Refusal(413, fileTooLarge(plainName(part.filename)));
    const fileName = plainName(part.filename);
    const sent = [fileName, createHash('sha256').update(bytes).digest('hex')];
    return { fileName, bytes, once: (work) => once(work, sent) };
  } catch (error) {
    discardRest(request);
    throw asUploadError(error);
  }
}
