import sharp from 'sharp';

const canvas = (width: number, height: number) => sharp({ create: { width, height, channels: 3, background: '#2a8' } });

export const png = (width = 40, height = 30) => canvas(width, height).png().toBuffer();

/** As a phone saves it: lying on its side, with a tag that says so, and with where it was taken. */
export const phonePhoto = () =>
  canvas(2400, 1200)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '31/1 18/1 0/1', GPSMapDatum: 'SECRET-PLACE' } })
    .jpeg()
    .toBuffer();
