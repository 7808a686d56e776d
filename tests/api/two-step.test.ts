import { afterAll, expect, test } from 'vitest';
import { runTask } from '@/server/app/tasks';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { codeAt } from '../support/authenticator';
import type { Client } from '../support/client';
import { newFoundation, PASSWORD as password } from '../support/foundation';
import { clock, runtime } from '../support/server';
import { standIn } from '../support/stand-in';

const foundation = await newFoundation();
const { admin, visitor, tenantId } = foundation;

clock.time = new Date();
afterAll(() => void (clock.time = null));
const wait = (seconds: number) => (clock.time = new Date(clock.time!.getTime() + seconds * 1000));

const signIn = (name: string, code?: string, call = '/api/TokenAuth/Authenticate') =>
  visitor.call(call, { userNameOrEmailAddress: name, password, twoFactorVerificationCode: code });

async function switchOn(who: Client) {
  const { secret } = await who.call('TwoStep/Begin', { password });
  const code = (steps = 0) => codeAt(secret, clock.time!, steps);
  const { recoveryCodes } = await who.call('TwoStep/Enable', { code: code() });
  wait(30);
  return { secret, code, recoveryCodes: recoveryCodes as string[] };
}

async function hireWithTwoStep(name: string, roleNames = ['员工']) {
  const who = await foundation.hire(name, roleNames);
  return { who, ...(await switchOn(who)) };
}

test('it is switched on by the password and a first code, which ends the other sign-ins', async () => {
  const who = await foundation.hire('an', ['员工']);
  const elsewhere = await foundation.clientOf(who.id);
  await expect(who.call('TwoStep/Begin', { password: 'not-it' })).rejects.toThrow('400 您的当前密码不正确');
  await expect(who.call('TwoStep/Enable', { code: '123456' })).rejects.toThrow('409 没有等待确认的二维码');

  const { secret, uri } = await who.call('TwoStep/Begin', { password });
  expect(decodeURIComponent(uri)).toContain(`otpauth://totp/善录:an 测试基金会?issuer=善录&secret=${secret}`);
  await expect(who.call('TwoStep/Enable', { code: codeAt(secret, clock.time!, 5) })).rejects.toThrow(
    '400 验证码不正确',
  );
  expect((await signIn('an')).userId).toBe(who.id);

  const first = codeAt(secret, clock.time!);
  const { recoveryCodes } = await who.call('TwoStep/Enable', { code: first });
  expect(await who.call('TwoStep/GetStatus')).toEqual({ isOn: true, isRequired: false, recoveryCodesLeft: 10 });
  await expect(elsewhere.call('Session/Check')).rejects.toThrow(/^401/);
  await expect(signIn('an', first)).rejects.toThrow('401 这个验证码已经用过');
  await expect(who.call('TwoStep/Begin', { password })).rejects.toThrow('409 两步验证已经开启');

  const stored = await inTenant(runtime, tenantId, ({ tx }) => tx.execute('select * from accounts'));
  for (const text of [secret, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
    expect(JSON.stringify(stored.rows)).not.toContain(text);
});

test('both password calls want a code, and take each code once', async () => {
  const { who, code } = await hireWithTwoStep('bo');
  for (const call of ['/api/TokenAuth/Authenticate', 'Account/Login']) {
    await expect(signIn('bo', undefined, call)).rejects.toMatchObject({
      status: 401,
      error: { validationErrors: [{ members: ['twoFactorVerificationCode'] }] },
    });
    const atOnce = await Promise.allSettled([signIn('bo', code(), call), signIn('bo', code(), call)]);
    expect(atOnce.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    wait(30);
  }
  await expect(
    visitor.call('Account/Login', { userNameOrEmailAddress: 'bo', password: 'x', twoFactorVerificationCode: code() }),
  ).rejects.toThrow('401 账号或密码不正确');

  wait(300);
  await expect(signIn('bo', code(-2))).rejects.toThrow('401 验证码不正确');
  expect((await signIn('bo', code(-1))).userId).toBe(who.id);
  const wide = code(1).replace(/\d/g, (digit) => String.fromCodePoint(0xff10 + Number(digit)));
  expect((await signIn('bo', `${wide.slice(0, 3)} ${wide.slice(3)}`)).userId).toBe(who.id);
});

test('five wrong codes stop the guessing for a quarter of an hour, though the password is right', async () => {
  const { who, code } = await hireWithTwoStep('cai');
  for (let guess = 0; guess < 5; guess++) await expect(signIn('cai', code(10 + guess))).rejects.toThrow(/^401/);
  await expect(signIn('cai', code())).rejects.toThrow('429 失败的次数太多，请 15 分钟后再试');
  await expect(who.call('TwoStep/Disable', { password, code: code() })).rejects.toThrow(/^429/);
  wait(15 * 60);
  expect((await signIn('cai', code())).userId).toBe(who.id);
});

test('a recovery code works once, a new set replaces the old, and switching off takes both steps', async () => {
  const { who, code, recoveryCodes: old } = await hireWithTwoStep('ding');
  expect((await signIn('ding', old[0]!.toUpperCase())).userId).toBe(who.id);
  await expect(signIn('ding', old[0])).rejects.toThrow('401 恢复码不正确，或已经用过');
  expect((await who.call('TwoStep/GetStatus')).recoveryCodesLeft).toBe(9);

  const { recoveryCodes } = await who.call('TwoStep/RenewRecoveryCodes', { password, code: code() });
  await expect(who.call('TwoStep/Disable', { password, code: old[1] })).rejects.toThrow('400 恢复码不正确');
  await expect(who.call('TwoStep/Disable', { password: 'x', code: recoveryCodes[0] })).rejects.toThrow(/^400 您的/);
  await who.call('TwoStep/Disable', { password, code: recoveryCodes[0] });
  expect((await signIn('ding')).userId).toBe(who.id);
});

test('a role that requires it lets its holders do nothing else first', async () => {
  const { id } = await admin.call('Role/Create', {
    name: '出纳',
    displayName: '出纳',
    grantedPermissions: ['Pages.Roles', 'Pages.Roles.Edit'],
  });
  const who = await foundation.hire('en', ['员工', '出纳']);
  const change = async (by: Client, changes: object) =>
    by.call('Role/Update', { id, version: (await admin.call('Role/Get', { id })).version, ...changes });
  await change(admin, { requiresTwoStep: true });
  // A program that knows nothing of the field leaves it as it is.
  await change(admin, { description: '管钱' });

  expect((await who.call('Session/GetCurrentLoginInformations')).user.mustSetUpTwoStep).toBe(true);
  for (const call of ['MatterAuditForm/GetAll', '/api/events'])
    await expect(who.call(call, {}, undefined, 'GET')).rejects.toThrow('403 您担任的角色必须使用两步验证');
  const { code } = await switchOn(who);
  expect((await who.call('MatterAuditForm/GetAll')).items).toEqual([]);
  await expect(change(who, { requiresTwoStep: false })).rejects.toThrow('403 只有管理员');

  await who.call('TwoStep/Disable', { password, code: code() });
  await expect(who.call('MatterAuditForm/GetAll')).rejects.toThrow(/^403/);
});

test('an administrator resets it for someone, and a new password alone does not', async () => {
  const { who } = await hireWithTwoStep('fang', ['财务']);
  const reset = (by: Client, adminPassword = password) => by.call('TwoStep/Reset', { adminPassword, userId: who.id });
  await admin.call('Role/Create', {
    name: '人事',
    displayName: '人事',
    grantedPermissions: ['Pages.Users', 'Pages.Users.ResetPassword'],
  });
  await expect(reset(await foundation.hire('clerk', ['员工']))).rejects.toThrow(/^403/);
  await expect(reset(await foundation.hire('hr', ['人事']))).rejects.toThrow('403 角色“财务”拥有您没有的权限');
  await expect(reset((await newFoundation()).admin)).rejects.toThrow(/^404/);
  await expect(reset(admin, 'not-it')).rejects.toThrow(/^400/);
  await expect(admin.call('TwoStep/Reset', { adminPassword: password, userId: admin.id })).rejects.toThrow(/^409 不能/);

  await admin.call('User/ResetPassword', { adminPassword: password, userId: who.id, newPassword: password });
  expect((await admin.call('User/Get', { id: who.id })).hasTwoStep).toBe(true);
  const onLostPhone = await foundation.clientOf(who.id);
  await reset(admin);
  await expect(onLostPhone.call('Session/Check')).rejects.toThrow(/^401/);
  expect((await signIn('fang')).userId).toBe(who.id);
});

test('the command line lets a locked-out last administrator back in', async () => {
  const other = await newFoundation();
  await switchOn(other.admin);
  const { lines } = await runTask(runtime, {
    name: 'reset-password',
    userName: 'admin',
    tenancyName: other.tenancyName,
  });
  const back = await other.visitor.signIn('admin', /密码：(\S+)/.exec(lines[0]!)![1]!);
  expect(back.id).toBe(other.admin.id);
});

test('a WeChat that the password alone linked must be linked again, with a code', async () => {
  const wechat = await standIn(() => Response.json({ openid: 'o-gao', session_key: 'k' }));
  await admin.call('WechatMiniProgram/UpdateSettings', { appId: 'wx1', appSecret: 's', apiBase: wechat.url });
  const applet = (more = {}) => visitor.call('/api/TokenAuth/WeChatAppletAuthenticate', { code: 'a', ...more });
  const credentials = { userNameOrEmailAddress: 'gao', password };
  const who = await foundation.hire('gao', ['员工']);
  await applet(credentials);

  const { code } = await switchOn(who);
  await expect(applet()).rejects.toThrow('401 这个微信还没有绑定账号');
  await expect(applet(credentials)).rejects.toThrow('401 这个账号开启了两步验证');
  await applet({ ...credentials, twoFactorVerificationCode: code() });
  expect((await applet()).userId).toBe(who.id);
});
