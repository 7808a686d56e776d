import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { DONATION, file, gift, newFoundation, oneOf } from '../support/foundation';
import { runtime } from '../support/server';

const SIZE = 30;
const csv = (size: number) =>
  ['日期,捐赠人,金额', ...Array.from({ length: size }, (_, index) => `2026-03-01,爱心人士${index},10.01`)].join('\n');

async function setUp(size = 3) {
  const home = await newFoundation();
  const [clerk, reviewer] = [await home.hire('clerk', ['财务']), await home.hire('reviewer', ['秘书长'])];
  await home.useFlow(DONATION, [oneOf(reviewer)]);
  const { reportName } = await clerk.upload(`${DONATION}/Import`, { 'a.csv': csv(size) });
  const { items } = await clerk.call(`${DONATION}/GetAll`, { sorting: 'code', maxResultCount: 3 });
  const ids: string[] = items.map(({ id }: any) => id);
  const status = (id: string, who = reviewer) => who.call(`${DONATION}/GetStatus`, { audit: id });
  return {
    home,
    clerk,
    reviewer,
    reportName,
    ids,
    status,
    submit: (choice: object = { reportName }) => clerk.call(`${DONATION}/StartBatchAudit`, choice),
    counts: async () => (await clerk.call(`${DONATION}/GetSummary`)).counts,
    decide: async (action: string, id = ids[0]!) =>
      reviewer.call(`${DONATION}/Audit`, { id, action, opinion: '意见', taskId: (await status(id)).taskId }),
  };
}

test('a whole import is one task, and one decision approves and seals every row', async () => {
  const { clerk, reviewer, reportName, ids, submit, decide, counts, status } = await setUp(SIZE);
  const totals = { totalCount: SIZE, totalMoney: (SIZE * 1001) / 100 };
  expect(await clerk.call(`${DONATION}/CreateBatchAuditQuery`, { reportName })).toMatchObject(totals);
  expect(await submit()).toEqual({ id: ids[0], ...totals });
  await expect(submit()).rejects.toThrow(/^409 .*没有可以提交的草稿/);

  const { items } = await reviewer.call('AuditInbox/GetAll');
  expect(items).toMatchObject([{ title: `爱心人士0 等 ${SIZE} 条`, money: totals.totalMoney }]);
  expect(await reviewer.call(`${DONATION}/GetBatch`, { id: ids[1], skipCount: 1, maxResultCount: 2 })).toMatchObject({
    ...totals,
    items: [{ id: ids[1] }, { id: ids[2] }],
  });

  await decide('Pass', ids[2]);
  expect(await counts()).toEqual({ Approved: SIZE });
  expect(await status(ids[1]!)).toMatchObject({ batchSize: SIZE, seal: { problem: null } });
  expect((await clerk.call(`${DONATION}/GetLogs`, { id: ids[1] })).items[1].detail).toContain(
    `整批 ${SIZE} 条，合计 ¥`,
  );
});

test('conditions see the total, and nobody reviews a batch with a record of their own in it', async () => {
  const { home, clerk, reviewer, ids, submit } = await setUp();
  const colleague = await home.hire('colleague', ['财务']);
  const theirs = await file(colleague, DONATION, gift({ totalIncomeMoney: 5 }));
  const condition = { field: 'totalIncomeMoney', op: 'gte', value: 35 };
  await home.useFlow(DONATION, [oneOf(colleague, reviewer), { ...oneOf(home.admin), condition }]);
  const nodes = async (chosen: string[]) =>
    (await clerk.call(`${DONATION}/CreateBatchAuditQuery`, { ids: chosen })).nodes;
  expect(await nodes(ids)).toMatchObject([{ people: [{}, {}] }, { state: 'Skipped' }]);
  expect(await nodes([...ids, theirs.id])).toMatchObject([{ people: [{ name: '测reviewer' }] }, { state: 'Upcoming' }]);
  await theirs.submit();
  await expect(submit({ ids: [...ids, theirs.id] })).rejects.toThrow(/^409 .*JZ-.*审批中/);
});

test('an incomplete row is named, and nothing is submitted', async () => {
  const { clerk, submit, counts } = await setUp();
  const { code } = await clerk.call(`${DONATION}/Create`, { donatorName: '只有名字', incomeDate: '2026-04-01' });
  await expect(submit({ filter: {} })).rejects.toThrow(`${code}：金额不能为空`);
  expect(await counts()).toEqual({ Draft: 4 });
  await submit({ filter: { incomeDateEnd: '2026-03-31' } });
  expect(await counts()).toEqual({ Draft: 1, Reviewing: 3 });
});

test('a returned batch is corrected row by row and resubmitted whole', async () => {
  const { clerk, reviewer, ids, submit, decide, counts } = await setUp();
  await submit();
  await decide('Back');
  expect(await counts()).toEqual({ Returned: 3 });
  await clerk.call(`${DONATION}/Update`, { id: ids[1], version: 1, totalIncomeMoney: 100 });
  await clerk.call(`${DONATION}/Audit`, { id: ids[2], action: 'Continue' });
  expect((await reviewer.call('AuditInbox/GetAll')).items).toMatchObject([{ money: 120.02 }]);
  await clerk.call(`${DONATION}/Withdraw`, { id: ids[1] });
  expect(await counts()).toEqual({ Draft: 3 });
});

test('the rows of a rejected batch go their own ways', async () => {
  const { clerk, reviewer, ids, submit, decide, counts, status } = await setUp(4);
  await submit();
  await decide('Reject');
  await clerk.call(`${DONATION}/Delete`, { id: ids[0] });
  expect((await reviewer.call('AuditInbox/GetAll', { box: 'Decided' })).items).toMatchObject([{ hostId: ids[1] }]);
  await clerk.call(`${DONATION}/StartAudit`, { id: ids[1] });
  expect(await counts()).toEqual({ Reviewing: 1, Rejected: 2 });
  await submit({ ids: [ids[2]] });
  expect(await status(ids[2]!)).toMatchObject({ auditPhase: 'Reviewing', batchSize: 1, seal: { problem: null } });
});

test('one approved row is amended or voided alone, and the rest can be voided together', async () => {
  const { clerk, reviewer, ids, submit, decide, counts, status } = await setUp();
  await submit();
  await decide('Pass');
  await reviewer.call(`${DONATION}/Void`, { id: ids[0], opinion: '重复' });
  await clerk.call(`${DONATION}/Update`, { id: ids[1], version: 1, receiptStatus: 'Waived' });
  await clerk.call(`${DONATION}/CopyTo`, { id: ids[2], userIds: [reviewer.id] });
  expect(await counts()).toEqual({ Voided: 1, Approved: 2 });
  expect((await clerk.call('AuditInbox/GetAll', { box: 'Mine' })).items).toMatchObject([{ auditPhase: 'Approved' }]);
  await reviewer.call(`${DONATION}/Void`, { id: ids[2], opinion: '导错了', wholeBatch: true });
  expect(await counts()).toEqual({ Voided: 3 });
  for (const id of ids) expect((await status(id)).seal.problem).toBeNull();
});

test("a batch's refusal says each cause once, with the rows that it concerns", async () => {
  const { clerk, submit } = await setUp();
  const drafts = [];
  for (const incomeDate of [...Array(7).fill('2099-01-01'), '2099-01-02', '2026-03-01'])
    drafts.push(await clerk.call(`${DONATION}/Create`, gift({ incomeDate })));
  const codes = drafts.map(({ code }) => code);
  const { error } = await submit({ ids: drafts.map(({ id }) => id) }).catch((refusal) => refusal);
  expect(error.details.split('；')).toEqual([
    expect.stringMatching(`^${codes.slice(0, 5).join('、')} 等 7 条：.*2099-01-01 还没有到`),
    expect.stringMatching(`^${codes[7]}：.*2099-01-02 还没有到`),
  ]);
});

test('a batch waits as one when its reviewer leaves', async () => {
  const { home, reviewer, submit, counts } = await setUp();
  await submit();
  await home.changeUser(reviewer, { isActive: false });
  expect(await counts()).toEqual({ Blocked: 3 });
});

test('a row slipped into a batch breaks the seal of every other row', async () => {
  const { home, ids, submit, status } = await setUp();
  await submit();
  await inTenant(runtime, home.tenantId, ({ tx }) =>
    tx.execute(sql`insert into audit_logs select (jsonb_populate_record(l, '{"host_id": "another"}')).*
      from audit_logs l where host_id = ${ids[0]}`),
  );
  expect((await status(ids[1]!)).seal.problem).toContain('同一批');
});
