import type { Page } from '@playwright/test';
import { auditPhases } from '@/domain/terms/approval';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import { hostTypeOf, recordNamed } from '@/domain/records/declaration';
import { buttonOf, type Move } from '@/machines/paths/moves';
import { STANDARD, type Scenario } from '@/machines/paths/scenario';
import { CAST_PASSWORD, newWorld } from '../../model/approval/world';
import { Client } from '../../support/client';
import { completeSampleOf } from '../../support/samples';
import { button, confirm, DEMO_PASSWORD, expect, heading, signIn } from '../fixtures';
import type { Player } from './player';

async function press(page: Page, name: string) {
  const bar = page.getByRole('group', { name: '操作' });
  await expect(bar).toBeVisible();
  // Where the whole record may change, files are added under 编辑.
  const direct = button(bar, name).or(bar.getByRole('link', { name: name === '补充信息' ? /补充信息|编辑/ : name }));
  if ((await direct.count()) > 0) return direct.click();
  await button(bar, '更多').click();
  await page.getByRole('menuitem', { name }).click();
}

async function editInForm(page: Page, { type }: Move) {
  if (type === 'Update') await page.getByLabel('备注').fill(`改于 ${Date.now()}`);
  else {
    const name = `${Date.now()}.txt`;
    await page.getByLabel('添加附件').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from('补充') });
    await expect(page.getByRole('link', { name })).toBeVisible();
  }
  await button(page, /^保存/).click();
}

async function fillInDialog(page: Page, { type, to, task, toNode, allowResume }: Move, scenario: Scenario) {
  const dialog = page.getByRole('dialog');
  if (type === 'Reassign' && task) await dialog.getByLabel('原审批人').selectOption({ label: `测${task}` });
  if (to) {
    await dialog.getByRole('combobox', { name: /给/ }).fill(`测${to}`);
    await page
      .getByRole('option', { name: `测${to}` })
      .last()
      .click();
  }
  if (toNode !== undefined) await dialog.getByLabel('退回给').selectOption({ label: scenario.nodes[toNode]!.desc });
  // At the first node 直达 changes nothing, so it is not offered.
  if (allowResume && (await dialog.getByText(/^直达/).count()) > 0) await dialog.getByText(/^直达/).click();
  await confirm(page, buttonOf(type), type === 'StartAudit' || type === 'Delete' ? undefined : '意见');
}

/** Each person presses the buttons in a browser of their own. What has no button, refused attempts too, goes by the API. */
export const approvalPlayer: Player = async ({ url, newPage, scenario = STANDARD }) => {
  if (scenario !== STANDARD) await import('@/server/app/areas');
  const record = recordNamed(scenario.record.name);
  const visitor = new Client(url);
  const admin = await visitor.signIn('admin', DEMO_PASSWORD);
  async function secretary() {
    const userName = crypto.randomUUID();
    await admin.call('User/Create', {
      userName,
      surname: '测',
      name: '秘书长',
      password: CAST_PASSWORD,
      roleNames: ['秘书长'],
    });
    return visitor.signIn(userName, CAST_PASSWORD);
  }
  const reviewer = scenario === STANDARD ? undefined : await secretary();
  const world = await newWorld(
    {
      admin,
      signIn: ({ userName }) => visitor.signIn(userName, CAST_PASSWORD),
      sample: () => completeSampleOf(record, { admin }, reviewer),
    },
    scenario,
    record,
  );

  // Deactivation ends a person's sessions, and the world then signs them in afresh.
  const pages = new Map<Client, Page>();
  async function visit(name: string, path: string) {
    const client = await world.as(name);
    const known = pages.get(client);
    const page = known ?? (await newPage());
    await page.goto(path);
    if (!known) await signIn(page, name, CAST_PASSWORD);
    pages.set(client, page);
    return page;
  }

  return async () => {
    const filed = await world.newRecord();
    return async ({ move, result }) => {
      if (!move.by || result.refused) return expect(await filed.play(move)).toEqual(result);
      await filed.prepare(move);
      const page = await visit(move.by, linkTo(RECORD_PATH, hostTypeOf(record), filed.id));
      await press(page, buttonOf(move.type));
      await (move.type === 'Update' || move.type === 'Amend'
        ? editInForm(page, move)
        : fillInDialog(page, move, scenario));
      await expect(page).not.toHaveURL(/\/edit/);
      const isOutOfSight = result.phase === 'Deleted' || (move.type === 'HandOver' && result.phase === 'Draft');
      if (isOutOfSight) await expect(heading(page)).toHaveText(record.label);
      else await expect(heading(page).locator('+ *')).toHaveText(auditPhases[result.phase as 'Draft']);
      // An open page would read everything again at each later step.
      await page.goto('about:blank');
      filed.note(move);
      expect(await filed.observe()).toEqual(result);
    };
  };
};
