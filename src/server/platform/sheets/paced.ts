import { setImmediate } from 'node:timers/promises';

/** A loop over a file's rows that lets the server answer other requests as it goes. */
export async function eachPaced<Item>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<void> | void,
): Promise<void> {
  for (const [index, item] of items.entries()) {
    const working = work(item, index);
    if (working) await working;
    if (index % 500 === 499) await setImmediate();
  }
}
