import { buffer } from 'node:stream/consumers';
import * as xlsx from '@e965/xlsx';
import type { Entry } from 'yauzl';
import { ZipFile } from 'yazl';
import { MAX_UNPACKED_BYTES } from '@/domain/files/imports';
import {
  AN_ARCHIVE,
  MAX_COLUMNS,
  MAX_SHEET_ROWS,
  raised,
  TOO_MANY_COLUMNS,
  TOO_MANY_ROWS,
  UnreadableFile,
} from './cells';
import { looksInXml, type Looks } from './looks';
import { markStyles, STRIKE } from './formats';
import { entriesOf, isWorkbook, openZip } from './zip-entries';

// SheetJS holds a whole workbook in memory, formatted empty cells too, and sees no styles within a cell. So an xlsx
// is first streamed into a copy that holds only what a person sees in it. The XML is handled as latin1, which
// keeps its bytes wherever a chunk ends.

const TOO_LARGE = '文件解压后超过了 500 MB，请拆成几个文件分别导入';
const ROW = /<((?:\w+:)?row)\b([^>]*?)(?:\/>|>(.*?)<\/\1>)/gs;
const CELL_START = /(?=<(?:\w+:)?c[\s/>])/;
const HAS_CONTENT = /<(?:\w+:)?(?:v>|[vtf]\s|t>|f[>/])/;
const LONGEST_ROW = 4 * 1024 * 1024;

/** Drops the struck-out runs of a text that has others, and keeps raised digits apart from those on the line. */
function restyled(xml: string): string {
  if (!/strike|vertAlign/.test(xml)) return xml;
  const run = /<((?:\w+:)?r)>.*?<\/\1>/gs;
  return xml.replace(/<((?:\w+:)?(?:si|is))>.*?<\/\1>/gs, (text) => {
    const left = text.replace(run, (part) => (STRIKE.test(part) ? '' : part));
    return (/t(\s[^>]*)?>\s*[^<\s]/.test(left) ? left : text).replace(run, (part) =>
      /vertAlign[^>]*script/.test(part)
        ? part.replace(
            /(?<=>)[^<&]+/g,
            (words) => Buffer.from(raised(words.replace(/\D+/g, ''))).toString('latin1') || words,
          )
        : part,
    );
  });
}

function blankStringsIn(xml: string): Set<string> {
  const blank = new Set<string>();
  let index = 0;
  for (const [, , content = ''] of xml.matchAll(/<((?:\w+:)?si)(?:\/>|>(.*?)<\/\1>)/gs)) {
    if (!/>[ \t\r\n]*[^< \t\r\n]/.test(content)) blank.add(String(index));
    index++;
  }
  return blank;
}

/** Returns a function for a sheet's rows in turn, which leaves off each one's empty end. */
function rowTrimmer(
  blankStrings: Set<string>,
): (row: string, tag: string, attributes: string, cells?: string) => string {
  let rowNo = 0;
  const isFilled = (cell: string): boolean => {
    const value = /<(?:\w+:)?[vt](?:\s[^>]*)?(?<!\/)>[ \t\r\n]*([^<]+)/.exec(cell)?.[1]?.replace(/[ \t\r\n]/g, '');
    if (value) return !(cell.includes(' t="s"') && blankStrings.has(value));
    // A formula with no result is a fault to report, unless its result is the empty text.
    return /<(?:\w+:)?f[\s/>]/.test(cell) && !cell.includes(' t="str"');
  };
  return (_row, tag, attributes, content = '') => {
    const numbered = /\sr=["'](\d+)/.exec(attributes)?.[1];
    rowNo = Number(numbered ?? rowNo + 1);
    const cells = HAS_CONTENT.test(content) ? content.split(CELL_START) : [];
    const last = cells.findLastIndex(isFilled);
    if (last < 0) return '';
    const letters = /\sr=["']([A-Z]+)/.exec(cells[last] ?? '')?.[1];
    if (rowNo > MAX_SHEET_ROWS) throw new UnreadableFile(TOO_MANY_ROWS);
    if ((letters ? xlsx.utils.decode_col(letters) : last) >= MAX_COLUMNS) throw new UnreadableFile(TOO_MANY_COLUMNS);
    return `<${tag}${numbered ? '' : ` r="${rowNo}"`}${attributes}>${restyled(cells.slice(0, last + 1).join(''))}</${tag}>`;
  };
}

async function withoutPadding(chunks: AsyncIterable<Buffer>, blankStrings: Set<string>): Promise<Buffer> {
  const trim = rowTrimmer(blankStrings);
  const kept: Buffer[] = [];
  let waiting = '';
  for await (const chunk of chunks) {
    waiting += chunk.toString('latin1');
    if (waiting.length < 256 * 1024) continue;
    const lastRow = Math.max(...['<row ', '<row>', ':row '].map((start) => waiting.lastIndexOf(start)));
    if (lastRow < 8 && waiting.length < LONGEST_ROW) continue;
    const end = lastRow < 8 ? waiting.length : waiting.lastIndexOf('<', lastRow);
    kept.push(Buffer.from(waiting.slice(0, end).replace(ROW, trim), 'latin1'));
    waiting = waiting.slice(end);
  }
  return Buffer.concat([...kept, Buffer.from(waiting.replace(ROW, trim), 'latin1')]);
}

/** Takes any zip. `looks` are those of an ODS. */
export async function repack(bytes: Buffer): Promise<{ copy: Buffer; looks: Looks[] }> {
  const zip = await openZip(bytes, { validateEntrySizes: false });
  const entries = await entriesOf(zip);
  if (!isWorkbook(entries)) throw new UnreadableFile(AN_ARCHIVE);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_BYTES)
    throw new UnreadableFile(TOO_LARGE);

  // A zip's own account of its sizes can lie, so what comes out is counted too.
  let left = MAX_UNPACKED_BYTES;
  async function* chunksOf(entry: Entry): AsyncGenerator<Buffer> {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      if ((left -= chunk.length) < 0) throw new UnreadableFile(TOO_LARGE);
      yield chunk;
    }
  }
  const isStrings = ({ fileName }: Entry): boolean => /sharedStrings\.xml$/i.test(fileName);
  let blankStrings = new Set<string>();
  const ods = new Map([
    ['styles.xml', ''],
    ['content.xml', ''],
  ]);
  async function contentOf(entry: Entry): Promise<Buffer> {
    if (/worksheets\/[^/]+\.xml$/i.test(entry.fileName)) return withoutPadding(chunksOf(entry), blankStrings);
    const content = await buffer(chunksOf(entry));
    if (ods.has(entry.fileName)) ods.set(entry.fileName, content.toString());
    if (!isStrings(entry) && !/^xl\/styles\.xml$/i.test(entry.fileName)) return content;
    const xml = content.toString('latin1');
    if (isStrings(entry)) blankStrings = blankStringsIn(xml);
    return Buffer.from(isStrings(entry) ? restyled(xml) : markStyles(xml), 'latin1');
  }

  const copy = new ZipFile();
  const needed = entries.filter(({ fileName }) => !/\/$|\/(media|theme)\//.test(fileName));
  for (const entry of needed.toSorted((a, b) => Number(isStrings(b)) - Number(isStrings(a))))
    copy.addBuffer(await contentOf(entry), entry.fileName, { compress: false });
  copy.end();
  return { copy: await buffer(copy.outputStream), looks: looksInXml(...ods.values()) };
}
