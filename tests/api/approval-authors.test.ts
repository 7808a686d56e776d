import { beforeAll, describe, expect, test } from 'vitest';
import { takeTasksFromAuthors } from '@/server/platform/approval/earlier-authors';
import { inTenant } from '@/server/platform/tenancy/tenants';
import type { Client } from '../support/client';
import { DONATION, file, gift, MATTER, oneOf, submitted, tasksOf } from '../support/foundation';
import { reviewingCast } from '../support/reviewing';
import { runtime } from '../support/server';

const { foundation, admin, hire, holders, titlesOf } = await reviewingCast();
const [P, A, B] = [await hire(['财务']), await hire(['员工']), await hire()];

describe('whoever edits a key field', () => {
  let editor: Client;
  beforeAll(async () => void (editor = await foundation.hire('editor', ['财务'])));
  const draft = async () => {
    await foundation.useFlow(DONATION, [oneOf(editor, B)]);
    return file(P, DONATION, gift({ totalIncomeMoney: 100 }));
  };

  test('is an author, and can neither pass the record nor be given its task', async () => {
    const record = await draft();
    await record.update({ totalIncomeMoney: 9000 }, editor);
    await record.submit();
    const [taskId] = await tasksOf(B, record.id);
    expect(await tasksOf(editor, record.id)).toEqual([]);
    await expect(record.send(editor, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^403 不能审批自己/);
    await expect(record.send(B, 'Transfer', { taskId, userId: editor.id })).rejects.toThrow(/^409 不能转交给/);
    await record.decide(B, 'Reject');
    await record.submit();
    expect(await tasksOf(editor, record.id)).toEqual([]);
    expect(await record.decide(B, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('of one record reviews none of its batch', async () => {
    const [first, second] = [await draft(), await draft()];
    await second.update({ donatorName: '李四' }, editor);
    await P.call(`${DONATION}/StartBatchAudit`, { ids: [first.id, second.id] });
    expect((await first.status()).run.openTasks).toMatchObject([{ userId: B.id }]);
  });

  test('before the upgrade loses their task at the start, which blocks a run that has nobody else', async () => {
    await foundation.useFlow(DONATION, [oneOf(editor)]);
    const [alone, first, second, remarked] = await Promise.all([1, 2, 3, 4].map(() => file(P, DONATION, gift())));
    for (const record of [alone!, second!]) await record.update({ totalIncomeMoney: 9000 });
    await remarked!.update({ remark: '已核对' });
    await Promise.all([alone!.submit(), remarked!.submit()]);
    await P.call(`${DONATION}/StartBatchAudit`, { ids: [first!.id, second!.id] });
    const records = [alone!, first!, second!, remarked!];
    await runtime.database.runBatch(`update history set user_id = $1 where kind = 'Update' and host_id = any($2)`, [
      editor.id,
      records.map(({ id }) => id),
    ]);

    for (let start = 0; start < 2; start++) await inTenant(runtime, foundation.tenantId, takeTasksFromAuthors);
    expect(await Promise.all(records.map(({ phase }) => phase()))).toEqual([
      'Blocked',
      'Blocked',
      'Blocked',
      'Reviewing',
    ]);
    expect(await tasksOf(editor, alone!.id)).toEqual([]);
    expect((await alone!.logs()).filter(({ kind }) => kind === 'ApproverLost')).toHaveLength(1);
    await alone!.send(admin, 'Reassign', { userId: B.id });
    expect(await alone!.decide(B, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('is not whoever adds a remark or a file, though removing a file counts', async () => {
    const record = await draft();
    await record.update({ remark: '已核对' }, editor);
    await editor.upload(
      'Attachment/UploadAttachment',
      { '回单.txt': '回单' },
      { hostType: DONATION, hostId: record.id },
    );
    await record.submit();
    expect(await tasksOf(editor, record.id)).toHaveLength(1);
    await record.send(P, 'Withdraw');
    await record.update({ attachmentIds: [] }, editor);
    await record.submit();
    expect(await tasksOf(editor, record.id)).toEqual([]);
  });
});

test('an overseer moves no task of a record that they made or edited, one by one or all at once', async () => {
  const [chief, junior] = [await foundation.hire('chief', ['秘书长', '财务']), await foundation.hire('junior', [])];
  await foundation.useFlow(DONATION, [oneOf(junior)]);
  const [own, edited] = [await submitted(chief, DONATION, gift()), await file(P, DONATION, gift())];
  await edited.update({ totalIncomeMoney: 500_000 }, chief);
  await edited.submit();
  for (const record of [own, edited]) {
    const [taskId] = await tasksOf(junior, record.id);
    await expect(record.send(chief, 'Reassign', { taskId, userId: A.id })).rejects.toThrow(/^403 不能改派自己/);
  }
  const { items } = await chief.call('Reviewer/HandOver', { fromUserId: junior.id, toUserId: A.id });
  expect(items).toMatchObject([own, edited].map(() => ({ error: expect.stringMatching(/^不能改派自己/) })));
  await foundation.changeUser(chief, { isActive: false });
});

test('a withdrawn draft stays readable to its reviewer, who cannot change it', async () => {
  const author = await hire(['员工']);
  await foundation.useFlow('MatterAudit', [oneOf(admin)]);
  const record = await submitted(author, MATTER, { matter: '用印', content: '协议' });
  await record.send(author, 'Withdraw');
  expect(await record.send(admin, 'Get')).toMatchObject({ auditPhase: 'Draft' });
  await expect(record.update({ matter: '改' }, admin)).rejects.toThrow(/^403/);
  for (const action of ['Delete', 'StartAudit']) await expect(record.send(admin, action)).rejects.toThrow(/^403/);
});

describe("a leaver's requests", () => {
  const request = { matter: '用印', content: '协议' };
  const unattended = async () =>
    (await admin.call('AuditInbox/GetAll', { box: 'Blocked', hostType: 'MatterAudit' })).items.map(
      ({ hostId }: any) => hostId,
    );

  test('reach the overseers when they are sent back, before or after the leaving', async () => {
    const [leaver, heir] = [await hire(['员工']), await hire(['员工'])];
    await foundation.useFlow('MatterAudit', [oneOf(A), oneOf(B)]);
    const [before, after] = [await submitted(leaver, MATTER, request), await submitted(leaver, MATTER, request)];
    await before.decide(A, 'Back');
    await expect(before.send(admin, 'HandOver', { userId: heir.id })).rejects.toThrow(/^409 只有申请人已停用/);
    await foundation.changeUser(leaver, { isActive: false });
    await after.decide(A, 'Pass');
    await after.decide(B, 'Back', { allowResume: true });
    expect([await unattended(), (await titlesOf(admin)).slice(-2)]).toEqual([
      [before.id, after.id],
      ['待交接', '待交接'],
    ]);

    await expect(after.send(heir, 'HandOver', { userId: heir.id })).rejects.toThrow(/^403/);
    await expect(after.send(admin, 'HandOver', { userId: A.id })).rejects.toThrow(/^409 .*已经同意过/);
    await expect(after.send(admin, 'HandOver', { userId: B.id })).rejects.toThrow(/^409 .*没有办理这类记录的权限/);
    await after.send(admin, 'HandOver', { userId: heir.id });
    await before.send(admin, 'Withdraw');
    expect([await unattended(), await titlesOf(heir)]).toEqual([[], ['交给您办理']]);
    await after.send(heir, 'Audit', { action: 'Continue' });
    await after.decide(B, 'Pass');
    expect(await after.status(heir)).toMatchObject({ auditPhase: 'Approved', seal: { problem: null } });
  });

  test('go to a colleague with their drafts, and the leaver stays an author', async () => {
    const [leaver, heir] = [await hire(['员工']), await hire(['员工'])];
    await foundation.useFlow('MatterAudit', [oneOf(A, leaver)]);
    const [draft, rejected] = [await file(leaver, MATTER, request), await submitted(leaver, MATTER, request)];
    await rejected.decide(A, 'Reject');
    await expect(draft.send(admin, 'Get')).rejects.toThrow(/^404/);
    await foundation.changeUser(leaver, { isActive: false });
    await expect(draft.send(heir, 'Get')).rejects.toThrow(/^404/);
    await expect(draft.send(admin, 'StartAudit')).rejects.toThrow(/^403/);
    const { items } = await admin.call('Reviewer/HandOver', { fromUserId: leaver.id, toUserId: heir.id });
    expect(items).toEqual([rejected, draft].map(({ id }) => ({ id, error: null })));
    await foundation.changeUser(leaver, { isActive: true });
    for (const record of [draft, rejected]) {
      await record.send(heir, 'StartAudit');
      expect(await holders(record)).toEqual([A.id]);
    }
  });
});
