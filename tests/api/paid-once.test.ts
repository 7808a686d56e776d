import { afterAll, describe, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { APPLY, EXPENSE, REFUND } from '../support/finance-samples';
import { PLATFORM, tasksOf } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock } from '../support/server';

on('2026-08-15');
const books = await booksCast();
const { finance, secretary, staff, partner, approve, submit, takeUp, pay, budgetOf } = books;
const voiding = { opinion: '记错了' };
const expenseOf = ({ id }: { id: string }) => finance.call(`${EXPENSE}/Get`, { id });
const start = ({ id }: { id: string }) => finance.call(`${EXPENSE}/StartAudit`, { id });
const pass = (service: string, { id }: { id: string }) => passAll({ reviewers: [secretary] }, service, id);
const payThrough = async (draft: { id: string }) => {
  await start(draft);
  await pass(EXPENSE, draft);
  return pay(draft);
};
const change = (recordId: string, items: object[]) =>
  finance.call(`${EXPENSE}/ChangeApply`, { recordId, reason: '更正', items });
const upload = async (who: any, name: string) =>
  (await who.upload('Attachment/UploadToTemp', { [name]: '虚构' })).items[0].id;

afterAll(() => void (clock.time = null));

describe('a claim', async () => {
  const { id: paymentCategoryId } = await finance.call('PaymentCategory/Create', { name: '交通' });
  const TYPED = { payeeBankName: '示例银行', payeeBankAccount: '6222000000005678', remark: '已核对' };
  async function claim(more = {}) {
    const { id, expenses } = await staff.call('Reimbursement/Create', {
      summary: '车票',
      paymentCategoryId,
      money: 300,
      ...more,
    });
    await finance.call(`${EXPENSE}/Update`, { ...(await expenseOf(expenses[0])), ...TYPED });
    const get = () => staff.call('Reimbursement/Get', { id });
    const edit = async (changes: object) => staff.call('Reimbursement/Update', { ...(await get()), ...changes });
    return { id, first: expenses[0], get, edit };
  }
  async function reject({ id }: { id: string }) {
    await start({ id });
    await secretary.call(`${EXPENSE}/Audit`, {
      id,
      taskId: (await tasksOf(secretary, id))[0],
      action: 'Reject',
      opinion: '多了',
    });
  }

  test('that was rejected and corrected is paid once, and for no more than it asks', async () => {
    const { first, edit, get } = await claim();
    await reject(first);
    const second = (await edit({ money: 280 })).expenses[1];
    await expect(start(first)).rejects.toThrow(/^409 .*已经改由 ZC/);
    expect(await payThrough(second)).toMatchObject({ totalMoney: 280, payeeBankName: '示例银行' });
    await expect(start(first)).rejects.toThrow(/^409/);
    await expect(change(second.id, [{ money: 280.01 }])).rejects.toThrow(/^409 .*应付 ¥280.00/);
    expect(await get()).toMatchObject({ progress: 'Paid', paidMoney: 280 });

    const lower = await change(second.id, [{ money: 200 }]);
    expect((await expenseOf(second)).openChangeCode).toBe(lower.code);
    await pass('ExpenseChange', lower);
    expect((await expenseOf(second)).openChangeCode).toBeNull();
    expect(await get()).toMatchObject({ progress: 'PartlyPaid', paidMoney: 200 });

    const back = await approve(finance, REFUND, { expenseRecordId: second.id, items: [{ money: 50 }] });
    await pass('ExpenseChange', await change(second.id, [{ money: 330 }]));
    expect(await get()).toMatchObject({ progress: 'Paid', paidMoney: 280 });
    await expect(back.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*应付 ¥280.00/);
  });

  test('that is deleted takes its rejected expense out of reach', async () => {
    const { id, first } = await claim();
    await reject(first);
    await staff.call('Reimbursement/Delete', { id });
    await expect(start(first)).rejects.toThrow(/^409 .*已经删除/);
  });

  test('keeps what finance typed when it is edited, but not the account of another payee', async () => {
    const { id, first, edit } = await claim();
    await finance.call(`${EXPENSE}/Update`, { ...(await expenseOf(first)), items: [{ money: 100 }, { money: 200 }] });
    expect((await edit({ money: 350, invoiceNo: 'F1' })).expenses).toMatchObject([{ id: first.id }]);
    expect(await expenseOf(first)).toMatchObject({
      ...TYPED,
      payeeBankAccount: expect.stringMatching(/5678$/),
      invoiceNo: 'F1',
      items: [{ money: 100 }, { money: 250 }],
    });
    await finance.call('Reimbursement/Update', {
      ...(await finance.call('Reimbursement/Get', { id })),
      userId: books.officer.id,
    });
    expect(await expenseOf(first)).toMatchObject({ payeeName: '测officer', payeeBankAccount: null });
  });

  test('shows its invoices to the reviewer, and keeps them once they were submitted', async () => {
    const [wrong, right] = [await upload(staff, '拿错的.txt'), await upload(staff, '发票.txt')];
    const { first, edit } = await claim({ attachmentIds: [wrong, right] });
    await edit({ attachmentIds: [right] });
    await payThrough(first);
    await expect(edit({ attachmentIds: [] })).rejects.toThrow(/^409 .*不能再删除/);
    await edit({ attachmentIds: [right, await upload(staff, '行程单.txt')] });
    const { attachments } = await secretary.call(`${EXPENSE}/Get`, first);
    expect(attachments).toMatchObject([{ fileName: '发票.txt' }, { fileName: '行程单.txt' }]);
    expect(String(await secretary.download('Attachment/Download', { id: attachments[0].id }))).toBe('虚构');
  });

  test('whose transfer came back is paid again, and then that refund stands', async () => {
    const { id, first, get } = await claim();
    await payThrough(first);
    const back = await approve(finance, REFUND, { expenseRecordId: first.id, items: [{ money: 300 }] });
    expect(await get()).toMatchObject({ progress: 'Stopped', paidMoney: 0 });
    await finance.call(`${EXPENSE}/DraftAgain`, { sourceFormId: id });
    await pay(await takeUp(EXPENSE, TYPED));
    await expect(back.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*不能再付一次/);
  });
});

test('a payroll needs no payee account, says how much of it is paid, and drafts a voided part again', async () => {
  const [month, projectId] = ['2026-05', await books.project([100, 9000])];
  await finance.call('PayrollOfSelf/Create', { month, userId: staff.id, grossMoney: 8000 });
  await finance.call('PayrollAssign/Create', {
    month,
    userId: staff.id,
    items: [{ projectId, money: 5000 }, { money: 3000 }],
  });
  const { id, expenses } = await finance.call('PayrollRequisition/Create', { month });
  const get = () => finance.call('PayrollRequisition/Get', { id });
  const again = (who = finance) => who.call(`${EXPENSE}/DraftAgain`, { sourceFormId: id });
  for (const part of expenses) await payThrough(part);
  expect(await get()).toMatchObject({ progress: 'Paid', paidMoney: 8000, hasUnpaidPart: false });
  await expect(again()).rejects.toThrow(/^409 .*不用重新生成/);

  await secretary.call(`${EXPENSE}/Void`, { id: expenses[0].id, ...voiding });
  expect(await get()).toMatchObject({ progress: 'PartlyPaid', paidMoney: 3000, hasUnpaidPart: true });
  await expect(again(partner)).rejects.toThrow(/^403/);
  expect((await Promise.allSettled([again(), again()])).map(({ status }) => status).toSorted()).toEqual([
    'fulfilled',
    'rejected',
  ]);
  expect(await get()).toMatchObject({ progress: 'PartlyPaid', paidMoney: 3000, hasUnpaidPart: false });
  expect(await payThrough((await get()).expenses[2])).toMatchObject({ projectId, totalMoney: 5000 });
  expect(await get()).toMatchObject({ progress: 'Paid', paidMoney: 8000 });
});

describe('a grant', () => {
  async function granted(amounts: number[]) {
    const fund = await finance.call('Fund/Create', { name: `专项${amounts.join()}` });
    await books.give({ capitalProperty: 'Finite', fundId: fund.id, totalIncomeMoney: 20_000 });
    const projectId = await books.project([10_000, 5000], 'External');
    await finance.call('Project/SetFund', { projectId, fundId: fund.id });
    const applied = await approve(partner, ...(await books.application(projectId, amounts)));
    const usesOf = async (year?: number) =>
      (await finance.call('Fund/GetStatement', { id: fund.id, year })).uses
        .map(({ use, money }: any) => [use, money])
        .toSorted();
    return { projectId, applied, usesOf, expense: await takeUp(EXPENSE) };
  }

  test('goes to an account that was approved since only once its own reviewers have signed that', async () => {
    const [paid, unpaid] = [await pay((await granted([10])).expense), (await granted([20])).expense];
    const [waiting, submitter] = [[] as any[], books.officer.with(PLATFORM)];
    for (const phase of ['Draft', 'Reviewing', 'Returned', 'Rejected']) {
      await approve(partner, ...(await books.application(await books.project([100], 'External'), [10])));
      const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { auditPhase: 'Draft', sorting: 'id desc' })).items;
      // From finance it would carry the application's approval, and never be under review.
      if (phase !== 'Draft') await submitter.call(`${EXPENSE}/StartAudit`, { id });
      const action = { Returned: 'Back', Rejected: 'Reject' }[phase];
      const { taskId } = await secretary.call(`${EXPENSE}/GetStatus`, { audit: id });
      if (action) await secretary.call(`${EXPENSE}/Audit`, { id, taskId, action, opinion: '再看看' });
      waiting.push({ id, phase });
    }
    const moveTo = async (payeeBankAccount: string) =>
      approve(partner, 'PartnerBankChange', {
        payeeName: '甲社工',
        payeeBankName: '另一家银行',
        payeeBankAccount,
        reason: '销户',
        attachmentIds: [await upload(partner, '证明.txt')],
      });
    const payer = await books.foundation.hire('payer', ['财务']);
    await moveTo('6222777700004444');
    expect((await expenseOf(unpaid)).payeeBankAccount).toMatch(/2222$/);
    await expect(pay(unpaid)).rejects.toThrow('已通过的请申请变更');
    const content = expect.stringMatching(/已随 ZH-\S+ 变更。要付到新账户，请申请变更/);
    expect((await payer.call('Notice/GetAll')).items).toContainEqual(expect.objectContaining({ content }));
    await books.foundation.changeUser(payer, { isActive: false });
    const askChange = () => finance.call(`${EXPENSE}/ChangeApply`, { recordId: unpaid.id, reason: '伙伴换了账户' });
    const overtaken = await askChange();
    await moveTo('6222777700003333');
    await expect(passAll({ reviewers: [secretary] }, 'ExpenseChange', overtaken.id)).rejects.toThrow('又变了');
    await finance.call(`${EXPENSE}/CancelChangeApply`, { recordId: unpaid.id });
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await askChange()).id);
    expect(await pay(unpaid)).toMatchObject({
      payeeBankName: '另一家银行',
      payeeBankAccount: expect.stringMatching(/3333$/),
    });
    expect((await finance.call(`${EXPENSE}/GetStatus`, { audit: unpaid.id })).seal.problem).toBeNull();
    expect((await expenseOf(paid)).payeeBankAccount).toMatch(/2222$/);
    const { id: reviewed } = waiting[1];
    await expect(passAll({ reviewers: [secretary] }, EXPENSE, reviewed)).rejects.toThrow('退回后重新提交');
    const { taskId } = await secretary.call(`${EXPENSE}/GetStatus`, { audit: reviewed });
    await secretary.call(`${EXPENSE}/Audit`, { id: reviewed, taskId, action: 'Back', opinion: '账户变了' });
    for (const { id, phase } of waiting) {
      if (['Returned', 'Reviewing'].includes(phase))
        await submitter.call(`${EXPENSE}/Audit`, { id, action: 'Continue' });
      else await submitter.call(`${EXPENSE}/StartAudit`, { id });
      await passAll({ reviewers: [secretary] }, EXPENSE, id);
      expect((await pay({ id })).payeeBankAccount, phase).toMatch(/3333$/);
      expect((await finance.call(`${EXPENSE}/GetStatus`, { audit: id })).seal.problem).toBeNull();
    }
  });

  test('that came back in full is paid again, once', async () => {
    const { projectId, applied, expense } = await granted([600]);
    await pay(expense);
    const again = await books.spending(projectId, [600], { partnerCapitalApplyId: applied.id });
    await expect(submit(finance, EXPENSE, again)).rejects.toThrow(/^409 超出用款申请/);
    const back = await approve(finance, REFUND, { expenseRecordId: expense.id, items: expense.items });
    expect(await applied.get()).toMatchObject({ paidMoney: 0, settlementStatus: 'Unpaid' });
    expect(await budgetOf(projectId)).toMatchObject([{ paidMoney: 0, committedMoney: 600 }, {}]);

    await pay(await approve(finance, EXPENSE, again));
    await expect(back.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*会多付/);
    const settled = await approve(partner, ...(await books.settlement(projectId, applied, [600], 'Even')));
    expect(await settled.get()).toMatchObject({ paidMoney: 600, balanceMoney: 0 });
  });

  test('that came back in full can be voided, which frees its budget', async () => {
    const { projectId, applied, expense } = await granted([700]);
    await pay(expense);
    await approve(finance, REFUND, { expenseRecordId: expense.id, items: expense.items });
    await secretary.call(`${APPLY}/Void`, { id: applied.id, ...voiding });
    expect(await budgetOf(projectId)).toMatchObject([{ availableMoney: 10_000 }, {}]);
  });

  test("counts on the lines that were settled, in the budget and in the donor's report", async () => {
    const { projectId, applied, expense, usesOf } = await granted([8000.5, 4000]);
    await pay(expense);
    const settled = await approve(partner, ...(await books.settlement(projectId, applied, [6300.25, 4500], 'Refund')));
    await expect(submit(finance, EXPENSE, await books.spending(projectId, [0, 500.01]))).rejects.toThrow(
      '可用 ¥500.00',
    );
    const back = await takeUp(REFUND);
    for (const year of [2026, undefined])
      expect(await usesOf(year)).toEqual([
        ['人员', 4500],
        ['活动', 6300.25],
      ]);
    expect(await budgetOf(projectId)).toMatchObject([{ availableMoney: 3699.75 }, { availableMoney: 500 }]);

    await secretary.call(`${REFUND}/Void`, { id: back.id, ...voiding });
    await settled.send(secretary, 'Void', voiding);
    expect(await usesOf()).toEqual([
      ['人员', 4000],
      ['活动', 8000.5],
    ]);
  });

  test('follows its settlement whichever line the refund names', async () => {
    const { projectId, applied, expense } = await granted([900, 400]);
    await pay(expense);
    await approve(partner, ...(await books.settlement(projectId, applied, [600, 450], 'Refund')));
    await takeUp(REFUND, { items: await books.linesOf(projectId, [0, 250]) });
    expect(await budgetOf(projectId)).toMatchObject([{ paidMoney: 600 }, { paidMoney: 450 }]);
  });
});

test('the books add up after all of it', async () => {
  expect(await books.problems()).toEqual([]);
});

test('a trip is voided only once nothing is paid for it, and its expense can still be corrected', async () => {
  const days = { travelTime: '2026-05-01', returnTime: '2026-05-02' };
  const trip = await approve(staff, 'TravelApprovalForm', {
    ...days,
    travelers: [staff.id],
    destination: '甲县',
    reason: '走访',
  });
  const paid = await approve(finance, EXPENSE, books.cost(10, { travelId: trip.id }));
  await expect(trip.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 这次出差已经由 ZC/);
  await pay(paid);
  await expect(trip.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 这次出差已经由 ZC/);
  await approve(finance, REFUND, { expenseRecordId: paid.id, items: [{ money: 10 }] });
  await trip.send(secretary, 'Void', voiding);
  await pass('ExpenseChange', await change(paid.id, [{ money: 10, summary: '退票' }]));
  expect((await expenseOf(paid)).items).toMatchObject([{ summary: '退票' }]);
});
