import { and, eq } from 'drizzle-orm';
import { daysOf } from '@/domain/activities/activity';
import { signUp } from '@/domain/activities/sign-up';
import { chinaIso } from '@/domain/values/dates';
import { moveBetween, placeLife } from '@/machines/activity/place';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { forbidden, invalidField, taken } from '@/server/platform/refusal';
import { isAbout, isCaller, needsAPerson, personOf } from './person';
import { credit, lockActivity, refuseIfFull, refuseUnlessPossible } from './roster';
import { signUps } from './tables';

async function refuseOwnHours(context: Context, { values, changed }: Change<typeof signUp>): Promise<void> {
  const gives =
    (changed.has('status') && values.status === 'CheckedIn') || (changed.has('hours') && values.hours !== null);
  if (gives && (await isCaller(context, values)))
    throw forbidden('不能给自己代签到或填写时长。请扫签到码，或请其他组织者办理');
}

export const signUpType = recordType(signUp, signUps, {
  complete: (_caller, { values: { status, checkInTime } }, now) => ({
    checkInTime: status === 'CheckedIn' ? (checkInTime ?? chinaIso(now)) : null,
  }),
  derive: (context, { before, values }) => personOf(context, values, before),
  ownReferences: ['volunteerId'],
  validate: needsAPerson,
  async check(context, change) {
    const { before, values, changed, authority } = change;
    // People's own moves have been checked, and someone with the code may check themselves in.
    if (authority === 'command') return;
    if (before && changed.has('activityId')) throw invalidField('activityId', '不能改到另一项活动，请删除后重新添加');
    const row = await lockActivity(context, values.activityId);
    refuseUnlessPossible(row, 'Enrol');
    if (before && changed.has('status'))
      stateAfter(placeLife, before, moveBetween(before.status, values.status), before.name ?? '');
    await refuseOwnHours(context, change);
    const longest = 24 * daysOf(row);
    if ((values.hours ?? 0) > longest) throw invalidField('hours', `这项活动的时长不会超过 ${longest} 小时`);
    if (
      !before &&
      (await context.tx.$count(signUps, and(eq(signUps.activityId, row.id), isAbout(signUps, values)))) > 0
    )
      throw taken('volunteerId', `${values.name}已经在名单上了`);
    if (values.status !== 'Cancelled' && (!before || before.status === 'Cancelled')) await refuseIfFull(context, row);
  },
  afterWrite: async (context, { id, values }) =>
    credit(context, await lockActivity(context, values.activityId), { ...values, id }),
  async beforeDelete(context, row) {
    const activity = await lockActivity(context, row.activityId);
    const status = stateAfter(placeLife, row, moveBetween(row.status, 'Cancelled'), row.name ?? '');
    // Another entry of the same person is credited by what this one then says.
    await derivedRows(context, signUps).set(eq(signUps.id, row.id), { status });
    await credit(context, activity, { ...row, status });
  },
});
