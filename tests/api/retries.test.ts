import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { placeOfMade } from '@/domain/records/drafts';
import { folderOfTenant } from '@/server/platform/file-store';
import { actAs } from '@/server/platform/http/api';
import { retriesOf } from '@/server/platform/http/idempotency';
import { eachOnItsOwn } from '@/server/platform/http/route';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { ossStandIn } from '../support/buckets';
import { ROSTER_FILL, ROSTER_HEADER, rosterRows, workbook } from '../support/children';
import type { Client } from '../support/client';
import { CUTOVER, workbookOf } from '../support/cutover';
import { DONATION, file, gift, hostAdmin, newFoundation, PASSWORD, PLATFORM, tasksOf } from '../support/foundation';
import { png } from '../support/pictures';
import { projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { runtime } from '../support/server';

const { foundation, byStaff, officer } = await projectCast();
const admin = foundation.admin.with(PLATFORM);
const finance = await foundation.hire('finance', ['财务']);
const keyed = (who = admin) => who.with({ 'Idempotency-Key': randomUUID() });
const REPEATED = /^409 这个请求已经以不同的内容提交过/;

/** Twice at once and once later, with one key. Returns the one answer. */
async function thrice(send: (who: Client) => Promise<any>, who = keyed()) {
  const [first, second] = await Promise.all([send(who), send(who)]);
  expect([second, await send(who)]).toEqual([first, first]);
  return first;
}
const filesOnDisk = () =>
  readdirSync(folderOfTenant(runtime.settings.dataDir, foundation.tenantId), {
    recursive: true,
    withFileTypes: true,
  }).filter((entry) => entry.isFile()).length;

test('an upload is kept once, and leaves no second copy on the disk', async () => {
  const who = keyed();
  await thrice((client) => client.upload('Attachment/UploadToTemp', { '回单.txt': '甲' }), who);
  await expect(who.upload('Attachment/UploadToTemp', { '回单.txt': '乙' })).rejects.toThrow(REPEATED);
  await expect(who.upload('Attachment/UploadToTemp', { '别的.txt': '甲' })).rejects.toThrow(REPEATED);
  expect(filesOnDisk()).toBe(1);

  const record = await file(admin, DONATION, gift());
  const host = { hostType: DONATION, hostId: record.id };
  const { items } = await thrice((client) => client.upload('Attachment/UploadAttachment', { 'a.txt': '丙' }, host));
  expect([(await record.get()).attachments, filesOnDisk()]).toEqual([items, 2]);

  const [{ id: albumId }, picture] = [await admin.call('Album/Create', { name: '相册' }), await png()];
  await thrice((client) => client.upload('Album/UploadPhoto', { 'a.png': picture }, { albumId }));
  expect([(await admin.call('Album/GetAllPhotos', { albumId })).totalCount, filesOnDisk()]).toEqual([1, 3]);
});

test('an object that was claimed from the bucket is claimed again with the same answer', async () => {
  const [other, bucket] = [await newFoundation(), await ossStandIn()];
  await other.admin.call('ObjectStorage/UpdateSettings', bucket.settings);
  const key = `shanlu/${other.tenantId}/incoming/${other.admin.id}/a.txt`;
  bucket.objects.set(key, Buffer.from('直传'));
  const who = keyed(other.admin);
  const first = await who.call('Attachment/UploadToOss', { key });
  expect([await who.call('Attachment/UploadToOss', { key }), bucket.objects.size]).toEqual([first, 1]);
});

test('an import gives its first report again, and another file or option is refused', async () => {
  const register = (name: string) => ({ 'a.csv': `收入日期,捐赠人,收入类型,金额\n2026-03-02,${name},现金,5` });
  const who = keyed();
  const report = await thrice((client) => client.upload(`${DONATION}/Import`, register('重试')), who);
  expect(report).toMatchObject({ imported: true, counts: { Inserted: 1 } });
  await expect(who.upload(`${DONATION}/Import`, register('重试二'))).rejects.toThrow(REPEATED);
  await expect(who.upload(`${DONATION}/Import`, register('重试'), { preview: true })).rejects.toThrow(REPEATED);
  expect((await admin.call(`${DONATION}/GetAll`, { donatorName: '重试' })).totalCount).toBe(1);
});

test('so do the imports of a roster, a statement and the cut-over', async () => {
  const projectId = await newProject(byStaff, 'Internal');
  const { id: accountId } = await admin.call('BankAccount/Create', { name: '对账', accountNo: '7002' });
  const accounts = [
    ['名称', '账号', '余额'],
    ['期初', '7001', 5],
  ];
  for (const [who, name, files, options] of [
    [
      officer,
      'ProjectBeneficiaryMapping/Import',
      { 'a.xlsx': workbook([ROSTER_HEADER, ...rosterRows(2)]) },
      { projectId, fill: ROSTER_FILL },
    ],
    [admin, 'BankReconciliation/ImportStatement', { 'a.csv': '日期,金额,对方户名\n2020-01-01,5,甲' }, { accountId }],
    [admin, `${CUTOVER}/Import`, { 'a.xlsx': workbookOf({ 账户: accounts }) }, { cutoverDate: '2000-06-30' }],
  ] as const) {
    const client = keyed(who);
    const report = await client.upload(name, files, options);
    expect([report.imported, await client.upload(name, files, options)]).toEqual([true, report]);
  }
});

test('a bulk call answers for each item as it first did', async () => {
  const [draft, doomed] = [await file(admin, DONATION, gift()), await file(admin, DONATION, gift())];
  const done = (id: string) => ({ id, error: null });
  const [who, unknown] = [keyed(), randomUUID()];
  const submit = (client: Client) => client.call(`${DONATION}/BulkStartAudit`, { ids: [draft.id, unknown] });
  expect((await thrice(submit, who)).items).toEqual([done(draft.id), { id: unknown, error: expect.any(String) }]);
  await expect(who.call(`${DONATION}/BulkStartAudit`, { ids: [doomed.id] })).rejects.toThrow(REPEATED);
  expect(await doomed.phase()).toBe('Draft');

  const taskIds = await tasksOf(finance, draft.id);
  const passed = await thrice((client) => client.call('AuditInbox/BulkPass', { taskIds }), keyed(finance));
  const deleted = await thrice((client) => client.call(`${DONATION}/BulkDelete`, { ids: [doomed.id] }));
  expect([passed.items, deleted.items]).toEqual([[done(taskIds[0])], [done(doomed.id)]]);
});

test('a bulk call that was cut off goes on from where it was, and keeps its key', async () => {
  const caller = (await callerWithId(runtime, admin.id))!;
  const worked: number[] = [];
  const send = (ids: number[], failsAt?: number) =>
    retriesOf((work) => actAs(runtime, caller, work), 'cut off', ids).inSteps((step) =>
      eachOnItsOwn(step, ids, async (_context, id) => {
        if (id === failsAt) throw new Error('The server died');
        worked.push(id);
      }),
    );
  await expect(send([1, 2, 3], 2)).rejects.toThrow('died');
  await expect(send([4])).rejects.toThrow('不同的内容');
  expect((await send([1, 2, 3])).items.map(({ error }) => error)).toEqual([null, null, null]);
  expect(worked).toEqual([1, 2, 3]);
});

test('a refused request leaves its key free, and a tenant is made once', async () => {
  const who = keyed(await hostAdmin());
  const tenant = {
    tenancyName: `t${randomUUID()}`,
    name: '重试',
    adminEmailAddress: 'a@example.org',
    adminPassword: PASSWORD,
  };
  await expect(who.call('Tenant/Create', { ...tenant, tenancyName: 'Default' })).rejects.toThrow(
    /^409(?!.*不同的内容)/,
  );
  expect(await who.call('Tenant/Create', tenant)).toEqual(await who.call('Tenant/Create', tenant));
});

test("a form's Create leaves its author a note of what it made, and a refused one or a script's leaves none", async () => {
  const create = (key: string, values = {}) =>
    finance.with({ 'Idempotency-Key': key }).call(`${DONATION}/Create`, gift(values));
  const noteOf = (key: string, who = finance) => who.call('FormCache/GetCache', placeOfMade(DONATION, key));
  await expect(create('form-1', { fundId: randomUUID(), capitalProperty: 'Finite' })).rejects.toThrow(/^400/);
  expect(await noteOf('form-1')).toBeNull();
  const { id, version } = await create('form-1');
  await create('script-1');
  expect((await noteOf('form-1')).data).toEqual({ id, version });
  expect([await noteOf('form-1', admin), await noteOf('script-1')]).toEqual([null, null]);
});
