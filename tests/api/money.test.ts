import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { EXPENSE, fillCashBox, REFUND } from '../support/finance-samples';
import { DONATION, gift } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock, runtime } from '../support/server';

on('2026-08-15');
const books = await booksCast();
const { finance, secretary, officer, staff, draft, submit, approve, pay, spending, cost, budgetOf } = books;
const asOwner = (statement: string) =>
  runtime.database.asSystem(async (tx) => {
    for (const part of statement.split('; ')) await tx.execute(part);
  });
const voiding = { opinion: '记错了' };

beforeEach(() => on('2026-08-15'));
afterAll(() => void (clock.time = null));

describe('cases that are easy to get wrong', () => {
  test('611.23 and 261.95 fit a budget of 873.18, and leave nothing', async () => {
    const id = await books.project([873.18]);
    const items = [...(await books.linesOf(id, [611.23])), ...(await books.linesOf(id, [261.95]))];
    await approve(finance, EXPENSE, await spending(id, [], { items }));
    expect(await budgetOf(id)).toMatchObject([{ committedMoney: 873.18, availableMoney: 0 }]);
    await expect(submit(finance, EXPENSE, await spending(id, [0.01]))).rejects.toThrow(/^409 预算不足/);
  });

  test('of two requests of 600 at the same moment, with 1,000 left, one succeeds', async () => {
    const id = await books.project([1000]);
    const both = [
      await draft(finance, EXPENSE, await spending(id, [600])),
      await draft(staff, ...(await books.application(id, [600]))),
    ];
    const outcomes = await Promise.allSettled(both.map((record) => record.submit()));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    expect(await budgetOf(id)).toMatchObject([{ availableMoney: 400 }]);
  });

  test('a refusal names what is available after what is paid and pending', async () => {
    const id = await books.project([100_000]);
    await pay(await approve(finance, EXPENSE, await spending(id, [60_000])));
    await submit(finance, EXPENSE, await spending(id, [30_000]));
    await expect(submit(finance, EXPENSE, await spending(id, [20_000]))).rejects.toThrow(/^409 .*可用 ¥10,000.00/);
  });

  test('an approval and a payment cannot be replayed, one after the other or at once', async () => {
    const record = await submit(finance, EXPENSE, cost(500));
    const { taskId } = await record.status(secretary);
    const passing = () => record.send(secretary, 'Audit', { taskId, action: 'Pass' });
    await passing();
    const outcomes = await Promise.allSettled([pay(record), pay(record)]);
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await expect(passing()).rejects.toThrow(/^409/);
    await expect(pay(record)).rejects.toThrow(/^409 .*不能再付一次/);
    expect(await books.entries({ keyword: (await record.get()).code })).toMatchObject({
      totalCount: 1,
      totalMoney: -500,
    });
  });

  test('stock may not be negative on any date', async () => {
    const items = [{ goods: '笔', quantity: 10, unitPrice: 1 }];
    const batch = await approve(staff, 'InventoryInForm', {
      date: '2026-01-01',
      source: 'Return',
      keeperUserId: staff.id,
      items,
    });
    const inventoryInItemId = (await batch.get()).items[0].id;
    const out = (date: string, quantity: number) =>
      approve(staff, 'InventoryOutForm', {
        date,
        purpose: 'OwnUse',
        recipient: '我',
        items: [{ inventoryInItemId, quantity }],
      });
    await out('2026-01-10', 8);
    await expect(out('2026-01-05', 5)).rejects.toThrow(/^409 库存不足/);
  });
});

describe('an expense', () => {
  test('is paid only when approved, by someone who may, on a day that has come', async () => {
    const record = await submit(finance, EXPENSE, cost(10));
    await expect(pay(record)).rejects.toThrow(/^409 .*不是已通过的/);
    await record.pass();
    await expect(record.send(officer, 'SavePayDate', { payDate: '2026-06-01' })).rejects.toThrow(/^403/);
    await expect(pay(record, '2026-08-16')).rejects.toThrow(/^400 .*还没有到/);
    expect(await pay(record, '2026-08-15')).toMatchObject({ payDate: '2026-08-15', bankAccount: ACCOUNT });
    await expect(record.update({ bankAccount: '现金' })).rejects.toThrow(/^409 .*申请变更/);
    expect(await record.update({ voucherNo: '记-1' })).toMatchObject({ voucherNo: '记-1' });
    expect((await record.status()).seal.problem).toBeNull();
  });

  test('that was returned still holds its budget, and cannot be edited past it', async () => {
    const id = await books.project([1000]);
    const record = await submit(finance, EXPENSE, await spending(id, [700]));
    await record.decide(secretary, 'Back');
    await expect(record.update({ items: await books.linesOf(id, [1001]) })).rejects.toThrow(/^409 预算不足/);
    expect(await budgetOf(id)).toMatchObject([{ availableMoney: 300 }]);
    await record.send(finance, 'Withdraw');
    expect(await budgetOf(id)).toMatchObject([{ availableMoney: 1000 }]);
  });

  test('warns of a repeated invoice, and claims a trip once', async () => {
    const trip = {
      destination: '县城',
      travelers: [staff.id],
      travelTime: '2026-05-01',
      returnTime: '2026-05-02',
      reason: '走访',
    };
    const { id: travelId } = await approve(staff, 'TravelApprovalForm', trip);
    await submit(finance, EXPENSE, cost(10, { invoiceNo: '001', travelId }));
    const again = await draft(finance, EXPENSE, cost(10, { invoiceNo: '001', travelId }));
    expect((await again.status()).warnings).toEqual([expect.stringContaining('发票号')]);
    await expect(again.submit()).rejects.toThrow(/^409 .*已经由 ZC/);
  });

  test('is found by its contract, and is imported onto the budget line that it names', async () => {
    const projectId = await books.project([100, 200], 'Internal', { displayName: '有合同的项目' });
    await finance.call('Project/SetContractNo', { projectId, contractNo: 'HT-1' });
    expect(await finance.call(`${EXPENSE}/GetContractNoInformation`, { contractNo: 'ＨＴ-1' })).toMatchObject({
      project: { id: projectId },
      budget: [{ availableMoney: 100 }, { availableMoney: 200 }],
    });
    const sheet =
      '付款日期,户名,金额,费用类别,项目,预算项,方式\n2026-05-06,讲师,150,业务活动成本,有合同的项目,人员,现金';
    await fillCashBox(finance, 150);
    await finance.upload(`${EXPENSE}/Import`, { 'a.csv': sheet });
    const { id } = await books.takeUp(EXPENSE);
    expect((await finance.call(`${EXPENSE}/BulkSavePayDate`, { ids: [id] })).items).toEqual([{ id, error: null }]);
    expect(await finance.call(`${EXPENSE}/Get`, { id })).toMatchObject({ payDate: '2026-05-06', bankAccount: '现金' });
    expect(await budgetOf(projectId)).toMatchObject([{ paidMoney: 0 }, { paidMoney: 150 }]);
  });

  test('is not imported from a row with no amount or no date', async () => {
    const sheet = '日期,收款方,金额,费用类别\n2026-05-06,甲,,管理费用\n,乙,5,管理费用\n2026-05-06,丙,5,管理费用';
    expect(await finance.upload(`${EXPENSE}/Import`, { 'a.csv': sheet })).toMatchObject({
      imported: false,
      rows: [
        { rowNo: 2, message: '金额不能为空' },
        { rowNo: 3, message: '应付日期不能为空' },
      ],
    });
  });

  test('is drafted once by a subsidy, however often that is worked out', async () => {
    const subsidy = await approve(staff, 'PrivateCarPublicSubsidyForm', {
      route: '往返',
      plateNo: '苏E12345',
      reason: '探访',
    });
    await finance.call('SubsidyRate/UpdateSettings', { rate: 1.2 });
    for (const mileage of [10, 20]) await subsidy.send(finance, 'Process', { mileage });
    const drafts = () => finance.call(`${EXPENSE}/GetAll`, { payeeName: '测staff' });
    expect((await drafts()).items).toMatchObject([{ totalMoney: 24, payeeKind: 'Self', creatorUserId: staff.id }]);
    const [claim] = (await drafts()).items;
    await expect(finance.call(`${EXPENSE}/Update`, { ...claim, items: [{ money: 240 }] })).rejects.toThrow(
      /^400 .*¥24.00/,
    );
    await expect(finance.call(`${EXPENSE}/Delete`, { id: claim.id })).rejects.toThrow(/^409 .*来自私车公用/);
    await subsidy.send(secretary, 'Void', voiding);
    expect((await drafts()).items).toEqual([]);
  });

  test('that buys stock is a cost when the goods are issued, and not also when it is paid', async () => {
    const before = await books.overview();
    await pay(await approve(finance, EXPENSE, cost(300, { isForStock: true })));
    expect(await books.overview()).toMatchObject({
      spending: before.spending,
      awaiting: 300,
      netAssets: before.netAssets,
    });
    const stocking = (unitPrice: number) =>
      books.takeUp('InventoryInForm', { keeperUserId: staff.id, items: [{ goods: '纸', quantity: 3, unitPrice }] });
    await expect(stocking(101)).rejects.toThrow(/^409 .*还有 ¥300.00 的物资没有入库/);
    const items = [{ inventoryInItemId: (await stocking(100)).items[0].id, quantity: 1 }];
    await approve(staff, 'InventoryOutForm', { purpose: 'WriteOff', recipient: '我', items });
    expect(await books.overview()).toMatchObject({
      spending: before.spending + 100,
      charitable: before.charitable,
      awaiting: 0,
    });
  });
});

describe('a restricted fund', () => {
  test('pays only for its own projects, within its dates, with money that is usable', async () => {
    const fund = await finance.call('Fund/Create', { name: '助老', endDate: '2026-08-31' });
    const restricted = { capitalProperty: 'Finite', fundId: fund.id };
    const received = await books.give({ totalIncomeMoney: 1000, ...restricted });
    await books.give({ totalIncomeMoney: 5000, usableFromDate: '2027-01-01', ...restricted });
    const projectId = await books.project([10_000]);
    const asking = async (money: number) =>
      submit(finance, EXPENSE, await spending(projectId, [money], { fundId: fund.id }));
    await expect(submit(finance, EXPENSE, cost(1, { fundId: fund.id }))).rejects.toThrow(/^409 .*只能用于/);
    await expect(asking(1)).rejects.toThrow(/^409 .*不是项目.*的资金来源/);
    await finance.call('Project/SetFund', { projectId, fundId: fund.id });
    await expect(asking(1000.01)).rejects.toThrow(/^409 资金不足：“助老”可用 ¥1,000.00/);
    const outcomes = await Promise.allSettled([asking(600), asking(600)]);
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await expect(received.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*会缺 ¥600.00/);
    on('2026-09-01');
    await expect(asking(1)).rejects.toThrow(/^409 .*只能用到 2026-08-31/);
  });
});

describe('corrections', () => {
  test('a transfer moves money between accounts and no fund, and its Void moves it back', async () => {
    const other = await finance.call('BankAccount/Create', { name: '理财户', accountNo: '77', kind: 'Investment' });
    const { netAssets } = await books.overview();
    const moved = await approve(finance, 'BankTransfer', {
      summary: '买理财',
      fromAccountId: books.account.id,
      toAccountId: other.id,
      money: 50,
    });
    const balance = async () => (await finance.call('BankAccount/Get', { id: other.id })).balance;
    expect([await balance(), (await books.overview()).netAssets]).toEqual([50, netAssets]);
    await moved.send(secretary, 'Void', voiding);
    expect(await balance()).toBe(0);
    await expect(finance.call('BankAccount/Delete', { id: other.id })).rejects.toThrow(/^409/);
  });

  test("a prior year's refund is shown apart, and none exceeds what was paid", async () => {
    const record = await approve(finance, EXPENSE, cost(100));
    await pay(record);
    on('2027-01-10');
    const refunding = (money: number) => approve(finance, REFUND, { expenseRecordId: record.id, items: [{ money }] });
    await refunding(60);
    await expect(refunding(40.01)).rejects.toThrow(/^409 .*最多还能退 ¥40.00/);
    expect(await books.overview(2027)).toMatchObject({ income: 0, spending: 0, priorYears: 60, bank: { in: 60 } });
    await expect(record.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*有退款/);
  });

  test('a closed month takes nothing, and its records are reversed today by a linked entry', async () => {
    const early = await books.give({ incomeDate: '2026-02-01', donatorName: '二月的捐赠人' });
    const unpaid = await approve(finance, EXPENSE, cost(1));
    const close = (who = finance, given = {}) => who.call('Ledger/CloseThrough', { month: '2026-02', ...given });
    await expect(close(finance, { month: '2026-08' })).rejects.toThrow(/^400 .*已经过去的月份/);
    await close();
    await expect(submit(finance, DONATION, gift({ incomeDate: '2026-02-28' }))).rejects.toThrow(
      /^409 账已结至2026年2月/,
    );
    await expect(pay(unpaid, '2026-02-28')).rejects.toThrow(/^409 账已结至/);
    const account = await finance.call('BankAccount/Get', { id: books.account.id });
    await expect(finance.call('BankAccount/Update', { ...account, openingBalance: 1 })).rejects.toThrow(
      /^409 账已结至/,
    );
    await expect(
      asOwner(`insert into ledger_entries (tenant_id, id, date, kind, place, money, service, source_id, posted_at)
        values (${books.foundation.tenantId}, gen_random_uuid(), '2026-02-28', 'Opening', 'Book', 1, '', gen_random_uuid(), now())`),
    ).rejects.toMatchObject({ cause: { message: 'The month is closed' } });

    await early.send(secretary, 'Void', voiding);
    const { items } = await books.entries({ keyword: '二月的捐赠人' });
    expect(items).toMatchObject([
      { date: '2026-08-15', money: -1000, reversesId: items[1].id },
      { date: '2026-02-01', money: 1000 },
    ]);
    await expect(close(finance, { month: null, reason: '补记' })).rejects.toThrow(/^403/);
    await expect(close(secretary, { month: null })).rejects.toThrow(/^400 .*原因/);
    await close(secretary, { month: null, reason: '补记' });
    await pay(unpaid, '2026-02-28');
  });

  test('nothing is booked before an opening balance, which already holds it', async () => {
    const early = gift({ bankAccount: ACCOUNT, incomeDate: '2025-12-31' });
    await expect(submit(finance, DONATION, early)).rejects.toThrow(/^409 .*期初日期是 2026-01-01/);
    await expect(pay(await approve(finance, EXPENSE, cost(1)), '2025-12-31')).rejects.toThrow(/^409 .*期初日期/);
    const account = await finance.call('BankAccount/Get', { id: books.account.id });
    await expect(finance.call('BankAccount/Update', { ...account, openingDate: '2026-08-01' })).rejects.toThrow(
      /^400 .*已经记过账/,
    );
  });

  test('reviewers are warned of a serial in use and an account that is short', async () => {
    const warningsOf = async (service: string, input: object) =>
      (await (await draft(finance, service, input)).status()).warnings.join();
    await draft(finance, 'CapitalIncomeRecordFromOther', { summary: '利息', bankSerialNo: 'SN1' });
    const odd = gift({ donatorName: '生人', bankSerialNo: 'SN1' });
    expect(await warningsOf(DONATION, odd)).toContain('流水号与 QS');
    expect(await warningsOf(EXPENSE, cost(1e9, { bankAccount: ACCOUNT }))).toContain('“基本户”的账面余额只有');
  });

  test.each([
    `update expenses set total_money = 1 where id = 'ID'`,
    `update expenses set pay_date = null where id = 'ID'`,
    `update expenses set audit_phase = 'Draft' where id = 'ID'`,
    `update expense_items set money = 1 where parent_id = 'ID'`,
    `delete from expense_items where parent_id = 'ID'`,
    `delete from expenses where id = 'ID'`,
    `update ledger_entries set money = 1 where source_id = 'ID'`,
    `delete from ledger_entries where source_id = 'ID'`,
  ])('the database refuses: %s', async (statement) => {
    const { id } = await pay(await approve(finance, EXPENSE, cost(5)));
    await expect(asOwner(statement.replace('ID', id))).rejects.toMatchObject({ cause: { code: '42501' } });
  });

  test('verify finds the books in balance, until a stored balance is changed', async () => {
    expect(await books.problems()).toEqual([]);
    await asOwner(`update bank_accounts set balance = balance + 1 where id = '${books.account.id}'`);
    expect(await books.problems()).toEqual([
      expect.stringContaining('“基本户”的余额是'),
      expect.stringContaining('不等于账户'),
    ]);
  });
});
