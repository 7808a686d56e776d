import type { LineQuery, Statement } from '@/domain/finance/books';
import {
  CASH_SUBJECTS,
  cashFlows,
  FIRST_CLOSED,
  isInflow,
  subjects,
  SUBJECTS,
  type CashFlow,
  type Subject,
} from '@/domain/finance/chart';

// The rows of the three official forms. Each names its lines, so a figure and the list that it opens cannot differ.

export interface FormRow {
  label: string;
  style: Statement['rows'][number]['style'];
  lines?: LineQuery;
  /** -1 where a credit, or cash paid, is printed as positive. */
  sign?: 1 | -1;
}

const between = (first: Subject, last: Subject): Subject[] => SUBJECTS.filter((code) => code >= first && code <= last);
const heading = (label: string): FormRow => ({ label, style: 'Heading' });
const rowsWith =
  (sign: 1 | -1, style: FormRow['style']) =>
  (label: string, codes: Subject[], more: LineQuery = {}): FormRow => ({
    label,
    style,
    sign,
    lines: { subjects: codes, ...more },
  });
const [debit, debitTotal] = [rowsWith(1, 'Item'), rowsWith(1, 'Total')];
const [credit, creditTotal] = [rowsWith(-1, 'Item'), rowsWith(-1, 'Total')];
const named = (row: typeof debit, ...codes: Subject[]): FormRow[] => codes.map((code) => row(subjects[code], [code]));

const [NET_ASSETS, THE_YEARS] = [between('3101', '5901'), between(FIRST_CLOSED, '5901')];

export const BALANCE_SHEET: FormRow[] = [
  heading('流动资产：'),
  debit('货币资金', CASH_SUBJECTS),
  debit('短期投资', ['1101', '1102']),
  debit('应收款项', between('1111', '1131')),
  ...named(debit, '1141'),
  debit('存货', ['1201', '1202']),
  ...named(debit, '1301'),
  debit('一年内到期的长期投资', []),
  debit('其他流动资产', []),
  debitTotal('流动资产合计', between('1001', '1301')),
  heading('非流动资产：'),
  debit('长期股权投资', ['1401', '1421']),
  ...named(debit, '1402', '1403'),
  debitTotal('长期投资合计', between('1401', '1421')),
  debit('固定资产原价', ['1501']),
  credit('减：累计折旧', ['1502']),
  debit('固定资产净值', ['1501', '1502']),
  ...named(debit, '1505', '1509'),
  debitTotal('固定资产合计', ['1501', '1502', '1505', '1509']),
  ...named(debit, '1506'),
  debit('无形资产原价', ['1601']),
  credit('减：累计摊销', ['1602']),
  debit('无形资产净值', ['1601', '1602']),
  ...named(debit, '1701'),
  debitTotal('非流动资产合计', between('1401', '1701')),
  ...named(debit, '1801'),
  debitTotal('资产总计', between('1001', '1801')),
  heading('流动负债：'),
  ...named(credit, '2101'),
  credit('应付款项', ['2201', '2202', '2209']),
  ...named(credit, '2204', '2206', '2203', '2301'),
  credit('一年内到期的长期负债', []),
  credit('其他流动负债', []),
  creditTotal('流动负债合计', between('2101', '2301')),
  heading('长期负债：'),
  ...named(credit, '2501', '2502', '2503'),
  credit('其他长期负债', []),
  creditTotal('长期负债合计', between('2501', '2503')),
  ...named(credit, '2601'),
  creditTotal('负债合计', between('2101', '2601')),
  heading('净资产：'),
  credit(subjects['3101'], NET_ASSETS, { isRestricted: false }),
  credit(subjects['3102'], NET_ASSETS, { isRestricted: true }),
  creditTotal('净资产合计', NET_ASSETS),
  creditTotal('负债和净资产总计', between('2101', '5901')),
];

export const ACTIVITIES: FormRow[] = [
  heading('一、收入'),
  ...named(credit, '4101', '4201', '4301', '4401', '4501', '4701', '4601', '4901'),
  creditTotal('收入合计', between('4101', '4901')),
  heading('二、费用'),
  ...named(debit, '5101', '5201', '5301', '5401'),
  rowsWith(1, 'Part')('其中：募捐成本', ['5401']),
  ...named(debit, '5501', '5601', '5901'),
  debitTotal('费用合计', between('5101', '5901')),
  // Only a release moves net assets directly.
  creditTotal('三、限定性净资产转为非限定性净资产', ['3101', '3102']),
  creditTotal('四、非限定性净资产转为限定性净资产', []),
  creditTotal('五、以前年度净资产调整', [FIRST_CLOSED]),
  creditTotal('六、净资产变动额', ['3101', '3102', ...THE_YEARS]),
];

const FLOWS = Object.keys(cashFlows) as CashFlow[];
const flowTotal = (label: string, flows: CashFlow[], sign: 1 | -1 = 1): FormRow => ({
  label,
  style: 'Total',
  sign,
  lines: { flows },
});

function activity(no: string, name: string, first: CashFlow, last: CashFlow): FormRow[] {
  const own = FLOWS.slice(FLOWS.indexOf(first), FLOWS.indexOf(last) + 1);
  const side = (label: string, flows: CashFlow[], sign: 1 | -1): FormRow[] => [
    ...flows.map((flow): FormRow => ({ label: cashFlows[flow], style: 'Item', sign, lines: { flows: [flow] } })),
    flowTotal(label, flows, sign),
  ];
  return [
    heading(`${no}、${name}产生的现金流量：`),
    ...side('现金流入小计', own.filter(isInflow), 1),
    ...side(
      '现金流出小计',
      own.filter((flow) => !isInflow(flow)),
      -1,
    ),
    flowTotal(`${name}产生的现金流量净额`, own),
  ];
}

export const CASH_FLOWS: FormRow[] = [
  ...activity('一', '业务活动', 'GiftsIn', 'Other'),
  ...activity('二', '投资活动', 'DivestedIn', 'OtherInvesting'),
  ...activity('三', '筹资活动', 'LoansIn', 'OtherFinancing'),
  flowTotal('四、汇率变动对现金的影响额', []),
  flowTotal('五、现金及现金等价物净增加额', FLOWS),
];
