import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { callApplication } from '@/domain/calls/application';
import { formCacheCalls } from '@/domain/records/drafts';
import { tendCalls } from '@/server/calls/upkeep';
import { clearUploadsJob } from '@/server/platform/files/clean-up';
import { tidyUp } from '@/server/platform/housekeeping';
import { jobRun } from '@/server/platform/jobs/job';
import { answersOf, callOf, publishedCall, scoredCall, tokenIn, upload } from '../support/calls';
import { Client } from '../support/client';
import { submitted } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { say } from '../support/messages';
import { projectCast } from '../support/project-cast';
import { clock, runtime, url } from '../support/server';

const { foundation, officer, partner, rival, projectSeriesId } = await projectCast();
const { admin, tenantId } = foundation;
const DECISION = 'CallDecision';
const open = (more = {}) => publishedCall(officer, callOf(projectSeriesId, more));
const scored = (names: string[], more = {}) => scoredCall(officer, callOf(projectSeriesId, more), names);
const tend = () => tendCalls.run(jobRun(runtime, tenantId), null);
afterEach(() => void (clock.time = null));

describe('a call', () => {
  test('is public only once published, and what applicants have gone by then stays', async () => {
    const create = (more: object) => officer.call('OpenCall/Create', callOf(projectSeriesId, more));
    await expect(create({ criteria: [{ name: '需求', weight: 90 }] })).rejects.toThrow('应是 100，现在是 90');
    await expect(create({ maxMoney: 300_000 })).rejects.toThrow('单项上限不能超过资助总额');
    const draft = await create({ displayName: '还没发布', deadline: '2020-01-01 09:00' });
    await expect(officer.call('OpenCall/Publish', draft)).rejects.toThrow('截止时间已经过了');
    const site = (path: string) => foundation.visitor.call(`/api/public/${tenantId}/${path}`, {}, undefined, 'GET');
    await expect(site(`calls/${draft.id}`)).rejects.toThrow(/^404/);

    const guide = await upload(officer, '指南.txt');
    const call = await open({ papers: [{ name: '预算表' }], attachmentIds: [guide.id] });
    expect((await site('calls')).items).toMatchObject([{ id: call.id, stage: 'Accepting', url: call.link }]);
    const { papers, files } = await site(`calls/${call.id}`);
    expect([papers, await (await fetch(files[0].url)).text()]).toEqual([['预算表'], '指南.txt']);
    expect((await officer.send('OpenCall/GetQrCode', call)).headers.get('content-type')).toMatch(/^image/);

    const update = async (changes: object) =>
      officer.call('OpenCall/Update', { ...(await call.send('Get')), ...changes });
    await expect(update({ papers: [] })).rejects.toThrow('必交材料不能再改');
    await expect(update({ potMoney: 200_000 })).rejects.toThrow('只能提高');
    await expect(call.send('Delete')).rejects.toThrow('发布过的征集不能删除');
    const heic = Buffer.concat([Buffer.from([0, 0, 0, 24]), Buffer.from('ftypheic\0\0\0\0mif1heic')]);
    const [photo] = (await officer.upload('Attachment/UploadToTemp', { '现场.heic': heic })).items;
    await expect(update({ attachmentIds: [guide.id, photo.id] })).rejects.toThrow('HEIC');
    expect((await call.notice()).files).toMatchObject([{ fileName: '指南.txt' }]);
  });

  test('that is cancelled tells its applicants, ends its experts and withdraws its decision', async () => {
    const { call, guests, expert } = await scored(['取消甲']);
    const decision = await submitted(officer, DECISION, call.decisionOf([guests[0]!.id, 100_000]));
    await call.send('Cancel', { cancelReason: '资金没有到位' });
    expect(await decision.phase()).toBe('Draft');
    await expect(decision.submit()).rejects.toThrow('已取消');
    expect((await guests[0]!.own()).call).toMatchObject({ stage: 'Cancelled', cancelReason: '资金没有到位' });
    await expect(expert.desk()).rejects.toThrow(/^401/);
  });
});

describe('an applicant', () => {
  test('saves, submits, corrects and withdraws until the deadline, which is in Beijing time', async () => {
    clock.time = new Date('2026-03-01T09:00:00+08:00');
    const call = await open({ deadline: '2026-03-01 17:00', papers: [{ name: '预算表' }] });
    const [guest, late] = [await call.start('准时社'), await call.start('迟到社')];
    await guest.who.call('CallApplicant/Save', { id: guest.id, projectName: '只有名字' });
    expect((await officer.call('CallApplication/GetAll', { openCallId: call.id })).totalCount).toBe(0);
    await expect(officer.call('CallApplication/Get', { id: guest.id })).rejects.toThrow(/^404/);
    await expect(guest.submit({ applyMoney: 100_000.01, attachmentIds: [] })).rejects.toThrow(
      /预算表不能为空[^]*不能超过单项上限[^]*登记证书/,
    );
    async function withPaper({ who, own }: typeof guest, name: string) {
      const { formId, fields } = (await own()).application.answers;
      return { answers: { formId, values: { [fields[0].key]: [await upload(who, name)] } } };
    }
    await guest.submit({ ...(await withPaper(guest, '预算.txt')), status: 'Awarded', awardMoney: 1 });
    expect((await guest.own()).application).toMatchObject({ status: 'Submitted', awardMoney: null });
    await call.screen('Accept', [guest.id]);
    await guest.submit({ goal: '改了目标' });
    expect(await guest.status()).toBe('Submitted');
    await guest.who.call('CallApplicant/Withdraw', { id: guest.id });

    clock.time = new Date('2026-03-01T08:59:59Z');
    await guest.submit();
    clock.time = new Date('2026-03-01T09:02:01Z');
    await expect(late.submit(await withPaper(late, '预算.txt'))).rejects.toThrow('北京时间 2026-03-01 17:00 截止');
    await expect(guest.who.call('CallApplicant/Withdraw', { id: guest.id })).rejects.toThrow('截止');
    await expect(call.start('更迟社')).rejects.toThrow('截止');
    await tend();
    expect((await call.send('Get')).status).toBe('Screening');

    await expect(call.screen('AskForPapers', [guest.id])).rejects.toThrow('请写明');
    await call.screen('AskForPapers', [guest.id], '预算表没有盖章');
    await expect(call.send('StartScoring')).rejects.toThrow('还有 1 份');
    await expect(guest.submit({ goal: '趁机改目标' })).rejects.toThrow('不能再改项目内容');
    await guest.submit(await withPaper(guest, '盖章的预算.txt'));
    expect(JSON.stringify(await officer.call('CallApplication/Get', { id: guest.id }))).toContain('盖章的预算.txt');
  });

  test('finds what was only autosaved, however long the call stays open', async () => {
    clock.time = new Date('2020-03-01T09:00:00+08:00');
    const guest = await (await open()).start('慢慢社');
    const key = { formType: 'CallApplication', hostId: guest.id };
    await guest.who.call(formCacheCalls.set.path, { ...key, data: { changes: { goal: '写了一半' } } });
    clock.time = new Date('2020-05-01T09:00:00+08:00');
    await tidyUp(runtime);
    await clearUploadsJob.run(jobRun(runtime, tenantId), null);
    expect((await guest.who.call(formCacheCalls.get.path, key)).data.changes.goal).toBe('写了一半');
    expect((await guest.submit()).attachments).toHaveLength(1);
  });

  test("who types another's credit code neither blocks them nor learns of them, and only one passes", async () => {
    const call = await open();
    const { creditCode } = answersOf();
    const [impostor, owner] = [await call.apply('冒名社', { creditCode }), await call.apply('正主社', { creditCode })];
    expect(JSON.stringify(await impostor.own())).not.toContain('正主社');
    expect((await officer.call('CallApplication/GetChecks', owner)).warnings).toEqual([
      expect.stringContaining('冒名社'),
    ]);
    await expect(call.screen('Accept', [impostor.id], undefined, { isInBulk: true })).rejects.toThrow('单独处理');
    const outcomes = await Promise.allSettled([impostor, owner].map(({ id }) => call.screen('Accept', [id])));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  });

  test('that is a partner begins from its profile, and hears in its portal', async () => {
    const call = await open();
    const begin = () => partner.call('CallApplicant/Begin', { openCallId: call.id });
    const { id } = await begin();
    expect(await begin()).toEqual({ id });
    expect((await partner.call('CallApplicant/GetOwn', { id })).application.displayName).toBe('甲社工');
    await partner.call('CallApplicant/Submit', { id, ...answersOf({ displayName: '别的名字' }) });
    await call.screen('Refuse', [id], '不在资助地区');
    expect(JSON.stringify(await partner.call('Notice/GetAll'))).toContain('不在资助地区');
    expect((await partner.call('CallApplication/GetAll')).items).toMatchObject([{ id, displayName: '甲社工' }]);
    await expect(rival.call('CallApplicant/GetOwn', { id })).rejects.toThrow(/^404/);
    await expect(officer.call('CallApplicant/Begin', { openCallId: call.id })).rejects.toThrow(/^403/);
  });

  test('talks with the foundation, sees no internal message, and gets a new link if it loses its own', async () => {
    const call = await open();
    const guest = await call.apply('提问社');
    const host = { hostType: 'CallApplication', hostId: guest.id };
    await say(guest.who, callApplication, guest.id, '可以联合申请吗');
    expect(JSON.stringify(await officer.call('Notice/GetAll'))).toContain('可以联合申请吗');
    const [{ id: organizationUnitId }] = (await officer.call('Discussion/GetAll', host)).partners;
    await say(officer, callApplication, guest.id, '内部意见');
    await say(officer, callApplication, guest.id, '可以', { organizationUnitId });
    const { link } = await officer.call('CallApplication/ReissueLink', { id: guest.id });
    await expect(guest.own()).rejects.toThrow(/^401/);
    const { items } = await new Client(url, tokenIn(link)).call('Discussion/GetAll', host);
    expect(items.map(({ text }: any) => text)).toEqual(['可以联合申请吗', '可以']);
  });

  test('is limited in what it starts and stores', async () => {
    const call = await open();
    const { who } = await call.start('大户');
    const many = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`${n}.txt`, '字']));
    for (let batch = 0; batch < 4; batch++) await who.upload('Attachment/UploadToTemp', many);
    await expect(who.upload('Attachment/UploadToTemp', many)).rejects.toThrow(/^413 .*最多上传 100 个文件/);
    const start = () =>
      foundation.visitor.call('CallApplicant/Start', { tenantId, openCallId: call.id, displayName: '又一家' });
    for (let count = 1; count < 50; count++) await start();
    await expect(start()).rejects.toThrow(/^429 .*太多了/);
  });
});

describe('with a mail server', async () => {
  const mailbox = await startMailbox();
  afterAll(() => mailbox.close());

  test('each step is mailed with a link that works, and none of what the applicant typed', async () => {
    await admin.call('Smtp/UpdateSettings', mailbox.settings);
    const call = await open();
    const guest = await call.apply('点这里领奖', { contactEmailAddress: 'shanhua@example.org' });
    await call.screen('Refuse', [guest.id], '不在资助地区');
    await call.addExpert('钱', { emailAddress: 'qian@example.org' });
    const mails = () => [...mailbox.to('shanhua@example.org'), ...mailbox.to('qian@example.org')];
    await vi.waitUntil(() => mails().length === 3, { timeout: 60_000 });
    const texts = mails().map(({ text }) => text!);
    expect(texts.join()).not.toContain('点这里领奖');
    const refusal = texts.find((text) => text.includes('不在资助地区'))!;
    expect((await new Client(url, tokenIn(refusal)).call('CallApplicant/GetOwn')).application.id).toBe(guest.id);
    expect((await new Client(url, tokenIn(texts[2]!)).call('CallReview/GetMine')).expertName).toBe('钱');
  });
});
