import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Sharp } from 'sharp';
import type { PictureSize } from '@/domain/files/attachments';
import type { Download } from '../http/route';
import { invalidField } from '../refusal';
import { pictureExtension } from './file-types';
import { openFile } from './integrity';
import type { StoredFile } from './stores';

const MAX_PIXELS = 120_000_000;

/** Sharp writes no metadata unless asked, so whatever passes through it has lost its location. */
async function redraw(fileName: string, bytes: Buffer, shape: (picture: Sharp) => Sharp): Promise<Buffer> {
  const unreadable = invalidField('file', `“${fileName}”已损坏或像素太多，无法作为图片读取`);
  // Sharp would read SVG too.
  if (!pictureExtension(bytes)) throw unreadable;
  const { default: sharp } = await import('sharp');
  return shape(sharp(bytes, { limitInputPixels: MAX_PIXELS, failOn: 'error' }).autoOrient())
    .toBuffer()
    .catch(() => Promise.reject(unreadable));
}

/** The same picture, upright and at full size. A GIF carries no location, and keeps its frames. */
export async function withoutLocation(fileName: string, bytes: Buffer): Promise<Buffer> {
  if (pictureExtension(bytes) === 'gif') return bytes;
  return redraw(fileName, bytes, (picture) => picture.jpeg({ quality: 92, force: false }));
}

/** The height is generous, since long posters are read by scrolling. */
const BOXES = { small: { width: 480, height: 960 }, large: { width: 1920, height: 16_000 } };
export const PICTURE_SIZES = Object.keys(BOXES) as PictureSize[];

/** A smaller copy with no metadata, made when first asked for and kept beside the file. */
export async function resized(stored: StoredFile, size: PictureSize): Promise<Download> {
  const { file, store, key } = stored;
  const about = { fileName: file.fileName, contentType: file.contentType, inline: true };
  const kept = await store.read({ ...key, variant: size });
  if (kept) return { ...about, body: kept };
  const original = await buffer(await openFile(stored));
  const isAnimation = size === 'large' && pictureExtension(original) === 'gif';
  const box = { ...BOXES[size], fit: 'inside', withoutEnlargement: true } as const;
  const bytes = isAnimation ? original : await redraw(file.fileName, original, (picture) => picture.resize(box));
  await store.write({ ...key, variant: size }, [bytes]);
  return { ...about, body: Readable.from([bytes]) };
}
