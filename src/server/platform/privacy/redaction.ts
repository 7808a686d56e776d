import { or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { ERASED_NAME } from '@/domain/records/erasure';

const literalOf = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

export const SPACES = ' \u00a0\u3000';
/** A name or a text without what people type either way: 王 伟 is 王伟, and ACME is Acme. */
export const squeezed = (text: string): string => text.replace(new RegExp(`[${SPACES}]`, 'g'), '').toLowerCase();

/** Each of the names as the text spells it. */
export const spellingsIn = (text: string, names: string[]): string[] =>
  names.flatMap((name) => {
    const letters = Array.from(squeezed(name), literalOf);
    return (letters.length > 1 && text.match(new RegExp(letters.join(`[${SPACES}]*`), 'gi'))) || [];
  });

/** A name in Latin letters is a whole word. */
function patternOf(name: string): string {
  const literal = literalOf(name);
  return /^[ -~]+$/.test(name) ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
}

/** Takes a person's names out of text. `spared` are other people's, which may hold one of them: 李明 and 李明华. */
export class Redaction {
  readonly names: string[];
  readonly #pattern: RegExp;

  constructor(names: (string | null | undefined)[], spared: string[] = []) {
    // One character would be found everywhere.
    this.names = [...new Set(names.flatMap((name) => (name && name.length > 1 && name !== ERASED_NAME ? [name] : [])))];
    const longestFirst = [...this.names, ...spared].toSorted((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'g');
  }

  /** The same value, with the names replaced in every string within it. */
  apply<Value>(value: Value, replacement = ERASED_NAME): Value {
    if (this.names.length === 0 || value === undefined) return value;
    const replace = (text: string): string =>
      text.replace(this.#pattern, (found) => (this.names.includes(found) ? replacement : found));
    return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
      typeof item === 'string' ? replace(item) : item,
    ) as Value;
  }

  /** Stars in place of the names, so that the text keeps its length. */
  mask(text: string): string {
    return text.replace(this.#pattern, (found) => (this.names.includes(found) ? '*'.repeat(found.length) : found));
  }

  changes(value: unknown): boolean {
    return JSON.stringify(this.apply(value)) !== JSON.stringify(value);
  }

  /** The rows worth reading: `changes` decides. */
  mayBeIn(...columns: SQLWrapper[]): SQL {
    const spellings = new Set(this.names.flatMap((name) => [name, JSON.stringify(name).slice(1, -1)]));
    const tests = columns.flatMap((column) => [...spellings].map((name) => sql`strpos(${column}::text, ${name}) > 0`));
    return or(...tests) ?? sql`false`;
  }
}
