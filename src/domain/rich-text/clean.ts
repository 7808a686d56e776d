import type { Reading } from '@/domain/values/reading';
import { hasOversizedTable, inlinesIn, TABLE_TOO_LARGE, type Block } from './document';
import { readHtml } from './read-html';
import { MAX_RICH_TEXT_LENGTH } from './stored';
import { writeHtmlWithin } from './write-html';

export const TOO_LONG_WHEN_CLEAN = '连同格式太长了，请分成几篇，或改为粘贴纯文本';

/** More pieces of text, with their marks, than fit in the longest field. Writing them all out would only cost memory. */
const MOST_PIECES = 400_000;

const piecesIn = (blocks: Block[]): number =>
  inlinesIn(blocks).reduce((sum, inline) => sum + 1 + (inline.type === 'text' ? inline.look.marks.length : 0), 0);

function rewritten(html: string, most: number): Reading<string> {
  const { value: blocks, error } = readHtml(html);
  if (!blocks) return { error };
  if (hasOversizedTable(blocks)) return { error: `里的${TABLE_TOO_LARGE}` };
  const value = piecesIn(blocks) > MOST_PIECES ? undefined : writeHtmlWithin(blocks, most);
  return value === undefined ? { error: TOO_LONG_WHEN_CLEAN } : { value };
}

/** HTML as it is stored: only what the whitelist has, in one spelling, and empty if nothing is left. */
export function cleanHtml(html: string): Reading<string> {
  // A link or a style around many lines is written out on each, so the result could be a thousand times the input.
  const most = Math.max(MAX_RICH_TEXT_LENGTH, html.length);
  const first = rewritten(html, most);
  // Dropping a picture can leave two spaces together, which the second reading closes up.
  return first.value === undefined || first.value === html ? first : rewritten(first.value, most);
}
