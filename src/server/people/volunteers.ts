import { and, eq, inArray } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { volunteerStatuses } from '@/domain/people/enums';
import { futureDates } from '@/domain/people/person-rules';
import { movesFrom, volunteer, volunteerCalls, volunteerMoves, type Volunteer } from '@/domain/people/volunteer';
import type { InputOf } from '@/domain/wire/call';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { users } from '@/server/platform/identity/tables';
import { setComputed } from '@/server/platform/records/computed';
import { getRecord } from '@/server/platform/records/get';
import { findRow } from '@/server/platform/records/read';
import { inScope } from '@/server/platform/records/scope';
import { conflict } from '@/server/platform/refusal';
import { refuseAny } from './scope';
import { volunteers } from './tables';

export type VolunteerRow = Row<typeof volunteer>;

export const volunteerType = recordType(volunteer, volunteers, {
  complete: (caller, { values }) => ({ organizationUnitId: values.organizationUnitId ?? caller.unit.id }),
  check: ({ now }, { values }) => refuseAny(futureDates(volunteer, values, ['birthDate'], now)),
  pickable: eq(volunteers.status, 'Approved'),
});

/** The volunteer in the caller's scope who has the caller's own mobile number. */
export async function volunteerOfCaller({ tx, caller }: Context): Promise<VolunteerRow | undefined> {
  const ownNumber = tx.select({ phoneNumber: users.phoneNumber }).from(users).where(eq(users.id, caller.userId));
  const [row] = await tx
    .select()
    .from(volunteers)
    .where(and(inArray(volunteers.phoneNumber, ownNumber), inScope(caller, volunteerType)));
  return row;
}

export async function reviewVolunteer(
  context: Context,
  { id, action, opinion }: InputOf<typeof volunteerCalls.audit>,
): Promise<Volunteer> {
  const row = await findRow(context, volunteerType, id, true);
  const { label, to } = volunteerMoves[action];
  if (!movesFrom(row.status).includes(action))
    throw conflict(`${row.name}的状态是“${volunteerStatuses[row.status]}”，不能${label}`);
  await setComputed(context, volunteerType, row, { status: to, opinion: opinion || null });
  return getRecord(context, volunteerType, id);
}

export const volunteerRoutes: Route[] = [
  route(volunteerCalls.audit, needs(permissionTo('Audit', volunteer)), reviewVolunteer),
  route(volunteerCalls.getCurrentUserStatus, 'signedIn', async (context) => {
    const { id = null, status = null, serviceHours = 0 } = (await volunteerOfCaller(context)) ?? {};
    return { id, status, serviceHours };
  }),
];
