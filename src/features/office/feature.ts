import type { ComponentType } from 'react';
import { borrowing, takeBack } from '@/domain/office/borrowing';
import { assignCar, carSubsidy, reckonSubsidy, vehicleUsage } from '@/domain/office/cars';
import { inventoryIn, inventoryOut, STOCK_PERMISSION } from '@/domain/office/inventory';
import { matter } from '@/domain/office/matter';
import { travel } from '@/domain/office/travel';
import type { Declaration } from '@/domain/records/declaration';
import { recordView, type Feature, type RecordPaths, type RecordView } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import * as paths from './paths';

type Screens = Record<'List' | 'Form' | 'Detail' | 'RecordFacts', ComponentType>;

const FORMS: [Declaration, RecordPaths, () => Promise<Screens>][] = [
  [matter, paths.matterPaths, () => import('./matters')],
  [travel, paths.travelPaths, () => import('./travels')],
  [vehicleUsage, paths.vehiclePaths, () => import('./vehicles')],
  [carSubsidy, paths.subsidyPaths, () => import('./subsidies')],
  [borrowing, paths.borrowingPaths, () => import('./borrowings')],
  [inventoryIn, paths.inventoryInPaths, () => import('./inventory-in')],
  [inventoryOut, paths.inventoryOutPaths, () => import('./inventory-out')],
];

function stepOf(record: Declaration): RecordView['step'] {
  const process = [assignCar, reckonSubsidy, takeBack].find((candidate) => candidate.record === record);
  return process && { field: Object.keys(process.fields)[0] ?? '', verb: process.verb };
}

export const office: Feature = {
  screens: [
    {
      path: '/workbench/index',
      title: '工作台',
      permission: 'Pages.WorkbenchHome',
      load: async () => (await import('./workbench')).Workbench,
    },
    {
      path: paths.STOCK_PATH,
      title: '库存',
      permission: STOCK_PERMISSION,
      load: async () => (await import('./stock')).StockPage,
    },
    ...FORMS.flatMap((form) => recordScreens(...form)),
  ],
  views: FORMS.map(([record, at, load]) => ({
    ...recordView(record, at, async () => (await load()).RecordFacts),
    step: stepOf(record),
  })),
};
