import { beneficiary } from '@/domain/people/beneficiary';
import type { Caller, Runtime } from '@/server/platform/context';
import { countAttempt } from '@/server/platform/identity/throttle';
import { may } from '@/server/platform/records/scope';

// Any call that says whether an ID number is registered could be used to guess the few digits that its holder's birth
// date and home leave open. They share one limit.

export const TOO_MANY_PROBES = '查询证件号的次数太多，请稍后再试';

/** Returns how many are left this hour. */
export const countProbes = (runtime: Runtime, { userId }: Caller, count = 1): Promise<number> =>
  countAttempt(runtime, { key: `id-check:${userId}`, attempts: 300, minutes: 60, message: TOO_MANY_PROBES }, count);

/** Someone who may reveal every number has nothing to guess, and may enter people in bulk. */
export const mayReadNumbers = (caller: Caller): boolean => caller.isStaff && may(caller, 'Reveal', beneficiary);

/** A list costs as many guesses as it makes at any one person: numbers that differ only in their last four digits. */
export function guessesIn(numbers: string[]): number {
  const counts = new Map<string, number>();
  for (const number of new Set(numbers)) counts.set(number.slice(0, -4), (counts.get(number.slice(0, -4)) ?? 0) + 1);
  return [...counts.values()].reduce((most, count) => Math.max(most, count), 1);
}
