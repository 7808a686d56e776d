import { and, between, eq } from 'drizzle-orm';
import type { StatementOptions, StatementReport } from '@/domain/finance/reconciliation';
import { statementColumns, type StatementColumn } from '@/domain/finance/statement-columns';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { insertMany, only } from '@/server/platform/database/rows';
import type { Transact } from '@/server/platform/http/route';
import { invalid, invalidField } from '@/server/platform/refusal';
import { textOf, type Sheet } from '@/server/platform/sheets/cells';
import type { AccountRow } from './accounts';
import { groupBy } from './statements/pairing';
import { readStatement, type Statement, type StatementLine } from './statements/read';
import { accountOf, autoMatch, lockAccount } from './reconciliation-sides';
import { statementLayouts, statementLines, statements } from './statements/tables';

const SAMPLE_LINES = 8;
const MOST_PROBLEMS = 100;

/** The time tells two equal rows apart only where nothing surer does, since a file saved again may lose it. */
const keyOf = ({ date, time, money, balance, serialNo, counterparty }: Omit<StatementLine, 'rowNo'>): string =>
  JSON.stringify([date, money, serialNo ?? balance ?? [counterparty, time.slice(0, 5)]]);

/** Equal rows are counted, so that files may overlap and two equal gifts are both kept. */
async function newLines({ tx }: Context, accountId: string, lines: StatementLine[]): Promise<StatementLine[]> {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return [];
  const stored = await tx
    .select()
    .from(statementLines)
    .where(and(eq(statementLines.accountId, accountId), between(statementLines.date, first.date, last.date)));
  const unclaimed = groupBy(stored, keyOf);
  return lines.filter((line) => unclaimed.get(keyOf(line))?.pop() === undefined);
}

async function store(context: Context, accountId: string, fileName: string, lines: StatementLine[]): Promise<void> {
  const { tx, caller, now } = context;
  const period = { startDate: only(lines).date, endDate: only(lines.slice(-1)).date, lineCount: lines.length };
  const { id: statementId } = only(
    await tx
      .insert(statements)
      .values({ accountId, fileName, ...period, userName: caller.fullName, time: now })
      .returning(),
  );
  await insertMany(
    tx,
    statementLines,
    lines.map(({ rowNo: _rowNo, ...line }) => Object.assign(line, { id: newId(), statementId, accountId })),
  );
}

function refuseUnreadable({ missing, layout, problems, lines }: Statement): void {
  const seen = layout.headers.filter(Boolean).slice(0, 12).join('、').slice(0, 200);
  const names = missing.map((column) => (column === 'date' ? statementColumns.date : '金额')).join('和');
  if (missing.length > 0)
    throw invalidField('file', `没有认出哪一列是${names}。读到的表头是：${seen}。请在预览中指定对应的列`);
  // A statement with rows left out would reconcile wrongly, so none may be skipped.
  if (problems.length > 0)
    throw invalid(
      problems.slice(0, 10).map(({ rowNo, message }) => ({ field: 'file', message: `第 ${rowNo} 行：${message}` })),
    );
  if (lines.length === 0) throw invalidField('file', '表头下面没有资金进出的流水');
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
): Promise<StatementReport> {
  const [known] = await transact(async (context) => {
    await accountOf(context, accountId);
    return context.tx.select().from(statementLayouts).where(eq(statementLayouts.accountId, accountId));
  });
  const statement = readStatement(sheets, { ...options, remembered: known?.choices });
  const { lines, totals, choices } = statement;
  if (!preview) refuseUnreadable(statement);

  return transact(async (context) => {
    const account = await accountOf(context, accountId);
    if (!preview) await lockAccount(context, accountId);
    const fresh = await newLines(context, accountId, lines);
    const imported = !preview && fresh.length > 0;
    if (imported) await store(context, accountId, fileName, fresh);
    if (!preview && options.mapping?.length)
      await context.tx
        .insert(statementLayouts)
        .values({ accountId, choices })
        .onConflictDoUpdate({ target: statementLayouts.accountId, set: { choices } });
    const closing = lines.findLast(({ balance }) => balance !== null)?.balance ?? null;
    return {
      imported,
      rowCount: statement.rowCount,
      newCount: fresh.length,
      existCount: lines.length - fresh.length,
      matchedCount: imported ? await autoMatch(context, accountId) : 0,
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
      warnings: warningsFor(context, account, statement),
      sheet: statement.layout.sheet.name,
      sheets: sheets.map(({ name }) => name),
      columns: describeColumns(statement),
      missingColumns: statement.missing,
    };
  });
}
