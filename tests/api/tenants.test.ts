import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { Client } from '../support/client';
import { hostAdmin, newFoundation, PASSWORD } from '../support/foundation';
import { url } from '../support/server';

const host = await hostAdmin();
const newTenant = (more = {}) =>
  host.call('Tenant/Create', {
    tenancyName: `t${randomUUID()}`,
    name: '阳光基金会',
    adminEmailAddress: 'boss@example.org',
    adminPassword: PASSWORD,
    isActive: true,
    ...more,
  });
const doorOf = ({ id }: any) => new Client(url).with({ 'Abp-TenantId': String(id) });

test('a new tenant has its admin, roles, menu, dictionaries and flows, and cannot manage tenants', async () => {
  const admin = await doorOf(await newTenant()).signIn('boss@example.org', PASSWORD);
  const login = await admin.call('Session/GetCurrentLoginInformations');
  expect(login).toMatchObject({
    user: { userName: 'admin' },
    organizationUnit: { displayName: '阳光基金会' },
    roles: ['Admin'],
  });
  expect((await admin.call('User/GetRoles')).items).toHaveLength(9);
  expect((await admin.call('DataDictionary/GetDataDictionaryListByKey', { key: 'Nation' })).items).toHaveLength(57);
  expect((await admin.call('AuditFlow/GetAll')).totalCount).toBeGreaterThan(1);
  const menu = await admin.call('PermissionDefinition/GetAllCreatedNames');
  expect([menu.includes('Pages.Users'), menu.includes('Pages.Tenants')]).toEqual([true, false]);

  // Nor by making a permission of the same name.
  await admin.call('PermissionDefinition/Create', {
    name: 'Pages.Tenants',
    displayName: '租户',
    permissionDefinitionScopes: ['Foundation'],
  });
  await expect(admin.call('Tenant/GetAll')).rejects.toThrow(/^403/);
});

test('deactivation ends every sign-in for good, and deletion takes the tenant off the list', async () => {
  const created = await newTenant();
  const admin = await doorOf(created).signIn('admin', PASSWORD);
  const off = await host.call('Tenant/Update', { ...created, isActive: false });
  await expect(host.call('Tenant/Update', { ...created, name: '过时' })).rejects.toThrow(/^409/);
  await expect(doorOf(created).signIn('admin', PASSWORD)).rejects.toThrow(/已停用/);
  expect(await host.call('Account/IsTenantAvailable', created)).toMatchObject({ state: 2 });
  await host.call('Tenant/Update', { ...off, isActive: true });
  await expect(admin.call('Session/Check')).rejects.toThrow(/^401/);

  await host.call('Tenant/Delete', created);
  expect((await host.call('Tenant/GetAll', { keyword: created.tenancyName })).totalCount).toBe(0);
  expect(await host.call('Account/IsTenantAvailable', created)).toMatchObject({ state: 3 });
  expect((await host.call('Tenant/GetHistory', { id: created.id })).items.map(({ kind }: any) => kind)).toEqual([
    'Create',
    'Update',
    'Update',
    'Delete',
  ]);
  await expect(host.call('Tenant/Delete', { id: 1 })).rejects.toThrow(/^409/);
});

test('a tenant needs a free name, and a password that is given must be fit', async () => {
  await expect(newTenant({ tenancyName: 'DEFAULT' })).rejects.toThrow(/^409 .*已用于/);
  await expect(newTenant({ adminPassword: 'short' })).rejects.toThrow(/^400 .*管理员密码/);
  expect(await newTenant()).toMatchObject({ oneTimePassword: null });
});

test('registration is closed until the tenant opens it, and the account then waits for an administrator', async () => {
  const { admin, visitor } = await newFoundation();
  const person = { surname: '钱', name: '进', userName: 'qian', password: PASSWORD };
  await expect(visitor.call('Account/Register', person)).rejects.toThrow(/^403 .*没有开放注册/);
  await admin.call('TenantSettings/UpdateRegistration', { allowsRegistration: true });
  expect(await visitor.call('Account/Register', { ...person, isActive: true, roleNames: ['Admin'] })).toEqual({
    canLogin: false,
  });
  await expect(visitor.call('Account/Register', person)).rejects.toThrow('409 账号“qian”已由别人使用');
  await expect(visitor.signIn('qian', PASSWORD)).rejects.toThrow(/^401/);
  const [waiting] = (await admin.call('User/GetAll', { isActive: false })).items;
  expect(waiting).toMatchObject({ fullName: '钱进', roleNames: [] });
  await admin.call('User/Update', { ...waiting, isActive: true });
  expect((await visitor.signIn('qian', PASSWORD)).id).toBe(waiting.id);
});
