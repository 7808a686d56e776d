import { expect } from 'vitest';
import type { Client } from './client';

const fen = (yuan: number) => Math.round(yuan * 100);

/** A statement's figures by their row's label. Of rows with the same label, each later one has a `'` more. */
export async function statementIn(who: Client, name: string, period: object = { year: 2026 }) {
  const figures: Record<string, number[]> = {};
  for (const row of (await who.call('Books/GetStatement', { name, ...period })).rows) {
    let { label } = row;
    while (label in figures) label += "'";
    figures[label] = row.figures.map(({ money }: any) => money);
  }
  return figures;
}

/** Opening, debits, credits and closing, by subject. */
export async function trialIn(who: Client, period: object = { year: 2026 }): Promise<Record<string, number[]>> {
  const { items } = await who.call('Books/GetTrialBalance', period);
  return Object.fromEntries(items.map((row: any) => [row.code, [row.opening, row.debit, row.credit, row.closing]]));
}

/** What holds of the books whatever has happened, in the year so far. */
export async function expectBalanced(who: Client, period: object = { year: 2026 }) {
  const trial = Object.values(await trialIn(who, period));
  const [opening, debit, credit, closing] = [0, 1, 2, 3].map((at) =>
    trial.reduce((sum, row) => sum + fen(row[at]!), 0),
  );
  expect([opening, debit, closing]).toEqual([0, credit, 0]);
  const sheet = await statementIn(who, 'Balance', period);
  expect(sheet['资产总计']).toEqual(sheet['负债和净资产总计']);
  const changeOf = (label: string) => fen(sheet[label]![1]!) - fen(sheet[label]![0]!);
  const changes = (await statementIn(who, 'Activity', period))['六、净资产变动额']!.slice(3);
  expect(changes.map(fen)).toEqual(['非限定性净资产', '限定性净资产', '净资产合计'].map(changeOf));
  const flows = (await statementIn(who, 'CashFlow', period))['五、现金及现金等价物净增加额']!;
  expect(fen(flows['month' in period ? 1 : 0]!)).toBe(changeOf('货币资金'));
}

/** The annual report's rows of values, by the key of their table. */
export async function reportIn(who: Client, year = 2026): Promise<Record<string, any[][]>> {
  const { tables } = await who.call('AnnualReport/Get', { year });
  return Object.fromEntries(
    tables.map(({ key, rows }: any) => [key, rows.map((row: any[]) => row.map(({ value }) => value))]),
  );
}

/** Budget against actual has the 业务活动表's totals, and each of its figures is the sum of the rows that it opens. */
export async function expectBudgetAgrees(who: Client, year = 2026) {
  const report = await who.call('AnnualBudget/GetReport', { year });
  const statement = await statementIn(who, 'Activity', { year });
  expect([report.income.actual, report.spending.actual]).toEqual([
    statement['收入合计']![5],
    statement['费用合计']![5],
  ]);
  for (const { id: row, section, actual, committed } of report.items) {
    const { debit, credit } = await who.call('AnnualBudget/GetLines', { year, row });
    const { items } = await who.call('AnnualBudget/GetHolds', { year, row, maxResultCount: 1000 });
    const booked = section === 'Income' ? fen(credit) - fen(debit) : fen(debit) - fen(credit);
    const held = items.reduce((sum: number, { money }: any) => sum + fen(money), 0);
    expect([row, booked, held]).toEqual([row, fen(actual), fen(committed)]);
  }
  return report;
}

/** The report reads gifts from the ledger, and the statement from the vouchers. No manual voucher may have booked one. */
export async function expectGiftsReported(who: Client) {
  const bySource = (await reportIn(who)).gifts!.filter(([label]) => label.startsWith('来自'));
  const booked = (await statementIn(who, 'Activity'))['捐赠收入']!.at(-1)!;
  expect(bySource.reduce((sum, row) => sum + fen(row[3]), 0)).toBe(fen(booked));
}
