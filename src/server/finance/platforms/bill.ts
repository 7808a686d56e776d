import { tradeBill } from '@/domain/finance/platform-bills';
import { readCreditCode } from '@/domain/values/credit-code';
import { formatFen } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { readEmail, readMobile } from '@/domain/values/text';
import { eachPaced } from '@/server/platform/paced';
import { HEADER_SEARCH_ROWS, textOf, type Sheet } from '@/server/platform/sheets/cells';
import { denialsIn } from '@/server/platform/sheets/denials';
import { listRows } from '@/server/platform/sheets/entries';
import type { Layout } from '@/server/platform/sheets/layout';
import { PLACEHOLDER } from '@/server/platform/sheets/read-cell';
import type { Problem, Table, TableRow } from '@/server/platform/sheets/table';

// What the rows of a merchant's bill or a platform's list mean.

export interface Giver {
  name?: string;
  phone?: string;
  email?: string;
  creditCode?: string;
}

/** A gift, or below zero a refund, which has its gift's serial. A fee that is given back is negative. */
export interface BillRow extends Giver {
  rowNo: number;
  date: string;
  money: number;
  fee: number;
  /** What was entered by hand, and so is not booked again, but leaves with this bill's payout. */
  enteredMoney?: number;
  serialNo?: string;
  refundNo?: string;
  wantsReceipt?: true;
  isAnonymous?: true;
  message?: string;
}

type Values = TableRow<typeof tradeBill>['values'];

const FOOT = /^(总交易单数|资金流水总笔数)$/;
const NOT_PAID =
  /关闭|失败|撤销|取消|作废|拒绝|[不未]成功|[未待](支付|付款|到账)|支付中|closed|fail|cancel|notpay|payerror|pending/i;
const PAID = /成功|完成|正常|已(收|到|入|存|支付|付|捐|结算|确认)|^(success\w*|paid|ok)$/i;
const YES = /^(是|要|有|需要|匿名|已?申请|已?开[票具]?|待开[票具]?|电子\S*|纸质\S*|个人|企业|单位|y|yes|true|1|√|✓)$/i;

const isNote = (row: Sheet['rows'][number]): boolean => /^(#[^\n]*)?$/.test(row.map(textOf).join('\n').trim());

/**
 * Alipay ends with notes. WeChat puts a backslash before a comma in text, and ends with totals under headings of their
 * own. Returns how many rows those count.
 */
export function mendBill({ rows, widths }: Sheet): number | undefined {
  rows.splice(rows.findLastIndex((row) => !isNote(row)) + 1);
  for (const [index, row] of widths ? rows.entries() : [])
    for (let column = row.length - 2; column >= 0; column--) {
      const cell = row[column];
      if (
        typeof cell !== 'string' ||
        !cell.startsWith('`') ||
        !cell.endsWith('\\') ||
        textOf(row[column + 1]) !== row[column + 1]
      )
        continue;
      row.splice(column, 2, `${cell.slice(0, -1)},${textOf(row[column + 1])}`);
      widths?.splice(index, 1, (widths[index] ?? 1) - 1);
    }
  const foot = rows.findLastIndex(([first]) => FOOT.test(textOf(first)));
  return foot < 0 ? undefined : Number(textOf(rows.splice(foot)[1]?.[0]));
}

export const isFundBill = (sheets: Sheet[]): boolean =>
  sheets.some(({ rows }) =>
    rows
      .slice(0, HEADER_SEARCH_ROWS)
      .some((row) => row.some((cell) => /^(资金流水单号|账务流水号)$/.test(textOf(cell)))),
  );

const filled = (text?: string | null): string | undefined => (text && !PLACEHOLDER.test(text) ? text : undefined);
const says = (text?: string | null): true | undefined => (text && YES.test(foldWidth(text))) || undefined;

/** What a row does to the account, or why that cannot be told. Nothing, for a payment that never came. */
function movesOf({ money, refundMoney, status, kind }: Values): number[] | string {
  const [amount, refunded, state] = [money ?? 0, Math.abs(refundMoney ?? 0), filled(status) ?? ''];
  if (/^(refund|revoked)$/i.test(state)) return refunded ? [-refunded] : '这是一笔退款，但没有退款金额';
  if (NOT_PAID.test(state)) return [];
  if (typeof money !== 'number') return '金额不能为空';
  if (/支出|提现|不计收支/.test(kind ?? '')) return `业务类型是“${kind}”，不是捐赠或它的退款`;
  if (amount < 0 || /退款/.test(kind ?? '')) return [-Math.abs(amount || refunded)];
  // A list shows a refund on its gift's own row.
  if (refunded > amount) return `退款 ${formatFen(refunded)} 多于捐赠的 ${formatFen(amount)}`;
  if (refunded > 0) return [amount, -refunded];
  if (/^(已|已?全额)?退款(成功)?$/.test(state)) return [amount, -amount];
  return state === '' || (PAID.test(state) && !state.includes('退'))
    ? [amount]
    : `状态是“${state}”，看不出到账了多少钱`;
}

/** A masked or mistyped contact is left out. `slips` notes those that were not masked. */
function giverOf(values: Values, onSlip: () => void): Giver {
  function read(given: string | null | undefined, format: typeof readEmail): string | undefined {
    const text = filled(given);
    if (!text || text.includes('*')) return undefined;
    const { value } = format(foldWidth(text).replace(/\s/g, ''));
    if (value === undefined) onSlip();
    return value;
  }
  const title = filled(values.receiptTitle);
  return {
    name: title && title !== '个人' ? title : filled(values.name),
    phone: read(values.phone, (text) => readMobile(text.replaceAll('-', '').replace(/^(\+|00)?86/, ''))),
    email: read(values.email?.toLowerCase(), readEmail),
    creditCode: read(values.creditCode, readCreditCode),
  };
}

export interface Bill {
  rows: BillRow[];
  problems: Problem[];
  warnings: string[];
}

/** A column that is not read, such as 是否退款, may deny that a gift stands. A donor's message denies nothing. */
function denialsOfGifts(layout: Layout): ReturnType<typeof denialsIn> {
  const fields = layout.fields.map((name) => (name === 'message' ? 'name' : name));
  return denialsIn({ ...tradeBill, import: { ...tradeBill.import, flow: 'In' } }, { ...layout, fields });
}

export async function readBill({ rows: table, layout }: Table<typeof tradeBill>): Promise<Bill> {
  const denialOf = denialsOfGifts(layout);
  const [rows, problems]: [BillRow[], Problem[]] = [[], []];
  const [unpaid, slips] = [[] as number[], new Set<number>()];
  await eachPaced(table, ({ rowNo, cells, values }) => {
    const moves = movesOf(values);
    const { date } = values;
    if (typeof moves === 'string') return void problems.push({ rowNo, message: moves });
    if (moves.every((money) => money === 0)) return void unpaid.push(rowNo);
    const denial = moves.every((money) => money > 0) && denialOf(cells, 0);
    if (denial) return void problems.push({ rowNo, message: denial });
    if (!date) return void problems.push({ rowNo, message: '日期不能为空' });
    const serialNo = values.serialNo ?? undefined;
    if (moves.length > 1 && !serialNo)
      return void problems.push({
        rowNo,
        message: '这一笔退过款，但没有订单号。请补上订单号，或把退款另列一行、金额写成负数',
      });
    const giver = giverOf(values, () => slips.add(rowNo));
    for (const [index, money] of moves.entries()) {
      // Platforms differ on the sign of a fee, so it takes that of its row.
      const fee = index === 0 ? Math.sign(money) * Math.abs(values.fee ?? 0) : 0;
      const row = { rowNo, date, money, fee, serialNo, ...giver };
      if (money < 0) rows.push({ ...row, refundNo: values.refundNo?.replace(/^0$/, '') || undefined });
      else
        rows.push({
          ...row,
          wantsReceipt:
            says(values.wantsReceipt) ?? (!values.wantsReceipt && filled(values.receiptTitle) ? true : undefined),
          isAnonymous: says(values.isAnonymous),
          message: filled(values.message),
        });
    }
    return undefined;
  });
  const warnings = [
    unpaid.length > 0 && `${listRows(unpaid)}没有付款成功或金额为零，没有读入`,
    slips.size > 0 && `${listRows([...slips])}的手机、邮箱或信用代码无法识别，按未填写处理`,
  ];
  return { rows, problems, warnings: warnings.filter((warning) => warning !== false) };
}
