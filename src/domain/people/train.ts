import { z } from 'zod';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { byId, callsOf } from '../records/calls';
import { defineRecord, type Dto, type Values } from '../records/declaration';
import { f } from '../records/fields';
import { readMobile } from '../values/text';
import { appCall } from '../wire/call';
import { bulkOutcome, uuid } from '../wire/params';
import { signUpStatuses, trainStatuses } from './enums';

export const train = defineRecord({
  name: 'train',
  label: '培训',
  service: 'Train',
  permission: 'Pages.Train',
  tenantWide: true,
  pickable: true,
  fields: {
    title: f.text('标题', { required: true }),
    startTime: f.instant('开始时间', { required: true }),
    endTime: f.instant('结束时间', { required: true }),
    place: f.text('地点', { required: true }),
    lecturer: f.text('讲师'),
    capacity: f.integer('名额', { min: 1, hint: '不填则不限' }),
    signUpDeadline: f.instant('报名截止', { hint: '不填则到开始时为止' }),
    status: f.choice('状态', trainStatuses, { default: 'Open' }),
    content: f.richText('内容'),
    signUpCount: f.integer('已报名', { computed: true, virtual: true }),
  },
  title: 'title',
  search: ['place', 'lecturer'],
  filters: { title: 'contains', status: 'equals', startTime: 'range' },
});
export type Train = Dto<typeof train>;

/** Why no more may sign up, if so. Organisers may still add someone who turned up, while there is room. */
export function whyClosed(
  { status, startTime, endTime, signUpDeadline, capacity, signUpCount }: Values<typeof train>,
  now: Date,
  isOrganiser = false,
): string | undefined {
  if (!isOrganiser) {
    if (now > new Date(endTime)) return '已结束';
    if (status === 'Closed') return '已停止报名';
    if (now > new Date(signUpDeadline ?? startTime)) return '报名已截止';
  }
  return capacity !== null && (signUpCount ?? 0) >= capacity ? '名额已满' : undefined;
}

export const trainRecord = defineRecord({
  name: 'trainRecord',
  label: '培训报名',
  service: 'TrainRecord',
  permission: 'Pages.TrainRecord',
  holdsPersonalData: true,
  exportable: true,
  fields: {
    trainId: f.ref('培训', train, { required: true }),
    name: f.text('姓名', { required: true, maxLength: 50 }),
    phone: f.text('手机', { required: true, identifier: true, format: readMobile }),
    organizationUnitId: f.ref('机构', organizationUnit, { computed: true }),
    status: f.choice('状态', signUpStatuses, { lifecycle: true, computed: true, default: 'SignedUp' }),
    remark: f.text('备注'),
  },
  title: 'name',
  search: ['phone'],
  filters: { name: 'contains', phone: 'contains', trainId: 'equals', status: 'equals' },
  customFilters: { title: f.text('培训标题') },
});
export type TrainRecord = Dto<typeof trainRecord>;

const call = appCall(trainRecord.service);
const signUp = callsOf(trainRecord).get.output;

export const trainCalls = {
  cancel: call('POST', 'Cancel', byId(trainRecord), signUp),
  setAttendance: call(
    'POST',
    'SetAttendance',
    z.object({ ids: z.array(uuid).min(1).max(1000), hasAttended: z.boolean().default(true) }),
    bulkOutcome,
  ),
  getDetailByPortal: call(
    'GET',
    'GetDetailByPortal',
    z.object({ trainId: uuid.optional(), id: uuid.optional().describe("A sign-up; the caller's latest if left out") }),
    z.object({ train: callsOf(train).get.output, record: signUp.nullable() }),
  ),
};
