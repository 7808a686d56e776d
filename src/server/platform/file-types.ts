import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileTypeFromBuffer } from 'file-type';
import type { Extension } from '@/domain/files/attachments';

/** Enough to tell a file's container, and too little to unpack. */
export const HEAD_BYTES = 64;

export const headOf = (path: string): Promise<Buffer> => buffer(createReadStream(path, { end: HEAD_BYTES - 1 }));

/** What the first bytes say that a file is, whatever it is called. An iPhone's photo is `heic`. */
export async function kindOf(bytes: Buffer): Promise<string | undefined> {
  const found = await fileTypeFromBuffer(bytes.subarray(0, HEAD_BYTES));
  return found?.ext === 'apng' ? 'png' : found?.ext;
}

// Chat apps save one kind of picture under another's extension, so any picture passes for any other.
const PICTURES = ['jpg', 'png', 'gif', 'webp'];
// A zip's first entry may give away more.
const ZIP = ['zip', 'docx', 'xlsx', 'pptx', 'jar', 'apk', 'epub'];
// An Office file with a password is an OLE container, whatever its extension.
const OFFICE = [...ZIP, 'cfb'];
const PROGRAMS = ['exe', 'elf'];

/** Banks export text and HTML as .xls or .doc, so for `anything` it is enough not to be a program. */
const KINDS: Record<Extension, string[] | 'anything'> = {
  jpg: PICTURES,
  jpeg: PICTURES,
  png: PICTURES,
  gif: PICTURES,
  webp: PICTURES,
  heic: ['heic', 'avif'],
  mp4: ['mp4', 'mov', 'm4v', 'm4a', 'f4v', '3gp', '3g2'],
  pdf: ['pdf'],
  ofd: ZIP,
  zip: ZIP,
  docx: OFFICE,
  xlsx: OFFICE,
  pptx: OFFICE,
  ppt: OFFICE,
  doc: 'anything',
  xls: 'anything',
  wps: 'anything',
  txt: 'anything',
  csv: 'anything',
  rar: ['rar'],
  '7z': ['7z'],
};

export const isPicture = (kind: string | undefined): kind is string => PICTURES.includes(kind ?? '');

export async function looksLike(extension: Extension, head: Buffer): Promise<boolean> {
  // PDF readers pass over what some servers send before the header.
  if (extension === 'pdf' && head.includes('%PDF-')) return true;
  const [kinds, kind = ''] = [KINDS[extension], await kindOf(head)];
  return kinds === 'anything' ? !PROGRAMS.includes(kind) : kinds.includes(kind);
}
