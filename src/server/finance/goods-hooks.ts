import {
  briefOnGoodsIn,
  checkGoodsUse,
  checkGoodsVoid,
  overrunsOfGoodsIn,
  restrictionsOfGoods,
} from '@/server/office/money-hooks';
import { budgetedGoodsIn } from './budget/asks';
import { refuseVoidIfClosed } from './goods/closed-projects';
import { refuseRestrictedIssues, restrictionsOf } from './goods/restrictions';

/** Answers what the office asks about the limits on goods. */
export function fillGoodsHooks(): void {
  restrictionsOfGoods.fill(restrictionsOf);
  checkGoodsUse.fill(refuseRestrictedIssues);
  checkGoodsVoid.fill(refuseVoidIfClosed);
  overrunsOfGoodsIn.fill((context, { rows, isSubmitted }) => budgetedGoodsIn.overruns(context, rows, isSubmitted));
  briefOnGoodsIn.fill(budgetedGoodsIn.brief);
}
