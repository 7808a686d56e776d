import type { Page } from '@playwright/test';
import { LIVE_EVENTS_PATH } from '@/domain/wire/envelope';
import { DEMO_PASSWORD, expect, newFolder, signIn, test, withoutDemo } from '../e2e/fixtures';
import { REAL_BUCKETS } from '../support/buckets';
import { Client } from '../support/client';
import { startMailbox } from '../support/mailbox';
import { freePort } from '../support/ports';
import { queryAt } from '../support/postgres';
import { shanlu } from '../support/process';
import {
  at,
  DONATION,
  expectVerified,
  gift,
  holdLock,
  lineTo,
  onPostgres,
  pass,
  staffAt,
  startProxy,
  submit,
} from './support';

withoutDemo();

const LIST = '/project/donationIncome';
const SECRET_KEY = 'a made-up key of thirty-two characters';
const rowOf = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });
const isUp = (url: string) =>
  fetch(`${url}/healthz`).then(
    ({ ok }) => ok,
    () => false,
  );
const unfinishedJobs = (url: string) => queryAt(url, `select name, state from pgboss.job where state <> 'completed'`);

test('two servers behind a proxy are one installation, and either may stop', async ({ serve, page }) => {
  const proxy = await startProxy();
  const shared = { ...(await onPostgres()), SECRET_KEY, PUBLIC_URL: proxy.url, TRUST_PROXY: 'true' };
  const ports = [await freePort(), await freePort()] as const;
  const [a, b] = ports.map((port) => `http://127.0.0.1:${port}`) as [string, string];
  const start = (port: number) => serve({ ...shared, PORT: String(port), DATA_DIR: newFolder() });
  // Together, on an empty database.
  const [first, second] = await Promise.all([start(ports[0]), start(ports[1])]);
  proxy.ports = [...ports];
  const { admin, reviewer } = await staffAt(proxy.url);
  expect(await queryAt(shared.DATABASE_URL, 'select id from tenants')).toEqual([{ id: 1 }]);

  await test.step('a server with another key does not start', () => {
    const { status, output } = shanlu(['start'], { ...shared, SECRET_KEY: SECRET_KEY.toUpperCase() });
    expect([status, output]).toEqual([1, expect.stringContaining('设置 SECRET_KEY 有误')]);
  });

  await test.step('files, idempotency keys and throttles are shared', async () => {
    await admin.call('ObjectStorage/UpdateSettings', (await REAL_BUCKETS.MinIO!()).settings);
    const [{ id }] = (await at(a, admin).upload('Attachment/UploadToTemp', { '回单.txt': '内容' })).items;
    expect(String(await at(b, admin).download('Attachment/Download', { id }))).toBe('内容');
    const repeated = admin.with({ 'Idempotency-Key': 'twice' });
    const [one, other] = await Promise.all(
      [a, b].map((url) => at(url, repeated).call(`${DONATION}/Create`, gift('重发'))),
    );
    expect(other.id).toBe(one.id);
    for (const url of [a, b, a, b, a])
      await expect(new Client(url).signIn('nobody', 'wrong-password')).rejects.toThrow(/^40/);
    await expect(new Client(b).signIn('nobody', 'wrong-password')).rejects.toThrow(/^429/);
  });

  const mailbox = await startMailbox();
  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  const names = ['甲', '乙', '丙', '丁', '戊', '己', '庚', '辛', '壬', '癸'].map((name) => `捐赠人${name}`);
  const ids = await Promise.all(names.map((name) => submit(admin, name)));

  await test.step('each job runs once', async () => {
    await expect.poll(() => unfinishedJobs(shared.DATABASE_URL), { timeout: 60_000 }).toEqual([]);
    const letters = mailbox.to('reviewer@example.org').map(({ text }) => text);
    expect([letters.length, new Set(letters).size]).toEqual([names.length, names.length]);
  });

  // The steps of the sign-in go to both servers.
  await page.goto(`${proxy.url}${LIST}?donatorName=捐赠人`);
  await signIn(page, 'admin');
  await expect(page.getByRole('banner')).toBeVisible();
  expect(new Set(proxy.served.filter(({ path }) => path.startsWith('/oidc')).map(({ port }) => port)).size).toBe(2);
  const streams = () => proxy.served.filter(({ path }) => path === LIVE_EVENTS_PATH);
  async function expectLive(no: number, decidedAt: string) {
    await expect(rowOf(page, names[no]!)).toContainText('审批中');
    await pass(at(decidedAt, reviewer), ids[no]!);
    await expect(rowOf(page, names[no]!)).toContainText('已通过');
  }

  await test.step('a decision on one appears in a browser that listens to the other', async () => {
    await expect.poll(streams).toHaveLength(1);
    const other = streams()[0]!.port === ports[0] ? b : a;
    // Twice, since the reload that follows connecting could show the first.
    await expectLive(0, other);
    await expectLive(1, other);
    expect(streams()).toHaveLength(1);
  });

  await test.step('one that is told to stop answers what it had begun', async () => {
    const lock = await holdLock(shared.DATABASE_URL, 'lock table ledger_entries in share mode');
    const deciding = pass(at(a, reviewer), ids[2]!);
    await lock.reached();
    const stopped = first.stop();
    await expect.poll(() => isUp(a)).toBe(false);
    await lock.release();
    await deciding;
    expect(await stopped).toBe(0);
    await expect(rowOf(page, names[2]!)).toContainText('已通过');
    await expectLive(3, b);
  });

  await test.step('the other is killed, and the browser goes on with the first', async () => {
    await start(ports[0]);
    await pass(at(b, reviewer), ids[4]!);
    await second.stop('SIGKILL');
    await expect(rowOf(page, names[4]!)).toContainText('已通过');
    await expectLive(5, a);
  });

  expect((await admin.call(`${DONATION}/GetSummary`)).counts).toEqual({ Draft: 1, Reviewing: 4, Approved: 6 });
  expectVerified(shared);
  await mailbox.close();
});

test('a server that loses its database says so, and recovers by itself', async ({ serve, open }) => {
  const env = { ...(await onPostgres()), SECRET_KEY };
  const line = await lineTo(env.DATABASE_URL);
  const [{ url }, other] = await Promise.all([serve({ ...env, DATABASE_URL: line.url }), serve(env)]);
  const { admin, reviewer } = await staffAt(url);
  const [cutOff, missed, later] = [
    await submit(admin, '中断'),
    await submit(admin, '错过'),
    await submit(admin, '之后'),
  ];
  const page = await open('admin', LIST, { baseURL: url });
  await expect(rowOf(page, '错过')).toContainText('审批中');

  // An approval is halfway when the line goes.
  const mailbox = await startMailbox();
  const lock = await holdLock(env.DATABASE_URL, 'lock table ledger_entries in share mode');
  const halfway = pass(reviewer, cutOff).catch(String);
  await lock.reached();
  line.cut();
  const AWAY = /503 暂时连接不上数据库/;
  expect(await halfway).toMatch(AWAY);
  await lock.release();
  await expect(admin.call(`${DONATION}/GetAll`)).rejects.toThrow(AWAY);
  await expect(new Client(url).signIn('admin', DEMO_PASSWORD)).rejects.toThrow(AWAY);
  expect((await fetch(`${url}/healthz`)).status).toBe(503);
  const stranger = await page.context().browser()!.newPage();
  await stranger.goto(url);
  await expect(stranger.getByText('暂时连接不上数据库')).toBeVisible();
  await stranger.close();

  await pass(at(other.url, reviewer), missed);
  await other.stop();
  line.mend();
  await expect(rowOf(page, '错过')).toContainText('已通过');
  await expect(rowOf(page, '中断')).toContainText('审批中');
  await pass(reviewer, later);
  await expect(rowOf(page, '之后')).toContainText('已通过');

  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  await submit(admin, '来信');
  await expect.poll(() => mailbox.to('reviewer@example.org')).toHaveLength(1);
  await expect.poll(() => unfinishedJobs(env.DATABASE_URL)).toEqual([]);
  expectVerified(env);
  await mailbox.close();
});
