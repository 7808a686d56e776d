import { sql } from 'drizzle-orm';
import { CASH_ACCOUNT } from '@/domain/finance/account';
import { expense, expenseCalls, type Payment } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { formatFen, sumOf } from '@/domain/values/money';
import { accountWithNumber, disusedObjection, soleBankAccount, type AccountRow } from '@/server/finance/books/accounts';
import { refuseRepeat } from '@/server/finance/books/bank-lines';
import { refuseOutOfTerm } from '@/server/finance/books/fund-limits';
import { loadFunds, refuseOverdrawn } from '@/server/finance/books/funds';
import { futureObjection, post, sourceOf, type NewEntry } from '@/server/finance/books/ledger';
import { followSettlements } from '@/server/finance/books/settled-lines';
import { refuseOverSource } from '@/server/finance/books/source-forms';
import { refuseEarlyOverrun } from '@/server/finance/budget/asks';
import { draftPurchase } from '@/server/finance/goods/goods';
import { expenses } from '@/server/finance/tables';
import { eachAsSelected } from '@/server/platform/approval/selected';
import { openCase } from '@/server/platform/approval/case';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, route, steppedRoute, type Route } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { lookUp } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { announceProject } from '@/server/projects/projects';
import { applicationWithId } from './advances';
import { lockFor, refuseOtherPayee, type Spending } from './expense-limits';
import { bankLineOf, expenseType, refuseWhileChanging, type ExpenseRow } from './expenses';
import { refuseUnsigned } from './first-payment';
import { tellOfPayment } from './hand-offs';
import { refuseIfInRun } from './in-runs';

/** Cash leaves the cash box, and a foundation with one bank account need not name it. */
export async function payingAccount(
  context: Context,
  accountNo: string | null,
  payType: string,
  label = '付款账户',
): Promise<AccountRow> {
  const number = accountNo ?? (payType === 'Cash' ? CASH_ACCOUNT : null);
  if (number) {
    const account = await accountWithNumber(context, number);
    if (!account) throw invalidField('bankAccount', `没有账号为 ${number} 的账户，请先在“账户”中登记`);
    return account;
  }
  const sole = await soleBankAccount(context);
  if (!sole) throw invalidField('bankAccount', `请选择${label}`);
  return sole;
}

/** Goods that are bought for stock become a cost when they are issued, so paying only turns money into goods. */
export function entriesOfPayment(
  row: Spending & { code: string | null },
  accountId: string,
  date: string,
  movementId: string | null = null,
): NewEntry[] {
  const { projectId, fundId, isForStock } = row;
  const common = { ...sourceOf(expense, row), date, fundId, counterparty: row.payeeName, serialNo: row.bankSerialNo };
  const paid = (row.items ?? []).map(({ budgetItemId, expenseCategory, summary, itemName, money }): NewEntry => ({
    ...common,
    kind: isForStock ? 'Purchase' : 'Expense',
    place: 'Account',
    accountId,
    movementId,
    projectId,
    budgetItemId,
    expenseType: row.expenseType,
    expenseCategory,
    summary: summary ?? itemName ?? row.summary,
    money: -money,
  }));
  const goods = { kind: 'Stocking', place: 'Awaiting', goodsSourceId: row.id, summary: row.summary } as const;
  return isForStock ? [...paid, { ...common, ...goods, money: sumOf(row.items) }] : paid;
}

export function refuseFuture(context: Context, field: string, date: string): void {
  const objection = futureObjection(context, date);
  if (objection) throw invalidField(field, objection);
}

/** What must hold for money to leave, whether a person or a run then pays it. */
export async function refuseUnpayable(context: Context, row: ExpenseRow, payDate: string): Promise<void> {
  await refuseWhileChanging(context, row.id);
  await refuseOtherPayee(context, row);
  await refuseUnsigned(context, row);
  await refuseOverSource(context, row, { mayBeLess: true });
  refuseOutOfTerm((await loadFunds(context)).withId(row.fundId ?? ''), payDate);
  await refuseEarlyOverrun(context, row, payDate);
}

/** A run checked all it could before its file went to the bank. What the bank then did is a fact. */
export async function pay(
  context: Context,
  id: string,
  given: Payment,
  run?: { id: string; code: string | null },
): Promise<Dto<typeof expense>> {
  const row = (await openCase(context, expenseType, id, run ? 'effect' : 'caller')).row;
  if (!row.isApproved) throw conflict(`${row.code} 不是已通过的支出，不能付款`);
  if (row.payDate) throw conflict(`${row.code} 已于 ${row.payDate} 付款，不能再付一次`);
  const payDate = given.payDate ?? row.dueDate;
  refuseFuture(context, 'payDate', payDate);
  const projects = await lockFor(context, [row]);
  if (!run) {
    if (row.payeesDigest) throw conflict(`${row.code} 是${row.sourceName} 的支出，请在那里下载银行文件并登记结果`);
    await refuseIfInRun(context, row, '请在那里登记结果');
    await refuseUnpayable(context, row, payDate);
  }
  const account = await payingAccount(context, given.bankAccount ?? row.bankAccount, row.payType);
  const disused = !run && disusedObjection(account);
  if (disused) throw invalidField('bankAccount', disused);
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  const payment = {
    payDate,
    bankAccount: account.accountNo,
    bankSerialNo: given.bankSerialNo ?? row.bankSerialNo,
    voucherNo: given.voucherNo ?? row.voucherNo,
    organizationUnitId: application?.organizationUnitId ?? null,
  };
  await refuseRepeat(context, bankLineOf({ ...row, ...payment }));
  const cause = `${payDate} ${run ? `随付款批次 ${run.code} ` : ''}付出 ${formatFen(row.totalMoney ?? 0)}`;
  const dto = await records(context, expenseType, run ? 'effect' : 'command').amend(id, payment, cause);
  const posted = entriesOfPayment({ ...row, ...payment }, account.id, payDate, run?.id);
  await post(context, posted);
  await refuseOverdrawn(context, posted);
  if (row.settlementId) await followSettlements(context, row.projectId);
  if (row.isForStock) await draftPurchase(context, { ...row, payDate });
  if (application) await announceChange(context, capitalApply, 'dataUpdated', application);
  for (const project of projects.values()) await announceProject(context, project);
  await tellOfPayment(context, row, payDate);
  return dto;
}

const toPay = needs(permissionTo('Pay', expense));

export const paymentRoutes: Route[] = [
  route(expenseCalls.savePayDate, toPay, (context, { id, ...payment }) => {
    if (!payment.payDate) throw invalidField('payDate', '付款日期不能为空');
    return pay(context, id, payment);
  }),
  steppedRoute(expenseCalls.bulkSavePayDate, toPay, ({ step, input: { ids, versions, ...payment } }) =>
    eachAsSelected(step, expenseType, { ids, versions }, (context, id) => pay(context, id, payment)),
  ),
  // Whoever books goods in may pick a purchase, without the right to read other expenses.
  route(callsOf(expense).lookup, 'staff', async (context, query) => {
    if (!context.caller.permissions.has(expense.permission)) {
      const purchases = {
        ...expenseType,
        rules: { ...expenseType.rules, pickable: sql`${expenseType.rules.pickable} and ${expenses.isForStock}` },
      };
      const shown = sql`concat(${expenses.code}, ' ', ${expenses.payDate})`;
      return { items: await lookUp(context, purchases, { ...query, onlyPickable: true }, shown) };
    }
    const found = await lookUp(context, expenseType, query);
    const rows = await context.tx
      .select()
      .from(expenses)
      .where(
        isAnyOf(
          expenses.id,
          found.map(({ id }) => id),
        ),
      );
    return {
      items: rows.map(({ id, code, payeeName, totalMoney }) => ({
        id,
        title: `${code} ${payeeName} ${formatFen(totalMoney ?? 0)}`,
      })),
    };
  }),
];
