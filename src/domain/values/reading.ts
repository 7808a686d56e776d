/** The outcome of reading what a person typed: the value, or a Chinese sentence saying what is wrong. */
export type Reading<T> = { value: T; error?: undefined } | { value?: undefined; error: string };

/** Folds full-width characters and drops invisible ones, which input methods and web pages leave in numbers. */
export function foldWidth(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  // A raised or circled digit is a footnote's mark, and must not turn into a digit.
  return text
    .replace(/[^\p{No}]+/gu, (part) => part.normalize('NFKC'))
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .trim();
}

const FULL_WIDTH_OFFSET = 0xfee0;

/** A searched text as typed; as a serial number is stored; and, among Chinese characters, in full width. */
export function searchedSpellings(text: string): string[] {
  const widen = (mark: string): string => String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH_OFFSET);
  const wide = /\p{Script=Han}/u.test(text) ? [text.replace(/[()]/g, widen), text.replace(/[!-~]/g, widen)] : [];
  return [...new Set([text, foldWidth(text).replace(/\s/g, '') || text, ...wide])];
}
