import type { BriefPoint } from '@/domain/approval/calls';
import type { carSubsidy } from '@/domain/office/cars';
import type { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import type { Values } from '@/domain/records/declaration';
import type { Row } from '@/server/platform/context';
import { defineHook } from '@/server/platform/hook';

// What the office forms ask of the books.

/** Returns, for each return of goods, the issue and the fund that it undoes. */
export const checkGoodsSource = defineHook<Row<typeof inventoryIn>[], Partial<Values<typeof inventoryIn>>[]>();
export const overrunsOfGoodsIn = defineHook<
  { rows: Row<typeof inventoryIn>[]; isSubmitted: boolean },
  (string | undefined)[]
>();
export const briefOnGoodsIn = defineHook<Row<typeof inventoryIn>, BriefPoint[]>();
export const bookGoodsIn = defineHook<Row<typeof inventoryIn>[]>();
/** By batch: the name of its fund, where that is restricted. */
export const restrictionsOfGoods = defineHook<string[], Map<string, string>>();
export const checkGoodsUse = defineHook<Row<typeof inventoryOut>[]>();
export const checkGoodsVoid = defineHook<{ id: string; projectId: string | null }[]>();
export const bookGoodsOut = defineHook<Row<typeof inventoryOut>[]>();
export const overrunsOfGoods = defineHook<
  { rows: Row<typeof inventoryOut>[]; isSubmitted: boolean },
  (string | undefined)[]
>();
export const briefOnGoods = defineHook<Row<typeof inventoryOut>, BriefPoint[]>();
export const unbookGoods = defineHook<{ id: string }[]>();
export const refuseIfClaimed = defineHook<{ id: string }[]>();
export const draftSubsidy = defineHook<Row<typeof carSubsidy>>();
export const dropSubsidy = defineHook<{ id: string }[]>();
