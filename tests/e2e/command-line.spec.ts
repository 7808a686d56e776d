import { Client } from '../support/client';
import { shanlu } from '../support/process';
import { copyOf, DEMO_PASSWORD, expect, test, withoutDemo } from './fixtures';

withoutDemo();

test('an operator verifies the seals and resets a password, with the server running or killed', async ({ serve }) => {
  const env = { DATA_DIR: copyOf('demo') };
  const server = await serve(env, '--demo');
  const verified = { status: 0, output: expect.stringMatching(/核验了 [1-9]\d* 条记录，全部与审批时一致/) };
  expect(shanlu(['verify'], env)).toEqual(verified);
  expect(shanlu(['start', '--demo'], env)).toEqual({
    status: 1,
    output: expect.stringContaining('正由另一个善录进程使用'),
  });

  expect(shanlu(['doctor'], env).output).toMatch(
    /\[请留意\] 备份的位置：.*\n {4}请把 BACKUP_DIR[^]*\[正常\] 最近的核验/,
  );

  const password = /一次性密码：(\S+)/.exec(shanlu(['reset-password', 'staff'], env).output)![1]!;
  const staff = await new Client(server.url).signIn('staff', password);
  await expect(staff.call('MatterAuditForm/GetAll')).rejects.toThrow(/^403 请先把一次性密码/);

  const { id } = await (
    await new Client(server.url).signIn('admin', DEMO_PASSWORD)
  ).call('MatterAuditForm/Create', { matter: '断电前' });
  const finance = await new Client(server.url).signIn('finance', DEMO_PASSWORD);
  await finance.call('Ledger/CloseThrough', { month: '2026-01' });
  const [closing] = (await finance.call('Ledger/GetClosings')).items;
  const { fingerprint } = (await finance.call('Ledger/GetClosingSheet', closing)).checkpoint;
  const typed = (text: string) => text.toUpperCase().match(/.{8}/g)!.slice(0, 4);
  expect(shanlu(['verify', ...typed('0'.repeat(64))], env)).toEqual({
    status: 1,
    output: expect.stringContaining('数据里没有这份存证'),
  });
  await server.stop('SIGKILL');
  const found = shanlu(['verify', ...typed(fingerprint)], env);
  expect(found).toEqual(verified);
  expect(found.output).toMatch(/第 \d+ 号存证.*都没有被改动/);
  expect(shanlu(['start'], env)).toEqual({ status: 1, output: expect.stringContaining('是演示数据') });
  const admin = await new Client((await serve(env, '--demo')).url).signIn('admin', DEMO_PASSWORD);
  expect(await admin.call('MatterAuditForm/Get', { id })).toMatchObject({ matter: '断电前' });
});
