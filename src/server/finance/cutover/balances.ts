import { and, eq, inArray, lte } from 'drizzle-orm';
import { CASH_ACCOUNT } from '@/domain/finance/account';
import type { CutoverReport } from '@/domain/finance/cutover-calls';
import type { Declaration } from '@/domain/records/declaration';
import { formatFen, toYuan } from '@/domain/values/money';
import { accountType, accountWithNumber } from '@/server/finance/books/accounts';
import type { SheetRow } from '@/server/finance/books/cutover-workbook';
import { fundType, type FundRow } from '@/server/finance/books/funds';
import { sumOfEntries } from '@/server/finance/books/ledger';
import { pastYearType } from '@/server/finance/reports/overview';
import { entries, funds, pastYears } from '@/server/finance/tables';
import { inventoryInType } from '@/server/office/inventory';
import { inventoryInItems, inventoryIns } from '@/server/office/tables';
import { chunks } from '@/server/platform/database/rows';
import { conflict } from '@/server/platform/refusal';
import { pending, settle } from '@/server/platform/sheets/matching';
import { records } from '@/server/platform/writing/records';
import { forEachRow, type Job } from './job';

const LINES_PER_RECORD = 500;

function numberOf({ values: { accountNo, kind } }: SheetRow<'accounts'>): string {
  if (accountNo ?? kind === 'Cash') return accountNo ?? CASH_ACCOUNT;
  throw conflict('账号不能为空');
}

async function fundNamed({ context }: Job, name: string): Promise<FundRow | undefined> {
  return (await context.tx.select().from(funds).where(eq(funds.name, name)))[0];
}

/** With no balance yet: that is worked out once the year's income and expenses are in. */
export async function openAccountsAndFunds(job: Job): Promise<void> {
  const { context, workbook, yearStart: openingDate } = job;
  const seen = new Set<string>();
  function refuseRepeat(what: string): void {
    if (seen.has(what)) throw conflict(`${what}在这张表里出现了两次`);
    seen.add(what);
  }
  await forEachRow(workbook.accounts, async (row) => {
    const [accountNo, { name, kind, bankName }] = [numberOf(row), row.values];
    refuseRepeat(`账号 ${accountNo} `);
    if (await accountWithNumber(context, accountNo)) settle(row, 'Exist', '');
    else await records(context, accountType, 'effect').create({ name, kind, bankName, accountNo, openingDate });
  });
  await forEachRow(workbook.funds, async (row) => {
    const { balance: _later, ...fund } = row.values;
    refuseRepeat(`“${fund.name}”`);
    if (await fundNamed(job, fund.name)) settle(row, 'Exist', '');
    else await records(context, fundType, 'effect').create({ ...fund, openingDate });
  });
}

/** An opening balance is whatever makes the books show the stated balance on the cut-over day. */
export async function setOpenings(job: Job): Promise<CutoverReport['openings']> {
  const { context, workbook, cutoverDate, yearStart } = job;
  const openings: CutoverReport['openings'] = [];
  async function open(
    row: SheetRow<'accounts' | 'funds'>,
    type: typeof accountType | typeof fundType,
    {
      id,
      name,
      openingBalance,
      isDerived,
    }: { id: string; name: string; openingBalance: number | null; isDerived?: boolean },
  ): Promise<void> {
    const { balance } = row.values;
    const own = eq(type === accountType ? entries.accountId : entries.fundId, id);
    const booked = await sumOfEntries(
      context,
      and(own, inArray(entries.place, ['Account', 'Book']), lte(entries.date, cutoverDate)),
    );
    const opening = balance - booked;
    if (opening !== 0 && (openingBalance || isDerived))
      throw conflict(
        `按系统里的账和这个工作簿，它在 ${cutoverDate} 的余额应是 ${formatFen(booked)}，表里写的是 ${formatFen(balance)}`,
      );
    if (opening < 0)
      throw conflict(`由余额和本年收支倒推，年初余额是 ${formatFen(opening)}。请检查有没有漏记的支出，或多记的收入`);
    if (opening !== 0)
      await records<Declaration>(context, type, 'effect').update(id, {
        openingBalance: opening,
        openingDate: yearStart,
      });
    if (opening !== 0 && row.result === 'Exist') settle(row, 'Updated', '');
    if (!isDerived)
      openings.push({ id, name, opening: toYuan(opening || (openingBalance ?? 0)), balance: toYuan(balance) });
  }
  await forEachRow(workbook.accounts, async (row) => {
    const account = await accountWithNumber(context, numberOf(row));
    if (account) await open(row, accountType, account);
  });
  // The unrestricted fund is what the others leave, so a row for it is only checked, and last.
  for (const isDerived of [false, true]) {
    await forEachRow(workbook.funds, async (row) => {
      const fund = await fundNamed(job, row.values.name);
      if (fund && (fund.kind === 'Unrestricted') === isDerived) await open(row, fundType, { ...fund, isDerived });
    });
  }
  return openings;
}

export async function bringInYears({ context, workbook, yearStart }: Job): Promise<void> {
  await forEachRow(workbook.years, async (row) => {
    const { year, income, netAssets } = row.values;
    if (year >= Number(yearStart.slice(0, 4))) throw conflict('年度须早于启用的这一年');
    const [known] = await context.tx.select().from(pastYears).where(eq(pastYears.year, year));
    if (!known) await records(context, pastYearType, 'effect').create({ ...row.values, name: '财务数据导入' });
    else if (known.income === income && known.netAssets === netAssets) settle(row, 'Exist', '');
    else throw conflict(`${year} 年已有不同的数据，请先在“以前年度数据”中核对`);
  });
}

export async function bringInStock({ context, workbook, cutoverDate: date, importerId, approve }: Job): Promise<void> {
  const keyOf = ({ goods, brand, spec, quantity, unitPrice }: Record<string, unknown>): string =>
    JSON.stringify([goods, brand, spec, quantity, unitPrice]);
  const stored = await context.tx
    .select({ item: inventoryInItems })
    .from(inventoryInItems)
    .innerJoin(inventoryIns, eq(inventoryIns.id, inventoryInItems.parentId))
    .where(and(eq(inventoryIns.source, 'Opening'), eq(inventoryIns.isApproved, true)));
  const unclaimed = stored.map(({ item }) => keyOf(item));
  await forEachRow(workbook.stock, (row) => {
    if (row.values.unitPrice < 0) throw conflict('单价不能是负数');
    const index = unclaimed.indexOf(keyOf(row.values));
    if (index >= 0 && unclaimed.splice(index, 1).length > 0) settle(row, 'Exist', '');
  });
  for (const rows of chunks(pending(workbook.stock), LINES_PER_RECORD)) {
    const items = rows.map(({ values }) => values);
    const { id } = await records(context, inventoryInType, 'effect').create({
      date,
      source: 'Opening',
      keeperUserId: importerId,
      items,
    });
    await inventoryInType.rules.applyEffect?.(context, await approve(inventoryInType, [id]));
  }
}
