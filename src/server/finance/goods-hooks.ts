import {
  bookGoodsIn,
  bookGoodsOut,
  briefOnGoods,
  briefOnGoodsIn,
  checkGoodsSource,
  checkGoodsUse,
  checkGoodsVoid,
  overrunsOfGoods,
  overrunsOfGoodsIn,
  restrictionsOfGoods,
  unbookGoods,
} from '@/server/office/money-hooks';
import { reverse } from './books/ledger';
import { budgetedGoods, budgetedGoodsIn } from './budget/asks';
import { refuseVoidIfClosed } from './goods/closed-projects';
import { checkSources, postGoodsIn, postGoodsOut } from './goods/goods';
import { refuseRestrictedIssues, restrictionsOf } from './goods/restrictions';

/** Answers what the office asks of the books about goods. */
export function fillGoodsHooks(): void {
  checkGoodsSource.fill(checkSources);
  bookGoodsIn.fill(postGoodsIn);
  bookGoodsOut.fill(postGoodsOut);
  overrunsOfGoods.fill((context, { rows, isSubmitted }) => budgetedGoods.overruns(context, rows, isSubmitted));
  briefOnGoods.fill(budgetedGoods.brief);
  unbookGoods.fill(async (context, rows) => {
    await reverse(context, rows);
  });
  restrictionsOfGoods.fill(restrictionsOf);
  checkGoodsUse.fill(refuseRestrictedIssues);
  checkGoodsVoid.fill(refuseVoidIfClosed);
  overrunsOfGoodsIn.fill((context, { rows, isSubmitted }) => budgetedGoodsIn.overruns(context, rows, isSubmitted));
  briefOnGoodsIn.fill(budgetedGoodsIn.brief);
}
