import { sql, type Column, type SQL } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';

// PostgreSQL takes longer to plan a look-up than to run it, so a statement that comes again is prepared.

/** A range, a pattern or a page of a sorted list: the best plan for one value can be the worst for another. */
const DEPENDS_ON_VALUES = /(?:[^<>-]>=?|<=?|like|between|offset|@>|&&) \(?\$\d|order by[^]* limit \$\d/;
/** A kept plan looks a list's items up one by one. That suits a year's projects, and not a part of long work. */
export const LONGEST_LIST = 400;
const LONGEST_TEXT = 8000;
const USES_BEFORE_PREPARING = 2;
/** A connection that holds more is replaced, which frees them. */
const MOST_PREPARED = 600;
const FIRST_REVIEW_AT_ROWS = 500;

/** A value that the planner does not look at, for a range that one plan suits. Its statement can be prepared. */
export const unseen = (value: unknown, like: Column): SQL => sql`(select ${value}::${sql.raw(like.getSQLType())})`;

/** The same for a list of values, which it takes for ten. */
export function isAnyOfUnseen(column: Column, values: unknown[]): SQL {
  const type = sql.raw(`${column.getSQLType()}[]`);
  return sql`${column} = any((select ${sql.param(values)}::${type})::${type})`;
}

const seen = new LRUCache<string, { no: number; uses: number; suits: boolean }>({ max: 2000 });
let statementCount = 0;

/** The statements that one connection has prepared. */
export class Plans {
  readonly #names = new Set<string>();
  #rowsAdded = 0;
  #reviewAtRows = FIRST_REVIEW_AT_ROWS;

  /** Undefined for a statement that is to be planned anew. Each tenant has its own plan, since their sizes differ. */
  nameFor(tenantId: number, text: string, values: unknown[]): string | undefined {
    if (text.length > LONGEST_TEXT) return undefined;
    let statement = seen.get(text);
    if (!statement) {
      const suits = /^[\s(]*(select|insert|update|delete|with)\b[^;]*;?$/i.test(text) && !DEPENDS_ON_VALUES.test(text);
      seen.set(text, (statement = { no: ++statementCount, uses: 0, suits }));
    }
    if (!statement.suits || ++statement.uses <= USES_BEFORE_PREPARING) return undefined;
    if (values.some((value) => Array.isArray(value) && value.length > LONGEST_LIST)) return undefined;
    const name = `${tenantId}.${statement.no}`;
    if (this.isFull && !this.#names.has(name)) return undefined;
    this.#names.add(name);
    return name;
  }

  get isFull(): boolean {
    return this.#names.size >= MOST_PREPARED;
  }

  countAdded(rows: number): void {
    this.#rowsAdded += rows;
  }

  /** True once each time that the rows added have doubled: a plan for a small table reads all of it. */
  areOutgrown(): boolean {
    if (this.#rowsAdded < this.#reviewAtRows) return false;
    this.#reviewAtRows = 2 * this.#rowsAdded;
    return true;
  }
}
