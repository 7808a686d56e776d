import type { beneficiary } from '@/domain/people/beneficiary';
import type { Values } from '@/domain/records/declaration';
import { addDays, chinaDate } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { findMarks, leaveMarks } from '@/server/platform/privacy/marks';

// Someone who was erased comes back only with a consent given since.

type Person = Partial<Values<typeof beneficiary>>;

const keyOf = (kind: string, { realName, birthDate }: Person): string => JSON.stringify([kind, realName, birthDate]);

/** Two numbers tell two people apart. Where either has none, the name and the birth date must do. */
const keysToFind = (person: Person): string[] =>
  person.idCardNo ? [person.idCardNo, keyOf('no papers', person)] : [keyOf('anyone', person)];

export async function markErased(context: Context, person: Person): Promise<void> {
  const today = chinaDate(context.now);
  const keys = [person.idCardNo ?? keyOf('no papers', person), keyOf('anyone', person)];
  await leaveMarks(context, keys, person.consentDate === today ? addDays(today, 1) : today);
}

/** Gives, for any of these people who was erased, the first day on which a consent counts as new. */
export async function erasedAmong(context: Context, people: Person[]): Promise<(person: Person) => string | undefined> {
  const marks = await findMarks(context, () => people.flatMap(keysToFind));
  return (person) => (marks.size > 0 ? keysToFind(person).flatMap((key) => marks.get(key) ?? [])[0] : undefined);
}

export const needsNewConsent = (since: string): string =>
  `这个人曾要求抹除个人信息。重新建档须再次取得同意，同意日期不能早于 ${since}`;
