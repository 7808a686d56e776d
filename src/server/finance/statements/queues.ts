/** Items that wait in order under several keys each. Finding the first costs the same however many are alike. */
export class Queues<Item> {
  /** The first to be served is last. */
  readonly #byKey = new Map<string, Item[]>();
  readonly #removed = new Set<Item>();

  constructor(items: Iterable<Item>, keysOf: (item: Item) => string[]) {
    for (const item of [...items].toReversed())
      for (const key of keysOf(item)) if (this.#byKey.get(key)?.push(item) === undefined) this.#byKey.set(key, [item]);
  }

  remove(item: Item): void {
    this.#removed.add(item);
  }

  /** Up to `most` items, from the first key that has any and then from the next. They stay until they are removed. */
  first(keys: string[], most = 1, isFit: (item: Item) => boolean = () => true): Item[] {
    const found: Item[] = [];
    for (const key of keys) {
      const queue = this.#byKey.get(key);
      if (!queue) continue;
      const seen: Item[] = [];
      while (found.length < most && queue.length > 0) {
        const item = queue.pop() as Item;
        if (this.#removed.has(item)) continue;
        seen.push(item);
        if (isFit(item)) found.push(item);
      }
      for (const item of seen.toReversed()) queue.push(item);
      if (found.length === most) break;
    }
    return found;
  }
}
