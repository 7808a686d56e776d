import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import pLimit from 'p-limit';
import type { Metadata, Sharp } from 'sharp';
import { heicIsNoPicture, type PictureSize } from '@/domain/files/attachments';
import { renameWhenFree } from '../disk';
import type { Download } from '../http/route';
import { invalidField, notFound } from '../refusal';
import type { Content } from './file-store';
import { headOf, isHeic, pictureExtension } from './file-types';
import { openFile } from './integrity';
import { newScratchPath, removeScratch, spooled } from './scratch';
import type { StoredFile } from './stores';

// Pictures pass from disk to disk, one at a time, and one that must be unpacked whole has a budget. That bounds memory.

const MAX_PIXELS = 120_000_000;
const MEMORY_BUDGET = 200 * 1024 * 1024;
/** The rows that libvips keeps of a picture that it reads from top to bottom, with some to spare. */
const ROWS_KEPT = 1500;

const oneAtATime = pLimit(1);

const rowBytesOf = ({ width, channels, depth }: Metadata): number => width * channels * (depth === 'uchar' ? 1 : 2);

/** About what it takes to read the picture and to write it again. */
function memoryFor(picture: Metadata): number {
  const { format, width, height, channels, isProgressive, chromaSubsampling } = picture;
  if (format === 'webp') return width * height * 12;
  if (format === 'gif') return width * height * 8;
  if (!isProgressive) return rowBytesOf(picture) * Math.min(height, ROWS_KEPT);
  // A progressive JPEG is held as its coefficients, of two bytes each.
  if (format === 'jpeg') return width * height * (chromaSubsampling === '4:2:0' ? 3 : channels * 2);
  return rowBytesOf(picture) * height;
}

type Shape = (picture: Sharp, about: Metadata) => Sharp;

/** Sharp writes no metadata unless asked, so whatever passes through it has lost its location. */
async function redraw(fileName: string, from: string, to: string, shape: Shape): Promise<void> {
  const unreadable = (): Promise<never> =>
    Promise.reject(invalidField('file', `“${fileName}”已损坏，无法作为图片读取`));
  const head = await headOf(from);
  if (isHeic(head)) throw invalidField('file', heicIsNoPicture(fileName));
  // Sharp would read SVG too.
  if (!pictureExtension(head)) return unreadable();
  const { default: sharp } = await import('sharp');
  // Its cache would keep the last pictures in memory and their files open, and each thread keeps rows of its own.
  sharp.cache(false);
  sharp.concurrency(1);
  const picture = sharp(from, { limitInputPixels: false, failOn: 'error' });
  const about = await picture.metadata().catch(unreadable);
  if (about.width * about.height > MAX_PIXELS || memoryFor(about) > MEMORY_BUDGET)
    throw invalidField('file', `“${fileName}”的像素太多（${about.width}×${about.height}），请缩小，或另存为普通的 JPG`);
  await oneAtATime(() => shape(picture, about).toFile(to).catch(unreadable));
}

/** Turning a picture takes all of it in memory, so a very large one keeps the tag that tells viewers to, and no other. */
const atFullSize: Shape = (picture, about) => {
  const isLarge = rowBytesOf(about) * about.height + memoryFor(about) > MEMORY_BUDGET / 2;
  const upright = isLarge && (about.orientation ?? 1) > 1 ? picture.withExif({}) : picture.autoOrient();
  // The optimiser too would hold the whole picture.
  return upright.jpeg({ quality: 92, optimiseCoding: !isLarge, force: false });
};

/** The same picture without its location. A GIF carries none, and keeps its frames. */
export async function* withoutLocation(folder: string, fileName: string, content: Content): AsyncGenerator<Buffer> {
  const copy = await newScratchPath(folder);
  try {
    await spooled(folder, content, async (path) =>
      pictureExtension(await headOf(path)) === 'gif'
        ? renameWhenFree(path, copy)
        : redraw(fileName, path, copy, atFullSize),
    );
    yield* createReadStream(copy) as AsyncIterable<Buffer>;
  } finally {
    await removeScratch(copy);
  }
}

/** The height is generous, since long posters are read by scrolling. */
const BOXES = { small: { width: 480, height: 960 }, large: { width: 1920, height: 16_000 } };
export const PICTURE_SIZES = Object.keys(BOXES) as PictureSize[];

async function makeCopy(stored: StoredFile, size: PictureSize): Promise<void> {
  const { file, store, key, scratchFolder } = stored;
  const keep = async (path: string): Promise<void> => {
    const content = createReadStream(path);
    await store.write({ ...key, variant: size }, content).finally(() => content.destroy());
  };
  const box = { ...BOXES[size], fit: 'inside', withoutEnlargement: true } as const;
  const copy = await newScratchPath(scratchFolder);
  await spooled(scratchFolder, await openFile(stored), async (path) => {
    const isAnimation = size === 'large' && pictureExtension(await headOf(path)) === 'gif';
    if (!isAnimation) await redraw(file.fileName, path, copy, (picture) => picture.autoOrient().resize(box));
    await keep(isAnimation ? path : copy);
  }).finally(() => removeScratch(copy));
}

/** Everyone who asks for a copy while it is being made waits for that one. */
const underWay = new Map<string, Promise<void>>();

/** A smaller copy with no metadata, made when first asked for and kept beside the file. */
export async function resized(stored: StoredFile, size: PictureSize): Promise<Download> {
  const { file, store, key } = stored;
  const read = (): Promise<Readable | null> => store.read({ ...key, variant: size });
  const made = async (): Promise<Readable | null> => {
    const name = `${key.tenantId} ${key.id} ${size}`;
    if (!underWay.has(name))
      underWay.set(
        name,
        makeCopy(stored, size).finally(() => underWay.delete(name)),
      );
    await underWay.get(name);
    return read();
  };
  const body = (await read()) ?? (await made());
  if (!body) throw notFound('附件');
  return { fileName: file.fileName, contentType: file.contentType, inline: true, body };
}
