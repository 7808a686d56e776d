import { setImmediate } from 'node:timers/promises';
import type { OnProgress, TenantContext } from '../context';
import { chunks } from '../database/rows';

/** A loop over a file's rows that lets the server answer other requests as it goes. */
export async function eachPaced<Item>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<void> | void,
  [step, onProgress]: [step: string, OnProgress?] = [''],
): Promise<void> {
  for (const [index, item] of items.entries()) {
    const working = work(item, index);
    if (working) await working;
    if (index % 500 !== 499) continue;
    onProgress?.(step, index + 1, items.length);
    await setImmediate();
  }
}

/** The items a part at a time, while whoever waits for them is told how many are done. */
export function* chunksOf<Item>(
  { onProgress }: TenantContext,
  step: string,
  items: readonly Item[],
  size: number,
): Generator<Item[]> {
  let done = 0;
  for (const part of chunks(items, size)) {
    onProgress?.(step, done, items.length);
    yield part;
    done += part.length;
  }
}
