import type { bankResult } from '@/domain/finance/run-calls';
import { formatFen } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import type { StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { textOf } from '@/server/platform/sheets/cells';
import type { TableRow } from '@/server/platform/sheets/table';
import { isRectified } from './results';

// What a row of the bank's result says, and of which payment.

const OUR_CODE = /FK-\d{4}-\d{6}-\d{4}/;
/** A step on the way can succeed too, and is not yet a payment. */
const PENDING =
  /处理中|受理|等待|待(处理|授权|复核)|未(处理|完成)|(提交|录入|校验|审核|复核|授权)(成功|完成|通过)|已提交|部分|可疑|pending/i;
const FAILED =
  /失败|[不未]成功|(?<![未无])退[汇回票款]|冲正|取消|拒绝|错误|不符|不存在|销户|冻结|作废|撤销|fail|reject/i;
const PAID = /成功|已支?付|已汇出|已入账|已到账|完成|^(success\w*|ok|paid)$/i;

export type ResultRow = TableRow<typeof bankResult>;
type Verdict = 'Failed' | 'Pending' | 'Paid' | undefined;

export function verdictOf({ values }: ResultRow): Verdict {
  const said = values.status ?? '';
  if (FAILED.test(said)) return 'Failed';
  if (PENDING.test(said)) return 'Pending';
  return PAID.test(said) ? 'Paid' : undefined;
}

const plain = (text: string): string => foldWidth(text).replace(/\s/g, '');
/** What a spreadsheet leaves of an account that it takes for a number. */
const asNumber = (account: string): string => account.replace(/^0+/, '').replace(/(?<=^\d{15,})\d/g, '0');

export const codeIn = ({ cells }: ResultRow): string | undefined =>
  OUR_CODE.exec(foldWidth(cells.map(textOf).join(' ')).toUpperCase())?.[0];

/** By our code, and else by its account and amount. A bank may mask an account, and then the name must agree too. */
function candidatesFor(
  numbers: Map<string | null, string>,
  row: ResultRow,
  free: StoredPayment[],
): StoredPayment[] | string {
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
    const found = free.find((payment) => payment.code === code);
    if (!found) return `${code} 不是这个批次的`;
    if (found.money !== money) return `${code} 应付 ${formatFen(found.money)}，银行写的是 ${formatFen(money)}`;
    return fits(found) ? [found] : `${code} 的账号与交给银行的不同`;
  }
  const alike = free.filter((payment) => payment.money === money && fits(payment));
  return alike.every(({ account }) => account === alike[0]?.account)
    ? alike
    : '账号被遮住了，有几笔都像它。请在登记结果时手工勾选';
}

/** Equal payments to one account are told apart by nothing, so a row is read in the way that changes least. */
const READINGS: ((verdict: Verdict, payment: StoredPayment) => boolean)[] = [
  (verdict, { status }) => verdict === 'Failed' && status !== 'Sent' && status !== 'Paid',
  (verdict, payment) => verdict === 'Failed' && isRectified(payment),
  (verdict, { status }) => verdict === 'Paid' && status === 'Paid',
  (verdict, { date }) => verdict === 'Paid' && date !== null,
  (_verdict, { status }) => status === 'Sent',
  () => true,
];

export interface Pairing {
  /** Each row's payment, or why it has none. */
  paymentOf: Map<ResultRow, StoredPayment | string>;
  /** The rows that could as well be of a payment which the file leaves out. */
  unsure: Set<ResultRow>;
}

export function pairRows({ runtime }: Context, rows: ResultRow[], own: StoredPayment[]): Pairing {
  const numbers = new Map(own.map(({ account }) => [account, account ? runtime.vault.decrypt(account) : '']));
  const paymentOf: Pairing['paymentOf'] = new Map();
  const free = new Set(own);
  const choices: { row: ResultRow; verdict: Verdict; alike: StoredPayment[] }[] = [];
  for (const row of rows.filter(codeIn)) {
    const found = candidatesFor(numbers, row, own);
    if (typeof found === 'string') paymentOf.set(row, found);
    else for (const one of found) paymentOf.set(row, free.delete(one) ? one : `${one.code} 在文件里出现了不止一次`);
  }
  const uncoded = [...free];
  for (const row of rows.filter((one) => !paymentOf.has(one))) {
    const alike = candidatesFor(numbers, row, uncoded);
    if (typeof alike === 'string') paymentOf.set(row, alike);
    else choices.push({ row, verdict: verdictOf(row), alike });
  }
  for (const reads of READINGS)
    for (const { row, verdict, alike } of choices) {
      const payment = !paymentOf.has(row) && alike.find((one) => free.has(one) && reads(verdict, one));
      if (!payment) continue;
      paymentOf.set(row, payment);
      free.delete(payment);
    }
  const unsure = choices.filter(({ alike }) => alike.some((one) => free.has(one)));
  return { paymentOf, unsure: new Set(unsure.map(({ row }) => row)) };
}
