import { z } from 'zod';
import { answersField, blankForm } from '../forms/answers';
import { organizationUnit, profileFields } from '../identity/organization-unit';
import { user } from '../identity/user';
import { callsOf, typed } from '../records/calls';
import { defineRecord, type Dto, type Input } from '../records/declaration';
import { f, required } from '../records/fields';
import { inputShape } from '../records/schemas';
import { appCall, noInput } from '../wire/call';

/** What an organisation said when it asked to join. It stays as it was approved; the profile lives on in the organisation. */
export const partnerApplication = defineRecord({
  name: 'partnerApplication',
  label: '加入申请',
  service: 'OrganizationApply',
  permission: 'Pages.OrganizationApply',
  fields: {
    ...profileFields,
    creditCode: required(profileFields.creditCode),
    legalForm: required(profileFields.legalForm),
    principalName: required(profileFields.principalName),
    mobilePhone: required(profileFields.mobilePhone),
    contactName: required(profileFields.contactName),
    contactMobilePhone: required(profileFields.contactMobilePhone),
    organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
    answers: answersField('申请表的答案', 'PartnerApply'),
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'displayName',
  search: ['creditCode', 'principalName', 'contactName'],
  filters: { legalForm: 'equals', regionName: 'contains', contactName: 'contains', organizationUnitId: 'equals' },
  approval: {
    matterType: 'PartnerApply',
    label: '伙伴加入申请',
    codePrefix: 'HB',
    drafts: 'author',
    defaultFlow: ['项目官员', '秘书长'],
    summary: ['legalForm', 'regionName'],
    openToAuthor: true,
  },
});
export type Application = Dto<typeof partnerApplication>;

const { surname, name, userName, password } = user.fields;

/** The organisation's first login, which works once it is admitted. */
export const accountFields = {
  surname,
  name,
  userName: { ...userName, label: '登录账号' },
  password: { ...password, label: '登录密码' },
};
const firstLogin = defineRecord({
  name: 'firstLogin',
  label: '登录账号',
  service: 'User',
  permission: user.permission,
  fields: accountFields,
  title: 'userName',
});

const invitation = z.object({
  foundationName: z.string(),
  organizationName: z.string(),
  content: z.string().nullable(),
  expiryDate: z.string().nullable(),
});

const ownApplication = z.object({
  tenantId: z.int(),
  invitation,
  /** Null until it is first submitted, as is the account. A winner of a call has a draft before that. */
  application: callsOf(partnerApplication).get.output.nullable(),
  account: z.object({ surname: z.string(), name: z.string(), userName: z.string() }).nullable(),
  /** Why it was refused or returned. */
  reason: z.string().nullable(),
  /** The machine accepts a submission from the applicant. */
  canSubmit: z.boolean(),
  form: blankForm.nullable(),
});
export type OwnApplication = z.output<typeof ownApplication>;

const { organizationUnitId: _theirOwn, ...writable } = inputShape(partnerApplication, 'create');
export type ApplicantInput = Input<typeof partnerApplication> & Input<typeof firstLogin>;
const submission = typed<ApplicantInput>(z.object({ ...writable, ...inputShape(firstLogin, 'create') }));
const byCode = z.object({ inviteCode: z.string({ error: '请输入邀请码' }).max(100, '邀请码不正确') });

const call = appCall(organizationUnit.service);

export const applicantCalls = {
  getInviteByCode: call('GET', 'GetInviteByCode', byCode, invitation),
  /** Exchanges the code for a token that opens this one application and nothing else. */
  redeemInvite: call('POST', 'RedeemInvite', byCode, z.object({ accessToken: z.string() })),
  getMyApplication: call('GET', 'GetMyApplication', noInput, ownApplication),
  apply: call('POST', 'Apply', submission, callsOf(partnerApplication).get.output),
  reapply: call('POST', 'Reapply', submission, callsOf(partnerApplication).get.output),
};
