import { and, asc, eq, ne } from 'drizzle-orm';
import {
  activity,
  activityCalls,
  activityStatuses,
  usualHours,
  type ActivityStatus,
} from '@/domain/activities/activity';
import { permissionTo } from '@/domain/identity/permissions';
import { OPEN_CHECK_IN_PATH } from '@/domain/identity/sign-in';
import { missingFields, outOfOrder } from '@/domain/records/read-field';
import { chinaDate, chinaIso, chinaTime } from '@/domain/values/dates';
import { activityLife, movesOf } from '@/machines/activity/machine';
import { openCase } from '@/server/platform/approval/case';
import { audit } from '@/server/platform/approval/commands';
import { recordType, type Context } from '@/server/platform/context';
import { qrCodeOf } from '@/server/platform/files/qr-code';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { notify } from '@/server/platform/notices/notify';
import { getRecord } from '@/server/platform/records/get';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { findRow } from '@/server/platform/records/read';
import { conflict, forbidden, invalid, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { checkInCodeOf } from './check-in-code';
import { credit, holdsAPlace, placesTaken, refuseUnlessPossible, type ActivityRow } from './roster';
import { activities, signUps } from './tables';

export const activityType = recordType(activity, activities, {
  validate: (values) => outOfOrder(activity, values, 'startTime', 'endTime'),
  async check(context, { before, values: { capacity } }) {
    const taken = before ? await placesTaken(context, before.id) : 0;
    if (capacity !== null && capacity < taken) throw invalidField('capacity', `已有 ${taken} 人报名，名额不能比这更少`);
  },
  async undoEffect(context, rows) {
    for (const { id, status } of rows)
      if (status !== 'Cancelled' && (await placesTaken(context, id)) > 0)
        throw conflict('名单上已经有人，不能作废。请改用“取消活动”');
  },
  pickable: and(eq(activities.isApproved, true), ne(activities.status, 'Cancelled')),
  filters: { status: (status) => and(eq(activities.isApproved, true), eq(activities.status, status)) },
});

export async function changeStatus(context: Context, id: string, status: ActivityStatus): Promise<void> {
  const before = (await openCase(context, activityType, id)).row;
  const { move } = movesOf(before.status).find(({ to }) => to === status) ?? {};
  if (!move) throw conflict(`活动不能从“${activityStatuses[before.status]}”变为“${activityStatuses[status]}”`);
  refuseUnlessPossible(before, move);
  if (move === 'Finish' && context.now < new Date(before.startTime ?? 0)) throw conflict('活动还没有开始，不能结束');
  const ended = {
    status: stateAfter(activityLife, before, move, ''),
    finishTime: move === 'Finish' ? chinaIso(context.now) : null,
  };
  await records(context, activityType, 'command').update(id, ended);

  // In one order, so that two activities that finish together lock their volunteers alike.
  const roster = await context.tx
    .select()
    .from(signUps)
    .where(and(eq(signUps.activityId, id), holdsAPlace))
    .orderBy(asc(signUps.volunteerId));
  for (const entry of roster) await credit(context, { ...before, ...ended }, entry);
  if (move !== 'Cancel') return;
  await notify(context, 'ActivityCancelled', {
    userIds: roster.flatMap(({ userId }) => userId ?? []),
    values: { title: before.title ?? '', date: chinaDate(before.startTime ?? context.now) },
    link: '/activities/board',
  });
}

async function reschedule(
  context: Context,
  id: string,
  period: Pick<ActivityRow, 'startTime' | 'endTime'>,
): Promise<void> {
  const before = (await openCase(context, activityType, id)).row;
  if (!before.isApproved || movesOf(before.status).length === 0)
    throw conflict('只有已通过、还没有结束或取消的活动可以改期');
  if (!period.startTime || !period.endTime) throw invalid(missingFields(activity, period, 'final'));
  if (new Date(period.endTime) < context.now) throw invalidField('endTime', '不能改到已经过去的时间');
  const roster = await context.tx
    .select()
    .from(signUps)
    .where(and(eq(signUps.activityId, id), holdsAPlace));
  if (roster.some(({ status }) => status === 'CheckedIn')) throw conflict('已经有人签到，不能再改期');
  // Its length is what its reviewers approved as everyone's hours.
  if (usualHours({ ...before, ...period }) > usualHours(before))
    throw invalidField('endTime', `改期后不能比通过审批的 ${usualHours(before)} 小时更长。要加长，请另建活动`);
  await records(context, activityType, 'command').update(id, period);
  await notify(context, 'ActivityMoved', {
    userIds: roster.flatMap(({ userId }) => userId ?? []),
    values: { title: before.title ?? '', date: chinaTime(period.startTime).slice(0, 16) },
    link: '/activities/board',
  });
}

async function checkInCode(context: Context, id: string): Promise<string> {
  refuseUnlessPossible(await findRow(context, activityType, id), 'CheckIn');
  return checkInCodeOf(context, id);
}

const toRun = needs(permissionTo('Process', activity));

export const activityRoutes: Route[] = [
  // Audit, for a client that knows nothing of tasks.
  route(activityCalls.approve, 'signedIn', async (context, { id, isApproved, opinion }) => {
    const approval = await openCase(context, activityType, id);
    const task = approval.tasks.find(({ userId, state }) => userId === context.caller.userId && state === 'Open');
    if (!task) throw forbidden('这项活动现在不在等您审批');
    await audit(context, approval, { action: isApproved ? 'Pass' : 'Reject', taskId: task.id, opinion });
    return getRecord(context, activityType, id);
  }),
  route(activityCalls.changeStatus, toRun, async (context, { id, status }) => {
    await changeStatus(context, id, status);
    return getRecord(context, activityType, id);
  }),
  route(activityCalls.reschedule, toRun, async (context, { id, startTime = null, endTime = null }) => {
    await reschedule(context, id, { startTime, endTime });
    return getRecord(context, activityType, id);
  }),
  route(activityCalls.getCheckInCode, toRun, (context, { id }) => checkInCode(context, id)),
  stagedRoute(
    activityCalls.getQr,
    toRun,
    async ({ transact, input, runtime, tenantId }) => {
      const code = await transact((context) => checkInCode(context, input.id));
      return qrCodeOf(`${runtime.settings.publicUrl}${OPEN_CHECK_IN_PATH}#${tenantId}.${code}`, '签到码');
    },
    { acceptsCookie: true },
  ),
];
