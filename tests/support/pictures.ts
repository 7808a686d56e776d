import sharp from 'sharp';

const canvas = (width: number, height: number) => sharp({ create: { width, height, channels: 3, background: '#2a8' } });

export const png = (width = 40, height = 30) => canvas(width, height).png().toBuffer();

/** As a phone saves it: lying on its side, with a tag that says so, and with where it was taken. */
export const phonePhoto = (width = 2400, height = 1200) =>
  canvas(width, height)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '31/1 18/1 0/1', GPSMapDatum: 'SECRET-PLACE' } })
    .jpeg()
    .toBuffer();

/** The first box of an iPhone's photo, which is all that is read of one. */
export const HEIC = Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'latin1');
