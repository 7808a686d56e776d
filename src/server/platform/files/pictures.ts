import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { heicIsNoPicture, type PictureSize } from '@/domain/files/attachments';
import { renameWhenFree } from '../disk';
import type { Content } from '../file-store';
import { headOf, isPicture, kindOf } from '../file-types';
import type { Download } from '../http/route';
import { conflict, invalidField, notFound } from '../refusal';
import { readCopy, writeCopy } from './checked-copies';
import { draw } from './drawing';
import type { Drawing } from './drawing-process';
import { openFile } from './integrity';
import { newScratchPath, removeScratch, spooled } from './scratch';
import type { StoredFile } from './stores';

async function redraw(fileName: string, drawing: Drawing): Promise<void> {
  const kind = await kindOf(await headOf(drawing.from));
  if (kind === 'heic') throw invalidField('file', heicIsNoPicture(fileName));
  // Sharp would read SVG too.
  const outcome = isPicture(kind) ? await draw(drawing) : undefined;
  if (outcome?.kind === 'TooLarge')
    throw invalidField(
      'file',
      `“${fileName}”的像素太多（${outcome.width}×${outcome.height}），请缩小，或另存为普通的 JPG`,
    );
  if (outcome?.kind === 'Unwritable') throw conflict('图片没能保存，服务器的磁盘可能已满，请联系管理员');
  if (outcome?.kind !== 'Done') throw invalidField('file', `“${fileName}”已损坏，无法作为图片读取`);
}

/** The same picture without its location. A GIF carries none, and keeps its frames. */
export async function* withoutLocation(folder: string, fileName: string, content: Content): AsyncGenerator<Buffer> {
  const copy = await newScratchPath(folder);
  try {
    await spooled(folder, content, async (path) =>
      (await kindOf(await headOf(path))) === 'gif'
        ? renameWhenFree(path, copy)
        : redraw(fileName, { from: path, to: copy }),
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
  const copy = await newScratchPath(scratchFolder);
  await spooled(scratchFolder, await openFile(stored), async (path) => {
    const isAnimation = size === 'large' && (await kindOf(await headOf(path))) === 'gif';
    if (!isAnimation) await redraw(file.fileName, { from: path, to: copy, box: BOXES[size] });
    await writeCopy(store, { ...key, variant: size }, isAnimation ? path : copy);
  }).finally(() => removeScratch(copy));
}

/** Everyone who asks for a copy while it is being made waits for that one. */
const underWay = new Map<string, Promise<void>>();

/** A smaller copy with no metadata, kept beside the file. It is made when first asked for, and again if it is damaged. */
export async function resized(stored: StoredFile, size: PictureSize): Promise<Download> {
  const { file, store, key } = stored;
  const read = (): Promise<Readable | null> => readCopy(store, { ...key, variant: size });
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
