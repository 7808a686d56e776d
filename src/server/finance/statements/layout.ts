import { statementColumns, type HeadingChoices, type StatementColumn } from '@/domain/finance/statement-columns';
import { foldWidth } from '@/domain/values/reading';
import { invalidField } from '@/server/platform/refusal';
import { HEADER_SEARCH_ROWS, textOf, type Cell, type Sheet } from '@/server/platform/sheets/cells';
import { fitOf, headingOf as plainHeading, OVER } from '@/server/platform/sheets/headings';
import { twoRowHeaders } from '@/server/platform/sheets/layout';
import { otherUnitOf } from '@/server/platform/sheets/units';

/** The headings that banks give each column, the best first. A new bank is a few more words here. */
const SYNONYMS: Record<StatementColumn, string> = {
  date: '记账日期 记账日 入账日期 会计日期 交易日期 交易日 交易时间 发生时间 入账时间 记账时间 付款时间 交易创建时间 日期 时间 date',
  time: '交易时间 发生时间 入账时间 记账时间 时间',
  income: '记账金额(收入) 收入金额 转入金额 贷方发生额 贷方金额 存入金额 收入 转入 贷方 存入 交易金额(收入) credit',
  outgo: '记账金额(支出) 支出金额 转出金额 借方发生额 借方金额 支取金额 支出 转出 借方 支取 交易金额(支出) debit',
  amount: '应结订单金额 记账金额 交易金额 发生额 收支金额 金额 amount',
  direction:
    '收/支 收支 收支类型 收支方向 借贷标志 借贷方向 借/贷 借贷 收付标志 收/付 资金流向 资金方向 交易方向 方向 dr/cr d/c',
  balance: '账户余额 交易后余额 本次余额 联机余额 账户结余 余额 balance',
  serialNo:
    '账务流水号 交易流水号 银行流水号 流水号 账户明细编号-交易流水号 微信订单号 交易单号 交易订单号 支付宝交易号 交易号',
  counterparty: '对方户名 对方单位 对方单位名称 对方名称 对方账户名称 收(付)方名称 收/付方名称 交易对方 对方账号',
  payer: '付款人名称 付款方名称 付款人',
  payee: '收款人名称 收款方名称 收款人',
  kind: '业务类型 交易类型 交易分类',
  summary: '摘要 交易摘要 商品名称 商品说明 商品',
  remark: '用途 交易用途 交易附言 附言 备注',
  status: '当前状态 交易状态 状态 status',
  refund: '退款金额',
  fee: '手续费',
  currency: '记账币种 币种 交易货币 货币种类 币别 货币 currency',
};

const AMOUNTS = '金额 发生额 额';
const IN = '收入 转入 贷方 贷记 存入 汇入 收款 进账 来账 入账';
const OUT = '支出 转出 借方 借记 支取 汇出 付款 出账 往账';
const DEALS = '记账 入账 到账 会计 交易 账务 发生 支付 收款 付款 转账 业务 完成';

/** For a column that no usual heading names: the words that its heading may be made of, and those that end it. */
const WORDS: [StatementColumn, qualifiers: string, heads: string][] = [
  ['date', DEALS, '日期 日 时间'],
  ['income', IN, `${AMOUNTS} ${IN}`],
  ['outgo', OUT, `${AMOUNTS} ${OUT}`],
  ['amount', '记账 交易 发生 收支 变动 支付 转账 实收', AMOUNTS],
  ['direction', '收支 收/支 借贷 借/贷 收付 来往 进出 资金 交易 账务', '方向 标志 标识 标记 流向'],
  ['balance', '交易后 账户 账面 当前 即时 期末 联机 账 可用', '余额 结余 结存'],
  ['serialNo', '账务 交易 业务 核心 主机 柜员 支付 银行', '流水号 流水 参考号 订单号 单号'],
  ['counterparty', '对方 对手 交易 账户 往来', '户名 名称 姓名 单位 对手'],
  ['payer', '付款 汇款 账户', '户名 名称 姓名 单位 人'],
  ['payee', '收款 账户', '户名 名称 姓名 单位 人'],
  ['status', '交易 支付 处理 订单 到账 入账 当前', '状态 结果'],
  ['currency', '记账 交易 账户 货币', '币种 币别 货币 代码'],
];
const FITS = WORDS.map(([column, qualifiers, heads]) => [column, fitOf({ qualifiers, heads })] as const);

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

function positionsIn(headers: string[], choices: HeadingChoices, hidden?: Set<number>): Positions {
  const headings = headers.map((header) => headingOf(header.replace(OVER, '')));
  const spelt = headers.map((header) => plainHeading(header.replace(OVER, '')));
  const lower = headers.map((header) => plainHeading(header.split(OVER).at(-1) ?? ''));
  // A hidden column is the last resort.
  const offered = [...headings.keys()]
    .filter((index) => headings[index] && !Object.hasOwn(choices, headings[index]))
    .toSorted((a, b) => Number(hidden?.has(a) ?? false) - Number(hidden?.has(b) ?? false));
  const at: Positions = {};
  for (const [column, synonyms] of Object.entries(SYNONYMS) as [StatementColumn, string][]) {
    const found = synonyms
      .split(' ')
      .flatMap((word) => [headings, spelt].flatMap((names) => offered.filter((index) => names[index] === word)));
    const best = found.find((index) => !hidden?.has(index)) ?? found[0];
    if (best !== undefined) at[column] = best;
  }
  for (const [column, fit] of FITS) {
    const free = offered.filter((index) => !Object.values(at).includes(index));
    const ranked = free.flatMap((index) => {
      const rank =
        fit(spelt[index] ?? '') ?? (SYNONYMS[column].split(' ').includes(lower[index] ?? '') ? 1e3 : undefined);
      return rank === undefined ? [] : [{ index, rank }];
    });
    const [best] = ranked.toSorted((a, b) => a.rank - b.rank);
    if (best) at[column] ??= best.index;
  }
  // A lone 入账金额 beside a direction is the one amount, and beside 交易金额 it only repeats that.
  if (at.income !== undefined && at.outgo !== undefined) delete at.amount;
  else if (at.amount !== undefined || at.direction !== undefined) {
    const amount = at.amount ?? at.income ?? at.outgo;
    if (amount !== undefined) at.amount = amount;
    delete at.income;
    delete at.outgo;
  }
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
  const candidate = (headerIndex: number, headers: string[]): { layout: StatementLayout; score: number } => {
    const at = positionsIn(headers, choices, sheet.hiddenColumns);
    const words = headers.filter((header) => /^\D+$/.test(header)).length;
    const score = -missingFrom(at).length * 1e4 + Object.keys(at).length * 10 + Math.min(words, 9);
    return { layout: { sheet, headerIndex, headers, at }, score };
  };
  return sheet.rows.slice(0, HEADER_SEARCH_ROWS).map((row, index) => {
    const both = twoRowHeaders(sheet, index);
    return both ? candidate(index + 1, both) : candidate(index, Array.from(row, textOf));
  });
}

function refuseOtherUnits({ sheet, headerIndex, headers, at }: StatementLayout): void {
  const unit = otherUnitOf(
    sheet,
    headerIndex,
    MONEY.map((name) => headers[at[name] ?? -1] ?? ''),
  );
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
    const heading = headingOf(headers[Number(index)]?.replace(OVER, ''));
    if (!heading || (name !== '' && !Object.hasOwn(statementColumns, name)))
      throw invalidField('mapping', `列的对应关系“${pair}”有误。没有表头的列请先加上表头`);
    const kept = Object.entries(choices).filter(([, column]) => name === '' || column !== name);
    choices = { ...Object.fromEntries(kept), [heading]: name as StatementColumn | '' };
  }
  return choices;
}
