import { withoutIdNumbers } from '../values/resident-id';

const EXCERPT_LENGTH = 80;

/** One line of a message, for a quote, a list or a notice. */
export function excerptOf({ text, isWithdrawn }: { text: string; isWithdrawn?: boolean }): string {
  if (isWithdrawn) return '（已撤回）';
  const line = withoutIdNumbers(text).replace(/\s+/g, ' ');
  return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line || '（附件）';
}

/** The name that is being typed after an @ at the end of the text. An e-mail address has none. */
export function mentionBeingTyped(text: string): { start: number; keyword: string } | undefined {
  const found = /(?<![\w.])[@＠]([^\s@＠，。？！、]{0,20})$/.exec(text);
  return found ? { start: found.index, keyword: found[1] ?? '' } : undefined;
}

/** The text in pieces, of which every second is one of the names with its @. */
export function splitAtMentions(text: string, names: string[]): string[] {
  if (names.length === 0) return [text];
  const literals = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return text.split(new RegExp(`(@(?:${literals.join('|')}))`));
}
