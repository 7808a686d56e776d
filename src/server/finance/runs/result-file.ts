import type { TableOptions } from '@/domain/files/tables';
import { bankResult, type ResultReport } from '@/domain/finance/run-calls';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { sumOf, toYuan } from '@/domain/values/money';
import { payments, type StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import type { Transact } from '@/server/platform/http/route';
import { conflict } from '@/server/platform/refusal';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { readTable, refuseIfEmpty, reportOf, type Problem } from '@/server/platform/sheets/table';
import { codeIn, pairRows, verdictOf, type ResultRow } from './result-rows';
import { isRectified, recordOutcomes, refuseDate, sentOn, type Outcome } from './results';
import { findRun, openRun, paymentsOf, type Run } from './runs';

/** Stipends repeat their accounts and amounts, so only its dates tell an earlier run's file from this one's. */
function dateProblem({ now }: Context, run: Run, date?: string | null): string | undefined {
  if (date && date < sentOn(run)) return `交易日期 ${date} 早于下载银行文件的 ${sentOn(run)}，这像是以前批次的结果`;
  return date && date > chinaDate(now) ? `交易日期 ${date} 还没有到` : undefined;
}

/** A retry to the same account looks like the try before it. With no code, only a later day shows that a row is the retry's. */
function mayBeOfEarlierTry(run: Run, row: ResultRow, retry: StoredPayment, tries: StoredPayment[]): boolean {
  const earlier = tries.find(({ id }) => id === retry.retryOfId);
  if (!earlier || earlier.account !== retry.account || codeIn(row)) return false;
  const wasSaidOfIt = verdictOf(row) === 'Failed' || earlier.date !== null || earlier.retryOfId !== null;
  return wasSaidOfIt && (row.values.date ?? '') <= chinaDate(run.creationTime);
}

async function outcomesOf(context: Context, run: Run, rows: ResultRow[]) {
  const own = await paymentsOf(context, run);
  const retriedIds = own.flatMap(({ retryOfId }) => retryOfId ?? []);
  const tries = await context.tx.select().from(payments).where(isAnyOf(payments.id, retriedIds));
  const found = {
    paid: [] as StoredPayment[],
    paidOn: new Map<StoredPayment, string | null | undefined>(),
    failures: [] as Outcome[],
    problems: [] as Problem[],
    pending: [] as number[],
    rectified: [] as number[],
    perhapsNew: [] as number[],
    existCount: 0,
  };
  const inTime = rows.filter(({ values }) => !dateProblem(context, run, values.date));
  const { paymentOf, unsure } = pairRows(context, inTime, own);
  for (const row of rows) {
    const { rowNo, values } = row;
    const payment =
      dateProblem(context, run, values.date) ?? paymentOf.get(row) ?? '这个批次里没有账号和金额都相同的一笔';
    const [said, verdict] = [values.status ?? '', verdictOf(row)];
    const refuse = (message: string): unknown => found.problems.push({ rowNo, message });
    if (typeof payment === 'string') {
      refuse(payment);
      continue;
    }
    const countAsKnown = (): void => {
      found.existCount++;
      if (unsure.has(row)) found.perhapsNew.push(rowNo);
    };
    found.paidOn.set(payment, values.date);
    const isOpen = payment.status === 'Sent';
    const changesIt = isOpen || (verdict === 'Failed' && payment.status === 'Paid');
    if (verdict === 'Pending') found.pending.push(rowNo);
    else if (!verdict) refuse(said ? `结果是“${said}”，看不出是否付成` : '结果不能为空');
    else if (changesIt && mayBeOfEarlierTry(run, row, payment, tries))
      refuse(`没有付款编号，看不出说的是这次重付（${payment.code}）还是上一次。请向银行核实后手工登记`);
    else if (verdict === 'Failed') {
      if (isRectified(payment)) found.rectified.push(rowNo);
      else if (changesIt) found.failures.push({ payment, reason: values.reason ?? said });
      else countAsKnown();
    } else if (isOpen) found.paid.push(payment);
    else if (payment.date) countAsKnown();
    else refuse(`${payment.code} 已登记为失败，银行却说已付。不要重付，向银行核实后请点那一笔的“改为已付”`);
  }
  return found;
}

export async function importResult(
  { transact, once }: { transact: Transact; once: Transact },
  sheets: Sheet[],
  options: TableOptions & { id: string; date?: string | null },
): Promise<ResultReport> {
  const { accountId } = await transact((context) => findRun(context, options.id));
  const table = await readTable(transact, bankResult, sheets, { ...options, kind: `result ${accountId}` });
  refuseIfEmpty(table);
  return once(async (context) => {
    const run = await openRun(context, options.id);
    if (!run.downloadTime) throw conflict('这个批次还没有交给银行，请先下载银行文件');
    const date = options.date ?? chinaDate(context.now);
    refuseDate(context, run, date);
    const { paid, paidOn, failures, problems, pending, rectified, perhapsNew, existCount } = await outcomesOf(
      context,
      run,
      table.rows,
    );
    const left = run.openCount - paid.length - failures.filter(({ payment }) => payment.status === 'Sent').length;
    const warnings = [
      ...table.told.warnings,
      ...(pending.length > 0 ? [`${listRows(pending)}银行还在处理，没有登记`] : []),
      ...(rectified.length > 0
        ? [`${listRows(rectified)}的款项已经“改为已付”，没有再记为失败。确实被退回的，请点那一笔的“登记退汇”`]
        : []),
      ...(perhapsNew.length > 0
        ? [`${listRows(perhapsNew)}没有付款编号，算作已登记过的那一笔。如果说的是账号和金额相同的另一笔，请手工登记`]
        : []),
      ...(table.rows.some((row) => !row.values.date && !codeIn(row))
        ? ['有的行既没有付款编号也没有交易日期，请确认这是这个批次的结果，而不是以前的']
        : []),
      ...(left > 0 && table.rows.length > 0 ? [`登记之后还有 ${left} 笔没有结果`] : []),
    ];
    const report = reportOf({ ...table.told, warnings }, [...table.problems, ...problems], options);
    const imported = !options.preview;
    const byDay = groupBy(paid, (payment) => paidOn.get(payment) ?? date);
    const days = [...byDay.keys()].toSorted();
    // A bounce has no day of its own in the file. What never left belongs with the first that did.
    const dayOf = ({ payment }: Outcome): string => (payment.status === 'Paid' ? date : (days[0] ?? date));
    const failedBy = groupBy(failures, dayOf);
    for (const day of imported ? new Set([...days, ...failedBy.keys()].toSorted()) : [])
      await recordOutcomes(context, await openRun(context, run.id), day, byDay.get(day) ?? [], failedBy.get(day) ?? []);
    if (imported) await table.remember(context);
    return {
      ...report,
      imported,
      paidCount: paid.length,
      paidMoney: toYuan(sumOf(paid)),
      failedCount: failures.length,
      existCount,
    };
  });
}
