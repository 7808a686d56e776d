import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { Client } from '../support/client';
import { newFoundation, PASSWORD, PLATFORM, tasksOf } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { applicationBy, applied, invite, redeem, UNIT } from '../support/partners';
import { creditCode } from '../support/samples';
import { clock, url } from '../support/server';

const foundation = await newFoundation();
const { admin, visitor } = foundation;
const [officer, secretary] = [
  await foundation.hire('officer', ['项目官员']),
  await foundation.hire('secretary', ['秘书长']),
];
const mailbox = await startMailbox();
await admin.call('Smtp/UpdateSettings', mailbox.settings);
afterAll(() => mailbox.close());
afterEach(() => void (clock.time = null));

const look = (inviteCode: string) => new Client(url).call(`${UNIT}/GetInviteByCode`, { inviteCode });
async function mailAbout(address: string, subject: string) {
  const find = () => mailbox.to(address).find((mail) => mail.subject?.includes(subject))?.text;
  await vi.waitUntil(find, { timeout: 30_000 });
  return find()!;
}

test('an invite arrives by e-mail; its application is refused, corrected and approved; and the partner signs in', async () => {
  const address = 'shanhua@example.org';
  await invite(foundation, { emailAddress: address });
  const code = /\/apply#code=(\S+)/.exec(await mailAbout(address, '邀请'))![1]!;
  expect(await look(` ${code.toLowerCase()} `)).toMatchObject({ foundationName: '测试基金会' });
  const applicant = await redeem(code);
  const input = await applicationBy(applicant, { regionName: '江苏苏州姑苏区', payeeBankAccount: '6222000011119876' });
  const { organizationUnitId: id, ...application } = await applicant.call(`${UNIT}/Apply`, input);
  expect(application).toMatchObject({ auditPhase: 'Reviewing', areaId: '320508', regionName: '江苏省苏州市姑苏区' });
  await expect(visitor.signIn(input.userName, PASSWORD)).rejects.toThrow(/^401 .*还没有通过/);
  await expect(applicant.call(`${UNIT}/Reapply`, { ...input, displayName: '偷换' })).rejects.toThrow(/^409/);
  expect((await admin.call('User/GetAll', { keyword: input.userName })).totalCount).toBe(0);
  expect((await admin.call(`${UNIT}/GetAll`, { keyword: input.displayName })).totalCount).toBe(0);

  await expect(officer.call(`${UNIT}/RefuseApply`, { id })).rejects.toThrow(/^400 .*原因/);
  await officer.call(`${UNIT}/RefuseApply`, { id, refuseReason: '证书不清晰' });
  expect((await officer.call(`${UNIT}/GetApplyList`, { status: 'Refused' })).items).toMatchObject([
    { id, refuseReason: '证书不清晰', auditStatus: 'Rejected' },
  ]);
  const again = new Client(url, /#token=(\S+)/.exec(await mailAbout(address, '未通过'))![1]);
  expect(await again.call(`${UNIT}/GetMyApplication`)).toMatchObject({ reason: '证书不清晰', canSubmit: true });
  await again.call(`${UNIT}/Reapply`, { introduction: '已换证书' });

  await expect(secretary.call(`${UNIT}/ApproveApply`, { id })).rejects.toThrow(/^409/);
  await officer.call(`${UNIT}/ApproveApply`, { id });
  expect(await secretary.call(`${UNIT}/ApproveApply`, { id })).toMatchObject({
    status: 'Active',
    isApproved: true,
    introduction: '已换证书',
    payeeBankAccount: '****9876',
  });
  expect(
    (await officer.call(`${UNIT}/GetLogs`, { id })).items.map(({ kind, userName }: any) => `${userName} ${kind}`),
  ).toEqual(['田小花 StartAudit', '测officer Reject', '田小花 StartAudit', '测officer Pass', '测secretary Pass']);
  expect((await officer.call(`${UNIT}/GetStatus`, { audit: id })).seal.problem).toBeNull();
  for (const spent of [applicant, again]) await expect(spent.call(`${UNIT}/GetMyApplication`)).rejects.toThrow(/^401/);
  await mailAbout(address, '欢迎');

  const partner = await visitor.signIn(input.userName, PASSWORD);
  expect(await partner.call('Session/GetCurrentLoginInformations')).toMatchObject({
    roles: ['伙伴'],
    organizationUnit: { id, displayName: input.displayName, organizationType: 'Partner' },
  });
  // The refusal and the welcome were each said once, by the application's own letters.
  expect((await partner.call('Notice/GetAll')).items).toEqual([]);
  expect(mailbox.to(address).filter(({ subject }) => /已通过|欢迎/.test(subject!))).toHaveLength(1);
});

test('a returned application carries on in the same run', async () => {
  const {
    applicant,
    application: { id },
  } = await applied(foundation);
  const [taskId] = await tasksOf(officer, id);
  await officer.call('OrganizationApply/Audit', { id, taskId, action: 'Back', opinion: '请补充简介' });
  await applicant.call(`${UNIT}/Reapply`, { introduction: '补充' });
  expect((await officer.call('OrganizationApply/GetLogs', { id })).items.at(-1).kind).toBe('Continue');
});

test('a used or expired code is refused with its reason, also for someone who had already begun', async () => {
  const used = await invite(foundation);
  const applicant = await redeem(used.inviteCode);
  await applicant.call(`${UNIT}/Apply`, await applicationBy(applicant));
  for (const attempt of [look, redeem]) await expect(attempt(used.inviteCode)).rejects.toThrow(/^409 .*已经用过/);

  const late = await invite(foundation, { expiryDate: '2030-05-01' });
  clock.time = new Date('2030-05-01T23:59:00+08:00');
  const slow = await redeem(late.inviteCode);
  clock.time = new Date('2030-05-02T00:01:00+08:00');
  for (const attempt of [look, redeem])
    await expect(attempt(late.inviteCode)).rejects.toThrow(/^409 .*已于 2030-05-01 过期/);
  await expect(slow.call(`${UNIT}/Apply`, await applicationBy(slow))).rejects.toThrow(/过期/);
});

test('ten wrong codes stop all attempts for a quarter of an hour', async () => {
  const own = await newFoundation();
  const { inviteCode } = await invite(own);
  const guesses = await Promise.allSettled(
    Array.from({ length: 12 }, (_, no) => look(`${own.tenantId}-AAAA-AAAA-${no}`)),
  );
  const messages = guesses
    .map((guess: any) => guess.reason.message.slice(0, 10))
    .toSorted((a, b) => a.localeCompare(b));
  expect(messages).toEqual([...Array(10).fill('404 邀请码不正确'), ...Array(2).fill('429 失败的次数太')]);
  await expect(redeem(inviteCode)).rejects.toThrow(/^429/);
  clock.time = new Date(Date.now() + 15 * 60_000);
  await expect(look(inviteCode)).resolves.toBeDefined();
});

test('one code makes one application: a second exchange ends the first token, and a double click submits once', async () => {
  const { inviteCode } = await invite(foundation);
  const [first, second] = [await redeem(inviteCode), await redeem(inviteCode)];
  await expect(first.call(`${UNIT}/GetMyApplication`)).rejects.toThrow(/^401/);
  const input = await applicationBy(second);
  const outcomes = await Promise.allSettled([1, 2].map(() => second.call(`${UNIT}/Apply`, input)));
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
});

test('a refused submission names its cause, tells nothing of others, and leaves the code unused', async () => {
  const { input: taken } = await applied(foundation);
  const { inviteCode } = await invite(foundation);
  const applicant = await redeem(inviteCode);
  const apply = async (more: object) => applicant.call(`${UNIT}/Apply`, await applicationBy(applicant, more));
  await expect(apply({ creditCode: '91350100M000100Y41' })).rejects.toThrow(/^400 .*校验位/);
  await expect(apply({ creditCode: taken.creditCode })).rejects.toThrow(
    '409 这个统一社会信用代码已经登记过或正在申请，请联系基金会',
  );
  await expect(apply({ userName: 'officer' })).rejects.toThrow('409 账号“officer”已由别人使用');
  await expect(apply({ attachmentIds: [] })).rejects.toThrow(/^400 .*登记证书/);
  await expect(apply({ password: null })).rejects.toThrow(/^400 .*登录密码不能为空/);
  await expect(look(inviteCode)).resolves.toBeDefined();
  await expect(apply({ creditCode: '91350100m000100y43' })).resolves.toMatchObject({
    creditCode: '91350100M000100Y43',
  });
});

test('withdrawing an invite ends what was begun with it, and a lost link can be replaced', async () => {
  const begun = await invite(foundation);
  const applicant = await redeem(begun.inviteCode);
  await admin.call('PartnerInvite/Delete', begun);
  await expect(applicant.call(`${UNIT}/GetMyApplication`)).rejects.toThrow(/^401/);

  const lost = await applied(foundation);
  const [used] = (await admin.call('PartnerInvite/GetAll', { hasUsed: true })).items;
  const { link } = await admin.call('PartnerInvite/ReissueLink', { id: used.id });
  await expect(lost.applicant.call(`${UNIT}/GetMyApplication`)).rejects.toThrow(/^401/);
  expect((await new Client(url, link.split('#token=')[1]).call(`${UNIT}/GetMyApplication`)).application.id).toBe(
    lost.application.id,
  );
  await expect(admin.call('PartnerInvite/Delete', { id: used.id })).rejects.toThrow(/^409/);
});

test('imported invites get their own codes and their mail, and the result can be read again', async () => {
  const file = { 'a.csv': '机构,邮箱,手机\n甲社,jia@example.org,\n乙社,,13900000001\n丙社,,\n制表人：张三,,' };
  const report = await officer.upload('PartnerInvite/Import', file, { skipInvalid: true });
  expect(report).toMatchObject({
    totalCount: 3,
    counts: { Inserted: 2 },
    rows: [{ rowNo: 4, message: '邮箱和手机至少要填一个' }],
  });
  expect(await officer.call('PartnerInvite/GetImportResult', { reportName: report.reportName })).toEqual(report);
  await expect(secretary.call('PartnerInvite/GetImportResult', { reportName: report.reportName })).rejects.toThrow(
    /^404/,
  );
  const [jia] = (await officer.call('PartnerInvite/GetAll', { organizationName: '甲社' })).items;
  expect(await mailAbout('jia@example.org', '邀请')).toContain(jia.inviteCode);
  expect((await officer.upload('PartnerInvite/Import', file)).counts.Exist).toBe(2);
  await expect(invite(foundation, { organizationType: 'Foundation' })).rejects.toThrow(/^400 .*只能邀请伙伴/);
});

test('in a table of names, totals and rules are left out, and a row that only starts like a total is kept', async () => {
  const file = { 'a.csv': '机构,邮箱\n汇总互助社,summer@example.org\n***,\n合计：1家,\n共 1 家,' };
  expect(await officer.upload('PartnerInvite/Import', file, { preview: true })).toMatchObject({
    totalCount: 1,
    counts: { Inserted: 1 },
  });
});

test('a partner that staff entered can be put through the same review', async () => {
  const { attachmentIds: _files, ...profile } = await applicationBy(admin, { creditCode: creditCode() });
  const { id } = await admin.call(`${UNIT}/CreateOrganizationUnit`, profile);
  expect((await admin.call(`${UNIT}/CreateAuditQuery`, { id })).nodes).toHaveLength(2);
  expect(await admin.call(`${UNIT}/StartAudit`, { id })).toMatchObject({
    id,
    auditStatus: 'Pending',
    status: 'Active',
  });
  const { taskId } = await officer.call(`${UNIT}/GetStatus`, { audit: id });
  await officer.call(`${UNIT}/Audit`, { id, taskId, action: 'Pass' });
  expect(await secretary.call(`${UNIT}/ApproveApply`, { id })).toMatchObject({ isApproved: true });
  expect((await admin.with(PLATFORM).call('OrganizationApply/GetAll', { organizationUnitId: id })).totalCount).toBe(1);
});

test('TestEasyNetQ reports that the queue handled its job', async () => {
  expect(await officer.call('PartnerInvite/TestEasyNetQ')).toMatchObject({ isHandled: true });
});
