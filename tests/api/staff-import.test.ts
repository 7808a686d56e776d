import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import type { Client } from '../support/client';
import { newFoundation, PASSWORD } from '../support/foundation';

const foundation = await newFoundation();
const { admin } = foundation;
const departmentIds = await Promise.all(
  ['财务部', '研究、倡导部', '一组'].map(
    async (displayName) => (await admin.call('Department/Create', { displayName })).id,
  ),
);
await admin.call('Department/Create', { displayName: '一组', parentId: departmentIds[0] });
const send = (lines: string[], options = {}, who: Client = admin) =>
  who.upload('User/Import', { '同事.csv': lines.join('\n') }, options);
const imported = async ({ reportName }: any) =>
  (await admin.call('User/GetAll', { reportName, sorting: 'id asc' })).items;
const countOf = async (service: string) => (await admin.call(`${service}/GetAll`)).totalCount;

test('a staff list becomes users with no password, and sending it again adds nobody', async () => {
  const list = [
    '2026 年员工花名册（虚构）',
    '序号,员工姓名,用户名,手机号码,电子邮箱,所属部门,角色,初始密码',
    `1,张　三,ZhangSan,139 0000 0001,zhang@example.org,财务部；研究、倡导部,财务、项目官员,${PASSWORD}`,
    '2,欧阳明,无,13900000002,-,传播部,/,',
    '3,李四,,,li-si@example.org,财务部/传播部,管理员 网站编辑,',
  ];
  const before = [await countOf('User'), await countOf('Department')];
  expect(await send(list, { preview: true })).toMatchObject({
    unknown: [{ label: '部门', name: '传播部' }],
    rows: [4, 5].map((rowNo) => ({ rowNo, result: 'NotFound', message: '没有“传播部”这个部门' })),
  });
  const preview = await send(list, { preview: true, createUnknown: true });
  expect(preview).toMatchObject({ counts: { Inserted: 3 }, warnings: [expect.stringContaining('密码不会导入')] });
  expect(JSON.stringify(preview)).not.toContain(PASSWORD);
  expect([await countOf('User'), await countOf('Department')]).toEqual(before);

  const report = await send(list, { createUnknown: true });
  const newcomer = { hasPassword: false, isActive: true };
  expect(await imported(report)).toMatchObject([
    {
      ...newcomer,
      surname: '张',
      name: '三',
      userName: 'ZhangSan',
      phoneNumber: '13900000001',
      roleNames: ['财务', '项目官员'],
      departmentIds: departmentIds.slice(0, 2),
    },
    { ...newcomer, surname: '欧阳', name: '明', userName: '13900000002', roleNames: ['员工'] },
    {
      ...newcomer,
      userName: 'li-si@example.org',
      roleNames: ['Admin', '网站编辑'],
      departmentIds: [departmentIds[0], expect.any(String)],
    },
  ]);
  await expect(foundation.visitor.signIn('zhangsan', PASSWORD)).rejects.toThrow(/^401/);
  expect((await admin.call('SecurityLog/GetAll', { keyword: '欧阳明' })).items).toMatchObject([
    { detail: expect.stringContaining('新建账号；增加角色：员工') },
  ]);
  expect(await admin.call('User/GetImportResult', { reportName: report.reportName })).toMatchObject({ imported: true });
  expect(await send(list)).toMatchObject({ imported: false, counts: { Exist: 3 } });
});

test('each row that the form would refuse is named, and so is someone who has left', async () => {
  const list = [
    '姓名,账号,邮箱,部门,角色,状态',
    '王五,wang,wang@example.org,,,在职',
    '王六,WANG,,,,',
    '王七,wang7,Wang@example.org,,,',
    '冒名,admin,,,,',
    '赵一,,,,,',
    '赵二,zhao 2,,,,',
    '赵三,zhao3,,一组,,',
    '赵四,zhao4,,,会计,',
    '赵五,zhao5,,旧部门,,已离职',
    '赵,zhao6,,,,',
    '赵七,zhao7,,,伙伴,',
  ];
  const refused = await send(list);
  expect([refused.imported, refused.unknown]).toEqual([false, []]);
  expect(refused.rows.map(({ message }: any) => message)).toEqual(
    [
      '已由王五使用',
      '已由王五使用',
      '已由系统管理员使用',
      '至少要填一项',
      '不能含有空格',
      '有几个部门',
      '没有“会计”',
      '已离职',
      '名不能为空',
      '伙伴机构成员的角色',
    ].map((words) => expect.stringContaining(words)),
  );
  expect(await imported(await send(list, { skipInvalid: true }))).toMatchObject([{ userName: 'wang' }]);
  await expect(send(['姓名', ...Array(301).fill('张三')])).rejects.toThrow(/^400 一次最多导入 300 人/);
  await expect(send(['账号,角色', 'qian,员工', 'zhou,员工'])).rejects.toThrow(/^400 .*找不到“姓名”列/);
});

test('nobody grants by import a role that they could not grant by the form', async () => {
  async function holder(name: string, ...actions: string[]) {
    const grantedPermissions = ['Pages.Users', ...actions.map((action) => `Pages.Users.${action}`)];
    await admin.call('Role/Create', { name, displayName: name, grantedPermissions });
    return foundation.hire(name, [name, '员工']);
  }
  const [hr, reader] = [await holder('hr', 'Import', 'Create'), await holder('reader', 'Import')];
  const list = (role: string) => ['姓名,账号,角色', '孙一,sun1,员工', `孙二,sun2,${role}`];
  for (const role of ['管理员', 'admin', '员工、财务'])
    await expect(send(list(role), { skipInvalid: true }, hr)).rejects.toThrow(/^403 第 3 行：角色.*拥有您没有的权限/);
  await expect(send(list(''), { fill: ['roles:Admin'] }, hr)).rejects.toThrow(/^403 第 3 行/);
  await expect(send(list('员工'), {}, reader)).rejects.toThrow(/^403/);
  const report = await send(list('hr'), {}, hr);
  expect([report.counts.Inserted, await imported(report)]).toEqual([2, []]);
});

test('the template has no password, and imports once it is filled in', async () => {
  const book = xlsx.read(await admin.download('User/DownloadTemplate'));
  const sheet = book.Sheets[book.SheetNames[0]!]!;
  expect(xlsx.utils.sheet_to_json(sheet, { header: 1 })).toEqual([
    ['*姓名', '账号', '邮箱', '手机', '部门', '角色', '状态'],
  ]);
  xlsx.utils.sheet_add_aoa(sheet, [['周一', null, null, 13_900_000_011, null, '财务\n员工']], { origin: 'A2' });
  const report = await admin.upload('User/Import', { 'a.xlsx': xlsx.write(book, { type: 'buffer' }) });
  expect(await imported(report)).toMatchObject([{ userName: '13900000011', roleNames: ['财务', '员工'] }]);
});
