/** A lock lets the work of others come into view, and so may anything that is not a plain statement. */
const UNSETTLING = /advisory|for (no key )?update|for (key )?share|^(?![\s(]*(select|insert|update|delete)\b)/i;
const READING = /^[\s(]*select\b/i;

/** What one transaction has read of small tables. It stands until the transaction takes a lock or writes the table. */
export class Recall {
  readonly #known = new Map<object, { table: string; value: Promise<unknown> }>();
  readonly #locks = new Set<string>();

  of<Value>(key: object, table: string, read: () => Promise<Value>): Promise<Value> {
    const known = this.#known.get(key) ?? { table, value: read() };
    this.#known.set(key, known);
    return known.value as Promise<Value>;
  }

  /** False if the transaction has asked for this lock before. */
  isNewLock(name: string): boolean {
    return !this.#locks.has(name) && Boolean(this.#locks.add(name));
  }

  /** Sees each statement as it is sent. */
  notice(text: string): void {
    if (/^\s*rollback/i.test(text)) this.#locks.clear();
    if (this.#known.size === 0) return;
    if (UNSETTLING.test(text)) this.#known.clear();
    else if (!READING.test(text))
      for (const [key, { table }] of this.#known) if (text.includes(table)) this.#known.delete(key);
  }
}
