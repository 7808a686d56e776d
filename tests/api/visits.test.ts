import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { routes } from '@/server/app/areas';
import { download } from '@/domain/wire/call';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { runtime } from '../support/server';

// PostgreSQL lets readers past an open transaction by itself. The embedded database must give the same answers.

const { database } = runtime;
const [home, abroad] = [await newFoundation(), await newFoundation()];
await home.hire('reviewer', ['秘书长']);
const NAME = `张'三\\ $1 "`;
const { id } = await submitted(home.admin, DONATION, gift({ donatorName: NAME }));
const names = async (who = home.admin, filter = {}) =>
  (await who.call(`${DONATION}/GetAll`, filter)).items.map(({ donatorName }: any) => donatorName);

/** Renames the gift, and commits only after `meanwhile`, which would therefore never end if it had to wait. */
function whileRenaming(name: string, meanwhile: () => Promise<unknown>) {
  return database.withTenant(home.tenantId, async (tx) => {
    await tx.execute(sql`update donations set donator_name = ${name}`);
    await meanwhile();
    const { rows } = await tx.execute(sql`select donator_name as name, current_user as role from donations`);
    expect(rows).toEqual([{ name, role: 'shanlu_tenant' }]);
  });
}

test('readers pass a long transaction, and see what is committed in their own tenant', async () => {
  const asked = () =>
    Promise.all([
      names(),
      names(home.admin, { donatorName: NAME }),
      names(home.admin, { donatorName: '李四' }),
      names(abroad.admin),
      home.admin.call(`${DONATION}/Get`, { id }),
      home.admin.call(`${DONATION}/GetSummary`),
      abroad.admin.call(`${DONATION}/Get`, { id }).catch(({ status }) => status),
      home.admin.call('Desk/GetItems'),
    ]);
  const before = await asked();
  expect(before.slice(0, 4)).toEqual([[NAME], [NAME], [], []]);
  await whileRenaming('李四', async () => expect(await asked()).toEqual(before));
  expect(await names()).toEqual(['李四']);
});

test('no page that only reads waits for a long transaction', async () => {
  // Those that open transactions of their own. A download is logged, which is a write.
  const paths = routes
    .filter(({ call, onlyTransacts }) => call.method === 'GET' && call.output !== download && !onlyTransacts)
    .map(({ call }) => call.path.replace(/:\w+/g, String(home.tenantId)));
  expect(paths.length).toBeGreaterThan(50);
  await whileRenaming('李四', async () => {
    for (const path of paths)
      expect((await home.admin.send(path, {}, undefined, 'GET')).status, path).toBeLessThan(500);
  });
});

test('a reader that fails or writes does no harm to the long transaction, and its write is kept once', async () => {
  const look = (...statements: string[]) =>
    database.withTenant(
      abroad.tenantId,
      async (tx) => {
        for (const statement of statements) await tx.execute(statement);
      },
      { isLook: true },
    );
  const count = `insert into code_counters (prefix, last) values ('visit', 1)
    on conflict (tenant_id, prefix) do update set last = code_counters.last + 1`;
  let outcomes: Promise<PromiseSettledResult<void>[]> | undefined;
  await whileRenaming('王五', async () => {
    await names();
    outcomes = Promise.allSettled([
      look('select 1', count),
      look(`with added as (${count} returning last) select * from added`),
      look('select 1 / (random() * 0)::int'),
      look('select no_such_column'),
    ]);
    expect(await names()).toEqual(['李四']);
  });
  expect((await outcomes)!.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'rejected']);
  const counted = sql`select last from code_counters where prefix = 'visit'`;
  expect((await database.withTenant(abroad.tenantId, (tx) => tx.execute(counted))).rows).toEqual([{ last: 2 }]);
  expect(await names()).toEqual(['王五']);
});

test('no function that a reader can call is volatile, since that would see what is not committed', async () => {
  const { rows } = await database.runBatch(`select proname from pg_proc where pronamespace = 'public'::regnamespace
    and prokind = 'f' and provolatile = 'v' and prorettype <> 'trigger'::regtype`);
  expect(rows).toEqual([]);
});
