import { z } from 'zod';
import { organizationUnit } from '../identity/organization-unit';
import { user } from '../identity/user';
import { callsOf, typed } from '../records/calls';
import { defineRecord, type Dto, type FieldName, type Input } from '../records/declaration';
import { inputShape } from '../records/schemas';
import { REGION_CODES } from '../reference/division';
import { appCall } from '../wire/call';
import { integerId, pageOf, paging } from '../wire/params';

/** A partner's page for its own profile. */
export const PROFILE_PERMISSION = 'Pages.MyOrganization';
export const MEMBERS_PERMISSION = 'Pages.OrganizationUsers';

/** What identifies an organisation, or says where its money goes, is not its own to change. */
export const PARTNER_EDITABLE = [
  'logoId',
  'logoImageUrl',
  'registrationAuthority',
  'licenseExpiryDate',
  'serviceFieldId',
  'principalName',
  'mobilePhone',
  'emailAddress',
  'contactName',
  'contactMobilePhone',
  'contactEmailAddress',
  'regionName',
  ...REGION_CODES,
  'address',
  'introduction',
] as const satisfies FieldName<typeof organizationUnit>[];

export type Unit = Dto<typeof organizationUnit>;

const member = z.object({
  id: z.int(),
  userName: z.string(),
  fullName: z.string(),
  emailAddress: z.string().nullable(),
  phoneNumber: z.string().nullable(),
  isActive: z.boolean(),
  /** They belong to no other organisation, so this one may switch their account off. */
  isOnlyHere: z.boolean(),
});
export type Member = z.output<typeof member>;

const { surname, name, userName, emailAddress, phoneNumber } = user.fields;
export const newMember = defineRecord({
  name: 'newMember',
  label: '成员',
  service: 'User',
  permission: MEMBERS_PERMISSION,
  fields: { surname, name, userName, emailAddress, phoneNumber },
  title: 'userName',
});

const credentials = z.object({ userId: z.int(), userName: z.string(), oneTimePassword: z.string() });
export type Credentials = z.output<typeof credentials>;

const call = appCall(organizationUnit.service);
const standard = callsOf(organizationUnit);
const ofUnit = { organizationUnitId: integerId.optional().describe("The caller's own, if left out") };
const membership = z.object({ organizationUnitId: integerId, userIds: z.array(integerId).min(1).max(200) });
const { skipCount, maxResultCount } = paging(1000);
const decision = z.object({
  id: integerId,
  opinion: z.string().trim().max(2000).optional(),
  refuseReason: z.string().trim().max(2000).optional(),
});

export const unitCalls = {
  setSuspended: call(
    'POST',
    'SetSuspended',
    z.object({ id: integerId, isSuspended: z.boolean() }),
    standard.get.output,
  ),
  getApplyList: call('GET', 'GetApplyList', standard.getAll.input, standard.getAll.output),
  approveApply: call('POST', 'ApproveApply', decision, standard.get.output),
  refuseApply: call('POST', 'RefuseApply', decision, standard.get.output),
};

export const memberCalls = {
  getAll: call(
    'GET',
    'GetOrganizationUnitUsers',
    z.object({ ...ofUnit, keyword: z.string().optional(), skipCount, maxResultCount }),
    pageOf(member),
  ),
  create: call(
    'POST',
    'CreateLoginAccount',
    typed<Input<typeof newMember> & { organizationUnitId?: number }>(
      z.object({ ...ofUnit, ...inputShape(newMember, 'create') }),
    ),
    credentials,
  ),
  resetPassword: call('POST', 'ResetMemberPassword', z.object({ ...ofUnit, userId: integerId }), credentials),
  setActive: call(
    'POST',
    'SetMemberActive',
    z.object({ ...ofUnit, userId: integerId, isActive: z.boolean() }),
    z.null(),
  ),
  add: call('POST', 'AddUsersToOrganizationUnit', membership, z.null()),
  remove: call('POST', 'RemoveUsersFromOrganizationUnit', membership, z.null()),
};
