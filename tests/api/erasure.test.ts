import { describe, expect, test } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { child, idNumber, MAPPING, pass, ROSTER_FILL, SERVICE, serviceTypeOf } from '../support/children';
import { EXPENSE } from '../support/finance-samples';
import { DONATION, PLATFORM } from '../support/foundation';
import { attempt, placeholderFor, readOperations } from '../support/operations';
import { BANK, csv } from '../support/reconciling';
import { course } from '../support/people-samples';
import { runtime } from '../support/server';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

const books = await booksCast();
const { foundation, unitId, officer, secretary, staff, partner, finance } = books;
const admin = foundation.admin.with(PLATFORM);
const serviceType = await serviceTypeOf(staff);
const tablesHolding = (text: string) => tablesOfTenantHolding(foundation.tenantId, text);
const exports = (await readOperations()).filter(({ path }) => /\/Export\w*$/.test(path));

async function exportsHolding(text: string) {
  const found = [];
  for (const operation of exports) {
    const input = Object.fromEntries(
      operation.required.map((name) => [name, placeholderFor(name, operation.params[name])]),
    );
    if ((await attempt(admin, operation, input)).text.includes(text)) found.push(operation.service);
  }
  return found;
}

async function decide(service: string, id: string, more = {}) {
  const { taskId } = await officer.call(`${service}/GetStatus`, { audit: id });
  await officer.call(`${service}/Audit`, { id, taskId, action: 'Pass', ...more });
}

/** A new project with these children in it, approved as one batch. */
async function classOf(people: object[], said = {}) {
  const projectId = await books.project([10_000]);
  const children = [];
  for (const person of people) children.push(await staff.call('Beneficiary/Create', person));
  const beneficiaryIds = children.map(({ id }) => id);
  const places = await staff.call(`${MAPPING}/AddExisting`, { projectId, beneficiaryIds, joinDate: '2026-05-01' });
  await staff.call(`${MAPPING}/StartBatchAudit`, places);
  await pass(officer, 'Beneficiary', beneficiaryIds[0]);
  await decide(MAPPING, places.ids[0], said);
  const serve = (more: object) =>
    staff.call(`${SERVICE}/CreateMany`, { projectId, beneficiaryIds, serviceType, serviceDate: '2026-06-01', ...more });
  return { projectId, children, places: places.ids as string[], serve };
}

const stipend = async (projectId: string, payeeName: string, payeeBankAccount = '6222777700003333') =>
  books.approve(
    finance,
    EXPENSE,
    await books.spending(projectId, [], {
      payeeName,
      payeeBankAccount,
      items: [{ ...(await books.linesOf(projectId, [351]))[0], summary: `${payeeName}的助学金` }],
    }),
  );
const importList = (projectId: string, text: string, more = {}, who = staff) =>
  who.upload(`${MAPPING}/Import`, { 'a.csv': text }, { projectId, fill: ROSTER_FILL, ...more });

describe("a child's erasure", () => {
  test('leaves their name in no table and no export, and the books and seals whole', async () => {
    const NAME = '闻人独秀';
    const { projectId, children, serve } = await classOf([child(), child({ realName: NAME }), child()]);
    const paid = await stipend(projectId, NAME);
    const services = await serve({ content: `集体家访，${NAME}的父亲杨大山在场`, expenseRecordId: paid.id });
    await staff.call(`${SERVICE}/StartBatchAudit`, services);
    await decide(SERVICE, services.ids[0], { action: 'Back', opinion: `${NAME}的情况请核实` });
    await staff.call(`${SERVICE}/Audit`, { id: services.ids[0], action: 'Continue' });
    await decide(SERVICE, services.ids[0]);
    await expect(secretary.call('Beneficiary/Erase', children[1])).rejects.toThrow(/^409 支出 ZC-.*还没有付给/);
    await books.pay(paid);
    const statement = { '对账单.csv': csv(`2026-06-01,,351,9999649,${NAME},助学金`) };
    const importStatement = () => finance.upload(`${BANK}/ImportStatement`, statement, { accountId: books.account.id });
    await importStatement();
    expect(await tablesHolding(NAME)).toEqual(
      expect.arrayContaining([
        'service_records',
        'audit_opinions',
        'expenses',
        'ledger_entries',
        'notices',
        'bank_statement_lines',
      ]),
    );
    expect(await exportsHolding(NAME)).toEqual(expect.arrayContaining([SERVICE, EXPENSE, 'Ledger']));
    const overview = await books.overview();
    await staff.call('SavedView/Create', { list: '/a', name: '这个孩子', params: { keyword: NAME } });

    expect(await secretary.call('Beneficiary/Erase', children[1])).toMatchObject({
      remaining: [],
      unreached: expect.arrayContaining([expect.stringContaining('备份')]),
    });
    for (const trace of [NAME, 'wenrenduxiu']) expect(await tablesHolding(trace)).toEqual([]);
    expect(await exportsHolding(NAME)).toEqual([]);
    expect((await staff.call('SavedView/GetAll', { list: '/a' })).items).toEqual([]);
    expect(await paid.get()).toMatchObject({ payeeName: '已匿名', payeeBankAccount: null, totalMoney: 351 });
    const { items } = await staff.call(`${SERVICE}/GetAll`, { beneficiaryId: children[0].id });
    expect(items).toMatchObject([{ content: '集体家访，已匿名的父亲已匿名在场' }]);
    await expect(serve({ content: '再访' })).rejects.toThrow(/^409 .*已经抹除/);
    expect(await books.overview()).toEqual(overview);
    expect(await problemsIn(foundation.tenantId)).toEqual([]);
    await importStatement();
    expect(await tablesHolding(NAME)).toEqual([]);
  }, 120_000);

  test('spares namesakes and longer names, and lists where the name still stands', async () => {
    const people = ['欧阳晓', '欧阳晓明'].map((realName) => child({ realName }));
    const { children, serve } = await classOf(people);
    const { ids } = await serve({ content: '欧阳晓和欧阳晓明领了书包' });
    const landlord = await books.approve(finance, EXPENSE, books.cost(900, { payeeName: '欧阳晓' }));
    const { remaining } = await secretary.call('Beneficiary/Erase', children[0]);
    expect(remaining).toEqual([`支出 ${(await landlord.get()).code}`]);
    expect((await landlord.get()).payeeName).toBe('欧阳晓');
    const copies = await Promise.all(ids.map((id: string) => staff.call(`${SERVICE}/Get`, { id })));
    expect(copies).toContainEqual(
      expect.objectContaining({ beneficiaryName: '欧阳晓明', content: '已匿名和欧阳晓明领了书包' }),
    );
    expect((await secretary.call('AccessLog/GetAll', { kind: 'Erase' })).items[0].detail).toContain(remaining[0]);
  });

  test('reaches a guardian who was paid for them, and lists where else the guardian is named', async () => {
    const { projectId, children } = await classOf([
      child({ realName: '龙小溪', guardianName: '龙大江', consentBy: '龙大江' }),
    ]);
    const [line] = await books.linesOf(projectId, [351]);
    const items = [{ ...line, summary: '龙小溪的助学金（家长代领）' }];
    const paid = await books.approve(
      finance,
      EXPENSE,
      await books.spending(projectId, [], { payeeName: '龙大江', items }),
    );
    await books.pay(paid);
    const rent = await books.approve(finance, EXPENSE, books.cost(900, { payeeName: '龙大江' }));
    expect((await secretary.call('Beneficiary/Erase', children[0])).remaining).toEqual([
      `支出 ${(await rent.get()).code}`,
    ]);
    expect(await paid.get()).toMatchObject({ payeeName: '已匿名', payeeBankAccount: null });
    expect((await books.entries({ keyword: '龙大江' })).items).toEqual([]);
  });

  test('holds against the old list, until there is a new consent', async () => {
    const person = child({ realName: '司徒再来' });
    const { projectId, children } = await classOf([person]);
    await secretary.call('Beneficiary/Erase', children[0]);
    const { erasedDate } = await staff.call('Beneficiary/Get', { id: children[0].id });
    const list = (number: string, date = '') =>
      `姓名,身份证号,性别,出生日期,家长姓名,联系电话,同意日期\n司徒再来,${number},,,杨大山,19900030001,${date}`;
    const paperless =
      '姓名,证件类型,证件号,性别,出生日期,家长姓名,联系电话\n司徒再来,无证件,,男,2015-03-12,杨大山,19900030001';
    const refused = { imported: false, rows: [{ message: expect.stringContaining('须再次取得同意') }] };
    expect(await importList(projectId, list(person.idCardNo))).toMatchObject(refused);
    expect(await importList(projectId, paperless)).toMatchObject(refused);
    const blanket = { fill: ['regionName:贵州省雷山县', `consentDate:${erasedDate}`] };
    expect(await importList(projectId, list(person.idCardNo), blanket)).toMatchObject(refused);
    const renewed = await importList(projectId, list(person.idCardNo, erasedDate), { ...blanket, preview: true });
    expect(renewed.counts.Inserted).toBe(1);
    await expect(staff.call('Beneficiary/Create', person)).rejects.toThrow(/^400 .*须再次取得同意/);
    const anew = { fill: ['regionName:贵州省雷山县'], preview: true };
    expect(await importList(projectId, list(person.idCardNo, erasedDate), anew)).toMatchObject({
      counts: { Inserted: 1 },
    });
    await staff.call('Beneficiary/Create', { ...person, consentDate: erasedDate });
    await staff.call('Beneficiary/Create', child({ realName: '司徒再来' }));
  });
});

test('an individual donor is erased from their gifts and the ledger, and the register does not book them again', async () => {
  const NAME = '慕容施善';
  const gift = await books.give({ donatorName: NAME, donatorBankAccount: '6222555500004444', remark: '为母亲祈福' });
  await books.give({ donatorName: '慕容基金', donatorType: 'Organization' });
  const [person, company] = await Promise.all(
    [NAME, '慕容基金'].map(async (name) => (await finance.call('Donor/GetAll', { name })).items[0]),
  );
  await expect(finance.call('Donor/Erase', person)).rejects.toThrow(/^403/);
  await expect(secretary.call('Donor/Erase', company)).rejects.toThrow(/^409 单位不是个人/);
  await expect(secretary.call('Donor/Erase', { id: person.id, name: '别人' })).rejects.toThrow(/^400 姓名不符/);
  expect((await secretary.call('Donor/Erase', person)).remaining).toEqual([]);
  const account = runtime.vault.encryptField(foundation.tenantId, '6222555500004444');
  for (const trace of [NAME, 'murongshishan', account]) expect(await tablesHolding(trace)).toEqual([]);
  expect(await tablesHolding('为母亲祈福')).toEqual([]);
  expect((await gift.status()).seal.problem).toBeNull();
  expect(await finance.call('Donor/Get', { id: person.id })).toMatchObject({ name: '已匿名', totalMoney: 1000 });
  const renamed = { ...(await finance.call('Donor/Get', { id: person.id })), name: NAME };
  await expect(finance.call('Donor/Update', renamed)).rejects.toThrow(/^409 .*已经抹除/);
  const register = { 'a.csv': `日期,捐赠人,金额,收款账户\n2026-03-01,${NAME},1000,${ACCOUNT}` };
  expect(await finance.upload(`${DONATION}/Import`, register)).toMatchObject({ imported: false, counts: { Exist: 1 } });
  expect(await books.problems()).toEqual([]);
});

test("an erased person leaves every project's public summary, unless a namesake may be meant", async () => {
  const projectId = await books.project([1000]);
  const publicSummary = '<ul><li>感谢公孙乐捐、公孙乐捐儿、东方同名、li和志愿者南宫义工</li></ul>';
  const { id } = await officer.call('ProjectResult/Create', { projectId, publicSummary, resultContent: publicSummary });
  await books.give({ donatorName: '公孙乐捐儿' });
  await admin.call('Volunteer/Create', { name: '东方同名', phoneNumber: '19900077011' });
  await admin.call(
    'Volunteer/Erase',
    await admin.call('Volunteer/Create', { name: '南宫义工', phoneNumber: '19900077012' }),
  );
  const erase = async (name: string) => {
    const { donatorId } = await (await books.give({ donatorName: name })).get();
    return (await secretary.call('Donor/Erase', { id: donatorId, name })).remaining.join();
  };
  await erase('公孙乐捐');
  expect(await erase('东方同名')).toContain('项目成果');
  await erase('li');
  const left = '<ul><li>感谢已匿名、公孙乐捐儿、东方同名、li和志愿者已匿名</li></ul>';
  expect(await officer.call('ProjectResult/Get', { id })).toMatchObject({ publicSummary: left, resultContent: left });
  expect(await tablesHolding('南宫义工')).toEqual([]);
});

test('the ledger lets an erasure change names, and nothing else', async () => {
  await books.give({ donatorName: '账上的人' });
  const change = (set: string, isErasing: boolean) =>
    runtime.database.withTenant(foundation.tenantId, async (tx) => {
      await tx.execute(`select set_config('app.erasing', '${isErasing ? 'on' : ''}', true)`);
      await tx.execute(`update ledger_entries set ${set} where counterparty = '账上的人'`);
    });
  const refusal = { cause: { message: expect.stringContaining('only grow') } };
  await expect(change(`counterparty = '已匿名'`, false)).rejects.toMatchObject(refusal);
  for (const set of [`counterparty = '别人'`, `counterparty = '已匿名', money = 1`, `counterparty = null`])
    await expect(change(set, true)).rejects.toMatchObject(refusal);
});

test('a volunteer is erased, and their hours stay', async () => {
  const [name, phoneNumber] = ['诸葛志愿', '19900077001'];
  const { id } = await staff.call('Volunteer/Create', { name, phoneNumber, emergencyContact: '诸葛家人' });
  await officer.call('Volunteer/Audit', { id, action: 'Pass' });
  await officer.call('Volunteer/AddShift', { id, date: '2026-06-01', hours: 2, content: `${name}整理图书` });
  await officer.call('UserPointLog/Create', { volunteerId: id, points: 5, reason: `${name}带队` });
  const { id: trainId } = await officer.call('Train/Create', course());
  await officer.call('TrainRecord/Create', { trainId, name, phone: phoneNumber, remark: '诸葛不吃辣' });
  await expect(officer.call('Volunteer/Erase', { id, name })).rejects.toThrow(/^403/);
  expect((await secretary.call('Volunteer/Erase', { id, name })).remaining).toEqual([]);
  for (const trace of ['诸葛', 'zhugezhiyuan', phoneNumber]) expect(await tablesHolding(trace)).toEqual([]);
  expect(await officer.call('Volunteer/Get', { id })).toMatchObject({
    name: '已匿名',
    status: 'Left',
    serviceHours: 2,
  });
  const erased = await officer.call('Volunteer/Get', { id });
  await expect(officer.call('Volunteer/Update', { ...erased, name, phoneNumber })).rejects.toThrow(/^409 .*已经抹除/);
  await expect(officer.call('Volunteer/Audit', { id, action: 'Pass' })).rejects.toThrow(/^409 .*已经抹除/);
  const points = officer.call('UserPointLog/Create', { volunteerId: id, points: 5, reason: '补记' });
  await expect(points).rejects.toThrow(/^409 .*已经抹除/);
  expect(await officer.call('UserPointLog/GetBalance', { volunteerId: id })).toBe(5);
});

test("a partner does not read what was said of the foundation's whole batch", async () => {
  const [file] = (await officer.upload('Attachment/UploadToTemp', { '名单.txt': '全班' })).items;
  const { places } = await classOf([child(), child()], { opinion: '另一个孩子的父亲在服刑', attachmentIds: [file.id] });
  await officer.call(`${MAPPING}/BatchDistributionOrg`, { ids: places, organizationUnitId: unitId });
  const passFor = async (who: typeof partner) =>
    (await who.call(`${MAPPING}/GetLogs`, { id: places[0] })).items.find(({ kind }: any) => kind === 'Pass');
  expect(await passFor(staff)).toMatchObject({ opinion: '另一个孩子的父亲在服刑', attachments: [{ id: file.id }] });
  expect(await passFor(partner)).toMatchObject({ userName: '测officer', opinion: null, detail: null, attachments: [] });
  await expect(partner.download('Attachment/Download', { id: file.id })).rejects.toThrow(/^404/);
});

test("Create and an import's preview share CheckExist's limit on guessing an ID number", async () => {
  const guesser = (await foundation.hire('guesser', ['员工'])).with(PLATFORM);
  const projectId = await books.project([1]);
  const listOf = (numbers: string[]) => ['姓名,身份证号', ...numbers.map((number) => `甲,${number}`)].join('\n');
  const preview = (numbers: string[]) => importList(projectId, listOf(numbers), { preview: true }, guesser);
  const guesses = Array.from({ length: 100 }, (_, no) => idNumber(700 + no));
  // A school's list is long, but names each child once.
  await preview(Array.from({ length: 400 }, (_, no) => idNumber(10_000 + no * 100)));
  for (const numbers of [guesses, guesses, guesses.slice(2)]) await preview(numbers);
  await expect(preview(guesses.slice(0, 5))).rejects.toThrow(/^429 查询证件号的次数太多/);
  await expect(guesser.call('Beneficiary/Create', child())).rejects.toThrow(/^429/);
  expect((await guesser.send('Beneficiary/CheckExist', { idCardNo: guesses[0] }, undefined, 'POST')).status).toBe(429);
});
