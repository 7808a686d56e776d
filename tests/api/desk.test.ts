import { afterAll, beforeAll, expect, test } from 'vitest';
import { areaRecords } from '@/domain/catalog/areas';
import { pathsOf } from '@/domain/pages/page';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { EXPENSE } from '../support/finance-samples';
import { DONATION, file, gift, MATTER, oneOf, PLATFORM, submitted } from '../support/foundation';
import { on } from '../support/project-cast';
import { BANK, csv, openAccount } from '../support/reconciling';
import { clock } from '../support/server';

beforeAll(() => on('2026-08-20'));
afterAll(() => void (clock.time = null));

/** How many rows the page at this address lists, asked as the page asks. */
async function rowsAt(who: Client, url: string) {
  const { pathname, searchParams } = new URL(url, 'http://app');
  const params = Object.fromEntries(searchParams);
  const service = areaRecords.find((record) => pathsOf(record).list === pathname)?.service;
  const [call, input] = service
    ? [`${service}/GetAll`, params]
    : ({
        '/audit/myAudit': ['AuditInbox/GetAll', params],
        '/project/overdueReports': ['Project/GetOverdueDuties', {}],
        '/finance/bankReconciliation': [`${BANK}/GetOpenItems`, { accountId: params.account, side: 'Statement' }],
      }[pathname] ?? []);
  return call && (await who.call(call as string, input)).totalCount;
}

/** The counts by kind, each checked against its list. */
async function deskOf(who: Client) {
  const { items } = await who.call('Desk/GetItems');
  for (const { kind, url, count } of items) expect((await rowsAt(who, url)) ?? count, kind).toBe(count);
  return Object.fromEntries(items.map(({ kind, count }: any) => [kind, count]));
}

test("finance's desk follows the month's work, most urgent first, and each count is its list's", async () => {
  const books = await openAccount(await booksCast());
  const { finance, secretary, officer, staff, partner } = books;
  expect(await deskOf(finance)).toEqual({ Close: 1 });

  const given = await books.give({ incomeDate: '2026-08-03', totalIncomeMoney: 700 });
  await books.give({ incomeDate: '2026-08-04', totalIncomeMoney: -100 });
  await books.give({ incomeDate: '2026-08-05', receiptNo: '0001', receiptDate: '2026-08-05' });
  await file(finance, DONATION, gift());
  await file(officer, EXPENSE, books.cost(10));
  const owed = await books.approve(finance, EXPENSE, books.cost(500, { bankAccount: books.account.accountNo }));
  await books.paid(9000, '2026-08-06');
  await books.upload(csv('2026-08-03,700,,5700,张三,捐款', '2026-08-07,1,,5701,银行,利息'));
  await books.ask('AutoMatch');

  const desk = await deskOf(finance);
  expect(Object.entries(desk)).toEqual(
    Object.entries({
      Overdrawn: 1,
      Pay: 1,
      Reconcile: 1,
      Receipt: 1,
      Close: 1,
      'Submit.CapitalIncomeRecordFromDonation': 1,
      'Submit.CapitalExpenseRecord': 1,
    }),
  );
  expect(await deskOf(secretary)).toEqual({ Overdrawn: 1 });
  expect(await deskOf(officer)).toEqual({ 'Submit.CapitalExpenseRecord': 1 });
  expect([await deskOf(staff), await deskOf(partner)]).toEqual([{}, {}]);

  // Later: a voided gift opens its line again, a payment and a closing leave the desk.
  await books.pay(owed, '2026-08-10');
  await finance.call('Ledger/CloseThrough', { month: '2026-07' });
  await books.give({ incomeDate: '2026-08-02', totalIncomeMoney: 100, receiptStatus: 'Waived' });
  await given.send(secretary, 'Void', { opinion: '记错' });
  const { Pay, Close, Receipt, Reconcile } = await deskOf(finance);
  expect([Pay, Close, Receipt, Reconcile]).toEqual([undefined, undefined, undefined, 2]);
});

test('a breached ratio stands first on the desks of those who read the books', async () => {
  const books = await booksCast();
  await books.pay(
    await books.approve(books.finance, EXPENSE, books.cost(250_000, { overrunReason: '搬迁' })),
    '2026-08-01',
  );
  const [first] = (await books.secretary.call('Desk/GetItems')).items;
  expect(first).toMatchObject({ kind: 'Ratios', count: 1, url: '/finance/financeManage?year=2026' });
  expect(first.hint).toMatch(/^管理费用占 100/);
  expect(await deskOf(books.officer)).toEqual({});
});

test('reviews, returns, blocked runs, overdue reports and loans reach those who can act on them', async () => {
  const books = await booksCast();
  const { foundation, officer, secretary, staff, partner, rival } = books;
  const projectId = await books.project([1000], 'External');
  // The summaries of April to July.
  expect([await deskOf(officer), await deskOf(partner)]).toEqual([{ OverdueReports: 4 }, { OverdueReports: 4 }]);
  expect([await deskOf(rival), await deskOf(staff)]).toEqual([{}, {}]);
  await secretary.call('Project/Terminate', { projectId, reason: '停办' });
  expect(await deskOf(officer)).toEqual({});

  const loan = { description: '相机', reason: '拍摄', borrowDate: '2026-08-01', expectedReturnDate: '2026-08-10' };
  await books.approve(staff, 'ItemBorrowingForm', loan);
  const request = await submitted(staff, MATTER, { matter: '事项', content: '说明' });
  expect((await deskOf(secretary)).Review).toBe(1);
  await request.decide(secretary, 'Back');
  expect(await deskOf(staff)).toEqual({ Returned: 1, OverdueLoans: 1 });

  const leaver = await foundation.hire('leaver', ['员工']);
  await foundation.useFlow('MatterAudit', [oneOf(leaver)]);
  await submitted(staff, MATTER, { matter: '另一件', content: '说明' });
  await foundation.changeUser(leaver, { isActive: false });
  expect(Object.entries(await deskOf(secretary))[0]).toEqual(['Blocked', 1]);

  const admin = foundation.admin.with(PLATFORM);
  const findings = (await admin.call('Upkeep/GetCheckup')).items.filter(({ level }: any) => level !== 'Good');
  expect((await deskOf(admin)).Checkup).toBe(findings.length);
  expect((await deskOf(secretary)).Checkup).toBeUndefined();
});

test('an approved instalment stays on the desk when its expense is deleted, until it is voided', async () => {
  const books = await booksCast();
  const { finance, secretary, partner } = books;
  const applied = await books.approve(partner, ...(await books.application(await books.project([9], 'External'), [9])));
  expect((await deskOf(finance)).DraftExpense).toBeUndefined();
  const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`)).items;
  await finance.call(`${EXPENSE}/Delete`, { id });
  expect((await deskOf(finance)).DraftExpense).toBe(1);
  await applied.send(secretary, 'Void', { opinion: '不再资助' });
  expect((await deskOf(finance)).DraftExpense).toBeUndefined();
  expect((await finance.call('Notice/GetAll')).items[0].content).toMatch(/用款申请 YK-\S+ 已作废，不再付款/);
});
