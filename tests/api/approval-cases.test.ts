import { beforeAll, describe, expect, test } from 'vitest';
import type { Client } from '../support/client';
import {
  allOf,
  DONATION,
  file,
  gift,
  newFoundation,
  oneOf,
  submitted,
  tasksOf,
  type Foundation,
} from '../support/foundation';

// P applies; A, B, C and D review, holding no permission but their tasks.
let foundation: Foundation;
let P: Client, A: Client, B: Client, C: Client, D: Client;

beforeAll(async () => {
  foundation = await newFoundation();
  P = await foundation.hire('P', ['财务']);
  [A, B, C, D] = await Promise.all([
    foundation.hire('A', []),
    foundation.hire('B', []),
    foundation.hire('C', []),
    foundation.hire('D', []),
  ]);
});

async function run(nodes: object[], input = {}) {
  await foundation.useFlow(DONATION, nodes);
  return submitted(P, DONATION, gift(input));
}
const taskCounts = (id: string) => Promise.all([A, B, C, D].map(async (who) => (await tasksOf(who, id)).length));
const large = (node: object) => ({ ...node, condition: { field: 'totalIncomeMoney', op: 'gte', value: 10_000 } });

describe('cases that other engines got wrong', () => {
  test('Back to a countersigned node gives each of its people one new task', async () => {
    const record = await run([allOf(A, B), allOf(C, D)]);
    await record.decide(A, 'Pass');
    await record.decide(B, 'Pass');
    await record.decide(C, 'Back', { backToNode: 0 });
    expect(await taskCounts(record.id)).toEqual([1, 1, 0, 0]);
    await expect(record.update({ totalIncomeMoney: 1 })).rejects.toThrow(/^409/);
  });

  test('Back to the applicant acts at once, and leaves an earlier Pass in the log, void', async () => {
    const record = await run([allOf(A, B), oneOf(C)]);
    await record.decide(A, 'Pass');
    expect(await record.decide(B, 'Back')).toMatchObject({ auditPhase: 'Returned', auditStatus: 'Pending' });
    expect(await record.logs()).toMatchObject([
      { kind: 'StartAudit', action: 'Audit' },
      { action: 'Pass', userName: '测A', nodeDesc: 'N1', isVoid: true },
      { kind: 'Back', opinion: '意见' },
    ]);
    expect(await taskCounts(record.id)).toEqual([0, 0, 0, 0]);
  });

  test('Back cannot name a node that was skipped', async () => {
    const record = await run([oneOf(A), large(oneOf(B)), oneOf(C)], { totalIncomeMoney: 500 });
    await record.decide(A, 'Pass');
    expect((await record.status(C)).nodes.map(({ state }: any) => state)).toEqual(['Passed', 'Skipped', 'Current']);
    for (const backToNode of [1, 2, 7, -1])
      await expect(record.decide(C, 'Back', { backToNode })).rejects.toThrow(/^409 只能退回给申请人/);
  });

  test('the first Reject ends a countersign', async () => {
    const record = await run([allOf(A, B)]);
    await expect(record.decide(B, 'Reject', { opinion: ' ' })).rejects.toThrow('400 请填写拒绝的原因');
    expect(await record.decide(B, 'Reject')).toMatchObject({ auditPhase: 'Rejected' });
    expect(await taskCounts(record.id)).toEqual([0, 0, 0, 0]);
  });

  test('a double click passes one node, not two', async () => {
    const record = await run([oneOf(A), oneOf(A)]);
    const [taskId] = await tasksOf(A, record.id);
    const clicks = await Promise.allSettled([1, 2].map(() => record.send(A, 'Audit', { action: 'Pass', taskId })));
    expect(clicks.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    expect((await record.logs()).map(({ kind }) => kind)).toEqual(['StartAudit', 'Pass']);
    expect(await taskCounts(record.id)).toEqual([1, 0, 0, 0]);
  });

  test('StartAudit sent twice at once opens one run', async () => {
    await foundation.useFlow(DONATION, [oneOf(A)]);
    const record = await file(P, DONATION, gift());
    await Promise.allSettled([record.submit(), record.submit(), record.submit()]);
    expect(await record.logs()).toHaveLength(1);
    expect(await taskCounts(record.id)).toEqual([1, 0, 0, 0]);
  });

  test('an amount cannot change while pending, nor once approved', async () => {
    const record = await run([oneOf(A)]);
    await expect(record.update({ totalIncomeMoney: 10_000 })).rejects.toThrow(/^409 .*审批中/);
    await record.decide(A, 'Pass');
    await expect(record.update({ totalIncomeMoney: 10_000, receiptNo: '1' }, foundation.admin)).rejects.toThrow(
      /^409 .*已通过/,
    );
    expect((await record.get()).totalIncomeMoney).toBe(1000);
  });

  test('a later node whose only member has left blocks, until an administrator reassigns it', async () => {
    const leaver = await foundation.hire('leaver', []);
    const record = await run([oneOf(A), oneOf(leaver)]);
    await foundation.changeUser(leaver, { isActive: false });
    expect(await record.decide(A, 'Pass')).toMatchObject({ auditPhase: 'Blocked' });
    expect((await foundation.admin.call('AuditInbox/GetAll', { box: 'Blocked' })).items).toMatchObject([
      { hostId: record.id, nodeDesc: 'N2' },
    ]);
    await expect(record.send(P, 'Reassign', { userId: B.id })).rejects.toThrow(/^403/);
    await expect(record.send(foundation.admin, 'Reassign', { userId: P.id })).rejects.toThrow(/^409 不能改派给/);
    await record.send(foundation.admin, 'Reassign', { userId: B.id });
    expect(await record.decide(B, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('an applicant who holds the reviewing role gets no task', async () => {
    const record = await run([
      { subjects: [foundation.role('财务')], fallback: [foundation.role('秘书长'), ...oneOf(B, A).subjects] },
    ]);
    expect(await tasksOf(P, record.id)).toEqual([]);
    expect(await taskCounts(record.id)).toEqual([0, 1, 0, 0]);
    const [taskId] = await tasksOf(B, record.id);
    await expect(record.send(P, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^403 不能审批自己/);
    await expect(record.send(foundation.admin, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^403 .*不是您的/);
  });

  test('a Pass after a withdrawal is refused as out of date', async () => {
    const record = await run([oneOf(A)]);
    const [taskId] = await tasksOf(A, record.id);
    await record.send(P, 'Withdraw');
    await expect(record.send(A, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^409 .*测P已撤回/);
    await record.submit();
    await expect(record.send(A, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^409 这项审批任务已经结束/);
  });
});

describe('resubmission', () => {
  async function returned() {
    const record = await run([oneOf(A), oneOf(B), large(oneOf(C))]);
    await record.decide(A, 'Pass');
    await record.decide(B, 'Back', { allowResume: true });
    return record;
  }

  test('goes straight back when only a remark and a file were added', async () => {
    const record = await returned();
    await record.update({ remark: '补充说明' });
    await P.upload('Attachment/UploadAttachment', { '回单.txt': '回单' }, { hostType: DONATION, hostId: record.id });
    expect((await record.send(P, 'CreateAuditQuery')).nodes.map(({ state }: any) => state)).toEqual([
      'Passed',
      'Upcoming',
      'Skipped',
    ]);
    await record.resubmit();
    expect(await taskCounts(record.id)).toEqual([0, 1, 0, 0]);
    expect((await record.status(B)).changes).toMatchObject([
      { label: '备注', to: '补充说明' },
      { label: '附件', to: '回单.txt' },
    ]);
  });

  test('starts over on its own flow version, and routes again, when the amount changed', async () => {
    const record = await returned();
    const { flowId } = await record.status();
    await foundation.admin.call('AuditFlow/Update', {
      ...(await foundation.admin.call('AuditFlow/Get', { id: flowId })),
      nodes: [{ desc: '新', ...oneOf(D) }],
    });
    await expect(record.update({ totalIncomeMoney: 1 }, foundation.admin)).rejects.toThrow(/^403 只有申请人/);
    await record.update({ totalIncomeMoney: 10_000 });
    await record.resubmit();
    for (const who of [A, B]) await record.decide(who, 'Pass');
    expect(await taskCounts(record.id)).toEqual([0, 0, 1, 0]);
    expect((await record.status(C)).changes).toMatchObject([{ from: '¥1,000.00', to: '¥10,000.00' }]);
    await expect(foundation.admin.call('AuditFlow/Delete', { id: flowId })).rejects.toThrow(/^409/);
  });
});

test('a countersign never shrinks: it blocks when a signer leaves, and goes on when they return', async () => {
  const record = await run([allOf(A, D)]);
  await record.decide(A, 'Pass');
  await foundation.changeUser(D, { isActive: false });
  expect(await record.phase()).toBe('Blocked');
  await foundation.changeUser(D, { isActive: true });
  D = await foundation.clientOf(D.id);
  expect(await record.decide(D, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
});

describe('a countersign keeps a seat', () => {
  test.each(['the submission', 'the node is reached'])('for someone who leaves before %s', async (moment) => {
    const leaver = await foundation.hire(`leaver${moment.length}`, []);
    const leave = () => foundation.changeUser(leaver, { isActive: false });
    await foundation.useFlow(DONATION, [oneOf(C), allOf(A, leaver)]);
    const record = await file(P, DONATION, gift());
    if (moment === 'the submission') await leave();
    const { warnings } = await record.send(P, 'CreateAuditQuery');
    expect(/会签节点“N2”缺少测leaver/.test(warnings.join())).toBe(moment === 'the submission');
    await record.submit();
    await leave();
    expect(await record.decide(C, 'Pass')).toMatchObject({ auditPhase: 'Blocked' });
    expect((await record.logs()).at(-1).detail).toMatch(/^“N2”缺少审批人：测leaver/);
    expect((await foundation.admin.call('Notice/GetAll')).items[0].link).toContain(record.id);
    expect(await record.decide(A, 'Pass')).toMatchObject({ auditPhase: 'Blocked' });
    await record.send(foundation.admin, 'Reassign', { userId: B.id });
    expect(await record.decide(B, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('for a role that nobody holds, and a fallback fills one seat only', async () => {
    const vacant = [foundation.role('理事长'), foundation.role('网站编辑')];
    const record = await run([{ auditMode: 'AuditAll', subjects: vacant, fallback: oneOf(A).subjects }]);
    expect(await record.decide(A, 'Pass')).toMatchObject({ auditPhase: 'Blocked' });
    expect((await record.status()).nodes[0].people).toMatchObject([
      { name: '测A' },
      { name: '网站编辑', userId: null },
    ]);
  });

  test('but excuses an author, and says so', async () => {
    const record = await run([allOf(A, P)]);
    expect(await record.decide(A, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
    expect((await record.status()).nodes[0]).toMatchObject({ people: [{ name: '测A' }], excusedNames: ['测P'] });
  });
});

test('an added signer is asked again whenever their node is entered again', async () => {
  const record = await run([oneOf(A), oneOf(B)]);
  await record.send(A, 'AddSigner', { taskId: (await tasksOf(A, record.id))[0], userId: C.id });
  for (const who of [A, C]) await record.decide(who, 'Pass');
  await record.decide(B, 'Back', { backToNode: 0 });
  await record.decide(A, 'Pass');
  expect(await taskCounts(record.id)).toEqual([0, 0, 1, 0]);
  await record.decide(C, 'Back');
  await record.resubmit();
  expect(await taskCounts(record.id)).toEqual([1, 0, 1, 0]);
});

test('a route on which every node is skipped is refused', async () => {
  await expect(run([large(oneOf(A))])).rejects.toThrow(/^409 .*每个节点都会被跳过/);
});

test('a task lets its holder read that record alone, and change nothing', async () => {
  const [held, other] = [await run([oneOf(A)]), await file(P, DONATION, gift())];
  expect(await held.send(A, 'Get')).toMatchObject({ id: held.id });
  expect(await A.call('AuditFlow/CanAudit', { hostType: DONATION, hostId: held.id })).toMatchObject({
    canAudit: true,
    actions: ['Pass', 'Reject', 'Back'],
  });
  await expect(other.send(A, 'Get')).rejects.toThrow(/^403/);
  await expect(held.update({ receiptNo: '1' }, A)).rejects.toThrow(/^403/);
  await expect(
    A.upload('Attachment/UploadAttachment', { 'a.txt': 'a' }, { hostType: DONATION, hostId: held.id }),
  ).rejects.toThrow(/^403/);
});

test('bulk submit and bulk pass judge each record by itself', async () => {
  await foundation.useFlow(DONATION, [oneOf(A)]);
  const ids = [
    (await file(P, DONATION, gift())).id,
    (await file(P, DONATION, { donatorName: '缺金额' })).id,
    (await file(P, DONATION, gift())).id,
  ];
  expect((await P.call(`${DONATION}/BulkStartAudit`, { ids })).items).toMatchObject([
    { error: null },
    { error: '到账日期不能为空；金额不能为空' },
    { error: null },
  ]);
  const taskIds = [...(await tasksOf(A, ids[0]!)), ...(await tasksOf(A, ids[2]!))];
  await P.call(`${DONATION}/Withdraw`, { id: ids[2] });
  expect((await B.call('AuditInbox/BulkPass', { taskIds })).items.map(({ error }: any) => error)).not.toContain(null);
  expect((await A.call('AuditInbox/BulkPass', { taskIds })).items).toMatchObject([
    { error: null },
    { error: expect.stringContaining('测P已撤回') },
  ]);
});

test('an issued receipt is a logged follow-up, and stands in the way of voiding', async () => {
  const record = await run([oneOf(A)], { bankSerialNo: 'S-1' });
  await record.decide(A, 'Pass');
  await record.update({ receiptStatus: 'Issued', receiptNo: '0001' });
  expect((await record.logs()).at(-1)).toMatchObject({ kind: 'Amend', detail: '票据状态、票据号码' });
  await expect(record.send(foundation.admin, 'Void', { opinion: '登记有误' })).rejects.toThrow(/^409 .*已开具捐赠票据/);
  await record.update({ receiptStatus: 'Voided' });
  expect(await record.send(foundation.admin, 'Void', { opinion: '登记有误' })).toMatchObject({
    auditPhase: 'Voided',
    auditStatus: 'Rejected',
  });
  expect((await record.status()).seal.problem).toBeNull();
  await expect(file(P, DONATION, gift({ bankSerialNo: 'S-1' }))).resolves.toBeDefined();
});
