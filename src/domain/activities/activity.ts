import { z } from 'zod';
import { byId, callsOf, typed } from '../records/calls';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { chinaDate, daysBetween } from '../values/dates';
import { appCall, download } from '../wire/call';
import { enumOf, uuid } from '../wire/params';

export const activityStatuses = {
  Open: '报名中',
  Closed: '报名已截止',
  Finished: '已结束',
  Cancelled: '已取消',
} as const;
export type ActivityStatus = keyof typeof activityStatuses;

export const CHECK_IN_PATH = '/activities/checkIn';

export const activity = defineRecord({
  name: 'activity',
  label: '活动',
  service: 'Activity',
  permission: 'Pages.Activity',
  tenantWide: true,
  pickable: true,
  fields: {
    title: f.text('标题', { required: true }),
    startTime: f.instant('开始时间', { required: true }),
    endTime: f.instant('结束时间', { required: true }),
    place: f.text('地点', { place: true }),
    capacity: f.integer('名额', { min: 1, followUp: true, hint: '不填则不限。通过后仍可调整' }),
    points: f.integer('积分', { min: 0, max: 100_000, default: 0, hint: '活动结束后发给每位签到的人' }),
    isOpenToPartners: f.boolean('伙伴机构的成员也可以报名'),
    content: f.longText('介绍'),
    /** Counts only once the activity is approved. */
    status: f.choice('进展', activityStatuses, { lifecycle: true, computed: true, followUp: true, default: 'Open' }),
    finishTime: f.instant('实际结束时间', { computed: true, followUp: true }),
  },
  title: 'title',
  search: ['place'],
  filters: { title: 'contains', startTime: { from: 'startDate', to: 'endDate' } },
  customFilters: { status: f.choice('进展', activityStatuses) },
  approval: {
    matterType: 'Activity',
    codePrefix: 'HD',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    summary: ['startTime', 'place'],
  },
});
export type Activity = Dto<typeof activity>;

type Period = Pick<Activity, 'startTime' | 'endTime' | 'finishTime'>;

/** One that was finished early lasted only until then. */
const endOf = ({ endTime, finishTime }: Period): Date =>
  new Date(Math.min(Date.parse(endTime ?? ''), Date.parse(finishTime ?? endTime ?? '')));

export const daysOf = (period: Period): number =>
  period.startTime && period.endTime ? daysBetween(chinaDate(period.startTime), chinaDate(endOf(period))) + 1 : 1;

/** What someone who checked in is given, unless an organiser says otherwise: its length, but at most 8 hours a day. */
export function usualHours(period: Period): number {
  const hundredths = Math.round((endOf(period).getTime() - Date.parse(period.startTime ?? '')) / 36_000);
  return Math.min(hundredths / 100, 8 * daysOf(period));
}

export const periodFields = { startTime: activity.fields.startTime, endTime: activity.fields.endTime };

const call = appCall(activity.service);
const dto = callsOf(activity).get.output;

export const activityCalls = {
  approve: call(
    'POST',
    'ApproveActivity',
    z.object({ id: uuid, isApproved: z.boolean().default(true), opinion: z.string().max(1000).optional() }),
    dto,
  ),
  /** A GET, as its clients expect. */
  changeStatus: call('GET', 'ChangeStatus', z.object({ id: uuid, status: enumOf(activityStatuses) }), dto),
  /** Moves an approved activity that nobody has checked in to, without making it longer. */
  reschedule: call(
    'POST',
    'Reschedule',
    typed<{ id: string; startTime?: string | null; endTime?: string | null }>(
      z.object({ id: uuid, ...fieldsShape(periodFields) }),
    ),
    dto,
  ),
  getQr: call('GET', 'GetQr', byId(activity), download),
  getCheckInCode: call(
    'GET',
    'GetCheckInCode',
    byId(activity),
    z.string().describe("Fits a mini-program code's scene"),
  ),
};
