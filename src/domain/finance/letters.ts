import { z } from 'zod';

export const repeatsUncertain = z
  .boolean()
  .optional()
  .describe('Also sends the letters that may already have gone out');

export const lettersQueued = z.object({
  queuedCount: z.int(),
  /** Those that were held back, since they may already have gone out. */
  uncertainCount: z.int(),
  sentBeforeCount: z.int(),
  withoutEmailCount: z.int(),
});
export type LettersQueued = z.output<typeof lettersQueued>;
