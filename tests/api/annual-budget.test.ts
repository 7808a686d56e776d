import { afterAll, describe, expect, test } from 'vitest';
import { expectBudgetAgrees } from '../support/accounting';
import { budgetCast, overhead } from '../support/budget';
import { APPLY, BUDGET, EXPENSE, REFUND } from '../support/finance-samples';
import { file } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { runsOf } from '../support/runs';
import { rowsOf } from '../support/samples';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

const WHY = { overrunReason: '理事会已同意' };
const OVER = /^409 .*请说明超出的理由/;

describe('a year under its budget', async () => {
  const books = await budgetCast();
  const { finance, secretary, officer, staff, partner, office, accounts, cost, approve, submit, draft, rows } = books;
  const [own, granted] = [
    await books.project([90_000]),
    await books.project([90_000], 'External', { displayName: '资助' }),
  ];
  const first = await books.adopt({
    incomes: [{ source: 'Gifts', money: 5000 }],
    programmes: [
      { projectSeriesId: books.projectSeriesId, money: 79_000 },
      { projectId: granted, money: 1000 },
    ],
    overheads: [overhead(1000, office), overhead(500)],
  });
  const [OFFICE, REST, GRANTED] = ['管理费用·秘书处', '管理费用·其余', '项目支出·资助'];
  const reject = (record: any) => record.decide(secretary, 'Reject');

  test('two submissions at once do not both slip under a line, and a rejection frees it', async () => {
    const both = [
      await draft(finance, EXPENSE, cost(600, { departmentId: accounts })),
      await draft(officer, EXPENSE, cost(600, { departmentId: office })),
    ];
    const results = await Promise.allSettled(both.map((record) => record.submit()));
    expect(results.flatMap((result) => (result.status === 'rejected' ? result.reason.message : []))).toEqual([
      '409 2026 年预算“管理费用·秘书处”还剩 ¥400.00，这次要用 ¥600.00，超出 ¥200.00。请说明超出的理由，它会一并送审',
    ]);
    expect((await rows())[OFFICE]).toEqual([1000, 0, 600, 400]);
    await reject(both[results.findIndex(({ status }) => status === 'fulfilled')]);
    expect((await rows())[OFFICE]).toEqual([1000, 0, 0, 1000]);
  });

  test('the reason is signed, must be stated at each submission, and goes once the record fits', async () => {
    const record = await draft(finance, EXPENSE, cost(500.01, WHY));
    expect((await record.send(finance, 'CreateAuditQuery')).overrun).toContain('超出 ¥0.01');
    await expect(record.submit({ overrunReason: ' ' })).rejects.toThrow(OVER);
    expect(await record.submit(WHY)).toMatchObject({ ...WHY, overrunNote: expect.stringContaining(REST) });
    expect((await record.status(secretary)).briefing).toContainEqual({
      label: '通过后的年度预算',
      text: `2026 年预算“${REST}”超出 ¥0.01（预算 ¥500.00）`,
      isConcern: true,
    });
    await record.decide(secretary, 'Back');
    await expect(record.resubmit()).rejects.toThrow(OVER);
    await record.resubmit({ overrunReason: '另一个理由' });
    const { changes, seal } = await record.status(secretary);
    expect([changes, seal.problem]).toMatchObject([[{ from: WHY.overrunReason, to: '另一个理由' }], null]);
    await record.decide(secretary, 'Back');
    await record.update({ items: [{ money: 500 }] });
    expect(await record.resubmit(WHY)).toMatchObject({ overrunReason: null, overrunNote: null });
    await reject(record);
  });

  test('actuals follow payments, changes, refunds and voids, and what no line covers has a row', async () => {
    await books.give({ totalIncomeMoney: 6000 });
    const rent = await approve(finance, EXPENSE, cost(900, { departmentId: accounts }));
    await books.pay(rent, '2026-04-01');
    const change = (more: object) =>
      finance.call(`${EXPENSE}/ChangeApply`, { recordId: rent.id, reason: '更正', ...more });
    await expect(change({ departmentId: null })).rejects.toThrow(/其余”还剩 ¥500.00，这次要用 ¥900.00/);
    await expect(change({ items: [{ money: 1200 }] })).rejects.toThrow(/还剩 ¥100.00，这次要用 ¥300.00/);
    const raise = await change({ items: [{ money: 1200 }], ...WHY });
    expect((await rows())[OFFICE]).toEqual([1000, 900, 300, -200]);
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', raise.id);
    const { items } = await secretary.call('Desk/GetItems');
    expect(items).toContainEqual(expect.objectContaining({ kind: 'OverBudget', count: 1, hint: OFFICE }));
    // What adds nothing needs no reason.
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await change({ invoiceNo: '1' })).id);
    await approve(finance, REFUND, { expenseRecordId: rent.id, items: [{ money: 450 }] });

    const advert = cost(70, { expenseType: 'FundraisingCost' });
    await expect(submit(finance, EXPENSE, advert)).rejects.toThrow('2026 年预算没有安排这项筹资费用');
    const paid = await approve(finance, EXPENSE, { ...advert, ...WHY });
    await books.pay(paid, '2026-04-01');
    await approve(finance, EXPENSE, await books.spending(own, [300]));
    expect(await rows()).toMatchObject({
      捐赠收入: [5000, 6000, 0, -1000],
      [OFFICE]: [1000, 750, 0, 250],
      '筹资费用（预算外）': [null, 70, 0, -70],
    });
    expect((await expectBudgetAgrees(finance)).spending).toEqual({
      budget: 81_500,
      actual: 820,
      committed: 300,
      left: 80_380,
    });
    expect(rowsOf(await finance.download(`${BUDGET}/ExportReport`, { year: 2026 }))).toContainEqual([
      '管理、筹资和其他费用',
      OFFICE,
      1000,
      750,
      0,
      250,
      '75.0%',
    ]);
    await paid.send(secretary, 'Void', { opinion: '付错' });
    expect(Object.keys(await rows())).not.toContain('筹资费用（预算外）');
  });

  test('a partner is neither asked nor told, and its instalment then carries no approval', async () => {
    const request = await submit(partner, ...(await books.application(granted, [1500], WHY)));
    expect((await request.status(officer)).briefing.at(-1).text).toContain(`${GRANTED}”超出 ¥500.00`);
    await request.pass();
    expect(await finance.call(`${APPLY}/Get`, { id: request.id })).toMatchObject({
      overrunNote: expect.any(String),
      overrunReason: null,
    });
    const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: request.id })).items;
    await expect(finance.call(`${EXPENSE}/StartAudit`, { id })).rejects.toThrow(/还剩 ¥1,000.00，这次要用 ¥1,500.00/);
    expect((await finance.call(`${EXPENSE}/StartAudit`, { id, ...WHY })).auditPhase).toBe('Reviewing');
    expect((await rows())[GRANTED]).toEqual([1000, 0, 1500, -500]);
    await passAll({ reviewers: [secretary] }, EXPENSE, id);

    await finance.call('Books/SetPolicy', { grantsAsAdvances: true });
    await books.pay({ id }, '2026-04-01');
    expect((await rows())[GRANTED]).toEqual([1000, 0, 1500, -500]);
    for (const [service, key] of [
      [APPLY, request.id],
      [EXPENSE, id],
    ])
      for (const call of ['Get', 'GetAll', 'GetHistory', 'GetLogs', 'GetStatus'])
        expect(JSON.stringify(await partner.call(`${service}/${call}`, { id: key, audit: key }))).not.toMatch(
          /年预算|理事会已同意/,
        );
    await approve(partner, ...(await books.settlement(granted, request, [1500], 'Even')));
    expect((await rows())[GRANTED]).toEqual([1000, 1500, 0, -500]);
  });

  test("a colleague's application states the reason, and its instalment carries both", async () => {
    const input = await books.application(granted, [200]);
    const admin = books.foundation.admin.with(finance.headers);
    await expect(submit(admin, ...input)).rejects.toThrow(/已经超出 ¥500.00，这次要用 ¥200.00/);
    const request = await approve(admin, input[0], { ...input[1], ...WHY });
    const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: request.id })).items;
    expect(await finance.call(`${EXPENSE}/StartAudit`, { id })).toMatchObject({
      auditPhase: 'Approved',
      overrunNote: null,
    });
    expect((await rows())[GRANTED]).toEqual([1000, 1500, 200, -700]);
  });

  test('an import is judged as a whole, and only the rows concerned get the reason', async () => {
    const lines = [
      '2026-04-01,甲店,300,管理费用,,1',
      '2026-04-01,乙店,300,管理费用,,2',
      '2026-04-01,丙店,10,管理费用,财务部,3',
    ];
    const { reportName } = await finance.upload(`${EXPENSE}/Import`, {
      'a.csv': ['日期,收款方,金额,费用类别,部门,收款账号', ...lines].join('\n'),
    });
    await expect(finance.call(`${EXPENSE}/StartBatchAudit`, { reportName })).rejects.toThrow(
      /还剩 ¥500.00，这次要用 ¥600.00/,
    );
    const { id } = await finance.call(`${EXPENSE}/StartBatchAudit`, { reportName, ...WHY });
    const { items } = await secretary.call(`${EXPENSE}/GetBatch`, { id });
    expect(items.map((row: any) => row.overrunReason)).toEqual([WHY.overrunReason, WHY.overrunReason, null]);
    expect((await secretary.call(`${EXPENSE}/GetStatus`, { audit: items[2].id })).warnings[0]).toMatch(
      /超出 ¥100.00。理由：理事会/,
    );
    await finance.call(`${EXPENSE}/Withdraw`, { id });
  });

  test('claims, payroll, manual vouchers and goods are judged too', async () => {
    await books.foundation.changeUser(staff, { departmentIds: [office] });
    const paymentCategoryId = (await finance.call('PaymentCategory/Create', { name: '办公' })).id;
    await staff.call('Reimbursement/Create', { summary: '纸', paymentCategoryId, money: 251 });
    await finance.call('PayrollRequisition/Create', { month: '2026-03', totalMoney: 501 });
    const { items } = await finance.call(`${EXPENSE}/GetAll`, { auditPhase: 'Draft', isFromForm: true, sorting: 'id' });
    await finance.call(`${EXPENSE}/Update`, { ...items[0], payeeBankAccount: '6222000011112222' });
    const outcome = await finance.call(`${EXPENSE}/BulkStartAudit`, { ids: items.map(({ id }: any) => id) });
    expect(outcome.items.map(({ error }: any) => error.match(/“(.*)”.*超出 (¥1.00)/).slice(1))).toEqual([
      [OFFICE, '¥1.00'],
      [REST, '¥1.00'],
    ]);

    const accrual = { summary: '预提', items: [{ debit: '5301', credit: '2301', money: 260, departmentId: accounts }] };
    await expect(submit(finance, 'ManualVoucher', accrual)).rejects.toThrow(/秘书处”还剩 ¥250.00/);
    await approve(finance, 'ManualVoucher', { ...accrual, reversesNextMonth: true });
    await books.give({
      incomeType: 'Material',
      totalIncomeMoney: 800,
      goods: [{ goods: '台灯', quantity: 10, unitPrice: 80 }],
    });
    const inventoryInItemId = (await books.takeUp('InventoryInForm')).items[0].id;
    const issue = (quantity: number) => ({
      purpose: 'OwnUse',
      recipient: '甲',
      departmentId: office,
      items: [{ inventoryInItemId, quantity }],
    });
    await expect(submit(staff, 'InventoryOutForm', issue(4))).rejects.toThrow(/^409 这次要用 ¥320.00，会超出 [^¥]*$/);
    const tooMany = await submit(staff, 'InventoryOutForm', { ...issue(7), departmentId: null, ...WHY });
    expect((await tooMany.get()).overrunNote).toBe(`这次要用 ¥560.00，会超出 2026 年预算“${REST}”`);
    expect((await tooMany.status(secretary)).briefing[0].text).toContain('超出 ¥60.00');
    await reject(tooMany);
    const lamps = await submit(staff, 'InventoryOutForm', issue(1));
    expect((await rows())[OFFICE]).toEqual([1000, 750, 80, 170]);
    await lamps.pass();
    expect((await rows())[OFFICE]).toEqual([1000, 830, 0, 170]);
    await expectBudgetAgrees(finance);

    expect((await staff.call('Reimbursement/GetRoom', { paymentCategoryId })).items).toEqual([
      { label: `2026 年预算“${OFFICE}”`, left: 170 },
    ]);
  });

  test('a form shows each person no more than they may know', async () => {
    const room = async (who: any, more = {}) =>
      (await who.call(`${BUDGET}/GetRoom`, { expenseType: 'ManagementCost', ...more })).items.map(
        ({ left }: any) => left,
      );
    expect(await room(officer)).toEqual([500, 199_169.99]);
    expect([await room(staff), await room(staff, { departmentId: accounts })]).toEqual([[], []]);
    expect(await room(staff, { expenseType: 'BusinessActivityCost', projectId: own })).toEqual([78_700]);
    await expect(room(partner)).rejects.toThrow(/^403/);
    for (const who of [officer, staff, partner]) await expect(who.call(`${BUDGET}/GetReport`)).rejects.toThrow(/^403/);
  });

  test('a revision takes over only when it is approved, and says what changed', async () => {
    const pending = await submit(finance, EXPENSE, cost(400));
    const copy = await finance.call(`${BUDGET}/Copy`, { id: first.id, year: 2026 });
    const send = (id = copy.id) => finance.call(`${BUDGET}/StartAudit`, { id });
    await expect(send()).rejects.toThrow('完全相同');
    const cut = await finance.call(`${BUDGET}/Update`, { ...copy, overheads: [overhead(1000, office), overhead(100)] });
    await expect(send()).rejects.toThrow('请填写调整的说明');
    await finance.call(`${BUDGET}/Update`, { ...cut, reason: '压缩' });
    expect(await send()).toMatchObject({ edition: 2, diff: [{ label: REST, from: '¥500.00', to: '¥100.00' }] });
    expect((await secretary.call(`${BUDGET}/GetStatus`, { audit: copy.id })).warnings).toContain(
      `“${REST}”已经用掉或占用 ¥400.00，比这一版安排的多 ¥300.00`,
    );
    await expect(books.adopt({ overheads: [overhead(1)] })).rejects.toThrow('还在审批');
    expect(await books.report()).toMatchObject({ inForce: { id: first.id }, upcoming: { id: copy.id } });

    await passAll({ reviewers: [secretary, secretary] }, BUDGET, copy.id);
    expect([(await rows())[REST], (await first.get()).standing]).toEqual([[100, 0, 400, -300], 'Superseded']);
    // It had its place when it was submitted, and its reviewer is told.
    expect(JSON.stringify((await pending.status(secretary)).briefing)).toContain('超出 ¥300.00');
    await pending.pass();
    await expect(first.send(secretary, 'Void', { opinion: '旧的' })).rejects.toThrow('留作历史');
    await secretary.call(`${BUDGET}/Void`, { id: copy.id, opinion: '不调了' });
    expect([(await first.get()).standing, (await first.status()).seal.problem]).toEqual(['InForce', null]);
  });

  test('what is unpaid goes on into the next year, and a later due date does not get round this one', async () => {
    on('2026-12-20');
    expect((await finance.call('Desk/GetItems')).items).toContainEqual(
      expect.objectContaining({ title: '2027 年预算待编制' }),
    );
    const ahead = await approve(finance, EXPENSE, cost(150, { dueDate: '2027-01-05' }));
    await expect(books.pay(ahead, '2026-12-20')).rejects.toThrow(/按 2027 年审批的.*还剩 ¥100.00/);
    const next = await finance.call(`${BUDGET}/Copy`, { id: first.id, year: 2027 });
    expect(next).toMatchObject({ name: '2027 年度预算', spendingMoney: 81_500, diff: null, auditPhase: 'Draft' });
    await finance.call(`${BUDGET}/StartAudit`, { id: next.id, ...WHY });
    await passAll({ reviewers: [secretary, secretary] }, BUDGET, next.id);
    expect((await rows(2027))[REST]).toEqual([500, 0, 150, 350]);

    on('2027-01-10');
    expect([(await rows())[REST], (await rows(2027))[REST]]).toEqual([
      [500, 0, 400, 100],
      [500, 0, 550, -50],
    ]);
    const [overdue] = (await finance.call(`${EXPENSE}/GetAll`, { auditPhase: 'Approved', isPaid: false })).items.filter(
      (row: any) => row.totalMoney === 400,
    );
    await books.pay(overdue, '2027-01-10');
    expect([(await rows())[REST], (await rows(2027))[REST]]).toEqual([
      [500, 0, 0, 500],
      [500, 400, 150, -50],
    ]);
    for (const year of [2026, 2027]) await expectBudgetAgrees(finance, year);
    expect(await books.problems()).toEqual([]);
  });

  test.each([
    [{ overheads: [overhead(1), overhead(2)] }, '第 2 行与第 1 行是同一项'],
    [{ overheads: [overhead(-1)] }, '不能是负数'],
    [{ programmes: [{ projectId: own, projectSeriesId: books.projectSeriesId, money: 1 }] }, '只能选一个'],
  ])('lines that cannot be are refused (%#)', (lines, message) =>
    expect(file(finance, BUDGET, { name: '预算', ...lines })).rejects.toThrow(message),
  );
});

test('the statutory limits go by the expected year until October, and by what is promised after', async () => {
  const books = await budgetCast();
  const { finance, secretary, cost, submit } = books;
  const overrunOf = async (money: number, more = {}) =>
    (await (await books.draft(finance, EXPENSE, cost(money, more))).send(finance, 'CreateAuditQuery')).overrun;
  expect(await overrunOf(199_999.99)).toBeNull();
  await expect(submit(finance, EXPENSE, cost(300_000))).rejects.toThrow(/管理费用的法定上限.*超出 ¥100,000.01/);

  const lines = (management: number) => ({ programmes: [{ money: 1_200_000 }], overheads: [overhead(management)] });
  await expect(books.adopt(lines(300_000.01))).rejects.toThrow(/预算安排了 ¥300,000.01，超出 2026 年管理费用/);
  await expect(books.adopt({ programmes: [{ money: 79_999 }] })).rejects.toThrow('至少应为 ¥80,000.00');
  const budget = await books.adopt(lines(300_000));
  expect(await overrunOf(300_000)).toBeNull();
  on('2026-10-01');
  expect(await overrunOf(210_000)).toContain('法定上限');
  await submit(finance, EXPENSE, await books.spending(await books.project([840_000]), [840_000]));
  expect([await overrunOf(210_000), await overrunOf(210_000.01)]).toEqual([
    null,
    expect.stringContaining('总支出的 20%'),
  ]);

  await budget.send(secretary, 'Void', { opinion: '重编' });
  const appeal = { expenseType: 'FundraisingCost' };
  expect(await overrunOf(3000.01, appeal)).toBeNull();
  await finance.call('PastYear/Create', {
    name: '审计',
    year: 2025,
    income: 100_000,
    giftIncome: 100_000,
    netAssets: 1_000_000,
  });
  expect([await overrunOf(3000, appeal), await overrunOf(3000.01, appeal)]).toEqual([
    null,
    expect.stringContaining('未经核实'),
  ]);
});

test("a run to many people and a settlement's top-up are judged through their expenses", async () => {
  const books = await budgetCast();
  const { finance, partner, approve } = books;
  on('2026-04-02');
  const [school, granted] = [await runsOf(books).school(2), await books.project([90_000], 'External')];
  const lines = [school.projectId, granted].map((projectId) => ({ projectId, money: 1000 }));
  await books.adopt({ programmes: lines, ...WHY });
  const { expenseId } = await school.prepare(600);
  await expect(finance.call(`${EXPENSE}/StartAudit`, { id: expenseId })).rejects.toThrow('超出 ¥200.00');

  const request = await approve(partner, ...(await books.application(granted, [1000])));
  await books.pay(await books.takeUp(EXPENSE), '2026-04-02');
  await approve(partner, ...(await books.settlement(granted, request, [1100], 'TopUp')));
  await expect(books.takeUp(EXPENSE)).rejects.toThrow('还剩 ¥0.00，这次要用 ¥100.00');
});
