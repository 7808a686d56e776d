import { afterAll, expect, test } from 'vitest';
import { ACCOUNTING } from '@/domain/finance/chart';
import { BOOKS } from '@/domain/finance/ledger';
import { booksCast } from '../support/books';
import { workbook } from '../support/children';
import { EXPENSE } from '../support/finance-samples';
import { PLATFORM } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { newCard, RUN, runsOf, runWith } from '../support/runs';
import { clock } from '../support/server';
import { problemsIn } from '../support/tables';

on('2026-08-15');
const books = await booksCast();
const { foundation, finance, officer } = books;
const runs = runsOf(books);
afterAll(() => void (clock.time = null));

const cards = [newCard(), newCard(), newCard()];
const HEADER = ['姓名', '应发合计', '养老', '医疗', '公积金', '个税', '其他扣款', '实发工资', '单位社保', '银行卡号'];
const rows = [
  ['测officer', 10_000, 800, 200, 500, 105.5, '', 8394.5, 2600, cards[0]],
  ['测staff', 6000, 480, 120, 300, 3, 50, 5047, 1500, cards[1]],
];
const text = (all: unknown[][], separator = ',') => all.map((row) => row.join(separator)).join('\r\n');
const upload = (content: string | Buffer, more = {}, who = finance) =>
  who.upload('PayrollOfSelf/Import', { 工资表: content }, { month: '2026-07', ...more });
const stored = async () => (await finance.call('PayrollOfSelf/GetAll', { month: '2026-07', sorting: 'id' })).items;

test("the month's sheet reads the same however it was saved, and a bad row stores nothing", async () => {
  for (const content of [
    workbook([['2026年7月工资表（虚构）'], [], HEADER, ...rows, ['合计', 16_000], ['制表：某某']], 'biff8'),
    Buffer.from(`\ufeff${text([HEADER, ...rows], '\t')}`, 'utf16le'),
    text(
      [HEADER, ...rows].map((row) => row.toReversed()),
      ';',
    ),
    text([HEADER, ...rows.map((row) => row.with(0, String(row[0]).replace('测', '测　')).with(5, `-${row[5]}`))]),
  ])
    expect(await upload(content, { preview: true })).toMatchObject({
      problems: [],
      newCount: 2,
      grossMoney: 16_000,
      taxMoney: 108.5,
      insuranceMoney: 2400,
      netMoney: 13_441.5,
    });
  const [first, second] = rows as [any[], any[]];
  const bad = text([HEADER, first, first, second.with(0, '路人'), second.with(7, 5000), second.with(1, '六千多')]);
  expect((await upload(bad, { preview: true })).problems).toEqual(
    ['与第 2 行是同一个人', '没有叫“路人”的同事', '实发却是 ¥5,000.00', '应发'].map((cause, index) => ({
      rowNo: index + 3,
      message: expect.stringContaining(cause),
    })),
  );
  await expect(upload(bad)).rejects.toThrow(/^400 第 3 行/);
  await expect(upload(text([HEADER, ...rows]), {}, officer)).rejects.toThrow(/^403/);
  expect(await stored()).toEqual([]);

  await upload(text([HEADER, first, second.with(1, 6100).with(7, 5147)]));
  expect(await upload(text([HEADER, ...rows]))).toMatchObject({ newCount: 0, changedCount: 1, existCount: 1 });
  expect(await stored()).toMatchObject([
    { taxMoney: 105.5, ownInsuranceMoney: 1500, netMoney: 8394.5, socialSecurityMoney: 2600 },
    { deductionMoney: 953, netMoney: 5047 },
  ]);
  const titled = (title: string) =>
    upload(text([[title], HEADER, second.with(1, 6100).with(7, 5147)]), { preview: true });
  expect((await titled('２０２６年６月工资表')).problems).toMatchObject([
    { message: expect.stringContaining('2026年6月') },
  ]);
  expect(await titled('工资表 发放日期2026年8月5日')).toMatchObject({
    problems: [],
    warnings: [expect.stringMatching(/^测staff.*会改成/), expect.stringMatching(/^测officer不在表里/)],
  });
});

test('net pay goes through a run, tax and insurance stay owed, and only payroll readers see a person', async () => {
  const projectId = await books.project([1, 50_000]);
  const items = [{ projectId, money: 7000 }, { money: 3000 }];
  await finance.call('PayrollAssign/Create', { month: '2026-07', userId: officer.id, items });
  const requisition = await finance.call('PayrollRequisition/Create', { month: '2026-07' });
  await expect(upload(text([HEADER, ...rows]))).rejects.toThrow(/^409/);
  const create = () => runs.made('CreateForPayroll', { requisitionId: requisition.id });
  await expect(create()).rejects.toThrow('还没有通过审批');
  for (const { id } of requisition.expenses) await runs.approveDraft(id);
  await expect(runs.ofExpenses(requisition.expenses)).rejects.toThrow('发工资');
  const [before, run] = [await runs.balance(), await create()];
  await expect(create()).rejects.toThrow('不能再加入别的批次');
  await expect(books.pay(requisition.expenses[0])).rejects.toThrow('请在那里登记结果');
  expect((await run.rows()).slice(1).map((row) => row.slice(1, 4))).toEqual([
    [cards[0], '测officer', 8394.5],
    [cards[1], '测staff', 5047],
  ]);
  await run.record(1);
  expect([before - (await runs.balance()), await runs.owed()]).toEqual([8394.5, 20_100 - 8394.5]);
  await expect(run.sendFor('Drop', 1)).rejects.toThrow('不能不付');
  await finance.call('PayrollOfSelf/CopyLastMonth', { month: '2026-08' });
  const { id: paymentId } = (await run.payments())[1];
  const corrected = { payeeName: '测本名', payeeBankAccount: cards[2], reason: '已核实' };
  const { id } = await run.send('CorrectAccount', { paymentId, ...corrected });
  await passAll({ reviewers: [books.secretary] }, 'PayeeCorrection', id);
  const again = await runs.resend(run);

  const grantedPermissions = ['PaymentRun', 'PayeeCorrection'].map((page) => `Pages.${page}`);
  grantedPermissions.push(...['DownloadBankFile', 'Pay', 'Create'].map((action) => `Pages.PaymentRun.${action}`));
  await foundation.admin.call('Role/Create', { name: '出纳', displayName: '出纳', grantedPermissions });
  const cashier = (await foundation.hire('cashier', ['出纳'])).with(PLATFORM);
  for (const { send, bankFile } of [run, again]) {
    for (const action of ['Get', 'GetPayments', 'RecordResult', 'Resend', 'Cancel'])
      await expect(send(action, {}, cashier)).rejects.toThrow(/^404/);
    await expect(bankFile(undefined, cashier)).rejects.toThrow(/^404/);
  }
  // A retry's total is one person's pay, and the correction says whose.
  expect((await cashier.call('PayeeCorrection/GetAll')).items).toEqual([]);
  expect((await finance.call('PayeeCorrection/GetAll')).items).toHaveLength(1);
  expect(JSON.stringify(await cashier.call(`${RUN}/GetAll`))).not.toMatch(/5047|8394/);
  expect(JSON.stringify([await books.entries(), await finance.call(`${EXPENSE}/GetAll`)])).not.toMatch(
    /测(officer|staff)/,
  );

  // The books must show what is owed, and so its amount. They never say to whom.
  const pages = [BOOKS, ACCOUNTING].map(({ permission }) => permission);
  await foundation.admin.call('Role/Create', { name: '看账', displayName: '看账', grantedPermissions: pages });
  const reader = (await foundation.hire('reader', ['看账'])).with(PLATFORM);
  for (const call of ['Ledger/GetAll', 'Books/GetLines']) {
    const shown = JSON.stringify(await reader.call(call, { year: 2026, maxResultCount: 1000 }));
    expect(shown).toContain((await run.send('Get')).code);
    expect(shown).not.toMatch(/测(officer|staff|本名)/);
  }

  await again.bankFile();
  await again.record();
  const withheld = (await finance.call(`${RUN}/GetAll`, { kind: 'Withheld', sorting: 'id' })).items;
  expect(withheld.map(({ totalMoney }: any) => totalMoney)).toEqual([108.5, 6500, 50]);
  for (const one of withheld.map((dto: any) => runWith(books, dto))) {
    await expect(one.bankFile()).rejects.toThrow('没有银行文件');
    await expect(one.send('Cancel')).rejects.toThrow('不能取消');
    expect(await one.record()).toMatchObject({ status: 'Done' });
  }
  expect([before - (await runs.balance()), await runs.owed()]).toEqual([20_100, 0]);
  expect(await finance.call('PayrollRequisition/Get', { id: requisition.id })).toMatchObject({ paidMoney: 20_100 });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('a corrected card is kept in later months, whether they are copied or their sheet still has the old one', async () => {
  await finance.call('PayrollOfSelf/CopyLastMonth', { month: '2026-09' });
  const { warnings } = await upload(text([HEADER, ...rows]), { month: '2026-10' });
  expect(warnings).toContainEqual(
    expect.stringContaining(`第 3 行的卡号没有付成过，已经更正，仍用尾号 ${cards[2]!.slice(-4)}`),
  );
  for (const month of ['2026-07', '2026-08', '2026-09', '2026-10']) {
    const { items } = await finance.call('PayrollOfSelf/GetAll', { month, sorting: 'id' });
    expect(
      items.map((pay: any) => pay.payeeBankAccount.slice(-4)),
      month,
    ).toEqual([cards[0]!.slice(-4), cards[2]!.slice(-4)]);
  }
  const { id: requisitionId, expenses } = await finance.call('PayrollRequisition/Create', { month: '2026-08' });
  for (const { id } of expenses) await runs.approveDraft(id);
  const run = await runs.made('CreateForPayroll', { requisitionId });
  expect((await run.rows())[2]!.slice(1, 3)).toEqual([cards[2], '测本名']);

  // With the 秘书长 gone, the second person is the 理事长.
  const chair = (await foundation.hire('chair', ['理事长'])).with(PLATFORM);
  await foundation.changeUser(books.secretary, { isActive: false });
  await run.record(0);
  const [card, lastCard] = [
    newCard(),
    async () =>
      (await finance.call('PayrollOfSelf/GetAll', { month: '2026-10', sorting: 'id' })).items[0].payeeBankAccount.slice(
        -4,
      ),
  ];
  const { id } = await run.correct(0, card);
  await passAll({ reviewers: [finance, chair] }, 'PayeeCorrection', id);
  expect((await chair.call('PayeeCorrection/GetLogs', { id })).items.at(-1).userName).toBe('测chair');
  expect(await lastCard()).toBe(card.slice(-4));
  await chair.call('PayeeCorrection/Void', { id, opinion: '核实有误' });
  expect(await lastCard()).toBe(cards[0]!.slice(-4));
});

test("a month takes the last card where its sheet has none, and a new card does not keep the old one's bank", async () => {
  const cardIn = async (month: string, header: string, card: string) => {
    await upload(`姓名,应发${header}\n测finance,100${card}`, { month });
    const [{ id, payeeBankName }] = (await finance.call('PayrollOfSelf/GetAll', { month })).items;
    return [payeeBankName, await finance.call('PayrollOfSelf/Reveal', { id, field: 'payeeBankAccount' })];
  };
  await cardIn('2026-01', ',开户行,卡号', `,示例银行,${cards[0]}`);
  expect(await cardIn('2026-02', '', '')).toEqual(['示例银行', cards[0]]);
  expect(await cardIn('2026-03', ',卡号', `,${cards[1]}`)).toEqual([null, cards[1]]);
});

test("a sheet gives the employer's insurance in parts too, and no card or sign is guessed", async () => {
  const month = '2026-04';
  const { warnings } = await upload('姓名,应发,单位养老,单位医疗,单位工伤,个人养老\n测staff,6000,960,500,12,480', {
    month,
  });
  expect(warnings).toContainEqual(expect.stringContaining('没有实发'));
  expect((await finance.call('PayrollOfSelf/GetAll', { month })).items).toMatchObject([
    { socialSecurityMoney: 1472, netMoney: 5520 },
  ]);
  const unfit = '姓名,应发,个税,卡号\n测staff,60,3,6222****0117\n测officer,60,-2,\n测finance,60,,6222001100000000000';
  expect((await upload(unfit, { month, preview: true })).problems).toMatchObject(
    ['被遮住', '有正有负', '丢失了末尾'].map((cause) => ({ message: expect.stringContaining(cause) })),
  );
});
