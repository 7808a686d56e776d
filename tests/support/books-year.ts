import { expect } from 'vitest';
import { reportIn } from './accounting';
import { PLATFORM_SETTLEMENT, wechatBill } from './bills';
import { ACCOUNT, booksCast } from './books';
import { EXPENSE, REFUND } from './finance-samples';
import { on } from './project-cast';
import { passAll } from './projects';
import { newCard, RUN, runsOf, runWith } from './runs';

const restricted = ({ id }: { id: string }) => ({ capitalProperty: 'Finite', fundId: id });

/** A made-up year. The books open in 2025 with 6,000 more, which that year pays out and 2026 gets back. */
export async function playYear(grantsAsAdvances: boolean) {
  on('2026-01-01');
  const books = await booksCast(0);
  const { finance, secretary, partner, staff, officer, approve, takeUp, pay } = books;
  const opened = (openingBalance: number) => ({ openingBalance, openingDate: '2025-01-01' });
  await finance.call('Books/SetPolicy', { grantsAsAdvances });
  await finance.call('BankAccount/Update', { ...books.account, ...opened(3_006_000) });
  const school = await finance.call('Fund/Create', { name: '助学', paysOverhead: true, ...opened(556_000) });
  const relief = await finance.call('Fund/Create', { name: '救灾', ...opened(50_000) });
  const newAccount = (name: string, kind: string) =>
    finance.call('BankAccount/Create', { name, accountNo: name, kind });
  const [wechat, investment] = [await newAccount('微信支付', 'Platform'), await newAccount('理财', 'Investment')];
  const earlier = await approve(finance, EXPENSE, books.cost(6000, { fundId: school.id }));
  await pay(earlier, '2025-11-01');

  const give = (date: string, donatorName: string, totalIncomeMoney: number, more = {}) => (
    on(date),
    books.give({ incomeDate: date, donatorName, donatorType: 'Organization', totalIncomeMoney, ...more })
  );
  const spend = async (date: string, input: object) => (on(date), pay(await approve(finance, EXPENSE, input), date));
  const receive = (date: string, incomeCategory: string, totalIncomeMoney: number, more = {}) => (
    on(date),
    approve(finance, 'CapitalIncomeRecordFromOther', {
      incomeDate: date,
      summary: '到账',
      incomeCategory,
      totalIncomeMoney,
      bankAccount: ACCOUNT,
      ...more,
    })
  );
  async function settleBill(date: string, count: number, options: object) {
    const trades = Array.from({ length: count }, (_, no) => ({
      date,
      serialNo: `${count}0000${no}`,
      money: 50,
      fee: 0.3,
    }));
    const where = { accountId: wechat.id, toAccountId: books.account.id, ...options };
    const { id } = await finance.upload(`${PLATFORM_SETTLEMENT}/Import`, { 账单: wechatBill(trades) }, where);
    await finance.call(`${PLATFORM_SETTLEMENT}/StartAudit`, { id });
    await passAll({ reviewers: [secretary] }, PLATFORM_SETTLEMENT, id);
  }
  async function funded(projectId: string) {
    await finance.call('Project/SetFund', { projectId, fundId: school.id });
    return projectId;
  }

  await give('2026-01-15', '甲公司', 1_000_000, restricted(school));
  await give('2026-02-10', '乙公司', 300_000);
  on('2026-03-06');
  await settleBill('2026-03-05', 1000, { payoutMode: 'Once' });
  await give('2026-03-20', '乙公司', -10_000);
  const e = await funded(await books.project([400_000], 'External', { displayName: '项目 E' }));
  const budgetItems = [
    { itemName: '助学金', expenseCategory: 'Grant', money: 300_000 },
    { itemName: '人员', expenseCategory: 'PersonnelSalary', money: 100_000 },
  ];
  const i = await funded(
    await books.project([], 'Internal', { displayName: '项目 I', endDate: '2026-12-31', budgetItems }),
  );
  on('2026-04-01');
  const grant = await approve(partner, ...(await books.application(e, [400_000])));
  await pay(await takeUp(EXPENSE), '2026-04-01');
  const goods = [{ goods: '书包', quantity: 1000, unit: '个', unitPrice: 80, valuationBasis: '发票' }];
  await give('2026-05-10', '丙公司', 80_000, {
    incomeType: 'Material',
    bankAccount: null,
    goods,
    ...restricted(school),
  });
  const bags = (await takeUp('InventoryInForm')).items[0].id;
  await spend('2026-05-20', await books.spending(i, [10_000], { isForStock: true }));
  const bought = (await takeUp('InventoryInForm', { keeperUserId: staff.id })).items[0].id;
  on('2026-06-01');
  const items = [
    { inventoryInItemId: bags, quantity: 600 },
    { inventoryInItemId: bought, quantity: 1 },
  ];
  await approve(staff, 'InventoryOutForm', { purpose: 'Distribute', projectId: i, recipient: '学校', items });
  const [line] = await books.linesOf(i, [1500]);
  const stipends = Array.from({ length: 100 }, (_, no) => ({
    ...line,
    summary: `学生${no}`,
  }));
  await spend('2026-06-15', await books.spending(i, [], { payeeName: '王小花', items: stipends }));
  await spend('2026-08-10', books.cost(5000, { payeeKind: 'Self' }));
  await spend('2026-09-09', books.cost(8000, { expenseType: 'FundraisingCost' }));
  await receive('2026-09-20', 'Government', 100_000, restricted(school));
  on('2026-10-10');
  await approve(finance, REFUND, { expenseRecordId: earlier.id, items: [{ money: 6000 }] });
  on('2026-11-01');
  await approve(finance, 'BankTransfer', {
    summary: '理财',
    fromAccountId: books.account.id,
    toAccountId: investment.id,
    money: 500_000,
  });
  on('2026-12-05');
  const [service, input] = await books.settlement(e, grant, [370_000], 'Refund');
  await approve(partner, service, { ...input, endDate: '2026-12-05' });
  await takeUp(REFUND);
  on('2026-12-10');
  await approve(staff, 'InventoryOutForm', {
    purpose: 'WriteOff',
    recipient: '仓库',
    items: [{ inventoryInItemId: bags, quantity: 50 }],
  });
  on('2026-12-15');
  const release = await approve(finance, 'FundRelease', { fundId: relief.id, money: 50_000, reason: '捐赠人来函' });
  await give('2026-12-18', '丁公司', 60_000, { capitalProperty: 'Finite', usableFromDate: '2027-01-01' });
  await receive('2026-12-21', 'Interest', 9000);
  await receive('2026-12-21', 'Investment', 2000);

  on('2026-12-28');
  const [runs, month] = [runsOf(books), '2026-12'];
  const sheet = `姓名,应发合计,养老,个税,单位社保,银行卡号\n测officer,100000,12000,3000,25000,${newCard()}`;
  await finance.upload('PayrollOfSelf/Import', { 工资表: sheet }, { month });
  for (const [part, money] of Object.entries({ PayrollAssign: 100_000, SocialSecurityAssign: 25_000 }))
    await finance.call(`${part}/Create`, {
      month,
      userId: officer.id,
      items: [{ projectId: i, money: money * 0.6 }, { money: money * 0.4 }],
    });
  const requisition = await finance.call('PayrollRequisition/Create', { month });
  for (const { id } of requisition.expenses) await runs.approveDraft(id);
  const payroll = await runs.made('CreateForPayroll', { requisitionId: requisition.id });
  await payroll.bankFile();
  await payroll.record();
  const [tax, insurance] = (await finance.call(`${RUN}/GetAll`, { kind: 'Withheld', sorting: 'id' })).items;
  await runWith(books, insurance).record();
  on('2026-12-31');
  await settleBill('2026-12-31', 40, { payoutMode: 'None' });
  return { ...books, school, relief, release, investment, tax: runWith(books, tax), payroll };
}

/** Opening, debits, credits and closing, with grants as cost. */
export const TRIAL = {
  1002: [3_000_000, 1_556_700, 1_205_000, 3_351_700],
  1009: [0, 52_000, 50_012, 1988],
  1101: [0, 500_000, 0, 500_000],
  1201: [0, 90_000, 62_000, 28_000],
  2204: [0, 125_000, 125_000, 0],
  2206: [0, 0, 3000, -3000],
  2209: [0, 12_000, 12_000, 0],
  3101: [-2_400_000, 0, 50_000, -2_450_000],
  3102: [-600_000, 50_000, 0, -550_000],
  3201: [0, 0, 6000, -6000],
  4101: [0, 10_000, 1_492_000, -1_482_000],
  4401: [0, 0, 100_000, -100_000],
  4601: [0, 0, 2000, -2000],
  4901: [0, 0, 9000, -9000],
  5101: [0, 683_000, 30_000, 653_000],
  5301: [0, 55_000, 0, 55_000],
  5401: [0, 8312, 0, 8312],
  5501: [0, 4000, 0, 4000],
};

const PUBLIC_RULE = {
  name: '公募',
  canRaisePublicly: true,
  publicSpendingPercent: 70,
  publicManagementPercent: 10,
  exemptBelow: 200_000,
  tiers: [{ fromMoney: 0, spendingPercent: 8, managementPercent: 20 }],
};

export async function expectRatios(year: Awaited<ReturnType<typeof playYear>>) {
  const { finance } = year;
  const { netAssets, ratios } = await year.overview();
  expect([netAssets.total, ratios.losses, ratios.fundraising.cost]).toEqual([3_878_688, 4000, 8312]);
  expect([ratios.spendingRatio, ratios.managementRatio].map((ratio) => (ratio * 100).toFixed(2))).toEqual([
    '21.77',
    '8.19',
  ]);
  await year.foundation.admin.call('RatioRule/Create', { ...PUBLIC_RULE, year: 2027 });
  // The gift that may be used from 2027 is that year's income.
  const basesIn = async (one: number) => (await finance.call('Ledger/GetOverview', { year: one })).ratios;
  expect(await basesIn(2027)).toMatchObject({ base: 1_533_000, fundraising: { base: 1_482_000, percent: 3 } });
  expect((await basesIn(2028)).base).toBe(60_000);
}

export async function expectAnnualReport(finance: any) {
  const report = await reportIn(finance);
  expect(report.gifts!.slice(0, 5)).toEqual([
    ['本年捐赠收入', 1_402_000, 80_000, 1_482_000],
    ['来自境内的捐赠', 1_402_000, 80_000, 1_482_000],
    ['其中：境内自然人', 52_000, 0, 52_000],
    ['其中：境内法人或者其他组织', 1_350_000, 80_000, 1_430_000],
    ['来自境外的捐赠', 0, 0, 0],
  ]);
  expect(report.largeGifts).toEqual([
    ['甲公司', 1_000_000, 0, 1_000_000, '助学'],
    ['乙公司', 290_000, 0, 290_000, '不限定用途'],
    ['丙公司', 0, 80_000, 80_000, '助学'],
  ]);
  expect(report.ratios).toEqual([
    ['上年末净资产', 3_000_000, null, null],
    ['本年度总支出', 720_312, null, null],
    ['用于慈善活动的支出', 653_000, 21.77, '不低于基数的 8%，已达标'],
    ['管理费用（含资产减值损失）', 59_000, 8.19, '低于 ¥200,000.00，不受比例限制'],
    ['其中：报表的管理费用', 55_000, 7.64, null],
    ['其他支出', 8312, null, null],
    ['其中：募捐成本', 8312, null, expect.stringContaining('未经核实')],
    ['支付给员工以及为员工支付的现金', 122_000, null, null],
    ['本年度实际收入合计', 1_593_000, null, null],
    ['按可用年度调整后的本年度总收入', 1_533_000, null, null],
  ]);
  expect(report.projects!.map(([name, , , shared, cost, why]) => [name, shared, cost, why])).toEqual([
    ['项目 E', 1_080_000, 370_000, '支出'],
    ['项目 I', 1_080_000, 283_000, '支出'],
    ['合计', null, 653_000, null],
  ]);
  expect(report.majorProjects).toEqual([
    ['项目 E', 0, 0, 0, 370_000, 0, 0, 370_000],
    ['项目 I', 0, 208_000, 75_000, 0, 0, 0, 283_000],
  ]);
  expect(report.largePayees).toEqual([['项目 E', '甲社工', 370_000, 56.66, '项目资助']]);
  expect(report.balances).toEqual([]);
  expect(report.balance).toContainEqual(['资产总计', 3_000_000, 3_881_688]);

  const { tables } = await finance.call('AnnualReport/Get', { year: 2026 });
  expect(tables.find(({ key }: any) => key === 'largeGifts').note).toContain('74,100.00');
  for (const { key, rows } of tables.filter(({ part }: any) => part !== 'Statements'))
    for (const { value, lines } of rows.flat().filter((cell: any) => cell.lines)) {
      const { debit, credit } = await finance.call('Books/GetLines', lines);
      expect(Math.abs(debit - credit), key).toBe(value);
    }
}
