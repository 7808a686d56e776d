import { z } from 'zod';
import '../identity/user';
import '../people/volunteer';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, noInput } from '../wire/call';
import { enumOf, listOf, uuid } from '../wire/params';
import { activityStatuses } from './activity';

declare module '@/domain/records/fields' {
  interface RecordNames {
    activitySignUp: true;
  }
}

export const signUpStatuses = { SignedUp: '已报名', CheckedIn: '已签到', Cancelled: '已取消' } as const;
export type SignUpStatus = keyof typeof signUpStatuses;

/** Most volunteers have no account, so a person is either. A user who is a volunteer too gets both. */
export const personFields = {
  volunteerId: f.ref('志愿者', 'volunteer', { hint: '志愿者和用户，选一个即可' }),
  userId: f.ref('用户', 'user'),
  name: f.text('姓名', { computed: true }),
};

export const signUp = defineRecord({
  name: 'activitySignUp',
  label: '活动报名',
  service: 'ActivityApply',
  permission: 'Pages.ActivityApply',
  tenantWide: true,
  exportable: true,
  fields: {
    activityId: f.ref('活动', 'activity', { required: true }),
    ...personFields,
    status: f.choice('状态', signUpStatuses, { default: 'SignedUp' }),
    checkInTime: f.instant('签到时间', { computed: true }),
    hours: f.decimal('时长（小时）', { min: 0, hint: '不填则按活动的起止时间，每天最多 8 小时' }),
    remark: f.longText('备注'),
  },
  title: 'name',
  filters: { activityId: 'equals', userId: 'equals', volunteerId: 'equals', status: 'equals' },
});
export type SignUp = Dto<typeof signUp>;

export const BOARD_PERMISSION = 'Pages.ActivityBoard';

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
const id = z.object({ id: uuid });

/** What people do for themselves. */
export const boardCalls = {
  getAll: call('GET', 'GetAll', noInput, listOf(offer)),
  signUp: call('POST', 'SignUp', id, z.null()),
  withdraw: call('POST', 'Withdraw', id, z.null()),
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
