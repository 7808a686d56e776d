import type { TableOptions } from '@/domain/files/tables';
import { bankResult, type ResultReport } from '@/domain/finance/run-calls';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import type { StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import type { Transact } from '@/server/platform/http/route';
import { conflict } from '@/server/platform/refusal';
import { textOf, type Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { readTable, refuseIfEmpty, reportOf, type Problem, type TableRow } from '@/server/platform/sheets/table';
import { recordOutcomes, refuseDate, sentOn, type Outcome } from './results';
import { findRun, openRun, paymentsOf, type Run } from './runs';

const OUR_CODE = /FK-\d{4}-\d{6}-\d{4}/;
/** A step on the way can succeed too, and is not yet a payment. */
const PENDING =
  /处理中|受理|等待|待(处理|授权|复核)|未(处理|完成)|(提交|录入|校验|审核|复核|授权)(成功|完成|通过)|已提交|部分|可疑|pending/i;
const FAILED =
  /失败|[不未]成功|(?<![未无])退[汇回票款]|冲正|取消|拒绝|错误|不符|不存在|销户|冻结|作废|撤销|fail|reject/i;
const PAID = /成功|已支?付|已汇出|已入账|已到账|完成|^(success\w*|ok|paid)$/i;

type Row = TableRow<typeof bankResult>;

const plain = (text: string): string => foldWidth(text).replace(/\s/g, '');
/** What a spreadsheet leaves of an account that it takes for a number. */
const asNumber = (account: string): string => account.replace(/^0+/, '').replace(/(?<=^\d{15,})\d/g, '0');

const codeIn = ({ cells }: Row): string | undefined =>
  OUR_CODE.exec(foldWidth(cells.map(textOf).join(' ')).toUpperCase())?.[0];

/** By our code, and else by its account and amount. A bank may mask an account, and then the name must agree too. */
function paymentFor(
  numbers: Map<string | null, string>,
  row: Row,
  own: StoredPayment[],
  seen: Set<StoredPayment>,
): StoredPayment | string {
  const [{ values }, code] = [row, codeIn(row)];
  if (typeof values.money !== 'number') return '金额不能为空';
  const [given, money] = [plain(values.account ?? ''), Math.abs(values.money)];
  function fits({ account, payeeName }: StoredPayment): boolean {
    const number = numbers.get(account) ?? '';
    if (given && !given.includes('*')) return given === number || (code !== undefined && given === asNumber(number));
    return (
      number.endsWith(given.replace(/.*\*/, '')) &&
      (code !== undefined || plain(values.name ?? '') === plain(payeeName))
    );
  }
  if (code) {
    const found = own.find((payment) => payment.code === code);
    if (!found) return `${code} 不是这个批次的`;
    if (seen.has(found)) return `${code} 在文件里出现了不止一次`;
    if (found.money !== money) return `${code} 应付 ${formatFen(found.money)}，银行写的是 ${formatFen(money)}`;
    return fits(found) ? found : `${code} 的账号与交给银行的不同`;
  }
  const alike = own.filter((payment) => payment.money === money && !seen.has(payment) && fits(payment));
  const [first] = alike;
  if (!first) return '这个批次里没有账号和金额都相同的一笔';
  // Equal payments to one account are told apart by nothing but their order.
  return alike.every(({ account }) => account === first.account)
    ? first
    : '账号被遮住了，有几笔都像它。请在登记结果时手工勾选';
}

/** Stipends repeat their accounts and amounts, so only its dates tell an earlier run's file from this one's. */
function dateProblem({ now }: Context, run: Run, date?: string | null): string | undefined {
  if (date && date < sentOn(run)) return `交易日期 ${date} 早于下载银行文件的 ${sentOn(run)}，这像是以前批次的结果`;
  return date && date > chinaDate(now) ? `交易日期 ${date} 还没有到` : undefined;
}

function outcomesOf(context: Context, run: Run, rows: Row[], own: StoredPayment[]) {
  const found = {
    paid: [] as StoredPayment[],
    paidOn: new Map<StoredPayment, string | null | undefined>(),
    failures: [] as Outcome[],
    problems: [] as Problem[],
    pending: [] as number[],
    existCount: 0,
  };
  const seen = new Set<StoredPayment>();
  const numbers = new Map(own.map(({ account }) => [account, account ? context.runtime.vault.decrypt(account) : '']));
  for (const row of rows) {
    const [{ rowNo, values }, payment] = [
      row,
      dateProblem(context, run, row.values.date) ?? paymentFor(numbers, row, own, seen),
    ];
    const said = values.status ?? '';
    const refuse = (message: string): unknown => found.problems.push({ rowNo, message });
    if (typeof payment === 'string') {
      refuse(payment);
      continue;
    }
    seen.add(payment);
    found.paidOn.set(payment, values.date);
    const isOpen = payment.status === 'Sent';
    if (FAILED.test(said)) {
      if (isOpen || payment.status === 'Paid') found.failures.push({ payment, reason: values.reason ?? said });
      else found.existCount++;
    } else if (PENDING.test(said)) found.pending.push(rowNo);
    else if (!PAID.test(said)) refuse(said ? `结果是“${said}”，看不出是否付成` : '结果不能为空');
    else if (isOpen) found.paid.push(payment);
    else if (payment.date) found.existCount++;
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
    const { paid, paidOn, failures, problems, pending, existCount } = outcomesOf(
      context,
      run,
      table.rows,
      await paymentsOf(context, run),
    );
    const left = run.openCount - paid.length - failures.filter(({ payment }) => payment.status === 'Sent').length;
    const warnings = [
      ...table.told.warnings,
      ...(pending.length > 0 ? [`${listRows(pending)}银行还在处理，没有登记`] : []),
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
