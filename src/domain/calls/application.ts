import { z } from 'zod';
import { answersField } from '../forms/answers';
import { profileFields } from '../identity/organization-unit';
import { CALL_APPLY_PATH } from '../identity/sign-in';
import { intention } from '../projects/intention';
import { byId, callsOf, typed } from '../records/calls';
import { defineRecord, type Dto, type Input } from '../records/declaration';
import { f, required } from '../records/fields';
import { inputShape } from '../records/schemas';
import { regionFields } from '../reference/division';
import { appCall, noInput } from '../wire/call';
import { bulkOutcome, enumOf, integerId, listOf, selectedVersions, uuid } from '../wire/params';
import { callNotice, callSummary } from './notice';
import { openCall } from './open-call';

export const applicationStatuses = {
  Draft: '未提交',
  Submitted: '待初审',
  Incomplete: '待补材料',
  Eligible: '初审通过',
  Ineligible: '初审未通过',
  Withdrawn: '已撤回',
  Awarded: '获得资助',
  Declined: '未获资助',
  Dropped: '资助已取消',
} as const;
export type ApplicationStatus = keyof typeof applicationStatuses;

/** Those that passed screening, and so stand in the ranking. */
export const RANKED = ['Eligible', 'Awarded', 'Declined', 'Dropped'] as const satisfies ApplicationStatus[];

const letter = intention.fields;

/** What a winner's join application takes over. */
export const applicantFields = {
  displayName: { ...profileFields.displayName, label: '机构名称' },
  creditCode: required(profileFields.creditCode),
  legalForm: required(profileFields.legalForm),
  introduction: { ...profileFields.introduction, label: '机构简介' },
  principalName: required(profileFields.principalName),
  mobilePhone: required(profileFields.mobilePhone),
  contactName: required(profileFields.contactName),
  contactMobilePhone: required(profileFields.contactMobilePhone),
  contactEmailAddress: profileFields.contactEmailAddress,
  ...regionFields,
};

/** What the experts score, and what a winner's letter of intent takes over. */
export const projectFields = {
  projectName: { ...letter.displayName, maxLength: 100 },
  applyMoney: letter.applyMoney,
  startDate: letter.startDate,
  endDate: letter.endDate,
  background: letter.background,
  goal: letter.goal,
  targetGroup: letter.targetGroup,
};
export const PROJECT_FIELDS = Object.keys(projectFields) as (keyof typeof projectFields)[];

/** It belongs to the applicant's organisation: a partner, or one that exists only for this application. */
export const callApplication = defineRecord({
  name: 'callApplication',
  label: '征集申请',
  service: 'CallApplication',
  permission: 'Pages.CallApplication',
  codePrefix: 'ZJ',
  readOnly: true,
  hasDrafts: true,
  exportable: true,
  attachments: true,
  fields: {
    openCallId: f.ref('公开征集', openCall, { computed: true }),
    ...applicantFields,
    ...projectFields,
    answers: answersField('问题与材料', 'OpenCall'),
    status: f.choice('状态', applicationStatuses, { lifecycle: true, computed: true, default: 'Draft' }),
    submitTime: f.instant('提交时间', { computed: true }),
    note: f.longText('初审意见', { computed: true }),
    awardMoney: f.money('资助金额', { computed: true }),
    intentionId: f.ref('意向书', intention, { computed: true, byCode: true }),
    erasedDate: f.date('资料抹除日期', { computed: true }),
  },
  title: 'displayName',
  amount: 'applyMoney',
  search: ['projectName', 'creditCode'],
  filters: { openCallId: 'equals', status: 'equals', creditCode: 'equals', regionName: 'contains' },
  customFilters: { isLive: f.boolean('征集还没有结束') },
});
export type CallApplication = Dto<typeof callApplication>;

export const screeningVerbs = { Accept: '通过初审', Refuse: '不予通过', AskForPapers: '请补材料' } as const;
export type Verdict = keyof typeof screeningVerbs;

const dto = callsOf(callApplication).get.output;
const staffCall = appCall(callApplication.service);

export const screeningCalls = {
  screen: staffCall(
    'POST',
    'Screen',
    z.object({
      ids: z.array(uuid).min(1).max(1000),
      versions: selectedVersions,
      verdict: enumOf(screeningVerbs),
      isInBulk: z.boolean().optional().describe('Nobody has read their warnings, so one that has any is not accepted'),
      note: z.string().trim().max(1000, '意见最多 1000 个字').optional().describe('The applicant reads it'),
    }),
    bulkOutcome,
  ),
  /** What a screener should check, and whether the applicant has no account. */
  getChecks: staffCall(
    'GET',
    'GetChecks',
    byId(callApplication),
    z.object({ warnings: z.array(z.string()), isGuest: z.boolean(), canScreen: z.boolean() }),
  ),
  /** For an applicant who has lost the way back. Earlier links stop working. */
  reissueLink: staffCall('POST', 'ReissueLink', byId(callApplication), z.object({ link: z.string() })),
};

const ownApplication = z.object({
  tenantId: z.int(),
  call: callNotice,
  application: dto,
  formDescription: z.string().nullable(),
  /** After the deadline, a request for papers opens all but the project itself. */
  canChange: enumOf({ All: '', Papers: '', Nothing: '' }),
  /** Has no account, and so must show its certificate. */
  isGuest: z.boolean(),
  /** A winner that has yet to become a partner by this application. */
  isToJoin: z.boolean(),
  hasAskedToJoin: z.boolean(),
});
export type OwnApplication = z.output<typeof ownApplication>;

export type Answered = Omit<Input<typeof callApplication>, 'status'> & { id: string; version?: number };
const answered = typed<Answered>(
  z.object({ id: uuid, version: z.int().optional(), ...inputShape(callApplication, 'update') }),
);
const organizationName = z.string({ error: '请填写机构名称' }).trim().min(1, '请填写机构名称');
const ownCall = appCall('CallApplicant');

export const applicantCalls = {
  /** Needs no account. Its token opens this one application and nothing else. */
  start: ownCall(
    'POST',
    'Start',
    z.object({
      tenantId: integerId,
      openCallId: uuid,
      displayName: organizationName.max(200, '机构名称最多 200 个字'),
    }),
    z.object({ accessToken: z.string() }),
  ),
  /** For a partner: the calls that take applications now, each with its own if it has begun one. */
  getOpenCalls: ownCall(
    'GET',
    'GetOpenCalls',
    noInput,
    listOf(callSummary.extend({ applicationId: z.string().nullable() })),
  ),
  /** For a partner: its application to the call, begun from its profile if it has none. */
  begin: ownCall('POST', 'Begin', z.object({ openCallId: uuid }), z.object({ id: z.string() })),
  /** A token from Start needs no id. */
  getOwn: ownCall('GET', 'GetOwn', z.object({ id: uuid.optional() }), ownApplication),
  save: ownCall('POST', 'Save', answered, dto),
  submit: ownCall('POST', 'Submit', answered, dto),
  withdraw: ownCall('POST', 'Withdraw', byId(callApplication), dto),
};

// In the fragment, which browsers keep out of requests, and so out of logs and referrers.
export const ownLink = (token: string): string => `${CALL_APPLY_PATH}#token=${token}`;
