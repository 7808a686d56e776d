import { expect, test } from 'vitest';
import { DONATION, gift, newFoundation, PLATFORM, tasksOf } from '../support/foundation';
import { approved, newProject } from '../support/projects';
import { rowsOf } from '../support/samples';

const EXPENSE = 'CapitalExpenseRecordAppservice';
const foundation = await newFoundation();
const hire = async (name: string, role: string) => (await foundation.hire(name, [role])).with(PLATFORM);
const [finance, secretary] = [await hire('finance', '财务'), await hire('secretary', '秘书长')];
const [officer, staff] = [await hire('officer', '项目官员'), await hire('staff', '员工')];
const { id: projectSeriesId } = await foundation.admin.call('ProjectSeries/Create', { title: '系列' });
const cast = { author: foundation.admin, reviewers: [officer, finance, secretary], projectSeriesId };
const [first, second] = [
  await newProject(cast, 'Internal'),
  await newProject(cast, 'Internal', { displayName: '乡村阅读' }),
];
await approved(
  { author: finance, reviewers: [secretary] },
  DONATION,
  gift({ incomeDate: '2024-01-05', incomeType: 'Cash' }),
);

const pay = (month: string, { id }: { id: number }, more = {}) =>
  finance.call('PayrollOfSelf/Create', { month, userId: id, grossMoney: 10_000, ...more });
const assign = (month: string, items: object[], service = 'PayrollAssign') =>
  finance.call(`${service}/Create`, { month, userId: officer.id, items });
const amounts = ({ items }: any) => items.map(({ money }: any) => money);

test('pay is entered once a month, nets its deductions, and is seen only with its permission', async () => {
  const made = await pay('2025年1月', staff, { grossMoney: 7654.32, deductionMoney: 1000.1 });
  expect(made).toMatchObject({ month: '2025-01', netMoney: 6654.22, caption: '测staff 2025年1月' });
  await expect(pay('2025-01', staff)).rejects.toThrow(/^409 .*已经登记过/);
  await expect(pay('2025-01', officer, { deductionMoney: 10_000.01 })).rejects.toThrow(/^400 扣款/);
  for (const who of [staff, officer]) {
    for (const call of ['Get', 'GetAll', 'GetForEdit', 'GetHistory', 'GetSummary', 'Export'])
      await expect(who.call(`PayrollOfSelf/${call}`, { id: made.id })).rejects.toThrow(/^403/);
    expect((await who.call('Search/GetAll', { keyword: '2025年1月' })).records).toEqual([]);
  }

  const partnerPay = (organizationUnitId: number) =>
    finance.call('PayrollOfPartner/Create', {
      month: '2025-01',
      organizationUnitId,
      grossMoney: 50,
      deductionMoney: 8,
    });
  const unitId = await foundation.addPartnerUnit();
  expect(await partnerPay(unitId)).toMatchObject({ netMoney: 42 });
  await expect(partnerPay(unitId)).rejects.toThrow(/^409 .*已经登记过/);
  const { organizationUnit } = await finance.call('Session/GetCurrentLoginInformations');
  await expect(partnerPay(organizationUnit.id)).rejects.toThrow(/^400 .*员工工资/);
});

test('an assignment adds up to its source to the fen, and keeps doing so', async () => {
  const thirds = [{ projectId: first, weight: 1 }, { projectId: second, weight: 1 }, { weight: 1 }];
  await expect(assign('2025-02', thirds)).rejects.toThrow(/^400 .*没有应发/);
  const source = await pay('2025-02', officer, { socialSecurityMoney: 3000 });
  await expect(assign('2025-02', [{ money: 9999.99 }])).rejects.toThrow(
    '400 分摊合计 ¥9,999.99，比应发 ¥10,000.00 少 ¥0.01',
  );
  await expect(assign('2025-02', [{ money: 10_001 }, { money: -1 }])).rejects.toThrow(/^400 第 2 行/);
  const split = await assign('2025-02', thirds);
  expect(amounts(split)).toEqual([3333.34, 3333.33, 3333.33]);
  expect(String(rowsOf(await finance.download('PayrollAssign/Export')))).toMatch(
    /课后陪伴 1 ¥3,333.34；乡村阅读.*管理费用/,
  );
  await expect(assign('2025-02', thirds)).rejects.toThrow(/^409 .*已有工资分摊/);
  await assign('2025-02', [{ projectId: first, money: 1000 }, { money: 2000 }], 'SocialSecurityAssign');

  await expect(finance.call('PayrollOfSelf/Update', { ...source, socialSecurityMoney: 2999 })).rejects.toThrow(
    /^400 .*多 ¥1.00/,
  );
  await finance.call('PayrollOfSelf/Update', { ...source, grossMoney: 100.01 });
  expect(amounts(await finance.call('PayrollAssign/Get', { id: split.id }))).toEqual([33.34, 33.34, 33.33]);
  await expect(finance.call('PayrollOfSelf/Delete', { id: source.id })).rejects.toThrow(/^409 .*工资分摊/);

  expect(await finance.call('PayrollOfSelf/CopyLastMonth', { month: '2025-03' })).toBe(1);
  expect((await finance.call('PayrollAssign/GetAll', { month: '2025-03' })).items.map(amounts)).toEqual([
    [33.34, 33.34, 33.33],
  ]);
  await expect(finance.call('PayrollOfSelf/CopyLastMonth', { month: '2025-03' })).rejects.toThrow(/^409 .*都已登记/);
});

test('a requisition drafts a nameless expense for each project, and locks its month', async () => {
  const month = '2026-05';
  await expect(finance.call('PayrollRequisition/Create', { month })).rejects.toThrow(/^400 .*还没有登记工资/);
  const source = await pay(month, officer, { socialSecurityMoney: 3000 });
  await pay(month, staff, { grossMoney: 6000 });
  await assign(month, [{ projectId: first, weight: 2 }, { weight: 1 }]);
  await expect(finance.call('PayrollRequisition/Create', { month, totalMoney: 16_000 })).rejects.toThrow(
    /^400 .*¥19,000.00/,
  );

  const { id, expenses, ...made } = await finance.call('PayrollRequisition/Create', { month });
  expect(made).toMatchObject({ totalMoney: 19_000, progress: 'Waiting' });
  const drafts = await Promise.all(expenses.map((expense: any) => finance.call(`${EXPENSE}/Get`, { id: expense.id })));
  expect(drafts).toMatchObject([
    { projectId: first, expenseType: 'BusinessActivityCost', totalMoney: 6666.67, items: [{ itemName: '人员' }] },
    {
      projectId: null,
      expenseType: 'ManagementCost',
      totalMoney: 12_333.33,
      items: [{ money: 9333.33 }, { money: 3000 }],
    },
  ]);
  expect(JSON.stringify(drafts)).not.toMatch(/测officer|测staff/);
  await expect(finance.call('PayrollOfSelf/Update', { ...source, grossMoney: 1 })).rejects.toThrow(
    /^409 .*已有工资申请/,
  );
  await expect(assign(month, [{ weight: 1 }], 'SocialSecurityAssign')).rejects.toThrow(/^409 .*已有工资申请/);

  await finance.call('PayrollRequisition/Delete', { id });
  await expect(finance.call(`${EXPENSE}/Get`, { id: drafts[0].id })).rejects.toThrow(/^404/);
  await finance.call('PayrollOfSelf/Update', { ...source, grossMoney: 9000 });
});

test('a reimbursement drafts one expense, follows it, and is fixed once that is submitted', async () => {
  const category = (name: string, expenseType: string) => finance.call('PaymentCategory/Create', { name, expenseType });
  const [fundraising, materials] = [
    await category('宣传', 'FundraisingCost'),
    await category('物料', 'BusinessActivityCost'),
  ];
  const claim = (more = {}) =>
    staff.call('Reimbursement/Create', { summary: '海报', paymentCategoryId: fundraising.id, money: 80, ...more });
  await expect(claim({ userId: officer.id })).rejects.toThrow('400 只能为自己报销');
  await expect(claim({ paymentCategoryId: materials.id })).rejects.toThrow(/^400 .*请选择项目/);

  const changed = await staff.call('Reimbursement/Update', { ...(await claim()), money: 88.5 });
  expect(changed).toMatchObject({ progress: 'Waiting', expenses: [{ totalMoney: 88.5 }] });
  await expect(officer.call('Reimbursement/Get', { id: changed.id })).rejects.toThrow(/^404/);
  const draft = await finance.call(`${EXPENSE}/Get`, { id: changed.expenses[0].id });
  expect(draft).toMatchObject({ payeeName: '测staff', expenseType: 'FundraisingCost' });
  await finance.call(`${EXPENSE}/Update`, { id: draft.id, version: draft.version, payType: 'Cash' });
  await finance.call(`${EXPENSE}/StartAudit`, { id: draft.id, overrunReason: '往年的捐赠很少' });

  expect(await staff.call('Reimbursement/Get', { id: changed.id })).toMatchObject({ progress: 'Reviewing' });
  await expect(staff.call('Reimbursement/Update', { ...changed, money: 800 })).rejects.toThrow(/^409 .*已经提交/);
  await expect(staff.call('Reimbursement/Delete', { id: changed.id })).rejects.toThrow(/^409 .*已经提交/);
  await expect(finance.call('PaymentCategory/Delete', { id: fundraising.id })).rejects.toThrow(/^409 .*海报/);
});

test('nobody approves their own claim, and a rejected one starts afresh when it is changed', async () => {
  const chair = await hire('chair', '理事长');
  const { id: paymentCategoryId } = await finance.call('PaymentCategory/Create', { name: '招待' });
  const claim = await secretary.call('Reimbursement/Create', { summary: '工作餐', paymentCategoryId, money: 60 });
  async function review({ expenses }: any, action: string) {
    const { id, version } = await finance.call(`${EXPENSE}/Get`, expenses.at(-1));
    await finance.call(`${EXPENSE}/Update`, { id, version, payType: 'Cash' });
    await finance.call(`${EXPENSE}/StartAudit`, { id });
    expect(await tasksOf(secretary, id)).toEqual([]);
    await chair.call(`${EXPENSE}/Audit`, { id, taskId: (await tasksOf(chair, id))[0], action, opinion: '意见' });
    return (await secretary.call('Reimbursement/Get', { id: claim.id })).progress;
  }
  expect(await review(claim, 'Reject')).toBe('Stopped');
  expect(await review(await secretary.call('Reimbursement/Update', { ...claim, money: 40 }), 'Pass')).toBe('Approved');
});

test("a month's statistics count approved income alone, however often they are compiled", async () => {
  const give = (more: object) => approved({ author: finance, reviewers: [secretary] }, DONATION, gift(more));
  await give({ incomeDate: '2024-02-01', totalIncomeMoney: 0.1 });
  await give({ incomeDate: '2024-02-29', totalIncomeMoney: 0.2 });
  await give({ incomeDate: '2024-03-01' });
  await finance.call(`${DONATION}/Create`, gift({ incomeDate: '2024-02-10' }));
  await finance.call('InComeStatistics/Create', { month: '2024-02', category: '认捐', money: 500 });
  for (const month of ['2024-02', '2024年2月']) await finance.call('InComeStatistics/Compile', { month });
  const { items } = await finance.call('InComeStatistics/GetAll', { month: '2024-02' });
  expect(items).toMatchObject([
    { category: '非限定性捐赠', money: 0.3 },
    { category: '认捐', money: 500 },
  ]);
  await expect(finance.call('InComeStatistics/Update', { ...items[0], money: 1 })).rejects.toThrow(/^409 .*重新汇总/);
});
