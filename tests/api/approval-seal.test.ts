import { expect, test } from 'vitest';
import { runTask } from '@/server/app/tasks';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { runtime } from '../support/server';

const foundation = await newFoundation();
const { admin } = foundation;
const reviewer = await foundation.hire('reviewer', ['财务']);
await admin.call('TenantSettings/UpdateName', { name: foundation.tenancyName });

const upload = async (who = reviewer) =>
  (await who.upload('Attachment/UploadToTemp', { '对账单.txt': '已对账' })).items[0].id;

async function approved() {
  const record = await submitted(admin, DONATION, gift());
  await record.decide(reviewer, 'Pass', { attachmentIds: [await upload()] });
  return record;
}

test("an opinion's file is open to the record's readers, and is no part of the record", async () => {
  const record = await submitted(admin, DONATION, gift());
  await expect(record.decide(reviewer, 'Pass', { attachmentIds: [await upload(admin)] })).rejects.toThrow(
    /^400 .*不是您上传的/,
  );
  const id = await upload();
  await record.decide(reviewer, 'Pass', { opinion: '', attachmentIds: [id] });
  expect((await record.logs()).at(-1)).toMatchObject({ opinion: null, attachments: [{ id, fileName: '对账单.txt' }] });
  expect([(await record.get()).attachments, (await record.status()).seal.problem]).toEqual([[], null]);
  expect(String(await admin.download('Attachment/Download', { id }))).toBe('已对账');
  await expect((await foundation.hire('nobody', [])).download('Attachment/Download', { id })).rejects.toThrow(
    /^40[34]/,
  );
});

const pastTheTrigger = (statement: string) =>
  `alter table audit_logs disable trigger user; ${statement}; alter table audit_logs enable trigger user`;
const AMOUNT = `alter table donations disable trigger user; update donations set total_income_money = 1 where id = 'ID'; alter table donations enable trigger user`;
const erase = (name: string) =>
  `update audit_revisions set entries = entries #- '{${name},value}' #- '{${name},salt}' where host_id = 'ID'`;

const TAMPERING = [
  [AMOUNT, '金额与审批时的内容不一致'],
  [`${erase('totalIncomeMoney')}; ${AMOUNT}`, '金额与审批时的内容不一致'],
  [`${erase('$fields')}; ${AMOUNT}`, '金额与审批时的内容不一致'],
  [
    pastTheTrigger(`update audit_logs set user_name = '别人' where host_id = 'ID' and no = 2`),
    '第 2 条审批记录被改动过',
  ],
  [pastTheTrigger(`delete from audit_logs where host_id = 'ID' and no = 1`), '第 1 条审批记录缺失或顺序不对'],
  [
    pastTheTrigger(`delete from audit_logs where host_id = 'ID' and no = 2`),
    '状态是“已通过”，审批记录却表明是“审批中”',
  ],
  [`delete from attachments where host_id = 'ID'`, '第 2 条审批记录的意见被改动过'],
] as const;

test('verify fails and names each record that was changed in the database, and no other', async () => {
  await approved();
  const [expected, inTheBooks]: [string[], string[]] = [[], []];
  for (const [statement, problem] of TAMPERING) {
    const record = await approved();
    await runtime.database.asSystem(async (tx) => {
      for (const part of statement.replaceAll('ID', record.id).split('; ')) await tx.execute(part);
    });
    expected.push(`${foundation.tenancyName} 捐赠收入 ${(await record.get()).code}：${problem}`);
    if (statement.includes(AMOUNT))
      inTheBooks.push(
        `${foundation.tenancyName} 捐赠收入 ${(await record.get()).code}：应记 ¥0.01，明细账里却是 ¥1,000.00`,
      );
    expect((await record.status()).seal.problem).toBe(problem);
  }
  const { ok, lines } = await runTask(runtime, { name: 'verify' });
  expect([ok, lines.filter((line) => line.startsWith(foundation.tenancyName))]).toEqual([
    false,
    [
      ...expected,
      ...inTheBooks,
      ...['rollup', 'by_donor'].map((end) => expect.stringContaining(`汇总表 donations_${end} 有 1 处与明细不符`)),
    ],
  ]);
}, 300_000);
