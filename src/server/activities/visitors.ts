import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { visitorCalls } from '@/domain/activities/board';
import type { OwnMove } from '@/machines/activity/place';
import { volunteers } from '@/server/people/tables';
import { asVisitor, withPass } from '@/server/people/volunteer-pass';
import type { VolunteerRow } from '@/server/people/volunteers';
import type { TenantContext } from '@/server/platform/context';
import { openRoute, type Route } from '@/server/platform/http/route';
import { countAttempt, forgive } from '@/server/platform/identity/throttle';
import { Refusal } from '@/server/platform/refusal';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { offers, openTo, planOwnMove } from './board';
import { activityIdIn } from './check-in-code';
import { isAbout, userWith, type Person } from './person';
import { lockActivity, type ActivityRow } from './roster';
import { signUpType } from './sign-ups';
import { activities, signUps } from './tables';

// What volunteers with no account do for themselves.

const CHECK_INS = { attempts: 100, minutes: 10, message: '这个网络上签到失败的次数太多，请找组织者代签' };

const personOf = async (context: TenantContext, { id, phoneNumber }: VolunteerRow): Promise<Person> => ({
  volunteerId: id,
  userId: await userWith(context, phoneNumber),
});

/** What their organisation's members are offered, and whatever an organiser has put them down for. */
async function offeredTo(context: TenantContext, volunteer: VolunteerRow): Promise<SQL | undefined> {
  const theirs = context.tx
    .select({ id: signUps.activityId })
    .from(signUps)
    .where(isAbout(signUps, await personOf(context, volunteer)));
  const isListed = and(eq(activities.isApproved, true), inArray(activities.id, theirs));
  return or(openTo(volunteer.organizationUnitId === (await homeUnitId(context))), isListed);
}

async function move(
  context: TenantContext,
  volunteer: VolunteerRow,
  activityId: string,
  event: OwnMove,
): Promise<ActivityRow> {
  const row = await lockActivity(context, activityId, await offeredTo(context, volunteer));
  const person = await personOf(context, volunteer);
  const planned = await planOwnMove(context, row, person, event);
  if (!planned) return row;
  const { entry, status, checkInTime } = planned;
  const { name } = volunteer;
  const places = records(await asFoundation(context, { fullName: '志愿者本人' }), signUpType, 'command');
  if (entry) await places.set(entry, { status, checkInTime });
  else await places.insertChecked([{ activityId, ...person, name, status, checkInTime }], 'Create');
  return row;
}

const moving = (call: typeof visitorCalls.signUp, event: OwnMove): Route =>
  openRoute(call, async ({ runtime, input: { pass, id } }) =>
    withPass(runtime, pass, async (context, volunteer) => {
      if (volunteer.status !== 'Approved') throw new Refusal(409, '在册的志愿者才可以报名活动，请联系机构');
      await move(context, volunteer, id, event);
      return null;
    }),
  );

export const visitorRoutes: Route[] = [
  openRoute(visitorCalls.open, async ({ runtime, input }) =>
    withPass(runtime, input.pass, async (context, volunteer) => {
      const { name, status, serviceHours } = volunteer;
      const offered = status === 'Approved' ? await offeredTo(context, volunteer) : sql`false`;
      return { name, status, serviceHours, offers: await offers(context, await personOf(context, volunteer), offered) };
    }),
  ),
  moving(visitorCalls.signUp, 'SignUp'),
  moving(visitorCalls.withdraw, 'Withdraw'),
  openRoute(visitorCalls.checkIn, async ({ runtime, input: { tenantId, code, name, phoneNumber }, http }) => {
    // Everyone at an activity shares one network, so only failures count.
    const key = `check-in:${http.request.ip}`;
    await countAttempt(runtime, { key, ...CHECK_INS });
    const gone = new Refusal(404, '这个签到码无效，请重新扫描现场的二维码');
    const { title } = await asVisitor(runtime, tenantId, gone, async (context) => {
      const activityId = activityIdIn(context, code);
      const isThem = and(eq(volunteers.phoneNumber, phoneNumber ?? ''), eq(volunteers.name, name ?? ''));
      const [volunteer] = await context.tx
        .select()
        .from(volunteers)
        .where(and(isThem, inArray(volunteers.status, ['Approved', 'Pending'])));
      if (!volunteer) throw new Refusal(404, '没有这个姓名和手机号的志愿者。请核对，或先向组织者报名');
      return move(context, volunteer, activityId, 'CheckIn');
    });
    await forgive(runtime, key, 'one');
    return { title: title ?? '' };
  }),
];
