import { MAX_SHEET_ROWS, TOO_MANY_ROWS, UnreadableFile } from './cells';

const DELIMITERS = [',', '\t', ';', '|', '，'];

export function decodeText(bytes: Uint8Array): string {
  const decode = (encoding: string, fatal = false): string =>
    new TextDecoder(encoding, { fatal }).decode(bytes).replace(/^\ufeff+/, '');
  const head = Buffer.from(bytes.subarray(0, 2000));
  if (head[0] === 0xff && head[1] === 0xfe) return decode('utf-16le');
  if (head[0] === 0xfe && head[1] === 0xff) return decode('utf-16be');
  // Without a mark, UTF-16 shows in the zero byte beside each digit.
  const pairs = head.toString('hex').match(/.{4}/g) ?? [];
  if (pairs.filter((pair) => /^3\d00$/.test(pair)).length > 3) return decode('utf-16le');
  if (pairs.filter((pair) => /^003\d$/.test(pair)).length > 3) return decode('utf-16be');
  try {
    return decode('utf-8', true);
  } catch {
    // A file that is UTF-8 but for a few damaged bytes would turn to nonsense as GB18030.
    const damaged = decode('utf-8');
    const isUtf8 =
      head[0] === 0xef ||
      (damaged.match(/\p{Script=Han}/gu)?.length ?? 0) > 5 * (damaged.match(/\ufffd/g)?.length ?? 0);
    return isUtf8 ? damaged : decode('gb18030');
  }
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
function split(text: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  let row: string[] = [];
  let at = 0;
  while (at < text.length || row.length > 0) {
    let first = at;
    while (text[first] === ' ') first++;
    const quoted = text[first] === '"' ? readQuoted(text, first, delimiter) : undefined;
    let end = quoted?.[1] ?? at;
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n' && text[end] !== '\r') end++;
    row.push(quoted?.[0] ?? text.slice(at, end));
    if (text[end] !== delimiter) {
      if (rows.length < MAX_SHEET_ROWS) rows.push(row);
      else if (row.some((cell) => cell.trim() !== '')) throw new UnreadableFile(TOO_MANY_ROWS);
      row = [];
    }
    at = end + (text.startsWith('\r\r\n', end) ? 3 : text.startsWith('\r\n', end) ? 2 : 1);
  }
  return rows;
}

/** The header decides, since it is the widest row without figures; amounts and remarks hold commas of their own. */
function guessDelimiter(text: string): string {
  const scored = DELIMITERS.map((delimiter) => {
    const rows = split(text.slice(0, 20_000), delimiter).map((row) => row.filter((cell) => cell.trim() !== ''));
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

export function readDelimited(text: string): string[][] {
  // Some systems pad the end of a file with these.
  let length = text.length;
  while (text[length - 1] === '\0' || text[length - 1] === '\u001a') length--;
  const [declaration = '', declared] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(text) ?? [];
  const body = text.slice(declaration.length, length);
  return split(body, declared ?? guessDelimiter(body));
}
