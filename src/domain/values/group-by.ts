// Node 20 has no `Map.groupBy`.
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}

/** The values that occur more than once. */
export function repeatedIn<Value>(values: Iterable<Value>): Set<Value> {
  const [seen, repeated] = [new Set<Value>(), new Set<Value>()];
  for (const value of values) (seen.has(value) ? repeated : seen).add(value);
  return repeated;
}
