import { eq } from 'drizzle-orm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashOf } from '@/server/platform/approval/log';
import { fingerprintIn, fingerprintOf } from '@/server/platform/checkpoints/copy';
import { signCheckpoint } from '@/server/platform/checkpoints/sign';
import { findCheckpoint, verifyCheckpoints } from '@/server/platform/checkpoints/verify';
import { logs } from '@/server/platform/schema/approval';
import { checkpoints } from '@/server/platform/schema/checkpoints';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { runtime } from '../support/server';

/** A foundation with one approved gift, and what the database's owner can do to it. */
async function withGift() {
  const foundation = await newFoundation();
  const { admin, tenantId } = foundation;
  const account = await admin.call('BankAccount/Create', { name: '基本户', accountNo: '6001' });
  const reviewer = await foundation.hire('reviewer', ['财务']);
  async function give(more = {}) {
    const record = await submitted(admin, DONATION, gift({ incomeDate: '2026-03-05', donatorName: '周善', ...more }));
    await record.decide(reviewer, 'Pass');
    return record;
  }
  const asOwner = (table: string, statement: string) =>
    runtime.database.asSystem(async (tx) => {
      await tx.execute(`alter table ${table} disable trigger user`);
      await tx.execute(`${statement} and tenant_id = ${tenantId}`);
      await tx.execute(`alter table ${table} enable trigger user`);
    });
  return {
    ...foundation,
    account,
    give,
    asOwner,
    record: await give(),
    sign: () => inTenant(runtime, tenantId, signCheckpoint),
    problems: () => inTenant(runtime, tenantId, verifyCheckpoints),
  };
}

test('a closing is signed, printed and mailed, and later work and an erasure leave it valid', async () => {
  const foundation = await withGift();
  const { admin, account, give, sign, problems, record } = foundation;
  const mailbox = await startMailbox();
  onTestFinished(mailbox.close);
  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  const name = (addresses: string) => admin.call('CheckpointMail/UpdateSettings', { addresses });
  await expect(name('board@example.org，监事')).rejects.toThrow(/^400 .*“监事”不是邮箱地址/);
  await name('board@example.org；audit@example.org, board@example.org');

  await give({ incomeDate: '2026-04-01' });
  await admin.call('Ledger/CloseThrough', { month: '2026-03' });
  const [{ id }] = (await admin.call('Ledger/GetClosings')).items;
  const sheet = await admin.call('Ledger/GetClosingSheet', { id });
  expect(sheet).toMatchObject({
    month: '2026-03',
    accounts: [{ id: account.id, balance: 1000 }],
    voucherCount: 1,
    checkpoint: { id: 1, closedMonth: '2026-03' },
  });
  const { fingerprint } = sheet.checkpoint;
  const file = String(await admin.download('Checkpoint/Download', { id: 1 }));
  expect(fingerprintIn(file)).toBe(fingerprint);
  expect(fingerprintIn(file.replace('2026-03', '2026-04'))).toBeUndefined();
  expect(fingerprintIn(file.replace(fingerprint, '0'.repeat(64)))).toBeUndefined();
  expect(file).not.toContain('周善');
  const attached = (to: string) => mailbox.to(to).map(({ attachments }) => String(attachments[0]?.content));
  await vi.waitFor(
    () => expect(['board@example.org', 'audit@example.org'].flatMap(attached)).toEqual([file, file]),
    30_000,
  );
  await expect((await newFoundation()).admin.download('Checkpoint/Download', { id: 1 })).rejects.toThrow(/^404/);
  await expect((await foundation.hire('clerk', ['员工'])).call('Checkpoint/GetAll')).rejects.toThrow(/^403/);

  await admin.call('Smtp/DeleteSettings');
  expect((await admin.call('Checkpoint/GetAll')).isUnsent).toBe(true);
  await admin.call('Donor/Erase', { id: (await record.get()).donatorId, name: '周善' });
  expect((await record.get()).donatorName).not.toBe('周善');
  await admin.call('Ledger/CloseThrough', { month: '2026-02', reason: '漏记一笔' });
  await expect(admin.call('Ledger/GetClosingSheet', { id })).rejects.toThrow(/^409 .*反结账/);
  await give({ incomeDate: '2026-03-01', donatorName: '吴信' });
  await sign();
  expect(await problems()).toEqual([]);
  expect(await findCheckpoint(runtime, fingerprint.slice(0, 32))).toMatchObject({ no: 1 });
});

test('an approval that is rewritten with its whole chain is caught, and so is whoever signs it all again', async () => {
  const { admin, tenantId, record, asOwner, sign, problems } = await withGift();
  await sign();
  await sign();
  const [{ fingerprint: copy }] = (await admin.call('Checkpoint/GetAll')).items;

  const chain = await inTenant(runtime, tenantId, ({ tx }) =>
    tx.select().from(logs).where(eq(logs.hostId, record.id)).orderBy(logs.no),
  );
  let previousHash: string | null = null;
  for (const log of chain) {
    const hash: string = hashOf({ ...log, userName: '别人', previousHash });
    const values = `user_name = '别人', hash = '${hash}', previous_hash = nullif('${previousHash ?? ''}', '')`;
    await asOwner('audit_logs', `update audit_logs set ${values} where host_id = '${record.id}' and no = ${log.no}`);
    previousHash = hash;
  }
  expect((await record.status()).seal.problem).toBeNull();
  expect(await problems()).toEqual([expect.stringMatching(/^第 1 号存证.*2 条审批记录里，有的被改动或删除了/)]);

  // With the key, the checkpoints can be made anew. Only the copy that left the machine tells.
  for (const table of ['checkpoints', 'checkpoint_rows']) await asOwner(table, `delete from ${table} where true`);
  await sign();
  await sign();
  expect([await problems(), await findCheckpoint(runtime, copy)]).toEqual([[], undefined]);
});

test('a changed amount, log line or checkpoint is named', async () => {
  const { admin, tenantId, asOwner, sign, problems, record } = await withGift();
  await admin.call('Donor/Erase', { id: (await record.get()).donatorId, name: '周善' });
  for (let day = 0; day < 3; day++) await sign();
  await asOwner('ledger_entries', `update ledger_entries set date = date + 1 where true`);
  await asOwner('security_logs', `delete from security_logs where kind = 'User'`);
  await asOwner('access_logs', `update access_logs set user_name = '别人' where true`);
  await asOwner('checkpoints', `update checkpoints set content = content || '{"closedMonth": "2026-01"}' where no = 2`);
  expect((await problems()).map((text) => text.replace(/（.*）|\d+ 条/g, ''))).toEqual([
    '第 2 号存证的签名不对，它被改动过',
    '第 3 号存证之前的存证缺失或被改动过',
    ...['账目', '登录与权限日志', '敏感信息访问记录'].map((part) => `第 1 号存证新签的 ${part}里，有的被改动或删除了`),
  ]);
  const [first, , third] = await inTenant(runtime, tenantId, ({ tx }) =>
    tx.select().from(checkpoints).orderBy(checkpoints.no),
  );
  expect([third!.content.parts.ledger.count, await findCheckpoint(runtime, fingerprintOf(first!.content))]).toEqual([
    0,
    first!.content,
  ]);
});
