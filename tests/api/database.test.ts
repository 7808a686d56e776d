import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import type { Tx } from '@/server/platform/database/database';
import { creatingRole } from '@/server/platform/database/migrate';
import { DONATION, file, gift, newFoundation, PASSWORD, submitted } from '../support/foundation';
import { newDatabase, queryAt } from '../support/postgres';
import { logLines, runtime } from '../support/server';

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const reviewer = await foundation.hire('reviewer', ['财务']);
const asOwner = async (statement: string): Promise<any[]> =>
  (await runtime.database.asSystem((tx) => tx.execute(statement))).rows;

async function approved(more = {}) {
  const record = await submitted(admin, DONATION, gift(more));
  await record.decide(reviewer, 'Pass', { opinion: `已核对 ${record.id}` });
  return record;
}

test('codes run on without a gap past six digits, whether records are entered or imported', async () => {
  const { admin: clerk, tenantId: own } = await newFoundation();
  const enter = async () => (await clerk.call(`${DONATION}/Create`, gift())).code;
  const prefix = (await enter()).replace(/-000001$/, '');
  await asOwner(`update code_counters set last = 999998 where tenant_id = ${own} and prefix = '${prefix}'`);
  expect([await enter(), await enter()]).toEqual([`${prefix}-999999`, `${prefix}-1000000`]);
  await clerk.upload(`${DONATION}/Import`, { 'a.csv': '日期,捐赠人,金额\n2026-01-05,导入,1' });
  expect(await enter()).toBe(`${prefix}-1000002`);
  expect((await clerk.call(`${DONATION}/GetAll`, { donatorName: '导入' })).items[0].code).toBe(`${prefix}-1000001`);
});

test.runIf(process.env.TEST_DATABASE_URL)('two installations on one server may make their role at once', async () => {
  const [role, other] = [`role_${tenantId}_${process.pid}`, (await newDatabase())!];
  let second: Promise<unknown> | undefined;
  await runtime.database.asSystem(async (tx) => {
    await tx.execute(creatingRole(role));
    second = queryAt(other, creatingRole(role));
    const waiting = `select from pg_locks where not granted and transactionid = pg_current_xact_id()::xid`;
    await expect.poll(async () => (await tx.execute(waiting)).rows, { timeout: 20_000 }).toHaveLength(1);
  });
  await second;
  expect(await queryAt(other, `select pg_has_role('${role}', 'member') as holds`)).toEqual([{ holds: true }]);
});

describe('row-level security', () => {
  test('covers every table that has a tenant', async () => {
    const open = await asOwner(`select relname from pg_class c join pg_attribute a on a.attrelid = c.oid
      where relkind = 'r' and relnamespace = 'public'::regnamespace and attname = 'tenant_id' and not relrowsecurity`);
    expect(open).toEqual([]);
  });

  test("hides another tenant's rows from a query with no condition, and refuses to write them", async () => {
    const inTenant = (statement: string) => runtime.database.withTenant(tenantId, (tx) => tx.execute(statement));
    expect((await inTenant('select distinct tenant_id from users')).rows).toEqual([{ tenant_id: tenantId }]);
    await expect(inTenant(`insert into code_counters values (1, 'X', 1)`)).rejects.toMatchObject({
      cause: { code: '42501' },
    });
    await expect(inTenant('select from secrets')).rejects.toMatchObject({ cause: { code: '42501' } });
  });
});

test('a transaction cannot be used after its end, nor hide a failed statement', async () => {
  let escaped: any;
  await runtime.database.withTenant(tenantId, async (tx) => void (escaped = tx));
  await expect(escaped.execute(sql`select 1`)).rejects.toMatchObject({
    cause: { message: expect.stringContaining('after its end') },
  });
  await expect(runtime.database.withTenant(tenantId, (tx) => tx.execute('select 1/0').catch(() => {}))).rejects.toThrow(
    'rolled back',
  );
});

test.runIf(runtime.database.embedded)('a commit to the embedded database reaches the disk', async () => {
  const before = runtime.database.embedded!.syncCount();
  await file(admin, DONATION, gift());
  expect(runtime.database.embedded!.syncCount()).toBeGreaterThan(before);
});

test('a sensitive value is in clear in no table, reply or log, and revealing it is logged', async () => {
  const account = '6222020200112233445';
  const input = gift({ donatorName: '隐私捐赠人', donatorBankAccount: account });
  await admin.with({ 'Idempotency-Key': 'k' }).call('FormCache/SetCache', { formType: DONATION, data: input });
  await admin.upload(`${DONATION}/Import`, { 'a.csv': `日期,捐赠人,金额,付款账号\n错,甲,1,${account}` });
  const record = await approved(input);

  expect((await admin.call(`${DONATION}/GetAll`, { donatorBankAccount: account })).items).toMatchObject([
    { donatorBankAccount: '****3445' },
  ]);
  const reader = await foundation.hire('reader', ['项目官员']);
  await expect(record.send(reader, 'Reveal', { field: 'donatorBankAccount' })).rejects.toThrow(/^403/);
  expect(await record.send(reviewer, 'Reveal', { field: 'donatorBankAccount' })).toBe(account);
  expect((await record.send(admin, 'GetHistory')).items.at(-1)).toMatchObject({
    kind: 'Reveal',
    userName: '测reviewer',
  });

  for (const { tablename } of await asOwner(`select tablename from pg_tables where schemaname = 'public'`)) {
    expect(
      await asOwner(`select from ${tablename} t where t::text ~ '${account}|${PASSWORD}|${admin.token}'`),
      tablename,
    ).toEqual([]);
  }
  expect(logLines.join()).toContain(`${DONATION}/Reveal`);
  for (const secret of [account, PASSWORD, admin.token, '隐私捐赠人']) expect(logLines.join()).not.toContain(secret);
});

describe('the sealed log', () => {
  test.each(['update audit_logs set user_name = user_name', 'delete from audit_logs', 'truncate audit_logs'])(
    'refuses %s, even from the owner',
    async (statement) => {
      await approved();
      await expect(asOwner(statement)).rejects.toMatchObject({
        cause: { message: expect.stringContaining('only grows') },
      });
    },
  );

  test.each([
    [`update donations set donator_name = '李四' where id = 'ID'`, '捐赠人与审批时的内容不一致'],
    [`update donations set audit_phase = 'Voided' where id = 'ID'`, '审批记录却表明是“已通过”'],
    [`update audit_opinions set text = '不同意' where text like '%ID'`, '意见被改动过'],
    [
      `update audit_revisions set entries = jsonb_set(entries, '{donatorName,value}', '"李四"') where host_id = 'ID'`,
      '所签的内容',
    ],
  ])('shows %s', async (statement, problem) => {
    const record = await approved();
    await asOwner(statement.replace('ID', record.id));
    expect((await record.status()).seal.problem).toContain(problem);
  });

  test('holds when a value is erased with its salt', async () => {
    const record = await approved();
    await asOwner(
      `update audit_revisions set entries = entries #- '{donatorName,value}' #- '{donatorName,salt}' where host_id = '${record.id}'`,
    );
    await asOwner(`update donations set donator_name = '已删除' where id = '${record.id}'`);
    expect((await record.status()).seal.problem).toBeNull();
  });
});

describe('the schema', () => {
  const GLOBAL = ['migrations', 'people_marks', 'secrets', 'throttles', 'upkeep_runs'];
  async function unguarded(tx: Tx) {
    const { rows } =
      await tx.execute(`select relname from pg_class c where relkind in ('r', 'p') and relnamespace = 'public'::regnamespace
      and not (relrowsecurity and (select coalesce(bool_and(qual like '%app.tenant_id%' and with_check like '%app.tenant_id%'), false)
        from pg_policies where schemaname = 'public' and tablename = c.relname)) order by relname`);
    return rows.map(({ relname }) => relname).filter((table) => !GLOBAL.includes(table as string));
  }

  test('binds every table to its tenant, but for the few that are global', async () => {
    expect(await runtime.database.asSystem(unguarded)).toEqual([]);
  });

  test('would show a table without row-level security, or with a policy that ignores the tenant', async () => {
    const found = await runtime.database.asSystem(async (tx) => {
      await tx.execute(
        `savepoint trial; create table forgotten (tenant_id integer); create policy anyone on form_caches using (true) with check (true)`,
      );
      return unguarded(tx).finally(() => tx.execute('rollback to trial'));
    });
    expect(found).toEqual(['forgotten', 'form_caches']);
  });
});
