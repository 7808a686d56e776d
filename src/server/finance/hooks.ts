import { and, eq } from 'drizzle-orm';
import type { expense } from '@/domain/finance/expense';
import { carSubsidy } from '@/domain/office/cars';
import { draftSubsidy, dropSubsidy, refuseIfClaimed } from '@/server/office/money-hooks';
import { carSubsidies } from '@/server/office/tables';
import { leaverOf } from '@/server/platform/approval/hand-over';
import { followAccountChange } from '@/server/platform/identity/payee-hook';
import { eraseFromBooks, mentionsInBooks } from '@/server/platform/privacy/mentions';
import { users } from '@/server/platform/schema/identity';
import type { Written } from '@/server/platform/writing/records';
import {
  cancelUnpaid,
  moneyOfProjects,
  partnersPaid,
  paymentUnderWay,
  refuseOpenMoney,
  releaseFirstPayments,
  usageOfBudget,
} from '@/server/projects/money-hooks';
import { usageOfLines } from './books/budget';
import { sourceForm } from './books/source-forms';
import { countBankLines, redactBooks } from './erasure';
import { adoptEarlyRefunds, earlyRefundObjections } from './income/platform-hooks';
import { fileUnderGifts, misfitsOf } from './platforms/entered-late';
import { refuseVoidOfClaimed } from './spending/expense-limits';
import { codeUnderWay, paidOn, tellOfSigning } from './spending/first-payment';
import { dropFormExpenses, followForm } from './spending/form-expenses';
import { callOffUnpaid, moneyOf, refuseToClose } from './spending/project-money';
import { readdressUnpaid } from './spending/readdress';

sourceForm({
  record: carSubsidy,
  async owedBy(context, id) {
    const driverId = (await leaverOf(context, carSubsidy, id)) ?? carSubsidies.creatorUserId;
    const [row] = await context.tx
      .select({
        code: carSubsidies.code,
        projectId: carSubsidies.projectId,
        money: carSubsidies.subsidyMoney,
        authorId: users.id,
        payeeName: users.fullName,
        departmentIds: users.departmentIds,
        route: carSubsidies.route,
        creatorUserId: carSubsidies.creatorUserId,
      })
      .from(carSubsidies)
      .leftJoin(users, eq(users.id, driverId))
      .where(and(eq(carSubsidies.id, id), eq(carSubsidies.isApproved, true)));
    if (!row?.money) return undefined;
    const { code, projectId, money, authorId } = row;
    const input: Written<typeof expense> = {
      payeeName: row.payeeName,
      payeeKind: 'Self',
      expenseType: projectId ? 'BusinessActivityCost' : 'ManagementCost',
      projectId,
      departmentId: projectId ? null : row.departmentIds?.[0],
      summary: '私车公用补贴',
      totalMoney: money,
    };
    const claim = { id, title: row.route ?? '', creatorUserId: row.creatorUserId };
    return { code, authorId, claim, parts: [{ key: '', money, input }] };
  },
});

/** Answers what projects, organisations and the office ask of the books, and gifts of the platforms' bills. */
export function fillHooks(): void {
  usageOfBudget.fill((context, id) => usageOfLines(context, [id]));
  moneyOfProjects.fill(moneyOf);
  refuseOpenMoney.fill(refuseToClose);
  cancelUnpaid.fill(callOffUnpaid);
  partnersPaid.fill(paidOn);
  paymentUnderWay.fill(codeUnderWay);
  releaseFirstPayments.fill(tellOfSigning);
  draftSubsidy.fill((context, row) =>
    row.subsidyMoney ? followForm(context, row.id, []) : dropFormExpenses(context, [row]),
  );
  followAccountChange.fill(readdressUnpaid);
  eraseFromBooks.fill(redactBooks);
  mentionsInBooks.fill(countBankLines);
  dropSubsidy.fill(dropFormExpenses);
  refuseIfClaimed.fill(refuseVoidOfClaimed);
  earlyRefundObjections.fill(misfitsOf);
  adoptEarlyRefunds.fill(fileUnderGifts);
}
