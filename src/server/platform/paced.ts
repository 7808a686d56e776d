import { setImmediate } from 'node:timers/promises';
import type { OnProgress, TenantContext } from './context';
import { chunks } from './database/rows';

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

/** An export's batches, with the same. The total is told at once, so that a large one is a job before its first byte. */
export function exporting<Item>(
  { total, batches }: { total: number; batches: Iterable<Item[]> },
  onProgress?: OnProgress,
): Iterable<Item[]> {
  function* counted(): Generator<Item[]> {
    let done = 0;
    for (const batch of batches) {
      yield batch;
      onProgress?.('导出', (done += batch.length), total);
    }
  }
  onProgress?.('导出', 0, total);
  return counted();
}
