import { expect, test } from 'vitest';
import { newFoundation, PLATFORM } from '../support/foundation';
import { applicationBy, invite, passAll, redeem, UNIT } from '../support/partners';
import { rowsOf } from '../support/samples';
import { runtime } from '../support/server';

const foundation = await newFoundation();
const admin = foundation.admin.with(PLATFORM);
const partner = await foundation.hire('partner', ['伙伴'], {
  organizationUnitIds: [await foundation.addPartnerUnit()],
});
const [han] = (await admin.call('DataDictionary/GetDataDictionaryListByKey', { key: 'Nation' })).items;

const design = (fields: object[], more = {}) => admin.call('CustomForm/Create', { name: '调查', fields, ...more });
const fill = ({ id }: any, values: object, who = admin) =>
  who.call('CustomFormAnswer/Create', { title: '答卷', answers: { formId: id, values } });

const EVERY_TYPE = [
  { key: 'text', label: '名称', type: 'Text', required: true },
  { key: 'number', label: '人数', type: 'Number' },
  { key: 'money', label: '预算', type: 'Money' },
  { key: 'date', label: '成立日', type: 'Date' },
  { key: 'own', label: '需求', type: 'Choices', options: ['筹款', '传播'] },
  { key: 'pay', label: '方式', type: 'Choice', source: 'Enum', sourceName: 'PayType' },
  { key: 'nation', label: '民族', type: 'Choice', source: 'DataDictionary', sourceName: 'Nation' },
  { key: 'who', label: '对接人', type: 'Choice', source: 'Api', sourceName: 'user' },
  { key: 'place', label: '地区', type: 'Region' },
  { key: 'files', label: '材料', type: 'Files' },
  { key: 'story', label: '故事', type: 'RichText' },
  {
    key: 'lines',
    label: '明细',
    type: 'Lines',
    columns: [
      { key: 'item', label: '事项', type: 'Text', required: true },
      { key: 'cost', label: '金额', type: 'Money' },
    ],
  },
];
const everyType = await design(EVERY_TYPE);

test('every type of question is read as people type it, listed and exported', async () => {
  const { items: files } = await admin.upload('Attachment/UploadToTemp', { '预算.txt': '内容' });
  const saved = await fill(everyType, {
    text: '=1+1',
    number: '１２。５',
    money: '1,200.5',
    date: '2026年1月5日',
    own: ['传播'],
    pay: 'Cash',
    nation: han.id,
    who: admin.id,
    place: { codes: ['32', '3205'], name: '假名' },
    files: [{ id: files[0].id, fileName: '假名' }],
    story: '<p onclick="x()">好</p><script>x()</script>',
    lines: [{ item: '书', cost: '3' }, {}],
    unasked: '多余',
  });
  const texts = {
    text: '=1+1',
    number: '12.5',
    money: '¥1,200.50',
    date: '2026-01-05',
    own: '传播',
    pay: '现金',
    nation: '汉族',
    who: '系统管理员',
    place: '江苏省苏州市',
    files: '预算.txt',
    story: '好',
    lines: '书 ¥3.00',
  };
  expect(saved.answers.texts).toEqual(texts);
  expect(saved.answers.values).toMatchObject({ money: 1200.5, story: '<p>好</p>', lines: [{ item: '书', cost: 3 }] });
  expect(await admin.call('CustomFormAnswer/Update', saved)).toEqual(saved);
  expect(await admin.call('CustomFormAnswer/GetByForm', { id: everyType.id, keyword: '苏州' })).toMatchObject({
    totalCount: 1,
    items: [{ texts }],
  });
  const [header, row] = rowsOf(await admin.download('CustomFormAnswer/ExportByForm', { id: everyType.id }));
  expect([header!.slice(1, 4), row!.slice(1, 4)]).toEqual([
    ['名称', '人数', '预算'],
    ['=1+1', 12.5, 1200.5],
  ]);

  await admin.call('DataDictionary/Delete', { id: han.id });
  expect(await admin.call('DataDictionary/Get', { id: han.id })).toMatchObject({ isActive: false });
  const corrected = await admin.call('CustomFormAnswer/Update', {
    ...saved,
    answers: { ...saved.answers, values: { ...saved.answers.values, text: '改' } },
  });
  expect(corrected.answers.texts).toEqual({ ...texts, text: '改' });
});

test.each([
  [{ text: ' ' }, '名称不能为空'],
  [{ money: '1.234' }, '预算'],
  [{ date: '2026-02-30' }, '成立日'],
  [{ own: ['别的'] }, '需求里有不在选项中'],
  [{ pay: 'constructor' }, '方式里有不在选项中'],
  [{ nation: 'x' }, '民族里有不在选项中'],
  [{ who: 999_999_999 }, '对接人里有不在选项中'],
  [{ place: { codes: ['32', '4419'] } }, '地区中的“东莞市”'],
  [{ files: [{ id: '00000000-0000-0000-0000-000000000000' }] }, '材料里有文件'],
  [{ lines: [{ cost: 1 }] }, '明细第 1 行：事项不能为空'],
  [{ text: { a: 1 } }, '名称的格式不正确'],
])('the server refuses the answer %j', async (values, message) => {
  await expect(fill(everyType, { text: '有', ...values })).rejects.toThrow(`400 ${message}`);
});

test.each([
  [[{ key: 'a', label: '甲', type: 'Choice' }], {}, '至少需要一个选项'],
  [[EVERY_TYPE[0], { ...EVERY_TYPE[0], label: '另一个' }], {}, '不止一次'],
  [[{ key: 'a', label: '甲', type: 'Choice', source: 'Enum', sourceName: 'Nope' }], {}, '来源不存在'],
  [[EVERY_TYPE[7]], { isOpenToPartners: true }, '内部的记录'],
  [[EVERY_TYPE[7]], { formType: 'PartnerApply' }, '内部的记录'],
])('the design %j %j is refused', async (fields, more, message) => {
  await expect(design(fields as object[], more)).rejects.toThrow(message);
});

test('answers keep the version that they were given to, and the list has the columns of every version', async () => {
  const form = await design([{ key: 'a', label: '旧问题', type: 'Text' }]);
  const old = await fill(form, { a: '旧答案' });
  expect(
    await admin.call('CustomForm/Update', {
      ...form,
      fields: [{ key: 'b', label: '新问题', type: 'Text', required: true }],
    }),
  ).toMatchObject({ formVersion: 2 });
  await fill(form, { b: '新答案' });
  expect((await admin.call('CustomFormAnswer/Update', { ...old, title: '改名' })).answers).toEqual(old.answers);
  expect(await admin.call('CustomFormAnswer/GetByForm', { id: form.id })).toMatchObject({
    columns: [{ label: '新问题' }, { label: '旧问题' }],
    items: [
      { formVersion: 2, texts: { b: '新答案' } },
      { formVersion: 1, texts: { a: '旧答案' } },
    ],
  });
  await expect(admin.call('CustomForm/Delete', { id: form.id })).rejects.toThrow(/^409 .*2 份/);
  expect(await admin.call('CustomForm/Copy', { id: form.id })).toMatchObject({
    name: '调查（副本）',
    formVersion: 1,
    isActive: false,
  });
});

test('a partner fills in only the forms that are open to it, and sees only its own answers', async () => {
  const open = await design([EVERY_TYPE[0]!], { isOpenToPartners: true });
  expect((await partner.call('CustomForm/GetFillable')).items).toMatchObject([{ formId: open.id }]);
  await expect(fill(everyType, { text: '有' }, partner)).rejects.toThrow(/不存在/);
  await fill(open, { text: '基金会的' });
  await fill(open, { text: '伙伴的' }, partner);
  expect((await partner.call('CustomFormAnswer/GetByForm', { id: open.id })).items).toMatchObject([
    { texts: { text: '伙伴的' } },
  ]);
});

test("the application's form is required of applicants, shown to reviewers with its files, and sealed", async () => {
  const [officer, secretary] = [
    await foundation.hire('officer', ['项目官员']),
    await foundation.hire('secretary', ['秘书长']),
  ];
  const { items: fields } = await admin.call('CustomForm/GetDefaultFields', { formType: 'PartnerApply' });
  const form = await admin.call('CustomForm/CopyExistForm', {
    id: (await design(fields)).id,
    hostType: 'PartnerApply',
  });
  expect(await admin.call('CustomForm/GetCustomFormId', { hostType: 'PartnerApply' })).toBe(form.id);
  await expect(design(fields, { formType: 'PartnerApply' })).rejects.toThrow(/^409 .*正在使用/);

  const applicant = await redeem((await invite(foundation)).inviteCode);
  const input = await applicationBy(applicant);
  await expect(applicant.call(`${UNIT}/Apply`, input)).rejects.toThrow('400 全职员工人数不能为空');
  const { items: auditReport } = await applicant.upload('Attachment/UploadToTemp', { '审计.txt': '无保留意见' });
  const { id } = await applicant.call(`${UNIT}/Apply`, {
    ...input,
    answers: { formId: form.id, values: { staffCount: 6, auditReport } },
  });
  for (const reader of [officer, applicant])
    expect(String(await reader.download('Attachment/Download', { id: auditReport[0].id }))).toBe('无保留意见');
  await passAll('OrganizationApply', id, officer, secretary);
  expect((await admin.call('CustomFormAnswer/GetByForm', { id: form.id })).items).toMatchObject([
    { id, texts: { staffCount: '6' } },
  ]);

  const problem = async () => (await officer.call('OrganizationApply/GetStatus', { audit: id })).seal.problem;
  expect(await problem()).toBeNull();
  await runtime.database.asSystem((tx) =>
    tx.execute(
      `update partner_applications set answers = jsonb_set(answers, '{values,staffCount}', '60') where id = '${id}'`,
    ),
  );
  expect(await problem()).toContain('申请表的答案与审批时的内容不一致');
});

test.each([
  ['volunteer', 'Volunteer', { name: '闻人示例', phoneNumber: '19900077021' }],
  ['donor', 'Donor', { name: '闻人示例' }],
])('an erased %s leaves the answers that picked them', async (sourceName, service, person) => {
  const { id } = await admin.call(`${service}/Create`, person);
  const form = await design([
    { key: 'who', label: '回访对象', type: 'Choice', source: 'Api', sourceName },
    { key: 'note', label: '情况', type: 'Text' },
  ]);
  const answer = await fill(form, { who: id, note: '闻人示例搬家了' });
  expect((await admin.call(`${service}/Erase`, { id, name: person.name })).remaining).toEqual([]);
  const { answers } = await admin.call('CustomFormAnswer/Get', { id: answer.id });
  expect(answers.texts).toEqual({ who: '已匿名', note: '已匿名搬家了' });
  expect(JSON.stringify(await admin.call('CustomFormAnswer/GetHistory', { id: answer.id }))).not.toContain('闻人');
});
