import * as xlsx from '@e965/xlsx';
import { describe, expect, onTestFinished, test } from 'vitest';
import { chinaDate } from '@/domain/values/dates';
import { expectBalanced, reportIn, statementIn } from '../support/accounting';
import { callOf, publishedCall } from '../support/calls';
import { CUTOVER, midYear, workbookOf, type Sheets } from '../support/cutover';
import { EXPENSE, REFUND, SETTLEMENT } from '../support/finance-samples';
import { DONATION, gift, newFoundation, PLATFORM } from '../support/foundation';
import { input, on } from '../support/project-cast';
import { approved, passAll } from '../support/projects';
import { clock } from '../support/server';
import { problemsIn } from '../support/tables';

async function movingIn() {
  const home = await newFoundation();
  const finance = (await home.hire('finance', ['财务'])).with(PLATFORM);
  const secretary = (await home.hire('secretary', ['秘书长'])).with(PLATFORM);
  const send = (sheets: Sheets | Buffer, options = {}) =>
    finance.upload(
      `${CUTOVER}/Import`,
      { '旧账.xlsx': Buffer.isBuffer(sheets) ? sheets : workbookOf(sheets) },
      { cutoverDate: '2026-06-30', ...options },
    );
  async function approve(id: string) {
    await finance.call(`${CUTOVER}/StartAudit`, { id });
    await passAll({ reviewers: [secretary] }, CUTOVER, id);
  }
  const problems = () => problemsIn(home.tenantId);
  return {
    home,
    finance,
    secretary,
    send,
    approve,
    problems,
    overview: () => finance.call('Ledger/GetOverview', { year: 2026 }),
  };
}

test('one workbook and one approval bring in the books, and sending it again adds nothing', async () => {
  const { home, finance, secretary, send, approve, overview, problems } = await movingIn();
  const series = await home.admin.call('ProjectSeries/Create', { title: '征集' });
  // A stranger's application under the partner's name is not the partner.
  await (await publishedCall(home.admin, callOf(series.id))).start('示例社工中心');
  expect(await send(midYear(), { preview: true })).toMatchObject({
    imported: false,
    rows: [],
    problems: [],
    totalCount: 14,
    openings: [{ opening: 899_000 }, { opening: 1000 }, { name: '助学基金', opening: 200_000 }],
  });
  const { id } = await send(midYear());
  expect(await send(midYear())).toMatchObject({ imported: false, id });
  expect((await overview()).netAssets.total).toBe(0);
  expect((await secretary.call(`${CUTOVER}/GetRows`, { id, sheet: 'projects' })).items[1].values).toMatchObject({
    displayName: '乡村阅读',
    money: '¥50,000.00',
  });

  await approve(id);
  expect((await home.admin.with(PLATFORM).call('OrganizationUnit/GetAll')).items).toContainEqual(
    expect.objectContaining({ displayName: '示例社工中心', status: 'Active' }),
  );
  expect(await overview()).toMatchObject({
    donations: 120_200,
    income: 120_500,
    charitable: 60_000,
    spending: 70_000,
    bank: { opening: 900_000, closing: 950_500 },
    stock: 4000,
    netAssets: { restricted: 240_000, total: 954_500 },
    ratios: { base: 904_000 },
  });
  const { items: gifts } = await finance.call(`${DONATION}/GetAll`, { isApproved: true });
  expect(gifts.map(({ code }: any) => code.slice(-1))).toEqual(['3', '2', '1']);
  expect((await finance.call(`${DONATION}/GetLogs`, { id: gifts[0].id })).items).toMatchObject([
    { kind: 'Pass', userName: '测secretary', detail: expect.stringMatching(/^随财务数据导入 QY-/) },
  ]);
  expect((await finance.call(`${EXPENSE}/GetAll`, { isPaid: true })).totalCount).toBe(2);

  const [project] = (await secretary.call('Project/GetAll', { projectType: 'External' })).items;
  const { budget, duties, money } = await secretary.call('Project/GetWorkspace', { projectId: project.id });
  expect(project).toMatchObject({
    contractNo: 'HT-1',
    titles: { fundId: '助学基金', organizationUnitId: '示例社工中心' },
  });
  expect(budget).toMatchObject([{ paidMoney: 150_000, availableMoney: 50_000 }, { paidMoney: 10_000 }]);
  expect(money).toMatchObject({ settled: 100_000, unsettled: 60_000 });
  expect(duties[0]).toMatchObject({ month: '2026-06' });
  expect(await problems()).toEqual([]);

  expect(await send(midYear())).toMatchObject({ imported: false, id: null, counts: { Exist: 14 } });
  await expect(secretary.call(`${CUTOVER}/Void`, { id, opinion: '导错了' })).rejects.toThrow(/^409 .*不能整个作废/);
  await secretary.call(`${DONATION}/Void`, { id: gifts[0].id, opinion: '重复' });
  expect((await finance.call('AuditInbox/GetAll', { box: 'Mine' })).items).toMatchObject([{ auditPhase: 'Approved' }]);
  expect((await home.admin.call(`${CUTOVER}/GetStatus`, { audit: id })).seal.problem).toBeNull();
  expect((await send(midYear(), { cutoverDate: '2026-07-31' })).problems).toEqual([
    expect.stringContaining('已经按 2026-06-30 启用'),
  ]);
});

const faulty = await movingIn();

test.each<[string, number, number, unknown, string]>([
  ['本年捐赠', 2, 0, '2026-07-01', '日期应在 2026-01-01 到 2026-06-30 之间'],
  ['本年捐赠', 1, 4, '没有的基金', '资金“没有的基金”'],
  ['本年捐赠', 2, 2, -500, '请填写“原捐赠日期”'],
  ['本年捐赠', 2, 3, '物资', '不收物资'],
  ['本年支出', 1, 5, '交通', '预算项应是图书、人员之一'],
  ['本年支出', 2, 2, 1.234, '最多两位小数'],
  ['在执行项目', 1, 9, 50_000, '合计 ¥60,000.00 还少'],
  ['在执行项目', 2, 9, 50_001, '超过了预算'],
  ['在执行项目', 2, 4, '2027-01-01', '结束日期与这个项目的第一行'],
  ['限定性资金', 1, 1, 30_000, '年初余额是 -¥10,000.00'],
  ['限定性资金', 1, 1, 2_000_000, '超过了账户里还没有归属的钱'],
  ['以前年度', 1, 0, 2026, '须早于'],
])('%s row %i column %i as %s is named, and nothing is kept', async (sheet, row, column, value, cause) => {
  const sheets = midYear();
  sheets[sheet]![row]![column] = value;
  const report = await faulty.send(sheets);
  expect(report).toMatchObject({ imported: false, id: null });
  expect(report.rows[0]).toMatchObject({ rowNo: row + 1, message: expect.stringContaining(cause) });
  expect((await faulty.finance.call('Fund/GetAll')).totalCount).toBe(2);
});

test('what was entered after the upload stops the approval, and none of the workbook is booked', async () => {
  const { finance, send, approve, overview } = await movingIn();
  const { id } = await send(midYear());
  await finance.call(`${DONATION}/Create`, gift());
  await expect(approve(id)).rejects.toThrow(/^409 .*1 条没有通过审批的捐赠收入/);
  expect((await overview()).netAssets.total).toBe(0);
  await finance.call(`${CUTOVER}/Withdraw`, { id });
  await finance.call(`${CUTOVER}/Delete`, { id });
  expect((await finance.call(`${CUTOVER}/GetAll`)).totalCount).toBe(0);
});

test('the template imports once a sheet is filled in, and needs a date that has come', async () => {
  const { finance, send } = faulty;
  const template = await finance.download(`${CUTOVER}/DownloadTemplate`);
  await expect(send(template)).rejects.toThrow(/^400 .*没有可以导入的行/);
  const book = xlsx.read(template);
  xlsx.utils.sheet_add_aoa(book.Sheets['账户']!, [['基本户', null, null, '1', 5]], { origin: 'A2' });
  const filled = xlsx.write(book, { type: 'buffer' });
  expect(await send(filled, { preview: true })).toMatchObject({ totalCount: 1, openings: [{ opening: 5 }] });
  await expect(send(filled, { cutoverDate: undefined })).rejects.toThrow(/^400 启用日期不能为空/);
  await expect(send(filled, { cutoverDate: '2199-01-01' })).rejects.toThrow(/^400 .*还没有到/);
});

describe('after the cut-over', async () => {
  const { home, finance, secretary, send, approve, overview, problems } = await movingIn();
  await approve((await send(midYear())).id);
  const officer = (await home.hire('officer', ['项目官员'])).with(PLATFORM);
  const byFinance = { author: finance, reviewers: [secretary] };
  const byAdmin = { author: home.admin.with(PLATFORM), reviewers: [officer, finance, secretary] };
  const [{ id: projectId }] = (await finance.call('Project/GetAll')).items;
  const workspace = () => finance.call('Project/GetWorkspace', { projectId });
  const [books, staff] = (await workspace()).budget.map(({ id }: any) => id);
  const balances = async () => {
    const { bank, funds } = await overview();
    return [bank.closing, ...funds.map(({ money }: any) => money)];
  };

  test('a record of an earlier day counts in its year, and moves no balance or payment that was stated', async () => {
    clock.time = new Date('2026-07-15T10:00:00+08:00');
    onTestFinished(() => void (clock.time = null));
    const [before, { income }] = [await balances(), await overview()];
    const forgotten = await approved(byFinance, DONATION, gift({ incomeDate: '2026-05-05', totalIncomeMoney: 700 }));
    const paid = await approved(byFinance, EXPENSE, {
      payeeName: '示例社工中心',
      payeeBankAccount: '1',
      expenseType: 'BusinessActivityCost',
      projectId,
      items: [{ budgetItemId: books, money: 300 }],
    });
    await finance.call(`${EXPENSE}/SavePayDate`, { id: paid.id, payDate: '2026-06-30' });
    expect(await balances()).toEqual(before);
    expect((await overview()).income).toBe(income + 700);
    expect((await workspace()).budget[0].paidMoney).toBe(150_000);

    // A correction in a later month, and the void of a row of the workbook, leave them as they are too.
    await finance.call('Ledger/CloseThrough', { month: '2026-06' });
    const [listed] = (await finance.call(`${DONATION}/GetAll`, { donatorName: '张三', totalIncomeMoney: 20_000 }))
      .items;
    for (const [service, { id }] of [
      [DONATION, forgotten],
      [DONATION, listed],
      [EXPENSE, paid],
    ])
      await secretary.call(`${service}/Void`, { id, opinion: '记重了' });
    expect(await balances()).toEqual(before);
    expect((await overview()).income).toBe(income - 20_000);
    const [{ id: accountId, balance }] = (await finance.call('BankAccount/GetAll', { name: '基本户' })).items;
    const statement = { 'a.csv': `日期,收入,支出,余额\n2026-07-02,,1,${balance - 1}` };
    await finance.upload('BankReconciliation/ImportStatement', statement, { accountId });
    expect(
      await finance.call('BankReconciliation/GetReconciliation', { accountId, date: chinaDate(new Date()) }),
    ).toMatchObject({
      difference: 0,
      openingGap: 0,
      receiptsInTransit: { count: 0 },
      paymentsInTransit: { count: 0 },
    });

    await approved(byFinance, DONATION, gift({ incomeDate: '2026-07-01', totalIncomeMoney: 5 }));
    expect((await balances())[0]).toBe(before[0] + 5);
    expect(await problems()).toEqual([]);
  });

  test('what a partner held is settled and refunded, and its project closes', async () => {
    const back = (money: number) => approved(byFinance, REFUND, { projectId, items: [{ budgetItemId: books, money }] });
    const settle = (amounts: number[], balanceHandling: string) =>
      approved(byAdmin, SETTLEMENT, {
        displayName: '启用前的拨款',
        projectId,
        startDate: '2026-01-01',
        endDate: '2026-09-30',
        details: [books, staff].map((budgetItemId, index) => ({ budgetItemId, money: amounts[index] })),
        balanceHandling,
      });
    await expect(back(60_000.01)).rejects.toThrow('没有花完的只有 ¥60,000.00');
    await back(1000);
    await expect(settle([59_000, 1], 'TopUp')).rejects.toThrow(/^400 实支比手上的钱多 ¥1.00/);
    expect(await settle([20_000, 1000], 'CarryOver')).toMatchObject({ carriedInMoney: 59_000, balanceMoney: 38_000 });
    await settle([30_000, 3000], 'Refund');

    const [draft] = (await finance.call(`${REFUND}/GetAll`, { auditPhase: 'Draft', sorting: 'id desc' })).items;
    expect(draft).toMatchObject({ totalMoney: 5000, expenseRecordId: expect.any(String) });
    await finance.call(`${REFUND}/StartAudit`, { id: draft.id });
    await passAll(byFinance, REFUND, draft.id);
    expect(await workspace()).toMatchObject({
      money: { settled: 154_000, unsettled: 0 },
      budget: [{ paidMoney: 140_000 }, { paidMoney: 14_000 }],
    });
    await approved(byAdmin, ...input('summary', projectId));
    await approved(byAdmin, ...input('close', projectId, { surplusHandling: '已退回' }));
    expect((await workspace()).project.stage).toBe('Closed');
    expect(await problems()).toEqual([]);
  });
});

test("a fund's report moves no more between lines than its own year paid", async () => {
  const { home, finance, secretary, send, approve } = await movingIn();
  const sheets = midYear();
  // Of the 60,000 that the partner holds for books, 10,000 was paid this year.
  sheets.本年支出![1]![2] = 10_000;
  await approve((await send(sheets)).id);
  const [{ id: projectId, fundId }] = (await finance.call('Project/GetAll')).items;
  const [, staff] = (await finance.call('Project/GetWorkspace', { projectId })).budget;
  const officer = (await home.hire('officer', ['项目官员'])).with(PLATFORM);
  await approved({ author: home.admin.with(PLATFORM), reviewers: [officer, finance, secretary] }, SETTLEMENT, {
    displayName: '启用前的拨款',
    projectId,
    startDate: '2026-01-01',
    endDate: '2026-09-30',
    details: [{ budgetItemId: staff.id, money: 25_000 }],
    balanceHandling: 'CarryOver',
  });
  for (const year of [2026, undefined])
    expect(await finance.call('Fund/GetStatement', { id: fundId, year })).toMatchObject({
      spent: 10_000,
      uses: [{ use: '人员', money: 10_000 }],
    });
});

test('what a partner was paid before the cut-over is a grant, in the cash flows and as a related dealing', async () => {
  const { finance, send, approve } = await movingIn();
  await approve((await send(midYear())).id);
  await finance.call('RelatedParty/Create', { name: '示例社工中心', type: 'Organization', relation: 'Founder' });
  expect(await statementIn(finance, 'CashFlow')).toMatchObject({
    提供捐赠或者资助支付的现金: [60_000, 0],
    '购买商品、接受服务支付的现金': [10_000, 0],
  });
  expect((await reportIn(finance)).dealings).toEqual([['示例社工中心', '提供资助', 60_000]]);
});

test("a correction after the cut-over's year has closed leaves the next year's opening, and moves no cash", async () => {
  onTestFinished(() => void (clock.time = null));
  on('2026-07-05');
  const { finance, secretary, send, approve, problems, overview } = await movingIn();
  await approve((await send(midYear())).id);
  on('2027-01-10');
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  for (const [service, filter] of [
    [DONATION, { donatorName: '张三' }],
    [EXPENSE, { payeeName: '示例物业' }],
  ] as const) {
    const [{ id }] = (await finance.call(`${service}/GetAll`, filter)).items;
    await secretary.call(`${service}/Void`, { id, opinion: '更正' });
  }
  const year = { year: 2027 };
  expect(await statementIn(finance, 'Balance', year)).toMatchObject({
    货币资金: [950_500, 950_500],
    净资产合计: [954_500, 954_500],
  });
  expect(Object.values(await statementIn(finance, 'CashFlow', year)).filter(([money]) => money)).toEqual([]);
  const bank = { opening: 950_500, in: 0, out: 0, closing: 950_500 };
  expect(await finance.call('Ledger/GetOverview', year)).toMatchObject({ priorYears: 0, bank });
  const report = await finance.call('BankReconciliation/GetBankReconciliationIncomeReport', year);
  expect(report).toMatchObject({ ...bank, opening: 949_300, closing: 949_300, broughtIn: 0 });
  await expectBalanced(finance, year);
  expect(await problems()).toEqual([]);

  for (const month of ['2026-11', null]) {
    await secretary.call('Ledger/CloseThrough', { month, reason: '更正' });
    const closing = { closing: 950_500 };
    expect(await overview()).toMatchObject({ income: 100_500, spending: 60_000, bank: closing });
    expect(await finance.call('Ledger/GetOverview', year)).toMatchObject({ priorYears: 0, bank });
    expect(Object.values(await statementIn(finance, 'CashFlow', year)).filter(([money]) => money)).toEqual([]);
    expect((await statementIn(finance, 'Balance', { year: 2026, month: 6 }))['货币资金']![1]).toBe(950_500);
    await expectBalanced(finance);
    expect(await problems()).toEqual([]);
  }
});
