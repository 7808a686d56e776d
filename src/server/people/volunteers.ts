import { eq, inArray } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { futureDates } from '@/domain/people/person-rules';
import { volunteer, type Volunteer } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import type { InputOf } from '@/domain/wire/call';
import { volunteerLife } from '@/machines/people/volunteer';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { listedWork } from '@/server/platform/desk/listed-work';
import { defineHook, type AreaHook } from '@/server/platform/hook';
import { needs, route, type Route } from '@/server/platform/http/route';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { getRecord } from '@/server/platform/records/get';
import { findRow } from '@/server/platform/records/read';
import { may } from '@/server/platform/records/scope';
import { forbidden } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { refuseAny } from './scope';
import { volunteers } from './tables';

export type VolunteerRow = Row<typeof volunteer>;

/** Gives a registered volunteer the hours of the activities that they have already been to. */
export const creditEarlierService: AreaHook<VolunteerRow> = defineHook();

export const volunteerType = recordType(volunteer, volunteers, {
  complete: (caller, { values }) => ({ organizationUnitId: values.organizationUnitId ?? caller.unit.id }),
  async check(context, { before, values, changed }) {
    refuseIfErased(before);
    refuseAny(futureDates(volunteer, values, ['birthDate'], context.now));
    // The number is what keeps people from giving themselves hours.
    if (before && changed.has('phoneNumber') && (await volunteerOfCaller(context))?.id === before.id)
      throw forbidden('不能修改自己志愿者档案上的手机号，请其他同事修改');
  },
  async afterWrite(context, { before, values, changed }) {
    if (before?.status === 'Approved' && changed.has('phoneNumber'))
      await creditEarlierService(context, { ...before, ...values });
  },
  pickable: eq(volunteers.status, 'Approved'),
});

export const volunteersToReview = listedWork(volunteerType, {
  kind: 'Volunteers',
  title: '志愿者报名待审核',
  urgency: 'Awaited',
  filters: ({ caller }) => may(caller, 'Audit', volunteer) && { status: 'Pending' },
});

/** The volunteer who has the caller's own mobile number, whichever organisation they signed up with. */
export async function volunteerOfCaller({ tx, caller }: Context): Promise<VolunteerRow | undefined> {
  const ownNumber = tx.select({ phoneNumber: users.phoneNumber }).from(users).where(eq(users.id, caller.userId));
  const [row] = await tx.select().from(volunteers).where(inArray(volunteers.phoneNumber, ownNumber));
  return row;
}

export async function reviewVolunteer(
  context: Context,
  { id, action, opinion }: InputOf<typeof volunteerCalls.audit>,
): Promise<Volunteer> {
  const row = await findRow(context, volunteerType, id, true);
  refuseIfErased(row);
  if (action === 'Pass' && (await volunteerOfCaller(context))?.id === id)
    throw forbidden('不能审核自己的志愿者报名，请其他同事审核');
  await records(context, volunteerType).send(volunteerLife, row, action, { opinion: opinion || null });
  if (action === 'Pass') await creditEarlierService(context, row);
  return getRecord(context, volunteerType, id);
}

export const volunteerRoutes: Route[] = [
  route(volunteerCalls.audit, needs(permissionTo('Audit', volunteer)), reviewVolunteer),
  route(volunteerCalls.getCurrentUserStatus, 'signedIn', async (context) => {
    const { id = null, status = null, serviceHours = 0 } = (await volunteerOfCaller(context)) ?? {};
    return { id, status, serviceHours };
  }),
];
