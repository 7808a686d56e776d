import { expect, test } from 'vitest';
import { hostAdmin, newFoundation } from '../support/foundation';
import { UNIT } from '../support/partners';

const foundation = await newFoundation();
const { admin } = foundation;
const valuesOf = async (key: string, who = admin): Promise<any[]> =>
  (await who.call('DataDictionary/GetDataDictionaryListByKey', { key })).items;
const unitWith = (more: object) => admin.call(`${UNIT}/Create`, { displayName: '机构', ...more });

test('a used dictionary value retires and still reads; an unused one goes', async () => {
  const [used, unused] = await valuesOf('ServiceField');
  const unit = await unitWith({ serviceFieldId: used.id });
  for (const { id } of [used, unused]) await admin.call('DataDictionaries/Delete', { id });
  await expect(admin.call('DataDictionary/Get', { id: unused.id })).rejects.toThrow(/^404/);
  expect(await admin.call('DataDictionary/GetDataDictionaryByKey', { key: used.key })).toMatchObject({
    isActive: false,
  });
  expect((await valuesOf('ServiceField')).map(({ id }) => id)).not.toContain(used.id);
  expect((await admin.call(`${UNIT}/Update`, { ...unit, address: '别处' })).titles.serviceFieldId).toBe('教育助学');
  for (const { id } of [used, (await valuesOf('Nation'))[0]])
    await expect(unitWith({ serviceFieldId: id })).rejects.toThrow(/^400 .*服务领域/);
});

test('dictionaries and their values have permissions of their own, and the tree keeps its shape', async () => {
  const grantedPermissions = ['', '.CreateValue'].map((action) => `Pages.DataDictionaries${action}`);
  await admin.call('Role/Create', { name: 'keeper', displayName: '字典员', grantedPermissions });
  const keeper = await foundation.hire('keeper', ['keeper']);
  const node = await admin.call('DataDictionary/Create', { displayName: '年级', key: 'Grade' });
  const value = await keeper.call('DataDictionary/Create', { displayName: '一年级', parentId: node.id });
  await expect(keeper.call('DataDictionary/Create', { displayName: '新字典' })).rejects.toThrow(/^403/);
  await expect(keeper.call('DataDictionary/Create', { displayName: '一年级', parentId: node.id })).rejects.toThrow(
    /^409/,
  );
  await expect(admin.call('DataDictionary/Create', { displayName: '上学期', parentId: value.id })).rejects.toThrow(
    /^400/,
  );
  await expect(admin.call('DataDictionary/Delete', { id: node.id })).rejects.toThrow(/^409 .*一年级/);
  expect((await admin.call('DataDictionary/GetAll', { parentKey: 'Grade' })).items).toMatchObject([{ id: value.id }]);
});

test('SyncToTenant adds what a tenant lacks, changes nothing that it has, and is for tenant 1 alone', async () => {
  const host = await hostAdmin();
  const key = `Crop${foundation.tenantId}`;
  const node = await host.call('DataDictionary/Create', { displayName: key, key });
  const add = (displayName: string) => host.call('DataDictionary/Create', { displayName, parentId: node.id });
  const sync = () => host.call('DataDictionary/SyncToTenant', { id: node.id, tenantId: foundation.tenantId });
  await add('水稻');
  expect(await sync()).toEqual({ tenantCount: 1, addedCount: 2 });
  await admin.call('DataDictionary/Update', { ...(await valuesOf(key))[0], displayName: '稻米' });
  await add('小麦');
  expect([(await sync()).addedCount, (await sync()).addedCount]).toEqual([1, 0]);
  expect((await valuesOf(key)).map(({ displayName }) => displayName)).toEqual(['稻米', '小麦']);
  await expect(admin.call('DataDictionary/SyncToTenant')).rejects.toThrow(/^403/);
});

test('all four levels are shipped', async () => {
  const totals = ['Province', 'City', 'Area', 'Town'].map(
    async (level) => (await admin.call(`${level}/GetAll`)).totalCount,
  );
  expect(await Promise.all(totals)).toEqual([31, 342, 2978, 41_352]);
  expect((await admin.call('City/GetAllList', { provinceId: '32', shortCode: 'sz' })).items).toMatchObject([
    { id: '3205', cityName: '苏州市', provinceId: '32' },
  ]);
});

test.each([
  ['gusu', '江苏省苏州市姑苏区'],
  ['东莞', '广东省东莞市'],
  ['江苏 苏州', '江苏省苏州市'],
  ['仙桃', '湖北省仙桃市'],
])('a search for %s finds %s first', async (keyword, name) => {
  expect((await admin.call('Region/GetByKeyword', { keyword })).items[0].name).toBe(name);
});

test('each code must lie within the one above, and the name comes from the codes', async () => {
  await expect(unitWith({ provinceId: '32', cityId: '4419' })).rejects.toThrow(
    '400 所在地区中的“东莞市”不是“江苏省”下的市',
  );
  await expect(unitWith({ cityId: '3205' })).rejects.toThrow(/缺少省/);
  const unit = await unitWith({ provinceId: '11', cityId: '1101', areaId: '110101', regionName: '别处' });
  expect(unit.regionName).toBe('北京市东城区');
  expect(await admin.call(`${UNIT}/Update`, { ...unit, regionName: '重庆市城口县' })).toMatchObject({
    cityId: '5002',
    areaId: '500229',
  });
});

test("a foundation's changes to divisions are its own, and records keep the name that they had", async () => {
  const place = { provinceId: '32', cityId: '3205', areaId: '320508' };
  const unit = await unitWith(place);
  await admin.call('Area/Update', { ...(await admin.call('Area/Get', { id: '320508' })), areaName: '古城区' });
  expect((await unitWith(place)).regionName).toBe('江苏省苏州市古城区');
  await admin.call('Area/Delete', { id: '320508' });
  await expect(unitWith(place)).rejects.toThrow(/已停用/);
  expect((await admin.call(`${UNIT}/Update`, { ...unit, address: '一号' })).regionName).toBe('江苏省苏州市姑苏区');

  await admin.call('Area/Create', { id: '320599', areaName: '工业园区', cityId: '3205' });
  await expect(admin.call('Area/Create', { id: '3205', areaName: '错', cityId: '3205' })).rejects.toThrow(
    /^400 .*6 位/,
  );
  const idsFor = async (who: typeof admin) =>
    (await who.call('Area/GetAllList', { cityId: '3205' })).items
      .map(({ id }: any) => id)
      .filter((id: string) => /3205(08|99)/.test(id));
  expect([await idsFor(admin), await idsFor((await newFoundation()).admin)]).toEqual([['320599'], ['320508']]);
});
