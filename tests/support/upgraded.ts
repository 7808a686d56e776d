import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, inject } from 'vitest';
import { openDatabase, openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { runTask } from '@/server/app/tasks';
import { restore } from '@/server/platform/backup/restore';
import { updateTenants } from '@/server/platform/identity/new-tenant';
import { issueToken } from '@/server/platform/identity/sign-in';
import { readSettings } from '@/server/platform/settings';
import { readArchive } from './archives';
import { Client } from './client';
import { freePort } from './ports';
import { newDatabase } from './postgres';

/** A server of the file's own on a released version's backup, on 1 September 2026. */
export async function upgradedFrom(backup: string) {
  const port = String(await freePort());
  const settings = readSettings({
    PORT: port,
    PUBLIC_URL: `http://127.0.0.1:${port}`,
    DATA_DIR: join(mkdtempSync(join(inject('scratch'), 'upgrade-')), 'data'),
    DATABASE_URL: await newDatabase(),
    LOG_LEVEL: 'error',
  });
  await restore(backup, settings, openDatabase);
  const runtime = await openInstallation(settings, () => new Date('2026-09-01T10:00:00+08:00'));
  const stop = await serve(runtime, { periodic: false });
  const users = (await readArchive(backup)).rowsOf('users');
  afterAll(() => stop().then(() => runtime.database.close()));

  async function foundation(no: number) {
    const signIn = async (name: string) => {
      const { tenant_id: tenantId, id } = users
        .filter((row) => row.user_name === name)
        .toSorted((a, b) => Number(a.id) - Number(b.id))[no]!;
      return new Client(settings.publicUrl, await issueToken(runtime, Number(tenantId), Number(id)), Number(id)).with({
        'Abp-PlatformMode': 'true',
      });
    };
    const [finance, secretary] = [await signIn('finance'), await signIn('secretary')];
    const find = async (service: string, filter: object) => (await finance.call(`${service}/GetAll`, filter)).items[0];
    return {
      signIn,
      finance,
      secretary,
      find,
      voiding: async (service: string, filter: object) =>
        secretary.call(`${service}/Void`, { id: (await find(service, filter)).id, opinion: '升级后更正' }),
      workspace: async (displayName: string) =>
        finance.call('Project/GetWorkspace', { projectId: (await find('Project', { displayName })).id }),
    };
  }
  const verifies = async () => expect(await runTask(runtime, { name: 'verify' })).toMatchObject({ ok: true });

  return { foundation, verifies, startAgain: () => updateTenants(runtime) };
}
