import { describe, expect, test, vi } from 'vitest';
import { booksCast } from '../support/books';
import { child, idNumber, MAPPING, pass } from '../support/children';
import type { Client } from '../support/client';
import { DONATION, file, MATTER, PLATFORM, submitted } from '../support/foundation';
import { listen } from '../support/operations';
import { mobile } from '../support/people-samples';
import { approved, proposalOf } from '../support/projects';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

const books = await booksCast();
const { foundation, unitId, otherUnitId, officer, secretary, staff, finance, partner, rival } = books;
const admin = foundation.admin.with(PLATFORM);
const tablesHolding = (text: string) => tablesOfTenantHolding(foundation.tenantId, text);
const FOR_PARTNER = { organizationUnitId: unitId };

const upload = async (who: Client, name: string): Promise<string> =>
  (await who.upload('Attachment/UploadToTemp', { [name]: '文件内容' })).items[0].id;
const download = async (who: Client, id: string) => String(await who.download('Attachment/Download', { id }));
const noticesOf = async (who: Client, { id }: { id: string }): Promise<any[]> =>
  (await who.call('Notice/GetAll', { maxResultCount: 1000 })).items.filter(({ link }: any) => link.endsWith(id));

/** The desk's count, checked against its list. */
async function waitingFor(who: Client): Promise<string[]> {
  const { items } = await who.call('Discussion/GetAddressed', { maxResultCount: 100 });
  const onDesk = (await who.call('Desk/GetItems')).items.find(({ kind }: any) => kind === 'Messages');
  expect(onDesk?.count ?? 0).toBe(items.length);
  return items.map(({ id }: any) => id);
}

function talkOn(hostType: string, hostId: string) {
  const host = { hostType, hostId };
  const read = (who: Client, more = {}) => who.call('Discussion/GetAll', { ...host, ...more });
  return {
    host,
    read,
    say: (who: Client, text: string, more = {}) => who.call('Discussion/Send', { ...host, text, ...more }),
    texts: async (who: Client) => (await read(who)).items.map(({ text }: any) => text),
    unread: async (who: Client) =>
      (await who.call('Discussion/GetUnread', host)).items.find((item: any) => item.hostId === hostId)?.count ?? 0,
    people: async (who: Client, more = {}) =>
      (await who.call('Discussion/LookupPeople', { ...host, ...more }, undefined, 'GET')).items.map(
        ({ id }: any) => id,
      ),
  };
}

const REQUEST = { matter: '采购打印机', content: '说明' };
async function matter(by = staff) {
  const record = await submitted(by, MATTER, REQUEST);
  return { record, ...talkOn('MatterAudit', record.id) };
}

describe('among staff', () => {
  test('a question and its answer reach their people, and move neither the approval nor the seal', async () => {
    const { record, host, read, say, unread } = await matter();
    const standing = async () => [await record.get(), await record.status(secretary), await record.logs()];
    const before = await standing();

    const asked = await say(secretary, '比过价吗？');
    expect(asked.toldNames).toEqual(['测staff']);
    expect(await noticesOf(staff, asked)).toMatchObject([{ title: '新留言：采购打印机', isRead: false }]);
    expect(await staff.call('Discussion/GetHost', asked)).toEqual(host);
    expect([await unread(staff), await unread(secretary)]).toEqual([1, 0]);

    const quoteId = await upload(staff, '报价.txt');
    const answer = await say(staff, '比过三家', { replyToId: asked.id, attachmentIds: [quoteId] });
    expect(await noticesOf(secretary, answer)).toMatchObject([{ title: '测staff回复了您：采购打印机' }]);
    expect([await waitingFor(secretary), await unread(staff)]).toEqual([[answer.id], 0]);
    expect((await read(secretary)).items[1]).toMatchObject({
      quote: { authorName: '测secretary', excerpt: '比过价吗？' },
      attachments: [{ id: quoteId }],
      partner: null,
      isUnread: true,
    });
    expect(await download(secretary, quoteId)).toBe('文件内容');

    // What arrives while the page is open stays unread until it has been shown too.
    const later = await say(staff, '补充一句');
    await secretary.call('Discussion/MarkRead', { ...host, ids: [answer.id] });
    expect([await unread(secretary), await waitingFor(secretary)]).toEqual([1, []]);
    expect([...(await noticesOf(secretary, answer)), ...(await noticesOf(secretary, later))]).toMatchObject([
      { isRead: true },
      { isRead: false },
    ]);
    expect(await read(staff, { maxResultCount: 1 })).toMatchObject({ totalCount: 3, items: [{ id: later.id }] });
    expect(await standing()).toEqual(before);
  });

  test('it goes on through a return, an approval and a void, and the seals hold', async () => {
    const { record, say, texts } = await matter();
    const steps = {
      退回: () => record.decide(secretary, 'Back'),
      重交: record.resubmit,
      通过: () => record.decide(secretary, 'Pass'),
      作废: () => record.send(secretary, 'Void', { opinion: '不买了' }),
    };
    for (const [name, step] of Object.entries(steps)) {
      await step();
      await say(staff, name, { attachmentIds: [await upload(staff, `${name}.txt`)] });
    }
    expect([await record.phase(), await texts(secretary)]).toEqual(['Voided', Object.keys(steps)]);
    expect(await problemsIn(foundation.tenantId)).toEqual([]);
  });

  test("a private draft's discussion is its author's alone, and goes with it", async () => {
    const draft = await file(staff, MATTER, REQUEST);
    const { say, read, people, unread } = talkOn('MatterAudit', draft.id);
    const fileId = await upload(staff, '草稿备忘.txt');
    await say(staff, '草稿备忘', { attachmentIds: [fileId] });
    await expect(read(secretary)).rejects.toThrow(/^404/);
    await expect(download(secretary, fileId)).rejects.toThrow(/^404/);
    expect([await people(staff), await unread(secretary)]).toEqual([[], 0]);
    await expect(say(staff, '看看', { mentionedUserIds: [secretary.id] })).rejects.toThrow(
      /^400 不能 @ 测secretary：对方看不到/,
    );
    await draft.send(staff, 'Delete');
    expect(await tablesHolding('草稿备忘')).toEqual([]);
  });

  test('whoever loses access or leaves is no longer shown, offered or told anything', async () => {
    // Before the two are hired, since a past task would keep the record open to them.
    const { say, read, people, unread } = talkOn(DONATION, (await books.give({})).id);
    const clerk = (await foundation.hire('clerk', ['财务'])).with(PLATFORM);
    const leaver = (await foundation.hire('leaver', ['财务'])).with(PLATFORM);
    expect(await people(finance, { keyword: 'cecl' })).toEqual([clerk.id]);
    expect(await people(finance)).not.toContain(staff.id);
    await say(leaver, '我来跟进');
    const fileId = await upload(finance, '回单.txt');
    const asked = await say(finance, '@测clerk 请看', { mentionedUserIds: [clerk.id], attachmentIds: [fileId] });
    expect(await noticesOf(clerk, asked)).toMatchObject([{ title: expect.stringContaining('@ 了您') }]);
    expect([await waitingFor(clerk), await unread(clerk)]).toEqual([[asked.id], 2]);

    await foundation.changeUser(clerk, { roleNames: ['员工'] });
    await foundation.changeUser(leaver, { isActive: false });
    expect([await waitingFor(clerk), await unread(clerk)]).toEqual([[], 0]);
    expect(await noticesOf(clerk, asked)).toMatchObject([
      { title: '留言中 @ 我', content: '您已经不能查看这条记录。' },
    ]);
    for (const attempt of [
      () => read(clerk),
      () => download(clerk, fileId),
      () => clerk.call('Discussion/GetHost', asked),
    ])
      await expect(attempt()).rejects.toThrow(/^403/);
    expect((await say(finance, '还在吗')).toldNames).toEqual([]);
    await expect(say(finance, '在吗', { mentionedUserIds: [clerk.id, leaver.id] })).rejects.toThrow(/测clerk|测leaver/);
    expect((await read(finance)).items[0]).toMatchObject({ authorName: '测leaver', text: '我来跟进' });
    await foundation.changeUser(clerk, { roleNames: ['财务'] });
    expect(await noticesOf(clerk, asked)).toMatchObject([{ content: expect.stringContaining('请看') }]);
    await foundation.changeUser(clerk, { isActive: false });
  });

  test('a message sent twice is said once, and bad ones are refused by their cause', async () => {
    const { say, texts } = await matter();
    const more = { attachmentIds: [await upload(secretary, '一次.txt')] };
    const keyed = secretary.with({ 'Idempotency-Key': 'once' });
    const sent = await Promise.all([keyed, keyed, secretary].map((who) => say(who, '只说一次', more)));
    expect(new Set(sent.map(({ id }) => id)).size).toBe(1);
    expect(await noticesOf(staff, sent[0])).toHaveLength(1);

    await expect(say(staff, ' \n')).rejects.toThrow('400 请填写留言');
    await expect(say(staff, '长'.repeat(2001))).rejects.toThrow('400 留言最多 2000 字');
    await expect(say(staff, '别人的文件', more)).rejects.toThrow('不是您上传的');
    await expect((await matter()).say(staff, '串门', { replyToId: sent[0].id })).rejects.toThrow(/^404/);
    expect(await texts(staff)).toEqual(['只说一次']);
  });

  test('a withdrawn message leaves no word, file, quote, notice or unread mark', async () => {
    const { say, read, unread } = await matter();
    const fileId = await upload(secretary, '失言.txt');
    const said = await say(secretary, '失言', { attachmentIds: [fileId], mentionedUserIds: [staff.id] });
    await say(staff, '什么？', { replyToId: said.id });
    await expect(admin.call('Discussion/Withdraw', said)).rejects.toThrow('403 只能撤回自己的留言');
    for (let time = 0; time < 2; time++) await secretary.call('Discussion/Withdraw', said);
    expect((await read(staff)).items).toMatchObject([{ isWithdrawn: true }, { quote: { excerpt: '（已撤回）' } }]);
    expect([await tablesHolding('失言'), await unread(staff)]).toEqual([[], 0]);
    expect(await waitingFor(staff)).not.toContain(said.id);
    await expect(download(secretary, fileId)).rejects.toThrow(/^404/);
  });

  test('it waits in the trash with its article, and follows a donor into a merge', async () => {
    const { id: categoryId } = await admin.call('CmsCategory/Create', { displayName: '新闻', code: 'news' });
    const { id } = await admin.call('CmsContent/Create', { title: '旧闻', categoryId, content: '<p>正文</p>' });
    const article = talkOn('CmsContent', id);
    await article.say(admin, '该撤下了');
    await admin.call('CmsContent/MoveToTrash', { id });
    expect(await article.texts(admin)).toEqual(['该撤下了']);
    await admin.call('CmsContent/Delete', { id });
    expect(await tablesHolding('该撤下了')).toEqual([]);

    const [kept, twin] = await Promise.all(['星光', '星光公司'].map((name) => finance.call('Donor/Create', { name })));
    const said = await talkOn('Donor', twin.id).say(finance, '年底回访');
    await finance.call('Donor/Merge', { id: kept.id, sourceIds: [twin.id] });
    expect(await finance.call('Discussion/GetHost', said)).toEqual({ hostType: 'Donor', hostId: kept.id });
  });
});

describe('with a partner', () => {
  test('nothing that it can read, count, download or hear tells of an internal message', async () => {
    const { id } = await submitted(partner, 'ExternalProject', proposalOf(books.cast));
    const { host, say, read, people, unread } = talkOn('ExternalProject', id);
    const asked = await say(partner, '什么时候能批？');
    expect([asked.toldNames, (await noticesOf(officer, asked)).length]).toEqual([null, 1]);
    const view = async () => [
      await read(partner),
      await unread(partner),
      await people(partner),
      await waitingFor(partner),
      await partner.call('Notice/GetAll'),
      await partner.call('ExternalProject/Get', { id }),
    ];
    const [before, stream] = [await view(), await listen(partner)];

    const fileId = await upload(officer, '内部评估.txt');
    const internal = await say(officer, '预算偏高', { replyToId: asked.id, attachmentIds: [fileId] });
    await say(secretary, '同意', { replyToId: internal.id, mentionedUserIds: [officer.id] });
    await officer.call('Discussion/Withdraw', await say(officer, '说错了'));
    await expect(say(officer, '转告', { ...FOR_PARTNER, replyToId: internal.id })).rejects.toThrow(/^400 所回复的留言/);
    await expect(say(officer, '你看', { mentionedUserIds: [partner.id] })).rejects.toThrow(/^400 不能 @ 测partner/);
    await expect(say(officer, '你看', { organizationUnitId: otherUnitId })).rejects.toThrow(/^400 所选的伙伴看不到/);
    expect(await people(officer)).not.toContain(partner.id);
    expect(await people(officer, FOR_PARTNER)).toContain(partner.id);

    await partner.call('Discussion/MarkRead', { ...host, ids: [internal.id] });
    expect(await view()).toEqual(before);
    await expect(download(partner, fileId)).rejects.toThrow(/^404/);
    await expect(say(partner, '猜', { replyToId: internal.id })).rejects.toThrow(/^404 找不到这条留言/);
    for (const action of ['GetHost', 'Withdraw'])
      await expect(partner.call(`Discussion/${action}`, internal)).rejects.toThrow(/^404 找不到这条留言/);
    await expect(say(partner, '猜', { mentionedUserIds: [secretary.id] })).rejects.toThrow(/^400 只能 @ 本机构的成员/);

    // Events keep their order, so one that leaked would stand before the answer's notice.
    const answer = await say(officer, '本周内', { ...FOR_PARTNER, replyToId: asked.id });
    await vi.waitUntil(() => /Notice[^]*Discussion/.test(stream.text), { timeout: 30_000 });
    stream.close();
    expect(stream.text.match(/Notice|Discussion/g)).toEqual(['Notice', 'Discussion']);
    expect(await read(partner)).toMatchObject({ totalCount: 2, items: [asked, answer].map((one) => ({ id: one.id })) });
    expect([await people(partner), await waitingFor(partner)]).toEqual([[officer.id], [answer.id]]);
  });

  test("a record that moves to another partner takes none of the first one's conversation to it", async () => {
    const input = { name: '志愿甲', phoneNumber: mobile(), birthDate: '1990-01-01', ...FOR_PARTNER };
    const person = await officer.call('Volunteer/Create', input);
    const { say, read, texts } = talkOn('Volunteer', person.id);
    const fileId = await upload(officer, '给甲.txt');
    const first = await say(officer, '给甲的话', { ...FOR_PARTNER, attachmentIds: [fileId] });
    expect(first.toldNames).toEqual(['测partner']);
    await officer.call('Volunteer/Update', { ...person, organizationUnitId: otherUnitId });

    await expect(read(partner)).rejects.toThrow(/^404/);
    await expect(download(rival, fileId)).rejects.toThrow(/^404/);
    await expect(say(officer, '引用', { organizationUnitId: otherUnitId, replyToId: first.id })).rejects.toThrow(
      /^400/,
    );
    await say(rival, '乙的话');
    expect([await texts(rival), await texts(officer)]).toEqual([['乙的话'], ['给甲的话', '乙的话']]);
    expect((await read(officer)).partners).toEqual([{ id: otherUnitId, name: '乙社工' }]);
  });

  test("on a project it reaches whoever answers for it now, and goes on after the project's end", async () => {
    const { id: projectId } = await approved(books.cast, 'ExternalProject', proposalOf(books.cast));
    const { say, read, texts } = talkOn('Project', projectId);
    expect(await noticesOf(officer, await say(partner, '想调整进度'))).toHaveLength(1);
    await expect(read(rival)).rejects.toThrow(/^404/);
    await secretary.call('Project/Terminate', { projectId, reason: '不做了' });
    await say(officer, '请退回结余', FOR_PARTNER);
    expect(await texts(partner)).toEqual(['想调整进度', '请退回结余']);

    const managed = { ...books.cast, author: admin, organizationUnitId: unitId };
    const other = await approved(managed, 'ExternalProject', proposalOf(managed, { managerUserId: finance.id }));
    const asked = await talkOn('Project', other.id).say(partner, '何时拨款');
    expect([(await noticesOf(finance, asked)).length, await noticesOf(officer, asked)]).toEqual([1, []]);
    await secretary.call('ExternalProject/Void', { id: other.id, opinion: '录错了' });
    expect(await tablesHolding('何时拨款')).toEqual([]);
  });

  test('what every partner is shown has no conversation with them', async () => {
    const { say, read } = talkOn('ProjectSeries', books.projectSeriesId);
    await say(officer, '明年停办');
    await expect(read(partner)).rejects.toThrow(/^403/);
    await expect(say(officer, '通告', FOR_PARTNER)).rejects.toThrow(/^400/);
  });
});

describe('about a person', () => {
  test("a child's erasure takes their discussion, and their name from those of their batch and project", async () => {
    const NAME = '公孙小满';
    const projectId = await books.project([10_000]);
    const [head, person] = [
      await staff.call('Beneficiary/Create', child()),
      await staff.call('Beneficiary/Create', child({ realName: NAME })),
    ];
    const beneficiaryIds = [head.id, person.id];
    const places = await staff.call(`${MAPPING}/AddExisting`, { projectId, beneficiaryIds, joinDate: '2026-05-01' });
    await staff.call(`${MAPPING}/StartBatchAudit`, places);
    await pass(officer, 'Beneficiary', head.id);
    await pass(officer, MAPPING, places.ids[0]);

    const own = talkOn('Beneficiary', person.id);
    await expect(own.say(officer, `证号 ${idNumber()}`)).rejects.toThrow('400 留言里不能写身份证号');
    const fileId = await upload(officer, '重病证明.txt');
    const said = await own.say(officer, '母亲重病', { attachmentIds: [fileId] });
    expect((await noticesOf(staff, said))[0].content).not.toContain('重病');
    await download(secretary, fileId);
    expect((await admin.call('AccessLog/GetAll')).items[0]).toMatchObject({ kind: 'OpenFile' });

    const elsewhere = [talkOn('Beneficiary', head.id), talkOn('Project', projectId)];
    for (const { say } of elsewhere)
      await say(officer, `${NAME}转学了`, { attachmentIds: [await upload(officer, `${NAME}.txt`)] });
    expect((await secretary.call('Beneficiary/Erase', person)).remaining).toEqual([]);
    expect([await tablesHolding(NAME), await tablesHolding('重病')]).toEqual([[], []]);
    for (const { texts } of elsewhere) expect(await texts(officer)).toEqual(['已匿名转学了']);
    await expect(own.say(officer, `她是${NAME}`)).rejects.toThrow('409 个人信息已经抹除');
  });

  test("a gift is discussed after its month has closed, until its donor's erasure, which says where the name remains", async () => {
    const NAME = '司徒雁南';
    const given = await books.give({ donatorName: NAME, incomeDate: '2026-01-05' });
    await finance.call('Ledger/CloseThrough', { month: '2026-01' });
    const said = await talkOn(DONATION, given.id).say(secretary, '他住梧桐巷');
    expect(await noticesOf(finance, said)).toHaveLength(1);
    await (await matter()).say(secretary, `问问${NAME}`);
    const [{ id }] = (await finance.call('Donor/GetAll', { keyword: NAME })).items;
    expect((await admin.call('Donor/Erase', { id, name: NAME })).remaining).toEqual(['讨论中的留言 共 1 条']);
    expect([await tablesHolding('梧桐巷'), await problemsIn(foundation.tenantId)]).toEqual([[], []]);
  });
});
