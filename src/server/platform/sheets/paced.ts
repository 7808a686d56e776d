import { setImmediate } from 'node:timers/promises';

/** A loop over a file's rows that lets the server answer other requests as it goes. */
export async function eachPaced<Item>(
  items: readonly Item[],
  work: (item: Item, index: number) => void,
): Promise<void> {
  for (const [index, item] of items.entries()) {
    work(item, index);
    if (index % 500 === 499) await setImmediate();
  }
}
