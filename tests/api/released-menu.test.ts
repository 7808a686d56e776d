import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { arrangeMenu, trailTo } from '@/domain/catalog/arrange-menu';
import { treeOf } from '@/domain/records/tree';
import { openDatabase, openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { restore } from '@/server/platform/backup/restore';
import { readSettings } from '@/server/platform/settings';
import { readArchive, writeArchive } from '../support/archives';
import { Client } from '../support/client';
import { freePort } from '../support/ports';
import { newDatabase } from '../support/postgres';

const [CLAIMS, REFUNDS, DONORS] = ['/payroll/reimbursement/list', '/finance/refund/list', '/finance/donor/list'];
const [FUNDS, TRAVEL, LINK] = ['/finance/fund/list', '/workbench/travelApproval/index', 'https://bank.example/'];

/** The released demo, with the rows that its 菜单与权限 page would have stored. */
async function releasedWithEdits(path: string) {
  const { entries, manifest, rowsOf } = await readArchive('tests/fixtures/backups/demo-0.1.0-26.zip');
  const [rows, roles] = [rowsOf('permission_definitions'), rowsOf('roles')];
  const row = (key: string) => rows.find(({ name, url }) => name === key || url === key)!;
  const edit = (key: string, changes: object) => Object.assign(row(key), changes, { version: '2' });
  edit(REFUNDS, { display_name: '退回款' });
  edit('Pages.Activities', { display_name: '公益活动' });
  edit(DONORS, { is_hidden_for_menu: 'true' });
  edit(TRAVEL, { parent_id: null, display_order: '25' });
  edit(FUNDS, { display_order: '1' });
  const added = { id: randomUUID(), name: 'Bank', display_name: '网银', url: LINK, is_static: 'false' };
  rows.push({ ...row(FUNDS), ...added, parent_id: row('Pages.Payroll').id! });
  const finance = roles.find(({ name }) => name === '财务')!;
  finance.granted_permissions = JSON.stringify([...JSON.parse(finance.granted_permissions!), 'Bank']);
  Object.assign(
    roles.find(({ name }) => name === '网站编辑')!,
    { name: '审计师', display_name: '审计师', is_static: 'false' },
  );
  for (const [name, changed] of Object.entries({ permission_definitions: rows, roles })) {
    const table = manifest.tables.find((one: any) => one.name === name);
    table.rows = changed.length;
    const stored = changed.map((one) => table.columns.map((column: string) => one[column]));
    entries.set(`database/${name}/1.json`, JSON.stringify(stored));
  }
  entries.set('manifest.json', JSON.stringify(manifest));
  return writeArchive(path, entries, { resum: true });
}

test('what a foundation renamed, hid, moved and added in the released menu stays so', async () => {
  const [folder, port] = [mkdtempSync(join(inject('scratch'), 'menu-')), String(await freePort())];
  const settings = readSettings({
    PORT: port,
    PUBLIC_URL: `http://127.0.0.1:${port}`,
    DATA_DIR: join(folder, 'data'),
    DATABASE_URL: await newDatabase(),
    LOG_LEVEL: 'error',
  });
  await restore(await releasedWithEdits(join(folder, 'edited.zip')), settings, openDatabase);
  const runtime = await openInstallation(settings);
  const stop = await serve(runtime, { periodic: false });
  onTestFinished(() => stop().then(() => runtime.database.close()));

  const finance = await new Client(settings.publicUrl).signIn('finance', 'shanlu-demo');
  const { items } = await finance.call('PermissionDefinition/GetAll', {
    sorting: 'displayOrder, id',
    maxResultCount: 65_536,
  });
  const menu = arrangeMenu(treeOf<any>(items), {
    ...(await finance.call('Session/GetCurrentLoginInformations')),
    organizationType: 'Foundation',
    labelOf: (_name, displayName) => displayName,
  });
  const wayTo = (url: string) => trailTo(menu, url).map(({ label }) => label);

  expect(menu.slice(0, 5).map(({ label }) => label)).toEqual(['首页', '我的审批', '出差审批', '财务管理', '项目管理']);
  expect(wayTo(REFUNDS)).toEqual(['财务管理', '支出', '退回款']);
  expect(wayTo('/activities/board')).toEqual(['公益活动', '参加活动']);
  expect(wayTo('/project/externalMonthPlan/list')).toEqual(['项目管理', '执行与结项', '月计划']);
  expect(wayTo('/help')).toEqual(['帮助', '帮助中心']);
  expect(wayTo(DONORS)).toEqual([]);
  expect(menu[3]!.children[0]).toMatchObject({ label: '账户与资金', url: FUNDS });
  expect(wayTo(LINK)).toEqual(['薪酬与报销', '网银']);
  expect(wayTo(CLAIMS)).toEqual(['薪酬与报销', '报销', '报销']);

  // Its own role of that name is not made the auditors'.
  const admin = await new Client(settings.publicUrl).signIn('admin', 'shanlu-demo');
  const roles = (await admin.call('Role/GetAll', { maxResultCount: 100 })).items;
  expect(roles.filter(({ isAuditor }: any) => isAuditor)).toMatchObject([
    { name: '审计师（内置）', grantedPermissions: expect.arrayContaining(['Pages.AuditPack']) },
  ]);
  const editor = await new Client(settings.publicUrl).signIn('editor', 'shanlu-demo');
  expect((await editor.call('CmsContent/GetAll')).totalCount).toBeGreaterThan(0);
  expect(wayTo('/finance/engagement/list')).toEqual(['财务管理', '账簿与报表', '审计委托']);
}, 300_000);
