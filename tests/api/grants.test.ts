import { afterAll, describe, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { APPLY, EXPENSE, REFUND } from '../support/finance-samples';
import { CHANGE, input, on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock } from '../support/server';

on('2026-08-15');
const books = await booksCast();
const {
  finance,
  secretary,
  officer,
  partner,
  rival,
  draft,
  submit,
  approve,
  takeUp,
  pay,
  application,
  settlement,
  budgetOf,
} = books;
const voiding = { opinion: '记错了' };

afterAll(() => void (clock.time = null));

async function granted(amounts: number[], budget = [1000, 1000]) {
  const id = await books.project(budget, 'External');
  const applied = await approve(partner, ...(await application(id, amounts)));
  return { id, applied, paid: await pay(await takeUp(EXPENSE)) };
}

describe('an application', () => {
  test('holds budget once, from its submission until it is paid, to the approved account alone', async () => {
    const id = await books.project([1000], 'External');
    const applied = await submit(partner, ...(await application(id, [600])));
    const held = [{ paidMoney: 0, committedMoney: 600, availableMoney: 400 }];
    expect(await budgetOf(id)).toMatchObject(held);
    await applied.pass();
    expect((await partner.call(`${EXPENSE}/GetAll`)).items).toEqual([]);
    await expect(takeUp(EXPENSE, { items: await books.linesOf(id, [601]) })).rejects.toThrow(/^409 超出用款申请/);
    const expense = await takeUp(EXPENSE, {
      items: await books.linesOf(id, [600]),
      payeeBankAccount: '6222000000009999',
    });
    expect(expense.payeeBankAccount).toMatch(/2222$/);
    expect(await budgetOf(id)).toMatchObject(held);
    await expect(applied.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*已经提交/);
    await pay(expense);
    expect(await budgetOf(id)).toMatchObject([{ paidMoney: 600, committedMoney: 0, availableMoney: 400 }]);
    await expect(submit(finance, EXPENSE, { ...expense, payDate: null })).rejects.toThrow(/^409 .*还可以付 ¥0.00/);
    expect(await partner.call(`${EXPENSE}/Get`, { id: expense.id })).toMatchObject({ totalMoney: 600 });
    await expect(rival.call(`${EXPENSE}/Get`, { id: expense.id })).rejects.toThrow(/^404/);
    expect((await applied.status()).seal.problem).toBeNull();
  });

  test('waits for the earlier instalment and for overdue reports, unless a leader gives leave', async () => {
    const { id } = await granted([100]);
    const next = await draft(partner, ...(await application(id, [100])));
    await expect(next.submit()).rejects.toThrow(/^409 用款申请 YK.* 还没有结算/);
    await expect(next.update({ overrideReason: '急用' })).rejects.toThrow(/^403/);
    await next.update({ overrideReason: '急用' }, secretary);
    await expect(next.update({ items: await books.linesOf(id, [900]) })).rejects.toThrow(/^403/);
    await next.submit();

    const late = await books.project([100], 'External', {
      phases: [{ stage: 'ProgressReport', dueDate: '2026-07-15' }],
    });
    await expect(submit(partner, ...(await application(late, [1])))).rejects.toThrow(/^409 .*已逾期/);
    await expect(
      draft(partner, ...(await application(late, [], { items: await books.linesOf(id, [1]) }))),
    ).rejects.toThrow(/^400 .*不属于所选的项目/);
  });

  test('warns its reviewers, and not the partner, of a fund that is short', async () => {
    const projectId = await books.project([1000], 'External');
    await finance.call('Project/SetFund', {
      projectId,
      fundId: (await finance.call('Fund/Create', { name: '空的' })).id,
    });
    const applied = await submit(partner, ...(await application(projectId, [1])));
    expect([(await applied.status(officer)).warnings, (await applied.status()).warnings]).toEqual([
      ['“空的”现在不够支付这笔用款'],
      [],
    ]);
  });

  test('sets the floor of its budget line, for a move and for a change', async () => {
    const { id } = await granted([600]);
    const items = (await budgetOf(id)).map((line, index) => ({ id: line.id, money: [599, 1401][index] }));
    await expect(
      officer.call('ExternalProject/UpdateBudgetItem', { projectId: id, reason: '调剂', items }),
    ).rejects.toThrow(/^409 .*不能调到 ¥600.00 以下/);
    const change = await draft(partner, CHANGE, { sourceProjectId: id, displayName: '删减', reason: '缩小' });
    const copy = await partner.call('ExternalProject/Get', { id: (await change.get()).targetExternalProjectId });
    await partner.call('ExternalProject/Update', { ...copy, budgetItems: copy.budgetItems.slice(1) });
    await expect(change.submit()).rejects.toThrow(/^409 .*已经用过/);
  });
});

describe('a settlement', () => {
  test('needs a paid application, stays within each line, and says what becomes of its balance', async () => {
    const id = await books.project([1000, 100], 'External');
    const applied = await approve(partner, ...(await application(id, [500])));
    const settling = async (amounts: number[], handling: string) =>
      submit(partner, ...(await settlement(id, applied, amounts, handling)));
    await expect(settling([500], 'Even')).rejects.toThrow(/^409 .*还没有拨完/);
    const paid = await pay(await takeUp(EXPENSE));
    await expect(settling([300, 101], 'Refund')).rejects.toThrow(/^409 “人员”累计实支/);
    await expect(settling([400], 'TopUp')).rejects.toThrow(/^400 .*请选择退回或结转/);
    await (await settling([400], 'Refund')).pass();
    await expect(settling([400], 'Refund')).rejects.toThrow(/^409 .*已经有结算/);
    await expect(secretary.call(`${EXPENSE}/Void`, { id: paid.id, ...voiding })).rejects.toThrow(/^409 .*已计入结算/);
    await expect(takeUp(REFUND, { items: await books.linesOf(id, [100.01]) })).rejects.toThrow(/^409 .*只有 ¥100.00/);
    await takeUp(REFUND, { items: await books.linesOf(id, [100]) });
    expect(await budgetOf(id)).toMatchObject([{ paidMoney: 400, availableMoney: 600 }, { availableMoney: 100 }]);
  });

  test('that spent more than it was paid drafts a top-up, for that much and no more', async () => {
    const { id, applied } = await granted([500]);
    await approve(partner, ...(await settlement(id, applied, [500, 80], 'TopUp')));
    await approve(partner, ...input('summary', id));
    await expect(submit(officer, ...input('close', id))).rejects.toThrow(/^409 还有 ¥80.00 没有补付/);
    await expect(takeUp(EXPENSE, { items: await books.linesOf(id, [0, 81]) })).rejects.toThrow(
      /^409 .*只需补付 ¥80.00/,
    );
    await pay(await takeUp(EXPENSE, { items: await books.linesOf(id, [0, 80]) }));
    expect((await books.workspace(id)).money).toEqual({ settled: 580, unsettled: 0 });
    expect(await (await approve(officer, ...input('close', id))).phase()).toBe('Approved');
  });

  test('keeps its top-up owed through a deleted draft, the next application and a termination', async () => {
    const { id, applied } = await granted([500]);
    await approve(partner, ...(await settlement(id, applied, [700], 'TopUp')));
    expect(await budgetOf(id)).toMatchObject([{ paidMoney: 500, committedMoney: 200 }, { committedMoney: 0 }]);
    await expect(submit(partner, ...(await application(id, [300])))).rejects.toThrow(
      /^409 上一期还有 ¥200.00 没有补付/,
    );
    const [drafted] = (await finance.call(`${EXPENSE}/GetAll`, { projectId: id, auditPhase: 'Draft' })).items;
    await finance.call(`${EXPENSE}/Delete`, { id: drafted.id });
    const topUp = await approve(
      finance,
      EXPENSE,
      await books.spending(id, [200], { partnerCapitalApplyId: applied.id }),
    );
    await secretary.call('Project/Terminate', { projectId: id, reason: '终止' });
    await pay(topUp);
    expect((await books.workspace(id)).money).toEqual({ settled: 700, unsettled: 0 });
  });

  test('refunds what was carried over to the payment that it came from, and counts direct expenses on a line', async () => {
    const { id, applied, paid } = await granted([800]);
    await approve(partner, ...(await settlement(id, applied, [300], 'CarryOver')));
    await approve(finance, EXPENSE, await books.spending(id, [200]));
    const next = await approve(partner, ...(await application(id, [0, 100])));
    await pay(await takeUp(EXPENSE));
    await expect(submit(partner, ...(await settlement(id, next, [501], 'Refund')))).rejects.toThrow(
      /^409 .*累计实支 ¥1,001.00/,
    );
    const settled = await approve(partner, ...(await settlement(id, next, [0, 100], 'Refund')));
    expect((await finance.call(`${REFUND}/GetAll`, { sourceFormId: settled.id })).items).toMatchObject([
      { expenseRecordId: paid.id, totalMoney: 500 },
    ]);
  });

  test('is still possible after a termination, which cancels what is unpaid', async () => {
    const { id, applied } = await granted([500]);
    const next = await draft(partner, ...(await application(id, [100])));
    await next.update({ overrideReason: '急用' }, secretary);
    await next.submit();
    await next.decide(officer, 'Pass');
    const unpaid = await approve(finance, EXPENSE, await books.spending(id, [50]));
    await secretary.call('Project/Terminate', { projectId: id, reason: '终止' });
    expect([await next.phase(), await unpaid.phase(), await applied.phase()]).toEqual(['Draft', 'Voided', 'Approved']);
    await expect(next.submit()).rejects.toThrow(/^409 .*已终止/);
    await approve(partner, ...(await settlement(id, applied, [], 'Refund')));
    await takeUp(REFUND);
    expect(await budgetOf(id)).toMatchObject([{ paidMoney: 0, committedMoney: 0 }, {}]);
    expect((await partner.call(`${APPLY}/GetAllApprovedUnSettlementList`, { projectId: id })).items).toEqual([]);
  });
});

describe('a change to an expense', () => {
  const applyFor = (recordId: string, after: object) =>
    finance.call(`${EXPENSE}/ChangeApply`, { recordId, reason: '发票金额不同', ...after });
  const pass = ({ id }: any) => passAll({ reviewers: [secretary] }, 'ExpenseChange', id);

  test('leaves the old values counting until it passes, and then rebooks under the seal', async () => {
    const id = await books.project([1000]);
    const record = await approve(finance, EXPENSE, await books.spending(id, [500]));
    await pay(record);
    await expect(applyFor(record.id, {})).rejects.toThrow(/^409 .*完全相同/);
    await expect(applyFor(record.id, { items: await books.linesOf(id, [1001]) })).rejects.toThrow(/^409 预算不足/);
    const cancelled = await applyFor(record.id, { payeeName: '别人' });
    await expect(applyFor(record.id, { payeeName: '第三人' })).rejects.toThrow(/^409 .*还没有办完/);
    expect(await finance.call(`${EXPENSE}/CancelChangeApply`, { recordId: record.id })).toMatchObject({
      status: 'Cancelled',
    });
    await expect(finance.call('ExpenseChange/StartAudit', { id: cancelled.id })).rejects.toThrow(/^409 .*已取消/);

    const change = await applyFor(record.id, { items: await books.linesOf(id, [800]), payDate: '2026-07-01' });
    expect(change).toMatchObject({
      status: 'Reviewing',
      diff: [{ field: 'items' }, { from: '2026-06-01', to: '2026-07-01' }],
    });
    expect([(await record.get()).totalMoney, (await budgetOf(id))[0].paidMoney]).toEqual([500, 500]);
    await pass(change);
    expect(await record.get()).toMatchObject({
      totalMoney: 800,
      payDate: '2026-07-01',
      payeeName: '示例商店',
      isApproved: true,
    });
    expect((await books.entries({ projectId: id })).items.map(({ date, money }: any) => [date, money])).toEqual([
      ['2026-07-01', -800],
      ['2026-06-01', 500],
      ['2026-06-01', -500],
    ]);
    expect((await record.status()).seal.problem).toBeNull();
    expect((await finance.call('ExpenseChange/GetStatus', { audit: change.id })).seal.problem).toBeNull();
    const { items } = await finance.call(`${EXPENSE}/GetRecordChangeList`, { recordId: record.id });
    expect(items.map(({ status }: any) => status)).toEqual(['Applied', 'Cancelled']);
  });

  test('cannot touch the amounts that a settlement has accounted for', async () => {
    const { id, applied, paid } = await granted([500]);
    await approve(partner, ...(await settlement(id, applied, [500], 'Even')));
    await expect(applyFor(paid.id, { items: await books.linesOf(id, [400]) })).rejects.toThrow(/^409 .*已计入结算/);
    const account = {
      organizationUnitId: books.unitId,
      payeeName: '甲社工',
      payeeBankName: '另一家银行',
      payeeBankAccount: '6222888800003333',
    };
    await approve(partner, 'PartnerBankChange', { ...account, reason: '换银行' });
    const change = await applyFor(paid.id, { invoiceNo: '002' });
    expect(change.diff).toMatchObject([{ field: 'invoiceNo' }]);
    await pass(change);
    expect(await finance.call(`${EXPENSE}/Get`, { id: paid.id })).toMatchObject({
      invoiceNo: '002',
      totalMoney: 500,
      payeeBankAccount: paid.payeeBankAccount,
    });
  });

  test('in a closed month is booked today', async () => {
    const record = await approve(finance, EXPENSE, books.cost(70, { payeeName: '五月的房东' }));
    await pay(record, '2026-05-01');
    await finance.call('Ledger/CloseThrough', { month: '2026-05' });
    await pass(await applyFor(record.id, { items: [{ money: 60 }] }));
    expect((await books.entries({ keyword: '五月的房东' })).items.map(({ date, money }: any) => [date, money])).toEqual(
      [
        ['2026-08-15', -60],
        ['2026-08-15', 70],
        ['2026-05-01', -70],
      ],
    );
    expect(await books.problems()).toEqual([]);
  });
});
