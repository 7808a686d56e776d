import { describe, expect, test } from 'vitest';
import { enrolmentSheet } from '@/domain/people/enrolment';
import { readResidentId } from '@/domain/values/resident-id';
import {
  child,
  idNumber,
  MAPPING,
  pass,
  ROSTER_FILL,
  ROSTER_HEADER,
  rosterRows,
  withWrongCheck,
  workbook,
} from '../support/children';
import { projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { rowsOf } from '../support/samples';
import { registerOf, spoiltSamplesOf } from '../support/spoilt';

const { officer, secretary, staff, partner, rival, cast, byStaff } = await projectCast();
const projectId = await newProject(byStaff, 'Internal');
const send = (file: string | Buffer, more = {}, who = staff) =>
  who.upload(`${MAPPING}/Import`, { 名单: file }, { projectId, fill: ROSTER_FILL, ...more });
const preview = (file: string | Buffer, more = {}) => send(file, { preview: true, ...more });
const csv = (rows: unknown[][], separator = ',') => rows.map((row) => row.join(separator)).join('\r\n');
const outcomes = ({ rows }: any) => rows.map(({ rowNo, result, message }: any) => `${rowNo} ${result} ${message}`);

describe('a list reads the same', () => {
  const table = (rows: unknown[][]) =>
    `<table>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table>`;
  const withIds = (rows: any[][], wrap: (id: string) => string) =>
    rows.map((row, index) => (index ? row.with(2, wrap(row[2])) : row));
  const forms: Record<string, (rows: any[][]) => string | Buffer> = {
    xlsx: (rows) => workbook(rows),
    xls: (rows) => workbook(rows, 'biff8'),
    'UTF-8 with a BOM': (rows) => `\ufeff${csv(rows)}`,
    'UTF-16 with tabs': (rows) => Buffer.from(`\ufeff${csv(rows, '\t')}`, 'utf16le'),
    'an HTML table': table,
    'with a title, a total and a signature': (rows) =>
      workbook([['某某小学受助学生名单'], [], ...rows, ['合计', '2人'], ['填表人：龙老师']]),
    'with a broken formula for its serial numbers': (rows) =>
      csv(rows.map((row, index) => (index ? row.with(0, '#REF!') : row))),
    'with its columns reversed': (rows) => csv(rows.map((row) => row.toReversed())),
    'with numbers kept as text by a formula': (rows) => csv(withIds(rows, (id) => `"=""${id}"""`)),
    'with numbers kept as text by a tab': (rows) => csv(withIds(rows, (id) => `${id}\t`)),
    'with numbers spaced, after an apostrophe': (rows) =>
      workbook(withIds(rows, (id) => `'${id.replace(/^(.{6})(.{8})/, '$1 $2 ').toLowerCase()}`)),
    'with padded names, short nations and phones as numbers': ([header, ...rows]) =>
      workbook([
        header!,
        ...rows.map((row) => [row[0], row[1].replace(/^./, '$&　'), row[2], '苗', row[4], Number(row[5])]),
      ]),
  };

  test.each(Object.entries(forms))('as %s', async (name, save) => {
    const rows = rosterRows(2, `学生${Object.keys(forms).indexOf(name)}之`);
    expect(await send(save([ROSTER_HEADER, ...rows]))).toMatchObject({ totalCount: 2, counts: { Inserted: 2 } });
    for (const [, realName, idCardNo, nation, guardianName, guardianPhone] of rows) {
      const [person] = (await staff.call('Beneficiary/GetAll', { realName })).items;
      expect(person).toMatchObject({
        realName,
        guardianName,
        guardianPhone,
        consentBy: guardianName,
        birthDate: '2015-03-12',
        provinceId: '52',
        titles: { nation },
      });
      expect(await officer.call('Beneficiary/Reveal', { id: person.id, field: 'idCardNo' })).toBe(idCardNo);
    }
  });
});

test('bad rows are reported by their number, and nothing is written unless they are skipped', async () => {
  const rows = rosterRows(6, '有错');
  rows[1]![2] = rows[0]![2]!;
  rows[2]![2] = withWrongCheck(String(rows[2]![2]));
  rows[3]![2] = Number(String(rows[3]![2]).replace('X', '0'));
  rows[4]![4] = '';
  const file = workbook([ROSTER_HEADER, ...rows]);
  const report = await send(file);
  expect(report.imported).toBe(false);
  expect(outcomes(report)).toEqual([
    '3 Error 与第 2 行重复：证件号相同',
    '4 ValidationError 证件号的校验位不符，请对照证件核对',
    expect.stringMatching(/^5 DataConvertFailed 证件号的位数太多.*“文本”格式/),
    '6 ValidationError 未满 14 周岁，监护人不能为空',
  ]);
  expect((await send(file, { skipInvalid: true })).counts.Inserted).toBe(2);
  expect((await send(file, { skipInvalid: true })).counts).toMatchObject({ Inserted: 0, Exist: 2 });
});

test('a number whose last digits became zeros is caught, even where its check digit fits by chance', async () => {
  const damaged = Array.from(
    { length: 40 },
    (_, index) => `9901012015031${(index % 9) + 1}${Math.floor(index / 9)}000`,
  );
  const lucky = damaged.find((number) => readResidentId(number).value)!;
  const fileOf = (numbers: string[]) =>
    csv([ROSTER_HEADER, ...numbers.map((number) => rosterRows(1)[0]!.with(2, number))]);
  expect((await preview(fileOf(damaged))).counts.DataConvertFailed).toBe(40);
  expect((await preview(fileOf([lucky, '9.90101E+17']))).counts.DataConvertFailed).toBe(2);
  expect((await preview(fileOf([lucky]))).warnings).toEqual([expect.stringContaining('第 2 行的证件号以 000 结尾')]);
});

test('so is a card number', async () => {
  const file = csv([
    [...ROSTER_HEADER, '银行卡号'],
    [...rosterRows(1)[0]!, '6222000011112220000'],
  ]);
  expect(outcomes(await preview(file))).toEqual([expect.stringContaining('银行账号的位数太多')]);
});

test('consent is never presumed, and a sex that contradicts the number is an error', async () => {
  const [row] = rosterRows(1);
  expect(outcomes(await preview(csv([ROSTER_HEADER, row!]), { fill: ROSTER_FILL[0] }))).toEqual([
    expect.stringContaining('同意日期不能为空'),
  ]);
  expect(
    outcomes(
      await preview(
        csv([
          [...ROSTER_HEADER, '性别'],
          [...row!.with(2, idNumber(777)), '女'],
        ]),
      ),
    ),
  ).toEqual(['2 ValidationError 性别与证件号不符']);
});

test('someone who has a record joins a second project with it, but not by a partner that cannot see them', async () => {
  const [row] = rosterRows(1, '老生');
  const file = csv([ROSTER_HEADER, row!]);
  await send(file);
  const other = await newProject(cast, 'External');
  expect(outcomes(await send(file, { projectId: other }, partner))).toEqual([
    expect.stringMatching(/^2 Error 这个人已有档案，[^S]*$/),
  ]);
  await expect(send(file, { projectId: other }, rival)).rejects.toThrow(/^400 所选的项目不存在/);
  expect(outcomes(await send(csv([ROSTER_HEADER, row!.with(1, '别人')]), { projectId: other }))).toEqual([
    expect.stringContaining('姓名不一致'),
  ]);
  expect(await send(file, { projectId: other })).toMatchObject({
    imported: true,
    warnings: [expect.stringContaining('已有档案')],
  });
  expect((await staff.call('Beneficiary/GetAll', { realName: '老生' })).totalCount).toBe(1);
  expect((await staff.call(`${MAPPING}/GetAll`, { beneficiaryName: '老生' })).totalCount).toBe(2);
});

test('the template imports once it is filled in, a child with no papers too', async () => {
  const [header] = rowsOf(await staff.download(`${MAPPING}/DownloadTemplate`, { projectId }));
  const cells: any = {
    '*姓名': '无户口',
    证件类型: '无证件',
    性别: '女',
    出生日期: '2016/1/5',
    监护人: '奶奶',
    监护人电话: '19900030003',
    入选理由: '孤儿',
  };
  const file = workbook([header!, header!.map((label) => cells[label])]);
  expect((await send(file)).counts.Inserted).toBe(1);
  expect((await send(file)).counts.Exist).toBe(1);
  expect((await staff.call(`${MAPPING}/GetAll`, { keyword: 'whk' })).items).toMatchObject([
    { reason: '孤儿', sex: 'Female' },
  ]);
});

test('Import refuses what Create refuses', async () => {
  const sample = async () => child();
  const attempts = await spoiltSamplesOf(enrolmentSheet, sample, async (input) => {
    const { id } = await staff.call('Beneficiary/Create', input);
    await staff.call(`${MAPPING}/Create`, { ...input, projectId, beneficiaryId: id });
  });
  const { rows, warnings } = await preview(registerOf(enrolmentSheet, attempts), { fill: [] });
  // A word that is not known is left out of its row, with a warning.
  const named = [...warnings.join().matchAll(/第 (\d+) 行：/g)].map(([, rowNo]) => Number(rowNo));
  const stopped = new Set([...named, ...rows.map(({ rowNo }: any) => rowNo)]);
  expect(attempts.length).toBeGreaterThan(20);
  expect(attempts.filter((_attempt, index) => !stopped.has(index + 2)).map(({ change }) => change)).toEqual([{}]);
});

test('everyday words for a guardian are understood, and each unknown one is named', async () => {
  const relations = ['爷爷', '奶奶', '外婆', '父子', '邻居', '老师'];
  const rows = rosterRows(6, '称呼').map((row, index) => [...row, relations[index]]);
  const { sample, warnings } = await preview(csv([[...ROSTER_HEADER, '与学生的关系'], ...rows]));
  expect(sample.map(({ values }: any) => values.guardianRelation)).toEqual([
    '祖父母',
    '祖父母',
    '外祖父母',
    '父亲',
    '',
    '',
  ]);
  expect(warnings.join()).toMatch(/第 6 行：监护人关系“邻居”.*第 7 行：监护人关系“老师”/);
});

describe('a child is one person', () => {
  const HEADER = ['姓名', '证件类型', '身份证号', '性别', '出生日期', '监护人', '监护人电话'];
  const paperless = (name: string, guardian = '奶奶') => [
    name,
    '无证件',
    '',
    '男',
    '2015-03-12',
    guardian,
    '19900030003',
  ];
  const numbered = (name: string, no: number) => paperless(name).with(1, '').with(2, idNumber(no));
  const list = (...rows: string[][]) => csv([HEADER, ...rows]);
  const countOf = async (realName: string) => (await staff.call('Beneficiary/GetAll', { realName })).totalCount;

  test('when a later list brings their number', async () => {
    await send(list(paperless('补号')));
    expect((await send(list(numbered('补号', 9001)))).counts).toMatchObject({ Inserted: 0, Exist: 1 });
    const next = await send(list(numbered('补号', 9001)), { projectId: await newProject(byStaff, 'Internal') });
    expect([next.imported, await countOf('补号')]).toEqual([true, 1]);
  });

  test('when their record has gained a number, and the old list is sent again', async () => {
    await send(list(paperless('旧表')));
    const [{ id }] = (await staff.call('Beneficiary/GetAll', { realName: '旧表' })).items;
    const record = await staff.call('Beneficiary/Get', { id });
    await staff.call('Beneficiary/Update', { ...record, idType: 'IdCard', idCardNo: idNumber(9003) });
    expect((await send(list(paperless('旧表')))).counts).toMatchObject({ Inserted: 0, Exist: 1 });
  });

  test('when one list has them with a number and without, though two numbers are two people', async () => {
    for (const rows of [
      [paperless('两行'), numbered('两行', 9005)],
      [numbered('两行', 9005), paperless('两行')],
    ])
      expect(outcomes(await preview(list(...rows)))).toEqual([expect.stringMatching(/^3 Error 与第 2 行重复/)]);
    await send(list(paperless('同名')));
    expect(outcomes(await send(list(numbered('同名', 9007), numbered('同名', 9009))))).toEqual([
      expect.stringMatching(/^2 Exist/),
    ]);
    expect(await countOf('同名')).toBe(2);
  });

  test('when their guardian has changed, though a list may hold two of one name and birthday', async () => {
    await send(list(paperless('换人')));
    expect(outcomes(await send(list(paperless('换人', '叔叔'))))).toEqual([
      expect.stringMatching(/^2 Error 已有同名、同一天出生的人（.+），只是监护人不同/),
    ]);
    expect((await send(list(paperless('换人', '叔叔'), paperless('换人')))).counts).toMatchObject({
      Inserted: 1,
      Exist: 1,
    });
  });
});

test('a school that was voided takes no pupils, and is no namesake of the one that replaced it', async () => {
  const school = {
    beneficiaryType: 'School',
    schoolName: '重建小学',
    schoolType: 'Primary',
    regionName: '贵州省雷山县',
    contactName: '龙老师',
    contactPhone: '0855-0000000',
  };
  const file = csv([
    [...ROSTER_HEADER, '学校'],
    [...rosterRows(1, '转学')[0]!, '重建小学'],
  ]);
  const { id } = await staff.call('Beneficiary/Create', school);
  await staff.call('Beneficiary/StartAudit', { id });
  await pass(officer, 'Beneficiary', id);
  await secretary.call('Beneficiary/Void', { id, opinion: '登记有误' });
  expect((await preview(file)).warnings).toEqual([expect.stringContaining('“重建小学”在系统中找不到')]);
  const { id: schoolId } = await staff.call('Beneficiary/Create', school);
  expect((await send(file)).warnings).toEqual([]);
  expect((await staff.call('Beneficiary/GetAll', { realName: '转学' })).items).toMatchObject([{ schoolId }]);
});
