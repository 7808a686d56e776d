import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { callApplication } from '@/domain/calls/application';
import { isDiscussed } from '@/domain/discussion/places';
import { FEWEST_ITEMS } from '@/domain/long-jobs/long-job';
import { hostTypeOf, takesAttachments, type Declaration } from '@/domain/records/declaration';
import { recordTypes } from '@/server/app/areas';
import { OPEN_TO_GUESTS } from '@/server/calls/area';
import { OPEN_TO_APPLICANTS } from '@/server/organisations/applicant';
import { referencesOf } from '@/server/platform/schema/record-table';
import { aimAt, type Target } from '../support/aiming';
import { plantCall } from '../support/call-secrets';
import { Refused, type Client } from '../support/client';
import { DONATION, gift, newFoundation, PASSWORD, PLATFORM, submitted, tasksOf } from '../support/foundation';
import { attempt, listen, namesARecord, readOperations, type Operation } from '../support/operations';
import { faultsOfAuditor, MARK, markOf, standardTypes } from '../support/isolation';
import { say, sayWithFile } from '../support/messages';
import { plantBooks } from '../support/cutover';
import { applied, invite, redeem, UNIT } from '../support/partners';
import { png } from '../support/pictures';
import { completeSampleOf } from '../support/samples';
import { rowsOfTenant } from '../support/tenant-rows';

// A foundation and one of its partners fill in a record of every type, all marked. Outsiders then make every call of the
// OpenAPI document with those records' ids. A new type or call joins by being registered.

/** What a foundation's website shows to anyone as soon as it exists. */
const PUBLISHED = /\/api\/public\/.*\/(categories|links|swipers|calls$)|GetSwiperListByAnchor/;
const PATIENCE = 600_000;
/** What the foundation shares with its partners and applicants on purpose. */
const SHARED_IN_TENANT = /\/(DataDictionar(y|ies)|HelpCentre|ProjectSeries|Train)\/|GetStores/;

/** What all staff read on purpose, without the page on which it is kept. */
const SHOWN_TO_STAFF = /\/HelpCentre\/|GetStores/;

const operations = (await readOperations()).filter(({ path }) => !path.endsWith('/Logout') && !PUBLISHED.test(path));
const [home, abroad] = [await newFoundation(), await newFoundation()];
const owner = home.admin.with(PLATFORM);
const reviewer = await home.hire('reviewer', ['秘书长', '项目官员', '财务'], { name: MARK });
const [partnerId, rivalId] = [await home.addPartnerUnit(`${MARK}伙伴`), await home.addPartnerUnit('另一家伙伴')];
// With the Admin role each has every permission that a partner can have.
const partner = await home.hire('partner', ['伙伴', 'Admin'], { name: MARK, organizationUnitIds: [partnerId] });
const rival = await home.hire('rival', ['伙伴', 'Admin'], { organizationUnitIds: [rivalId] });
const claims = { ...PLATFORM, 'Abp-TenantId': String(home.tenantId) };
const outsiders = {
  'another tenant': abroad.admin.with(claims),
  'another partner': rival.with(claims),
  'an applicant': (await redeem((await invite(home)).inviteCode)).with(claims),
};
type Outsider = keyof typeof outsiders;
const call = await plantCall(owner, markOf(callApplication));
const isOpenByLink = ({ path, isOpen }: Operation) =>
  isOpen || [...OPEN_TO_APPLICANTS, ...OPEN_TO_GUESTS].some((open) => open.path === path);

const targets: Target[] = [];

async function plant(who: Client, record: Declaration, more = {}) {
  Object.assign(home, { author: who });
  const marked = async (mark: string) =>
    JSON.parse(JSON.stringify(await completeSampleOf(record, home, reviewer)).replaceAll('样例', mark));
  const input = await marked(markOf(record));
  const { id } = await who.call(`${record.service}/Create`, { ...input, ...more });
  const target: Target = { id, record };
  if (takesAttachments(record)) {
    const { items } = await who.upload(
      'Attachment/UploadAttachment',
      { [`${MARK}.txt`]: MARK },
      { hostType: hostTypeOf(record), hostId: id },
    );
    target.fileId = items[0].id;
    targets.push({ id: items[0].id });
  }
  // A draft too, since it is what could be changed or deleted.
  if (record.approval) {
    const mark = markOf(record, who === partner || record.approval.drafts === 'author');
    const draft = await who.call(`${record.service}/Create`, { ...(await marked(mark)), ...more });
    targets.push({ record, version: 1, id: draft.id });
    await say(who, record, draft.id, mark);
    await who.call(`${record.service}/StartAudit`, { id });
    [target.taskId] = await tasksOf(reviewer, id);
  }
  if (isDiscussed(record, who === owner)) await say(who, record, id, markOf(record));
  targets.push({ ...target, version: (await who.call(`${record.service}/Get`, { id })).version });
}

async function plantEverything() {
  const { permissions } = await partner.call('Session/GetCurrentLoginInformations');
  const own: Record<string, object> = { formAnswer: { answers: { formId: openForm.id, values: { why: MARK } } } };
  Object.assign(home, { partnerId, mark: MARK });
  for (const { record } of standardTypes.filter((type) => !type.record.readOnly)) {
    await plant(owner, record);
    if (permissions.includes(`${record.permission}.Create`))
      await plant(partner, record, { organizationUnitId: partnerId, ...own[record.name] });
  }
  const named = (name: string) => recordTypes.find(({ record }) => record.name === name)!.record;
  const { application } = await applied(home, { displayName: `${MARK}申请` });
  const albumId = targets.find(({ record }) => record === named('album'))!.id;
  const [photo] = (await owner.upload('Album/UploadPhoto', { [`${MARK}.png`]: await png() }, { albumId })).items;
  targets.push({ id: photo.id, record: named('album') }, { id: photo.id }, { id: photo.file });
  const person = targets.find(({ record }) => record === named('beneficiary'))!;
  await owner.call('Beneficiary/Reveal', { id: person.id, field: 'idCardNo' });
  targets.push({ id: (await owner.call('AccessLog/GetAll')).items[0].id, record: named('accessLog') });
  targets.push({ id: (await owner.call('SecurityLog/GetAll')).items[0].id, record: named('securityLog') });
  targets.push(...(await plantBooks(owner, reviewer, MARK)).map(({ id, of }) => ({ id, record: of && named(of) })));
  targets.push({ id: (await owner.call('Books/GetVouchers', { year: 2020 })).items[0].id });
  targets.push(...call.targets.map(({ id, of }) => ({ id, record: of && named(of) })));
  const { reportName } = await owner.upload('PartnerInvite/Import', { 'a.csv': `机构,手机\n${MARK},错` });
  await owner.upload('PartnerInvite/Import', { 'b.csv': `机构,手机${`\n${MARK},错`.repeat(FEWEST_ITEMS)}` });
  targets.push({ id: (await owner.call('LongJob/GetAll')).items[0].id });
  // An outsider's invitation would replace this one, and their cancellation remove it.
  await owner.call('User/CopyInvitations', { ids: [partner.id], adminPassword: PASSWORD });
  await partner.call('FormCache/SetCache', { formType: '占位', hostId: partnerId, data: MARK });
  const view = await partner.call('SavedView/Create', { list: '占位', name: MARK, params: {} });
  const [notice] = (await reviewer.call('Notice/GetAll')).items;
  const [upload] = (await partner.upload('Attachment/UploadToTemp', { [`${MARK}.txt`]: MARK })).items;
  const projects = await Promise.all(
    ['External', 'Internal'].map(async (projectType) => (await owner.call('Project/GetAll', { projectType })).items[0]),
  );
  for (const marking of [{}, { organizationUnitId: partnerId }])
    targets.push(...(await sayWithFile(owner, named('project'), projects[0].id, markOf(named('project')), marking)));
  const { budget, duties } = await owner.call('Project/GetWorkspace', { projectId: projects[0].id });
  targets.push(
    ...[budget[0], duties[0], ...projects.toReversed()].map(({ id }) => ({ id, record: named('project') })),
    { id: partnerId, record: named('organizationUnit'), version: 1 },
    { id: application.organizationUnitId, record: named('organizationUnit'), version: 2 },
    { id: application.id, record: named('partnerApplication'), version: 1 },
    { id: partner.id, record: named('user'), version: 1 },
    { id: openForm.id, record: named('formAnswer') },
    { id: reportName, record: named('partnerInvite') },
    ...[notice, upload, view, application.attachments[0]].map(({ id }) => ({ id })),
  );
}

const { valueFor, inputsFor } = aimAt(targets, { home, partner, partnerId, mark: MARK });

const isReading = ({ method, path }: Operation) => method === 'GET' || /\/Export\w*$/.test(path);
const readings = operations.filter((operation) => isReading(operation) && !operation.required.some(namesARecord));

/** What every list, count, total, search and export says to one person. */
async function viewOf(client: Client) {
  const view: Record<string, string> = {};
  for (const operation of readings) {
    const input = Object.fromEntries(operation.required.map((name) => [name, valueFor(name, operation.params[name])]));
    if (!operation.path.endsWith('ByCode')) view[operation.path] = (await attempt(client, operation, input)).text;
  }
  return view;
}

const openForm = await owner.call('CustomForm/Create', {
  name: '公开的表单',
  isOpenToPartners: true,
  fields: [{ key: 'why', label: '理由', type: 'Text' }],
});
const views = {} as Record<Outsider, { before: Record<string, string>; after: Record<string, string> }>;
const streams = { partner: await listen(partner), rival: await listen(rival), abroad: await listen(abroad.admin) };
afterAll(() => Object.values(streams).forEach((stream) => stream.close()));

beforeAll(async () => {
  const entries = Object.entries(outsiders) as [Outsider, Client][];
  for (const [name, client] of entries) views[name] = { before: await viewOf(client), after: {} };
  await plantEverything();
  for (const [name, client] of entries) views[name].after = await viewOf(client);
}, PATIENCE);

test('no live event about the insiders reaches an outsider', async () => {
  // Events keep their order, so once each stream has its own, any that leaked has arrived.
  await rival.call(`${UNIT}/Update`, { id: rivalId, version: 1, address: '自己的' });
  await abroad.admin.call('TenantSettings/UpdateName', { name: '自己的' });
  await vi.waitUntil(() => streams.rival.text.includes(UNIT) && streams.abroad.text.includes('TenantSettings'), {
    timeout: 30_000,
  });
  expect(streams.partner.text).toContain('PartnerBankChange');
  const servicesIn = ({ text }: { text: string }) =>
    [...text.matchAll(/^data: (.*)$/gm)].map(([, change]) => JSON.parse(change!).service);
  // Trainings and their free places are shown to every partner.
  expect(servicesIn(streams.rival).filter((service) => service !== 'Train')).toEqual([UNIT]);
  expect(servicesIn(streams.abroad)).toEqual(['TenantSettings']);
  expect((await listen(outsiders['an applicant'])).status).toBe(403);
});

test("the insiders' work is on their desks, and on no outsider's", async () => {
  for (const insider of [reviewer, partner]) expect((await insider.call('Desk/GetItems')).items).not.toEqual([]);
  expect(views['another partner'].after['/api/services/app/Desk/GetItems']).toContain('"items":[]');
});

test('the same calls do reach the records for their owner', async () => {
  for (const { record } of standardTypes) {
    const get = operations.find(({ path }) => path.endsWith(`/${record.service}/Get`))!;
    const replies = await Promise.all(inputsFor(get).map((input) => attempt(owner, get, input)));
    expect(
      replies.map(({ status }) => status),
      record.name,
    ).toContain(200);
  }
  const download = operations.find(({ path }) => path.endsWith('Attachment/Download'))!;
  const input = inputsFor(download).findLast(({ id }) => id === targets.at(-1)!.id)!;
  expect((await attempt(owner, download, input)).text).toContain(MARK);
});

describe.each(Object.keys(outsiders) as Outsider[])('%s', (name) => {
  const client = outsiders[name];
  const isShared = (path: string) => name !== 'another tenant' && SHARED_IN_TENANT.test(path);

  test('sees no list, count, total or export change when the insiders add records', () => {
    const { before, after } = views[name];
    const changed = Object.keys(before).filter((path) => !isShared(path) && before[path] !== after[path]);
    expect(changed.map((path) => [path, before[path], after[path]])).toEqual([]);
  });

  test(
    'reads and changes nothing of theirs, by any call with their real ids',
    async () => {
      const before = await rowsOfTenant(home.tenantId);
      const faults: string[] = [];
      for (const operation of operations) {
        const { path } = operation;
        const isClosed = name === 'an applicant' && !isOpenByLink(operation);
        for (const input of isClosed ? [{}] : [{}, ...inputsFor(operation)]) {
          const { status, text } = await attempt(client, operation, input);
          if (
            status >= 500 ||
            status === 401 ||
            (isClosed && status !== 403) ||
            (text.includes(MARK) && !isShared(path))
          )
            faults.push(`${path}: ${status} ${text.slice(0, 200)}`);
          // Refused for want of a permission, before the input was read.
          if (status === 403 && operation.needsPermission && Object.keys(input).length === 0) break;
        }
      }
      expect(faults).toEqual([]);

      const [had, has] = [new Set(before), new Set(await rowsOfTenant(home.tenantId))];
      expect(before.filter((row) => !has.has(row) && !row.startsWith('code_counters'))).toEqual([]);
      // Within the tenant an outsider may add rows of their own, but none that names an insider's record.
      const ids = targets.flatMap(({ id }) => (typeof id === 'string' && id !== openForm.id ? [id] : []));
      const isForeign = (row: string) =>
        name === 'another tenant' || (!row.startsWith('form_caches') && ids.some((id) => row.includes(id)));
      expect([...has].filter((row) => !had.has(row) && isForeign(row))).toEqual([]);
    },
    PATIENCE,
  );

  test("cannot name the insiders' organisation as their own", async () => {
    await expect(client.with({ 'Abp-OrganizationUnitId': String(partnerId) }).call('Session/Check')).rejects.toThrow(
      Refused,
    );
  });
});

// What a link does not open is refused as for the applicant above, before its input is read.
test.each(Object.entries(call.outsiders))(
  '%s reads and changes nothing of an application or its scores',
  async (_name, guest) => {
    const before = await rowsOfTenant(home.tenantId);
    expect(await call.faultsOf(guest.with(claims), operations.filter(isOpenByLink))).toEqual([]);
    const has = new Set(await rowsOfTenant(home.tenantId));
    expect(before.filter((row) => !has.has(row) && !/^(code_counters|form_caches)/.test(row))).toEqual([]);
  },
  PATIENCE,
);

describe.each(['员工', '网站编辑'])('a colleague who is %s', (role) => {
  const [DONOR, ACCOUNT_NO] = ['不愿留名的人', '6222123412341234'];
  beforeAll(async () => {
    if (role !== '员工') return;
    await owner.call('BankAccount/Create', { name: '专户', accountNo: ACCOUNT_NO });
    const goods = [{ goods: '书包', quantity: 10, unit: '个', unitPrice: 100, valuationBasis: '发票' }];
    const given = gift({ donatorName: DONOR, isAnonymous: true, incomeType: 'Material', goods });
    await (await submitted(owner, DONATION, given)).decide(reviewer, 'Pass');
  });

  test(
    "reads no one's draft, and nothing of a type without its page, by any list, picker, search or export",
    async () => {
      const client = (await home.hire(role === '员工' ? 'staff' : 'editor', [role])).with(PLATFORM);
      const { permissions } = await client.call('Session/GetCurrentLoginInformations');
      const pages = standardTypes.filter(({ record }) => permissions.includes(record.permission));
      // A list names what its records refer to, and the staff's directory is open to them all.
      const isNamed = (record: Declaration) =>
        record.pickable === 'directory' ||
        (record.pickable === true &&
          pages.some((page) => referencesOf(page.record).some(([, to]) => to === record.name)));
      const secrets = standardTypes.flatMap((type) => [
        markOf(type.record, true),
        ...(pages.includes(type) || isNamed(type.record) ? [] : [markOf(type.record)]),
      ]);
      const [faults, seen]: [string[], string[]] = [[], []];
      for (const operation of operations.filter(({ path }) => !SHOWN_TO_STAFF.test(path)).filter(isReading)) {
        const plain = Object.fromEntries(
          operation.required.map((name) => [name, valueFor(name, operation.params[name])]),
        );
        for (const input of [plain, ...inputsFor(operation)]) {
          const { status, text } = await attempt(client, operation, input);
          const shown = [...secrets, DONOR, ACCOUNT_NO].filter((secret) => text.includes(secret));
          if (status >= 500 || shown.length > 0) faults.push(`${operation.path}: ${status} ${shown.join()}`);
          if (text.includes(MARK)) seen.push(operation.path);
          if (status === 403 && operation.needsPermission) break;
        }
      }
      expect([...new Set(faults)]).toEqual([]);
      expect(seen).toContain('/api/services/app/MatterAuditForm/GetAll');
    },
    PATIENCE,
  );
});

test('an auditor keeps to their calls and years', { timeout: PATIENCE }, async () => {
  expect(await faultsOfAuditor(home, operations)).toEqual([]);
});
