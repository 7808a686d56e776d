import * as xlsx from '@e965/xlsx';
import type { Client } from './client';
import { EXPENSE } from './finance-samples';
import { approved } from './projects';

export const CUTOVER = 'FinanceReportDataImport';
export type Sheets = Record<string, unknown[][]>;

export function workbookOf(sheets: Sheets): Buffer {
  const book = xlsx.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet(rows), name);
  return xlsx.write(book, { type: 'buffer' });
}

/** A made-up foundation on 30 June 2026. It began the year with 900,000, of which 200,000 was for education. */
export const midYear = (): Sheets => ({
  账户: [
    ['名称', '类型', '账号', '余额'],
    ['基本户', null, '6222000000000009', 949_300],
    ['库存现金', '现金', null, 1200],
  ],
  限定性资金: [
    ['名称', '余额'],
    ['助学基金', 240_000],
  ],
  库存: [
    ['品名', '数量', '单位', '单价'],
    ['书包', 50, '个', 80],
  ],
  以前年度: [
    ['年度', '全年收入', '年末净资产'],
    [2025, 500_000, 904_000],
    [2024, 400_000, 800_000],
  ],
  在执行项目: [
    [
      '项目名称',
      '项目类别',
      '执行机构',
      '开始日期',
      '结束日期',
      '合同编号',
      '限定性资金',
      '预算项',
      '预算金额',
      '累计已付',
      '累计已结算',
    ],
    [
      '乡村阅读',
      '外部',
      '示例社工中心',
      '2025-09-01',
      '2026-12-31',
      'HT-1',
      '助学基金',
      '图书',
      200_000,
      150_000,
      90_000,
    ],
    [null, null, null, null, null, null, null, '人员', 50_000, 10_000, 10_000],
  ],
  本年捐赠: [
    ['到账日期', '捐赠人', '金额', '收入方式', '限定性资金'],
    ['2026-02-01', '示例公司', 100_000, null, '助学基金'],
    ['2026-03-01', '张三', 20_000],
    ['2026-03-02', '李四', 200, '现金'],
  ],
  本年其他收入: [
    ['到账日期', '摘要', '金额', '类别'],
    ['2026-03-21', '一季度利息', 300, '利息'],
  ],
  本年支出: [
    ['付款日期', '收款方', '金额', '费用类别', '项目', '预算项'],
    ['2026-04-01', '示例社工中心', 60_000, '业务活动成本', '乡村阅读', '图书'],
    ['2026-05-01', '示例物业', 10_000, '管理费用'],
  ],
});

/** A bill, a batch of receipts, a run with a failure and its correction, and a donor's link. */
async function plantBulk(owner: Client, reviewer: Client, mark: string) {
  const cast = { author: owner, reviewers: [reviewer] };
  const openingDate = '2020-01-01';
  const newAccount = async (accountNo: string, more: object) =>
    (await owner.call('BankAccount/Create', { name: mark + accountNo, accountNo, openingDate, ...more })).id;
  const bill = await owner.upload(
    'PlatformSettlement/Import',
    { [`${mark}.csv`]: `日期,金额,订单号,捐赠人\n2020-01-02,5,1,${mark}` },
    { accountId: await newAccount('7003', { kind: 'Platform' }), campaign: mark, payoutMode: 'None' },
  );
  const gift = { incomeDate: '2020-01-02', donatorName: `${mark}捐赠人`, totalIncomeMoney: 5 };
  const given = await approved(cast, 'CapitalIncomeRecordFromDonation', gift);
  const batch = await owner.call('ReceiptBatch/Create', { donationIds: [given.id] });
  const [receipt] = (await owner.call('ReceiptBatch/GetReceipts', { id: batch.id })).items;
  await owner.call('Donor/ShareReport', { id: receipt.donorId, days: 7 });
  const [link] = (await owner.call('Donor/GetReportLinks', { id: receipt.donorId })).items;

  const payee = { payeeName: mark, payeeBankAccount: '6222000000007005' };
  const accountId = await newAccount('7004', { openingBalance: 100 });
  const cost = await approved(cast, EXPENSE, { ...payee, expenseType: 'ManagementCost', totalMoney: 5 });
  const { id } = await owner.call('PaymentRun/Create', { expenseIds: [cost.id], accountId });
  await owner.download('PaymentRun/ExportBankFile', { id });
  const [{ id: paymentId }] = (await owner.call('PaymentRun/GetPayments', { id })).items;
  await owner.call('PaymentRun/RecordResult', { id, failedIds: [paymentId] });
  const corrected = { ...payee, payeeBankAccount: '6222000000007006', reason: mark };
  const correction = await owner.call('PaymentRun/CorrectAccount', { id, paymentId, ...corrected });
  return [
    { id: bill.id, of: 'platformSettlement' },
    { id: batch.id, of: 'receiptBatch' },
    { id, of: 'paymentRun' },
    { id: correction.id, of: 'payeeCorrection' },
    ...[receipt.donorId, link.id].map((own) => ({ id: own, of: 'donor' })),
  ];
}

/** A cut-over workbook, a statement, a match and the rest that no standard call makes. Returns the ids that lead to them. */
export async function plantBooks(
  owner: Client,
  reviewer: Client,
  mark: string,
): Promise<{ id: string; of?: string }[]> {
  const workbook = workbookOf({
    账户: [
      ['名称', '账号', '余额'],
      [mark, '7001', 5],
    ],
  });
  const cutover = await owner.upload(
    `${CUTOVER}/Import`,
    { [`${mark}.xlsx`]: workbook },
    { cutoverDate: '2000-06-30' },
  );
  const { id: accountId } = await owner.call('BankAccount/Create', { name: mark, accountNo: '7002' });
  const statement = ['日期,金额,对方户名', ...[5, -5, 7].map((money) => `2020-01-01,${money},${mark}`)].join('\n');
  await owner.upload('BankReconciliation/ImportStatement', { [`${mark}.csv`]: statement }, { accountId });
  const idsOf = async (action: string): Promise<string[]> =>
    (await owner.call(`BankReconciliation/${action}`, { accountId, side: 'Statement' })).items.map(({ id }: any) => id);
  await owner.call('BankReconciliation/Match', {
    accountId,
    lineIds: (await idsOf('GetOpenItems')).slice(0, 2),
    recordIds: [],
  });
  const others = [...(await idsOf('GetStatements')), ...(await idsOf('GetMatches')), ...(await idsOf('GetOpenItems'))];
  return [
    { id: cutover.id, of: 'financeImport' },
    ...[accountId, ...others].map((id) => ({ id })),
    ...(await plantBulk(owner, reviewer, mark)),
  ];
}
