import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Extension } from '@/domain/files/attachments';

// Patterns over a file's first bytes, in hex.
const PICTURES = { jpg: /^ffd8ff/, png: /^89504e47/, gif: /^47494638/, webp: /^52494646.{8}57454250/ };
// Chat apps save one kind of picture under another's extension, so any picture passes for any other.
const IMAGE = new RegExp(
  Object.values(PICTURES)
    .map(({ source }) => source)
    .join('|'),
);
const ISO_MEDIA = /^.{8}66747970/;
const ZIP = /^504b(0304|0506)/;
// An Office file with a password is an OLE container, whatever its extension.
const OFFICE = /^(504b0304|d0cf11e0a1b11ae1)/;
// Banks export text and HTML as .xls or .doc, so for these it is enough not to be a program.
const NO_PROGRAM = /^(?!4d5a|7f454c46)/;

const SIGNATURES: Record<Extension, RegExp> = {
  jpg: IMAGE,
  jpeg: IMAGE,
  png: IMAGE,
  gif: IMAGE,
  webp: IMAGE,
  heic: ISO_MEDIA,
  mp4: ISO_MEDIA,
  pdf: /255044462d/,
  ofd: ZIP,
  zip: ZIP,
  docx: OFFICE,
  xlsx: OFFICE,
  pptx: OFFICE,
  ppt: OFFICE,
  doc: NO_PROGRAM,
  xls: NO_PROGRAM,
  wps: NO_PROGRAM,
  txt: NO_PROGRAM,
  csv: NO_PROGRAM,
  rar: /^526172211a07/,
  '7z': /^377abcaf271c/,
};

/** What kind of picture the bytes are, whatever the file is called. */
export const pictureExtension = (bytes: Buffer): string | undefined =>
  Object.entries(PICTURES).find(([, signature]) => signature.test(bytes.toString('hex', 0, 12)))?.[0];

export const HEAD_BYTES = 64;

export const headOf = (path: string): Promise<Buffer> => buffer(createReadStream(path, { end: HEAD_BYTES - 1 }));

export const looksLike = (extension: Extension, head: Buffer): boolean =>
  SIGNATURES[extension].test(head.toString('hex'));

/** An iPhone's photo, whatever the file is called: its brand is heic, heix or mif1. */
export const isHeic = (head: Buffer): boolean =>
  /^.{8}66747970(686569(63|78)|6d696631)/.test(head.toString('hex', 0, 12));
