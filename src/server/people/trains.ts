import { and, count, eq, ne, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { train, trainCalls, trainRecord, whyClosed } from '@/domain/people/train';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { trainingLife } from '@/machines/people/training';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { announce } from '@/server/platform/http/live-events';
import { eachOnItsOwn, needs, route, steppedRoute, type Route } from '@/server/platform/http/route';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { findRow, loadRows } from '@/server/platform/records/read';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField, taken } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { trainRecords, trains } from './tables';

type SignUp = Row<typeof trainRecord>;

const holdsAPlace = ne(trainRecords.status, 'Cancel');

/** Every organisation sees a training and its places, whoever changed them. */
const announceToAll = (context: Context): Promise<void> =>
  announce(context, { change: { event: 'dataUpdated', service: train.service }, toAllUnits: true });

export const trainType = recordType(train, trains, {
  validate: (values) => [
    ...outOfOrder(train, values, 'startTime', 'endTime'),
    ...outOfOrder(train, values, 'signUpDeadline', 'endTime'),
  ],
  check(_context, { values: { capacity, signUpCount } }) {
    if (capacity !== null && capacity < (signUpCount ?? 0))
      throw invalidField('capacity', `已有 ${signUpCount} 人报名，名额不能比这少`);
  },
  afterWrite: announceToAll,
  afterDelete: announceToAll,
  async expand({ tx }, rows) {
    const counts = await tx
      .select({ trainId: trainRecords.trainId, total: count() })
      .from(trainRecords)
      .where(
        and(
          isAnyOf(
            trainRecords.trainId,
            rows.map(({ id }) => id),
          ),
          holdsAPlace,
        ),
      )
      .groupBy(trainRecords.trainId);
    const byTrain = new Map(counts.map(({ trainId, total }) => [trainId, total]));
    return rows.map(({ id }) => ({ signUpCount: byTrain.get(id) ?? 0 }));
  },
});

/** Places are counted after the lock is had, so of two who want the last one, the second sees it gone. */
const lockTrain = async (context: Context, id: string): Promise<Row<typeof train>> =>
  only(await loadRows(context, trainType, [id], true));

const isOrganiser = ({ caller }: Context): boolean => may(caller, 'Edit', train);

/** All staff may sign up, so only organisers may touch a colleague's place. */
function refuseUnlessOpenTo(context: Context, row: SignUp): void {
  const { caller } = context;
  if (isOrganiser(context)) return;
  if (caller.isStaff && row.creatorUserId !== caller.userId)
    throw forbidden('只有报名的人和培训的组织者可以改动这条报名');
  if (row.status === 'Finished') throw conflict(`${row.name}已经参加了这次培训，记录不能改动`);
}

export const trainRecordType = recordType(trainRecord, trainRecords, {
  complete: (caller, { before }) => ({ organizationUnitId: before?.organizationUnitId ?? caller.unit.id }),
  async check(context, { before, values: { trainId, phone, status } }) {
    if (before) refuseUnlessOpenTo(context, before);
    if (before && before.trainId !== trainId) throw invalidField('trainId', '不能换成另一场培训，请取消后重新报名');
    const course = await lockTrain(context, trainId);
    const isTwin = and(
      eq(trainRecords.trainId, trainId),
      eq(trainRecords.phone, phone),
      holdsAPlace,
      before && ne(trainRecords.id, before.id),
    );
    if (status !== 'Cancel' && (await context.tx.$count(trainRecords, isTwin)) > 0)
      throw taken('phone', '这个手机号已经报名了这次培训');
    const reason = before ? undefined : whyClosed(course, context.now, isOrganiser(context));
    if (reason) throw conflict(`这场培训${reason}`);
  },
  afterWrite: announceToAll,
  beforeDelete: refuseUnlessOpenTo,
  afterDelete: announceToAll,
  filters: {
    title: (title) =>
      sql`${trainRecords.trainId} in (select ${trains.id} from ${trains} where ${contains(trains.title, title)})`,
  },
});

export const trainRoutes: Route[] = [
  route(trainCalls.cancel, needs(permissionTo('Edit', trainRecord)), async (context, { id }) => {
    const row = await findRow(context, trainRecordType, id, true);
    refuseUnlessOpenTo(context, row);
    await records(context, trainRecordType).send(trainingLife, row, 'Cancel');
    await announceToAll(context);
    return getRecord(context, trainRecordType, id);
  }),
  steppedRoute(trainCalls.setAttendance, needs(permissionTo('Edit', train)), ({ step, input: { ids, hasAttended } }) =>
    eachOnItsOwn(step, ids, async (context, id) => {
      const row = await findRow(context, trainRecordType, id, true);
      const { startTime } = await findRow(context, trainType, row.trainId);
      if (hasAttended && chinaDate(startTime) > chinaDate(context.now))
        throw conflict('培训还没有开始，当天才能登记出勤');
      await records(context, trainRecordType).send(trainingLife, row, hasAttended ? 'Attend' : 'Miss');
    }),
  ),
  route(trainCalls.getDetailByPortal, needs(trainRecord.permission), async (context, { trainId, id }) => {
    if (!id && !trainId) throw invalidField('trainId', '请用 trainId 指定培训，或用 id 指定一条报名');
    const [record = null] = id
      ? [await getRecord(context, trainRecordType, id)]
      : (await listRecords(context, trainRecordType, { trainId, createdByMe: true })).items;
    return { train: await getRecord(context, trainType, record?.trainId ?? trainId ?? ''), record };
  }),
];
