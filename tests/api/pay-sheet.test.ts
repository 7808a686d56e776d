import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { newFoundation } from '../support/foundation';

const foundation = await newFoundation();
const { admin } = foundation;
await foundation.hire('lin', [], { surname: '林', name: '示例' });
await foundation.hire('summer', [], { surname: 'Summer', name: 'Li' });

const upload = (month: string, content: string | Buffer, more = {}) =>
  admin.upload('PayrollOfSelf/Import', { 工资表: content }, { month, ...more });
const problemsOf = async (month: string, content: string | Buffer, more = {}) =>
  (await upload(month, content, { preview: true, ...more })).problems.map(({ message }: any) => message);
const stored = async (month: string) => (await admin.call('PayrollOfSelf/GetAll', { month, sorting: 'id' })).items;

test.each([
  '合计,,,9000,',
  '合计,2人,,9000,',
  ',,合计,9000,',
  '合计（大写）,玖仟元整,,9000,',
  ',合计人民币玖仟元,,9000,',
])('someone whose name or remark starts like a total is paid, and %s is not', async (total) => {
  const sheet = `序号,姓名,部门,应发,备注\n1,林示例,汇总核算组,5000,累计请假3天\n2,Summer Li,,4000,\n${total}`;
  expect(await upload('2026-01', sheet, { preview: true })).toMatchObject({
    problems: [],
    newCount: 2,
    grossMoney: 9000,
  });
});

test("a corrected sheet takes the employer's part away, and one without its column leaves it", async () => {
  const employersPart = async (sheet: string) => {
    await upload('2026-02', sheet);
    return (await stored('2026-02'))[0].socialSecurityMoney;
  };
  for (const none of ['0', '']) {
    expect(await employersPart('姓名,应发,单位社保\n林示例,5000,1200')).toBe(1200);
    expect(await employersPart('姓名,应发\n林示例,5100')).toBe(1200);
    expect(await employersPart(`姓名,应发,单位社保\n林示例,5000,${none}`)).toBeNull();
  }
});

test('the sheet of another month is refused, wherever it names its month', async () => {
  const [header, row] = ['姓名,应发,实发', '林示例,5000,5000'];
  const titled = (title: string) => `${title}\n${header}\n${row}`;
  const dated = (month: string) => `月份,${header}\n${month},${row}`;
  const others = [...['3月工资表', '三月份工资表'].map(titled), ...['2026-03', '3月', '3', '2025年11月'].map(dated)];
  for (const sheet of others)
    expect(await problemsOf('2026-11', sheet), sheet).toEqual([expect.stringContaining('所选的月份却是2026年11月')]);
  const own = [
    ...['十一月工资表', '11月工资（12月5日发放）', '2026年11月工资表（含3月补发）', '工资表'].map(titled),
    ...['2026-11', '202611', '2026/11/1', '11月', '11', '2026年十一月', ''].map(dated),
  ];
  for (const sheet of own) expect(await problemsOf('2026-11', sheet), sheet).toEqual([]);

  const year = xlsx.utils.book_new();
  for (const name of ['1月', '11月'])
    xlsx.utils.book_append_sheet(year, xlsx.utils.aoa_to_sheet([header.split(','), row.split(',')]), name);
  const file = xlsx.write(year, { type: 'buffer' });
  await expect(upload('2026-11', file)).rejects.toThrow('写的是1月');
  expect(await problemsOf('2026-11', file, { sheet: '11月' })).toEqual([]);
});

test('an export imports again, with deductions that it does not itemise', async () => {
  await upload('2026-04', '姓名,应发,个税,个人社保,其他扣款,实发,单位社保\n林示例,6000,3,900,50,5047,1500');
  const file = await admin.download('PayrollOfSelf/Export', { month: '2026-04' });
  expect(await upload('2026-04', file)).toMatchObject({ newCount: 0, changedCount: 0, existCount: 1 });
});

test('a total of deductions counts where the net pay bears it out', async () => {
  const netOf = async (sheet: string) => (await upload('2026-05', sheet, { preview: true })).netMoney;
  expect(await netOf('姓名,应发,扣款合计,实发\n林示例,6000,953,5047')).toBe(5047);
  // Taken off before the gross pay.
  expect(await netOf('姓名,基本工资,扣款,应发,个税,实发\n林示例,6200,200,6000,30,5970')).toBe(5970);
  expect(await netOf('姓名,应发,个税,扣款合计\n林示例,6000,30,30')).toBe(5970);
  expect(await problemsOf('2026-05', '姓名,应发,扣款\n林示例,6000,953')).toEqual([expect.stringContaining('实发')]);
});
