import * as xlsx from '@e965/xlsx';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { SERVICE, workbook } from '../support/children';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { PLATFORM, tasksOf } from '../support/foundation';
import { input, on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { csv, openAccount } from '../support/reconciling';
import { newCard, RUN, runsOf } from '../support/runs';
import { clock } from '../support/server';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

on('2026-08-15');
const books = await booksCast();
const { foundation, finance, secretary, staff } = books;
const runs = runsOf(books);
const colleague = (await foundation.hire('cashier', ['财务'])).with(PLATFORM);
const expenseOf = ({ id }: { id: string }) => finance.call(`${EXPENSE}/Get`, { id });
const voiding = (service: string, id: string) => secretary.call(`${service}/Void`, { id, opinion: '记错了' });
const change = ({ id }: { id: string }, more: object) =>
  finance.call(`${EXPENSE}/ChangeApply`, { recordId: id, reason: '更正', ...more });
const madeOf = async (...tries: Promise<unknown>[]) => {
  const outcomes = await Promise.allSettled(tries);
  for (const outcome of outcomes) if (outcome.status === 'rejected') expect(outcome.reason.status).toBe(409);
  return outcomes.filter(({ status }) => status === 'fulfilled').length;
};

const expectSoundBooks = async () => expect(await books.problems()).toEqual([]);

afterEach(expectSoundBooks);
afterAll(() => void (clock.time = null));

describe('a run of expenses', () => {
  test('goes to the bank as approved, under its own permission, and is logged', async () => {
    const payees = [
      { payeeName: '=1+1', payeeBankAccount: '0012345678901234567', payeeBankName: '建行北京分行' },
      { payeeName: '甲,乙"商店', payeeBankAccount: newCard() },
    ];
    const run = await runs.ofExpenses([await runs.cost(1200.5, payees[0]), await runs.cost(80, payees[1])]);
    expect(JSON.stringify(await run.payments())).not.toContain(payees[1]!.payeeBankAccount);
    await expect(run.record()).rejects.toThrow('还没有交给银行');
    for (const who of [secretary, staff]) await expect(run.bankFile(undefined, who)).rejects.toThrow(/^403/);
    const sheet = Object.values(xlsx.read(await run.bankFile()).Sheets)[0]!;
    expect(['B2', 'C2', 'D2', 'B3', 'C3', 'G3'].map((at) => [sheet[at].t, sheet[at].v, sheet[at].f])).toEqual(
      ['0012345678901234567', '=1+1', 1200.5, payees[1]!.payeeBankAccount, '甲,乙"商店', `${run.code}-0002`].map(
        (value) => [typeof value === 'number' ? 'n' : 's', value, undefined],
      ),
    );
    const [log] = (await secretary.call('AccessLog/GetAll', { kind: 'Export' })).items;
    expect(log.detail).toBe('银行文件（通用格式）2 笔，¥1,280.50');
    for (const layout of ['Ccb', 'Icbc', 'Cmb'])
      expect((await run.rows(layout))[1]).toEqual(expect.arrayContaining(['0012345678901234567', '=1+1', 1200.5]));
    expect(await run.send('GetLayout')).toBe('Cmb');
    await expect(run.send('Cancel')).rejects.toThrow('不能取消批次');

    await expect(run.bankFile('Own')).rejects.toThrow('还没有上传银行的模板');
    const header = ['*收款户名', '币别', '*转账金额(元)', '打给哪张卡', '备注'];
    const template = { '模板.xls': workbook([['批量转账模板'], header], 'biff8') };
    await expect(finance.upload(`${RUN}/ImportTemplate`, template, { id: run.id })).rejects.toThrow(/^400 .*账号/);
    await finance.upload(`${RUN}/ImportTemplate`, template, { id: run.id, mapping: ['3:account'] });
    await run.record();
    await expect(run.bankFile()).rejects.toThrow('没有待付的款项');
    const next = await runs.ofExpenses([await runs.cost(5, payees[0])]);
    expect(await next.rows()).toEqual([header, ['=1+1', null, 5, '0012345678901234567', `${next.code}-0001`]]);
  });

  test('holds its expenses until it is cancelled, or gives up one that failed', async () => {
    const draft = await books.draft(finance, EXPENSE, books.cost(9));
    await expect(runs.ofExpenses([draft])).rejects.toThrow('还没有通过审批');
    const builtIn = (await finance.call('BankAccount/GetAll')).items.filter(({ name }: any) => name !== '基本户');
    for (const { id } of builtIn)
      await expect(runs.ofExpenses([draft], { accountId: id })).rejects.toThrow('在用的银行账户');
    expect((await finance.call('BankAccount/Lookup', { among: 'Bank' })).items).toMatchObject([{ title: '基本户' }]);
    const { expenses, send } = await runs.ofCosts([100, 200]);
    const [first, second] = [expenses[0]!, expenses[1]!];
    await expect(runs.ofExpenses([first])).rejects.toThrow('不能再加入别的批次');
    await expect(books.pay(first)).rejects.toThrow('请在那里登记结果');
    await expect(voiding(EXPENSE, first.id)).rejects.toThrow('请先取消批次');
    await expect(change(first, { payeeBankAccount: newCard() })).rejects.toThrow('付款之前不能变更');
    await send('Cancel');

    const run = await runs.ofExpenses(expenses);
    await run.bankFile();
    expect(await run.record(1)).toMatchObject({ status: 'PartlyPaid', paidMoney: 100, failedCount: 1 });
    expect([(await expenseOf(first)).payDate, (await expenseOf(second)).payDate]).toEqual(['2026-08-15', null]);
    await expect(books.pay(second)).rejects.toThrow('请在那里登记结果');
    await expect(voiding(EXPENSE, first.id)).rejects.toThrow('已经入账，不能作废');
    await expect(change(first, { items: [{ money: 90 }] })).rejects.toThrow('不能再改');
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await change(first, { invoiceNo: '12345678' })).id);
    expect(await run.sendFor('Drop', 1)).toEqual({ refundId: null });
    expect(await run.get()).toMatchObject({ status: 'Done' });
    await expect(runs.resend(run)).rejects.toThrow('没有可以重付的');
    await books.pay(second);
  });

  test('is one line at the bank, and so are a bounce and its second try', async () => {
    const bank = await openAccount(books);
    const run = await runs.ofCosts([100, 200, 400], { accountId: bank.account.id });
    await run.bankFile();
    await run.record(2);
    on('2026-08-17');
    await run.sendFor('Bounce', 0, { reason: '户名不符' });
    expect([await runs.balance(bank.account.id), await runs.owed()]).toEqual([4800, 100]);
    const paid = await expenseOf(run.expenses[0]!);
    await expect(books.submit(finance, REFUND, { expenseRecordId: paid.id, items: paid.items })).rejects.toThrow(
      '还没有付成',
    );
    const again = await runs.resend(run);
    await again.bankFile();
    await again.record();
    await bank.upload(
      csv('2026-08-15,,300,4700,,批量代付', '2026-08-17,100,,4800,,退汇', '2026-08-17,,500,4300,,批量代付'),
    );
    expect([await bank.open('Statement'), await bank.open('Books')]).toEqual([[], []]);
    expect([await runs.balance(bank.account.id), await runs.owed()]).toEqual([4300, 0]);
  });

  test('pays a partner only at an account that is approved both for it and for the payment', async () => {
    const { partner, unitId } = books;
    const projectId = await books.project([5000], 'External');
    await books.approve(partner, ...(await books.application(projectId, [900])));
    const paid = await books.takeUp(EXPENSE);
    async function moveAccount() {
      const payeeBankAccount = newCard();
      await books.approve(partner, 'PartnerBankChange', {
        organizationUnitId: unitId,
        payeeName: '甲社工',
        payeeBankName: '示例银行',
        payeeBankAccount,
        reason: '换了开户行',
        attachmentIds: [(await partner.upload('Attachment/UploadToTemp', { '证明.txt': '虚构' })).items[0].id],
      });
      return payeeBankAccount;
    }
    const early = await runs.ofExpenses([paid]);
    const first = await moveAccount();
    await expect(early.bankFile()).rejects.toThrow('申请变更');
    await early.send('Cancel');
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await change(paid, {})).id);
    const run = await runs.ofExpenses([paid]);
    expect((await run.rows('Plain'))[1]![1]).toBe(first);
    const second = await moveAccount();
    await run.record();
    expect((await expenseOf(paid)).payeeBankAccount.slice(-4)).toBe(first.slice(-4));
    await run.sendFor('Bounce', 0);
    await expect(run.correct(0)).rejects.toThrow('账户变更');
    const stale = await runs.resend(run);
    await expect(stale.bankFile()).rejects.toThrow('在原批次里更正账户');
    await stale.send('Cancel');
    await (await run.correct(0, second)).confirm();
    const again = await runs.resend(run);
    expect((await again.rows())[1]![1]).toBe(second);
    await again.record();
    expect((await books.workspace(projectId)).budget[0].paidMoney).toBe(900);
  });

  test('pays nobody twice when two people act at once', async () => {
    const expenses = [await runs.cost(11), await runs.cost(22), await runs.cost(33)];
    const ids = expenses.map(({ id }) => id);
    const before = await runs.balance();
    const create = (who: typeof finance, expenseIds: string[]) =>
      who.call(`${RUN}/Create`, { expenseIds, accountId: books.account.id });
    expect(await madeOf(create(finance, ids), create(colleague, ids.toReversed()))).toBe(1);
    await finance.call(`${RUN}/Cancel`, { id: (await expenseOf(expenses[0]!)).paymentRunId });
    const byHand = await runs.cost(44, { bankAccount: ACCOUNT });
    expect(await madeOf(create(colleague, [byHand.id]), books.pay(byHand))).toBe(1);
    const paidByHand = (await expenseOf(byHand)).payDate ? 44 : 0;

    const run = await runs.ofExpenses(expenses);
    const both = (action: string, more = {}) => madeOf(run.send(action, more), run.send(action, more, colleague));
    await Promise.all([run.bankFile(), run.bankFile(undefined, colleague)]);
    expect(await both('RecordResult')).toBe(1);
    const [{ id: paymentId }, { id: otherId }] = await run.payments();
    expect(await both('Bounce', { paymentId })).toBe(1);
    expect(await both('Resend')).toBe(1);
    await run.send('Bounce', { paymentId: otherId });
    expect(await madeOf(run.send('Resend'), run.send('Drop', { paymentId: otherId }, colleague))).toBe(1);
    const retries = (await finance.call(`${RUN}/GetAll`, { originId: run.id })).items;
    expect(retries.filter(({ totalMoney }: any) => totalMoney === 11)).toHaveLength(1);
    const { id } = retries[0];
    expect(
      await madeOf(finance.download(`${RUN}/ExportBankFile`, { id }), colleague.call(`${RUN}/Cancel`, { id })),
    ).toBe(1);
    expect(before - (await runs.balance())).toBe(33 + paidByHand);
  });
});

describe('stipends', async () => {
  const school = await runs.school(3);
  const { projectId, children } = school;
  const served = async () =>
    (await secretary.call(`${SERVICE}/GetAll`, { projectId, isApproved: true, maxResultCount: 100 })).items;
  const paidOn = async (id = projectId) => (await books.workspace(id)).budget[0].paidMoney;

  test('are approved once, and what fails or bounces is corrected and sent again', async () => {
    const [before, owed] = [await runs.balance(), await runs.owed()];
    const run = await school.prepare(500);
    await expect(run.bankFile()).rejects.toThrow('还没有通过审批');
    await runs.approveDraft(run.expenseId);
    await expect(books.pay({ id: run.expenseId })).rejects.toThrow('请在那里下载银行文件');
    const person = await secretary.call('Beneficiary/Get', { id: children[0].id });
    await staff.call('Beneficiary/Update', { ...person, payeeBankAccount: newCard() });
    expect((await run.rows('Plain')).slice(1).map((row) => row.slice(1, 4))).toEqual(
      children.map(({ payeeBankAccount, realName }) => [payeeBankAccount, realName, 500]),
    );
    await run.record(0);
    await run.sendFor('Bounce', 1);
    expect([await paidOn(), before - (await runs.balance()), (await runs.owed()) - owed]).toEqual([1500, 500, 1000]);
    expect(await served()).toMatchObject([{ beneficiaryId: children[2].id, money: 500 }]);

    const card = newCard();
    const correction = await run.correct(0, card);
    expect(await tasksOf(finance, correction.id)).toEqual([]);
    expect((await secretary.call('AuditInbox/GetAll', { box: 'Waiting' })).items).toContainEqual(
      expect.objectContaining({ hostId: correction.id, title: children[0].realName }),
    );
    await expect(run.correct(0)).rejects.toThrow('还在审批');
    await expect(run.correct(2)).rejects.toThrow('不能更正账户');
    await expect(run.send('Resend', { paymentIds: [(await run.payments())[0].id] })).rejects.toThrow('还在审批');
    await correction.confirm();
    const again = await runs.resend(run);
    await expect(voiding('PayeeCorrection', correction.id)).rejects.toThrow('已经按这个账户重付');
    expect((await again.rows()).slice(1).map((row) => row[1])).toEqual([card, children[1].payeeBankAccount]);
    expect(await again.record()).toMatchObject({ status: 'Done', paidMoney: 1000 });
    expect(await run.get()).toMatchObject({ status: 'Done' });
    expect([await paidOn(), before - (await runs.balance()), await runs.owed()]).toEqual([1500, 1500, owed]);
    expect(await served()).toHaveLength(3);
    expect((await finance.call(`${EXPENSE}/GetAll`, { projectId })).totalCount).toBe(1);
    expect(await secretary.call('Beneficiary/Reveal', { id: children[0].id, field: 'payeeBankAccount' })).toBe(card);
  });

  test('go to a corrected account next time, also in a run that was made before the correction', async () => {
    const other = await runs.school(2);
    const [run, early, card] = [await other.approved(10), await other.approved(20), newCard()];
    await run.bankFile();
    await run.record(0);
    await (await run.correct(0, card)).confirm();
    for (const next of [early, await other.approved(30), await runs.resend(run)]) {
      expect([card, other.children[1].payeeBankAccount]).toEqual(
        expect.arrayContaining((await next.rows('Plain')).slice(1).map((row) => row[1])),
      );
      await next.record();
    }
  });

  test('cannot leave for another amount, or after their expense is voided, and are cancelled with it', async () => {
    const changed = await school.approved(100);
    const { items } = await expenseOf({ id: changed.expenseId });
    await expect(change({ id: changed.expenseId }, { items: [{ ...items[0], money: 200 }] })).rejects.toThrow(
      '取消那个批次',
    );
    await voiding(EXPENSE, changed.expenseId);
    await expect(changed.bankFile()).rejects.toThrow('已被拒绝或作废');
    await changed.send('Cancel');
    const cancelled = await school.approved(100);
    await cancelled.send('Cancel');
    expect(await expenseOf({ id: cancelled.expenseId })).toMatchObject({ auditPhase: 'Voided' });
    const drafted = await school.prepare(100);
    await drafted.send('Cancel');
    await expect(expenseOf({ id: drafted.expenseId })).rejects.toThrow(/^404/);
  });

  test('keep a person from being erased while owed, and are never sent to one who was', async () => {
    const other = await runs.school(2);
    const [gone] = other.children;
    const run = await other.approved(300);
    const erase = () => secretary.call('Beneficiary/Erase', { id: gone.id, code: gone.code });
    await run.bankFile();
    await run.record(0);
    await expect(erase()).rejects.toThrow('还没有付给这位受益人');
    await (await run.correct(0)).confirm();
    const again = await runs.resend(run);
    await again.bankFile();
    await again.record();
    await erase();
    expect(await tablesOfTenantHolding(foundation.tenantId, gone.realName)).toEqual([]);

    await again.sendFor('Bounce', 0, { reason: '已销户' });
    await expect(runs.resend(again)).rejects.toThrow('已被抹除');
    await expect(again.correct(0)).rejects.toThrow('已被抹除');
    const { refundId } = await again.sendFor('Drop', 0);
    await passAll({ reviewers: [secretary] }, REFUND, refundId);
    expect([await again.statuses(), await paidOn(other.projectId)]).toEqual([['Dropped'], 300]);
  });

  test('are still paid, or given up, after their project has closed', async () => {
    const other = await runs.school(2);
    const run = await other.approved(60);
    await run.bankFile();
    await run.record();
    await books.approve(staff, ...input('summary', other.projectId, {}, 'Internal'));
    await expect(other.prepare(60)).rejects.toThrow(/^409/);
    await run.sendFor('Bounce', 0);
    const again = await runs.resend(run);
    await again.bankFile();
    await again.record();
    await run.sendFor('Bounce', 1);
    await passAll({ reviewers: [secretary] }, REFUND, (await run.sendFor('Drop', 1)).refundId);
    expect([await run.statuses(), await paidOn(other.projectId)]).toEqual([['Resent', 'Dropped'], 60]);
  });

  test('leave a closed month as it was', async () => {
    const [run, late] = [await school.approved(70), await school.approved(80)];
    await Promise.all([run.bankFile(), late.bankFile()]);
    await run.record();
    on('2026-09-05');
    await finance.call('Ledger/CloseThrough', { month: '2026-08' });
    const august = () => books.entries({ endDate: '2026-08-31' });
    const closed = await august();
    await expect(run.sendFor('Bounce', 0, { date: '2026-08-20' })).rejects.toThrow('结账');
    await expect(late.send('RecordResult', { date: '2026-08-20' })).rejects.toThrow('结账');
    await expect(late.send('RecordResult', { date: '2026-09-06' })).rejects.toThrow('还没有到');
    await late.record();
    await run.sendFor('Bounce', 0);
    const again = await runs.resend(run);
    await again.bankFile();
    await again.record();
    expect(await august()).toEqual(closed);
  });
});

test('every seal still verifies', async () => {
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});
