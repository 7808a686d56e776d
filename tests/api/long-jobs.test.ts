import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { expect, test, vi } from 'vitest';
import { LONG_JOBS_PATH } from '@/domain/long-jobs/long-job';
import { donationType } from '@/server/finance/income/donations';
import { tidyUp } from '@/server/platform/housekeeping';
import { actAs } from '@/server/platform/http/api';
import { lockJob } from '@/server/platform/long-jobs/store';
import { tellOfFailure } from '@/server/platform/long-jobs/unfinished';
import { longJobParts, longJobs } from '@/server/platform/schema/long-jobs';
import { exportRecords } from '@/server/platform/sheets/export';
import { readSheets } from '@/server/platform/sheets/workbook';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { inTenant } from '@/server/platform/tenancy/tenants';
import type { Client } from '../support/client';
import { DONATION, hostAdmin, newFoundation, oneOf } from '../support/foundation';
import { clock, runtime, url } from '../support/server';
import { problemsIn } from '../support/tables';

const SIZE = 2000;
const csv = (size: number) =>
  ['日期,捐赠人,金额', ...Array.from({ length: size }, (_, n) => `2026-03-01,虚构的人${n % 7},${n + 1}`)].join('\n');

const home = await newFoundation();
const [clerk, reviewer] = [await home.hire('clerk', ['财务']), await home.hire('reviewer', ['秘书长'])];
await home.useFlow(DONATION, [oneOf(reviewer)]);

const jobsOf = async (who: Client): Promise<any[]> => (await who.call('LongJob/GetAll')).items;
const failuresToldTo = async (who: Client): Promise<any[]> =>
  (await who.call('Notice/GetAll')).items.filter(({ title }: any) => title.startsWith('没有完成'));
const counts = async () => (await clerk.call(`${DONATION}/GetSummary`)).counts;
const asServer = (work: (tx: any) => Promise<any>) => inTenant(runtime, home.tenantId, ({ tx }) => work(tx));
const ended = (who: Client, title: string) =>
  vi.waitUntil(async () => (await jobsOf(who)).find((job) => job.title === title && job.state !== 'Running'), 60_000);

/** Sends a call, and closes its connection as soon as it is a job, as a closed tab does. */
async function leave(who: Client, name: string, init: RequestInit) {
  const [tab, before] = [new AbortController(), (await jobsOf(who)).length];
  const headers = { authorization: `Bearer ${who.token}`, ...(init.headers as object) };
  fetch(`${url}/api/services/app/${name}`, { ...init, headers, signal: tab.signal }).catch(() => {});
  await vi.waitUntil(async () => (await jobsOf(who)).length > before, { timeout: 60_000, interval: 10 });
  tab.abort();
}

let reportName: string;
let id: string;

test('a small import and a preview are no jobs; a large one is finished after its tab has closed, and only once', async () => {
  await home.admin.upload(`${DONATION}/Import`, { 'a.csv': csv(SIZE) }, { preview: true });
  await home.admin.upload(`${DONATION}/Import`, { 'a.csv': csv(3).replace('2026-03-01', '不是日期') });
  expect(await jobsOf(home.admin)).toEqual([]);

  const body = new FormData();
  body.append('file', new Blob([csv(SIZE)]), 'a.csv');
  const key = { 'idempotency-key': 'large' };
  await leave(clerk, `${DONATION}/Import`, { method: 'POST', body, headers: key });
  const again = await clerk.with(key).upload(`${DONATION}/Import`, { 'a.csv': csv(SIZE) });
  expect(again).toMatchObject({ imported: true, counts: { Inserted: SIZE } });
  ({ reportName } = again);
  expect(await jobsOf(clerk)).toMatchObject([
    { title: '导入捐赠收入', state: 'Done', message: '共 2000 行，新增 2000 条', progress: null },
  ]);
  expect((await jobsOf(clerk))[0].link).toContain(reportName);
  expect(await counts()).toEqual({ Draft: SIZE });
});

test('a batch that is refused says why, and leaves everything as it was', async () => {
  await home.useFlow(DONATION, [oneOf(clerk)]);
  const refusal = await clerk.call(`${DONATION}/StartBatchAudit`, { reportName }).catch((error) => error);
  expect(refusal.status).toBe(409);
  expect((await jobsOf(clerk))[0]).toMatchObject({ state: 'Refused', message: refusal.error.details });
  expect(await counts()).toEqual({ Draft: SIZE });
  expect(await failuresToldTo(clerk)).toEqual([]);
  await home.useFlow(DONATION, [oneOf(reviewer)]);
});

test('a job that is refused after its tab has closed sends one notice, which names no cause', async () => {
  const leaver = await home.hire('leaver', ['财务']);
  const body = new FormData();
  body.append('file', new Blob([`${csv(10 * SIZE)}\n不是日期,虚构的人,1`]), 'a.csv');
  await leave(leaver, `${DONATION}/Import`, { method: 'POST', body });
  expect(await ended(leaver, '导入捐赠收入')).toMatchObject({ state: 'Refused' });
  expect(await failuresToldTo(leaver)).toMatchObject([
    { title: '没有完成：导入捐赠收入', link: expect.stringContaining(LONG_JOBS_PATH) },
  ]);
  expect(JSON.stringify(await failuresToldTo(leaver))).not.toMatch(/不是日期|虚构/);
});

test('the notice of a failed job goes when the same request starts it again', async () => {
  const own = await newFoundation();
  const sender = await own.hire('sender', ['财务']);
  const { reportName: name } = await sender.upload(`${DONATION}/Import`, { 'a.csv': csv(SIZE) });
  const send = () =>
    sender.with({ 'idempotency-key': 'twice' }).call(`${DONATION}/StartBatchAudit`, { reportName: name });
  await own.useFlow(DONATION, [oneOf(sender)]);
  await expect(send()).rejects.toThrow(/^409/);
  const [refused] = await jobsOf(sender);
  await inTenant(runtime, own.tenantId, async (context) =>
    tellOfFailure(context, (await lockJob(context, refused.id))!),
  );
  expect(await failuresToldTo(sender)).toHaveLength(1);
  await own.useFlow(DONATION, [oneOf(own.admin)]);
  await send();
  expect([(await jobsOf(sender))[0], await failuresToldTo(sender)]).toMatchObject([
    { id: refused.id, state: 'Done' },
    [],
  ]);
});

test('a batch is approved whole after its tab has closed, and readers never see a part of it', async () => {
  ({ id } = await clerk.call(`${DONATION}/StartBatchAudit`, { reportName }));
  expect((await jobsOf(clerk))[0]).toMatchObject({ state: 'Done', message: '2000 条已提交审批' });
  const { taskId } = await reviewer.call(`${DONATION}/GetStatus`, { audit: id });
  const body = JSON.stringify({ id, taskId, action: 'Pass' });
  await leave(reviewer, `${DONATION}/Audit`, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  for (let now = await counts(); now.Approved !== SIZE; now = await counts()) {
    expect(now).toEqual({ Reviewing: SIZE });
    await sleep(20);
  }
  expect(await jobsOf(reviewer)).toMatchObject([{ state: 'Done', message: '现在的状态是“已通过”' }]);
  expect(await problemsIn(home.tenantId)).toEqual([]);
});

test('an export shows a batch as it stood at the start, though it is voided before its rows are read', async () => {
  const caller = (await callerWithId(runtime, clerk.id))!;
  let voided: Promise<unknown> | undefined;
  let turns = 0;
  async function transact(work: any): Promise<any> {
    if (++turns === 3) voided = reviewer.call(`${DONATION}/Void`, { id, opinion: '整批记错了', wholeBatch: true });
    await voided;
    return actAs(runtime, caller, work);
  }
  const { body } = await exportRecords({ transact }, donationType, {});
  const [headers, ...rows] = readSheets(await buffer(body))[0]!.rows;
  expect(await counts()).toEqual({ Voided: SIZE });
  expect(rows.map((row) => row[headers!.indexOf('审批状态')])).toEqual(Array(SIZE).fill('已通过'));
});

test('an export is kept for its owner alone, while they keep their rights, and until someone is erased', async () => {
  const reader = await home.hire('reader', ['财务']);
  await leave(reader, `${DONATION}/Export`, { method: 'POST' });
  const job = await ended(reader, '导出捐赠收入');
  expect(job).toMatchObject({ state: 'Done', fileName: expect.stringMatching(/^捐赠收入-.*\.xlsx$/) });
  expect(readSheets(await reader.download('LongJob/Download', job))[0]!.rows).toHaveLength(SIZE + 1);
  for (const other of [clerk, home.admin, await hostAdmin()]) {
    expect((await jobsOf(other)).map((own) => own.id)).not.toContain(job.id);
    for (const action of ['Download', 'Delete'])
      await expect(other.call(`LongJob/${action}`, { id: job.id })).rejects.toThrow(/^404/);
  }

  const user = await home.admin.call('User/Get', { id: reader.id });
  await home.admin.call('User/Update', { ...user, roleNames: ['员工'] });
  await expect(reader.download('LongJob/Download', { id: job.id })).rejects.toThrow(/^403 您的权限/);
  expect(await jobsOf(reader)).toMatchObject([{ fileName: null }]);

  const person = await home.admin.call('Volunteer/Create', { name: '要抹除的人', phoneNumber: '19900001234' });
  await home.admin.call('Volunteer/Erase', { id: person.id, name: person.name });
  expect(await jobsOf(reader)).toMatchObject([{ state: 'Discarded', fileName: null }]);
  expect(await asServer((tx) => tx.$count(longJobParts))).toBe(0);
  await reader.call('LongJob/Delete', { id: job.id });
  expect(await jobsOf(reader)).toEqual([]);
});

test('a job that no server is doing is interrupted, and the same request starts it again', async () => {
  const sender = home.admin.with({ 'idempotency-key': 'again' });
  const send = () => sender.upload(`${DONATION}/Import`, { 'a.csv': csv(SIZE).replace('2026-03-01', '不是日期') });
  await send();
  const [job] = await jobsOf(sender);
  expect(job).toMatchObject({ state: 'Refused', message: '共 2000 行，没有导入任何记录，1 行有问题' });
  const left = { state: 'Running', seenAt: new Date(Date.now() - 600_000) };
  await asServer((tx) => tx.update(longJobs).set(left).where(eq(longJobs.id, job.id)));
  expect(await jobsOf(sender)).toMatchObject([{ id: job.id, state: 'Interrupted', message: null }]);
  await send();
  expect(await jobsOf(sender)).toMatchObject([{ id: job.id, state: 'Refused' }]);
});

test('a backup on demand is for the first tenant, and jobs are gone after a day, with a notice of one that died', async () => {
  await expect(home.admin.call('Upkeep/BackUp')).rejects.toThrow(/^403/);
  expect(await jobsOf(home.admin)).toHaveLength(1);
  const [job] = await jobsOf(home.admin);
  await asServer((tx) => tx.update(longJobs).set({ state: 'Running' }).where(eq(longJobs.id, job.id)));
  clock.time = new Date(Date.now() + 25 * 3_600_000);
  await tidyUp(runtime);
  expect(await asServer((tx) => tx.$count(longJobs))).toBe(0);
  clock.time = null;
  expect(await failuresToldTo(home.admin)).toMatchObject([{ title: '没有完成：导入捐赠收入' }]);
  expect(await failuresToldTo(clerk)).toEqual([]);
});

test('the administrators hear of a failed job whose owner has left', async () => {
  const gone = await home.hire('gone', ['财务']);
  await gone.upload(`${DONATION}/Import`, { 'a.csv': csv(SIZE).replace('2026-03-01', '不是日期') });
  await asServer((tx) => tx.update(longJobs).set({ state: 'Running' }).where(eq(longJobs.userId, gone.id)));
  const { fullName } = await home.admin.call('User/Update', { id: gone.id, isActive: false });
  clock.time = new Date(Date.now() + 26 * 3_600_000);
  await tidyUp(runtime);
  clock.time = null;
  expect(await failuresToldTo(home.admin)).toMatchObject([
    { content: expect.stringMatching(`^${fullName}在 `), link: '/ou/users' },
    {},
  ]);
});
