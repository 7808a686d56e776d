import { beforeAll, describe, expect, test, vi } from 'vitest';
import { callsOf } from '@/domain/records/calls';
import { hostTypeOf, isApprovable } from '@/domain/records/declaration';
import { isSensitive } from '@/domain/records/fields';
import { declaredFilters } from '@/domain/records/filters';
import { recordTypes, routes } from '@/server/app/areas';
import { actAs } from '@/server/platform/http/api';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { listRecords } from '@/server/platform/records/list';
import type { Client } from '../support/client';
import { file, newFoundation, PLATFORM, submitted, type Foundation } from '../support/foundation';
import { attempt } from '../support/operations';
import { registerOf, spoiltSamplesOf } from '../support/spoilt';
import { runtime } from '../support/server';
import { BEFORE_DELETE, completeSampleOf, rowsOf, sampleOf } from '../support/samples';

// What every declared type must do. A new type is tested here as soon as it is registered.

let home: Foundation;
let abroad: Foundation;
let reviewer: Client;
let partner: Client;
let colleague: Client;
let nobody: Client;
let partnerUnitId: number;
let homeUnitId: number;

beforeAll(async () => {
  [home, abroad] = [await newFoundation(), await newFoundation()];
  partnerUnitId = await home.addPartnerUnit();
  homeUnitId = (await home.admin.call('Session/GetCurrentLoginInformations')).organizationUnit.id;
  reviewer = await home.hire('reviewer', ['秘书长']);
  // Leave to skip a wait is given on someone else's draft, so that one permission opens some.
  const { permissions } = await home.admin.call('Session/GetCurrentLoginInformations');
  const grantedPermissions = permissions.filter((name: string) => !name.endsWith('.Override'));
  await home.admin.call('Role/Create', { name: '同事', displayName: '同事', grantedPermissions });
  colleague = await home.hire('colleague', ['同事']);
  nobody = await home.hire('nobody', []);
  // Even the Admin role must give a partner's user nothing of the foundation's.
  partner = await home.hire('partner', ['伙伴', '财务', 'Admin'], { organizationUnitIds: [partnerUnitId] });
});

// All types take minutes, so they run on PostgreSQL (`npm run test:full`) or with ALL_TYPES=1.
// Otherwise one of each shape stands for them.
const TYPICAL = ['user', 'organizationUnit', 'matter', 'donation', 'inventoryIn', 'cmsContent', 'externalProposal'];
const isFull = Boolean(process.env.TEST_DATABASE_URL ?? process.env.ALL_TYPES);
const standard = recordTypes.filter(
  ({ record }) => !record.withoutStandardCalls && !record.readOnly && (isFull || TYPICAL.includes(record.name)),
);

// Shared work: finance's queue, the register of beneficiaries, and a call's decision. Every other draft is its author's.
const SHARED = new Set([
  'donation',
  'otherIncome',
  'expense',
  'expenseChange',
  'refund',
  'transfer',
  'annualBudget',
  'manualVoucher',
  'release',
  'financeImport',
  'platformSettlement',
  'payeeCorrection',
  'beneficiary',
  'enrolment',
  'callDecision',
]);

test('only shared work is declared with shared drafts', () => {
  const declared = recordTypes.filter(({ record }) => record.approval?.drafts === 'shared');
  expect(new Set(declared.map(({ record }) => record.name))).toEqual(SHARED);
});

describe.each(standard.map(({ record }) => [record.name, record] as const))('%s', (_name, record) => {
  const { service } = record;
  const sample = () => completeSampleOf(record, home, reviewer);
  const create = async (more = {}) => home.admin.call(`${service}/Create`, { ...(await sample()), ...more });
  const list = (query = {}) => home.admin.call(`${service}/GetAll`, { maxResultCount: 1000, ...query });
  const idsIn = async (query: object) => (await list(query)).items.map(({ id }: any) => id);
  const textField = [record.title, 'name', 'remark'].find(
    (name) => record.fields[name] && !record.fields[name].computed,
  )!;

  test('is created, read, changed and deleted, with its history', async () => {
    const { password: _secret, ...input } = await sample();
    const created = await create(input);
    const inClear = Object.entries(input).filter(([name]) => !isSensitive(record.fields[name]!));
    expect(created).toMatchObject({ ...Object.fromEntries(inClear), version: 1, creatorUserId: home.admin.id });
    expect(callsOf(record).get.output.safeParse(created).error).toBeUndefined();
    expect(await home.admin.call(`${service}/Get`, { Id: created.id })).toEqual(created);

    const text = `<b>'改";--%`;
    const changed = await home.admin.call(`${service}/Update`, { ...created, [textField]: text });
    expect(changed).toMatchObject({ [textField]: text, version: 2 });
    await expect(home.admin.call(`${service}/Update`, { ...created, [textField]: '过时' })).rejects.toThrow(
      /^409 .*已被其他人修改/,
    );
    const { items } = await home.admin.call(`${service}/GetHistory`, { id: created.id });
    expect(items.map(({ kind }: any) => kind)).toEqual(['Create', 'Update']);
    expect(items[1].changes).toContainEqual(
      expect.objectContaining({ field: textField, from: created[textField], to: text }),
    );

    if (BEFORE_DELETE[record.name])
      await home.admin.call(`${service}/${BEFORE_DELETE[record.name]}`, { id: created.id });
    await home.admin.call(`${service}/Delete`, { id: created.id });
    await expect(home.admin.call(`${service}/Get`, { id: created.id })).rejects.toThrow(/^404/);
  });

  test('names the field that is missing', async () => {
    const [name, { label }] = Object.entries(record.fields).find(
      ([, field]) => field.required && !field.computed && !('default' in field),
    )!;
    const submit = ({ id }: any) => record.approval && home.admin.call(`${service}/StartAudit`, { id });
    await expect(create({ [name]: null }).then(submit)).rejects.toMatchObject({
      status: 400,
      error: { validationErrors: [{ members: [name], message: `${label}不能为空` }] },
    });
  });

  test('each filter keeps what matches it and drops what does not', async () => {
    const [input, otherInput] = [await sample(), await sample()];
    const [wanted, other] = [await create(input), await create(otherInput)];
    for (const { param, column = '', test: kind } of declaredFilters(record)) {
      const [value, otherValue] = [input[column] ?? wanted[column], otherInput[column] ?? other[column]];
      if (value === null) continue;
      const otherMatches = {
        equals: otherValue === value,
        contains: otherValue === value,
        from: otherValue >= value,
        to: otherValue <= value,
      }[kind];
      const ids = await idsIn({ [param]: value });
      expect([param, ids.includes(wanted.id), ids.includes(other.id)]).toEqual([param, true, otherMatches]);
    }
    expect(await idsIn({ keyword: wanted[record.title] })).toEqual([wanted.id]);
    expect(await idsIn({ keyword: '%_' })).toEqual([]);
  });

  test('pages and sorts, with no query for each row', async () => {
    await Promise.all([create(), create(), create()]);
    const ascending = await idsIn({ sorting: 'creationTime' });
    expect(await idsIn({ sorting: 'CreationTime DESC' })).toEqual(ascending.toReversed());
    expect(await list({ sorting: 'creationTime', skipCount: 1, maxResultCount: 2 })).toMatchObject({
      totalCount: ascending.length,
      items: ascending.slice(1, 3).map((id: any) => ({ id })),
    });
    await expect(list({ sorting: 'id; drop table users' })).rejects.toThrow(/^400 .*不能按/);
    expect(
      (await reviewer.send(`${service}/GetMyAll`).then((response) => response.json())).result?.items ?? [],
    ).toEqual([]);

    const caller = (await callerWithId(runtime, home.admin.id))!;
    const type = recordTypes.find((known) => known.record === record)!;
    const queriesFor = (rows: number) =>
      actAs(runtime, caller, async (context) => {
        const queries = vi.spyOn(context.tx._.session, 'prepareQuery');
        const { items } = await listRecords(context, type, { maxResultCount: rows, sorting: 'creationTime desc' });
        expect(items).toHaveLength(rows);
        return queries.mock.calls.length;
      });
    expect(await queriesFor(3)).toBe(await queriesFor(1));
  });

  test('a second tenant, a partner and a user without the permission get nothing of it, by any call or header', async () => {
    const input = await sample();
    const { id } = await create(input);
    const own: any = { id, ids: [id], audit: id, hostId: id, ...(record.approval && { hostType: hostTypeOf(record) }) };
    if (record.approval) {
      const { items } = await home.admin.upload('Attachment/UploadAttachment', { '回单.txt': '附件内容' }, own);
      await home.admin.call(`${service}/StartAudit`, { id });
      own.fileId = items[0].id;
      own.taskId = (await reviewer.call('AuditFlow/CanAudit', own)).taskId;
    }
    const before = await home.admin.call(`${service}/Get`, { id });
    const aimed = {
      ...own,
      version: before.version,
      taskIds: [own.taskId],
      action: 'Pass',
      opinion: '好',
      userId: nobody.id,
      field: 'donatorBankAccount',
    };
    const calls = routes
      .map(({ call }) => call)
      .filter(
        ({ path }) =>
          new RegExp(`/(${service}|Attachment|AuditInbox)/|CanAudit`).test(path) && !/Password|Language/.test(path),
      );
    // Names alone are open to all staff, for pickers, and so is the menu.
    const isOpenToStaff = /Lookup|GetAllUsers|GetUserListByRoleName|PermissionDefinition\/GetAll$/;
    const isOpenToAll = /DataDictionary\/Get(Tree|AllRoot|ListByParentId)$/;
    // A partner picks the series that its application belongs to, and reads about trainings.
    const isOpenToPartners = /(ProjectSeries|Train)\/(Get|Lookup)/;
    const headerSets = [
      {},
      { ...PLATFORM, 'Abp-TenantId': String(home.tenantId) },
      { 'Abp-OrganizationUnitId': String(homeUnitId), 'Abp.TenantId': String(home.tenantId) },
    ];

    for (const outsider of [abroad.admin, partner, nobody]) {
      for (const headers of headerSets) {
        for (const { path, method } of calls.filter((call) => outsider !== nobody || !isOpenToStaff.test(call.path))) {
          if (outsider !== abroad.admin && isOpenToAll.test(path)) continue;
          if (outsider === partner && isOpenToPartners.test(path)) continue;
          const body = {
            ...aimed,
            ...(path.endsWith('/Download') && { id: own.fileId }),
            ...(path.endsWith('/Update') && { [textField]: '篡改' }),
          };
          const { status, text } = await attempt(outsider.with(headers), { path, method }, body);
          const namesTheRecord =
            /\/(Get|GetLogs|GetStatus|GetHistory|Update|Delete|Audit|Withdraw|Void|Reassign|Reveal|Active)$/.test(path);
          expect(status, path).toBeOneOf(namesTheRecord ? [403, 404] : [200, 400, 403, 404, 409]);
          for (const secret of [before[record.title], '附件内容', '回单.txt']) expect(text, path).not.toContain(secret);
        }
      }
    }
    expect(await home.admin.call(`${service}/Get`, { id })).toEqual(before);
    const partnersMake = runtime.permissions.some(
      ({ name, scopes }) => name === record.permission && scopes.includes('Partner'),
    );
    for (const outsider of partnersMake ? [nobody] : [partner, nobody])
      await expect(outsider.call(`${service}/Create`, sampleOf(record, home))).rejects.toThrow(/^403/);
  });

  if (!isApprovable(record)) return;

  test('is approved on its default flow, and is then locked and sealed', async () => {
    const filed = await file(home.admin, service, {
      ...(await sample()),
      auditPhase: 'Approved',
      isApproved: true,
    });
    expect(await filed.get()).toMatchObject({
      auditPhase: 'Draft',
      auditStatus: null,
      isApproved: false,
      code: expect.stringMatching(/^[A-Z]+-\d{4}-\d{6}$/),
    });
    expect((await filed.send(home.admin, 'CreateAuditQuery')).nodes[0].people).toMatchObject([{ name: '测reviewer' }]);
    expect(await filed.submit()).toMatchObject({ auditPhase: 'Reviewing', auditStatus: 'Pending' });
    for (let left = record.approval.defaultFlow.length; left > 0; left--) await filed.decide(reviewer, 'Pass');
    expect(await filed.get()).toMatchObject({ auditPhase: 'Approved', auditStatus: 'Approved', isApproved: true });
    await expect(filed.update({ [textField]: '改' })).rejects.toThrow(/^409/);
    await expect(filed.send(home.admin, 'Delete')).rejects.toThrow(/^409/);
    expect((await filed.status()).seal).toEqual({ hash: (await filed.logs()).at(-1).hash, problem: null });
    expect(await idsIn({ isApproved: true })).toEqual([filed.id]);
    expect(await home.admin.call(`${service}/GetStatus`, { auditStatus: 'approved' })).toBe(1);
  });

  test('a draft is open to a colleague with every permission only if it is shared work', async () => {
    const draft = await create();
    const { id, code } = draft;
    const other = colleague.with(PLATFORM);
    const shown = [
      (await other.call(`${service}/GetAll`, { keyword: code })).totalCount,
      (await other.call(`${service}/GetSummary`, { keyword: code })).counts.Draft ?? 0,
      rowsOf(await other.download(`${service}/Export`, { keyword: code })).length - 1,
    ];
    const tried = { ...draft, audit: id, [textField]: '同事改的' };
    const isShared = SHARED.has(record.name);
    const statuses = [];
    for (const call of [
      'Get',
      'GetHistory',
      'GetLogs',
      'GetStatus',
      'Update',
      isShared ? 'Get' : 'StartAudit',
      'Delete',
    ])
      statuses.push((await other.send(`${service}/${call}`, call === 'Update' ? tried : { id, audit: id })).status);
    expect(shown).toEqual(shown.map(() => Number(isShared)));
    expect(statuses).toEqual(statuses.map(() => (isShared ? 200 : 404)));
  });

  test('a draft may be incomplete, and a submission may not', async () => {
    await expect(submitted(home.admin, service, { [textField]: '只有标题' })).rejects.toThrow(/^400 .*不能为空/);
  });

  test('exports what its filter matches', async () => {
    const created = await create();
    const [header, ...rows] = rowsOf(await home.admin.download(`${service}/Export`, { keyword: created.code }));
    expect(rows).toHaveLength(1);
    expect(rows[0]?.[header!.indexOf(record.fields[record.title]!.label)]).toBe(created[record.title]);
  });

  if (!record.import) return;

  test('an export imports into another foundation, and adds nothing to its own', async () => {
    const created = await create();
    const exported = { 'export.xlsx': await home.admin.download(`${service}/Export`, { keyword: created.code }) };
    expect(await home.admin.upload(`${service}/Import`, exported)).toMatchObject({
      imported: false,
      counts: { Exist: 1 },
    });
    const elsewhere = await newFoundation();
    expect(await elsewhere.admin.upload(`${service}/Import`, exported)).toMatchObject({
      imported: true,
      counts: { Inserted: 1 },
    });
    const [copy] = (await elsewhere.admin.call(`${service}/GetAll`)).items;
    const portable = Object.entries(record.fields).filter(
      ([, field]) => field.kind !== 'ref' && !('sensitive' in field) && !('lines' in field),
    );
    expect(copy).toMatchObject(Object.fromEntries(portable.map(([name]) => [name, created[name]])));
  });
});

describe.each(standard.flatMap(({ record }) => (record.import ? [[record.name, record] as const] : [])))(
  'a file of %s',
  (_name, record) => {
    const { service } = record;
    const sample = () => completeSampleOf(record, home, reviewer);

    test('Import refuses what Create refuses', async () => {
      const clerk = await home.hire(`clerk-${record.name}`, ['财务', '项目官员']);
      const attempts = await spoiltSamplesOf(record, sample, (input) => clerk.call(`${service}/Create`, input));
      const preview = (some: typeof attempts) =>
        clerk.upload(`${service}/Import`, { 'a.csv': registerOf(record, some) }, { preview: true });
      for (const tried of attempts.filter(({ status }) => status === 403))
        await expect(preview([tried])).rejects.toThrow(/^403/);

      const others = attempts.filter(({ status }) => status !== 403);
      const { rows, totalCount } = await preview(others);
      const leftOut = new Set(rows.map(({ rowNo }: any) => others[rowNo - 2]));
      expect(totalCount).toBe(others.length);
      expect(others.filter(({ status }) => status !== 200).length).toBeGreaterThan(5);
      expect(others.filter((tried) => tried.status !== 200 && !leftOut.has(tried))).toEqual([]);
      expect(leftOut.has(others[0])).toBe(false);
    });
  },
);
