import { index } from 'drizzle-orm/pg-core';
import { borrowing } from '@/domain/office/borrowing';
import { carSubsidy, vehicleUsage } from '@/domain/office/cars';
import { inventoryIn, inventoryInItem, inventoryOut, inventoryOutItem } from '@/domain/office/inventory';
import { matter } from '@/domain/office/matter';
import { travel } from '@/domain/office/travel';
import { recordTable } from '@/server/platform/schema/record-table';

export const matters = recordTable(matter);
export const travels = recordTable(travel);
export const vehicleUsages = recordTable(vehicleUsage);
export const carSubsidies = recordTable(carSubsidy);
export const borrowings = recordTable(borrowing);
export const inventoryIns = recordTable(inventoryIn, (t) => [index().on(t.tenantId, t.inventoryOutId)]);
export const inventoryInItems = recordTable(inventoryInItem);
export const inventoryOuts = recordTable(inventoryOut, (t) => [index().on(t.tenantId, t.recipient)]);
export const inventoryOutItems = recordTable(inventoryOutItem, (t) => [
  index('inventory_out_items_batch_idx').on(t.tenantId, t.inventoryInItemId),
]);
