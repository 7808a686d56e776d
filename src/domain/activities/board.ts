import { z } from 'zod';
import { volunteerStatuses } from '../people/enums';
import { signUpFields } from '../people/volunteer';
import { pass } from '../people/volunteer-calls';
import { typed } from '../records/calls';
import { fieldsShape } from '../records/schemas';
import { appCall, noInput } from '../wire/call';
import { byUuid, enumOf, integerId, listOf } from '../wire/params';
import { activityStatuses } from './activity';
import { signUpStatuses } from './sign-up';

const offer = z.object({
  id: z.string(),
  title: z.string(),
  startTime: z.string(),
  endTime: z.string(),
  place: z.string().nullable(),
  content: z.string().nullable(),
  points: z.int(),
  status: enumOf(activityStatuses),
  placesLeft: z.int().nullable(),
  isOver: z.boolean(),
  myStatus: enumOf(signUpStatuses).nullable(),
});
export type Offer = z.output<typeof offer>;

const call = appCall('ActivityBoard');

/** What people do for themselves. */
export const boardCalls = {
  getAll: call('GET', 'GetAll', noInput, listOf(offer)),
  signUp: call('POST', 'SignUp', byUuid, z.null()),
  withdraw: call('POST', 'Withdraw', byUuid, z.null()),
  checkIn: call('POST', 'CheckIn', z.object({ code: z.string().max(100) }), z.object({ title: z.string() })),
  getMyPoints: call(
    'GET',
    'GetMyPoints',
    noInput,
    z.object({
      balance: z.int(),
      items: z.array(z.object({ id: z.string(), points: z.int(), reason: z.string(), date: z.string() })),
    }),
  ),
};

const open = appCall('VolunteerPass');
export const checkInFields = { name: signUpFields.name, phoneNumber: signUpFields.phoneNumber };

/** The same for a volunteer with no account. All are POSTs, so that the codes stay out of addresses. */
export const visitorCalls = {
  open: open(
    'POST',
    'Open',
    z.object({ pass }),
    z.object({ name: z.string(), status: enumOf(volunteerStatuses), serviceHours: z.number(), offers: z.array(offer) }),
  ),
  signUp: open('POST', 'SignUp', byUuid.extend({ pass }), z.null()),
  withdraw: open('POST', 'Withdraw', byUuid.extend({ pass }), z.null()),
  /** The code shows that they are there; the name and the number, who they are. */
  checkIn: open(
    'POST',
    'CheckIn',
    typed<{ tenantId: number; code: string; name?: string | null; phoneNumber?: string | null }>(
      z.object({ tenantId: integerId, code: z.string().max(100), ...fieldsShape(checkInFields) }),
    ),
    z.object({ title: z.string() }),
  ),
};
