import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { MAPPING, SERVICE, workbook } from '../support/children';
import { REFUND } from '../support/finance-samples';
import { input, on } from '../support/project-cast';
import { approved, passAll } from '../support/projects';
import { csv, openAccount } from '../support/reconciling';
import { newCard, runsOf } from '../support/runs';
import { clock } from '../support/server';

on('2026-08-17');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { secretary, staff } = books;
const runs = runsOf(books);
const cards = [newCard(), newCard(), newCard()];
const expenses = [];
for (const [index, payeeBankAccount] of cards.entries())
  expenses.push(await runs.cost([1200.5, 80, 80][index]!, { payeeName: `店${index}`, payeeBankAccount }));
const run = await runs.ofExpenses(expenses);
const HEADER = ['收款账号', '收款户名', '金额', '处理结果', '失败原因', '备注'];
const rows = [
  [cards[0], '店0', 1200.5, '交易成功', '', `${run.code}-0001`],
  [cards[1], '店1', 80, '交易失败', '户名不符', `${run.code}-0002`],
  [cards[2], '店2', 80, '成功', '', `${run.code}-0003`],
];
const text = (all: unknown[][], separator = ',') => all.map((row) => row.join(separator)).join('\r\n');
const each = (edit: (row: any[]) => any[]) => text([HEADER, ...rows.map(edit)]);
const preview = (content: string | Buffer) => run.upload(content, { preview: true });

test('reads the same however it was saved', async () => {
  await expect(preview(each((row) => row))).rejects.toThrow('还没有交给银行');
  await run.bankFile();
  for (const content of [
    workbook([HEADER, ...rows]),
    workbook([['代发结果明细'], [], HEADER, ...rows, [], ['合计', '', 1360.5]], 'biff8'),
    Buffer.from(`\ufeff${text([HEADER, ...rows], '\t')}`, 'utf16le'),
    text(
      [HEADER, ...rows.toReversed()].map((row) => row.toReversed()),
      ';',
    ),
    each((row) => row.with(5, '')),
    each((row) => row.with(0, `${row[0].slice(0, 15)}0000`).with(3, row[4] ? '冲正成功' : '已支付，未退回')),
    each((row) => row.with(3, row[4] ? '取消成功' : '已汇出')),
    each((row) => row.with(5, row[5].toLowerCase()).with(0, `'${row[0].replace(/.{4}/g, '$& ')}`)),
    each((row) => row.with(5, '').with(0, `6222****${row[0].slice(-4)}`)),
    each((row) => row.with(2, `"-${row[2].toLocaleString('en')}"`).with(3, row[4] ? 'FAILED' : 'Success')),
  ])
    expect(await preview(content)).toMatchObject({ problems: [], paidCount: 2, paidMoney: 1280.5, failedCount: 1 });
});

test('takes no payment for paid that the bank has only accepted', async () => {
  for (const said of ['处理中', '受理成功', '未完成', '授权成功', '复核完成'])
    expect(await preview(each((row) => row.with(3, said))), said).toMatchObject({ paidCount: 0, failedCount: 0 });
});

test('names the row and the cause, and stores nothing while one is wrong', async () => {
  const [first, second, third] = rows as [any[], any[], any[]];
  const bad = text([
    HEADER,
    first,
    first,
    second.with(2, 81),
    second.with(0, cards[0]),
    second.with(5, 'FK-2020-000001-0001'),
    second.with(5, '').with(2, 7),
    second.with(2, '八十多'),
    third.with(3, '好像行'),
    third.with(2, ''),
  ]);
  const causes = [
    '不止一次',
    '应付 ¥80.00',
    '账号与交给银行的不同',
    '不是这个批次的',
    '没有账号和金额',
    '金额',
    '看不出',
    '金额不能为空',
  ];
  expect((await preview(bad)).problems).toEqual(
    causes.map((cause, index) => ({ rowNo: index + 3, message: expect.stringContaining(cause) })),
  );
  await expect(run.upload(bad)).rejects.toThrow(/^400 第 3 行/);
  expect(await run.statuses()).toEqual(['Sent', 'Sent', 'Sent']);
});

test("takes no earlier run's file for this one, and books on the bank's own days", async () => {
  const own = await runs.ofCosts([10, 20, 30]);
  const accounts = (await own.rows()).slice(1).map((row) => row.slice(1, 4));
  const dated = (...days: string[]) =>
    text([
      ['账号', '户名', '金额', '状态', '交易时间'],
      ...days.map((day, at) => [...accounts[at]!, at < 2 ? '成功' : '失败', day]),
    ]);
  on('2026-08-19');
  const tried = (content: string, more = {}) => own.upload(content, { preview: true, ...more });
  expect((await tried(dated('2026-06-02', '2026-08-20', ''))).problems).toMatchObject([
    { message: expect.stringContaining('像是以前批次的结果') },
    { message: expect.stringContaining('还没有到') },
  ]);
  expect((await tried(dated(''))).warnings.join()).toContain('请确认这是这个批次的结果');
  await expect(tried(dated(''), { date: '2026-08-16' })).rejects.toThrow('不能早于下载银行文件');
  await own.upload(dated('2026/8/18 09:30:00', '20260817', '2026-08-17'));
  expect((await own.payments()).map(({ date }) => date)).toEqual(['2026-08-18', '2026-08-17', null]);

  const notes = () => Promise.all(own.expenses.map(async (one) => (await one.get()).runNote));
  const owed = (await books.overview()).bank.owed;
  await own.sendFor('Bounce', 0);
  expect(await notes()).toEqual([
    expect.stringContaining('¥10.00 没有付成或已退汇'),
    null,
    expect.stringContaining('没有付成'),
  ]);
  expect((await books.overview()).bank.owed).toBe(owed + 10);
  await (await own.correct(2, '6222000000009999')).confirm();
  const again = await runs.resend(own);
  await again.bankFile();
  await again.record();
  expect(await notes()).toEqual([null, null, expect.stringContaining('尾号 9999')]);
  expect(await books.problems()).toEqual([]);
  on('2026-08-17');
});

test("does not take a first try's file for that of its retry", async () => {
  const own = await runs.ofCosts([70]);
  const [, row] = await own.rows();
  const said = (status: string, more = '') =>
    `账号,户名,金额,状态,交易时间,备注\n${row!.slice(1, 4).join()},${status},${more}`;
  await own.upload(said('失败', '2026-08-17'));
  const again = await runs.resend(own);
  await again.bankFile();
  for (const day of ['', '2026-08-17']) await expect(again.upload(said('失败', day))).rejects.toThrow('还是上一次');
  on('2026-08-18');
  for (const [content, paidCount, failedCount] of [
    [said('成功'), 1, 0],
    [said('失败', '2026-08-18'), 0, 1],
    [said('失败', `,${again.code}-0001`), 0, 1],
  ] as const)
    expect(await again.upload(content, { preview: true })).toMatchObject({ problems: [], paidCount, failedCount });
  on('2026-08-17');
  await again.record();
  expect(await again.statuses()).toEqual(['Paid']);
});

test('is recorded once, and a later one brings a bounce', async () => {
  const before = await runs.balance();
  await run.upload(each((row) => row));
  expect(await run.upload(each((row) => row))).toMatchObject({ paidCount: 0, failedCount: 0, existCount: 3 });
  await expect(run.upload(each((row) => row.with(3, '成功')))).rejects.toThrow('不要重付');
  await run.upload(text([HEADER, rows[2]!.with(3, '已退汇')]));
  expect(await run.payments()).toMatchObject([
    { status: 'Paid' },
    { status: 'Failed', reason: '户名不符' },
    { status: 'Bounced' },
  ]);
  expect(before - (await runs.balance())).toBe(1200.5);
  expect(await books.problems()).toEqual([]);
});

test('puts right a failure or a bounce that never was', async () => {
  const bank = await openAccount(books);
  const own = await runs.ofCosts([100, 200], { accountId: bank.account.id });
  const owed = await runs.owed();
  await own.bankFile();
  await own.record(1);
  await bank.upload(csv('2026-08-17,,300,4700,,批量代付'));
  const again = await runs.resend(own);
  await expect(own.sendFor('Rectify', 1)).rejects.toThrow('请先取消重付的批次');
  await again.send('Cancel');
  await expect(own.send('Rectify', { paymentId: (await own.payments())[1].id }, staff)).rejects.toThrow(/^403/);
  await own.sendFor('Rectify', 1);
  await expect(own.sendFor('Rectify', 1)).rejects.toThrow(/^409/);
  on('2026-08-19');
  await own.sendFor('Bounce', 0);
  await expect(own.sendFor('Rectify', 0, { date: '2026-08-18' })).rejects.toThrow('所记的退回日期 2026-08-19');
  expect(await own.sendFor('Rectify', 0)).toMatchObject({ status: 'Done', paidMoney: 300 });
  await expect(runs.resend(own)).rejects.toThrow('没有可以重付的');
  expect([await bank.open('Statement'), await bank.open('Books')]).toEqual([[], []]);
  expect([await runs.balance(bank.account.id), await runs.owed()]).toEqual([4700, owed]);
  expect((await own.expenses[1]!.get()).payDate).toBe('2026-08-17');
});

test('stipends that were paid after all get their service records, once', async () => {
  const other = await runs.school(2);
  const [own, owed] = [await other.approved(40), await runs.owed()];
  await own.bankFile();
  await own.record(0);
  await own.sendFor('Bounce', 1);
  const { refundId: id } = await own.sendFor('Drop', 0);
  await expect(own.sendFor('Rectify', 0)).rejects.toThrow('还在审批');
  await passAll({ reviewers: [secretary] }, REFUND, id);
  await expect(own.sendFor('Rectify', 0)).rejects.toThrow(/^409/);
  await secretary.call(`${REFUND}/Void`, { id, opinion: '记错了' });
  for (const place of [0, 1]) await own.sendFor('Rectify', place);
  const { totalCount } = await secretary.call(`${SERVICE}/GetAll`, { projectId: other.projectId, isApproved: true });
  expect([totalCount, (await books.workspace(other.projectId)).budget[0].paidMoney, await runs.owed()]).toEqual([
    2,
    80,
    owed,
  ]);
  expect(await books.problems()).toEqual([]);
});

test("a stipend's service holds no exit date, and is voided by a bounce after the project has closed", async () => {
  const { projectId, ...school } = await runs.school(2);
  const own = await school.approved(40);
  await own.bankFile();
  await own.record();
  const [place] = (await staff.call(`${MAPPING}/GetAll`, { projectId })).items;
  const exit = { id: place.id, version: place.version, exitDate: '2026-08-01' };
  expect(await staff.call(`${MAPPING}/Update`, exit)).toMatchObject({ exitDate: '2026-08-01' });
  await approved(books.byStaff, ...input('summary', projectId, {}, 'Internal'));
  expect((await books.workspace(projectId)).project.stage).toBe('Closed');
  await own.sendFor('Bounce', 0);
  expect((await secretary.call(`${MAPPING}/GetReach`, { projectId })).serviceCount).toBe(1);
});

test('a later file does not undo what was put right, and a bounce can still be recorded by hand', async () => {
  const own = await runs.ofCosts([77, 78]);
  await own.bankFile();
  const file = (first: string, second: string) =>
    `金额,状态,备注\n77,${first},${own.code}-0001\n78,${second},${own.code}-0002`;
  await own.upload(file('失败', '处理中'));
  await own.sendFor('Rectify', 0);
  expect(await own.upload(file('失败', '成功'))).toMatchObject({
    failedCount: 0,
    warnings: [expect.stringMatching(/^第 2 行.*改为已付/)],
  });
  await own.upload(file('失败', '退汇'));
  expect(await own.statuses()).toEqual(['Paid', 'Bounced']);
  await own.sendFor('Rectify', 1);
  await own.upload(file('失败', '退汇'));
  expect(await own.statuses()).toEqual(['Paid', 'Paid']);
  await own.sendFor('Bounce', 0);
  expect(await own.statuses()).toEqual(['Bounced', 'Paid']);
});

async function twins() {
  const payeeBankAccount = newCard();
  const own = await runs.ofExpenses([
    await runs.cost(30, { payeeBankAccount }),
    await runs.cost(30, { payeeBankAccount }),
  ]);
  await own.bankFile();
  const say = (...said: string[]) =>
    own.upload(text([['账号', '金额', '状态', '备注'], ...said.map((one) => [payeeBankAccount, 30, one])]));
  return { ...own, say };
}

test('of two equal payments to one account, a row is of the one that it changes least', async () => {
  const own = await twins();
  await own.say('成功', '失败');
  expect((await own.say('失败')).warnings).toContainEqual(expect.stringMatching(/^第 2 行.*另一笔/));
  await own.say('失败', '成功');
  await own.say('处理中', '失败');
  expect(await own.statuses()).toEqual(['Paid', 'Failed']);
  await runs.resend(own);
  await own.say('失败');
  expect(await own.statuses()).toEqual(['Paid', 'Resent']);
  await own.say('退汇', '失败');
  expect(await own.statuses()).toEqual(['Bounced', 'Resent']);

  const split = await twins();
  await split.say('成功');
  await split.say('失败');
  expect(await split.statuses()).toEqual(['Paid', 'Failed']);

  const putRight = await twins();
  await putRight.say('处理中', `失败,${putRight.code}-0001`);
  await putRight.sendFor('Rectify', 0);
  await putRight.say('成功', '失败');
  expect(await putRight.statuses()).toEqual(['Paid', 'Paid']);
  expect(await books.problems()).toEqual([]);
});
