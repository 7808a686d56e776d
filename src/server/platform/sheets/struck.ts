import * as xlsx from '@e965/xlsx';

// SheetJS tells a cell's number format but not its font. So each style with a struck-out font is given a built-in
// format that no register uses, before the workbook is read.

const FORMAT_ID = 48;
export const STRUCK_FORMAT = '##0.0E+0';

export const STRIKE = /<(?:\w+:)?strike(?![^>]*val="(?:0|false)")[\s/>]/;

/** Takes the `styles.xml` of an xlsx. */
export function markStruckStyles(xml: string): string {
  const fonts = /<(?:\w+:)?fonts\b.*?<\/(?:\w+:)?fonts>/s.exec(xml)?.[0] ?? '';
  const isStruck = fonts
    .split(/<(?:\w+:)?font\b/)
    .slice(1)
    .map((font) => STRIKE.test(font));
  return xml.replace(/(<(?:\w+:)?xf)\b([^>]*)/g, (style, tag: string, attributes: string) =>
    isStruck[Number(/fontId="(\d+)"/.exec(attributes)?.[1])]
      ? `${tag} numFmtId="${FORMAT_ID}"${attributes.replace(/\snumFmtId="\d+"/, '')}`
      : style,
  );
}

const [FONT, STYLE, END] = [0x31, 0xe0, 0x0a];
const containers = xlsx.CFB as {
  read: (bytes: Buffer, options: { type: 'buffer' }) => object;
  find: (container: object, path: string) => { content: Uint8Array } | null;
};

// `read` would bring every formatted empty cell along with the styles.
const { parse_xlscfb: parseContainer } = xlsx as unknown as {
  parse_xlscfb: (container: object, options: xlsx.ParsingOptions) => xlsx.WorkBook;
};

/** Reads a binary xls, with its styles marked. */
export function readMarkedXls(bytes: Buffer, options: xlsx.ParsingOptions): xlsx.WorkBook {
  const container = containers.read(bytes, { type: 'buffer' });
  if (containers.find(container, 'EncryptedPackage')) throw new Error('The workbook is encrypted');
  const stream = containers.find(container, '/Workbook')?.content ?? new Uint8Array();
  const wordAt = (at: number): number => (stream[at] ?? 0) + 256 * (stream[at + 1] ?? 0);
  const isStruck: boolean[] = [];
  for (let at = 0; at < stream.length && wordAt(at) !== END; at += 4 + wordAt(at + 2)) {
    // The format has no font number 4.
    if (wordAt(at) === FONT && isStruck.length === 4) isStruck.push(false);
    if (wordAt(at) === FONT) isStruck.push((wordAt(at + 6) & 8) !== 0);
    if (wordAt(at) === STYLE && isStruck[wordAt(at + 4)]) [stream[at + 6], stream[at + 7]] = [FORMAT_ID, 0];
  }
  return parseContainer(container, { ...options, cellStyles: true });
}
