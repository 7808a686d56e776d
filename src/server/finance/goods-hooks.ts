import { checkGoodsUse, checkGoodsVoid, restrictionsOfGoods } from '@/server/office/money-hooks';
import { refuseVoidIfClosed } from './goods/closed-projects';
import { refuseRestrictedIssues, restrictionsOf } from './goods/restrictions';

/** Answers what the office asks about the limits on goods. */
export function fillGoodsHooks(): void {
  restrictionsOfGoods.fill(restrictionsOf);
  checkGoodsUse.fill(refuseRestrictedIssues);
  checkGoodsVoid.fill(refuseVoidIfClosed);
}
