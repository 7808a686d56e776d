import { afterAll, expect, test, vi } from 'vitest';
import { statementLetterJob } from '@/server/finance/donors/statements';
import { donorLetters } from '@/server/finance/income/tables';
import { jobRun } from '@/server/platform/jobs/job';
import { booksCast } from '../support/books';
import { child, enrolled } from '../support/children';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { DONATION, gift } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { png } from '../support/pictures';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock, logLines, runtime } from '../support/server';

on('2026-07-01');
const books = await booksCast(1000);
const { finance, secretary, officer, staff, foundation } = books;
const { admin, visitor } = foundation;
const mailbox = await startMailbox();
afterAll(async () => ((clock.time = null), mailbox.close()));

const AGREEMENT = 'DonationAgreement';
async function give(donatorName: string, totalIncomeMoney: number, more = {}) {
  const given = await books.give({ donatorName, totalIncomeMoney, ...more });
  return { ...given, donorId: (await given.get()).donatorId as string };
}
const change = async (service: string, id: string, values: object) =>
  finance.call(`${service}/Update`, { ...(await finance.call(`${service}/Get`, { id })), ...values });
const reportOf = (id: string, agreementId?: string) => finance.call('Donor/GetUseReport', { id, agreementId });
const share = async (id: string, agreementId?: string) =>
  new URL((await finance.call('Donor/ShareReport', { id, agreementId, days: 7 })).url).hash.slice(1);
const shared = (token: string) => visitor.call('Donor/GetSharedReport', { token });
const sign = (donorId: string, agreementNo: string, more = {}) =>
  finance.call(`${AGREEMENT}/Create`, {
    name: '助学协议',
    agreementNo,
    donorId,
    instalments: [{ dueDate: '2026-12-01', money: 100 }],
    ...more,
  });

test('a statement has what stands, with its receipts, and is sent once', async () => {
  const period = { startDate: '2026-01-01', endDate: '2026-01-31' };
  const inJanuary = (name: string, money: number, day: number) => give(name, money, { incomeDate: `2026-01-${day}` });
  const first = await inJanuary('甲先生', 500, 10);
  const { donorId: id } = first;
  await (await inJanuary('甲先生', 70, 11)).send(admin, 'Void', { opinion: '重复' });
  await inJanuary('甲先生', 300, 12);
  await inJanuary('甲先生', -100, 13);
  await give('甲先生', 9);
  await first.update({ receiptNo: '0001', receiptDate: '2026-01-20' });
  const other = await inJanuary('乙女士', 40, 14);
  await inJanuary('没有邮箱', 1, 15);

  expect(await finance.call('Donor/GetStatement', { id, ...period })).toMatchObject({
    totalMoney: 700,
    items: [{ money: 500, receiptNo: '0001' }, { money: 300, receiptNo: null }, { money: -100 }],
  });
  expect((await finance.call('Donor/GetStatements', period)).totalCount).toBe(3);
  await expect(finance.call('Donor/GetStatement', { id, ...period, startDate: '2026-02-01' })).rejects.toThrow(/^400/);
  await expect(staff.call('Donor/GetStatement', { id })).rejects.toThrow(/^403/);

  const send = (more = {}) => finance.call('Donor/SendStatements', { ...period, ...more });
  await change('Donor', id, { email: 'jia@example.org' });
  await change('Donor', other.donorId, { email: 'yi@example.org' });
  await expect(send()).rejects.toThrow(/^409 还没有设置邮件服务/);
  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  expect(await send({ id })).toEqual({ queuedCount: 1, uncertainCount: 0, sentBeforeCount: 0, withoutEmailCount: 0 });
  expect(await send()).toEqual({ queuedCount: 1, uncertainCount: 0, sentBeforeCount: 1, withoutEmailCount: 1 });
  const counts = () => ['jia', 'yi'].map((name) => mailbox.to(`${name}@example.org`).length);
  await vi.waitFor(() => expect(counts()).toEqual([1, 1]), { timeout: 30_000 });
  expect(mailbox.to('jia@example.org')[0]!.text).toMatch(/共 ¥700\.00[^乙]*票据 0001[^乙]*退还[^乙]*不是捐赠票据/);
  expect(await send({ startDate: '2026-01-02' })).toMatchObject({ queuedCount: 0, sentBeforeCount: 2 });
  await other.update({ receiptNo: '0002', receiptDate: '2026-01-20' });
  expect(await send()).toMatchObject({ queuedCount: 1, sentBeforeCount: 1 });
  await vi.waitFor(() => expect(counts()).toEqual([1, 2]), { timeout: 30_000 });

  async function sendAndWait(more = {}) {
    const { queuedCount } = await send({ id, ...more });
    const delivery = async () => (await finance.call('Donor/GetStatement', { id, ...period, ...more })).delivery;
    await expect.poll(delivery, { timeout: 30_000 }).toMatch(/已发送/);
    return queuedCount;
  }
  await change('Donor', id, { email: 'jia2@example.org' });
  expect(await sendAndWait()).toBe(1);
  const mistake = await inJanuary('甲先生', 9000, 25);
  expect(await sendAndWait()).toBe(1);
  await mistake.send(admin, 'Void', { opinion: '记错' });
  const later = { startDate: '2026-02-01', endDate: '2026-07-01' };
  expect([await sendAndWait(), await sendAndWait(later), await sendAndWait()]).toEqual([1, 1, 0]);
  const totals = mailbox.to('jia2@example.org').map(({ text }) => /共 (\S+)：/.exec(text!)![1]);
  expect(totals).toEqual(['¥700.00', '¥9,700.00', '¥700.00', '¥9.00']);
});

test('a letter that may have gone out is sent again only on request', async () => {
  const { donorId: id } = await give('己先生', 5);
  const [count, delivery] = [
    () => mailbox.to('ji@example.org').length,
    async () => (await finance.call('Donor/GetStatement', { id })).delivery,
  ];
  await change('Donor', id, { email: 'ji@example.org' });
  const job = jobRun(runtime, foundation.tenantId);
  const send = (repeatsUncertain?: boolean) => finance.call('Donor/SendStatements', { id, repeatsUncertain });
  const refusedBefore = mailbox.refused;
  mailbox.isDown = true;
  await send();
  await expect.poll(() => mailbox.refused, { timeout: 30_000 }).toBeGreaterThan(refusedBefore);
  const stored = async () =>
    (await job.transact(({ tx }) => tx.select().from(donorLetters))).find(({ key }) => key.includes(id))!;
  await expect.poll(stored).toMatchObject({ sentAt: null });
  const letter = { key: (await stored()).key, donorId: id };
  const dying: typeof job = {
    ...job,
    transact: (work) => (count() ? Promise.reject(new Error('died')) : job.transact(work)),
  };
  await expect(statementLetterJob.run(job, letter)).rejects.toThrow('did not take');
  mailbox.isDown = false;
  await expect(statementLetterJob.run(dying, letter)).rejects.toThrow('died');
  await statementLetterJob.run(job, letter);
  expect(count()).toBe(1);

  await give('己先生', 6);
  mailbox.hangsUp = true;
  await send();
  await expect.poll(count, { timeout: 30_000 }).toBe(2);
  mailbox.hangsUp = false;
  expect([await delivery(), (await send(true)).queuedCount]).toEqual(['正在发送', 0]);
  on('2026-07-02');
  expect([await delivery(), await send()]).toMatchObject(['不确定是否发出', { queuedCount: 0, uncertainCount: 1 }]);
  expect(await send(true)).toMatchObject({ queuedCount: 1, uncertainCount: 0 });
  await expect.poll(delivery, { timeout: 30_000 }).toBe('2026-07-02 已发送');
  expect([count(), (await send(true)).queuedCount]).toEqual([3, 0]);
  on('2026-07-01');
});

test('a promise is not income, and what is overdue is on the desk until it comes or the agreement ends', async () => {
  const { income } = await books.overview();
  const { id: donorId } = await finance.call('Donor/Create', { name: '守约公司' });
  const { id } = await sign(donorId, 'XY-1', {
    instalments: ['2026-06-30', '2026-07-01'].map((dueDate) => ({ dueDate, money: 600 })),
    reports: [{ name: '中期报告', dueDate: '2026-07-10' }],
  });
  async function standing() {
    const { totalMoney, receivedMoney, overdueMoney } = await finance.call(`${AGREEMENT}/Get`, { id });
    const kinds = (await finance.call('Desk/GetItems')).items.map(({ kind }: any) => kind);
    return [totalMoney, receivedMoney, overdueMoney, kinds.includes('PromiseOverdue'), kinds.includes('DonorReport')];
  }
  expect((await books.overview()).income).toBe(income);
  expect(await standing()).toEqual([1200, 0, 600, true, true]);
  const paid = await give('守约公司', 700, { agreementNo: 'XY-1' });
  await give('守约公司', 5);
  expect(await standing()).toEqual([1200, 700, 0, false, true]);
  expect([(await reportOf(donorId, id)).givenMoney, (await reportOf(donorId)).givenMoney]).toEqual([700, 705]);
  await expect(finance.call(`${AGREEMENT}/Delete`, { id })).rejects.toThrow(/^409 .*已经收到捐款/);
  await expect(change(AGREEMENT, id, { agreementNo: 'XY-2' })).rejects.toThrow(/^400 .*已有捐赠/);
  await paid.send(admin, 'Void', { opinion: '记错' });
  expect(await standing()).toEqual([1200, 0, 600, true, true]);
  await change(AGREEMENT, id, { isEnded: true });
  expect(await standing()).toEqual([1200, 0, 0, false, false]);
});

test("an agreement counts its own donor's gifts and returns, in its fund, in any letter case", async () => {
  const { id: fundId } = await finance.call('Fund/Create', { name: '协议基金', openingDate: '2026-01-01' });
  const inFund = { capitalProperty: 'Finite', fundId };
  const first = await give('庚公司', 10_000, { ...inFund, agreementNo: 'ｇｓ-1' });
  const [{ donorId }, foreign] = [first, await give('辛公司', 77, { ...inFund, agreementNo: 'GS-1' })];
  await expect(sign(donorId, 'GS-1')).rejects.toThrow(/^400 .*辛公司.*不在所选的捐赠人名下/);
  await foreign.update({ agreementNo: '旧合同7' });
  const { id } = await sign(donorId, 'GS-1', { fundId });
  await expect(sign(foreign.donorId, 'gs-1')).rejects.toThrow(/不分大小写/);
  await expect(change(AGREEMENT, id, { donorId: foreign.donorId })).rejects.toThrow(/^400 .*不在所选的捐赠人名下/);
  const { id: otherFundId } = await finance.call('Fund/Create', { name: '另一项' });
  await expect(change(AGREEMENT, id, { fundId: otherFundId })).rejects.toThrow(/^400 .*却记入“协议基金”/);
  await expect(foreign.update({ agreementNo: 'gs-1' })).rejects.toThrow(/^400 .*是“庚公司”的/);
  await expect(first.update({ donatorId: foreign.donorId })).rejects.toThrow(/^400 .*是“庚公司”的/);
  await expect(give('辛公司', 5, { ...inFund, agreementNo: 'GS-1' })).rejects.toThrow(/^409 .*是“庚公司”的/);
  await expect(give('庚公司', 5, { agreementNo: 'GS-1' })).rejects.toThrow(/^409 .*约定的用途是“协议基金”/);
  const file = { '捐赠.csv': '到账日期,捐赠人,金额,协议号\n2026-03-01,辛公司,6,GS-1' };
  expect(JSON.stringify(await finance.upload(`${DONATION}/Import`, file, { preview: true }))).toContain('是“庚公司”的');
  const waiting = await books.submit(finance, DONATION, gift({ donatorName: '辛公司', agreementNo: 'GS-2' }));
  const second = await sign(donorId, 'GS-2');
  await expect(passAll({ reviewers: [secretary] }, DONATION, waiting.id)).rejects.toThrow(/^409 .*是“庚公司”的/);

  const received = async (agreementId = id) => [
    (await finance.call(`${AGREEMENT}/Get`, { id: agreementId })).receivedMoney,
    (await reportOf(donorId, agreementId)).givenMoney,
  ];
  await expect(give('庚公司', -4000, inFund)).rejects.toThrow(/^409 .*在协议之外.*请填写原捐赠的协议号/);
  await expect(give('庚公司', -4000, { ...inFund, agreementNo: 'GS-2' })).rejects.toThrow(/^409 .*按协议 GS-2/);
  const back = await give('庚公司', -4000, { ...inFund, agreementNo: 'Gs-1' });
  expect(await received()).toEqual([6000, 6000]);
  expect((await finance.call(`${DONATION}/GetAll`, { agreementNo: 'GS-1', auditPhase: 'Approved' })).totalCount).toBe(
    2,
  );
  await expect(back.update({ agreementNo: null })).rejects.toThrow(/^409 .*请填写原捐赠的协议号/);
  await first.update({ agreementNo: 'GS-2' });
  expect([await received(), await received(second.id)]).toEqual([
    [0, 0],
    [6000, 6000],
  ]);
  await give('庚公司', 5000, { ...inFund, agreementNo: 'GS-01' });
  await expect(first.send(admin, 'Void', { opinion: '记错' })).rejects.toThrow(/^409 .*已经退还/);
  async function warningsOn(donatorName: string) {
    const draft = await finance.call(`${DONATION}/Create`, gift({ donatorName, agreementNo: 'GS-01' }));
    return (await finance.call(`${DONATION}/GetStatus`, { audit: draft.id })).warnings.join();
  }
  expect(await warningsOn('庚公司')).toMatch(/GS-01 不是.*GS-1/);
  expect(await warningsOn('辛公司')).not.toContain('协议');
  await give('庚公司', -1, inFund);
  await expect(sign(donorId, 'GS-01')).rejects.toThrow(/^409 .*与原捐赠的不同/);
  expect(await books.problems()).toEqual([]);
});

test('a report shares out a pooled fund, names nobody else, and shows photos only while they have consent', async () => {
  const newFund = async (name: string) => (await finance.call('Fund/Create', { name, openingDate: '2026-01-01' })).id;
  const [pooled, own, unrelated] = [
    await newFund('丁氏基金'),
    await newFund('杨小禾助学金'),
    await newFund('别的基金'),
  ];
  const into = (fundId: string, more = {}) => ({ capitalProperty: 'Finite', fundId, ...more });
  const { donorId: id } = await give('丙公司', 3000, into(pooled));
  await give('丙公司', 500, into(own));
  await give('丙公司', 50, into(unrelated));
  const { donorId: otherId } = await give('丁大有', 1000, into(pooled));
  await change('Donor', otherId, { otherNames: '丁记商行\n老丁头' });
  const { donorId: lateId } = await give('迟来者', 800, into(pooled, { incomeDate: '2026-06-20' }));
  const projectId = await books.project([9000]);
  await finance.call('Project/SetFund', { projectId, fundId: pooled, otherFundIds: [own] });
  async function spend(money: number, fundId?: string) {
    const cost = await books.approve(finance, EXPENSE, await books.spending(projectId, [money], { fundId }));
    await books.pay(cost);
    return cost;
  }
  const cost = await spend(2400);
  await spend(200, own);
  await expect(spend(10, unrelated)).rejects.toThrow(/^409/);
  const back = { expenseRecordId: cost.id, date: '2026-06-25', items: await books.linesOf(projectId, [400]) };
  await books.approve(finance, REFUND, back);

  await enrolled(staff, officer, projectId, child({ realName: '杨小禾' }), '2026-04-02');
  await staff.call('Beneficiary/Create', child({ realName: '别处娃' }));
  await change('Donor', (await give('旧名字', 1)).donorId, { name: 'Acme Ltd' });
  await secretary.call('Donor/Erase', { id: (await give('司马去', 2)).donorId, name: '司马去' });
  const publicSummary =
    '<p>感谢丙公司、丁 <b>大有</b>、老丁头、旧名字、ACME LTD、司马去和司马老师。杨小禾、别处娃和父亲杨大山来信了。</p>';
  await officer.call('ProjectResult/Create', { projectId, publicSummary });
  const { id: albumId } = await admin.call('Album/Create', { name: '探访', projectId });
  const files = { '杨小禾.png': await png(), 'b.png': await png() };
  const [shown, hidden] = (await admin.upload('Album/UploadPhoto', files, { albumId })).items;
  const consent = (allowPublicity: boolean) =>
    admin.call('Album/SetPhotoPublicity', { photoIds: [shown.id], allowPublicity });
  await consent(true);

  const token = await share(id);
  const report = await shared(token);
  expect(report).toEqual(await reportOf(id));
  expect(report).toMatchObject({
    givenMoney: 3550,
    leftMoney: 1850,
    projects: [{ money: 1700, projectMoney: 2200, beneficiaryCount: 1, photoIds: [shown.id] }],
  });
  expect(report.funds.map((fund: any) => [fund.givenMoney, fund.share])).toEqual([
    [3000, 0.625],
    [500, null],
    [50, null],
  ]);
  expect(report.projects[0].results).toBe('感谢丙公司、**、**、**、**、**和司马老师。**、**和父亲**来信了。');
  expect((await reportOf(id, (await sign(id, 'XY-2', { name: '丙公司与丁大有' })).id)).agreementName).toBe(
    '丙公司与**',
  );
  expect(JSON.stringify(report)).not.toMatch(/丁|杨|迟来者/);
  expect(await reportOf(otherId)).toMatchObject({ leftMoney: 500, projects: [{ money: 500 }] });
  expect(await reportOf(lateId)).toMatchObject({ leftMoney: 800, projects: [] });

  const photo = (photoId: string, by = token) => visitor.send('Donor/GetSharedPhoto', { token: by, photoId });
  expect(decodeURIComponent((await photo(shown.id)).headers.get('content-disposition')!)).toMatch(/''照片\.\w+$/);
  expect([(await photo(hidden.id)).status, (await photo(shown.id, await share(lateId))).status]).toEqual([404, 404]);
  await consent(false);
  expect([(await photo(shown.id)).status, (await shared(token)).projects[0].photoIds]).toEqual([404, []]);
  expect(logLines.filter((line) => line.includes(token))).toEqual([]);
  expect(await books.problems()).toEqual([]);
});

test('a lifted restriction leaves a pooled fund pooled, and is shared like spending', async () => {
  const { id: fundId } = await finance.call('Fund/Create', { name: '戊氏基金', openingDate: '2026-01-01' });
  const { donorId } = await give('己公司', 1000, { capitalProperty: 'Finite', fundId });
  await give('戊先生', 1000, { capitalProperty: 'Finite', fundId });
  await books.approve(finance, 'FundRelease', { fundId, money: 1000, date: '2026-07-01', reason: '来函同意' });
  expect(await reportOf(donorId)).toMatchObject({
    releasedMoney: 500,
    leftMoney: 500,
    funds: [{ name: null, share: 0.5 }],
  });
});

test('a link ends when it expires or is revoked, its agreement moves, or its donor is merged or erased', async () => {
  const { donorId: id } = await give('欧阳戊', 10, { donatorType: 'Person' });
  const { donorId: twinId } = await give('欧阳戊戊', 20);
  const isGone = (token: string) => expect(shared(token)).rejects.toThrow(/^404 这个链接已经过期或被撤销/);
  await expect(staff.call('Donor/ShareReport', { id, days: 7 })).rejects.toThrow(/^403/);
  const revoked = await share(id);
  const [link] = (await finance.call('Donor/GetReportLinks', { id })).items;
  await finance.call('Donor/RevokeReportLink', { linkId: link.id });
  const token = await share(id);
  for (const wrong of [revoked, '', `${token}x`, `9${token}`]) await isGone(wrong);
  on('2026-07-08');
  expect((await shared(token)).givenMoney).toBe(10);
  on('2026-07-09');
  await isGone(token);
  on('2026-07-01');

  const signed = await sign(twinId, 'XY-3', { name: '欧阳戊的协议' });
  await expect(reportOf(id, signed.id)).rejects.toThrow(/^404/);
  const renumbered = await share(twinId, signed.id);
  await change(AGREEMENT, signed.id, { agreementNo: 'XY-4' });
  await isGone(renumbered);
  const twins = [await share(twinId), await share(twinId, signed.id)];
  await finance.call('Donor/Merge', { id, sourceIds: [twinId] });
  for (const twin of twins) await isGone(twin);

  await secretary.call('Donor/Erase', { id, name: '欧阳戊' });
  await isGone(token);
  await expect(share(id)).rejects.toThrow(/^409/);
  const left = [
    await finance.call(`${AGREEMENT}/Get`, { id: signed.id }),
    await finance.call(`${AGREEMENT}/GetHistory`, { id: signed.id }),
    await admin.call('AccessLog/GetAll'),
    await reportOf(id, signed.id),
  ];
  expect(JSON.stringify(left)).not.toContain('欧阳戊');
});
