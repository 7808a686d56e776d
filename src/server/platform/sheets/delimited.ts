import { analyse } from 'chardet';
import { MAX_SHEET_ROWS, place, type Cell, type Sheet } from './cells';

const ENCODINGS = new Set(['UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB18030']);
const DELIMITERS = [',', '\t', ';', '|', '，'];

export function decodeText(bytes: Uint8Array): string {
  // Until the first byte beyond ASCII, the encodings have nothing to tell them apart.
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  const encoding = analyse(bytes.subarray(start, start + 65_536)).find(({ name }) => ENCODINGS.has(name));
  return new TextDecoder(encoding?.name).decode(bytes).replace(/^\ufeff+/, '');
}

/** The text of a well-formed quoted cell whose opening quote is at `start`, and where the cell ends. */
function readQuoted(text: string, start: number, delimiter: string): [value: string, end: number] | undefined {
  let close = text.indexOf('"', start + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return undefined;
  let end = close + 1;
  while (text[end] !== delimiter && (text[end] === ' ' || text[end] === '\t')) end++;
  const endsCell = end === text.length || [delimiter, '\r', '\n'].includes(text[end] ?? '');
  return endsCell ? [text.slice(start + 1, close).replaceAll('""', '"'), end] : undefined;
}

// CSV libraries either throw on a stray quote or let it swallow the rows after it. Here it is just a character.

/** Reports each cell that is not empty, and returns how many cells each row has. */
function split(text: string, delimiter: string, onCell: (row: number, column: number, cell: string) => void): number[] {
  const widths: number[] = [];
  let [at, row, column] = [0, 0, 0];
  while (at < text.length || column > 0) {
    let first = at;
    while (text[first] === ' ') first++;
    const quoted = text[first] === '"' ? readQuoted(text, first, delimiter) : undefined;
    let end = quoted?.[1] ?? at;
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n' && text[end] !== '\r') end++;
    if (end > first) onCell(row, column, quoted?.[0] ?? text.slice(at, end));
    column++;
    at = end + 1;
    if (text[end] === delimiter) continue;
    if (row++ < MAX_SHEET_ROWS) widths.push(column);
    column = 0;
    if (text[end] === '\r') at += text.startsWith('\r\n', at) ? 2 : Number(text[at] === '\n');
  }
  return widths;
}

/** The header decides, since it is the widest row without figures; amounts and remarks hold commas of their own. */
function guessDelimiter(text: string): string {
  const sample = text
    .slice(0, 1_000_000)
    .replace(/[,\t;|，\r\n]{100,}/g, (padding) => padding.slice(0, 1) + (/[\r\n]/.test(padding) ? '\n' : ''))
    .slice(0, 20_000);
  const scored = DELIMITERS.map((delimiter) => {
    const filled: string[][] = [];
    split(sample, delimiter, (row, _column, cell) => cell.trim() && (filled[row] ??= []).push(cell));
    const rows = Object.values(filled);
    const header = Math.max(
      0,
      ...rows
        .filter((row) => row.every((cell) => !/^\W*\d/.test(cell.replace(/\p{L}/gu, 'x'))))
        .map((row) => row.length),
    );
    const rowsAsWide = rows.filter((row) => row.length > 1).length;
    return { delimiter, score: Math.min(rowsAsWide, 2) * 1e9 + header * 1e5 + rowsAsWide };
  });
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).delimiter;
}

export function readDelimited(text: string): Sheet {
  // Some systems pad the end of a file with these.
  let length = text.length;
  while (text[length - 1] === '\0' || text[length - 1] === '\u001a') length--;
  const [declaration = '', declared] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(text) ?? [];
  const body = text.slice(declaration.length, length);
  const rows: Cell[][] = [];
  const widths = split(body, declared ?? guessDelimiter(body), (row, column, cell) => place(rows, row, column, cell));
  return { name: '', rows, widths, merged: new Set(), isDelimited: true, is1904: false };
}
