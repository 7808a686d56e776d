import { and, gt, lt, ne } from 'drizzle-orm';
import { assignCar, carSubsidy, reckonSubsidy, subsidyRate, vehicleUsage } from '@/domain/office/cars';
import { formatField } from '@/domain/records/format-field';
import { outOfOrder } from '@/domain/records/read-field';
import { FEN_LIMIT } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import type { Route } from '@/server/platform/http/route';
import { notify } from '@/server/platform/notices/notify';
import { invalidField, taken } from '@/server/platform/refusal';
import { requireSettings, settingsRoutes } from '@/server/platform/services/settings';
import { draftSubsidy, dropSubsidy } from './money-hooks';
import { processor, toProcessors } from './process';
import { carSubsidies, vehicleUsages } from './tables';

export const vehicleUsageType = recordType(vehicleUsage, vehicleUsages, {
  validate: (values) => [
    ...outOfOrder(vehicleUsage, values, 'startTime', 'endTime'),
    ...outOfOrder(vehicleUsage, values, 'startMileage', 'endMileage'),
  ],
  handOn: toProcessors(vehicleUsage, assignCar.verb),
});

type Trip = Row<typeof vehicleUsage>;

const timeOf = (instant: string | null): string => formatField(vehicleUsage.fields.startTime, instant);
const driverOf = ({ driver }: Pick<Trip, 'driver'>): string => foldWidth(driver ?? '').replace(/\s/g, '');

/** One trip may start as another ends. */
async function refuseDoubleBooking({ tx, tenantId }: Context, trip: Trip): Promise<void> {
  await advisoryLock(tx, tenantId, 'cars');
  const { id, isApproved, startTime, endTime } = vehicleUsages;
  const others = await tx
    .select()
    .from(vehicleUsages)
    .where(and(isApproved, ne(id, trip.id), lt(startTime, trip.endTime ?? ''), gt(endTime, trip.startTime ?? '')));
  const busy = (other: (typeof others)[number]): string =>
    `在 ${timeOf(other.startTime)} 至 ${timeOf(other.endTime)} 已派给 ${other.code}`;
  const withCar = others.find(({ plateNo }) => plateNo === trip.plateNo);
  if (withCar) throw taken('plateNo', `${trip.plateNo} ${busy(withCar)}，请换一辆车`);
  // “自驾” and the like name nobody.
  const withDriver = others.find((other) => driverOf(other) === driverOf(trip));
  if (withDriver && !/^(自驾|本人|申请人|待定|无)$/.test(driverOf(trip)))
    throw taken('driver', `${trip.driver}${busy(withDriver)}，请换一位司机`);
}

async function assign(context: Context, trip: Trip, before: Trip): Promise<object> {
  const { id, code, destination, startTime, plateNo, driver, creatorUserId } = trip;
  // The mileage is added afterwards, and is no news.
  if (plateNo === before.plateNo && driver === before.driver) return {};
  await refuseDoubleBooking(context, trip);
  await notify(context, 'CarAssigned', {
    userIds: creatorUserId === context.caller.userId ? [] : [creatorUserId ?? 0],
    values: {
      title: destination ?? '',
      code: code ?? '',
      date: timeOf(startTime),
      car: plateNo ?? '',
      driver: driver ?? '',
    },
    link: `/workbench/vehicleUsageApplication/detail/${id}`,
  });
  return {};
}

export const carSubsidyType = recordType(carSubsidy, carSubsidies, {
  afterWrite: (context, { before, values, changed }) =>
    before && changed.has('subsidyMoney') ? draftSubsidy(context, { ...before, ...values }) : undefined,
  undoEffect: dropSubsidy,
  handOn: toProcessors(carSubsidy, reckonSubsidy.verb),
});

async function reckon(context: Context, row: Row<typeof carSubsidy>): Promise<{ rate: number; subsidyMoney: number }> {
  const tolls = row.tollMoney ?? 0;
  if (tolls < 0) throw invalidField('tollMoney', '过路停车费不能是负数');
  const rate = row.rate ?? (await requireSettings(context, subsidyRate)).rate;
  const subsidyMoney = Math.round((Math.round((row.mileage ?? 0) * 100) * rate) / 100) + tolls;
  if (subsidyMoney >= FEN_LIMIT) throw invalidField('mileage', '算出的补贴超出范围，请核对公里数');
  return { rate, subsidyMoney };
}

export const carAssigner = processor(vehicleUsageType, assignCar, assign);
export const subsidyReckoner = processor(carSubsidyType, reckonSubsidy, reckon);

export const carRoutes: Route[] = [carAssigner.route, subsidyReckoner.route, ...settingsRoutes(subsidyRate)];
