import type { Area } from '@/server/platform/http/route';
import { borrowingRoutes, borrowingType, overdueLoans, remindBorrowers } from './borrowings';
import { carRoutes, carSubsidyType, vehicleUsageType } from './cars';
import { inventoryInType, inventoryOutType } from './inventory';
import { matterType } from './matters';
import { stockRoutes } from './stock';
import { travelType } from './travels';

export const office: Area = {
  recordTypes: [
    matterType,
    travelType,
    vehicleUsageType,
    carSubsidyType,
    borrowingType,
    inventoryInType,
    inventoryOutType,
  ],
  desk: [overdueLoans],
  routes: [...carRoutes, ...borrowingRoutes, ...stockRoutes],
  jobs: [remindBorrowers],
};
