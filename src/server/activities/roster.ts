import { and, eq, ne, type SQL } from 'drizzle-orm';
import { activity, activityStatuses, usualHours } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import type { signUp } from '@/domain/activities/sign-up';
import { chinaDate } from '@/domain/values/dates';
import { activityMoves, rosterEvents, statusAfter, type ActivityEvent } from '@/machines/activity/machine';
import { volunteers } from '@/server/people/tables';
import { addServiceHours, removeServiceHours } from '@/server/people/volunteer-hours';
import type { Context, Row } from '@/server/platform/context';
import { announce } from '@/server/platform/http/live-events';
import { searchKeyOf } from '@/server/platform/records/search-key';
import { conflict, notFound } from '@/server/platform/refusal';
import { activities, pointLogs, signUps } from './tables';

export type ActivityRow = Row<typeof activity>;
type Entry = Pick<Row<typeof signUp>, 'id' | 'userId' | 'volunteerId' | 'name' | 'status' | 'hours'>;

/** Whoever changes a roster holds this lock, so two people cannot both take the last place. */
export async function lockActivity({ tx }: Context, id: string, among?: SQL): Promise<ActivityRow> {
  const [row] = await tx
    .select()
    .from(activities)
    .where(and(eq(activities.id, id), among))
    .for('no key update');
  if (!row) throw notFound(activity.label);
  return row;
}

export function refuseUnlessPossible({ title, status, isApproved }: ActivityRow, event: ActivityEvent): void {
  const verb = { ...activityMoves, ...rosterEvents }[event];
  if (!isApproved) throw conflict(`“${title}”还没有通过审批，不能${verb}`);
  if (!statusAfter(status, event)) throw conflict(`“${title}”${activityStatuses[status]}，不能${verb}`);
}

export const holdsAPlace = ne(signUps.status, 'Cancelled');

export const placesTaken = ({ tx }: Context, activityId: string): Promise<number> =>
  tx.$count(signUps, and(eq(signUps.activityId, activityId), holdsAPlace));

export async function refuseIfFull(context: Context, { id, title, capacity }: ActivityRow): Promise<void> {
  if (capacity !== null && (await placesTaken(context, id)) >= capacity)
    throw conflict(`“${title}”的 ${capacity} 个名额已满`);
}

async function creditHours(context: Context, row: ActivityRow, volunteerId: string, hours: number): Promise<void> {
  if (hours === 0) return removeServiceHours(context, volunteerId, row.id);
  const isRegistered = and(eq(volunteers.id, volunteerId), eq(volunteers.status, 'Approved'));
  if ((await context.tx.$count(volunteers, isRegistered)) === 0) return;
  const date = chinaDate(row.startTime ?? context.now);
  await addServiceHours(context, { volunteerId, date, hours, content: row.title ?? '', sourceId: row.id });
}

/** Makes one person's hours and points agree with the roster of a finished activity. It is safe to repeat. */
export async function credit(context: Context, row: ActivityRow, entry: Entry): Promise<void> {
  const { tx, caller, now } = context;
  const { id: signUpId, userId, volunteerId, name } = entry;
  if (row.status !== 'Finished') return;
  const came = entry.status === 'CheckedIn';
  if (volunteerId) await creditHours(context, row, volunteerId, came ? (entry.hours ?? usualHours(row)) : 0);
  if (came && row.points > 0) {
    const reason = `参加“${row.title}”`;
    const made = { searchKey: searchKeyOf(reason), creatorUserId: caller.userId, creationTime: now };
    await tx
      .insert(pointLogs)
      .values({ signUpId, userId, volunteerId, name, reason, points: row.points, ...made })
      .onConflictDoNothing();
  } else await tx.delete(pointLogs).where(eq(pointLogs.signUpId, signUpId));
  await announce(context, { change: { event: 'dataUpdated', service: pointLog.service } });
}
