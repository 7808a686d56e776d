import { generateKeyPairSync, sign } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as xlsx from '@e965/xlsx';
import { afterAll, expect, inject, test } from 'vitest';
import { expense } from '@/domain/finance/expense';
import { hostTypeOf } from '@/domain/records/declaration';
import { verifyPack } from '@/server/app/verify-pack';
import { canonicalJson } from '@/server/platform/records/serialise';
import { hashOf, unzip, writeArchive } from '../support/archives';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { oneOf } from '../support/foundation';
import { on } from '../support/project-cast';
import { csv, openAccount } from '../support/reconciling';
import { newCard, runsOf } from '../support/runs';
import { clock } from '../support/server';

on('2026-08-15');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { foundation, finance, secretary } = books;
const [bank, runs] = [await openAccount(books), runsOf(books)];
const accountId = bank.account.id;
const attached = async (files: Record<string, string>) => ({
  attachmentIds: (await finance.upload('Attachment/UploadToTemp', files)).items.map(({ id }: any) => id),
});

// A year with rent, a grant, stipends, help for one child, a payroll and a bonus that was entered by hand.
const rent = await bank.paid(1200, '2026-03-05', {
  summary: '<b>房租</b>',
  ...(await attached({ '发票.txt': '虚构的发票' })),
});
await bank.give({ incomeDate: '2026-04-02', totalIncomeMoney: 30_000 });
await books.approve(books.partner, ...(await books.application(await books.project([5000], 'External'), [900])));
const grant = await books.takeUp(EXPENSE, { bankAccount: bank.account.accountNo });
await books.pay(grant);
const KIN = { payeeName: '韦姑妈', mobilePhone: '19900030777', address: '示例村三组 12 号' };
const school = await runs.school(2, KIN);
const [first, second] = school.children;
const help = await bank.paid(300, '2026-05-06', {
  ...(await books.spending(school.projectId, [300])),
  payeeName: first.guardianName,
  summary: `${first.realName}的医药费`,
  ...(await attached({ '小禾的单子.txt': '虚构的病情' })),
});
const stipends = await school.approved(500, { accountId });
await stipends.bankFile();
await stipends.record();
const bonus = await bank.paid(777, '2026-07-01', {
  payeeName: '周会计',
  summary: '周会计的奖金',
  ...(await attached({ '说明.txt': '虚构的考核' })),
});
const sheet = `姓名,应发合计,个税,实发工资,银行卡号\n测officer,6543,43,6500,${newCard()}\n测staff,4321,21,4300,${newCard()}`;
await finance.upload('PayrollOfSelf/Import', { 工资表: sheet }, { month: '2026-07' });
const requisition = await finance.call('PayrollRequisition/Create', { month: '2026-07' });
for (const { id } of requisition.expenses) await runs.approveDraft(id);
const wages = await runs.made('CreateForPayroll', { requisitionId: requisition.id, accountId });
await wages.bankFile();
await wages.record();
await bank.upload(
  csv(
    '2026-03-05,,1200,3800,示例商店,三月房租',
    '2026-04-02,30000,,33800,张三,捐款',
    `2026-05-06,,300,33500,${first.guardianName},救助`,
    '2026-06-01,,900,32600,甲社工,项目人员工资',
    '2026-07-01,,777,31823,周会计,转账',
    `2026-08-15,,500,31323,${first.realName},助学`,
    `2026-08-15,,500,30823,${second.realName},助学`,
    '2026-08-15,,6500,24323,测officer,代发',
    '2026-08-15,,4300,20023,测staff,代发',
  ),
);
for (const { id, money } of await bank.open('Books')) {
  const lines = (await bank.open('Statement')).filter(({ summary }) => summary === (money === -1000 ? '助学' : '代发'));
  await bank.ask('Match', { recordIds: [id], lineIds: lines.map((line) => line.id) });
}
// It is tied to no beneficiary, so an erasure leaves its words as they are.
const visit = await bank.paid(66, '2026-05-07', {
  summary: `探访韦姑妈，199-0003-0777，${KIN.address}，卡号 ${first.payeeBankAccount}`,
});
await bank.paid(888, '2026-07-02', { payeeName: '吴出纳', summary: '离职补偿' });
await bank.paid(999, '2026-07-03', { payeeName: '郑司机', remark: '六月工资' });
on('2027-02-01');
await finance.call('Ledger/CloseThrough', { month: '2026-12' });
const later = await bank.paid(55, '2027-01-10');

const auditor = await foundation.hire('auditor', ['审计师']);
const TERMS = { firm: '示例事务所', userId: auditor.id, fromYear: 2026, toYear: 2026, endDate: '2027-03-31' };
const engaged = await finance.call('AuditEngagement/Create', TERMS);

const vouchersOf = async (year: number, who = finance): Promise<any[]> =>
  (await who.call('Books/GetVouchers', { year, maxResultCount: 100 })).items;
const select = (choice: object) => auditor.call('AuditPack/Select', { year: 2026, ...choice });
const packOf = (choice: object, who = auditor) => who.download('AuditPack/Export', { year: 2026, ...choice });
const codeOf = async ({ id }: { id: string }) => (await finance.call(`${EXPENSE}/Get`, { id })).code;
const evidenceOf = async (numbers: string) =>
  auditor.call('AuditPack/GetEvidence', { id: (await select({ numbers })).items[0].id });
const cellsOf = (bytes: Buffer | string) =>
  Object.values(xlsx.read(bytes).Sheets).map((own) => xlsx.utils.sheet_to_csv(own));

test('the pack has each voucher with every approval behind it, its attachments and its bank line', async () => {
  const pack = await unzip(await packOf({ numbers: `抽凭清单\n３月　记－１\n${grant.code.toLowerCase()}，3-1` }));
  const [own, granted] = ['001_2026-03-05_记-1', '002_2026-06-01_记-1'];
  expect([...pack.keys()]).toEqual([
    `${own}/发票.txt`,
    `${own}/凭证与审批.html`,
    `${granted}/凭证与审批.html`,
    '索引.html',
    '索引.xlsx',
    'manifest.json',
  ]);
  expect(String(pack.get(`${own}/发票.txt`))).toBe('虚构的发票');
  const page = String(pack.get(`${own}/凭证与审批.html`));
  for (const text of [
    '5301 管理费用',
    '1,200.00',
    '三月房租',
    '测secretary',
    '同意',
    '与审批时一致',
    '&#60;b&#62;房租',
  ])
    expect(page).toContain(text);
  expect(String(pack.get('索引.html'))).toContain('另有 1 个重复的只算一次');

  const { records, bankLines } = await evidenceOf(grant.code);
  expect(bankLines).toMatchObject([{ counterparty: '甲社工', money: -900 }]);
  const signed = records.filter(({ steps }: any) => steps.some(({ action }: any) => action === '同意'));
  expect(signed.map(({ label }: any) => label)).toContain('用款申请');
  const [log] = (await secretary.call('AccessLog/GetAll', { kind: 'Export' })).items;
  expect(log).toMatchObject({ userName: '测auditor', detail: expect.stringContaining('2026-03-05 记-1') });
});

test('a number that is unknown, ambiguous or of another year is named, and stops the download', async () => {
  const numbers = `记-1\n3月 记-99\n2027年1月 记-1\n${await codeOf(later)}\n4月 记-1`;
  expect(await select({ numbers })).toMatchObject({
    items: [{ date: '2026-04-02' }],
    problems: ['请写明月份', '没有 记-99', '不是所选的 2026 年', '没有这张单据的凭证'].map((cause) =>
      expect.stringContaining(cause),
    ),
  });
  await expect(packOf({ numbers })).rejects.toThrow(/^400/);
  const many = Array.from({ length: 101 }, (_, index) => `3月 记-${index + 1}`).join('\n');
  await expect(select({ numbers: many })).rejects.toThrow('一次最多 100 个编号');
});

test('a sample is the same for its seed, and can be drawn again from the population in the pack', async () => {
  const choice = { seed: '甲2027', size: 3, minMoney: 700 };
  const pack = await unzip(await packOf(choice));
  const population = String(pack.get('抽样总体.csv')).trim().split('\r\n').slice(1);
  const ids = population.map((row) => row.split(',')[1]!);
  const eligible = (await vouchersOf(2026)).filter(({ kind, money }) => kind === 'Ordinary' && money >= 700);
  expect(ids.toSorted()).toEqual(eligible.map(({ id }) => String(id)).toSorted());
  const ranked = ids.toSorted((a, b) => (hashOf(`甲2027:${a}`) < hashOf(`甲2027:${b}`) ? -1 : 1));
  expect((await select(choice)).items.map(({ id }: any) => id).toSorted()).toEqual(ranked.slice(0, 3).toSorted());
});

test("no beneficiary's details and nobody's pay is in anything that an auditor gets, whoever packs it", async () => {
  const all = await vouchersOf(2026, auditor);
  const numbers = all.map(({ date, no }) => `${date} 记-${no}`).join('\n');
  const texts = [JSON.stringify(all), ...cellsOf(await auditor.download('Books/ExportLines', { year: 2026 }))];
  texts.push(...cellsOf(await auditor.download('AnnualReport/Export', { year: 2026 })));
  for (const who of [auditor, finance])
    for (const [path, bytes] of await unzip(await packOf({ numbers }, who)))
      if (path !== 'manifest.json') texts.push(path, ...(path.endsWith('xlsx') ? cellsOf(bytes) : [String(bytes)]));
  const secrets = [
    ...school.children.flatMap((one) => [one.realName, one.idCardNo, one.payeeBankAccount, one.guardianName]),
    ...'小禾 虚构的病情 周会计 吴出纳 郑司机 虚构的考核 6,543 4,321 6,500.00 4,300.00'.split(' '),
  ];
  expect(secrets.filter((secret) => texts.join('\n').includes(secret))).toEqual([]);

  expect((await evidenceOf(stipends.code)).bankLines.map(({ counterparty }: any) => counterparty).toSorted()).toEqual(
    school.children.map(({ code }) => `〔${code}〕`),
  );
  expect((await evidenceOf(wages.code)).bankLines).toMatchObject([{ money: -10_800, counterparty: '' }]);
  for (const [record, reason] of [
    [help, 'Beneficiary'],
    [bonus, 'Pay'],
  ] as const) {
    const { voucher, records } = await evidenceOf(await codeOf(record));
    expect(records[0].files).toMatchObject([{ id: null, withheldFor: reason }]);
    const fileId = (await record.get()).attachments[0].id;
    await expect(auditor.download('AuditPack/DownloadFile', { id: voucher.id, fileId })).rejects.toThrow(/^404/);
    await expect(auditor.download('Attachment/Download', { id: fileId })).rejects.toThrow(/^403/);
  }
});

test("a beneficiary's name and files stay out once they are erased", async () => {
  const code = await codeOf(help);
  await secretary.call('Beneficiary/Erase', first);
  const { voucher, records } = await evidenceOf(await codeOf(visit));
  expect(voucher.summary).toContain('探访已匿名，已匿名，已匿名，卡号 已匿名');
  expect(JSON.stringify(records)).not.toMatch(/韦姑妈|0003-0777|示例村/);
  const evidence = await evidenceOf(code);
  expect(JSON.stringify(evidence)).not.toContain(first.realName);
  expect(evidence.records[0].files).toMatchObject([{ withheldFor: 'Beneficiary' }]);
});

test('verify needs only the zip, and names a changed, added or removed file', async () => {
  const folder = mkdtempSync(join(inject('scratch'), 'pack-'));
  const [path, bytes] = [join(folder, '审计包.zip'), await packOf({ numbers: await codeOf(rent) })];
  const { fingerprint } = await auditor.call('AuditPack/GetKey');
  const INVOICE = '001_2026-03-05_记-1/发票.txt';
  async function verdictAfter(alter: (entries: Map<string, Buffer | string>) => unknown) {
    const entries = await unzip(bytes);
    alter(entries);
    const { ok, lines } = await verifyPack(await writeArchive(path, entries), [fingerprint.slice(0, 32)]);
    return `${ok} ${lines.join('\n')}`;
  }
  const relisted = (entries: Map<string, Buffer | string>, isSignedAnew = false) => {
    const manifest = JSON.parse(String(entries.get('manifest.json')));
    manifest.content.files[0].sha256 = hashOf('伪造的发票');
    if (isSignedAnew) {
      const { privateKey, publicKey } = generateKeyPairSync('ed25519');
      const text = `manifest:${hashOf(canonicalJson(manifest.content))}`;
      manifest.signature = sign(null, Buffer.from(text), privateKey).toString('base64');
      manifest.publicKey = publicKey.export({ format: 'pem', type: 'spki' });
    }
    entries.set(INVOICE, '伪造的发票').set('manifest.json', JSON.stringify(manifest));
  };
  expect(await verdictAfter(() => {})).toMatch(/^true .*4 个文件都与签名的清单一致/s);
  expect(await verdictAfter((all) => all.set(INVOICE, '伪造的发票'))).toMatch(/^false .*被改动过：.*发票/s);
  expect(await verdictAfter((all) => all.set('补充.txt', '1'))).toMatch(/^false .*多出了文件：补充/s);
  expect(await verdictAfter((all) => all.delete(INVOICE))).toMatch(/^false .*缺少文件：.*发票/s);
  expect(await verdictAfter((all) => all.delete('manifest.json'))).toMatch(/^false 缺少清单/);
  expect(await verdictAfter(relisted)).toMatch(/^false .*签名不对/);
  expect(await verdictAfter((all) => relisted(all, true))).toMatch(/^false .*不是用那把密钥签的/s);
  writeFileSync(path, bytes.subarray(0, -30));
  expect(await verifyPack(path, [])).toEqual({ ok: false, lines: [expect.stringContaining('没有下载完整')] });
});

test('an auditor holds no other role, gains no permission and approves nothing', async () => {
  await expect(foundation.changeUser(auditor, { roleNames: ['审计师', '财务'] })).rejects.toThrow('不能兼任');
  const role = await foundation.admin.call('Role/Get', foundation.role('审计师'));
  const grantedPermissions = [...role.grantedPermissions, 'Pages.Users'];
  await expect(foundation.admin.call('Role/Update', { ...role, grantedPermissions })).rejects.toThrow('权限是固定的');
  await expect(foundation.useFlow(hostTypeOf(expense), [oneOf(auditor)])).rejects.toThrow('不参与审批');
  await expect(finance.call('AuditEngagement/Create', { ...TERMS, userId: secretary.id })).rejects.toThrow('没有担任');
  await expect(auditor.call('AuditEngagement/Update', { ...engaged, toYear: 2027 })).rejects.toThrow(/^403/);
});

test('an auditor reads the chosen years, through the last day', async () => {
  const trial = (year: number, who = auditor) => who.call('Books/GetTrialBalance', { year });
  expect(await trial(2026)).toEqual(await trial(2026, finance));
  await expect(trial(2027)).rejects.toThrow('403 2027 年不在审计委托的范围内');
  expect(JSON.stringify(await auditor.call('AnnualReport/Get', { year: 2026 }))).not.toMatch(/"url":"|"year":2025/);
  expect((await auditor.call('AnnualBudget/GetReport', { year: 2026 })).income.actual).toBe(30_000);
  for (const name of ['AnnualReport/Get', 'AnnualBudget/GetReport', 'AnnualBudget/GetLines'])
    await expect(auditor.call(name, { year: 2027, row: '5301:none' })).rejects.toThrow(/^403/);
  await expect(auditor.call('Books/GetVouchers')).rejects.toThrow(/^403/);
  await expect(packOf({ year: 2027, seed: '1', size: 1 })).rejects.toThrow(/^403/);
  const [{ id }] = await vouchersOf(2027);
  for (const name of ['Books/GetVoucher', 'AuditPack/GetEvidence'])
    await expect(auditor.call(name, { id })).rejects.toThrow(/^404/);

  // A balance reaches back into 2026, whose lines are then one sum.
  await finance.call('AuditEngagement/Update', { ...engaged, fromYear: 2027, toYear: 2027 });
  const query = { year: 2027, part: 'Balance', subjects: ['1002'] };
  const [own, whole] = [await auditor.call('Books/GetLines', query), await finance.call('Books/GetLines', query)];
  expect(own.items).toMatchObject([{ credit: 55, balance: whole.opening + whole.debit - whole.credit }]);

  on('2027-03-31');
  await trial(2027);
  clock.time = new Date('2027-04-01T00:00:01+08:00');
  await expect(trial(2027)).rejects.toThrow('可能已经到期');
  expect((await auditor.call('Session/GetCurrentLoginInformations')).auditor.years).toEqual([]);
});
