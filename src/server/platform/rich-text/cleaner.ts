import { once } from 'node:events';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { cleanHtml, TOO_LONG_WHEN_CLEAN } from '@/domain/rich-text/clean';
import { MAX_RICH_TEXT_LENGTH } from '@/domain/rich-text/stored';
import type { Reading } from '@/domain/values/reading';
import { startWorker } from '../package';

// Cleaning long rich text takes seconds, so a thread of its own does it, and the result is kept for whoever asks next.

/** So many characters take a few hundredths of a second at worst, which is less than starting a thread. */
const QUICK_LENGTH = 20_000;
const WORKER_MEMORY_MB = 192;

const results = new LRUCache<string, Reading<string>>({
  maxSize: 16_000_000,
  sizeCalculation: ({ value }, html) => 200 + html.length + (value?.length ?? 0),
});
const oneAtATime = pLimit(1);

async function cleanInWorker(texts: string[]): Promise<Reading<string>[]> {
  const worker = startWorker('./cleaner-worker', import.meta.url, {
    workerData: texts,
    resourceLimits: { maxOldGenerationSizeMb: WORKER_MEMORY_MB },
  });
  try {
    return ((await once(worker, 'message')) as [Reading<string>[]])[0];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    if (texts.length === 1) return [{ error: TOO_LONG_WHEN_CLEAN }];
    // Each alone, so that only the one at fault is refused.
    const alone: Reading<string>[] = [];
    for (const html of texts)
      alone.push(...(html.length > QUICK_LENGTH ? await cleanInWorker([html]) : [cleanHtml(html)]));
    return alone;
  } finally {
    await worker.terminate();
  }
}

/** Has the texts cleaned aside, if they are long, so that `cleanedHtml` then answers at once. */
export async function cleanAhead(texts: string[]): Promise<void> {
  const unknown = (): string[] => [...new Set(texts)].filter((html) => !results.has(html));
  const isLong = (): boolean => unknown().reduce((sum, html) => sum + html.length, 0) > QUICK_LENGTH;
  if (!isLong()) return;
  await oneAtATime(async () => {
    // Someone ahead in the queue may have brought the same text.
    if (!isLong()) return;
    const waiting = unknown();
    const cleaned = await cleanInWorker(waiting);
    for (const [index, html] of waiting.entries()) results.set(html, cleaned[index]);
  });
}

export const cleanedHtml = (html: string): Reading<string> => results.get(html) ?? cleanHtml(html);

export async function cleanRichText(html: string): Promise<Reading<string>> {
  await cleanAhead([html]);
  return cleanedHtml(html);
}

/** Whatever in a request's input may be rich text, at any depth: a form's answers do not say which they are. */
export function markupIn(input: unknown): string[] {
  if (typeof input === 'string') return input.length <= MAX_RICH_TEXT_LENGTH && /[<&]/.test(input) ? [input] : [];
  return typeof input === 'object' && input !== null ? Object.values(input).flatMap(markupIn) : [];
}
