import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { kindOf, looksLike } from '@/server/platform/file-types';
import { HEIC } from '../support/pictures';

const hex = (start: string) => Buffer.concat([Buffer.from(start, 'hex'), Buffer.alloc(80)]);
const film = (brand: string) => Buffer.concat([Buffer.from(`\0\0\0\x18ftyp${brand}`), Buffer.alloc(80)]);

function zipOf(...names: string[]) {
  const zip = new ZipFile();
  for (const name of names) zip.addBuffer(Buffer.from('<Types/>'), name);
  zip.end();
  return buffer(zip.outputStream);
}

test.each(['jpg', 'png', 'gif', 'webp'] as const)('a %s passes for any picture', async (format) => {
  const picture = sharp({ create: { width: 9, height: 9, channels: 3, background: 'red' } });
  const bytes = await picture.withIccProfile('p3').toFormat(format).toBuffer();
  expect(await kindOf(bytes)).toBe(format);
  expect([await looksLike('jpeg', bytes), await looksLike('pdf', bytes)]).toEqual([true, false]);
});

test.each([
  [],
  ['[Content_Types].xml', 'xl/workbook.xml'],
  ['word/numbering.xml'],
  ['xl/workbook.xml'],
  ['mimetype'],
  ['OFD.xml'],
  ['META-INF/MANIFEST.MF'],
  ['名'.repeat(60)],
])('a zip is a zip, whatever is in it: %s', async (...names) => {
  const bytes = await zipOf(...names);
  for (const extension of ['zip', 'ofd', 'xlsx'] as const) expect(await looksLike(extension, bytes)).toBe(true);
});

test.each([
  ['docx', hex('d0cf11e0a1b11ae1'), true],
  ['docx', Buffer.from('text'), false],
  ['xls', Buffer.from('<html><table>'), true],
  ['xls', hex('4d5a'), false],
  ['txt', hex('7f454c46'), false],
  ['csv', Buffer.from('a'), true],
  ['pdf', Buffer.from('\r\n%PDF-1.4'), true],
  ['rar', hex('526172211a070100'), true],
  ['7z', hex('377abcaf271c'), true],
  ['heic', HEIC, true],
  ['jpg', HEIC, false],
  ['mp4', film('isom'), true],
  ['mp4', film('qt  '), true],
] as const)('case %#: the bytes of a .%s', async (extension, bytes, passes) => {
  expect(await looksLike(extension, bytes)).toBe(passes);
});
