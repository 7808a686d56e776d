import { sql } from 'drizzle-orm';
import { afterEach, expect, test, vi } from 'vitest';
import { loadPeople } from '@/server/platform/approval/people';
import { Wire } from '@/server/platform/database/wire';
import { actAs } from '@/server/platform/http/api';
import { presume } from '@/server/platform/http/authenticate';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { runtime } from '../support/server';

const foundation = await newFoundation();
const { admin } = foundation;

afterEach(() => vi.restoreAllMocks());

test('a caller who has changed since their last call is served as they are now', async () => {
  const role = await admin.call('Role/Create', { name: 'Entering', displayName: '录入', grantedPermissions: [] });
  const clerk = await foundation.hire('presumed', ['财务']);
  const { id } = await submitted(admin, DONATION, gift());
  const asOwner = (statement: any) => runtime.database.asSystem((tx) => tx.execute(statement));
  const names = () => asOwner(sql`select user_name from history where user_id = ${clerk.id} order by id`);

  await clerk.call(`${DONATION}/Get`, { id });
  await asOwner(sql`update users set surname = '改', name = '名', full_name = '改名' where id = ${clerk.id}`);
  await clerk.call(`${DONATION}/Create`, gift());
  expect((await names()).rows).toEqual([{ user_name: '改名' }]);

  const [{ role_id: held }] = (await asOwner(sql`select role_id from user_roles where user_id = ${clerk.id}`))
    .rows as any;
  const holds = (roleId: number) => asOwner(sql`update user_roles set role_id = ${roleId} where user_id = ${clerk.id}`);
  for (const refused of [
    () => clerk.call(`${DONATION}/GetAll`),
    () => clerk.call(`${DONATION}/Create`, gift()),
    () => clerk.call(`${DONATION}/GetAll`, { maxResultCount: 'many' }),
  ]) {
    await holds(role.id);
    await expect(refused()).rejects.toThrow(/^403/);
    await holds(held);
    await clerk.call(`${DONATION}/GetAll`);
  }
  expect((await names()).rows).toHaveLength(1);

  await asOwner(sql`delete from sign_in_state where user_id = ${clerk.id}`);
  await expect(clerk.call(`${DONATION}/Get`, { id })).rejects.toThrow(/^401/);
});

test('a Create that is the first call after a sign-in has ended stores nothing', async () => {
  const clerk = await foundation.hire('signed-out', ['财务']);
  await clerk.call(`${DONATION}/Create`, gift());
  await runtime.database.runBatch('delete from sign_in_state where user_id = $1', [clerk.id]);
  await expect(clerk.call(`${DONATION}/Create`, gift())).rejects.toThrow(/^401/);
  const made = await runtime.database.runBatch('select from donations where creator_user_id = $1', [clerk.id]);
  expect(made.rowCount).toBe(1);
});

test('a call of two looks refuses a caller who has left, and one look that saw a change outweighs the other', async () => {
  const reader = await foundation.hire('two-looks', ['秘书长']);
  const figures = () => reader.call('ExternalProjectReport/GetMacroscopic');
  await figures();
  const request = { headers: { authorization: `Bearer ${reader.token}` } };
  const identity = presume(runtime, request as any, { access: 'signedIn', onlyTransacts: true } as any)!;
  const { statement, holds } = identity.premise!;
  const unchanged = await runtime.database.readAsSystem(statement, statement.values);
  expect([holds(unchanged), identity.premise]).toEqual([true, undefined]);
  expect([holds([]), holds(unchanged), identity.premise !== undefined]).toEqual([false, false, true]);

  await runtime.database.runBatch('delete from sign_in_state where user_id = $1', [reader.id]);
  await expect(figures()).rejects.toThrow(/^401/);
});

test('a write that starts again after anyone has changed is answered as their caller is now', async () => {
  for (const name of ['Raced', 'RacedAgain']) {
    await admin.call('Role/GetAll');
    const outcomes = await Promise.allSettled(
      Array.from({ length: 4 }, () => admin.call('Role/Create', { name, displayName: name, grantedPermissions: [] })),
    );
    expect(outcomes.flatMap((one: any) => one.reason?.message.slice(0, 3) ?? [])).toEqual(['409', '409', '409']);
  }
});

test('every table that the caller and the reviewers are read from renews the mark under which they are kept', async () => {
  await runtime.database.asSystem((tx) => tx.execute('update roles set name = name where false'));
  const sent = vi.spyOn(Wire.prototype, 'write');
  await actAs(runtime, (await callerWithId(runtime, admin.id))!, async (context) => {
    const people = await loadPeople(context);
    await context.tx.execute(sql`update users set full_name = '暂改' where id = ${admin.id}`);
    expect((await loadPeople(context)).nameOf(admin.id)).toBe('暂改');
    await context.tx.execute(sql`update users set full_name = ${people.nameOf(admin.id)} where id = ${admin.id}`);
    expect(await loadPeople(context)).toEqual(people);
  });
  const texts = sent.mock.calls.map(([config]: any) => config.text ?? '').filter((text) => text.includes('"fullName"'));
  const read = texts.flatMap((text) => [...text.matchAll(/(?:from|join) "?(\w+)/g)].map(([, name]) => name));
  const { rows } = await runtime.database.runBatch(
    `select tgrelid::regclass::text as name from pg_trigger where tgname = 'people_mark'`,
  );
  expect(new Set([...read, 'departments'])).toEqual(new Set(rows.map(({ name }) => name)));
  const ofAccounts = texts.flatMap((text) => [...text.matchAll(/\ba\.(\w+)/g)].map(([, column]) => column));
  expect(new Set(ofAccounts)).toEqual(
    new Set(['tenant_id', 'user_id', 'password_hash', 'must_change_password', 'two_step_secret']),
  );
});
