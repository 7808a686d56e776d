import { afterEach, expect, test } from 'vitest';
import { DONATION, newFoundation, PASSWORD } from '../support/foundation';
import { clock } from '../support/server';

const foundation = await newFoundation();
const { admin, visitor } = foundation;

afterEach(() => void (clock.time = null));

test('a person signs in by name or address, in their own tenant only', async () => {
  const { id } = await foundation.hire('Wang', ['员工'], { emailAddress: 'wang@example.org' });
  expect((await visitor.signIn('WANG', PASSWORD)).id).toBe(id);
  const signedIn = await visitor.signIn('wang@example.org', PASSWORD);
  expect(await signedIn.with({ 'Abp-TenantId': '1' }).call('Session/GetCurrentLoginInformations')).toMatchObject({
    user: { fullName: '测Wang' },
    tenant: { id: foundation.tenantId },
    roles: ['员工'],
  });
  await expect(visitor.with({ 'Abp-TenantId': '1' }).signIn('Wang', PASSWORD)).rejects.toThrow('401 账号或密码不正确');
});

test('five failures lock an account for five minutes', async () => {
  await foundation.hire('forgetful', []);
  await Promise.allSettled(Array.from({ length: 5 }, () => visitor.signIn('forgetful', 'wrong')));
  await expect(visitor.signIn('forgetful', PASSWORD)).rejects.toThrow(/^429 .*5 分钟/);
  clock.time = new Date(Date.now() + 5 * 60_000);
  await expect(visitor.signIn('forgetful', PASSWORD)).resolves.toBeDefined();
});

test('logout ends that sign-in alone', async () => {
  const first = await foundation.hire('twice', []);
  const second = await foundation.clientOf(first.id);
  await first.call('Account/Logout');
  await expect(first.call('Session/Check')).rejects.toThrow(/^401/);
  await expect(second.call('Session/Check')).resolves.toBeNull();
});

test('a password change, a reset and deactivation each end access at once', async () => {
  const changer = await foundation.hire('changer', []);
  const newPassword = 'another-password';
  const hasGivenPassword = async (who: typeof admin) =>
    (await who.call('Session/GetCurrentLoginInformations')).user.hasGivenPassword;
  expect(await hasGivenPassword(changer)).toBe(true);
  await expect(changer.call('User/ChangePassword', { currentPassword: 'wrong', newPassword })).rejects.toThrow(
    /^400 .*当前密码不正确/,
  );
  await changer.call('User/ChangePassword', { currentPassword: PASSWORD, newPassword });
  await expect(changer.call('Session/Check')).rejects.toThrow(/^401/);

  const again = await visitor.signIn('changer', newPassword);
  expect(await hasGivenPassword(again)).toBe(false);
  await admin.call('User/ResetPassword', { adminPassword: PASSWORD, userId: again.id, newPassword: PASSWORD });
  await expect(again.call('Session/Check')).rejects.toThrow(/^401/);

  const third = await visitor.signIn('changer', PASSWORD);
  expect(await hasGivenPassword(third)).toBe(true);
  await foundation.changeUser(third, { isActive: false });
  await expect(third.call('Session/Check')).rejects.toThrow(/^401/);
  await expect(visitor.signIn('changer', PASSWORD)).rejects.toThrow(/^401 .*已停用/);
});

test('only an administrator chooses where the links that set a password travel', async () => {
  const own = await newFoundation();
  await own.admin.call('Role/Create', {
    name: 'It',
    displayName: '网管',
    grantedPermissions: ['Pages.OutsideServices'],
  });
  const technician = await own.hire('it', ['It']);
  const mail = { host: 'mail.example.org', port: 465, from: 'office@example.org' };
  await expect(technician.call('Smtp/UpdateSettings', mail)).rejects.toThrow(/^403 .*只有管理员/);
  await expect(technician.call('Sms/UpdateSettings', {})).rejects.toThrow(/^403 .*只有管理员/);
  expect((await technician.call('Smtp/GetSettings')).values).toBeNull();
});

test('the last active Admin cannot be removed, even by two at once', async () => {
  const own = await newFoundation();
  // An administrator with no password yet does not count.
  await own.admin.call('User/Create', { userName: 'invited', surname: '待', name: '激活', roleNames: ['Admin'] });
  for (const change of [{ isActive: false }, { roleNames: ['员工'] }])
    await expect(own.changeUser(own.admin, change)).rejects.toThrow(/^409 .*最后一位/);
  await expect(own.admin.call('User/Delete', { id: own.admin.id })).rejects.toThrow(/^409 .*最后一位/);

  const admins = [own.admin, await own.hire('second', ['Admin'])];
  const outcomes = await Promise.allSettled(
    admins.map((who) => who.call('User/Update', { id: who.id, version: 1, roleNames: [] })),
  );
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
});

test("a change to a role's permissions holds from the next request", async () => {
  const role = await admin.call('Role/Create', {
    name: 'reader',
    displayName: '查账',
    grantedPermissions: ['Pages.DonationIncome'],
  });
  const reader = await foundation.hire('reader', ['reader']);
  await expect(reader.call(`${DONATION}/GetAll`)).resolves.toMatchObject({ totalCount: 0 });
  await admin.call('Role/Update', { ...role, grantedPermissions: [] });
  await expect(reader.call(`${DONATION}/GetAll`)).rejects.toThrow(/^403/);
});

test('managing users is no way to more permissions', async () => {
  const grantedPermissions = ['', '.Create', '.Edit', '.ResetPassword'].map((action) => `Pages.Users${action}`);
  await admin.call('Role/Create', { name: 'hr', displayName: '人事', grantedPermissions });
  const hr = await foundation.hire('hr', ['hr']);
  await expect(hr.call('User/Update', { id: hr.id, version: 1, roleNames: ['财务'] })).rejects.toThrow(/^403/);
  await expect(
    hr.call('User/ResetPassword', { adminPassword: PASSWORD, userId: admin.id, newPassword: 'taken-over' }),
  ).rejects.toThrow(/^403/);
});

test('a picker finds a colleague by pinyin and by initials', async () => {
  const { id } = await foundation.hire('u1', [], { surname: '张', name: '三' });
  for (const keyword of ['zs', 'zhangs', '张'])
    expect((await admin.call('User/Lookup', { keyword })).items).toEqual([{ id, title: '张三' }]);
});

test('users and permissions can be listed by the kind of organisation', async () => {
  const own = await newFoundation();
  await own.hire('guest', ['伙伴'], { organizationUnitIds: [await own.addPartnerUnit()] });
  const listed = async (service: string, key: string, query: object) =>
    (await own.admin.call(`${service}/GetAll`, { maxResultCount: 1000, ...query })).items.map((item: any) => item[key]);
  expect(await listed('User', 'userName', { Mode: 'Partner' })).toEqual(['guest']);
  expect(await listed('User', 'userName', { Mode: 'foundation' })).toEqual(['admin']);
  const forPartners = { permissionDefinitionScopes: 'Partner', url: '/help' };
  expect(await listed('PermissionDefinition', 'name', forPartners)).toEqual(['Pages.HelpCentre']);
});
