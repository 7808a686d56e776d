import { expect, test } from 'vitest';
import { DONATION, gift, MATTER, newFoundation } from '../support/foundation';

test('search finds menus and records by Chinese, pinyin, initials and code, as far as the caller may see', async () => {
  const foundation = await newFoundation();
  const { admin } = foundation;
  const staff = await foundation.hire('staff', ['员工']);
  const donation = await admin.call(`${DONATION}/Create`, gift({ donatorName: '捐赠达人' }));
  await staff.call(`${MATTER}/Create`, { matter: '捐赠协议用印' });
  const servicesFor = async (who: typeof admin, keyword: string) =>
    (await who.call('Search/GetAll', { keyword })).records.map(({ service }: any) => service);

  for (const keyword of ['捐赠达', 'juanzengda', 'jzdr', donation.code])
    expect(await servicesFor(admin, keyword)).toEqual([DONATION]);
  expect((await admin.call('Search/GetAll', { keyword: 'jzsr' })).pages).toContain('Pages.DonationIncome');
  expect(await staff.call('Search/GetAll', { keyword: '捐赠' })).toMatchObject({
    pages: [],
    records: [{ service: MATTER }],
  });
  expect(await servicesFor((await newFoundation()).admin, '捐赠达')).toEqual([]);

  const finance = await foundation.hire('finance', ['财务']);
  const actionsFor = async (who: typeof admin, keyword: string) =>
    (await who.call('Search/GetAll', { keyword })).actions.map(({ title }: any) => title);
  const found = { 明细账: '明细账', MXZ: '明细账', jiezhang: '结账', dfk: '待付款', yusuan: '项目预算与收支' };
  for (const [keyword, title] of Object.entries(found)) {
    expect(await actionsFor(finance, keyword)).toContain(title);
    expect(await actionsFor(staff, keyword)).toEqual([]);
  }
  expect(await actionsFor(staff, 'xinjianbaoxiao')).toEqual(['新建报销']);
  expect((await staff.call('Search/GetAll', { keyword: 'wuzi' })).pages).toHaveLength(3);
});
