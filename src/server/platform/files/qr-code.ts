import { Readable } from 'node:stream';
import sharp from 'sharp';
import { renderSVG } from 'uqr';
import type { Download } from '../http/route';

/** A PNG, since chat apps and posters take no SVG. */
export async function qrCodeOf(text: string, name: string): Promise<Download> {
  const png = await sharp(Buffer.from(renderSVG(text, { ecc: 'M', border: 4, pixelSize: 12 })))
    .png()
    .toBuffer();
  return {
    fileName: `${name}.png`,
    contentType: 'image/png',
    body: Readable.from([png]),
    size: png.length,
    inline: true,
  };
}
