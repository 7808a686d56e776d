import { user } from '@/domain/identity/user';
import { volunteer } from '@/domain/people/volunteer';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { activity } from './activity';

export const signUpStatuses = { SignedUp: '已报名', CheckedIn: '已签到', Cancelled: '已取消' } as const;
export type SignUpStatus = keyof typeof signUpStatuses;

/** Most volunteers have no account, so a person is either. A user who is a volunteer too gets both. */
export const personFields = {
  volunteerId: f.ref('志愿者', volunteer, { hint: '志愿者和用户，选一个即可' }),
  userId: f.ref('用户', user),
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
    activityId: f.ref('活动', activity, { required: true }),
    ...personFields,
    status: f.choice('状态', signUpStatuses, { lifecycle: true, default: 'SignedUp' }),
    checkInTime: f.instant('签到时间', { computed: true }),
    hours: f.decimal('时长（小时）', { min: 0, hint: '不填则在结束时按活动实际的长度记入，每天最多 8 小时' }),
    remark: f.longText('备注'),
  },
  title: 'name',
  filters: { activityId: 'equals', userId: 'equals', volunteerId: 'equals', status: 'equals' },
});
export type SignUp = Dto<typeof signUp>;

export const BOARD_PERMISSION = 'Pages.ActivityBoard';
