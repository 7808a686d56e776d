import { and, asc, count, desc, eq, gte, type SQL } from 'drizzle-orm';
import { boardCalls, type Offer } from '@/domain/activities/board';
import { BOARD_PERMISSION, type SignUpStatus } from '@/domain/activities/sign-up';
import { chinaDate, chinaIso } from '@/domain/values/dates';
import { placeLife, type OwnMove } from '@/machines/activity/place';
import type { Reached } from '@/machines/lifecycle';
import type { Context, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, route, type Route } from '@/server/platform/http/route';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { activityIdIn } from './check-in-code';
import { identify, isAbout, type Person } from './person';
import { balanceOf, pointsOf } from './points';
import { holdsAPlace, lockActivity, refuseIfFull, refuseUnlessPossible, type ActivityRow } from './roster';
import { signUpType } from './sign-ups';
import { activities, pointLogs, signUps } from './tables';

const HOUR_MS = 3_600_000;
const EARLY_CHECK_IN_MS = 2 * HOUR_MS;
const SHOWN_AFTERWARDS_MS = 30 * 24 * HOUR_MS;

const me = (context: Context): Promise<Person> =>
  identify(context, { userId: context.caller.userId, volunteerId: null });

export const openTo = (isOfFoundation: boolean): SQL | undefined =>
  and(eq(activities.isApproved, true), isOfFoundation ? undefined : eq(activities.isOpenToPartners, true));
const offeredTo = ({ caller }: Context): SQL | undefined => openTo(caller.isStaff);

const isOver = ({ now }: TenantContext, { endTime }: ActivityRow): boolean => now > new Date(endTime ?? 0);

export async function offers(context: TenantContext, person: Person, offered: SQL | undefined): Promise<Offer[]> {
  const { tx, now } = context;
  const isRecent = gte(activities.endTime, chinaIso(new Date(now.getTime() - SHOWN_AFTERWARDS_MS)));
  const rows = await tx.select().from(activities).where(and(offered, isRecent)).orderBy(asc(activities.startTime));
  const onThese = and(
    isAnyOf(
      signUps.activityId,
      rows.map(({ id }) => id),
    ),
    holdsAPlace,
  );
  const taken = await tx
    .select({ id: signUps.activityId, places: count() })
    .from(signUps)
    .where(onThese)
    .groupBy(signUps.activityId);
  const mine = await tx
    .select()
    .from(signUps)
    .where(and(onThese, isAbout(signUps, person)));
  return rows.map((row) => ({
    id: row.id,
    title: row.title ?? '',
    startTime: row.startTime ?? '',
    endTime: row.endTime ?? '',
    place: row.place,
    content: row.content,
    points: row.points,
    status: row.status,
    placesLeft: row.capacity && row.capacity - (taken.find(({ id }) => id === row.id)?.places ?? 0),
    isOver: isOver(context, row),
    myStatus: mine.find(({ activityId }) => activityId === row.id)?.status ?? null,
  }));
}

function refuseUnlessOwnMove(context: TenantContext, row: ActivityRow, move: OwnMove): void {
  if (move === 'Withdraw') refuseUnlessPossible(row, 'Withdraw');
  if (move === 'SignUp' && isOver(context, row)) throw conflict(`“${row.title}”已经过了结束时间`);
  if (move !== 'CheckIn') return;
  refuseUnlessPossible(row, 'CheckIn');
  if (context.now.getTime() < Date.parse(row.startTime ?? '') - EARLY_CHECK_IN_MS)
    throw conflict('活动开始前 2 小时才可以签到');
  if (isOver(context, row)) throw conflict('活动已过结束时间，请找组织者补签');
}

/** Checks a person's own move on a locked activity's roster. Undefined if it changes nothing, as when asked twice. */
export async function planOwnMove(
  context: TenantContext,
  row: ActivityRow,
  person: Person,
  move: OwnMove,
): Promise<
  { entry?: typeof signUps.$inferSelect; status: Reached<SignUpStatus>; checkInTime: string | null } | undefined
> {
  refuseUnlessOwnMove(context, row, move);
  const [entry] = await context.tx
    .select()
    .from(signUps)
    .where(and(eq(signUps.activityId, row.id), isAbout(signUps, person)));
  const was = entry?.status ?? 'Cancelled';
  const status = stateAfter(placeLife, { status: was }, move, '您');
  if (was === status) return undefined;
  // Someone who turns up without a place may take one, while they are still on offer.
  if (was === 'Cancelled') {
    refuseUnlessPossible(row, 'SignUp');
    await refuseIfFull(context, row);
  }
  return { entry, status, checkInTime: status === 'CheckedIn' ? chinaIso(context.now) : null };
}

async function moveSelf(context: Context, row: ActivityRow, move: OwnMove): Promise<null> {
  const planned = await planOwnMove(context, row, await me(context), move);
  if (!planned) return null;
  const { entry, status, checkInTime } = planned;
  const places = records(context, signUpType, 'command');
  if (entry) await places.set(entry, { status, checkInTime });
  else await places.create({ activityId: row.id, userId: context.caller.userId, status });
  return null;
}

export async function signUpSelf(context: Context, { id }: { id: string }): Promise<null> {
  const row = await lockActivity(context, id, offeredTo(context));
  return moveSelf(context, row, 'SignUp');
}

const toTakePart = needs(BOARD_PERMISSION);

export const boardRoutes: Route[] = [
  route(boardCalls.getAll, toTakePart, async (context) => ({
    items: await offers(context, await me(context), offeredTo(context)),
  })),
  route(boardCalls.signUp, toTakePart, signUpSelf),
  route(boardCalls.withdraw, toTakePart, async (context, { id }) => {
    const row = await lockActivity(context, id, offeredTo(context));
    return moveSelf(context, row, 'Withdraw');
  }),
  route(boardCalls.checkIn, toTakePart, async (context, { code }) => {
    const row = await lockActivity(context, activityIdIn(context, code), offeredTo(context));
    await moveSelf(context, row, 'CheckIn');
    return { title: row.title ?? '' };
  }),
  route(boardCalls.getMyPoints, toTakePart, async (context) => {
    const person = await me(context);
    const latest = await context.tx
      .select()
      .from(pointLogs)
      .where(pointsOf(person))
      .orderBy(desc(pointLogs.id))
      .limit(10);
    return {
      balance: await balanceOf(context, person),
      items: latest.map(({ id, points, reason, creationTime }) => ({
        id,
        points,
        reason,
        date: chinaDate(creationTime),
      })),
    };
  }),
];
