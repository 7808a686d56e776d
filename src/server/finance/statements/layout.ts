import { statementColumns, type HeadingChoices, type StatementColumn } from '@/domain/finance/statement-columns';
import { foldWidth } from '@/domain/values/reading';
import { invalidField } from '@/server/platform/refusal';
import { textOf, type Cell, type Sheet } from '@/server/platform/sheets/cells';
import { HEADER_SEARCH_ROWS, OTHER_UNIT } from '@/server/platform/sheets/layout';

/** The headings that banks give each column, the best first. A new bank is a few more words here. */
const SYNONYMS: Record<StatementColumn, string> = {
  date: '记账日期 记账日 入账日期 会计日期 交易日期 交易日 交易时间 发生时间 入账时间 记账时间 付款时间 交易创建时间 日期 时间 date',
  time: '交易时间 发生时间 入账时间 记账时间 时间',
  income: '记账金额(收入) 收入金额 转入金额 贷方发生额 贷方金额 存入金额 收入 转入 贷方 存入 交易金额(收入) credit',
  outgo: '记账金额(支出) 支出金额 转出金额 借方发生额 借方金额 支取金额 支出 转出 借方 支取 交易金额(支出) debit',
  amount: '应结订单金额 记账金额 交易金额 发生额 收支金额 金额 amount',
  direction: '收/支 收支 收支类型 收支方向 借贷标志 借贷方向 借/贷 借贷',
  balance: '账户余额 交易后余额 本次余额 联机余额 账户结余 余额 balance',
  serialNo:
    '账务流水号 交易流水号 银行流水号 流水号 账户明细编号-交易流水号 微信订单号 交易单号 交易订单号 支付宝交易号 交易号',
  counterparty: '对方户名 对方单位 对方单位名称 对方名称 对方账户名称 收(付)方名称 收/付方名称 交易对方 对方账号',
  payer: '付款人名称 付款方名称 付款人',
  payee: '收款人名称 收款方名称 收款人',
  kind: '业务类型 交易类型 交易分类',
  summary: '摘要 交易摘要 商品名称 商品说明 商品',
  remark: '用途 交易用途 交易附言 附言 备注',
  status: '当前状态 交易状态',
  refund: '退款金额',
  fee: '手续费',
  currency: '记账币种 币种 交易货币 货币种类',
};

const MONEY: StatementColumn[] = ['income', 'outgo', 'amount', 'balance'];

export type Positions = Partial<Record<StatementColumn, number>>;

export interface StatementLayout {
  sheet: Sheet;
  headerIndex: number;
  headers: string[];
  at: Positions;
}

export const squeeze = (cell: Cell | undefined): string =>
  foldWidth(textOf(cell).slice(0, 200))
    .toLowerCase()
    .replace(/[\s*`"'_]/g, '');

/** Without its English twin and its unit: `交易金额[ Trade Amount ]`, `收入金额（+元）`. */
export const headingOf = (cell: Cell | undefined): string =>
  squeeze(cell).replace(/\[.*\]|\([+-]?(元|人民币|cny|rmb)\)|\/元|:$/g, '');

function positionsIn(row: Cell[], choices: HeadingChoices): Positions {
  const headings = Array.from(row, headingOf);
  const bare = headings.map((heading) => heading.replace(/\(.*\)$/, ''));
  const at: Positions = {};
  for (const [column, synonyms] of Object.entries(SYNONYMS) as [StatementColumn, string][]) {
    const found = synonyms
      .split(' ')
      .map((word) => (headings.includes(word) ? headings.indexOf(word) : bare.indexOf(word)))
      .find((index) => index >= 0 && !Object.hasOwn(choices, headings[index] ?? ''));
    if (found !== undefined) at[column] = found;
  }
  if (at.income !== undefined && at.outgo !== undefined) delete at.amount;
  for (const [index, heading] of headings.entries()) {
    const chosen = Object.hasOwn(choices, heading) && choices[heading];
    if (chosen) at[chosen] = index;
  }
  return at;
}

/** What a statement cannot be read without. */
export function missingFrom(at: Positions): StatementColumn[] {
  const hasMoney = [at.amount, at.income, at.outgo].some((index) => index !== undefined);
  return [...(at.date === undefined ? ['date' as const] : []), ...(hasMoney ? [] : ['amount' as const])];
}

function candidatesIn(sheet: Sheet, choices: HeadingChoices): { layout: StatementLayout; score: number }[] {
  return sheet.rows.slice(0, HEADER_SEARCH_ROWS).map((row, headerIndex) => {
    const at = positionsIn(row, choices);
    const headers = Array.from(row, textOf);
    const words = headers.filter((header) => /^\D+$/.test(header)).length;
    const score = -missingFrom(at).length * 1e4 + Object.keys(at).length * 10 + Math.min(words, 9);
    return { layout: { sheet, headerIndex, headers, at }, score };
  });
}

function refuseOtherUnits({ sheet, headerIndex, headers, at }: StatementLayout): void {
  const above = sheet.rows
    .slice(0, headerIndex)
    .flatMap((row) => /(?:单位|币种):?(.{1,4})/.exec(row.map(squeeze).join(''))?.[1] ?? []);
  const unit = [
    ...above.filter((text) => /^.{0,2}[元币镑]/.test(text)),
    ...MONEY.map((name) => squeeze(headers[at[name] ?? -1])),
  ]
    .map((text) => OTHER_UNIT.exec(text)?.[0])
    .find(Boolean);
  if (unit) throw invalidField('file', `对账单的金额以“${unit}”为单位，只能导入以人民币元为单位的对账单`);
}

/** The table of transactions, and the other sheets that hold one too. */
export function findStatement(
  sheets: Sheet[],
  choices: HeadingChoices,
  sheetName?: string,
): { layout: StatementLayout; alike: string[] } {
  const found = sheets.flatMap((sheet) => candidatesIn(sheet, choices)).toSorted((a, b) => b.score - a.score);
  const layout = found.find((one) => sheetName === undefined || one.layout.sheet.name === sheetName)?.layout;
  if (!layout?.headers.some(Boolean))
    throw invalidField('file', sheetName === undefined ? '表格里没有内容' : `工作表“${sheetName}”不存在，或没有内容`);
  refuseOtherUnits(layout);
  const others = found.filter((one) => one.layout.sheet !== layout.sheet && missingFrom(one.layout.at).length === 0);
  return { layout, alike: [...new Set(others.map((one) => one.layout.sheet.name))] };
}

/** Turns a request's `column:name` pairs into choices by heading, which hold for the account's next file too. */
export function withMapping({ headers }: StatementLayout, known: HeadingChoices, pairs: string[]): HeadingChoices {
  let choices = known;
  for (const pair of pairs) {
    const [, index, name = '?'] = /^(\d+):(\w*)$/.exec(pair) ?? [];
    const heading = headingOf(headers[Number(index)]);
    if (!heading || (name !== '' && !Object.hasOwn(statementColumns, name)))
      throw invalidField('mapping', `列的对应关系“${pair}”有误。没有表头的列请先加上表头`);
    const kept = Object.entries(choices).filter(([, column]) => name === '' || column !== name);
    choices = { ...Object.fromEntries(kept), [heading]: name as StatementColumn | '' };
  }
  return choices;
}
