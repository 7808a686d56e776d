import { eq, lt } from 'drizzle-orm';
import type { StatementOptions, StatementReport } from '@/domain/finance/reconciliation';
import { statementColumns, type HeadingChoices, type StatementColumn } from '@/domain/finance/statement-columns';
import { chinaDate, monthLabel } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import type { AccountRow } from '@/server/finance/books/accounts';
import { total } from '@/server/finance/books/ledger';
import { readStatement, type Statement } from '@/server/finance/statements/read';
import type { KnownOfAccount } from '@/server/finance/statements/rows';
import { statementLayouts, statementLines } from '@/server/finance/statements/tables';
import { entries } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import type { Transact } from '@/server/platform/http/route';
import { invalid, invalidField } from '@/server/platform/refusal';
import { textOf, type Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { autoMatch } from './matches';
import { accountOf, loadSides, lockAccount } from './sides';
import { planStatement, storeStatement, type StatementPlan } from './statement-files';

const SAMPLE_LINES = 8;
const MOST_PROBLEMS = 100;

function refuseUnreadable({ missing, layout, problems, lines, closedTrades }: Statement): void {
  const seen = layout.headers.filter(Boolean).slice(0, 12).join('、').slice(0, 200);
  const names = missing.map((column) => (column === 'date' ? statementColumns.date : '金额')).join('和');
  if (missing.length > 0)
    throw invalidField('file', `没有认出哪一列是${names}。读到的表头是：${seen}。请在预览中指定对应的列`);
  // A statement with rows left out would reconcile wrongly, so none may be skipped.
  if (problems.length > 0)
    throw invalid(
      problems.slice(0, 10).map(({ rowNo, message }) => ({ field: 'file', message: `第 ${rowNo} 行：${message}` })),
    );
  if (lines.length + closedTrades.length === 0) throw invalidField('file', '表头下面没有资金进出的流水');
}

function warningsFor({ now }: Context, account: AccountRow, { accountEnding, warnings, lines }: Statement): string[] {
  const isOther = accountEnding && /^\d{8,}$/.test(account.accountNo) && !account.accountNo.endsWith(accountEnding);
  const last = lines.at(-1)?.date ?? '';
  return [
    ...(isOther ? [`文件上的账号尾号是 ${accountEnding}，与“${account.name}”的不同，请确认没有选错账户`] : []),
    ...(last > chinaDate(now) ? [`文件里有 ${last} 的流水，这一天还没有到`] : []),
    ...warnings,
  ];
}

function lateWarnings({ fresh, closings: { through } }: StatementPlan): string[] {
  const late = fresh.filter(({ date, role }) => role !== 'Closed' && date.slice(0, 7) <= through).length;
  return late > 0
    ? [
        `账已结至${monthLabel(through)}。有 ${late} 笔新流水在已结账的月份，它们从下一个月起参与对账，已结账月份的余额调节表不变`,
      ]
    : [];
}

function rereadingWarnings({ closedRows, unprovenRows, closings }: StatementPlan): string[] {
  const naming = (rowNos: number[], remedy: string): string[] =>
    rowNos.length > 0 ? [`${listRows(rowNos)}以前导入过，当时的收支方向与这次相反。${remedy}`] : [];
  return [
    ...naming(closedRows, `账已结至${monthLabel(closings.through)}，所以没有更正。如需更正，请反结账后再导入一次`),
    ...naming(unprovenRows, '这份文件全是收入，所以没有据此更正。如果以前的有误，请删除那份对账单后再导入'),
  ];
}

/** What the account's earlier files and its books tell the reader. */
async function knownOf(context: Context, accountId: string): Promise<KnownOfAccount & { remembered?: HeadingChoices }> {
  const { tx } = context;
  const { openingBalance } = await accountOf(context, accountId);
  const [layout] = await tx.select().from(statementLayouts).where(eq(statementLayouts.accountId, accountId));
  const { money, balance } = statementLines;
  const lines = await tx.select({ money, balance }).from(statementLines).where(eq(statementLines.accountId, accountId));
  const printed = lines.flatMap((line) => (line.balance === null ? [] : [line.balance, line.balance - line.money]));
  const paid = await tx
    .select({ date: entries.date, money: total() })
    .from(entries)
    .where(eq(entries.accountId, accountId))
    .groupBy(entries.sourceId, entries.date)
    .having(lt(total(), 0));
  return {
    remembered: layout?.choices,
    balances: new Set([openingBalance ?? 0, ...printed]),
    payments: new Set(paid.map((payment) => `${payment.date} ${-payment.money}`)),
  };
}

function describeColumns({ layout: { sheet, headerIndex, headers, at } }: Statement): StatementReport['columns'] {
  const firstRows = sheet.rows.slice(headerIndex + 1, headerIndex + 20);
  return headers.map((header, index) => ({
    header,
    example: (firstRows.map((row) => textOf(row[index])).find(Boolean) ?? '').slice(0, 40).toWellFormed(),
    column: (Object.keys(at) as StatementColumn[]).find((column) => at[column] === index) ?? null,
  }));
}

/** A preview and an import are the same work; only the import writes, and then matches what it can. */
export async function importStatement(
  transact: Transact,
  { fileName, sheets }: { fileName: string; sheets: Sheet[] },
  { accountId, preview, ...options }: StatementOptions,
  once = transact,
): Promise<StatementReport> {
  const statement = readStatement(sheets, {
    ...options,
    ...(await transact((context) => knownOf(context, accountId))),
  });
  const { lines, totals, choices } = statement;
  if (!preview) refuseUnreadable(statement);

  return once(async (context) => {
    context.onProgress?.('核对', 0, lines.length);
    const account = await accountOf(context, accountId);
    if (!preview) await lockAccount(context, accountId);
    const plan = await planStatement(context, accountId, fileName, statement);
    const isRepeat = plan.isListed && plan.corrected.length === 0;
    const imported = !preview && !isRepeat;
    if (imported) await storeStatement(context, plan);
    if (!preview && options.mapping?.length)
      await context.tx
        .insert(statementLayouts)
        .values({ accountId, choices })
        .onConflictDoUpdate({ target: statementLayouts.accountId, set: { choices } });
    const closing = lines.findLast(({ balance }) => balance !== null)?.balance ?? null;
    return {
      imported,
      rowCount: statement.rowCount,
      isRepeat,
      newCount: plan.newCount,
      existCount: plan.existCount,
      correctedCount: plan.corrected.length,
      matchedCount: imported ? await autoMatch(context, await loadSides(context, accountId)) : 0,
      totals: { in: toYuan(totals.In), out: toYuan(totals.Out), neutral: toYuan(totals.Neutral) },
      closingBalance: closing === null ? null : toYuan(closing),
      sample: lines.slice(0, SAMPLE_LINES).map(({ date, money, counterparty, summary, serialNo }, index) => ({
        id: String(index),
        date,
        money: toYuan(money),
        counterparty,
        summary,
        serialNo,
        service: null,
        code: null,
      })),
      problems: statement.problems.slice(0, MOST_PROBLEMS),
      warnings: [...lateWarnings(plan), ...rereadingWarnings(plan), ...warningsFor(context, account, statement)],
      sheet: statement.layout.sheet.name,
      sheets: sheets.map(({ name }) => name),
      columns: describeColumns(statement),
      missingColumns: statement.missing,
    };
  });
}
