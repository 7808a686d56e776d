import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { TOTP } from 'otpauth';
import { dropAllLinks } from '@/server/platform/identity/links';
import { Client } from '../support/client';
import { hostAdmin, newFoundation, PASSWORD } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { clock, logLines, runtime, url } from '../support/server';
import { standIn } from '../support/stand-in';

const [foundation, abroad, mailbox] = [await newFoundation(), await newFoundation(), await startMailbox()];
const { admin, visitor } = foundation;
await admin.call('Smtp/UpdateSettings', mailbox.settings);
afterAll(mailbox.close);
afterEach(() => (globalThis as any).resetServer());

const NEW = 'a-new-password-1';
const DEAD = /^404 链接已经失效/;
const SOON = { timeout: 30_000 };
const later = (minutes: number) => void (clock.time = new Date(Date.now() + minutes * 60_000));

const newcomer = (name: string, more = {}, roles = ['员工']) =>
  foundation.hire(name, roles, { password: undefined, emailAddress: `${name}@example.org`, ...more });
const secretIn = (text = '') => /\/account\/password#(\w+)/.exec(text)![1]!;
const mailed = async (name: string, nth = 0) =>
  secretIn((await vi.waitUntil(() => mailbox.to(`${name}@example.org`)[nth], SOON)).text);
const copy = async ({ id }: Client, by = admin) =>
  (await by.call('User/CopyInvitations', { ids: [id], adminPassword: PASSWORD })).items[0];
const copied = async (who: Client, by = admin) => secretIn((await copy(who, by)).link);
const read = (secret: string) => new Client(url).call('Account/ReadPasswordLink', { secret });
const use = (secret: string, newPassword = NEW) => new Client(url).call('Account/SetPassword', { secret, newPassword });
const forgot = (account: string, who = visitor) => who.call('Account/ForgotPassword', { account });
const get = ({ id }: Client) => admin.call('User/Get', { id });
const logOf = async (name: string) =>
  (await admin.call('SecurityLog/GetAll', { keyword: name, kind: 'Password', sorting: 'id asc' })).items.map(
    ({ detail }: any) => detail,
  );
const jobsDone = () =>
  vi.waitUntil(async () => {
    const waiting = `select from pgboss.job where name in ('forgotten-password', 'password-link') and state < 'completed'`;
    return (await runtime.database.runBatch(waiting)).rows.length === 0;
  }, SOON);

async function withRights(name: string, ...actions: string[]) {
  const grantedPermissions = ['Pages.Users', ...actions.map((action) => `Pages.Users.${action}`)];
  await admin.call('Role/Create', { name, displayName: name, grantedPermissions });
  return foundation.hire(name, [name, '员工']);
}

describe('an invitation', () => {
  test('sets a first password once, and its secret is stored nowhere', async () => {
    const [wang, noMail] = [await newcomer('wang'), await newcomer('nomail', { emailAddress: null })];
    const gone = await newcomer('off', { isActive: false });
    for (const password of [' ', PASSWORD]) await expect(visitor.signIn('wang', password)).rejects.toThrow(/^40[01]/);
    expect((await admin.call('User/Invite', { ids: [wang.id, noMail.id, gone.id], way: 'Email' })).items).toMatchObject(
      [{ error: null }, { error: '没有填写邮箱' }, { error: '账号或它所在的机构没有启用' }],
    );
    const secret = await mailed('wang');
    expect(await get(wang)).toMatchObject({ hasPassword: false, invitation: { way: 'Email', problem: null } });
    expect((await admin.call('User/GetAll', { passwordState: 'Invited' })).items).toMatchObject([{ id: wang.id }]);
    const other = secretIn((await copy(noMail, admin.with({ 'Idempotency-Key': 'copy' }))).link);

    const tables = await runtime.database.runBatch(
      `select schemaname || '.' || tablename as name from pg_tables where schemaname in ('public', 'pgboss')`,
    );
    const all = tables.rows.map(
      ({ name }) => `select t::text as row from ${name} t where t::text ~ 'v1\\.|${secret}|${other}'`,
    );
    const stored = (await runtime.database.runBatch(all.join(' union all '))).rows.map(({ row }) => row).join();
    const opened = stored.match(/v1\.[\w-]{38,}/g)!.map((text) => runtime.vault.decrypt(text));
    expect(opened.join()).toContain('wang@example.org');
    expect(new RegExp(`${secret}|${other}`).test([stored, ...opened, ...logLines].join())).toBe(false);

    expect(await read(secret)).toMatchObject({ userName: 'wang', tenantId: foundation.tenantId });
    await expect(use(secret, 'short')).rejects.toThrow(/^400 .*至少需要 8 位/);
    const twice = await Promise.allSettled([use(secret), use(secret)]);
    expect(twice.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await expect(use(secret, 'another-password')).rejects.toThrow(DEAD);
    const { user } = await (await visitor.signIn('wang', NEW)).call('Session/GetCurrentLoginInformations');
    expect(user).toMatchObject({ hasGivenPassword: false, mustChangePassword: false });
    expect(await get(wang)).toMatchObject({ hasPassword: true, invitation: null });
    expect(await logOf('wang')).toEqual(['用邮件邀请设置密码', '接受系统管理员的邀请，通过邮件设置了密码']);
  });

  let count = 0;
  test.each<[string, (who: Client) => unknown]>([
    ['another invitation', (who) => copy(who)],
    ['its cancellation', ({ id }) => admin.call('User/CancelInvitation', { id })],
    ['seven days', () => later(7 * 1440 + 1)],
    [
      'deactivation, though undone',
      async ({ id }) => [await admin.call('User/DeActivate', { id }), await admin.call('User/Activate', { id })],
    ],
    ['deletion', ({ id }) => admin.call('User/Delete', { id })],
    [
      'a reset',
      ({ id }) => admin.call('User/ResetPassword', { userId: id, adminPassword: PASSWORD, newPassword: NEW }),
    ],
    ['a restore', () => dropAllLinks(runtime)],
  ])('ends with %s', async (_what, happen) => {
    const who = await newcomer(`ending${count++}`);
    const secret = await copied(who);
    await read(secret);
    await happen(who);
    await expect(use(secret)).rejects.toThrow(DEAD);
  });

  test('that went to a wrong address ends with its correction, and one that was refused says so', async () => {
    const [typo, lost] = [await newcomer('typo'), await newcomer('gone')];
    await admin.call('User/Invite', { ids: [typo.id, lost.id], way: 'Email' });
    const secret = await mailed('typo');
    await foundation.changeUser(typo, { roleNames: ['财务'], phoneNumber: '13900000020' });
    await read(secret);
    expect(await foundation.changeUser(typo, { emailAddress: 'right@example.org' })).toMatchObject({
      invitation: null,
    });
    await expect(use(secret)).rejects.toThrow(DEAD);
    await expect.poll(async () => (await get(lost)).invitation.problem, SOON).toContain('不接受收件地址');
  });

  test('takes the right to reset that password, and a copied one takes it until it is used', async () => {
    const [hr, clerk] = [await withRights('hr', 'Edit', 'ResetPassword'), await withRights('clerk', 'Edit')];
    const [junior, senior] = [await newcomer('junior'), await newcomer('senior', {}, ['财务'])];
    const above = { error: expect.stringContaining('拥有您没有的权限') };
    await expect(copy(junior, clerk)).rejects.toThrow(/^403/);
    await expect(clerk.call('User/Invite', { ids: [junior.id], way: 'Email' })).rejects.toThrow(/^403/);
    await expect(hr.call('User/CopyInvitations', { ids: [junior.id], adminPassword: NEW })).rejects.toThrow(/^400/);
    expect(await copy(senior, hr)).toMatchObject({ ...above, link: null });
    expect((await hr.call('User/Invite', { ids: [admin.id], way: 'Email' })).items).toMatchObject([above]);
    expect(await copy(junior, abroad.admin)).toMatchObject({ link: null, error: expect.stringContaining('用户') });

    const kept = await copied(junior, hr);
    await foundation.changeUser(junior, { roleNames: ['Admin'] });
    await expect(use(kept)).rejects.toThrow(DEAD);
    await foundation.changeUser(junior, { roleNames: ['员工'] });
    await read(kept);
    await foundation.changeUser(hr, { isActive: false });
    await expect(use(kept)).rejects.toThrow(DEAD);

    // Otherwise 忘记密码 would give the clerk the account.
    const edit = async (changes: object) => clerk.call('User/Update', { ...(await get(junior)), ...changes });
    await expect(edit({ emailAddress: 'mine@example.org' })).rejects.toThrow(/^403 邮箱可以用来找回密码/);
    await expect(edit({ phoneNumber: '13900000021' })).rejects.toThrow(/^403 手机/);
    await edit({ name: '改名' });
  });

  test('is of its own tenant whichever the request names, and ends when that is switched off', async () => {
    const own = await newFoundation();
    const secret = await copied(await own.hire('twin', []), own.admin);
    expect(await visitor.call('Account/ReadPasswordLink', { secret })).toMatchObject({ tenantId: own.tenantId });
    const host = await hostAdmin();
    await host.call('Tenant/Update', {
      ...(await host.call('Tenant/Get', { id: own.tenantId })),
      tenancyName: `off${own.tenantId}`,
      isActive: false,
    });
    await expect(use(secret)).rejects.toThrow(DEAD);
  });
});

describe('a forgotten password', () => {
  test('is replaced within half an hour, which ends every session and leaves the second step', async () => {
    const li = await newcomer('li', { password: PASSWORD });
    const { secret: shared } = await li.call('TwoStep/Begin', { password: PASSWORD });
    const { recoveryCodes } = await li.call('TwoStep/Enable', { code: new TOTP({ secret: shared }).generate() });
    const invited = await copied(li);
    await forgot(' ＬＩ ');
    const first = await mailed('li');
    await forgot('LI@example.org');
    const secret = await mailed('li', 1);
    await expect(read(first)).rejects.toThrow(DEAD);
    await Promise.all([read(invited), li.call('Session/Check')]);
    later(31);
    await expect(use(secret)).rejects.toThrow(DEAD);
    later(29);
    expect(await use(secret)).toBeNull();

    await expect(li.call('Session/Check')).rejects.toThrow(/^401/);
    await expect(read(invited)).rejects.toThrow(DEAD);
    await expect(visitor.signIn('li', PASSWORD)).rejects.toThrow(/^401 账号或密码/);
    await expect(visitor.signIn('li', NEW)).rejects.toThrow(/^401 .*两步验证/);
    await visitor.call('/api/TokenAuth/Authenticate', {
      userNameOrEmailAddress: 'li',
      password: NEW,
      twoFactorVerificationCode: recoveryCodes[0],
    });
    expect((await logOf('（li）')).slice(-2)).toEqual(['忘记密码：用邮件发送链接', '忘记密码，通过邮件设置了密码']);
  });

  test('answers and throttles alike for any name, and mails a person in use three times an hour', async () => {
    await newcomer('zhao', { phoneNumber: '13900000022' });
    await newcomer('left', { isActive: false });
    await abroad.hire('alien', [], { emailAddress: 'alien@example.org' });
    const answersTo = async (account: string) => {
      const answers = [];
      for (let turn = 0; turn < 4; turn++) {
        const response = await visitor.send('Account/ForgotPassword', { account });
        answers.push(`${response.status} ${await response.text()}`);
      }
      return answers;
    };
    const known = await answersTo('zhao');
    expect(known.map((answer) => answer.slice(0, 3))).toEqual(['200', '200', '200', '429']);
    await jobsDone();
    const sent = mailbox.to('zhao@example.org').length;
    for (const account of ['nobody', 'left', 'alien', 'zhao@example.org', '139 0000 0022'])
      expect(await answersTo(account)).toEqual(known);
    await jobsDone();
    expect(['zhao', 'left', 'alien'].map((name) => mailbox.to(`${name}@example.org`).length)).toEqual([sent, 0, 0]);
    await read(await mailed('zhao', sent - 1));
    expect(await logOf('zhao')).toHaveLength(3);
  });

  test('cannot be asked for where nothing can send, and guesses at a link are counted', async () => {
    expect(await abroad.visitor.call('Account/GetLinkWays')).toMatchObject({ byEmail: false, bySms: false });
    await expect(forgot('admin', abroad.visitor)).rejects.toThrow(/^409 .*请联系它的善录管理员/);
    await expect(abroad.admin.call('User/Invite', { ids: [1], way: 'Email' })).rejects.toThrow(/^409 还没有设置邮件/);
    for (let guess = 0; guess < 30; guess++) await expect(read(`guess${guess}`)).rejects.toThrow(DEAD);
    await expect(read('guess')).rejects.toThrow(/^429/);
  });
});

test('a text message carries the secret in a template of its own, and a refusal does not show it', async () => {
  let content = '请设置密码：${code}';
  const aliyun = await standIn(({ url: { searchParams }, headers }) => {
    const isLink = searchParams.get('TemplateCode') === 'SMS_2';
    const template = { TemplateStatus: '1', TemplateType: '1', TemplateContent: isLink ? content : '${title}' };
    if (headers['x-acs-action'] !== 'SendSms') return Response.json({ Code: 'OK', SignStatus: 1, ...template });
    const isRefused = searchParams.get('PhoneNumbers') === '13900000031';
    return Response.json({
      Code: isRefused ? 'isv.INVALID_PARAMETERS' : 'OK',
      Message: searchParams.get('TemplateParam'),
    });
  });
  const texted = async (phone: string, nth = 0) => {
    const to = () => aliyun.heard.filter((request) => request.url.searchParams.get('PhoneNumbers') === phone)[nth];
    const { searchParams } = (await vi.waitUntil(to, SOON)).url;
    expect(searchParams.get('TemplateCode')).toBe('SMS_2');
    return JSON.parse(searchParams.get('TemplateParam')!).code;
  };
  const own = await newFoundation();
  const people = await Promise.all(
    ['13900000030', '13900000031'].map((phoneNumber) => own.hire(phoneNumber, [], { phoneNumber })),
  );
  const invite = () => own.admin.call('User/Invite', { ids: people.map(({ id }) => id), way: 'Sms' });
  const keys = {
    accessKeyId: 'id',
    accessKeySecret: 's',
    signName: '善录',
    templateCode: 'SMS_1',
    endpoint: aliyun.url,
  };
  await own.admin.call('Sms/UpdateSettings', keys);
  await expect(invite()).rejects.toThrow(/^409 .*密码链接模板/);
  await own.admin.call('Sms/UpdateSettings', { linkTemplateCode: 'SMS_2' });
  await expect(own.admin.call('Sms/TestConnection')).rejects.toThrow(`应当写有 ${url}/account/password#\${code}`);
  content = `请打开 ${url}/account/password#\${code} 设置密码`;
  await own.admin.call('Sms/TestConnection');

  await invite();
  await use(await texted('13900000030'));
  const problem = async () => (await own.admin.call('User/Get', { id: people[1]!.id })).invitation.problem;
  await expect.poll(problem, SOON).toContain('{"code":"***"}');
  await forgot('+86 139 0000 0030', own.visitor);
  await use(await texted('13900000030', 1), 'a-third-password');
  await own.visitor.signIn('13900000030', 'a-third-password');
});
