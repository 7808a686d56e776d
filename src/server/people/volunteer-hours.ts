import { and, asc, eq, sql, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { volunteerStatuses } from '@/domain/people/enums';
import { volunteer, volunteerShift } from '@/domain/people/volunteer';
import { volunteerCalls, type Certificate, type Shift } from '@/domain/people/volunteer-calls';
import { ERASED_NAME } from '@/domain/records/erasure';
import { missingFields } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import type { Context, TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { findRow, loadRows } from '@/server/platform/records/read';
import { conflict, forbidden, invalid, invalidField, notFound } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { volunteerShifts } from './tables';
import { volunteerOfCaller, volunteerType, type VolunteerRow } from './volunteers';

const HOURS_IN_A_DAY = 24;

export interface ServiceHours {
  volunteerId: string;
  date: string;
  hours: number;
  content: string;
  /** The id of the record that gives the hours. Given again for the same volunteer, it replaces its earlier hours. */
  sourceId?: string;
}

const lockVolunteer = async (context: Context, id: string): Promise<VolunteerRow> =>
  only(await loadRows(context, volunteerType, [id], true));

const isFrom = (volunteerId: string, sourceId: string): SQL | undefined =>
  and(eq(volunteerShifts.volunteerId, volunteerId), eq(volunteerShifts.sourceId, sourceId));

async function hoursWhere({ tx }: Context, where: SQL | undefined): Promise<number> {
  const hours = sql`coalesce(sum(${volunteerShifts.hours}), 0)`.mapWith(Number);
  return only(await tx.select({ hours }).from(volunteerShifts).where(where)).hours;
}

async function retotal(context: Context, row: VolunteerRow): Promise<void> {
  await records(context, volunteerType).set(row, {
    serviceHours: await hoursWhere(context, eq(volunteerShifts.volunteerId, row.id)),
  });
}

/** Adds hours in the name of the caller's organisation. The caller has checked its own right to. */
export async function addServiceHours(context: Context, shift: ServiceHours): Promise<void> {
  const [{ caller }, shifts] = [context, derivedRows(context, volunteerShifts)];
  const row = await lockVolunteer(context, shift.volunteerId);
  const isAdded = await shifts.addIfNew({ ...shift, ownerUnitId: caller.unit.id, creatorUserId: caller.userId });
  if (!isAdded && shift.sourceId) await shifts.set(isFrom(shift.volunteerId, shift.sourceId), shift);
  await retotal(context, row);
}

/** Takes back the hours that one record gave a volunteer. */
export async function removeServiceHours(context: Context, volunteerId: string, sourceId: string): Promise<void> {
  const row = await lockVolunteer(context, volunteerId);
  await derivedRows(context, volunteerShifts).remove(isFrom(volunteerId, sourceId));
  await retotal(context, row);
}

/** One for each organisation that vouches for some of the hours. Activities are the foundation's. */
export async function certificatesOf(context: TenantContext, row: VolunteerRow): Promise<Certificate[]> {
  if (row.name === ERASED_NAME) return [];
  const { id, date, hours, content, sourceId, volunteerId, ownerUnitId } = volunteerShifts;
  const issuerId = sql`coalesce(case when ${sourceId} is null then ${ownerUnitId} end, ${await homeUnitId(context)})`;
  const found = await context.tx
    .select({ issuer: organizationUnits.displayName, shift: { id, date, hours, content, sourceId } })
    .from(volunteerShifts)
    .innerJoin(organizationUnits, eq(organizationUnits.id, issuerId))
    .where(eq(volunteerId, row.id))
    .orderBy(asc(date), asc(id));
  return [...new Set(found.map(({ issuer }) => issuer))].map((issuer) => {
    const shifts: Shift[] = found.filter((one) => one.issuer === issuer).map(({ shift }) => shift);
    const hundredths = shifts.reduce((sum, shift) => sum + Math.round(shift.hours * 100), 0);
    return { name: row.name, issuer, hours: hundredths / 100, shifts };
  });
}

const toEdit = needs(permissionTo('Edit', volunteer));

export const hoursRoutes: Route[] = [
  route(volunteerCalls.getShifts, needs(volunteer.permission), async (context, input) => {
    await findRow(context, volunteerType, input.id);
    const { id, date, hours, content, sourceId, volunteerId } = volunteerShifts;
    return {
      items: await context.tx
        .select({ id, date, hours, content, sourceId })
        .from(volunteerShifts)
        .where(eq(volunteerId, input.id))
        .orderBy(asc(date), asc(id)),
    };
  }),
  route(volunteerCalls.getCertificates, needs(volunteer.permission), async (context, { id }) => ({
    items: await certificatesOf(context, await findRow(context, volunteerType, id)),
  })),
  route(volunteerCalls.addShift, toEdit, async (context, { id, date: given, hours, content }) => {
    const { name, status } = await findRow(context, volunteerType, id, true);
    if (status !== 'Approved')
      throw conflict(`${name}的状态是“${volunteerStatuses[status]}”，只有在册的志愿者可以记录时长`);
    if ((await volunteerOfCaller(context))?.id === id) throw forbidden('不能给自己记录时长，请其他同事记录');
    if (!hours || !content) throw invalid(missingFields(volunteerShift, { hours, content }, 'final'));
    const date = given ?? chinaDate(context.now);
    if (date > chinaDate(context.now)) throw invalidField('date', '服务日期不能晚于今天');
    const earlier = await hoursWhere(context, and(eq(volunteerShifts.volunteerId, id), eq(volunteerShifts.date, date)));
    if (earlier + hours > HOURS_IN_A_DAY)
      throw invalidField('hours', `一天最多 24 小时，${date} 已记录 ${earlier} 小时`);
    await addServiceHours(context, { volunteerId: id, date, hours, content });
    return null;
  }),
  route(volunteerCalls.deleteShift, toEdit, async (context, { id, shiftId }) => {
    const row = await findRow(context, volunteerType, id, true);
    const isThis = and(eq(volunteerShifts.id, shiftId), eq(volunteerShifts.volunteerId, id));
    const [shift] = await context.tx.select().from(volunteerShifts).where(isThis);
    if (!shift) throw notFound('志愿服务');
    if (shift.sourceId) throw conflict('这段时长来自活动，请在那项活动里修改');
    await derivedRows(context, volunteerShifts).remove(isThis);
    await retotal(context, row);
    return null;
  }),
];
