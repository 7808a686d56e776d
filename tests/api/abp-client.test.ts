import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { Client } from '../support/client';
import { DONATION, gift, hostAdmin, newFoundation } from '../support/foundation';
import { url } from '../support/server';

// The bodies that the generated client of ASP.NET Boilerplate's start-up template sends: its DTOs' fields, and no others.

const foundation = await newFoundation();
const { admin } = foundation;

test('a role and a user are updated without a version, and one that is sent still counts', async () => {
  const named = { name: 'Clerk', displayName: '文员', normalizedName: 'CLERK', description: null };
  const { id, version } = await admin.call('Role/Create', { ...named, grantedPermissions: [] });
  const role = { ...named, id, grantedPermissions: ['Pages.Users'] };
  expect(await admin.call('Role/Update', role)).toMatchObject({ grantedPermissions: ['Pages.Users'] });
  await expect(admin.call('Role/Update', { ...role, version })).rejects.toThrow(/^409 .*已被其他人修改/);

  const user = {
    id: (await foundation.hire('qian', [])).id,
    userName: 'qian',
    name: '进',
    surname: '钱',
    emailAddress: 'qian@example.org',
    isActive: true,
    fullName: '测qian',
    lastLoginTime: null,
    creationTime: '2026-01-01T00:00:00.000Z',
    roleNames: ['CLERK'],
  };
  expect(await admin.call('User/Update', user)).toMatchObject({ fullName: '钱进', roleNames: ['Clerk'] });
  const donation = await admin.call(`${DONATION}/Create`, gift());
  await expect(admin.call(`${DONATION}/Update`, { id: donation.id, remark: '改' })).rejects.toThrow(/^400 缺少版本号/);
});

test('Activate and DeActivate obey the rules of an update', async () => {
  const person = await foundation.hire('sun', ['员工']);
  await expect(person.call('User/DeActivate', { id: admin.id })).rejects.toThrow(/^403/);
  await expect(admin.call('User/DeActivate', { id: admin.id })).rejects.toThrow(/^409 .*最后一位/);
  await admin.call('User/DeActivate', { id: person.id });
  await expect(person.call('Session/Check')).rejects.toThrow(/^401/);
  await admin.call('User/Activate', { id: person.id });
  expect(await admin.call('User/Get', { id: person.id })).toMatchObject({ isActive: true, roleNames: ['员工'] });
  expect((await admin.call('User/GetHistory', { id: person.id })).items).toHaveLength(3);
});

test('a tenant made without a password gets a one-time one, and is updated without a version', async () => {
  const [host, tenancyName] = [await hostAdmin(), `t${randomUUID()}`];
  const named = { tenancyName, name: '晨光基金会', isActive: true };
  const { id, oneTimePassword } = await host.call('Tenant/Create', {
    ...named,
    adminEmailAddress: 'boss@example.org',
    connectionString: null,
  });
  const first = await new Client(url).with({ 'Abp-TenantId': String(id) }).signIn('admin', oneTimePassword);
  await expect(first.call('User/GetAll')).rejects.toThrow(/^403 .*一次性密码/);
  expect(await host.call('Tenant/Update', { ...named, id, name: '晨曦基金会' })).toMatchObject({ name: '晨曦基金会' });
  for (const call of ['Tenant/Get', 'Tenant/GetHistory'])
    expect(JSON.stringify(await host.call(call, { id }))).not.toContain(oneTimePassword);
});
