import { z } from 'zod';
import { EXPERT_PATH } from '../identity/sign-in';
import { user } from '../identity/user';
import { typed } from '../records/calls';
import { defineRecord, type Input } from '../records/declaration';
import { f } from '../records/fields';
import { inputShape } from '../records/schemas';
import { readEmail } from '../values/text';
import { appCall, download, noInput } from '../wire/call';
import { byUuid, enumOf, listOf, uuid } from '../wire/params';
import { callApplication } from './application';
import { openCall } from './open-call';

export const MAX_MARK = 10;
export const MAX_EXPERTS = 100;

export const expertFields = {
  name: f.text('姓名', { required: true, maxLength: 32 }),
  affiliation: f.text('单位'),
  emailAddress: f.text('邮箱', { format: readEmail, hint: '设置了邮件服务时，评审链接会发到这里' }),
};

export const callExpert = defineRecord({
  name: 'callExpert',
  label: '评审专家',
  service: 'CallExpert',
  permission: openCall.permission,
  tenantWide: true,
  withoutStandardCalls: true,
  fields: {
    openCallId: f.ref('公开征集', openCall, { required: true }),
    ...expertFields,
    /** Null once the account has ended. */
    userId: f.ref('账号', user, { computed: true }),
    /** The applications whose organisations they have seen in a declaration. They read no other. */
    declaredIds: f.structured('已声明的申请', z.array(z.string()), { computed: true, internal: true }),
  },
  title: 'name',
});

export const reviewStatuses = { Assigned: '待评分', Scored: '已评分', Conflict: '已回避' } as const;
export type ReviewStatus = keyof typeof reviewStatuses;

const mark = z.int('分数应是整数').min(0, '分数不能小于 0').max(MAX_MARK, `分数不能大于 ${MAX_MARK}`);
const marks = z.record(uuid, mark).describe("By the criterion's id. One that is left out is unscored, not zero");
export type Marks = z.output<typeof marks>;

/** One expert and one application. A conflict has a row too, which keeps them apart. */
export const callReview = defineRecord({
  name: 'callReview',
  label: '评分',
  service: 'CallReview',
  permission: openCall.permission,
  tenantWide: true,
  withoutStandardCalls: true,
  fields: {
    openCallId: f.ref('公开征集', openCall, { required: true }),
    applicationId: f.ref('申请', callApplication, { required: true }),
    expertId: f.ref('专家', callExpert, { required: true }),
    status: f.choice('状态', reviewStatuses, { lifecycle: true, computed: true, default: 'Assigned' }),
    marks: f.structured('各项分数', marks),
    comment: f.longText('评语'),
    /** In tenths of a point, out of 100. Null unless it is submitted. */
    total: f.integer('总分', { computed: true }),
  },
  title: 'comment',
  unique: [['expertId', 'applicationId']],
});

const expertRow = z.object({
  id: z.string(),
  name: z.string(),
  affiliation: z.string().nullable(),
  emailAddress: z.string().nullable(),
  hasDeclared: z.boolean(),
  hasAccount: z.boolean(),
  assignedCount: z.int(),
  scoredCount: z.int(),
  conflictCount: z.int(),
});
export type ExpertRow = z.output<typeof expertRow>;

const issued = z.object({ id: z.string(), link: z.string(), isMailed: z.boolean() });
export type IssuedLink = z.output<typeof issued>;
const staffCall = appCall(callExpert.service);

export const expertCalls = {
  getAll: staffCall('GET', 'GetAll', z.object({ openCallId: uuid }), listOf(expertRow)),
  add: staffCall('POST', 'Add', typed<Input<typeof callExpert>>(z.object(inputShape(callExpert, 'create'))), issued),
  /** Earlier links stop working. */
  reissueLink: staffCall('POST', 'ReissueLink', byUuid, issued),
  /** Their unscored applications go to the others. What they have submitted counts, unless `dropsScores`. */
  remove: staffCall('POST', 'Remove', byUuid.extend({ dropsScores: z.boolean().default(false) }), z.null()),
  /** Each expert's marks and comment on one application. */
  getReviews: staffCall(
    'GET',
    'GetReviews',
    z.object({ applicationId: uuid }),
    listOf(
      z.object({
        id: z.string(),
        expertName: z.string(),
        status: enumOf(reviewStatuses),
        score: z.number().nullable(),
        marks: z.string().describe('In words'),
        comment: z.string().nullable(),
      }),
    ),
  ),
};

const assignment = z.object({
  id: z.string(),
  projectName: z.string(),
  /** Null where names are hidden. */
  organizationName: z.string().nullable(),
  status: enumOf(reviewStatuses),
  score: z.number().nullable(),
});
export type Assignment = z.output<typeof assignment>;

const expertDesk = z.object({
  foundationName: z.string(),
  callName: z.string(),
  expertName: z.string(),
  /** Why nothing can be scored now, if that is so. */
  closedBecause: z.string().nullable(),
  /** The organisations about which they have yet to declare, by name. Their ids appear nowhere else. */
  undeclared: z.array(z.object({ id: z.string(), name: z.string() })),
  items: z.array(assignment),
});
export type ExpertDesk = z.output<typeof expertDesk>;

const part = z.object({
  label: z.string(),
  text: z.string(),
  files: z.array(z.object({ id: z.string(), fileName: z.string() })),
});
export type Part = z.output<typeof part>;

const sheet = assignment.extend({
  parts: z.array(part),
  criteria: z.array(z.object({ id: z.string(), name: z.string(), weight: z.int(), hint: z.string().nullable() })),
  marks,
  comment: z.string(),
});
export type ReviewSheet = z.output<typeof sheet>;

const scoring = byUuid.extend({ marks, comment: z.string().max(2000, '评语最多 2000 个字').default('') });
export type Scoring = z.output<typeof scoring>;
const ids = z.array(uuid).max(5000);
const ownCall = appCall(callReview.service);

/** All that an expert's token opens. No reply holds another's score. */
export const reviewCalls = {
  getMine: ownCall('GET', 'GetMine', noInput, expertDesk),
  declare: ownCall('POST', 'Declare', z.object({ seenIds: ids, conflictIds: ids }), z.null()),
  get: ownCall('GET', 'Get', byUuid, sheet),
  download: ownCall('GET', 'Download', byUuid.extend({ fileId: uuid }), download),
  save: ownCall('POST', 'Save', scoring, z.null()),
  submit: ownCall('POST', 'Submit', scoring, z.null()),
  revise: ownCall('POST', 'Revise', byUuid, z.null()),
  recuse: ownCall('POST', 'Recuse', byUuid, z.null()),
};

export const expertLink = (token: string): string => `${EXPERT_PATH}#token=${token}`;
