import { inventoryInItem } from '@/domain/office/inventory';
import { budgetCategories, projectTypes } from '@/domain/projects/enums';
import type { Declaration, Values } from '@/domain/records/declaration';
import { f, type Fields } from '@/domain/records/fields';
import { ACCOUNT_NO, bankAccount } from './account';
import { donation } from './donation';
import { expense } from './expense';
import { fund } from './fund';
import { otherIncome } from './other-income';
import { pastYear } from './ratios';

// The sheets of the cut-over workbook. They are read like any import, but are no records: a reference is a name.

interface SheetOptions<Key> {
  /** Other names that people give the sheet. */
  names: string[];
  needs: [Key, ...Key[]];
  amount?: Key;
  flow?: 'In' | 'Out';
}

function sheet<const F extends Fields>(
  label: string,
  fields: F,
  { names, needs, amount, flow }: SheetOptions<keyof F & string>,
): Declaration<F> & { fields: F; names: string[] } {
  return {
    name: label,
    label,
    names,
    service: '',
    permission: '',
    fields,
    title: needs[0],
    amount,
    import: { needs, flow },
  };
}

const REQUIRED = { required: true } as const;
const balance = f.money('余额', { ...REQUIRED, aliases: ['启用日余额', '期末余额', '账户余额', '金额'] });
const fundName = f.text('限定性资金', { aliases: ['资金', '资金来源', '限定用途', '专项基金'] });
const { goods, brand, spec, quantity, unit, expiryDate } = inventoryInItem.fields;
const {
  incomeDate,
  donatorName,
  totalIncomeMoney,
  incomeType,
  bankSerialNo,
  donatorType,
  isAnonymous,
  receiptCode,
  receiptNo,
} = donation.fields;
const account = donation.fields.bankAccount;

export const cutoverSheets = {
  accounts: sheet(
    '账户',
    {
      name: f.text('名称', { ...REQUIRED, maxLength: 100, aliases: ['账户名称', '账户'] }),
      kind: bankAccount.fields.kind,
      bankName: bankAccount.fields.bankName,
      accountNo: f.text('账号', { ...ACCOUNT_NO, aliases: ['银行账号'] }),
      balance,
    },
    { names: ['银行账户'], needs: ['name', 'balance'], amount: 'balance' },
  ),
  funds: sheet(
    '限定性资金',
    {
      name: f.text('名称', { ...REQUIRED, maxLength: 100, aliases: ['资金名称', '基金名称'] }),
      purpose: fund.fields.purpose,
      startDate: fund.fields.startDate,
      endDate: fund.fields.endDate,
      paysOverhead: fund.fields.paysOverhead,
      balance,
    },
    { names: ['资金', '专项基金'], needs: ['name', 'balance'], amount: 'balance' },
  ),
  stock: sheet(
    '库存',
    { goods, brand, spec, quantity, unit, unitPrice: f.money('单价', REQUIRED), expiryDate },
    { names: ['物资', '存货'], needs: ['goods', 'quantity', 'unitPrice'] },
  ),
  years: sheet(
    '以前年度',
    { year: pastYear.fields.year, income: pastYear.fields.income, netAssets: pastYear.fields.netAssets },
    { names: ['往年', '以前年度数据'], needs: ['year', 'income', 'netAssets'] },
  ),
  projects: sheet(
    '在执行项目',
    {
      displayName: f.text('项目名称', { ...REQUIRED, aliases: ['项目'] }),
      projectType: f.choice('项目类别', projectTypes, {
        ...REQUIRED,
        synonyms: { 外部: 'External', 内部: 'Internal' },
      }),
      unitName: f.text('执行机构', { maxLength: 100 }),
      seriesName: f.text('系列', { maxLength: 100 }),
      managerName: f.text('负责人'),
      startDate: f.date('开始日期', REQUIRED),
      endDate: f.date('结束日期', REQUIRED),
      contractNo: expense.fields.contractNo,
      fundName,
      itemName: f.text('预算项', { ...REQUIRED, maxLength: 100, aliases: ['预算科目'] }),
      expenseCategory: f.choice('预算类别', budgetCategories, { default: 'ActivityCost' }),
      money: f.money('预算金额', { ...REQUIRED, positive: true, aliases: ['预算'] }),
      paidMoney: f.money('累计已付', { aliases: ['已付', '已拨'] }),
      settledMoney: f.money('累计已结算', { aliases: ['已结算'] }),
    },
    { names: ['项目'], needs: ['displayName', 'itemName', 'money'], amount: 'money' },
  ),
  donations: sheet(
    '本年捐赠',
    {
      incomeDate,
      donatorName,
      totalIncomeMoney,
      incomeType,
      bankAccount: account,
      bankSerialNo,
      fundName,
      donatorType,
      isAnonymous,
      receiptCode,
      receiptNo,
      earlierGiftDate: donation.fields.earlierGiftDate,
      remark: donation.fields.remark,
    },
    {
      names: ['捐赠', '捐赠收入'],
      needs: ['incomeDate', 'donatorName', 'totalIncomeMoney'],
      amount: 'totalIncomeMoney',
      flow: 'In',
    },
  ),
  otherIncome: sheet(
    '本年其他收入',
    {
      incomeDate,
      summary: otherIncome.fields.summary,
      totalIncomeMoney: otherIncome.fields.totalIncomeMoney,
      incomeCategory: otherIncome.fields.incomeCategory,
      payerName: otherIncome.fields.payerName,
      incomeType,
      bankAccount: account,
      bankSerialNo,
      fundName,
    },
    {
      names: ['其他收入'],
      needs: ['incomeDate', 'summary', 'totalIncomeMoney'],
      amount: 'totalIncomeMoney',
      flow: 'In',
    },
  ),
  expenses: sheet(
    '本年支出',
    {
      payDate: f.date('付款日期', { ...REQUIRED, aliases: expense.fields.dueDate.aliases }),
      payeeName: expense.fields.payeeName,
      totalMoney: { ...expense.fields.totalMoney, ...REQUIRED },
      expenseType: expense.fields.expenseType,
      summary: expense.fields.summary,
      projectName: f.text('项目', { aliases: ['项目名称'] }),
      budgetItemName: expense.fields.budgetItemName,
      fundName,
      payType: expense.fields.payType,
      bankAccount: expense.fields.bankAccount,
      bankSerialNo,
      voucherNo: expense.fields.voucherNo,
    },
    { names: ['支出'], needs: ['payDate', 'payeeName', 'totalMoney'], amount: 'totalMoney', flow: 'Out' },
  ),
};

export type SheetName = keyof typeof cutoverSheets;
export type SheetValues<Name extends SheetName> = Values<(typeof cutoverSheets)[Name]>;
export const sheetNames = Object.keys(cutoverSheets) as SheetName[];

/** What the template's first sheet says. */
export const CUTOVER_NOTES: [sheet: string, note: string][] = [
  [
    '全部',
    '选一个启用日期。余额都填这一天结束时的数，收支填当年 1 月 1 日到这一天的。带 * 的列必须有，用不到的工作表留空。',
  ],
  ['账户', '每个银行、支付宝、微信账户一行。现金选类型“现金”，不填账号。年初余额由余额和本年收支倒推。'],
  ['限定性资金', '只填钱，不含物资。账户余额减去它们，就是非限定性资金。'],
  ['库存', '每批物资一行。'],
  ['以前年度', '最近三年的收入和年末净资产，用来计算法定比例。'],
  ['在执行项目', '每个预算项一行，项目本身的信息只需写在它的第一行。“累计已付”包括今年付的，不填就按“本年支出”计算。'],
  [
    '本年捐赠',
    '不含物资捐赠。限定性捐赠请写上资金的名称。退还往年的捐赠填负数，并写上原捐赠日期。只有一个银行账户时可以不填收款账户。',
  ],
  ['本年其他收入', '利息、投资收益、政府补助等。'],
  ['本年支出', '只填已经付了的。属于在执行项目的，写上项目和预算项；已经结束的项目，两样都不填。'],
];
