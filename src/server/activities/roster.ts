import { and, eq, inArray, isNull, ne, or, type SQL } from 'drizzle-orm';
import { activity, activityStatuses, usualHours } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import { signUp } from '@/domain/activities/sign-up';
import { chinaDate } from '@/domain/values/dates';
import { activityLife, type ActivityEvent } from '@/machines/activity/machine';
import { volunteers } from '@/server/people/tables';
import { addServiceHours, removeServiceHours } from '@/server/people/volunteer-hours';
import type { VolunteerRow } from '@/server/people/volunteers';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { announce } from '@/server/platform/http/live-events';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict, notFound } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import { activities, pointLogs, signUps } from './tables';

export type ActivityRow = Row<typeof activity>;
type Entry = Pick<Row<typeof signUp>, 'id' | 'userId' | 'volunteerId' | 'name' | 'status' | 'hours'>;

/** Whoever changes a roster holds this lock, so two people cannot both take the last place. */
export async function lockActivity({ tx }: TenantContext, id: string, among?: SQL): Promise<ActivityRow> {
  const [row] = await tx
    .select()
    .from(activities)
    .where(and(eq(activities.id, id), among))
    .for('no key update');
  if (!row) throw notFound(activity.label);
  return row;
}

export function refuseUnlessPossible({ title, status, isApproved }: ActivityRow, event: ActivityEvent): void {
  const verb = activityLife.verbOf(event);
  if (!isApproved) throw conflict(`“${title}”还没有通过审批，不能${verb}`);
  if (!activityLife.can({ status }, event)) throw conflict(`“${title}”${activityStatuses[status]}，不能${verb}`);
}

export const holdsAPlace = ne(signUps.status, 'Cancelled');

export const placesTaken = ({ tx }: TenantContext, activityId: string): Promise<number> =>
  tx.$count(signUps, and(eq(signUps.activityId, activityId), holdsAPlace));

export async function refuseIfFull(context: TenantContext, { id, title, capacity }: ActivityRow): Promise<void> {
  if (capacity !== null && (await placesTaken(context, id)) >= capacity)
    throw conflict(`“${title}”的 ${capacity} 个名额已满`);
}

async function creditHours(context: Context, row: ActivityRow, volunteerId: string, hours: number): Promise<void> {
  if (hours === 0) return removeServiceHours(context, volunteerId, row.id);
  const isRegistered = and(eq(volunteers.id, volunteerId), inArray(volunteers.status, ['Approved', 'Left']));
  if ((await context.tx.$count(volunteers, isRegistered)) === 0) return;
  const date = chinaDate(row.startTime ?? context.now);
  await addServiceHours(context, { volunteerId, date, hours, content: row.title ?? '', sourceId: row.id });
}

/** Whoever joined as a user before they were a volunteer is linked now, unless the roster has that volunteer too. */
async function linkVolunteer(
  context: Context,
  activityId: string,
  entry: Entry,
): Promise<{ volunteerId: string | null; isDouble: boolean }> {
  const { tx } = context;
  if (entry.volunteerId || entry.userId === null) return { volunteerId: entry.volunteerId, isDouble: false };
  const number = tx.select({ phoneNumber: users.phoneNumber }).from(users).where(eq(users.id, entry.userId));
  const [own] = await tx.select({ id: volunteers.id }).from(volunteers).where(inArray(volunteers.phoneNumber, number));
  if (!own) return { volunteerId: null, isDouble: false };
  const [twin] = await tx
    .select()
    .from(signUps)
    .where(and(eq(signUps.activityId, activityId), eq(signUps.volunteerId, own.id)));
  if (!twin) await derivedRows(context, signUps).set(eq(signUps.id, entry.id), { volunteerId: own.id });
  const isDouble = twin?.status === 'CheckedIn';
  return { volunteerId: isDouble ? null : own.id, isDouble };
}

/** The entries of a volunteer's own user, from before their numbers were the same. */
function twinsOf({ tx }: Context, activityId: string, volunteerId: string): Promise<Entry[]> {
  const asUser = tx
    .select({ id: users.id })
    .from(users)
    .innerJoin(volunteers, eq(volunteers.phoneNumber, users.phoneNumber))
    .where(eq(volunteers.id, volunteerId));
  const isUnlinked = and(eq(signUps.activityId, activityId), isNull(signUps.volunteerId));
  return tx
    .select()
    .from(signUps)
    .where(and(isUnlinked, inArray(signUps.userId, asUser), eq(signUps.status, 'CheckedIn')));
}

/** Makes one person's hours and points agree with the roster of a finished activity. It is safe to repeat. */
export async function credit(context: Context, row: ActivityRow, entry: Entry): Promise<void> {
  const { id: signUpId, userId, name } = entry;
  if (row.status !== 'Finished') return;
  const { volunteerId, isDouble } = await linkVolunteer(context, row.id, entry);
  const came = entry.status === 'CheckedIn' && !isDouble;
  const hours = came ? (entry.hours ?? usualHours(row)) : 0;
  // Written down, so that the roster, its export and the certificate show one figure.
  if (came) await derivedRows(context, signUps).set(and(eq(signUps.id, signUpId), isNull(signUps.hours)), { hours });
  if (volunteerId) await creditHours(context, row, volunteerId, hours);
  const [points, isForThis] = [derivedRows(context, pointLogs), eq(pointLogs.signUpId, signUpId)];
  if (came && row.points > 0) {
    const earned = { reason: `参加“${row.title}”`, points: row.points, creatorUserId: context.caller.userId };
    if (!(await points.addIfNew({ signUpId, userId, volunteerId, name, ...earned })))
      await points.set(isForThis, { volunteerId });
  } else await points.remove(isForThis);
  for (const { service } of [signUp, pointLog]) await announce(context, { change: { event: 'dataUpdated', service } });
  if (entry.volunteerId)
    for (const twin of await twinsOf(context, row.id, entry.volunteerId)) await credit(context, row, twin);
}

/** For someone who is registered after activities that they came to have ended. */
export async function creditEarlier(context: Context, { id, phoneNumber }: VolunteerRow): Promise<void> {
  const { tx } = context;
  const asUser = tx.select({ id: users.id }).from(users).where(eq(users.phoneNumber, phoneNumber));
  const isTheirs = or(eq(signUps.volunteerId, id), and(isNull(signUps.volunteerId), inArray(signUps.userId, asUser)));
  const attended = await tx
    .select({ row: activities, entry: signUps })
    .from(signUps)
    .innerJoin(activities, eq(activities.id, signUps.activityId))
    .where(and(isTheirs, eq(signUps.status, 'CheckedIn'), eq(activities.status, 'Finished')));
  for (const { row, entry } of attended) await credit(context, row, entry);
}
