import * as xlsx from '@e965/xlsx';
import { plainLooks, type Looks, type Run } from './looks';
import { markedFormatId } from './formats';

// What SheetJS passes over in a binary xls: the fonts of its cells, and of the runs within its shared strings.

const [FONT, FORMAT, STYLE, SHEET] = [0x31, 0x41e, 0xe0, 0x85];
const [STRINGS, CONTINUED, STRING_CELL, END] = [0xfc, 0x3c, 0xfd, 0x0a];

type Font = Omit<Run, 'text'>;
interface Part {
  type: number;
  data: Buffer;
}

const containers = xlsx.CFB as {
  read: (bytes: Buffer, options: { type: 'buffer' }) => object;
  find: (container: object, path: string) => { content: Buffer } | null;
};

// `read` would bring every formatted empty cell along with the styles.
// The library's types leave this reader out.
const { parse_xlscfb: parseContainer } = xlsx as unknown as {
  parse_xlscfb: (container: object, options: xlsx.ParsingOptions) => xlsx.WorkBook;
};

function* partsFrom(stream: Buffer, start: number): Generator<Part> {
  for (let at = start; at + 4 <= stream.length && stream.readUInt16LE(at) !== END;) {
    const end = at + 4 + stream.readUInt16LE(at + 2);
    yield { type: stream.readUInt16LE(at), data: stream.subarray(at + 4, end) };
    at = end;
  }
}

interface Styled {
  text: string;
  /** Where each font begins. Before the first, the cell's own font holds. */
  changes: { from: number; font: number }[];
}

/** The shared strings that have runs, by their number. Text that goes on in the next piece says its width again. */
function styledStrings(pieces: Buffer[]): Map<number, Styled> {
  const bytes = Buffer.concat(pieces);
  let total = 0;
  const ends = pieces.map(({ length }) => (total += length));
  const found = new Map<number, Styled>();
  let [at, piece] = [8, 0];
  const take = (size: number): number => bytes.readUIntLE((at += size) - size, size);
  for (let no = 0; at + 3 <= bytes.length; no++) {
    const [length, flags] = [take(2), take(1)];
    const [runCount, phoneticSize] = [flags & 8 ? take(2) : 0, flags & 4 ? take(4) : 0];
    let [text, width] = ['', 1 + (flags & 1)];
    while (text.length < length && at < bytes.length) {
      while ((ends[piece] ?? Infinity) < at) piece++;
      if (ends[piece] === at) [width, piece] = [1 + (take(1) & 1), piece + 1];
      const end = Math.min(at + (length - text.length) * width, ends[piece] ?? bytes.length);
      text += bytes.toString(width === 2 ? 'utf16le' : 'latin1', at, end);
      at = end;
    }
    if (runCount > 0)
      found.set(no, { text, changes: Array.from({ length: runCount }, () => ({ from: take(2), font: take(2) })) });
    at += phoneticSize;
  }
  return found;
}

function runsOf({ text, changes }: Styled, cellFont: number, fonts: Font[]): Run[] {
  const all = [{ from: 0, font: cellFont }, ...changes];
  return all.map(({ from, font }, index) => ({ ...fonts[font], text: text.slice(from, all[index + 1]?.from) }));
}

/** The styles are marked as `formats.ts` says. Cells with runs are told apart in `looks`. */
export function readXls(bytes: Buffer, options: xlsx.ParsingOptions): { book: xlsx.WorkBook; looks: Looks[] } {
  const container = containers.read(bytes, { type: 'buffer' });
  if (containers.find(container, 'EncryptedPackage')) throw new Error('The workbook is encrypted');
  const stream = containers.find(container, '/Workbook')?.content ?? Buffer.alloc(0);
  const [fonts, styleFonts, sheetStarts, pieces]: [Font[], number[], number[], Buffer[]] = [[], [], [], []];
  const declared = new Set<number>();
  let last = 0;
  for (const { type, data } of partsFrom(stream, 0)) {
    // The format has no font number 4.
    if (type === FONT && fonts.length === 4) fonts.push({});
    if (type === FONT) fonts.push({ isStruck: (data.readUInt16LE(2) & 8) !== 0, isRaised: data.readUInt16LE(8) !== 0 });
    if (type === FORMAT) declared.add(data.readUInt16LE(0));
    if (type === STYLE) {
      const font = data.readUInt16LE(0);
      styleFonts.push(font);
      data.writeUInt16LE(markedFormatId(data.readUInt16LE(2), fonts[font]?.isStruck, declared), 2);
    }
    if (type === SHEET) sheetStarts.push(data.readUInt32LE(0));
    if (type !== CONTINUED) last = type;
    if (last === STRINGS) pieces.push(data);
  }
  // First, so that a workbook with a password is refused for that.
  const book = parseContainer(container, { ...options, cellStyles: true });
  const strings = styledStrings(pieces);
  const looks = sheetStarts.map((start) => {
    const own = plainLooks();
    for (const { type, data } of strings.size > 0 ? partsFrom(stream, start) : []) {
      const string = type === STRING_CELL ? strings.get(data.readUInt32LE(6)) : undefined;
      if (!string) continue;
      const runs = runsOf(string, styleFonts[data.readUInt16LE(4)] ?? 0, fonts);
      own.styled.push({ row: data.readUInt16LE(0), column: data.readUInt16LE(2), runs });
    }
    return own;
  });
  return { book, looks };
}
