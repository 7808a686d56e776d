import { and, asc, eq, ne, not, or, sql, type SQL } from 'drizzle-orm';
import type { Mentionable, Named } from '@/domain/discussion/calls';
import { isDiscussed } from '@/domain/discussion/places';
import type { Caller, Context } from '../context';
import { contains, isAnyOf } from '../database/columns';
import { chunks } from '../database/rows';
import { isAbout } from '../records/messages';
import { isReadable } from '../records/scope';
import { invalidField } from '../refusal';
import { messages } from '../schema/discussion';
import { organizationUnits, users } from '../schema/identity';
import { callersOf } from '../tenancy/caller';
import { isGuest, membersOf } from '../tenancy/members';
import type { Topic } from './topic';

// Who would see a message. It is asked of the record's own row filter each time, and stored nowhere.

/** A message's place, and the partner that sees it besides staff. */
export interface Audience extends Topic {
  partnerId: number | null;
}

const PER_STATEMENT = 40;
const MOST_OFFERED = 20;

/** The items whose condition holds for the record. */
async function holding<Item>(
  { tx }: Context,
  { type: { table }, row }: Topic,
  items: Item[],
  conditionOf: (item: Item) => SQL | undefined,
): Promise<Item[]> {
  const found: Item[] = [];
  for (const chunk of chunks(items, PER_STATEMENT)) {
    const tests = chunk.map((item) => sql`(${conditionOf(item) ?? sql`true`})`);
    const { rows } = await tx.execute<{ holds: (boolean | null)[] }>(
      sql`select array[${sql.join(tests, sql`, `)}] as holds from ${table} where ${eq(table.id, row.id)}`,
    );
    found.push(...chunk.filter((_item, index) => rows[0]?.holds[index]));
  }
  return found;
}

/** Those of these people who would see the message, in the same order. Someone on both sides counts as staff. */
export async function readersAmong(context: Context, audience: Audience, userIds: number[]): Promise<Caller[]> {
  const { type, partnerId } = audience;
  const inAudience = (await callersOf(context, userIds)).filter(
    ({ isStaff, isApplicant, unit }) => isStaff || (unit.id === partnerId && (!isApplicant || type.rules.guests)),
  );
  const readers = await holding(context, audience, inAudience, (person) => isReadable(person, type));
  const staffFirst = readers.toSorted((a, b) => Number(b.isStaff) - Number(a.isStaff));
  return [...new Set(userIds)].flatMap((id) => staffFirst.find(({ userId }) => userId === id) ?? []);
}

/** The partners of which someone can read the record. */
export async function partnersOf(context: Context, topic: Topic): Promise<Named[]> {
  const { record, rules } = topic.type;
  const { id, displayName, organizationType, status } = organizationUnits;
  if (!isDiscussed(record, false)) return [];
  const holderIds = [topic.row.ownerUnitId, topic.row[record.addressedTo ?? 'ownerUnitId']].filter(Boolean);
  const units = await context.tx
    .select({ id, name: displayName })
    .from(organizationUnits)
    .where(
      and(
        ne(organizationType, 'Foundation'),
        rules.guests ? ne(status, 'Suspended') : eq(status, 'Active'),
        rules.sharedWith ? undefined : isAnyOf(id, holderIds),
      ),
    )
    .orderBy(asc(id));
  const concerned = await holding(context, topic, units, (unit) =>
    holderIds.includes(unit.id) ? undefined : rules.sharedWith?.(unit.id),
  );
  const partners: Named[] = [];
  for (const { id: partnerId, name } of concerned) {
    const readers = await readersAmong(context, { ...topic, partnerId }, await membersOf(context, partnerId));
    if (readers.some(({ isStaff }) => !isStaff)) partners.push({ id: partnerId, name });
  }
  return partners;
}

/** A partner always writes to the foundation. Staff write among themselves, unless they name a partner. */
export async function audienceOf(context: Context, topic: Topic, markedFor?: number): Promise<Audience> {
  const { isStaff, unit } = context.caller;
  if (!isStaff) return { ...topic, partnerId: unit.id };
  if (markedFor !== undefined && !(await partnersOf(context, topic)).some(({ id }) => id === markedFor))
    throw invalidField('organizationUnitId', `所选的伙伴看不到这条${topic.type.record.label}，留言不能发给它`);
  return { ...topic, partnerId: markedFor ?? null };
}

/** The authors of the record's messages and those whom they mentioned, latest first. */
export async function participantsOf({ tx }: Context, { type, row }: Topic, among?: SQL): Promise<number[]> {
  const said = await tx
    .select({ authorId: messages.authorId, mentions: messages.mentions })
    .from(messages)
    .where(and(isAbout(type.record, [row.id]), among))
    .orderBy(asc(messages.id));
  return [
    ...new Set(said.toReversed().flatMap(({ authorId, mentions }) => [authorId, ...mentions.map(({ id }) => id)])),
  ];
}

/** All whom a partner may name: its own members, and whoever it has met in its conversation. Undefined for staff. */
async function knownToPartner(context: Context, topic: Topic): Promise<number[] | undefined> {
  const { isStaff, unit } = context.caller;
  if (isStaff) return undefined;
  return [
    ...(await participantsOf(context, topic, eq(messages.partnerId, unit.id))),
    ...(await membersOf(context, unit.id)),
  ];
}

export async function mentionable(context: Context, audience: Audience, keyword: string): Promise<Mentionable[]> {
  const known = await knownToPartner(context, audience);
  const found = await context.tx
    .select({ id: users.id })
    .from(users)
    .where(
      and(
        eq(users.isActive, true),
        not(isGuest(users.id)),
        ne(users.id, context.caller.userId),
        known && isAnyOf(users.id, known),
        keyword ? or(contains(users.fullName, keyword), contains(users.searchKey, keyword)) : undefined,
      ),
    )
    .orderBy(asc(users.searchKey));
  const ids = found.map(({ id }) => id);
  // A partner's list is in the order of names alone, which says nothing of the internal messages.
  const likely = known ? [] : [...(await participantsOf(context, audience)), audience.row.creatorUserId ?? 0];
  const ordered = [...new Set([...likely.filter((id) => ids.includes(id)), ...ids])];
  const readers: Caller[] = [];
  for (const chunk of chunks(ordered, PER_STATEMENT))
    if (readers.length < MOST_OFFERED) readers.push(...(await readersAmong(context, audience, chunk)));
  return readers
    .slice(0, MOST_OFFERED)
    .map(({ userId, fullName, unit }) => ({ id: userId, name: fullName, organizationName: unit.displayName }));
}

/** Refuses anyone who would not see the message. A mention never opens a record. */
export async function checkMentions(context: Context, audience: Audience, userIds: number[]): Promise<Named[]> {
  if (userIds.length === 0) return [];
  const known = await knownToPartner(context, audience);
  if (known && userIds.some((id) => !known.includes(id)))
    throw invalidField('mentionedUserIds', '只能 @ 本机构的成员，和已经在对话中的人');
  const readers = await readersAmong(context, audience, userIds);
  const others = userIds.filter((id) => !readers.some(({ userId }) => userId === id));
  if (others.length === 0) return readers.map(({ userId, fullName }) => ({ id: userId, name: fullName }));

  const people = await context.tx.select({ name: users.fullName }).from(users).where(isAnyOf(users.id, others));
  const names = people.map(({ name }) => name).join('、');
  const hidden = audience.partnerId === null ? '记录或它的内部留言' : '记录或这条留言';
  throw invalidField('mentionedUserIds', names ? `不能 @ ${names}：对方看不到这条${hidden}` : '要 @ 的人不存在');
}
