import { and, eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { trainRecord } from '@/domain/people/train';
import { volunteer, volunteerShift } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import { ERASED_NAME, type ErasureReply } from '@/domain/records/erasure';
import { volunteerLife } from '@/machines/people/volunteer';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, type Eraser, type Route } from '@/server/platform/http/route';
import { eraseCopies } from '@/server/platform/privacy/erase';
import { erasureRoute, finishErasure } from '@/server/platform/privacy/finish';
import { eraseMentions, eraseMentionsAround, idsWhere } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { formerValuesOf } from '@/server/platform/records/history';
import { findRow } from '@/server/platform/records/read';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { trainRecords, volunteers, volunteerShifts } from './tables';
import { volunteerType } from './volunteers';

const BLANKS = {
  sex: null,
  birthDate: null,
  skills: null,
  emergencyContact: null,
  insuredUntil: null,
  opinion: null,
  remark: null,
};

/** A sign-up for a training names no volunteer, but its mobile number shows whose it is. */
async function eraseTrainings(context: Context, name: string, names: string[], numbers: string[]): Promise<void> {
  const blanks = { name: ERASED_NAME, phone: '已抹除', remark: null };
  const isTheirs = and(isAnyOf(trainRecords.phone, numbers), isAnyOf(trainRecords.name, names));
  const ids = await derivedRows(context, trainRecords).supersede(isTheirs, blanks);
  await eraseCopies(context, { record: trainRecord, ids, fields: Object.keys(blanks), name, newName: ERASED_NAME });
}

/** Hours and points stay, so that the activities' totals do. */
async function erase(context: Context, person: Row<typeof volunteer>): Promise<ErasureReply> {
  const { id, name } = person;
  const names = [name, ...(await formerValuesOf(context, volunteer, id, 'name'))];
  const numbers = [person.phoneNumber, ...(await formerValuesOf(context, volunteer, id, 'phoneNumber'))];
  // The number must be there, and unique.
  const identity = { name: ERASED_NAME, phoneNumber: `已抹除-${id.slice(-12)}` };
  const status = volunteerLife.after(person, 'Leave') ?? volunteerLife.after(person, 'Reject');
  await derivedRows(context, volunteers).supersede(eq(volunteers.id, id), { ...BLANKS, ...identity, status });
  const fields = Object.keys({ ...BLANKS, ...identity });
  await eraseCopies(context, { record: volunteer, ids: [id], fields, name, newName: ERASED_NAME });
  await eraseTrainings(context, name, names, numbers);
  const redaction = new Redaction([...names, ...numbers]);
  const shifts = { record: volunteerShift, table: volunteerShifts };
  await eraseMentions(context, shifts, await idsWhere(context, shifts, eq(volunteerShifts.volunteerId, id)), redaction);
  await eraseMentionsAround(context, volunteer, [id], redaction);
  return finishErasure(context, volunteer, person, new Redaction(names));
}

export const volunteerEraser: Eraser = { table: volunteers, erase };

export const eraseVolunteerRoute: Route = erasureRoute(
  volunteerCalls.erase,
  needs(permissionTo('Erase', volunteer)),
  async (context, { id, name }) => {
    const person = await findRow(context, volunteerType, id, true);
    if (!context.caller.isStaff) throw forbidden('抹除由基金会办理，请把当事人的要求转告基金会');
    if (person.name === ERASED_NAME) throw conflict('个人信息已经抹除');
    if (name !== person.name) throw invalidField('name', '姓名不符。请输入这位志愿者的姓名以确认');
    return erase(context, person);
  },
);
