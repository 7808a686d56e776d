import * as xlsx from '@e965/xlsx';
import { afterAll, expect, test } from 'vitest';
import { reportIn } from '../support/accounting';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { EXPENSE } from '../support/finance-samples';
import { newFoundation } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock, runtime } from '../support/server';
import { rowsOfTenant } from '../support/tenant-rows';

afterAll(() => void (clock.time = null));

const [LONG, YEAR] = [{ timeout: 120_000 }, { year: 2026 }];

const dutiesOf = async (who: Client, query = {}): Promise<any[]> =>
  (await who.call('Disclosure/GetAll', { maxResultCount: 100, ...query })).items;
const listed = async (who: Client, query = {}) =>
  (await dutiesOf(who, query)).map(({ dueDate, kind, standing }) => `${dueDate} ${kind} ${standing}`);
async function deskOf(who: Client) {
  const own = (await who.call('Desk/GetItems')).items.filter(({ kind }: any) => /Disclosure|Reopened/.test(kind));
  return Object.fromEntries(own.map(({ kind, count }: any) => [kind, count]));
}

test('a date or an event puts its duty on the desk, until it is met or its cause is voided', LONG, async () => {
  on('2026-06-01');
  const books = await booksCast();
  const { finance, secretary, officer, approve, pay } = books;
  expect(await deskOf(finance)).toEqual({});
  const profile = { name: '标准', year: 2026, hasTaxStatus: true, majorDealing: 100_000 };
  await expect(finance.call('AnnualProfile/Create', { ...profile, majorDealing: 1 })).rejects.toThrow('不能低于');
  await finance.call('AnnualProfile/Create', profile);

  // A party that is entered after the event still raises it, from the day on which it was related.
  await books.give({ incomeDate: '2026-05-09', donatorName: '发起公司' });
  const given = await books.give({ incomeDate: '2026-05-20', donatorName: '发起公司', totalIncomeMoney: 3000 });
  await books.give({ incomeDate: '2026-05-21', donatorName: '路人', totalIncomeMoney: 99_999.99 });
  await pay(await approve(finance, EXPENSE, books.cost(100_000, { payeeName: '发起商行' })), '2026-05-25');
  const founder = { name: '发起公司', type: 'Organization', relation: 'Founder', otherNames: '发起商行' };
  await secretary.call('RelatedParty/Create', { ...founder, startDate: '2026-05-10' });
  expect(await listed(finance, YEAR)).toEqual([
    '2026-06-19 RelatedGift Open',
    '2026-06-24 MajorDealing Open',
    '2026-06-24 RelatedDealing Open',
  ]);
  expect((await reportIn(finance)).dealings).toEqual([
    ['发起公司', '采购和其他支出', 100_000],
    ['发起公司', '接受捐赠', 3000],
  ]);
  on('2026-06-20');
  expect([await deskOf(finance), await deskOf(officer)]).toEqual([{ LateDisclosure: 1, Disclosure: 2 }, {}]);

  const [{ id }, major] = await dutiesOf(finance, YEAR);
  const done = { id, doneDate: '2026-06-20', link: 'https://example.org/1' };
  for (const [changes, cause] of [
    [{ doneDate: '2026-06-21' }, /还没有到/],
    [{ doneDate: '2026-05-19' }, /2026-05-20 起/],
    [{ link: null }, /请填写公开的网址/],
    [{ link: 'javascript:alert(1)' }, /^400/],
    [{ id: '乱写' }, /已经不存在/],
  ] as const)
    await expect(finance.call('Disclosure/MarkDone', { ...done, ...changes })).rejects.toThrow(cause);
  await expect(officer.call('Disclosure/MarkDone', done)).rejects.toThrow(/^403/);
  const other = await newFoundation();
  await expect(other.admin.call('Disclosure/MarkDone', done)).rejects.toThrow('已经不存在');
  await finance.call('Disclosure/MarkDone', done);
  await expect(secretary.call('Disclosure/MarkDone', done)).rejects.toThrow('已于 2026-06-20 办理');
  await expect(other.admin.call('Disclosure/MarkUndone', { id })).rejects.toThrow('没有登记过');
  expect(await deskOf(finance)).toEqual({ Disclosure: 2 });

  await given.send(secretary, 'Void', { opinion: '记错' });
  expect((await dutiesOf(finance, YEAR))[0]).toMatchObject({ id, standing: 'Done', hasLostCause: true });
  expect((await dutiesOf(finance)).at(-1).id).toBe(id);
  await finance.call('Disclosure/MarkUndone', { id });
  await finance.call('Disclosure/AddEvent', { kind: 'Trust', subject: '助学信托', date: '2026-06-15' });
  const [first, , trust] = await dutiesOf(finance, YEAR);
  expect([first.id, trust.kind, trust.dueDate]).toEqual([major.id, 'Trust', '2026-07-15']);
  await expect(finance.call('Disclosure/RemoveEvent', { id: major.id })).rejects.toThrow(/^404/);
  await finance.call('Disclosure/RemoveEvent', { id: trust.id });

  on('2026-12-31');
  expect(await deskOf(finance)).toEqual({ LateDisclosure: 2 });
  on('2027-04-01');
  expect(await listed(finance, { year: 2027 })).toEqual([
    '2027-03-31 FileReport Overdue',
    '2027-03-31 TaxReport Overdue',
    '2027-05-31 MajorProjects Open',
    '2027-05-31 PartyList Open',
    '2027-05-31 PublishReport Open',
  ]);
  expect(await deskOf(secretary)).toEqual({ LateDisclosure: 4, Disclosure: 3 });

  // A public fundraiser also accounts for each project, here from April to November.
  await books.project([1000]);
  await books.foundation.admin.call('RatioRule/Create', {
    ...YEAR,
    name: '公募',
    canRaisePublicly: true,
    publicSpendingPercent: 70,
    publicManagementPercent: 10,
    exemptBelow: 200_000,
    tiers: [{ fromMoney: 0, spendingPercent: 8, managementPercent: 20 }],
  });
  expect((await listed(finance)).filter((duty) => /Quarterly|FinalAccount|MajorProjects/.test(duty))).toEqual([
    '2026-07-01 Quarterly Overdue',
    '2026-10-01 Quarterly Overdue',
    '2027-02-28 FinalAccount Overdue',
  ]);
});

test('the website gets a closed year as it was read, and never a private name', LONG, async () => {
  on('2026-12-01');
  const books = await booksCast();
  const { finance, secretary, officer, foundation, approve, pay } = books;
  const give = (donatorName: string, totalIncomeMoney: number, more = {}) =>
    books.give({ donatorName, totalIncomeMoney, donatorType: 'Person', ...more });
  const donorNamed = async (name: string) => (await finance.call('Donor/GetAll', { name })).items[0];
  const fund = await finance.call('Fund/Create', { name: '赵大方和钱小额助学基金' });
  await give('赵大方', 400_000, { capitalProperty: 'Finite', fundId: fund.id });
  await give('孙不说', 300_000, { isAnonymous: true });
  await give('=示例公司', 200_000, { donatorType: 'Organization', isOverseas: true });
  const mistaken = await give('钱小额', 10);
  await give('周理事', 500);
  const projectId = await books.project([50_000], 'Internal', { displayName: '孙不说的图书角' });
  await pay(await approve(finance, EXPENSE, await books.spending(projectId, [9000], { payeeName: '李木匠' })));
  const director = { name: '周理事', relation: 'Manager', post: 'Director', employer: '示例大学' };
  await secretary.call('RelatedParty/Create', { ...director, donorId: (await donorNamed('周理事')).id });
  await secretary.call('RelatedParty/Create', { name: '吴发起', relation: 'Founder' });
  await secretary.call('RelatedParty/Create', { ...director, name: '郑离任', endDate: '2025-12-31' });
  await finance.call('AnnualProfile/Create', { ...YEAR, name: '登记', supervisor: '示例教育厅' });

  const report = await reportIn(finance);
  expect(report.registration).toContainEqual(['业务主管单位', '示例教育厅']);
  expect(report.board).toEqual([['周理事', '理事', '示例大学', null, null, '否']]);
  expect(report.ratios).toContainEqual(['其中：募捐成本', 0, null, expect.stringContaining('没有基数')]);
  expect(report.gifts).toContainEqual(['其中：境外法人或者其他组织', 200_000, 0, 200_000]);
  const code = expect.stringMatching(/^捐赠人 \w{6}$/);
  expect(report.largeGifts!.map(([name]) => name)).toEqual(['赵大方', code, '=示例公司']);
  expect(JSON.stringify(report)).not.toMatch(/孙不说|李木匠|郑离任/);
  const book = xlsx.read(await finance.download('AnnualReport/Export', YEAR));
  expect(book.SheetNames).toHaveLength(Object.keys(report).length);
  const sheet = book.Sheets['大额捐赠收入']!;
  expect(xlsx.utils.sheet_to_json(sheet, { header: 1 }).slice(1, 4)).toEqual(report.largeGifts);
  expect(sheet.A4).not.toHaveProperty('f');
  await expect(officer.call('AnnualReport/Get', YEAR)).rejects.toThrow(/^403/);

  const visit = (path = '/2026', tenant = foundation.tenancyName) =>
    foundation.visitor.call(`/api/public/${tenant}/annual-reports${path}`, {}, undefined, 'GET');
  const preview = () => secretary.call('AnnualReport/GetPreview', YEAR);
  const publish = async (who = secretary) =>
    who.call('AnnualReport/Publish', { ...YEAR, digest: (await preview()).digest });
  await expect(publish()).rejects.toThrow('还没有结到 12 月');
  on('2027-01-10');
  const { digest } = await preview();
  await give('钱小额', 5, { incomeDate: '2026-12-31' });
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  await expect(secretary.call('AnnualReport/Publish', { ...YEAR, digest })).rejects.toThrow('有了变化');
  await expect(publish(finance)).rejects.toThrow(/^403/);
  await expect(visit()).rejects.toThrow(/^404/);
  await publish();
  const published = await visit();
  expect([published.tables, (await visit('')).items]).toEqual([
    (await preview()).tables,
    [{ ...YEAR, publishTime: published.publishTime }],
  ]);
  await expect(visit('/2026', (await newFoundation()).tenancyName)).rejects.toThrow(/^404/);
  const rowsAt = async (name: string) => (await visit()).tables.find(({ key }: any) => key === name).rows;
  expect(await rowsAt('largeGifts')).toEqual([
    [code, 400_000, 0, 400_000, '**和**助学基金'],
    report.largeGifts![1],
    ['=示例公司', 200_000, 0, 200_000, '不限定用途'],
  ]);
  expect([await rowsAt('board'), await rowsAt('dealings')]).toEqual([
    [['周理事', '理事', '示例大学', null, null]],
    [[code, '接受捐赠', 500]],
  ]);
  expect(JSON.stringify(published)).not.toMatch(/赵大方|孙不说|钱小额|李木匠|吴发起|\w{8}-\w{4}-/);

  // Later, a company asks not to be named and two people are erased.
  await finance.call('Donor/Update', { ...(await donorNamed('=示例公司')), isAnonymous: true });
  await finance.call('Donor/Update', { ...(await donorNamed('周理事')), isAnonymous: true });
  expect(await rowsAt('parties')).toContainEqual(['周理事', '理事']);
  for (const name of ['周理事', '赵大方']) await secretary.call('Donor/Erase', await donorNamed(name));
  const later = [await visit(), (await preview()).tables, await reportIn(finance)];
  expect(JSON.stringify(later)).not.toMatch(/示例公司|周理事|赵大方/);
  expect((await rowsAt('largeGifts')).map((row: any[]) => row[3])).toEqual([400_000, 300_000, 200_000]);
  expect((await rowsOfTenant(foundation.tenantId)).filter((row) => row.includes('周理事'))).toEqual([]);

  await secretary.call('Ledger/CloseThrough', { month: '2026-11', reason: '补记' });
  await give('冯错记', 100_001, { incomeDate: '2026-12-31', donatorType: 'Organization' });
  expect((await rowsAt('gifts'))[0]).toEqual(['本年捐赠收入', 900_515, 0, 900_515]);
  expect(await deskOf(secretary)).toMatchObject({ ReopenedReport: 1 });
  expect((await preview()).live.outdated).toContain('接受捐赠情况');
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  await publish();
  expect((await rowsAt('gifts'))[0][3]).toBe(1_000_516);
  expect(JSON.stringify(await visit())).toContain('冯错记');
  await finance.call('Donor/Update', { ...(await donorNamed('冯错记')), type: 'Person' });
  expect(JSON.stringify(await visit())).not.toContain('冯错记');
  expect(await deskOf(secretary)).not.toHaveProperty('ReopenedReport');

  // A gift that is voided now stays in its year, and the draft says so.
  const ofVoided = async () =>
    (await finance.call('AnnualReport/Get', YEAR)).gaps.filter(({ text }: any) => /作废/.test(text));
  const [asClosed, saidBefore] = [(await preview()).tables, await ofVoided()];
  await mistaken.send(secretary, 'Void', { opinion: '重复' });
  expect([saidBefore, (await preview()).tables]).toEqual([[], asClosed]);
  expect(await ofVoided()).toMatchObject([
    { text: expect.stringMatching(/^有 1 笔捐赠（¥10.00）在这一年结账之后才作废/) },
  ]);
  await expect(secretary.call('AnnualReport/Withdraw', YEAR)).rejects.toThrow(/^400/);
  await secretary.call('AnnualReport/Withdraw', { ...YEAR, reason: '审计调整' });
  await expect(visit()).rejects.toThrow(/^404/);
  expect((await preview()).history.map(({ reason }: any) => reason)).toEqual(['审计调整', '由新发布的一版取代']);
});

test("a related party's gifts are found whatever pinyin an earlier release kept for the donor", LONG, async () => {
  on('2026-06-01');
  const { give, finance, secretary, foundation } = await booksCast();
  const released = { '王 华': 'wang hua w h wanghuawh', '“示例”公司': '“shili”gongsi “sl”gs' };
  for (const [name, key] of Object.entries(released)) {
    await give({ incomeDate: '2026-05-20', donatorName: name, totalIncomeMoney: 3000 });
    const { rows } = await runtime.database.withTenant(foundation.tenantId, (tx) =>
      tx.execute(`update donors set search_key = '${key}' where name = '${name}' returning id`),
    );
    expect(rows).toHaveLength(1);
    await secretary.call('RelatedParty/Create', { name, relation: 'Founder' });
  }
  expect((await reportIn(finance)).dealings).toEqual(Object.keys(released).map((name) => [name, '接受捐赠', 3000]));
  expect(await listed(finance, YEAR)).toEqual(['2026-06-19 RelatedGift Open', '2026-06-19 RelatedGift Open']);
});
