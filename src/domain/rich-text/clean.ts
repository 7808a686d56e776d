import type { Reading } from '@/domain/values/reading';
import { hasOversizedTable, TABLE_TOO_LARGE } from './document';
import { readHtml } from './read-html';
import { MAX_RICH_TEXT_LENGTH } from './stored';
import { writeHtmlWithin } from './write-html';

export const TOO_LONG_WHEN_CLEAN = '连同格式太长了，请分成几篇，或改为粘贴纯文本';

/** HTML as it is stored: only what the whitelist has, in one spelling, and empty if nothing is left. */
export function cleanHtml(html: string): Reading<string> {
  const { value: blocks, error } = readHtml(html);
  if (!blocks) return { error };
  if (hasOversizedTable(blocks)) return { error: `里的${TABLE_TOO_LARGE}` };
  // A link or a style around many lines is written out on each, so the result can be a thousand times the input.
  const most = Math.max(MAX_RICH_TEXT_LENGTH, html.length);
  const first = writeHtmlWithin(blocks, most);
  // Dropping a picture can leave two spaces together, which the second reading closes up.
  const value = first === undefined || first === html ? first : writeHtmlWithin(readHtml(first).value ?? [], most);
  return value === undefined ? { error: TOO_LONG_WHEN_CLEAN } : { value };
}
