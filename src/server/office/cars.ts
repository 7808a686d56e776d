import { and, eq, gt, lt, ne } from 'drizzle-orm';
import { assignCar, carSubsidy, reckonSubsidy, subsidyRate, vehicleUsage } from '@/domain/office/cars';
import { formatField } from '@/domain/records/format-field';
import { outOfOrder } from '@/domain/records/read-field';
import { FEN_LIMIT } from '@/domain/values/money';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import type { Route } from '@/server/platform/http/route';
import { forbidden, invalidField, taken } from '@/server/platform/refusal';
import { requireSettings, settingsRoutes } from '@/server/platform/services/settings';
import { draftSubsidy, dropSubsidy } from './money-hooks';
import { processor } from './process';
import { carSubsidies, vehicleUsages } from './tables';

export const vehicleUsageType = recordType(vehicleUsage, vehicleUsages, {
  validate: (values) => [
    ...outOfOrder(vehicleUsage, values, 'startTime', 'endTime'),
    ...outOfOrder(vehicleUsage, values, 'startMileage', 'endMileage'),
  ],
});

/** One trip may start as another ends. */
async function refuseDoubleBooking(
  { tx, tenantId }: Context,
  { id, plateNo, startTime, endTime }: Row<typeof vehicleUsage>,
): Promise<object> {
  await advisoryLock(tx, tenantId, 'cars');
  const overlaps = and(lt(vehicleUsages.startTime, endTime ?? ''), gt(vehicleUsages.endTime, startTime ?? ''));
  const [other] = await tx
    .select()
    .from(vehicleUsages)
    .where(
      and(
        eq(vehicleUsages.plateNo, plateNo ?? ''),
        eq(vehicleUsages.isApproved, true),
        ne(vehicleUsages.id, id),
        overlaps,
      ),
    );
  if (!other) return {};
  const period = [other.startTime, other.endTime]
    .map((time) => formatField(vehicleUsage.fields.startTime, time))
    .join(' 至 ');
  throw taken('plateNo', `${plateNo} 在 ${period} 已派给 ${other.code}，请换一辆车`);
}

export const carSubsidyType = recordType(carSubsidy, carSubsidies, {
  afterWrite: (context, { before, values, changed }) =>
    before && changed.has('subsidyMoney') ? draftSubsidy(context, { ...before, ...values }) : undefined,
  undoEffect: dropSubsidy,
});

/** The distance is only known after the approval, so whoever enters it is deciding an amount. */
async function reckon(context: Context, row: Row<typeof carSubsidy>): Promise<{ rate: number; subsidyMoney: number }> {
  if (row.creatorUserId === context.caller.userId) throw forbidden('不能核算自己的补贴，请交给另一位同事');
  const tolls = row.tollMoney ?? 0;
  if (tolls < 0) throw invalidField('tollMoney', '过路停车费不能是负数');
  const rate = row.rate ?? (await requireSettings(context, subsidyRate)).rate;
  const subsidyMoney = Math.round((Math.round((row.mileage ?? 0) * 100) * rate) / 100) + tolls;
  if (subsidyMoney >= FEN_LIMIT) throw invalidField('mileage', '算出的补贴超出范围，请核对公里数');
  return { rate, subsidyMoney };
}

export const carAssigner = processor(vehicleUsageType, assignCar, refuseDoubleBooking);
export const subsidyReckoner = processor(carSubsidyType, reckonSubsidy, reckon);

export const carRoutes: Route[] = [carAssigner.route, subsidyReckoner.route, ...settingsRoutes(subsidyRate)];
