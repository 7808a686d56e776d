import { expect, test } from 'vitest';
import { file, newFoundation, PASSWORD, PLATFORM, submitted } from '../support/foundation';
import { passAll, UNIT } from '../support/partners';
import { creditCode, rowsOf } from '../support/samples';

const foundation = await newFoundation();
const { admin, visitor } = foundation;
const [officer, finance] = [await foundation.hire('officer', ['项目官员']), await foundation.hire('finance', ['财务'])];

let serial = 0;
async function newPartner(more = {}) {
  const unit = await officer.call(`${UNIT}/Create`, { displayName: `伙伴${++serial}`, ...more });
  return {
    unit,
    id: unit.id,
    member: await foundation.hire(`member${serial}`, ['伙伴'], { organizationUnitIds: [unit.id] }),
  };
}

test('a partner keeps its contacts up to date, but not its name or standing', async () => {
  const { unit, member } = await newPartner();
  const changed = await member.call(`${UNIT}/Update`, { ...unit, contactName: '新联系人', status: 'Suspended' });
  expect(changed).toMatchObject({ contactName: '新联系人', status: 'Active' });
  for (const change of [{ displayName: '改名' }, { isRelatedParty: true }, { creditCode: creditCode() }])
    await expect(member.call(`${UNIT}/UpdateOrganizationUnit`, { ...changed, ...change })).rejects.toThrow(
      /^403 .*需要由基金会修改/,
    );
});

test('a bank account changes only when its change is approved, whoever asks', async () => {
  const { unit, id, member } = await newPartner({ payeeName: '旧户名', payeeBankAccount: '6222000000001111' });
  for (const who of [member, admin])
    await expect(who.call(`${UNIT}/Update`, { ...unit, payeeBankAccount: '6222000000002222' })).rejects.toThrow(
      /^409 .*审批/,
    );
  const wanted = {
    payeeName: '新户名',
    payeeBankName: '示例银行',
    payeeBankAccount: '6222000000002222',
    reason: '换行',
  };
  const change = await submitted(member, 'PartnerBankChange', wanted);
  expect(await change.get()).toMatchObject({ organizationUnitId: id, previousBankAccount: '****1111' });
  await expect(submitted(member, 'PartnerBankChange', wanted)).rejects.toThrow(/^409 .*还在审批中/);
  await passAll('PartnerBankChange', change.id, officer);
  expect((await member.call(`${UNIT}/Get`, { id })).payeeBankAccount).toBe('****1111');
  await passAll('PartnerBankChange', change.id, finance);
  expect(await finance.call(`${UNIT}/Reveal`, { id, field: 'payeeBankAccount' })).toBe(wanted.payeeBankAccount);
  expect((await change.status()).seal.problem).toBeNull();
});

test('a partner reads what is addressed to it, and cannot change it', async () => {
  const { id, member } = await newPartner();
  const filed = await file(officer, 'PartnerBankChange', {
    organizationUnitId: id,
    payeeName: '代为申请',
    payeeBankName: '某银行',
    payeeBankAccount: '6222000011112222',
    reason: '换账户',
  });
  expect((await member.call('PartnerBankChange/GetAll')).items).toEqual([]);
  await filed.submit();
  await filed.decide(admin, 'Reject');
  expect((await member.call('PartnerBankChange/GetAll')).items).toMatchObject([{ id: filed.id }]);
  await expect(filed.update({ payeeName: '改' }, member)).rejects.toThrow(/^403/);
  await expect(filed.send(member, 'Delete')).rejects.toThrow(/^403/);
});

test('a partner opens and closes its own accounts, but not one that also opens another organisation', async () => {
  const { id, member } = await newPartner();
  const login = await member.call(`${UNIT}/CreateLoginAccount`, {
    surname: '同',
    name: '事',
    userName: 'colleague',
    roleNames: ['Admin'],
  });
  const colleague = await visitor.signIn('colleague', login.oneTimePassword);
  expect(await colleague.call('Session/GetCurrentLoginInformations')).toMatchObject({
    roles: ['伙伴'],
    user: { mustChangePassword: true },
    organizationUnit: { id },
  });
  await member.call(`${UNIT}/SetMemberActive`, { userId: login.userId, isActive: false });
  await expect(colleague.call('Session/Check')).rejects.toThrow(/^401/);

  await admin.call(`${UNIT}/AddUsersToOrganizationUnit`, { organizationUnitId: id, userIds: [finance.id] });
  expect(
    (await member.call(`${UNIT}/GetOrganizationUnitUsers`)).items.map(({ userName, isOnlyHere }: any) => [
      userName,
      isOnlyHere,
    ]),
  ).toEqual([
    ['finance', false],
    [`member${serial}`, true],
    ['colleague', true],
  ]);
  await expect(member.call(`${UNIT}/SetMemberActive`, { userId: finance.id, isActive: false })).rejects.toThrow(/^403/);
  await expect(
    officer.call(`${UNIT}/ResetMemberPassword`, { organizationUnitId: id, userId: finance.id }),
  ).rejects.toThrow(/^403/);
  await expect(
    officer.call(`${UNIT}/CreateLoginAccount`, { surname: '内', name: '部', userName: 'inside' }),
  ).rejects.toThrow(/^409/);
  await admin.call(`${UNIT}/RemoveUsersFromOrganizationUnit`, { organizationUnitId: id, userIds: [finance.id] });
  await expect(
    admin.call(`${UNIT}/RemoveUsersFromOrganizationUnit`, { organizationUnitId: id, userIds: [member.id] }),
  ).rejects.toThrow(/^409 .*只属于/);

  const reset = await officer.call(`${UNIT}/ResetMemberPassword`, { organizationUnitId: id, userId: member.id });
  expect((await visitor.signIn(reset.userName, reset.oneTimePassword)).id).toBe(member.id);
});

test('permissions and data follow the organisation that a user has switched to', async () => {
  const { id } = await newPartner();
  const homeId = (await admin.call('Session/GetCurrentLoginInformations')).organizationUnit.id;
  const both = (await foundation.hire('both', ['项目官员', '伙伴'], { organizationUnitIds: [homeId, id] })).with(
    PLATFORM,
  );
  await file(officer, 'PartnerBankChange', { payeeName: '别家' });
  expect((await both.call('PartnerBankChange/GetAll')).totalCount).toBeGreaterThan(0);
  const switched = both.with({ 'Abp-OrganizationUnitId': String(id) });
  expect((await switched.call('PartnerBankChange/GetAll')).totalCount).toBe(0);
  await expect(switched.call(`${UNIT}/GetAll`)).rejects.toThrow(/^403/);
});

test('a suspended partner is signed out and kept out until it is resumed', async () => {
  const { id, unit, member } = await newPartner();
  await expect(admin.call(`${UNIT}/DeleteOrganizationUnit`, unit)).rejects.toThrow(/^409 .*还有成员/);
  await officer.call(`${UNIT}/SetSuspended`, { id, isSuspended: true });
  await expect(member.call('Session/Check')).rejects.toThrow(/^401/);
  await expect(visitor.signIn(`member${serial}`, PASSWORD)).rejects.toThrow(/^401 .*已暂停/);
  await officer.call(`${UNIT}/SetSuspended`, { id, isSuspended: false });
  await expect(visitor.signIn(`member${serial}`, PASSWORD)).resolves.toBeDefined();
});

test('a hidden comment stays only with those who moderate, and no comment reaches the partner', async () => {
  const { id: organizationUnitId, member } = await newPartner();
  const { id } = await officer.call('OrgComment/Create', { organizationUnitId, score: 2, content: '报告迟交' });
  const counts = () =>
    Promise.all(
      [officer, admin].map(async (who) => (await who.call('OrgComment/GetAll', { organizationUnitId })).totalCount),
    );
  await admin.call('OrgComment/HideComment', { id });
  expect(await counts()).toEqual([0, 1]);
  await admin.call('OrgComment/ShowComment', { id });
  expect(await counts()).toEqual([1, 1]);
  await expect(member.call('OrgComment/GetAll')).rejects.toThrow(/^403/);
});

test('organisations import with their regions and dictionary values, and an export imports again', async () => {
  const own = await newFoundation();
  const code = creditCode();
  const rows = [
    '机构名称,统一社会信用代码,登记类型,地区,服务领域,联系电话',
    `青禾社,${code},民非,广东省东莞市东城街道,助老,138 0000 0001`,
    '红叶社,,社会团体,北京市朝阳区,,',
    '白露社,,,朝阳区,,',
    `重号社,${code},,,,`,
  ];
  const report = await own.admin.upload(`${UNIT}/Import`, { 'a.csv': rows.join('\n') }, { skipInvalid: true });
  expect(report.rows).toMatchObject([
    { rowNo: 4, result: 'NotFound', message: expect.stringContaining('不止一处') },
    { rowNo: 5, result: 'Error' },
  ]);
  expect(
    (await own.admin.call(`${UNIT}/GetOrganizationUnits`, { organizationType: 'Partner', sorting: 'id' })).items,
  ).toMatchObject([
    {
      legalForm: 'SocialService',
      areaId: '441900',
      townId: '441900003',
      regionName: '广东省东莞市东城街道',
      contactMobilePhone: '13800000001',
      titles: { serviceFieldId: '助老' },
    },
    { cityId: '1101', areaId: '110105', regionName: '北京市朝阳区' },
  ]);
  const exported = await own.admin.download(`${UNIT}/Export`, { organizationType: 'Partner' });
  expect(rowsOf(exported)).toHaveLength(3);
  expect((await own.admin.upload(`${UNIT}/Import`, { 'a.xlsx': exported })).counts).toMatchObject({
    Exist: 2,
    Inserted: 0,
  });
  expect((await admin.upload(`${UNIT}/Import`, { 'a.xlsx': exported })).counts).toMatchObject({ Inserted: 2 });
});
