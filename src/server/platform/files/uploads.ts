import { createHash } from 'node:crypto';
import type { MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import {
  allowedExtension,
  ATTACHMENT_TYPES,
  fileTooLarge,
  MAX_FILES_PER_UPLOAD,
  TOO_MANY_FILES,
  typeNotAllowed,
  type AttachmentInfo,
} from '@/domain/files/attachments';
import { newId } from '../database/columns';
import { invalidField, Refusal } from '../refusal';
import type { FileKey, FileStore } from './file-store';
import { HEAD_BYTES, looksLike } from './file-types';

export type Upload = AttachmentInfo & { sha256: string };

const noFile = (): Refusal => invalidField('file', '请选择要上传的文件');

// Control and direction marks can disguise an extension.
const nameOf = ({ filename }: MultipartFile): string =>
  (filename || '')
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

async function store(files: FileStore, key: FileKey, part: MultipartFile): Promise<Upload> {
  const fileName = nameOf(part);
  const extension = allowedExtension(fileName);
  if (!extension) throw invalidField('file', typeNotAllowed(fileName));
  const hash = createHash('sha256');
  let head = Buffer.alloc(0);
  let size = 0;
  async function* measured(): AsyncGenerator<Buffer> {
    for await (const chunk of part.file as AsyncIterable<Buffer>) {
      if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk]).subarray(0, HEAD_BYTES);
      size += chunk.length;
      hash.update(chunk);
      yield chunk;
    }
  }
  await files.write(key, measured());
  if (part.file.truncated) throw new Refusal(413, fileTooLarge(fileName));
  if (size === 0) throw invalidField('file', `“${fileName}”是空文件`);
  if (!looksLike(extension, head))
    throw invalidField('file', `文件类型不允许：“${fileName}”的内容不是 ${extension} 文件`);
  return { id: key.id, fileName, size, contentType: ATTACHMENT_TYPES[extension], sha256: hash.digest('hex') };
}

/** Streams a request's files to the store and hands them to `keep`. If anything fails, none of them stays. */
export async function receiveUploads<Result>(
  request: FastifyRequest,
  files: FileStore,
  tenantId: number,
  keep: (uploads: Upload[], fields: Map<string, string>) => Promise<Result>,
): Promise<Result> {
  if (!request.isMultipart()) throw noFile();
  const keys: FileKey[] = [];
  const uploads: Upload[] = [];
  const fields = new Map<string, string>();
  async function receive(): Promise<void> {
    for await (const part of request.parts()) {
      if (part.type === 'field') {
        fields.set(part.fieldname.toLowerCase(), String(part.value));
        continue;
      }
      if (keys.length === MAX_FILES_PER_UPLOAD) throw new Refusal(413, TOO_MANY_FILES);
      const key = { tenantId, id: newId() };
      keys.push(key);
      uploads.push(await store(files, key, part));
    }
  }
  try {
    await receive().catch((error: unknown) => Promise.reject(asUploadError(error)));
    if (uploads.length === 0) throw noFile();
    return await keep(uploads, fields);
  } catch (error) {
    discardRest(request);
    await Promise.all(keys.map(files.remove));
    throw error;
  }
}

/** The one file of a request, in memory. */
export async function receiveFile(request: FastifyRequest): Promise<Buffer> {
  try {
    const part = request.isMultipart() ? await request.file() : undefined;
    if (!part) throw noFile();
    const bytes = await part.toBuffer();
    if (part.file.truncated) throw new Refusal(413, fileTooLarge(nameOf(part)));
    return bytes;
  } catch (error) {
    discardRest(request);
    throw asUploadError(error);
  }
}
