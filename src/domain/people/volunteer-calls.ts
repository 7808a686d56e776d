import { z } from 'zod';
import { byId, callsOf, typed } from '../records/calls';
import type { Input } from '../records/declaration';
import { erasureByName, erasureReply } from '../records/erasure';
import { fieldsShape } from '../records/schemas';
import { appCall, download, noInput } from '../wire/call';
import { enumOf, integerId, listOf, uuid } from '../wire/params';
import { volunteerStatuses } from './enums';
import { shiftFields, signUpFields, volunteer, type volunteerShift } from './volunteer';

const call = appCall(volunteer.service);
const dto = callsOf(volunteer).get.output;
const shift = z.object({
  id: z.string(),
  date: z.string(),
  hours: z.number(),
  content: z.string(),
  sourceId: z.string().nullable(),
});
export type Shift = z.output<typeof shift>;
const ofUnit = z.object({ id: integerId.optional().describe("The organisation; the caller's if left out") });
const shareCode = z.string().max(100);
/** What a volunteer's personal link carries. */
export const pass = z.string().max(100);

/** An organisation certifies only the service that it recorded or organised. */
const certificate = z.object({ name: z.string(), issuer: z.string(), hours: z.number(), shifts: z.array(shift) });
export type Certificate = z.output<typeof certificate>;

export const volunteerCalls = {
  audit: call(
    'POST',
    'Audit',
    z.object({
      id: uuid,
      action: z.enum(['Pass', 'Reject', 'Leave']),
      opinion: z.string().trim().max(1000).optional(),
    }),
    dto,
  ),
  getCurrentUserStatus: call(
    'GET',
    'GetCurrentUserVolunteerStatus',
    noInput,
    z.object({ id: z.string().nullable(), status: enumOf(volunteerStatuses).nullable(), serviceHours: z.number() }),
  ),
  erase: call('POST', 'Erase', erasureByName, erasureReply),
  getShifts: call('GET', 'GetShifts', byId(volunteer), listOf(shift)),
  addShift: call(
    'POST',
    'AddShift',
    typed<{ id: string } & Input<typeof volunteerShift>>(z.object({ id: uuid, ...fieldsShape(shiftFields) })),
    z.null(),
  ),
  deleteShift: call('DELETE', 'DeleteShift', z.object({ id: uuid, shiftId: uuid }), z.null()),
  getCertificates: call('GET', 'GetCertificates', byId(volunteer), listOf(certificate)),
  openCertificates: call('POST', 'OpenCertificates', z.object({ pass }), listOf(certificate)),
  getPassLink: call('GET', 'GetPassLink', byId(volunteer), z.string()),
  /** This and `replaceShareLink` stop the old link from working, and return the new one. */
  replacePassLink: call('POST', 'ReplacePassLink', byId(volunteer), z.string()),
  replaceShareLink: call('POST', 'ReplaceShareLink', ofUnit, z.string()),
  getShareLink: call('GET', 'GetShareLink', ofUnit, z.string()),
  getShareCodeImage: appCall('OrganizationUnit')('GET', 'GetVolunteerApplyShareCodeImage', ofUnit, download),
  /** A POST, so that the code stays out of addresses. */
  openForm: call('POST', 'OpenSignUpForm', z.object({ shareCode }), z.object({ organizationName: z.string() })),
  signUp: call(
    'POST',
    'SignUp',
    typed<{ shareCode: string; hasConsented: boolean } & Input<typeof volunteer>>(
      z.object({ shareCode, hasConsented: z.boolean(), ...fieldsShape(signUpFields) }),
    ),
    z.object({ passLink: z.string() }),
  ),
};
