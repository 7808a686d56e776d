import { readFileSync } from 'node:fs';
import { Client } from '../support/client';
import { startIdentityServer } from '../support/identity-server';
import { freePort } from '../support/ports';
import { button, copyOf, DEMO_PASSWORD, expect, heading, test } from './fixtures';

test('someone signs in and out through a separate identity server', async ({ browser, serve }) => {
  const PORT = String(await freePort());
  const { issuer, ended, close } = await startIdentityServer(`http://localhost:${PORT}`);
  const { url } = await serve({
    PORT,
    DATA_DIR: copyOf('empty'),
    OIDC_ISSUER: issuer,
    OIDC_CLIENT_ID: 'foundation-app',
  });
  const page = await browser.newPage({ baseURL: url });
  async function enter(name: string) {
    await page.getByLabel('工号').fill(name);
    await button(page, '进入').click();
  }

  await page.goto('/ou/users');
  await enter('admin');
  await expect(heading(page)).toHaveText('用户');
  await expect(page.getByRole('link', { name: '系统管理员' })).toBeVisible();
  const stored = await page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes('.user:'))![1]);
  const session = new Client(url, JSON.parse(stored).access_token);
  await session.call('Session/Check');

  await button(page, '系统管理员').click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await button(page, '退出统一认证').click();
  await enter('stranger');
  await expect(page.getByText('善录里还没有“stranger”这个用户，请管理员先添加')).toBeVisible();
  expect(ended).toEqual(['id-admin']);
  await expect(session.call('Session/Check')).rejects.toThrow(/^401/);
  await page.close();
  close();
});

test("ASP.NET Boilerplate's own client reads, writes and shows a validation error", async ({ page }) => {
  await page.goto('/healthz');
  const ABP = 'node_modules/abp-web-resources/Abp/Framework/scripts';
  // Evaluated, since the server's content security policy allows no added script.
  for (const path of ['node_modules/jquery/dist/jquery.js', `${ABP}/abp.js`, `${ABP}/libs/abp.jquery.js`])
    await page.evaluate(`${readFileSync(path, 'utf8')}\n;null`);

  const seen = await page.evaluate(async (password) => {
    const { abp } = window as any;
    const shown: string[][] = [];
    abp.message.error = (details: string, message: string) => shown.push([message, details]);
    const post = (url: string, body: object) => abp.ajax({ url, data: JSON.stringify(body) });
    const { accessToken } = await post('/api/TokenAuth/Authenticate', { userNameOrEmailAddress: 'staff', password });
    abp.ajax.defaultOpts.headers.Authorization = `Bearer ${accessToken}`;

    const service = '/api/services/app/MatterAuditForm';
    const made = await post(`${service}/Create`, { matter: 'ABP 客户端', money: 12.5 });
    const query = abp.utils.buildQueryString([
      { name: 'Matter', value: 'ABP 客户端' },
      { name: 'MaxResultCount', value: 5 },
    ]);
    const list = await abp.ajax({ url: `${service}/GetAll${query}`, type: 'GET' });
    const refusal = await post(`${service}/Create`, { matter: '错', money: 'abc' }).catch((error: unknown) => error);
    await abp.ajax({ url: `${service}/Delete?Id=${made.id}`, type: 'DELETE' });
    return { made, list, refusal, shown };
  }, DEMO_PASSWORD);

  expect(seen.list).toMatchObject({ totalCount: 1, items: [{ id: seen.made.id, money: 12.5 }] });
  expect(seen.refusal.validationErrors).toEqual([{ message: '金额只能是数字和小数点', members: ['money'] }]);
  expect(seen.shown).toEqual([['请求参数未能通过验证', '金额只能是数字和小数点']]);
});
