import type { Reading } from '@/domain/values/reading';
import { hasOversizedTable, TABLE_TOO_LARGE } from './document';
import { readHtml } from './read-html';
import { writeHtml } from './write-html';

const rewritten = (html: string): string => writeHtml(readHtml(html).value ?? []);

/** HTML as it is stored: only what the whitelist has, in one spelling, and empty if nothing is left. */
export function cleanHtml(html: string): Reading<string> {
  const { value: blocks, error } = readHtml(html);
  if (!blocks) return { error };
  if (hasOversizedTable(blocks)) return { error: `里的${TABLE_TOO_LARGE}` };
  // Dropping a picture can leave two spaces together, which the second reading closes up.
  return { value: rewritten(writeHtml(blocks)) };
}
