import { CASH_ACCOUNT } from '@/domain/finance/account';
import type { expense } from '@/domain/finance/expense';
import type { RecordId } from '@/domain/records/fields';
import { accountsInUse, type AccountRow } from '@/server/finance/books/accounts';
import { refuseOverdrawnBudget } from '@/server/finance/books/budget';
import type { SheetRow } from '@/server/finance/books/cutover-workbook';
import type { FundRow } from '@/server/finance/books/funds';
import { post } from '@/server/finance/books/ledger';
import { donationType } from '@/server/finance/income/donations';
import { otherIncomeType } from '@/server/finance/income/income';
import { expenseType } from '@/server/finance/spending/expenses';
import { entriesOfPayment } from '@/server/finance/spending/payments';
import { funds } from '@/server/finance/tables';
import { admit } from '@/server/platform/approval/dispatch';
import { storeLinks } from '@/server/platform/approval/links';
import type { RecordType, Row } from '@/server/platform/context';
import { errorsOf, planValues } from '@/server/platform/records/new-rows';
import { conflict, invalid } from '@/server/platform/refusal';
import { checkRows, objectionsTo } from '@/server/platform/sheets/checks';
import type { Entry } from '@/server/platform/sheets/entries';
import { markExisting } from '@/server/platform/sheets/known';
import { markClashes, pending, settle } from '@/server/platform/sheets/matching';
import { records } from '@/server/platform/writing/records';
import { budgetItems, projects } from '@/server/projects/tables';
import { forEachRow, unknown, type Job } from './job';

// This year's income and expenses become ordinary records, so lists, reports and reconciliation all see them.

interface Known {
  accounts: AccountRow[];
  funds: FundRow[];
}

/** By its number or its name. Cash needs none, and nor does a foundation with one bank account. */
function accountFor({ accounts }: Known, given: string | null, method: string): string {
  if (method === 'Material') throw conflict('这里不收物资。现有的物资请填在“库存”里');
  const named = accounts.find(({ accountNo, name }) => accountNo === given || name.replace(/\s/g, '') === given);
  if (given && !named) throw unknown('账户', given);
  const [bank, another] = accounts.filter(({ kind }) => kind === 'Bank');
  const accountNo = named?.accountNo ?? (method === 'Cash' ? CASH_ACCOUNT : !another && bank?.accountNo);
  if (!accountNo) throw conflict('请填写是哪个账户');
  return accountNo;
}

function fundFor(known: Known, name: string | null): FundRow | undefined {
  const fund = known.funds.find((row) => row.name === name);
  if (name && !fund) throw unknown('资金', name);
  return fund;
}

function refuseOutOfPeriod({ yearStart, cutoverDate }: Job, date: string): void {
  if (date < yearStart || date > cutoverDate) throw conflict(`日期应在 ${yearStart} 到 ${cutoverDate} 之间`);
}

/** Returns the ids of the drafts that it made, of the rows that are not in the system yet. */
async function insertNew<Item extends Entry>(
  { context }: Job,
  type: RecordType,
  rows: Item[],
  inputOf: (row: Item) => Record<string, unknown>,
): Promise<RecordId[]> {
  const planned: [Entry, Item][] = [];
  await forEachRow(rows, (row) => {
    const values = planValues(context, type, inputOf(row));
    const errors = errorsOf(type, values, 'final');
    if (errors.length > 0) throw invalid(errors);
    planned.push([{ ...row, values }, row]);
  });
  const entries = planned.map(([entry]) => entry);
  await markExisting(context, type, entries);
  await markClashes(context, type, entries);
  await checkRows(context, type, entries);
  // The balances are worked back from every row, so none can stay behind as a draft.
  for (const [entry, reason] of await objectionsTo(context, type, pending(entries))) settle(entry, 'Error', reason);
  for (const [{ result, message }, row] of planned) Object.assign(row, { result, message });
  const fresh = pending(entries).map(({ values }) => values);
  return records(context, type, 'effect').insertChecked(fresh, 'Import');
}

async function bringInIncome(
  job: Job,
  known: Known,
  type: RecordType,
  rows: SheetRow<'donations' | 'otherIncome'>[],
): Promise<void> {
  const ids = await insertNew(job, type, rows, ({ values }) => {
    refuseOutOfPeriod(job, values.incomeDate);
    const fund = fundFor(known, values.fundName);
    return {
      ...values,
      ...(fund && fund.kind !== 'Unrestricted' && { capitalProperty: 'Finite', fundId: fund.id }),
      bankAccount: accountFor(known, values.bankAccount, values.incomeType),
      handlerUserId: job.importerId,
    };
  });
  if (ids.length === 0) return;
  const approved = await job.approve(type, ids);
  await admit(job.context, { type, rows: approved });
  await storeLinks(job.context, { type, rows: approved });
  await type.rules.applyEffect?.(job.context, approved);
}

/** They were paid before the system was, so only what must hold of the books is checked: no budget is overdrawn. */
async function bringInExpenses(job: Job, known: Known): Promise<void> {
  const { context } = job;
  const [allProjects, budget] = [await context.tx.select().from(projects), await context.tx.select().from(budgetItems)];
  const unrestricted = known.funds.find(({ kind }) => kind === 'Unrestricted');
  const ids = await insertNew(job, expenseType, job.workbook.expenses, ({ values }) => {
    const { payDate, projectName, budgetItemName, fundName, payType } = values;
    refuseOutOfPeriod(job, payDate);
    const project = allProjects.find(({ displayName }) => displayName === projectName);
    if (projectName && !project) throw unknown('项目', projectName);
    const own = budget.filter(({ projectId }) => projectId === project?.id);
    const item = own.find(({ itemName }) => itemName === (budgetItemName ?? (own.length === 1 && itemName)));
    if (project && !item) throw conflict(`预算项应是${own.map(({ itemName }) => itemName).join('、')}之一`);
    return {
      ...values,
      dueDate: payDate,
      projectId: project?.id,
      contractNo: project?.contractNo,
      budgetItemName: item?.itemName ?? null,
      fundId: fundFor(known, fundName)?.id ?? project?.fundId ?? unrestricted?.id,
      bankAccount: accountFor(known, values.bankAccount, payType),
    };
  });
  if (ids.length === 0) return;
  const paid: Row<typeof expense>[] = await job.approve(expenseType, ids);
  const accountIds = new Map(known.accounts.map(({ accountNo, id }) => [accountNo, id]));
  await post(
    context,
    paid.flatMap((row) => entriesOfPayment(row, accountIds.get(row.bankAccount ?? '') ?? '', row.dueDate)),
  );
  for (const projectId of new Set(paid.flatMap((row) => row.projectId ?? [])))
    await refuseOverdrawnBudget(context, projectId);
}

export async function bringInFlows(job: Job): Promise<void> {
  const { context, workbook } = job;
  const known = { accounts: await accountsInUse(context), funds: await context.tx.select().from(funds) };
  await bringInIncome(job, known, donationType, workbook.donations);
  await bringInIncome(job, known, otherIncomeType, workbook.otherIncome);
  await bringInExpenses(job, known);
}
