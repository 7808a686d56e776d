import { and, asc, eq, isNotNull, not } from 'drizzle-orm';
import { messageLink } from '@/domain/discussion/places';
import { excerptOf } from '@/domain/discussion/text';
import { hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Caller, Context } from '../context';
import { defineHook } from '../hook';
import { notify } from '../notices/notify';
import { may } from '../records/scope';
import { runItems, runs, tasks, type Task } from '../schema/approval';
import { messageReaders, type StoredMessage } from '../schema/discussion';
import { users } from '../schema/identity';
import { isGuest, membersOf } from '../tenancy/members';
import { participantsOf, readersAmong, type Audience } from './audience';
import type { Topic } from './topic';

/** Projects fills it: who answers for the project that a record is or belongs to, the nearest first. */
export const projectOfficersOf = defineHook<Topic, number[]>();

const isLatestRunOf = (record: Declaration, id: RecordId) =>
  and(eq(runItems.hostType, hostTypeOf(record)), eq(runItems.hostId, String(id)), eq(runItems.isLatest, true));

/** The tasks of the record's latest run, in the order of its nodes. */
export function tasksOf(
  { tx }: Context,
  record: Declaration,
  id: RecordId,
): Promise<Pick<Task, 'userId' | 'state' | 'eligible'>[]> {
  return tx
    .select({ userId: tasks.userId, state: tasks.state, eligible: tasks.eligible })
    .from(runItems)
    .innerJoin(tasks, eq(tasks.runId, runItems.runId))
    .where(and(isLatestRunOf(record, id), isNotNull(tasks.userId)))
    .orderBy(asc(tasks.no));
}

async function submitterOf({ tx }: Context, { type: { record }, row }: Topic): Promise<number | null> {
  if (!record.approval) return record.readOnly ? null : row.creatorUserId;
  const [run] = await tx
    .select({ applicantId: runs.applicantId })
    .from(runItems)
    .innerJoin(runs, eq(runs.id, runItems.runId))
    .where(isLatestRunOf(record, row.id));
  return run?.applicantId ?? row.creatorUserId;
}

async function staffAmong(context: Context, topic: Topic, ids: (number | null)[]): Promise<Caller[]> {
  return readersAmong(
    context,
    { ...topic, partnerId: null },
    ids.filter((id) => id !== null),
  );
}

/** For a partner's message that nobody at the foundation follows: its past reviewers, else those who keep the type, else its readers. */
async function lastResort(context: Context, topic: Topic, reviewerIds: (number | null)[]): Promise<Caller[]> {
  const reviewers = await staffAmong(context, topic, reviewerIds);
  if (reviewers.length > 0) return reviewers;
  const everyone = await context.tx
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.isActive, true), not(isGuest(users.id))));
  const readers = await staffAmong(
    context,
    topic,
    everyone.map(({ id }) => id),
  );
  const keepers = readers.filter((reader) => !reader.isAdmin && may(reader, 'Edit', topic.type.record));
  return keepers.length > 0 ? keepers : readers;
}

async function whomToTell(context: Context, audience: Audience, addressedIds: number[]): Promise<Caller[]> {
  const { caller } = context;
  const { type, row, partnerId } = audience;
  const submitterId = await submitterOf(context, audience);
  const followerIds = [...addressedIds, submitterId ?? 0, ...(await participantsOf(context, audience))];
  const told = await readersAmong(context, audience, followerIds);
  if (!caller.isStaff || submitterId === null)
    told.push(...(await staffAmong(context, audience, await projectOfficersOf(context, audience))).slice(0, 1));

  // A message between the two sides always reaches someone on the other.
  if (!caller.isStaff) {
    told.push(...(await staffAmong(context, audience, [(await type.rules.guests?.officerOf(context, row)) ?? null])));
    const held = await tasksOf(context, type.record, row.id);
    const holdersOf = (some: typeof held) => some.map(({ userId }) => userId);
    const open = held.filter(({ state, eligible }) => state === 'Open' && eligible);
    told.push(...(await staffAmong(context, audience, holdersOf(open))));
    if (!told.some(({ isStaff }) => isStaff)) told.push(...(await lastResort(context, audience, holdersOf(held))));
  } else if (partnerId !== null && told.every(({ isStaff }) => isStaff))
    told.push(...(await readersAmong(context, audience, await membersOf(context, partnerId))));
  return [...new Map(told.map((person) => [person.userId, person])).values()].filter(
    ({ userId }) => userId !== caller.userId,
  );
}

/** One notice for each person, of the most particular kind. Returns their names. */
export async function tellOf(
  context: Context,
  audience: Audience,
  message: StoredMessage,
  answeredId?: number,
): Promise<string[]> {
  const { record } = audience.type;
  const mentionedIds = message.mentions.map(({ id }) => id);
  const told = await whomToTell(context, audience, [...mentionedIds, answeredId ?? 0]);
  if (told.length === 0) return [];
  if (told.some(({ isApplicant }) => isApplicant))
    await audience.type.rules.guests?.tellOfMessage(context, audience.row);
  const kindFor = (userId: number) =>
    mentionedIds.includes(userId) ? 'Mentioned' : userId === answeredId ? 'Answered' : 'Discussed';
  await context.tx
    .insert(messageReaders)
    .values(
      told.map(({ userId }) => ({ messageId: message.id, userId, isAddressed: kindFor(userId) !== 'Discussed' })),
    );

  const values = {
    type: record.label,
    title: titleOf(record, audience.row),
    actor: message.authorName,
    // A notice may leave by e-mail, where no erasure reaches it.
    message: record.holdsPersonalData ? '（涉及个人信息，请打开查看）' : excerptOf(message),
  };
  for (const kind of ['Mentioned', 'Answered', 'Discussed'] as const) {
    const userIds = told.map(({ userId }) => userId).filter((userId) => kindFor(userId) === kind);
    if (userIds.length > 0)
      await notify<typeof kind>(context, kind, { userIds, values, link: messageLink(message.id) });
  }
  return told.map(({ fullName }) => fullName);
}
