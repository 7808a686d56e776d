import { afterAll, expect, test } from 'vitest';
import { statementIn } from '../support/accounting';
import { ACCOUNT, booksCast } from '../support/books';
import { APPLY, EXPENSE, REFUND } from '../support/finance-samples';
import { DONATION } from '../support/foundation';
import { CHANGE, input, on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { rowsOf } from '../support/samples';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

test('a year played through the API gives every figure to the fen', { timeout: 240_000 }, async () => {
  on('2026-01-01');
  const books = await booksCast(10_000_000);
  const { finance, officer, secretary, partner, staff, approve, takeUp, pay } = books;
  const education = await finance.call('Fund/Create', {
    name: '教育基金',
    openingBalance: 1_000_000,
    openingDate: '2026-01-01',
  });
  const forEducation = { capitalProperty: 'Finite', fundId: education.id };

  on('2026-02-10');
  await books.give({ incomeDate: '2026-02-10', totalIncomeMoney: 2_000_000, ...forEducation });

  on('2026-03-20');
  const e1 = await books.project([400_000, 200_000], 'External', {
    phases: [{ stage: 'ProgressReport', dueDate: '2026-07-15' }],
  });
  await finance.call('Project/SetFund', { projectId: e1, fundId: education.id });

  on('2026-04-10');
  const first = await approve(partner, ...(await books.application(e1, [200_000, 100_000])));
  await pay(await takeUp(EXPENSE), '2026-04-10');

  on('2026-05-12');
  const i1 = await books.project([500_000], 'Internal', { displayName: '助学金', endDate: '2026-12-31' });
  await finance.call('Project/SetFund', { projectId: i1, fundId: education.id });
  await books.give({
    incomeDate: '2026-05-12',
    incomeType: 'Material',
    bankAccount: null,
    totalIncomeMoney: 80_000,
    goods: [{ goods: '书包', quantity: 1000, unit: '个', unitPrice: 80, valuationBasis: '发票' }],
    ...forEducation,
  });
  expect(await books.overview()).toMatchObject({ awaiting: 80_000, stock: 0 });
  const bags = await takeUp('InventoryInForm');

  on('2026-06-15');
  const [line] = await books.linesOf(i1, [3500]);
  const stipends = Array.from({ length: 100 }, (_, no) => ({ ...line, summary: `学生${no + 1}` }));
  await pay(
    await approve(finance, EXPENSE, await books.spending(i1, [], { items: stipends, remark: '含寒假' })),
    '2026-06-15',
  );
  await approve(staff, 'InventoryOutForm', {
    purpose: 'Distribute',
    projectId: i1,
    recipient: '学校',
    items: [{ inventoryInItemId: bags.items[0].id, quantity: 600 }],
  });

  on('2026-07-20');
  const report = await approve(partner, ...input('progress', e1));
  expect((await report.get()).budgetUse).toContain('活动：预算 ¥400,000.00，已付 ¥200,000.00');
  const carried = await approve(partner, ...(await books.settlement(e1, first, [185_000, 95_000], 'CarryOver')));
  expect(await carried.get()).toMatchObject({ isApproved: true, spentMoney: 280_000, balanceMoney: 20_000 });

  on('2026-08-10');
  const change = await books.draft(partner, CHANGE, { sourceProjectId: e1, displayName: '追加', reason: '多一所学校' });
  const copy = await partner.call('ExternalProject/Get', { id: (await change.get()).targetExternalProjectId });
  copy.budgetItems[0].money = 450_000;
  await partner.call('ExternalProject/Update', { ...copy, endDate: '2026-12-15' });
  await change.submit();
  await change.pass();

  on('2026-09-10');
  const second = await approve(partner, ...(await books.application(e1, [250_000, 100_000])));
  await pay(await takeUp(EXPENSE), '2026-09-10');
  expect((await partner.call(`${APPLY}/GetAllApprovedUnSettlementList`)).items).toMatchObject([
    { id: second.id, installmentNo: 2, paidMoney: 350_000, settlementStatus: 'Unsettled' },
  ]);

  on('2026-12-18');
  const last = await approve(partner, ...(await books.settlement(e1, second, [255_000, 100_000], 'Refund')));
  expect(await last.get()).toMatchObject({ paidMoney: 350_000, carriedInMoney: 20_000, balanceMoney: 15_000 });
  expect((await partner.call(`${APPLY}/GetAllApprovedUnSettlementList`)).items).toEqual([]);
  await approve(partner, ...input('summary', e1));
  const closing = await books.draft(officer, ...input('close', e1, { surplusHandling: '已退回' }));
  await expect(closing.submit()).rejects.toThrow('结余 ¥15,000.00 还没有退回');
  expect((await takeUp(REFUND)).items).toMatchObject([{ money: 10_000 }, { money: 5000 }]);
  await closing.submit();
  await closing.pass();
  await approve(finance, EXPENSE, await books.spending(i1, [50_000]));

  // 250 gifts, in pairs that sum to 4,000.
  const gifts = Array.from({ length: 250 }, (_, no) => {
    const odd = 7.31 * (no >> 1);
    return `2026-${(no % 12) + 1}-5,捐赠人${no},${(no % 2 ? 2000 + odd : 2000 - odd).toFixed(2)},${ACCOUNT}`;
  });
  const { reportName } = await finance.upload(`${DONATION}/Import`, {
    'a.csv': ['日期,捐赠人,金额,收款账户', ...gifts].join('\n'),
  });
  const batch = await finance.call(`${DONATION}/StartBatchAudit`, { reportName });
  await passAll({ reviewers: [secretary] }, DONATION, batch.id);
  // The year fails the limit on management cost, so that takes a reason.
  await pay(await approve(finance, EXPENSE, books.cost(210_000, { overrunReason: '项目推迟' })), '2026-12-18');
  await pay(await approve(finance, EXPENSE, books.cost(12_000, { expenseType: 'FundraisingCost' })), '2026-12-18');
  await approve(finance, 'CapitalIncomeRecordFromOther', {
    incomeDate: '2026-12-18',
    summary: '利息',
    incomeCategory: 'Interest',
    totalIncomeMoney: 30_000,
    bankAccount: ACCOUNT,
  });

  const year = await books.overview();
  expect(year).toMatchObject({
    donations: 2_580_000,
    income: 2_610_000,
    charitable: 1_033_000,
    spending: 1_255_000,
    bank: { opening: 10_000_000, in: 2_545_000, out: 1_222_000, closing: 11_323_000 },
    stock: 32_000,
    awaiting: 0,
    netAssets: { restricted: 2_047_000, unrestricted: 9_308_000, total: 11_355_000 },
    unpaid: { count: 1, money: 50_000 },
    ratios: { base: 10_000_000, spendingPercent: 6, stillToSpend: 0, managementPercent: 13, isManagementMet: false },
  });
  expect((await statementIn(finance, 'Balance'))['净资产合计']).toEqual([10_000_000, 11_355_000]);
  expect([year.ratios.spendingRatio, year.ratios.managementRatio].map((ratio) => (ratio * 100).toFixed(2))).toEqual([
    '10.33',
    '16.73',
  ]);
  expect(await finance.call(`${DONATION}/GetDonationTotalMoney`, { isApproved: true })).toBe(2_580_000);
  expect(await finance.call('CapitalIncomeRecordFromOther/GetOtherTotalMoney')).toBe(30_000);
  expect(await closing.get()).toMatchObject({
    isApproved: true,
    paidMoney: 650_000,
    settledMoney: 635_000,
    refundMoney: 15_000,
    releasedMoney: 15_000,
  });
  expect(await partner.call('ExternalProjectReport/GetMacroscopic', { year: 2026 })).toMatchObject({
    paidMoney: 635_000,
    settledMoney: 635_000,
    unsettledMoney: 0,
  });
  expect((await finance.call('InventoryInForm/GetStock')).items).toMatchObject([
    { balance: 400, balanceMoney: 32_000 },
  ]);
  expect(await books.budgetOf(i1)).toMatchObject([
    { paidMoney: 350_000, committedMoney: 50_000, availableMoney: 100_000 },
  ]);

  expect((await finance.call(`${EXPENSE}/GetProjectReportList`, { year: 2026 })).items).toMatchObject([
    {
      id: e1,
      earmarkedIncome: 2_080_000,
      paidMoney: 650_000,
      refundMoney: 15_000,
      goodsMoney: 0,
      balanceMoney: 15_000,
    },
    { id: i1, budgetMoney: 500_000, paidMoney: 350_000, goodsMoney: 48_000, balanceMoney: 150_000 },
  ]);
  expect(await finance.call(`${EXPENSE}/GetProjectRepprtDetailList`, { projectId: i1, year: 2026 })).toMatchObject({
    totalCount: 101,
    totalMoney: -398_000,
  });
  const countIn = async (action: string, query: object) =>
    (await finance.call(`${EXPENSE}/${action}`, query)).totalCount;
  const details = [
    { itemName: '人员' },
    { summary: '书包' },
    { minAmount: 48_000, maxAmount: 100_000 },
    { projectType: 'External' },
    { remark: '寒假' },
  ];
  expect(await Promise.all(details.map((query) => countIn('GetProjectRepprtDetailList', query)))).toEqual([
    3, 1, 3, 6, 100,
  ]);
  const kinds = [
    { projectType: 'Internal' },
    { projectSeriesId: books.projectSeriesId },
    { projectSeriesId: e1 },
    { projectName: 'zxj' },
  ];
  expect(await Promise.all(kinds.map((query) => countIn('GetProjectReportList', query)))).toEqual([1, 2, 0, 1]);
  const external = await finance.call(`${EXPENSE}/GetExpenseRecordDetailByYear`, { year: 2026, isInternal: false });
  expect([external.totalMoney, external.months[3].byCategory]).toEqual([
    650_000,
    { ActivityCost: 200_000, PersonnelSalary: 100_000 },
  ]);
  expect(await finance.call('Fund/GetStatement', { id: education.id, year: 2026 })).toMatchObject({
    opening: 1_000_000,
    received: 2_080_000,
    giftCount: 2,
    spent: 1_033_000,
    other: 0,
    closing: 2_047_000,
    closingGoods: 32_000,
  });
  const [header, ...rows] = rowsOf(await finance.download('Ledger/Export', { group: 'Out' }));
  expect(rows.reduce((sum, row) => sum + row[header!.indexOf('减少')], 0)).toBe(1_222_000);
  expect(await books.overview(2027)).toMatchObject({
    bank: { opening: 11_323_000 },
    ratios: { base: 11_355_000, stillToSpend: 681_300 },
  });
  expect((await partner.call(`${EXPENSE}/GetAll`)).items.map(({ totalMoney }: any) => totalMoney)).toEqual([
    350_000, 300_000,
  ]);
  expect(await books.problems()).toEqual([]);
});
