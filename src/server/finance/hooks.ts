import { eq } from 'drizzle-orm';
import { carSubsidy } from '@/domain/office/cars';
import {
  bookGoodsIn,
  bookGoodsOut,
  checkGoodsSource,
  draftSubsidy,
  dropSubsidy,
  unbookGoods,
} from '@/server/office/money-hooks';
import type { Context, Row } from '@/server/platform/context';
import { users } from '@/server/platform/identity/tables';
import { cancelUnpaid, moneyOfProjects, refuseOpenMoney, usageOfBudget } from '@/server/projects/money-hooks';
import { usageOfLines } from './budget';
import { draftExpense, dropDraftedExpenses } from './expenses';
import { checkSources, postGoodsIn, postGoodsOut } from './goods';
import { reverse } from './ledger';
import { callOffUnpaid, moneyOf, refuseToClose } from './project-money';

async function draftForSubsidy(context: Context, row: Row<typeof carSubsidy>): Promise<void> {
  if (!row.subsidyMoney) return dropDraftedExpenses(context, [row]);
  const [driver] = await context.tx
    .select()
    .from(users)
    .where(eq(users.id, row.creatorUserId ?? 0));
  return draftExpense(
    context,
    { ...row, record: carSubsidy },
    {
      payeeName: driver?.fullName,
      payeeKind: 'Self',
      expenseType: row.projectId ? 'BusinessActivityCost' : 'ManagementCost',
      projectId: row.projectId,
      summary: '私车公用补贴',
      totalMoney: row.subsidyMoney,
    },
  );
}

/** Answers what projects and the office ask of the books. */
export function fillHooks(): void {
  usageOfBudget.fill((context, id) => usageOfLines(context, [id]));
  moneyOfProjects.fill(moneyOf);
  refuseOpenMoney.fill(refuseToClose);
  cancelUnpaid.fill(callOffUnpaid);
  checkGoodsSource.fill(checkSources);
  bookGoodsIn.fill(postGoodsIn);
  bookGoodsOut.fill(postGoodsOut);
  unbookGoods.fill(async (context, rows) => {
    await reverse(context, rows);
  });
  draftSubsidy.fill(draftForSubsidy);
  dropSubsidy.fill(dropDraftedExpenses);
}
