import sharp, { type Metadata, type Sharp } from 'sharp';

// The process that redraws pictures, from disk to disk. Sharp writes no metadata unless asked, so they lose their location.

export interface Drawing {
  from: string;
  to: string;
  /** What it must fit in. Left out, it keeps its size. */
  box?: { width: number; height: number };
}

export type Outcome =
  { kind: 'Done' | 'Unreadable' | 'Unwritable' } | { kind: 'TooLarge'; width: number; height: number };
export type Report = Outcome & { residentBytes: number };

const MAX_PIXELS = 120_000_000;
const MAX_WIDTH = 20_000;
/** For a picture that cannot be read from top to bottom. */
const MEMORY_BUDGET = 160 * 2 ** 20;
/** Above this, a picture is not held whole merely to be turned or packed tighter. */
const EASY_BYTES = 80 * 2 ** 20;

/** Libvips gives no code, only its words or the system's. */
const CANNOT_WRITE = /write|no space/i;

// Its cache would keep the last pictures in memory and their files open, and each thread keeps rows of its own.
sharp.cache(false);
sharp.concurrency(1);

const unpackedBytes = ({ width, height, channels, depth }: Metadata): number =>
  width * height * channels * (depth === 'uchar' ? 1 : 2);

/** About what its format makes the reader and the writer hold. */
function heldBytes(picture: Metadata): number {
  const { format, width, height, channels, depth, isProgressive, chromaSubsampling } = picture;
  if (format === 'webp') return width * height * 13;
  if (format === 'gif') return width * height * 6;
  // A progressive JPEG is held as its coefficients, of two bytes each.
  if (isProgressive && format === 'jpeg') return width * height * (chromaSubsampling === '4:2:0' ? 3 : channels * 2);
  return isProgressive || depth !== 'uchar' ? 2 * unpackedBytes(picture) : 0;
}

/** A very large picture is not turned: it keeps the tag that tells viewers to turn it, and no other. */
function atFullSize(picture: Sharp, about: Metadata): Sharp {
  const isEasy = unpackedBytes(about) + heldBytes(about) <= EASY_BYTES;
  const upright = isEasy || (about.orientation ?? 1) === 1 ? picture.autoOrient() : picture.withExif({});
  return upright.jpeg({ quality: 92, optimiseCoding: isEasy, force: false });
}

async function draw({ from, to, box }: Drawing): Promise<Outcome> {
  const picture = sharp(from, { limitInputPixels: false, failOn: 'error' });
  const about = await picture.metadata();
  const { width, height } = about;
  if (width * height > MAX_PIXELS || width > MAX_WIDTH || heldBytes(about) > MEMORY_BUDGET)
    return { kind: 'TooLarge', width, height };
  const shaped = box
    ? picture.autoOrient().resize({ ...box, fit: 'inside', withoutEnlargement: true })
    : atFullSize(picture, about);
  await shaped.toFile(to);
  return { kind: 'Done' };
}

process.on('message', (drawing: Drawing) => {
  void draw(drawing)
    .catch(({ message }: Error): Outcome => ({ kind: CANNOT_WRITE.test(message) ? 'Unwritable' : 'Unreadable' }))
    .then((outcome) => process.connected && process.send?.({ ...outcome, residentBytes: process.memoryUsage.rss() }));
});
