import { expect, test } from 'vitest';
import { newFoundation, PASSWORD, type Foundation } from '../support/foundation';

async function logOf({ admin }: Foundation, query = {}) {
  const { items } = await admin.call('SecurityLog/GetAll', { sorting: 'id', maxResultCount: 100, ...query });
  return items.map(({ kind, subject, detail, actorName, address }: any) =>
    [kind, subject, detail, actorName ?? address].join(' | '),
  );
}

test('sign-ins and failures are logged with their address, and never with what a stranger typed', async () => {
  const foundation = await newFoundation();
  const { visitor } = foundation;
  const who = await foundation.hire('an', ['员工']);
  await visitor.signIn('AN', PASSWORD);
  await expect(visitor.signIn('an', 'wrong')).rejects.toThrow(/^401/);
  await expect(visitor.signIn('my-password-by-mistake', 'x')).rejects.toThrow(/^401/);
  await foundation.changeUser(who, { isActive: false });
  await expect(visitor.signIn('an', PASSWORD)).rejects.toThrow(/^401/);
  await expect(visitor.with({ 'Abp-TenantId': '987654' }).signIn('an', 'x')).rejects.toThrow('401 账号或密码不正确');

  expect(await logOf(foundation, { kind: 'SignIn' })).toEqual(['SignIn | 测an（an） | 接口 | 127.0.0.1']);
  expect(await logOf(foundation, { kind: 'SignInFailed' })).toEqual([
    'SignInFailed | 测an（an） | 接口：账号或密码不正确 | 127.0.0.1',
    'SignInFailed | 未知的账号 | 接口：账号或密码不正确 | 127.0.0.1',
    'SignInFailed | 测an（an） | 接口：这个账号已停用，请联系管理员 | 127.0.0.1',
  ]);
});

test('changes to roles and accounts are logged with who made them, and outlive both', async () => {
  const foundation = await newFoundation();
  const { admin } = foundation;
  const role = await admin.call('Role/Create', {
    name: 'hr',
    displayName: '人事',
    grantedPermissions: ['Pages.Roles'],
  });
  await admin.call('Role/Update', { ...role, grantedPermissions: ['Pages.Users.Delete'], requiresTwoStep: true });
  const who = await foundation.hire('bo', ['员工']);
  await expect(who.call('SecurityLog/GetAll')).rejects.toThrow(/^403/);
  await who.call('User/ChangePassword', { currentPassword: PASSWORD, newPassword: 'another-one-1' });
  await foundation.changeUser(who, { phoneNumber: '13800000000' });
  await foundation.changeUser(who, { roleNames: ['hr'], isActive: false });
  await expect(foundation.changeUser(admin, { roleNames: [] })).rejects.toThrow(/^409/);
  await admin.call('User/ResetPassword', { adminPassword: PASSWORD, userId: who.id, newPassword: PASSWORD });
  await admin.call('User/Delete', { id: who.id });
  await admin.call('Role/Delete', { id: role.id });

  expect(await logOf(foundation)).toEqual([
    'Role | 人事 | 新建角色；增加权限：角色 | 系统管理员',
    'Role | 人事 | 要求两步验证；增加权限：用户·删除；取消权限：角色 | 系统管理员',
    'User | 测bo（bo） | 新建账号；增加角色：员工；增加机构：测试基金会 | 系统管理员',
    'Password | 测bo（bo） | 本人修改 | 测bo',
    'User | 测bo（bo） | 更改手机 | 系统管理员',
    'User | 测bo（bo） | 停用；增加角色：人事；取消角色：员工 | 系统管理员',
    'Password | 测bo（bo） | 由管理员重置 | 系统管理员',
    'User | 测bo（bo） | 删除账号 | 系统管理员',
    'Role | 人事 | 删除角色 | 系统管理员',
  ]);
  const [{ id }] = (await admin.call('SecurityLog/GetAll')).items;
  await expect(admin.call('SecurityLog/Delete', { id })).rejects.toThrow(/^404/);
});
