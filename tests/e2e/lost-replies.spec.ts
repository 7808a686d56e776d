import type { Page, Request } from '@playwright/test';
import { button, decide, expect, test } from './fixtures';

const [MATTER, FORM] = ['MatterAuditForm', '/workbench/matter-audit/create'];
const matter = (page: Page) => page.getByRole('textbox', { name: '事项' });
const amount = (page: Page) => page.getByLabel('金额');

/** Fills the form in and saves it. The server makes the record unless `arrives` is false, and the page hears nothing. */
async function saveUnheard(page: Page, title: string, arrives = true) {
  page.on('dialog', (dialog) => void dialog.accept());
  await matter(page).fill(title);
  await amount(page).fill('10');
  await page.route(`**/${MATTER}/Create`, async (route) => {
    if (arrives) await route.fetch();
    await route.abort();
  });
  await button(page, '保存草稿').click();
  await expect(page.getByText('网络连接失败')).toBeVisible();
  await page.unroute(`**/${MATTER}/Create`);
}

async function save(page: Page) {
  await button(page, '保存草稿').click();
  await page.waitForURL(/detail/);
}

const amountsOf = async (client: any, keyword: string) =>
  (await client.call(`${MATTER}/GetAll`, { keyword })).items.map(({ money }: any) => money);

for (const arrives of [true, false])
  test(`a form that is corrected after its save ${arrives ? 'lost its reply' : 'never arrived'} makes one record`, async ({
    open,
    api,
  }) => {
    const [page, title] = [await open('chair', FORM), `改后再存 ${arrives}`];
    await saveUnheard(page, title, arrives);
    await amount(page).fill('20');
    await save(page);
    expect(await amountsOf(await api('chair'), title)).toEqual([20]);
  });

test('a correction is saved though two saves went unheard, and the first of them made the record', async ({
  open,
  api,
}) => {
  const page = await open('chair', FORM);
  await matter(page).fill('两次没有回音');
  const held: Request[] = [];
  await page.route(`**/${MATTER}/Create`, (route) => (held.push(route.request()), route.abort()));
  for (const [index, money] of ['10', '20'].entries()) {
    await amount(page).fill(money);
    await button(page, '保存草稿').click();
    await expect.poll(() => held).toHaveLength(index + 1);
    await expect(page.getByText('网络连接失败')).toBeVisible();
  }
  await page.unroute(`**/${MATTER}/Create`);
  expect((await page.request.fetch(held[0]!)).ok()).toBe(true);
  await save(page);
  expect(await amountsOf(await api('chair'), '两次没有回音')).toEqual([20]);
});

test('typing whose save never arrived comes back after a reload, and makes one record', async ({ open, api }) => {
  const page = await open('chair', FORM);
  await saveUnheard(page, '没有送到', false);
  await page.reload();
  await expect(matter(page)).toHaveValue('没有送到');
  await save(page);
  expect(await amountsOf(await api('chair'), '没有送到')).toEqual([10]);
});

test('typing that became a record is not offered again on another device, and the next form is a new record', async ({
  open,
  api,
}) => {
  const first = await open('chair', FORM);
  const stored = first.waitForResponse((reply) => reply.request().postData()?.includes('unanswered') === true);
  await saveUnheard(first, '别处再开');
  await stored;
  const page = await open('chair', FORM);
  await expect(page.getByText(/已经保存成功（SX-/)).toBeVisible();
  await expect(matter(page)).toHaveValue('');
  await matter(page).fill('别处再开的下一条');
  await amount(page).fill('30');
  await save(page);
  expect(await amountsOf(await api('chair'), '别处再开')).toEqual([30, 10]);
});

test("a correction outlasts a reload, in the record's own form", async ({ open, api }) => {
  const page = await open('chair', FORM);
  await saveUnheard(page, '刷新后改');
  await amount(page).fill('20');
  await page.reload();
  await page.getByRole('link', { name: '继续修改' }).click();
  await expect(matter(page)).toHaveValue('刷新后改');
  await save(page);
  expect(await amountsOf(await api('chair'), '刷新后改')).toEqual([20]);
});

test('a form whose unheard record was deleted makes a new one', async ({ open, api }) => {
  const [page, chair] = [await open('chair', FORM), await api('chair')];
  await saveUnheard(page, '删了再存');
  const { items } = await chair.call(`${MATTER}/GetAll`, { keyword: '删了再存' });
  await chair.call(`${MATTER}/Delete`, { id: items[0].id });
  await save(page);
  expect(await amountsOf(chair, '删了再存')).toEqual([10]);
});

test('a second tab that goes on from the same typing makes a record of its own', async ({ open, api }) => {
  const first = await open('chair', FORM);
  await amount(first).fill('10');
  await matter(first).fill('两个页签');
  await first.waitForResponse((reply) => reply.request().postData()?.includes('两个页签') === true);
  const second = await open('chair', FORM);
  await expect(matter(second)).toHaveValue('两个页签');
  await save(first);
  await amount(second).fill('20');
  await save(second);
  expect(await amountsOf(await api('chair'), '两个页签')).toEqual([20, 10]);
});

for (const isFirstSavedFirst of [true, false])
  test(`two tabs that go on from one unanswered save keep their own records, the ${isFirstSavedFirst ? 'first' : 'second'} saving first`, async ({
    open,
    api,
  }) => {
    const [first, title] = [await open('chair', FORM), `各存各的 ${isFirstSavedFirst}`];
    const stored = first.waitForResponse((reply) => reply.request().postData()?.includes('unanswered') === true);
    await saveUnheard(first, title, false);
    await stored;
    const second = await open('chair', FORM);
    await expect(matter(second)).toHaveValue(title);
    await amount(second).fill('20');
    if (isFirstSavedFirst) {
      await save(first);
      await button(second, '保存草稿').click();
      await expect(second.getByText('再次保存会另建一条')).toBeVisible();
    }
    await save(second);
    if (!isFirstSavedFirst) await save(first);
    expect(await amountsOf(await api('chair'), title)).toEqual(isFirstSavedFirst ? [20, 10] : [10, 20]);
  });

test('a correction to an unheard record that has been submitted since is refused, and stays in the form', async ({
  open,
  api,
}) => {
  const [page, chair] = [await open('chair', FORM), await api('chair')];
  await page.getByRole('textbox', { name: '说明' }).fill('已另行提交');
  await saveUnheard(page, '提交后再存');
  const { items } = await chair.call(`${MATTER}/GetAll`, { keyword: '提交后再存' });
  await chair.call(`${MATTER}/StartAudit`, { id: items[0].id });
  await amount(page).fill('20');
  await button(page, '保存草稿').click();
  await expect(page.getByRole('alert').filter({ hasText: '审批中' })).toBeVisible();
  await expect(amount(page)).toHaveValue('20.00');
  expect(await amountsOf(chair, '提交后再存')).toEqual([10]);
});

test('a form that is corrected and submitted after its save lost its reply sends one record for approval', async ({
  open,
  api,
}) => {
  const [page, chair] = [await open('chair', FORM), await api('chair')];
  await page.getByRole('textbox', { name: '说明' }).fill('改后提交');
  await saveUnheard(page, '改后提交');
  await amount(page).fill('20');
  await decide(page, '提交审批');
  await expect(page.getByText('审批中').first()).toBeVisible();
  const { items } = await chair.call(`${MATTER}/GetAll`, { keyword: '改后提交' });
  expect(items).toMatchObject([{ money: 20, auditPhase: 'Reviewing' }]);
});
