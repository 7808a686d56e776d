import { existsSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { copyOf, expect, test, withoutDemo } from '../e2e/fixtures';
import type { Client } from '../support/client';
import { queryAt } from '../support/postgres';
import { shanlu, startServer } from '../support/process';
import { at, DONATION, expectVerified, gift, holdLock, onPostgres, pass, staffAt, submit } from './support';

withoutDemo();

// A kill at a random moment would rarely fall inside a transaction. So triggers hold the server at the last row of an
// import, and at the ledger entry of a final approval, and it is killed there.

const TRAP = '中途断电';
const ROWS = 2500;
const ledger = [
  '日期,捐赠人,金额',
  ...Array.from({ length: ROWS - 1 }, (_, no) => `2026-03-02,导入${no},1`),
  `2026-03-02,${TRAP},1`,
];

const traps = (stall: string) => `
  create function stall() returns trigger language plpgsql security definer as $$ begin ${stall}; return new; end $$;
  create trigger stall after insert on donations for each row when (new.donator_name = '${TRAP}') execute function stall();
  create trigger stall after insert on ledger_entries for each row execute function stall()`;

/** Its one connection is the server's, so the trigger and the test speak through files. */
async function embedded() {
  const env = { DATA_DIR: copyOf('empty') };
  const database = await PGlite.create(join(env.DATA_DIR, 'database'));
  await database.exec(
    traps(`if (pg_stat_file('armed', true)).size is not null then
      execute format('copy (select 1) to %L', current_setting('data_directory') || '/reached');
      loop perform pg_sleep(1); end loop;
    end if`),
  );
  await database.close();
  const [armed, reached] = ['armed', 'reached'].map((name) => join(env.DATA_DIR, 'database', name)) as [string, string];
  async function arm() {
    await writeFile(armed, '');
    return {
      reached: () => expect.poll(() => existsSync(reached), { timeout: 120_000 }).toBe(true),
      release: async () => [armed, reached].forEach((path) => rmSync(path)),
    };
  }
  return { env, arm };
}

async function postgres() {
  const env = await onPostgres();
  await (await startServer(env)).stop();
  await queryAt(env.DATABASE_URL, traps('perform pg_advisory_xact_lock_shared(42)'));
  return { env, arm: () => holdLock(env.DATABASE_URL, 'select pg_advisory_xact_lock(42)') };
}

const countsOf = async (admin: Client) => (await admin.call(`${DONATION}/GetSummary`)).counts;

for (const [name, prepare] of Object.entries({ 'the embedded database': embedded, PostgreSQL: postgres })) {
  test(`on ${name}, a killed server keeps all that it acknowledged and leaves nothing half done`, async ({ serve }) => {
    const { env, arm } = await prepare();
    let server = await serve(env);
    let { admin, reviewer } = await staffAt(server.url);
    async function restart() {
      server = await serve(env);
      [admin, reviewer] = [at(server.url, admin), at(server.url, reviewer)];
    }
    async function killDuring(work: () => Promise<unknown>) {
      const trap = await arm();
      const outcome = work().catch((error) => error.message);
      await trap.reached();
      await server.stop('SIGKILL');
      expect(await outcome).toBe('fetch failed');
      await trap.release();
      await restart();
    }

    await test.step('during an import', async () => {
      const send = () => admin.upload(`${DONATION}/Import`, { '台账.csv': ledger.join('\n') });
      await killDuring(send);
      expect(await countsOf(admin)).toEqual({});
      expect(await send()).toMatchObject({ imported: true, counts: { Inserted: ROWS } });
    });

    await test.step('during a final approval', async () => {
      const id = await submit(admin, '终审');
      const stateOf = async () => ({
        phase: (await admin.call(`${DONATION}/Get`, { id })).auditPhase,
        logs: (await admin.call(`${DONATION}/GetLogs`, { id })).items.length,
        tasks: (await reviewer.call('AuditInbox/GetAll', { box: 'Waiting' })).totalCount,
        entries: (await reviewer.call('Ledger/GetAll')).totalCount,
      });
      await killDuring(() => pass(reviewer, id));
      expect(await countsOf(admin)).toEqual({ Draft: ROWS, Reviewing: 1 });
      expect(await stateOf()).toEqual({ phase: 'Reviewing', logs: 1, tasks: 1, entries: 0 });
      await pass(reviewer, id);
      expect(await stateOf()).toEqual({ phase: 'Approved', logs: 2, tasks: 0, entries: 1 });
    });

    await test.step('amid writes, on the heels of a reply', async () => {
      const acknowledged = new Map<string, string[]>();
      let approvals = 0;
      async function write(no: string) {
        const [file] = (await admin.upload('Attachment/UploadToTemp', { '回单.txt': no })).items;
        const { id } = await admin.call(`${DONATION}/Create`, gift(`并发${no}`, { attachmentIds: [file.id] }));
        acknowledged.set(id, ['Draft', 'Reviewing']);
        await admin.call(`${DONATION}/StartAudit`, { id });
        acknowledged.set(id, ['Reviewing', 'Approved']);
        await pass(reviewer, id);
        acknowledged.set(id, ['Approved']);
        if (++approvals === 10) await server.stop('SIGKILL');
      }
      async function keepWriting(writer: string) {
        for (let no = 0; ; no++) await write(`${writer}${no}`);
      }
      const ends = await Promise.all(['甲', '乙', '丙', '丁'].map((writer) => keepWriting(writer).catch(String)));
      for (const end of ends) expect(end).toMatch(/fetch failed|terminated/);
      await restart();

      const { items } = await admin.call(`${DONATION}/GetAll`, { donatorName: '并发', maxResultCount: 1000 });
      const phases = new Map<string, string>(items.map(({ id, auditPhase }: any) => [id, auditPhase]));
      for (const [id, possible] of acknowledged) expect(possible).toContain(phases.get(id));
      for (const { id, donatorName } of items) {
        const [file] = (await admin.call('Attachment/GetAttachments', { hostType: DONATION, hostId: id })).items;
        expect(`并发${String(await admin.download('Attachment/Download', { id: file.id }))}`).toBe(donatorName);
      }
      const { Approved, Reviewing = 0 } = await countsOf(admin);
      expect((await reviewer.call('Ledger/GetAll')).totalCount).toBe(Approved);
      expect((await reviewer.call('AuditInbox/GetAll', { box: 'Waiting' })).totalCount).toBe(Reviewing);
    });

    expectVerified(env);
  });
}

test('a second process on one data folder is refused, and the first goes on', async ({ serve }) => {
  const env = { DATA_DIR: copyOf('empty') };
  const { url } = await serve(env);
  for (const command of [['start'], ['restore', 'tests/fixtures/backups/demo-0.1.0-21.zip']])
    expect(shanlu(command, env)).toEqual({ status: 1, output: expect.stringContaining('正由另一个善录进程使用') });
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});
