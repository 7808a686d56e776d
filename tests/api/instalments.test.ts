import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { APPLY, EXPENSE } from '../support/finance-samples';
import { oneOf, PLATFORM } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

beforeAll(() => on('2026-04-20'));
afterAll(() => void (clock.time = null));

const books = await booksCast();
const { foundation, finance, officer, secretary, partner, unitId } = books;
const paymentPlan = [
  { dueDate: '2026-04-25', money: 18_000, condition: '签订协议' },
  { dueDate: '2026-09-01', money: 12_001 },
];
const newGrant = () => books.project([20_000, 10_001], 'External', { paymentPlan });

/** An approved application for the plan's first instalment, and the expense that it drafted. */
async function instalment() {
  const projectId = await newGrant();
  const next = await partner.call(`${APPLY}/GetNextInstalment`, { projectId });
  const application = await books.approve(partner, APPLY, { projectId, ...next });
  const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: application.id })).items;
  const ask = (action: string, more = {}, who = finance) => who.call(`${EXPENSE}/${action}`, { id, ...more });
  const edit = async (changes: object) => ask('Update', { ...(await ask('Get')), ...changes });
  return { projectId, application, id, ask, edit };
}

const changeAccount = async (payeeBankAccount: string) =>
  books.approve(partner, 'PartnerBankChange', {
    organizationUnitId: unitId,
    payeeName: '甲社工',
    payeeBankName: '示例银行',
    payeeBankAccount,
    reason: '销户',
    attachmentIds: [(await partner.upload('Attachment/UploadToTemp', { '证明.txt': '虚构' })).items[0].id],
  });

test('the request is filled from the payment plan, which the desk offers when its day is near', async () => {
  const projectId = await newGrant();
  const offered = async () =>
    (await partner.call('Desk/GetItems')).items.filter(({ url }: any) => url.includes(projectId));
  expect(await offered()).toMatchObject([{ title: '第 1 期拨款可以申请' }]);
  const first = await partner.call(`${APPLY}/GetNextInstalment`, { projectId });
  expect(first).toMatchObject({ installmentNo: 1, items: [{ money: 12_000 }, { money: 6000 }] });
  const application = await books.submit(partner, APPLY, { projectId, ...first });
  expect(await offered()).toEqual([]);
  const second = await partner.call(`${APPLY}/GetNextInstalment`, { projectId });
  expect(second).toMatchObject({ installmentNo: 2, items: [{ money: 8000 }, { money: 4001 }] });
  await expect(books.rival.call(`${APPLY}/GetNextInstalment`, { projectId })).rejects.toThrow('404');

  await application.decide(officer, 'Reject');
  expect(await offered()).toHaveLength(1);
});

test('the desk offers no instalment that would be refused, and asks for the settlement that holds it up', async () => {
  const own = await booksCast();
  const projectId = await own.project([20_000, 10_001], 'External', { paymentPlan });
  const offered = async () =>
    (await own.partner.call('Desk/GetItems')).items.filter(({ kind }: any) => kind !== 'OverdueReports');
  const application = await own.approve(own.partner, ...(await own.application(projectId, [12_000, 6000])));
  const [draft] = (await own.finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: application.id })).items;
  on('2026-08-25');
  expect(await offered()).toEqual([]);
  await own.finance.call(`${EXPENSE}/StartAudit`, { id: draft.id });
  await own.pay(draft, '2026-08-25');
  expect(await offered()).toMatchObject([{ kind: 'Settle', url: expect.stringContaining(application.id) }]);
  on('2026-04-20');
});

test('an unchanged instalment carries its approval, with every signature in its trail, and is paid', async () => {
  const { application, ask, edit, id } = await instalment();
  await edit({ invoiceNo: '001', remark: '首期' });
  const { code } = await application.get();
  expect(await ask('CreateAuditQuery')).toMatchObject({ nodes: [], carries: expect.stringContaining(code) });
  expect(await ask('StartAudit')).toMatchObject({ auditPhase: 'Approved' });

  expect((await ask('GetLogs')).items.map(({ kind, userName, detail }: any) => [kind, userName, detail])).toEqual([
    ['Pass', '测officer', `签在用款申请 ${code} 上`],
    ['Pass', '测secretary', `签在用款申请 ${code} 上`],
    ['Carry', '测finance', `沿用用款申请 ${code} 的审批（测officer、测secretary已同意）`],
  ]);
  expect((await ask('GetStatus', { audit: id })).seal.problem).toBeNull();
  expect((await secretary.call('AuditInbox/GetCounts')).waiting).toBe(0);
  await expect(ask('StartAudit')).rejects.toThrow('已通过');
  await expect(application.send(secretary, 'Void', { opinion: '撤销' })).rejects.toThrow('已经提交');
  await books.pay({ id }, '2026-04-20');
  expect(await application.get()).toMatchObject({ paidMoney: 18_000, auditPhase: 'Approved' });
  expect(await books.problems()).toEqual([]);
});

describe('it is reviewed after all', () => {
  type Instalment = Awaited<ReturnType<typeof instalment>>;
  const cases: [string, (one: Instalment) => Promise<unknown>, string][] = [
    [
      'with another amount',
      async ({ edit, projectId }) => edit({ items: await books.linesOf(projectId, [12_000, 5000]) }),
      '预算项或金额与申请不同',
    ],
    [
      'in cash',
      async ({ edit }) => {
        const [cash] = (await finance.call('BankAccount/GetAll', { kind: 'Cash' })).items;
        await finance.call('BankAccount/Update', { ...cash, openingBalance: 20_000, openingDate: '2026-01-01' });
        await edit({ payType: 'Cash' });
      },
      '收款账户与申请不同',
    ],
    ["after the partner's account has changed", () => changeAccount('6222888800003333'), '收款账户与申请不同'],
    [
      "after the project's fund has changed",
      async ({ projectId }) => {
        const { id: fundId } = await finance.call('Fund/Create', { name: '专项', openingBalance: 20_000 });
        await officer.call('Project/SetFund', { projectId, fundId });
      },
      '资金来源与申请不同',
    ],
  ];
  test.each(cases)('%s', async (_name, change, reason) => {
    const one = await instalment();
    await change(one);
    expect((await one.ask('CreateAuditQuery')).warnings.join()).toContain(reason);
    expect(await one.ask('StartAudit')).toMatchObject({ auditPhase: 'Reviewing' });
  });

  test('when someone other than finance submits it, and then when it is withdrawn and sent again', async () => {
    const { ask } = await instalment();
    expect(await ask('StartAudit', {}, officer)).toMatchObject({ auditPhase: 'Reviewing' });
    await ask('Withdraw', {}, officer);
    expect(await ask('StartAudit')).toMatchObject({ auditPhase: 'Reviewing' });
  });

  test('when it was voided and is typed again', async () => {
    const { ask, application, projectId } = await instalment();
    await ask('StartAudit');
    await ask('Void', { opinion: '暂缓' }, secretary);
    expect(await application.phase()).toBe('Approved');
    const input = await books.spending(projectId, [12_000, 6000], { partnerCapitalApplyId: application.id });
    expect(await (await books.submit(finance, EXPENSE, input)).phase()).toBe('Reviewing');
  });

  test('where its flow asks someone who has not signed, or does not allow it', async () => {
    const chair = (await foundation.hire('chair', ['理事长'])).with(PLATFORM);
    const [usual] = (await foundation.admin.call('AuditFlow/GetAll', { hostType: 'CapitalExpenseRecord' })).items;
    const large = { ...oneOf(chair), condition: { field: 'totalMoney', op: 'gte', value: 10_000 } };
    const flow = await foundation.useFlow('CapitalExpenseRecord', [oneOf(secretary), large]);
    const { ask, edit } = await instalment();
    expect(await ask('CreateAuditQuery')).toMatchObject({ carries: null });
    await foundation.admin.call('AuditFlow/Update', { ...flow, carriesApproval: true });
    await edit({ remark: '大额' });
    expect((await ask('CreateAuditQuery')).warnings.join()).toContain('“N2”的审批人没有审批过它');
    expect(await ask('StartAudit')).toMatchObject({ auditPhase: 'Reviewing' });
    await foundation.admin.call('AuditFlow/Active', { id: usual.id });
  });
});

describe("a reviewer's briefing", () => {
  const briefing = async (record: any, who = secretary) =>
    Object.fromEntries(
      (await record.status(who)).briefing.map(({ label, text, isConcern }: any) => [
        label,
        (isConcern ? '!' : '') + text,
      ]),
    );

  test('on a request gives the budget, fund, plan, reports, agreement and account, and the partner none of it', async () => {
    const own = await booksCast();
    const projectId = await own.project([20_000, 10_001], 'External', { paymentPlan });
    const request = await own.submit(own.partner, ...(await own.application(projectId, [15_000, 4000])));
    on('2026-05-20');
    const free = (await own.overview()).netAssets.unrestricted - 19_000;
    expect(await briefing(request, own.officer)).toEqual({
      通过后预算还剩: '活动 ¥5,000.00（预算 ¥20,000.00）\n人员 ¥6,001.00（预算 ¥10,001.00）',
      通过后资金还剩: `非限定性资金 ¥${free.toLocaleString('en')}.00`,
      拨款计划: '!第 1/2 期，2026-04-25 拨 ¥18,000.00，这次多 ¥1,000.00\n条件：签订协议',
      逾期的报告: '!2026年4月总结',
      资助协议: '!还没有登记合同编号',
    });
    expect(await briefing(request, own.partner)).toEqual({});
    expect(await briefing(request, own.finance)).toEqual({});
    await request.pass();
    expect(await briefing(request, own.officer)).toEqual({});
    on('2026-04-20');
  });

  test("on a request points out the partner's new account", async () => {
    await changeAccount('6222888800004444');
    const request = await books.submit(partner, ...(await books.application(await newGrant(), [100])));
    expect((await briefing(request, officer)).收款账户).toMatch(/^!最近变更过/);
  });

  test('on an expense gives its effect on the ratios, and an account that differs from the last one paid', async () => {
    const own = await booksCast();
    const projectId = await own.project([300_000]);
    await own.pay(await own.approve(own.finance, EXPENSE, await own.spending(projectId, [300_000])), '2026-04-20');
    const cost = await own.submit(
      own.finance,
      EXPENSE,
      own.cost(200_000, { payeeBankAccount: '6222999900009999', overrunReason: '搬迁' }),
    );
    expect(await briefing(cost, own.secretary)).toMatchObject({
      '2026 年管理费用占比': expect.stringMatching(/^!由 0.0% 变为 40.0%（上限 \d+%）$/),
      收款账户: expect.stringMatching(/^!与上一次付给对方的不同/),
    });
  });

  test('on a proposal gives the letter and the cap', async () => {
    const { projectSeriesId } = books;
    const invite = await officer.call('ProjectInvite/Create', {
      displayName: '邀请',
      organizationUnitId: unitId,
      projectSeriesId,
      year: 2026,
      deadline: '2026-12-31',
      maxMoney: 50_000,
    });
    const letter = await books.approve(partner, 'ExternalProjectIntention', {
      displayName: '意向',
      projectInviteId: invite.id,
      projectSeriesId,
      year: 2026,
      startDate: '2026-05-01',
      endDate: '2026-11-30',
      background: '背景',
      goal: '目标',
      targetGroup: '儿童',
      contactName: '虚构',
      contactMobilePhone: '13800000000',
      applyMoney: 30_000,
    });
    const budgetItems = [{ itemName: '活动', expenseCategory: 'ActivityCost', money: 45_000 }];
    const proposal = await books.submit(partner, 'ExternalProject', { intentionId: letter.id, budgetItems });
    expect(await briefing(proposal, officer)).toMatchObject({
      意向书: `!${(await letter.get()).code} 申请 ¥30,000.00，现在多了 ¥15,000.00`,
      资助上限: '¥50,000.00，通过后还剩 ¥5,000.00',
    });
  });
});
