import * as xlsx from '@e965/xlsx';
import { afterAll, expect, test } from 'vitest';
import { verifyBooks } from '@/server/finance/reports/verify';
import { rolledBack } from '@/server/platform/database/rows';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { expectBalanced, statementIn, trialIn } from '../support/accounting';
import { PLATFORM_SETTLEMENT } from '../support/bills';
import { expectAnnualReport, expectRatios, playYear, TRIAL } from '../support/books-year';
import { REFUND } from '../support/finance-samples';
import { DONATION, PLATFORM } from '../support/foundation';
import { on } from '../support/project-cast';
import { rowsOf } from '../support/samples';
import { clock, runtime } from '../support/server';
import { problemsIn } from '../support/tables';

afterAll(() => void (clock.time = null));

const [MANUAL, RELEASE] = ['ManualVoucher', 'FundRelease'];

/** The rows that are not blank, in these columns. */
const filled = (figures: Record<string, number[]>, from: number, to?: number) =>
  Object.fromEntries(
    Object.entries(figures)
      .map(([label, row]) => [label, row.slice(from, to)] as const)
      .filter(([, row]) => row.some(Boolean)),
  );

async function expectStatements(finance: any) {
  expect(filled(await statementIn(finance, 'Activity'), 3)).toEqual({
    捐赠收入: [342_000, 1_140_000, 1_482_000],
    政府补助收入: [0, 100_000, 100_000],
    投资收益: [2000, 0, 2000],
    其他收入: [9000, 0, 9000],
    收入合计: [353_000, 1_240_000, 1_593_000],
    业务活动成本: [0, 653_000, 653_000],
    管理费用: [55_000, 0, 55_000],
    筹资费用: [8312, 0, 8312],
    '其中：募捐成本': [8312, 0, 8312],
    资产减值损失: [0, 4000, 4000],
    费用合计: [63_312, 657_000, 720_312],
    '三、限定性净资产转为非限定性净资产': [50_000, -50_000, 0],
    '五、以前年度净资产调整': [0, 6000, 6000],
    '六、净资产变动额': [339_688, 539_000, 878_688],
  });
  expect(filled(await statementIn(finance, 'Balance'), 0)).toEqual({
    货币资金: [3_000_000, 3_353_688],
    短期投资: [0, 500_000],
    存货: [0, 28_000],
    流动资产合计: [3_000_000, 3_881_688],
    资产总计: [3_000_000, 3_881_688],
    应交税费: [0, 3000],
    流动负债合计: [0, 3000],
    负债合计: [0, 3000],
    非限定性净资产: [2_400_000, 2_739_688],
    限定性净资产: [600_000, 1_139_000],
    净资产合计: [3_000_000, 3_878_688],
    负债和净资产总计: [3_000_000, 3_881_688],
  });
  expect(filled(await statementIn(finance, 'CashFlow'), 0, 1)).toEqual({
    接受捐赠收到的现金: [1_402_000],
    政府补助收到的现金: [100_000],
    收到的其他与业务活动有关的现金: [15_000],
    现金流入小计: [1_517_000],
    提供捐赠或者资助支付的现金: [520_000],
    支付给员工以及为员工支付的现金: [122_000],
    '购买商品、接受服务支付的现金': [18_000],
    支付的其他与业务活动有关的现金: [5312],
    现金流出小计: [665_312],
    业务活动产生的现金流量净额: [851_688],
    取得投资收益所收到的现金: [2000],
    "现金流入小计'": [2000],
    对外投资所支付的现金: [500_000],
    "现金流出小计'": [500_000],
    投资活动产生的现金流量净额: [-498_000],
    '五、现金及现金等价物净增加额': [353_688],
  });
}

const LONG = { timeout: 240_000 };
let year: Awaited<ReturnType<typeof playYear>>;
const vouchersIn = async (period: object, who = year.finance): Promise<any[]> =>
  (await who.call('Books/GetVouchers', { ...period, maxResultCount: 1000 })).items;
const linesOf = async ({ id }: { id: string }) =>
  (await year.finance.call('Books/GetVoucher', { id })).lines.map((line: any) => [
    line.subject,
    line.debit,
    line.credit,
  ]);
const asOwner = (statements: string) => runtime.database.asSystem((tx) => tx.execute(statements));

test('with grants as advances, a year ends on the same balances', LONG, async () => {
  const { finance, secretary, foundation } = await playYear(true);
  expect(await trialIn(finance)).toEqual({ ...TRIAL, 1141: [0, 400_000, 400_000, 0], 5101: [0, 653_000, 0, 653_000] });
  expect((await statementIn(finance, 'Balance', { year: 2026, month: 11 }))['预付账款']).toEqual([0, 400_000]);
  await expectStatements(finance);
  await expectAnnualReport(finance);

  // The project keeps its method, and its settlement is undone after the year has closed.
  await finance.call('Books/SetPolicy', { grantsAsAdvances: false });
  on('2027-01-10');
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  for (const service of [REFUND, 'PartnerCapitalApplySettlement']) {
    const [{ id }] = (await finance.call(`${service}/GetAll`, { sorting: 'id desc' })).items;
    await secretary.call(`${service}/Void`, { id, opinion: '结算有误' });
  }
  expect(await trialIn(finance, { year: 2027 })).toMatchObject({
    1141: [0, 0, -400_000, 400_000],
    3201: [0, -370_000, 0, -370_000],
  });
  await expectStatements(finance);
  await expectAnnualReport(finance);
  await expectBalanced(finance, { year: 2027 });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('with grants as cost, a year gives every figure, and each opens its lines', LONG, async () => {
  year = await playYear(false);
  const { finance } = year;
  expect(await trialIn(finance)).toEqual(TRIAL);
  await expectStatements(finance);
  await expectAnnualReport(finance);
  await expectRatios(year);
  for (const month of [3, 12]) await expectBalanced(finance, { year: 2026, month, isYearToDate: true });
  for (const name of ['Balance', 'Activity', 'CashFlow'])
    for (const { label, figures } of (await finance.call('Books/GetStatement', { name, year: 2026, month: 12 })).rows)
      for (const { money, lines } of figures.filter((figure: any) => figure.money !== 0)) {
        const { debit, credit } = await finance.call('Books/GetLines', lines);
        expect(Math.abs(debit - credit), label).toBe(Math.abs(money));
      }

  const [bill, returned, ...others] = await vouchersIn({ year: 2026, month: 3 });
  expect([bill.source.service, returned.source.service, others]).toEqual([PLATFORM_SETTLEMENT, DONATION, []]);
  expect(await linesOf(bill)).toEqual([
    ['1009', 50_000, null],
    ['5401', 300, null],
    ['1002', 49_700, null],
    ['4101', null, 50_000],
    ['1009', null, 300],
    ['1009', null, 49_700],
  ]);
  const [gift] = (await finance.call(`${DONATION}/GetAll`, { settlementId: bill.source.id })).items;
  expect(await vouchersIn({ year: 2026, keyword: gift.code })).toEqual([bill]);
  const [wages] = await vouchersIn({ year: 2026, keyword: year.payroll.code });
  expect((await linesOf(wages)).toSorted()).toEqual([
    ['1002', null, 85_000],
    ['2204', null, 125_000],
    ['2204', 100_000, null],
    ['2206', null, 3000],
    ['2209', null, 12_000],
    ['5101', 75_000, null],
    ['5301', 50_000, null],
  ]);
  expect(wages.summary).toBe('计提工资和社保 · 2026年12月工资');
  const bank = await finance.call('Books/GetLines', { year: 2026, month: 11, part: 'Book', subjects: ['1002'] });
  expect(bank).toMatchObject({ opening: 3_872_700, items: [{ credit: 500_000, balance: 3_372_700 }] });

  const book = xlsx.read(await finance.download('Books/Export', { year: 2026 }));
  expect(book.SheetNames).toEqual(['资产负债表', '业务活动表', '现金流量表', '科目余额表', '总账']);
  expect(xlsx.utils.sheet_to_json(book.Sheets['资产负债表']!, { header: 1 })).toContainEqual([
    '资产总计',
    3_000_000,
    3_881_688,
  ]);
  const exported = rowsOf(
    await finance.download('Books/ExportLines', { year: 2026, part: 'Book', subjects: ['1002'] }),
  );
  expect(exported.at(-1)![8]).toBe(3_351_700);
});

test("the books show a record's words only to those who may read it, and never whose pay it is", async () => {
  const { foundation, finance, officer } = year;
  await foundation.admin.call('Role/Create', {
    name: '看账',
    displayName: '看账',
    grantedPermissions: ['Pages.Books'],
  });
  const reader = (await foundation.hire('reader', ['看账'])).with(PLATFORM);
  const seenBy = async (who: any) =>
    JSON.stringify([
      await who.call('Books/GetLines', { year: 2026, maxResultCount: 1000 }),
      await vouchersIn({ year: 2026 }, who),
    ]);
  expect(await seenBy(finance)).toContain('王小花');
  expect(await seenBy(finance)).not.toMatch(/测officer|学生\d/);
  expect(await seenBy(reader)).not.toMatch(/王小花|甲公司|测officer|学生\d/);
  await expect(officer.call('Books/GetTrialBalance')).rejects.toThrow(/^403/);
  await expect(reader.download('Books/Export', {})).rejects.toThrow(/^403/);
  await expect(reader.call('Books/SetPolicy', { grantsAsAdvances: true })).rejects.toThrow(/^403/);
});

test("an account's kind moves its lines, and entries from before vouchers get the same ones", LONG, async () => {
  const { finance, foundation, investment } = year;
  const setKind = async (kind: string) =>
    finance.call('BankAccount/Update', { ...(await finance.call('BankAccount/Get', { id: investment.id })), kind });
  await setKind('Bank');
  expect((await statementIn(finance, 'CashFlow'))['五、现金及现金等价物净增加额']![0]).toBe(853_688);
  await setKind('Investment');

  on('2027-01-05');
  const before = await vouchersIn({ year: 2026 });
  const own = `tenant_id = ${foundation.tenantId}`;
  await asOwner(`
    alter table ledger_entries disable trigger ledger_entries_lose_only_names;
    update ledger_entries set voucher_id = null where ${own};
    alter table ledger_entries enable trigger ledger_entries_lose_only_names`);
  await asOwner(`
    delete from voucher_lines where ${own};
    delete from vouchers where ${own};
    insert into ledger_closings (tenant_id, id, month, user_name, time)
    values (${foundation.tenantId}, gen_random_uuid(), '2026-11', '升级之前', now())`);
  expect((await year.problems()).join()).toContain('这些账目没有凭证');
  await inTenant(runtime, foundation.tenantId, async (context) => {
    for (const { rules } of runtime.recordTypes) await rules.addDefaults?.(context, { isNewTenant: false });
  });
  const after = await vouchersIn({ year: 2026 });
  expect(after.map((one) => ({ ...one, no: null }))).toEqual(before);
  expect(after.filter(({ date, no }) => date < '2026-12' !== no > 0)).toEqual([]);
  expect(await trialIn(finance)).toEqual(TRIAL);
  await expectStatements(finance);
  expect(await year.problems()).toEqual([]);
});

test('manual vouchers, releases and depreciation, through a year end', LONG, async () => {
  const { finance, secretary, foundation, approve, submit, school, relief } = year;
  const voiding = (service: string, { id }: { id: string }) =>
    secretary.call(`${service}/Void`, { id, opinion: '更正' });
  const manual = (debit: string, credit: string, money: number, more = {}) => ({
    summary: '调整',
    date: '2026-12-31',
    items: [{ debit, credit, money }],
    ...more,
  });
  for (const [input, cause] of [
    [manual('5301', '1002', 1), /只能是/],
    [manual('5301', '5301', 1), /同一个科目/],
    [manual('5301', '3101', 1), /净资产只在期初/],
    [manual('1501', '3101', 1, { isOpening: true, fundId: school.id }), /性质不符/],
    [manual('1501', '5301', 1, { toFlow: 'Assets' }), /一起填/],
    [manual('5301', '2301', 1, { date: '2026-11-30' }), /账已结至/],
    [manual('5301', '2301', 1, { date: '2027-02-01' }), /还没有到/],
  ] as const)
    await expect(submit(finance, MANUAL, input)).rejects.toThrow(cause);
  await expect(submit(finance, RELEASE, { fundId: relief.id, money: 1, reason: '再来' })).rejects.toThrow('只有 ¥0.00');
  const offered = (await finance.call('Fund/Lookup', { among: 'Restricted' }, undefined, 'GET')).items;
  expect(new Set(offered.map(({ title }: any) => title))).toEqual(new Set(['一般限定性资金', '助学', '救灾']));

  const accrual = await approve(finance, MANUAL, manual('5301', '2301', 700, { reversesNextMonth: true }));
  const asset = await finance.call('FixedAsset/Create', {
    name: '投影仪',
    acquiredDate: '2026-09-09',
    cost: 3600,
    lifeMonths: 36,
  });
  await expect(finance.call('FixedAsset/DraftDepreciation', { month: '2026-12' })).rejects.toThrow('把原价记入');
  await approve(finance, MANUAL, manual('1501', '5401', 3600, { fromFlow: 'Purchases', toFlow: 'Assets' }));
  expect(await finance.call('FixedAsset/DraftDepreciation', { month: '2026-12' })).toBe(1);
  await expect(finance.call('FixedAsset/DraftDepreciation', { month: '2026-12' })).rejects.toThrow('已经有凭证');
  await year.takeUp(MANUAL);
  expect(await finance.call('FixedAsset/Get', { id: asset.id })).toMatchObject({ depreciation: 300, netValue: 3300 });
  const sheet = await statementIn(finance, 'Balance');
  expect(sheet).toMatchObject({ 固定资产净值: [0, 3300], 预提费用: [0, 700], 净资产合计: [3_000_000, 3_881_288] });
  expect(await statementIn(finance, 'CashFlow')).toMatchObject({
    '购买商品、接受服务支付的现金': [14_400, 6000],
    '购建固定资产、无形资产和其他非流动资产所支付的现金': [3600, 0],
  });
  expect((await year.overview()).ratios).toMatchObject({ management: 60_000, spending: 717_712 });
  const purchases = await finance.call('Books/GetLines', { year: 2026, flows: ['Purchases'] });
  expect(purchases).toMatchObject({ debit: 3600, credit: 18_000 });
  expect((await trialIn(finance, { year: 2027 }))[2301]).toEqual([-700, 0, -700, 0]);

  const [trial, december] = [await trialIn(finance), { year: 2026, month: 12 }];
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  const closed = await vouchersIn(december);
  expect(closed.map(({ no }) => no)).toEqual(closed.map((_, index) => index + 1));
  expect(closed.filter(({ kind }) => kind === 'Closing').map(({ summary }) => summary)).toEqual(
    ['非限定性资金', '一般限定性资金', '助学'].map((name) => `年末结转 · ${name}`),
  );
  const ends = Object.fromEntries(
    (await finance.call('Books/GetGeneralLedger', { year: 2026 })).items.map((row: any) => [row.code, row.closing]),
  );
  expect(ends).toMatchObject({ 3101: -2_742_288, 3102: -1_139_000, 3201: 0, 4101: 0, 5101: 0 });
  const ofSchool = await finance.call('Books/GetLines', {
    year: 2026,
    part: 'Book',
    subjects: ['3102'],
    fundId: school.id,
  });
  expect(ofSchool.items.at(-1).balance).toBe(-1_079_000);
  const own = `tenant_id = ${foundation.tenantId} and date = '2026-12-31'`;
  for (const change of [
    `update voucher_lines set subject = '5901' where ${own}`,
    `delete from voucher_lines where ${own}`,
    `update vouchers set no = no + 1 where ${own}`,
    `update vouchers set no = null where ${own}`,
    `insert into voucher_lines select tenant_id, gen_random_uuid(), voucher_id, date, kind, subject, is_debit, money, is_restricted,
      fund_id, project_id, account_id, flow, memo, detail_id, is_summed from voucher_lines where ${own}`,
  ])
    await expect(asOwner(change)).rejects.toMatchObject({ cause: { code: '42501' } });

  await voiding(MANUAL, accrual);
  await voiding(RELEASE, year.release);
  await year.tax.record();
  expect([await vouchersIn(december), await trialIn(finance), await statementIn(finance, 'Balance')]).toEqual([
    closed,
    trial,
    sheet,
  ]);
  expect(await trialIn(finance, { year: 2027 })).toMatchObject({
    2206: [-3000, 3000, 0, 0],
    2301: [-700, 0, -700, 0],
    3102: [-1_139_000, -50_000, 0, -1_189_000],
    3201: [0, -700, 0, -700],
    5301: [0, 0, 0, 0],
  });
  const summaries: string[] = (await vouchersIn({ year: 2027 })).map(({ summary }) => summary);
  expect(summaries.toSorted()).toEqual([
    '冲销：解除限定：捐赠人来函（原 2026-12-15 入账） · 救灾',
    '冲销：调整（原 2026-12-31 入账）',
    '撤销次月冲回：调整（原 2026-12-31 入账）',
    '次月冲回：调整（原 2026-12-31 入账）',
    expect.stringMatching(/^缴纳代扣款项 · .*个人所得税/),
  ]);
  for (const one of [2026, 2027]) await expectBalanced(finance, { year: one });

  await secretary.call('Ledger/CloseThrough', { month: '2026-11', reason: '补记' });
  // The year's closing is gone, and the two voids have come back.
  const reopened = await vouchersIn(december);
  const isKept = ({ id }: { id: string }) => closed.some((one) => one.id === id);
  expect(reopened.filter(isKept).map(({ id, no }) => [id, no])).toEqual(
    closed.slice(0, -3).map(({ id }) => [id, null]),
  );
  expect(reopened.filter((one) => !isKept(one)).map(({ summary }) => summary)).toEqual([
    '冲销改记月份：解除限定：捐赠人来函 · 救灾',
    '冲销：调整（原 2026-12-31 入账）',
  ]);
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  const numbered = reopened.map((one, index) => ({ ...one, no: index + 1 }));
  expect((await vouchersIn(december)).slice(0, -3)).toEqual(numbered);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);

  const found = await inTenant(runtime, foundation.tenantId, (context) =>
    rolledBack(context.tx, async () => {
      await context.tx.execute(`delete from voucher_lines where subject = '1002' and date > '2027-01-01'`);
      return verifyBooks(context);
    }),
  );
  expect(found.join()).toMatch(/借贷不平.*明细账不符/);
});
