import { fieldOf, type Declaration } from '@/domain/records/declaration';
import { readMoney } from '@/domain/values/money';
import { FOREIGN_CURRENCY } from '@/domain/values/units';
import { textOf, type Cell } from './cells';
import { squeeze } from './headings';
import type { Layout } from './layout';

// A column that is not imported may still say that a row is not what the import takes it for: a payment that failed,
// money that went the other way, dollars. Its heading says what kind of column it is; some words say so under any.

const FAILED =
  '失败|关闭|撤销|撤回|取消|作废|拒绝|拒收|过期|超时|无效|failed|closed|cancell?ed|revoked|voided|declined';
const RETURNED = '退款|退回|退还|退汇|退票|refunded|returned';
const AWAITED =
  '(?:未|待|等待|尚未)(?:买家|对方)?(?:支付|付款|到账|到帐|入账|收款|收到)|处理中|支付中|承诺(?:捐[赠款])?|认捐|意向捐[赠款]|pending|unpaid|pledged';
const ARRIVED =
  /成功|完成|完毕|正常|已(收|到|入|存|支付|付|转|确认|结算|核|通过|捐)|^(到账|是|√|✓|ok|y|yes|success\w*|completed?|paid|received)$/;
const DIRECTIONS = {
  In: '收|收入|收款|转入|入账|来[账帐]|贷方?|cr?|credit|in|income',
  Out: '支|付|支出|付款|转出|出账|支取|提现|往[账帐]|借方?|dr?|debit|out|expense',
};
const YUAN = /^(人民币元?|rmb|cny|元|¥|156|0?01|[-/—]+|人民币\(?(cny|rmb|元)\)?|(cny|rmb)-?人民币)$/;
const IS_UNIT = new RegExp(`^([十百千万亿]+元|[十百千万亿]*(${FOREIGN_CURRENCY}))$`, 'u');
const YES = /^(是|有|y|yes|true|1|√|✓|已.+)$/;
const NO = /^(否|无|n|no|false|0|×|未.*)$/;

/** Takes a cell that is not empty, squeezed, and whether the row's amount is negative. Says what is wrong. */
type Test = (text: string, isReturn: boolean) => string | false;

function flowTests(flow: 'In' | 'Out', heading: string, isMapped: boolean): Test[] {
  const notMoney = flow === 'In' ? '不是已经收到的钱' : '不是要登记的支出';
  // An expense is entered before it is paid, and a gift that was given back is entered as a negative one.
  const stopped = flow === 'In' ? `${FAILED}|${AWAITED}` : FAILED;
  const wholly = (words: string): RegExp =>
    new RegExp(`^(交易|支付|付款|转账|订单|对方)?(已经?)?(全额|部分)?(${words})(成功|中)?(\\(?¥?[\\d.]+\\)?)?$`);
  const says =
    (isStopped: RegExp, isReturned: RegExp): Test =>
    (text, isReturn) =>
      (isStopped.test(text) || (!isReturn && isReturned.test(text) && !/^(未|无)退/.test(text))) && notMoney;
  const other = flow === 'In' ? 'Out' : 'In';
  const goes = (words: string): Test => {
    const pattern = new RegExp(`^(${words}|不计收支|中性交易)$`);
    return (text) => pattern.test(text) && `方向不对，${notMoney}`;
  };
  const anywhere = [says(wholly(stopped), wholly(RETURNED)), goes(flow === 'In' ? '支出' : '收入')];
  if (isMapped) return anywhere;
  if (/收\/?支|收\/?付$|借\/?贷|方向|来往|direction/.test(heading) && !/额/.test(heading))
    return [goes(`${DIRECTIONS[other]}|/|其他`), ...anywhere];
  if (
    /(退款|退回|退还)金?额/.test(heading) ||
    (flow === 'In' ? /^(支出|转出|借方)/ : /^(收入|转入|贷方)/).test(heading)
  )
    return [(text, isReturn) => !isReturn && Boolean(readMoney(text).value) && notMoney];
  if (/^(是否|有无)?已?(退款|退回|作废|撤销|取消)(与否|标志|标记)?$/.test(heading))
    return [(text, isReturn) => !isReturn && YES.test(text) && notMoney];
  if (flow === 'In' && /^(是否已?|已)(到账|到帐|入账|收到|收款|支付|付款|成功)$|(到账|到帐)(与否|否)/.test(heading))
    return [(text) => NO.test(text) && notMoney, ...anywhere];
  if (!/状态|结果|status|(交易|支付|到账|到帐|收款)情况/.test(heading))
    return /类型|类别|type/.test(heading)
      ? [goes(flow === 'In' ? '转出|出账|提现|往[账帐]' : '转入|来[账帐]'), ...anywhere]
      : anywhere;
  const isOfPayment = flow === 'In' && /交易|支付|付款|到账|到帐|收款|入账|订单|当前|payment/.test(heading);
  return [
    says(new RegExp(`${stopped}|[不未]成功`), new RegExp(RETURNED)),
    (text, isReturn) =>
      isOfPayment && !isReturn && !ARRIVED.test(text) && !/^[-/—]+$/.test(text) && '看不出钱是否已经到账',
  ];
}

function testsOf(record: Declaration, heading: string, name: string | null): Test[] {
  const field = name ? fieldOf(record, name) : undefined;
  // A remark may be a status; a name or a choice is not. Nor is what became of a receipt or a parcel.
  const isRemark = field?.kind === 'text' && field.multiline === true;
  if (field ? !isRemark : /票|收据|证书|邮寄|快递|回访/.test(heading)) return [];
  const isCurrency = /币种|币别|货币|currency/.test(heading);
  const currency: Test = (text) => (isCurrency ? !YUAN.test(text) : IS_UNIT.test(text)) && '只能导入以人民币元计的金额';
  const flow = record.import?.flow;
  return flow && !isCurrency ? [currency, ...flowTests(flow, heading, isRemark)] : [currency];
}

/** Returns a function that says why a row may not be taken at its amount, if one of its other cells says so. */
export function denialsIn(
  record: Declaration,
  { headers, fields }: Layout,
): (cells: Cell[], fen: number) => string | undefined {
  const columns = (record.amount ? headers : []).map((header, column) => ({
    name: header ? `“${header.slice(0, 20)}”` : `第 ${column + 1} 列`,
    tests: testsOf(record, squeeze(header), fields[column] ?? null),
  }));
  // A cell that repeats one which has just passed is not tested again.
  let passed = { cells: [] as Cell[], isReturn: false };
  return (cells, fen) => {
    for (const [column, { name, tests }] of columns.entries()) {
      if (cells[column] === passed.cells[column] && fen < 0 === passed.isReturn) continue;
      const text = tests.length > 0 ? textOf(cells[column]).slice(0, 40) : '';
      const squeezed = text && squeeze(text);
      const denial = squeezed && tests.map((test) => test(squeezed, fen < 0)).find(Boolean);
      if (denial) return `${name}是“${text}”，${denial}`;
    }
    passed = { cells, isReturn: fen < 0 };
    return undefined;
  };
}
