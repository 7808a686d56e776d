import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import type { Locator, Page } from '@playwright/test';
import { shanlu } from '../support/process';
import { button, confirm, copyOf, expect, expectFinished, heading, PHONE, test } from './fixtures';

async function pick(scope: Page | Locator, name: string, typed: string, option: string) {
  await scope.getByRole('combobox', { name }).fill(typed);
  await scope.getByRole('option', { name: option }).click();
}

test('an administrator designs a flow, tries it, and is warned before activating it', async ({ open }) => {
  const page = await open('admin', '/audit/flowDefinition/create');
  await page.getByLabel('流程名称').fill('大额另审');
  await page.getByLabel('适用单据').selectOption('事项审批');
  const editor = page.getByRole('group', { name: '节点设置' });
  await editor.getByLabel('节点名称').fill('理事长签字');
  await pick(editor, '审批人', 'lsz', '角色：理事长');
  await editor.getByLabel('什么时候需要').selectOption('看金额');
  await editor.getByRole('textbox', { name: '金额' }).fill('5,000');
  // A condition outlives a change of type, marked where the new type cannot meet it.
  await page.getByLabel('适用单据').selectOption('捐赠收入');
  await expect(editor).toContainText('原来的条件不适用于捐赠收入');
  await page.getByLabel('适用单据').selectOption('事项审批');
  await button(page, '添加节点').last().click();
  await page.getByRole('menuitem', { name: '部门负责人' }).click();

  const node = (no: number) => page.getByRole('group', { name: `节点 ${no}` });
  await button(node(2), '拖动排序').hover();
  await page.mouse.down();
  const { x, y } = (await node(1).boundingBox())!;
  await page.mouse.move(x + 200, y, { steps: 8 });
  await expect(page.getByText('移到第 1 位')).toBeAttached();
  await page.mouse.up();
  await expect(node(2)).toContainText('理事长签字角色：理事长仅当金额不低于 ¥5,000.00');
  await expectFinished(page);

  await button(page, '试运行').click();
  const dialog = page.getByRole('dialog');
  await pick(dialog, '申请人', 'zyf', '赵一帆');
  const route = dialog.getByRole('list', { name: '试运行结果' }).getByRole('listitem');
  await expect(route).toHaveText([/王磊/, /跳过/]);
  await dialog.getByLabel('金额').fill('5000');
  await expect(route).toHaveText([/王磊/, /周明远/]);
  await button(dialog, '关闭窗口').click();

  const download = page.waitForEvent('download');
  await button(page, '导出').click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8'))).toMatchObject({
    hostType: 'MatterAudit',
    nodes: [{ deadlineHours: 24 }, { subjects: [{ name: '角色：理事长' }] }],
  });

  await button(page, '保存').click();
  await button(page.getByRole('listitem').filter({ hasText: '大额另审' }), '启用').click();
  await expect(dialog).toContainText('“理事长签字”只有周明远本人能审批');
  await expect(button(dialog, '仍然启用')).toBeEnabled();
});

test('a reviewer takes over tasks, decides on a phone with a saved opinion and a file, and prints the sheet', async ({
  open,
  api,
}) => {
  const [admin, staff] = [await api('admin'), await api('staff')];
  const hire = (userName: string, name: string) =>
    admin.call('User/Create', { userName, surname: '测', name, password: 'shanlu-demo', roleNames: ['员工'] });
  const [giver] = [await hire('giver', '交'), await hire('taker', '接')];
  const { id } = await staff.call('MatterAuditForm/Create', { matter: '采购打印机', content: '说明', money: 1200.5 });
  await staff.call('MatterAuditForm/StartAudit', { id });
  const { nodes } = await staff.call('MatterAuditForm/GetStatus', { audit: id });
  await admin.call('MatterAuditForm/Reassign', { id, userId: giver.id, taskId: nodes[0].people[0].taskId });

  const [page, leaving] = [await open('taker', '/welcome', PHONE), await open('giver', '/audit/myAudit')];
  await expect(page.getByRole('link', { name: '0 项待办' })).toBeVisible();
  await button(leaving, '休假代理').click();
  await pick(leaving, '代理人', '测接', '测接');
  await leaving.getByRole('textbox', { name: '结束日期' }).fill('2199-01-01');
  await confirm(leaving, '设置代理');
  await expect(leaving.getByText('新到的审批交给测接')).toBeVisible();
  await button(leaving, '交接待办').click();
  await pick(leaving, '交给', '测接', '测接');
  await button(leaving, '交接 1 项').click();
  await expect(leaving.getByText('已把 1 项待办交给测接')).toBeVisible();

  await page.getByRole('link', { name: '1 项待办' }).click();
  // The back button, the page's own button and the top bar each lead from the record to the queue.
  for (const leave of [
    () => page.goBack(),
    () => button(page, '返回列表').click(),
    async () => {
      await page.getByRole('link', { name: '审批单' }).click();
      await expect(heading(page)).toHaveText('打印审批单');
      await page.getByRole('link', { name: '1 项待办' }).click();
    },
  ]) {
    await button(page, /^采购打印机/).click();
    await expect(button(page, '同意')).toBeVisible();
    await leave();
  }
  await button(page, /^采购打印机/).click();
  await button(page, '同意').click();
  await button(page, '填入“已核对，同意”').click();
  await button(page, '附上文件').click();
  await page
    .getByLabel('添加附件')
    .setInputFiles({ name: '比价.txt', mimeType: 'text/plain', buffer: Buffer.from('三家') });
  await expect(page.getByRole('link', { name: '比价.txt' })).toBeVisible();
  await confirm(page, '同意');
  await expect(page.getByRole('link', { name: '0 项待办' })).toBeVisible();

  // The notice's link still opens the task, now that it is done.
  await page.goto((await (await api('taker')).call('Notice/GetAll')).items[0].link);
  await expect(page.getByRole('list', { name: '审批进度' })).toContainText('已核对，同意比价.txt');
  await page.getByRole('link', { name: '审批单' }).click();
  const sheet = page.getByRole('article');
  await expect(sheet).toContainText(/事项审批单[^]*壹仟贰佰元零?伍角[^]*转交给测接[^]*已核对，同意/);
  await expectFinished(page);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('banner')).toBeHidden();
  const seal = /封印：([\da-f ]{17})/.exec(await sheet.innerText())![1]!;
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  expect(pdf.match(/\/MediaBox \[0 0 \d+/g)).toEqual([expect.stringMatching(/ 59[45]$/)]);

  await page.emulateMedia({ media: 'screen' });
  await page.getByRole('link', { name: '查看记录' }).click();
  await page.getByRole('link', { name: '完整流程' }).click();
  await expect(heading(page)).toHaveText('审批流程详情');
  await page.getByLabel('审批单上的封印').fill(seal);
  await expect(page.getByText(/^一致：/)).toBeVisible();
  await expectFinished(page);
});

test('an auditor learns which records were changed in the database', async () => {
  const DATA_DIR = copyOf('demo');
  const database = new PGlite(join(DATA_DIR, 'database'));
  const { rows } = await database.query<any>(`select id, code from donations where is_approved order by code limit 2`);
  await database.exec(`
    update donations set donator_name = '别人' where id = '${rows[0].id}';
    alter table audit_logs disable trigger user;
    update audit_logs set user_name = '别人' where host_id = '${rows[1].id}' and no = 2`);
  await database.close();
  expect(shanlu(['verify'], { DATA_DIR })).toEqual({
    status: 1,
    output: expect.stringMatching(
      `${rows[0].code}：捐赠人与审批时的内容不一致\n.*${rows[1].code}：第 2 条审批记录被改动过\n.*发现 2 处问题`,
    ),
  });
});

test("an overseer finds a leaver's returned request on a phone, and hands it over", async ({ open, api }) => {
  const admin = await api('admin');
  const person = { userName: 'leaver', surname: '测', name: '离', password: 'shanlu-demo', roleNames: ['员工'] };
  const user = await admin.call('User/Create', person);
  const [leaver, secretary] = [await api('leaver'), await api('secretary')];
  const { id } = await leaver.call('MatterAuditForm/Create', { matter: '未了之事', content: '说明' });
  await leaver.call('MatterAuditForm/StartAudit', { id });
  const { taskId } = await secretary.call('MatterAuditForm/GetStatus', { audit: id });
  await secretary.call('MatterAuditForm/Audit', { id, taskId, action: 'Back', opinion: '请补充' });
  await admin.call('User/Update', { ...(await admin.call('User/Get', { id: user.id })), isActive: false });

  const page = await open('secretary', '/audit/myAudit', PHONE);
  await expect(button(page, /^待指派/)).toBeInViewport({ ratio: 1 });
  await button(page, /^待指派/).click();
  await button(page, /^未了之事/).click();
  await expect(page.getByText('申请人已停用')).toBeVisible();
  await button(page.getByRole('group', { name: '操作' }), '交接').click();
  await pick(page, '交给', 'zyf', '赵一帆');
  await confirm(page, '交接');
  await expect(page.getByRole('list', { name: '审批进度' })).toContainText('由测离交给赵一帆');
});

test('the sheet of a request that was sent back gives the time of its last submission', async ({ open, api }) => {
  const [staff, secretary] = [await api('staff'), await api('secretary')];
  const { id } = await staff.call('MatterAuditForm/Create', { matter: '两次提交', content: '说明' });
  await staff.call('MatterAuditForm/StartAudit', { id });
  const { taskId } = await secretary.call('MatterAuditForm/GetStatus', { audit: id });
  await secretary.call('MatterAuditForm/Audit', { id, taskId, action: 'Back', opinion: '请补充' });
  await staff.call('MatterAuditForm/Audit', { id, action: 'Continue' });
  const page = await open('staff', '/welcome');
  // The sheet shows minutes, and the three events were within one, so each is given a year of its own.
  await page.route('**/MatterAuditForm/GetLogs*', async (route) => {
    const json = await (await route.fetch()).json();
    for (const [index, entry] of json.result.items.entries()) entry.time = `202${index}-03-01T01:00:00.000Z`;
    await route.fulfill({ json });
  });
  await page.goto(`/workbench/matter-audit/detail/${id}`);
  await page.getByRole('link', { name: '审批单' }).click();
  await expect(page.getByRole('row', { name: /提交时间/ })).toContainText('2022-03-01 09:00');
});
