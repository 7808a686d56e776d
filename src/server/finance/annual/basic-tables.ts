import { eq } from 'drizzle-orm';
import { annualProfile, posts, relatedParty } from '@/domain/finance/annual-records';
import { statementNames, type LineQuery, type StatementName } from '@/domain/finance/books';
import { SUBJECTS, type Subject } from '@/domain/finance/chart';
import { fundraisingBases, fundraisingOf, ratiosOf } from '@/domain/finance/ratios';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { pathsOf } from '@/domain/pages/page';
import { formatFen } from '@/domain/values/money';
import { spanOf, sumFor, sumsThrough } from '@/server/finance/accounting/balances';
import { statementOf } from '@/server/finance/accounting/statements';
import { standingOfYear } from '@/server/finance/books/standing';
import { isRelatedIn } from '@/server/finance/parties/parties';
import { pastYears } from '@/server/finance/tables';
import { only } from '@/server/platform/database/rows';
import { organizationUnits } from '@/server/platform/schema/identity';
import { foundationName, homeUnitId } from '@/server/platform/tenancy/tenants';
import { amount, pathToRecord, percent, type Column, type Drafting, type DraftTable } from './drafting';

const yesOrNo = (is: boolean): string => (is ? '是' : '否');

export async function registration({ context, year, profile, standing, gaps }: Drafting): Promise<DraftTable> {
  const isHome = eq(organizationUnits.id, await homeUnitId(context));
  const unit = only(await context.tx.select().from(organizationUnits).where(isHome));
  const ofUnit = {
    统一社会信用代码: unit.creditCode,
    登记管理机关: unit.registrationAuthority,
    法定代表人: unit.principalName,
    住所: unit.address && `${unit.regionName ?? ''}${unit.address}`,
  };
  const missing = Object.entries(ofUnit).flatMap(([label, value]) => (value ? [] : label));
  if (missing.length > 0)
    gaps.push({
      text: `本会的机构资料里还没有${missing.join('、')}`,
      url: pathToRecord(organizationUnit, unit.id),
    });
  if (!profile)
    gaps.push({
      text: `${year} 年度还没有年报设置，成立日期、业务范围等是空的，各表按内置的标准计算`,
      url: `${pathsOf(annualProfile).create}?year=${year}`,
    });
  const rows = {
    名称: await foundationName(context),
    ...ofUnit,
    业务主管单位: profile?.supervisor,
    成立日期: profile?.foundedDate,
    认定为慈善组织的日期: profile?.recognisedDate,
    原始基金: profile?.originalFund ? formatFen(profile.originalFund) : null,
    公开募捐资格: yesOrNo(standing.rule.canRaisePublicly),
    公益性捐赠税前扣除资格: profile && yesOrNo(profile.hasTaxStatus),
    专职人员数: profile?.staffCount?.toString(),
    网址: profile?.website,
    业务范围: profile?.scope,
  };
  return {
    key: 'registration',
    part: 'Basics',
    title: '登记信息',
    columns: [['项目'], ['内容']],
    rows: Object.entries(rows).map(([label, value]) => [label, value ?? null]),
  };
}

export function board({ from, to, parties, naming, gaps }: Drafting): DraftTable {
  const order = Object.keys(posts);
  const members = parties
    .flatMap((party) =>
      party.entry?.post && isRelatedIn(party, from, to) ? { ...party.entry, post: party.entry.post } : [],
    )
    .toSorted((a, b) => order.indexOf(a.post) - order.indexOf(b.post));
  if (members.length === 0) gaps.push({ text: '还没有登记这一年在任的理事和监事', url: pathsOf(relatedParty).list });
  const pay: Column[] = naming.isForWebsite ? [] : [['在本会领取报酬']];
  return {
    key: 'board',
    part: 'Basics',
    title: '理事、监事和秘书长',
    note: '这一年里在任的。',
    columns: [['姓名'], ['职务'], ['工作单位及职务'], ['任期自'], ['任期至'], ...pay],
    rows: members.map(({ id, name, post, employer, startDate, endDate, isSalaried }) => [
      { value: name, url: pathToRecord(relatedParty, id) },
      posts[post],
      employer,
      startDate,
      endDate,
      ...pay.map(() => yesOrNo(isSalaried)),
    ]),
  };
}

const ofClass = (digit: string): Subject[] => SUBJECTS.filter((subject) => subject.startsWith(digit));

/** The ratios are those of the overview, from the same figures. */
export async function ratios({ context, year, standing }: Drafting): Promise<DraftTable> {
  const { rule, figures, losses, fundraising } = standing;
  const { charitable, management, spending, earlier } = figures;
  const found = ratiosOf(rule, figures);
  const raising = fundraisingOf(rule, { ...fundraising, earlier });
  const sums = await sumsThrough(context, spanOf(context, { year }));
  const booked = (lines: LineQuery): number => sumFor(sums, spanOf(context, lines), lines);
  const of = (...subjects: Subject[]): LineQuery => ({ year, subjects });
  const plain = (label: string, ...[fen, opens]: Parameters<typeof amount>) => [label, amount(fen, opens), null, null];
  const credit = (label: string, lines: LineQuery) => plain(label, -booked(lines), lines);

  const isEntered = (await context.tx.$count(pastYears, eq(pastYears.year, year - 1))) > 0;
  const actual = isEntered ? [] : [credit('上年度实际收入合计', { year: year - 1, subjects: ofClass('4') })];
  const bases = rule.canRaisePublicly
    ? [...actual, plain('调整后的上年度总收入', earlier[0]?.income ?? 0)]
    : [plain('上年末净资产', earlier[0]?.netAssets ?? 0)];
  const others = ofClass('5').filter((subject) => !['5101', '5301', '5501'].includes(subject));
  const managed = found.isManagementExempt
    ? `低于 ${formatFen(rule.exemptBelow)}，不受比例限制`
    : `不高于总支出的 ${found.managementPercent}%，${found.isManagementMet ? '未超标' : '已超标'}`;
  const raised = raising.ratio === null ? '没有基数' : raising.isMet ? '未超过' : '已超过';
  const spent = found.stillToSpend > 0 ? `还差 ${formatFen(found.stillToSpend)}` : '已达标';
  return {
    key: 'ratios',
    part: 'Spending',
    title: '慈善活动支出和管理费用',
    note: `依据${rule.name}。慈善活动支出取业务活动成本的全部，募捐成本取筹资费用的全部。`,
    columns: [['项目'], ['金额', 'money'], ['比例', 'percent'], ['标准']],
    rows: [
      ...bases,
      ...(rule.usesAverage ? [plain('前三年的平均数', found.base)] : []),
      plain('本年度总支出', spending, of(...ofClass('5'))),
      [
        '用于慈善活动的支出',
        amount(charitable, of('5101')),
        percent(charitable, found.base),
        found.base > 0 ? `不低于基数的 ${found.spendingPercent}%，${spent}` : '没有基数',
      ],
      ['管理费用（含资产减值损失）', amount(management, of('5301', '5501')), percent(management, spending), managed],
      ['其中：报表的管理费用', amount(management - losses, of('5301')), percent(management - losses, spending), null],
      plain('其他支出', spending - charitable - management, of(...others)),
      [
        '其中：募捐成本',
        amount(fundraising.cost, of('5401')),
        percent(fundraising.cost, raising.base ?? 0),
        `不高于${fundraisingBases[rule.fundraisingBase]}的 ${rule.fundraisingPercent}%（未经核实），${raised}`,
      ],
      credit('支付给员工以及为员工支付的现金', { year, flows: ['Staff'] }),
      credit('本年度实际收入合计', of(...ofClass('4'))),
      plain(
        '按可用年度调整后的本年度总收入',
        (await standingOfYear(context, year + 1)).figures.earlier[0]?.income ?? 0,
      ),
    ],
  };
}

export async function statements({ context, year }: Drafting): Promise<DraftTable[]> {
  const tables: DraftTable[] = [];
  for (const name of Object.keys(statementNames) as StatementName[]) {
    const { title, form, period, columns, rows } = await statementOf(context, name, { year });
    tables.push({
      key: name.replace(/^./, (first) => first.toLowerCase()),
      part: 'Statements',
      title,
      note: `${form}　${period}　单位：元`,
      columns: [['项目'], ...columns.map(({ group, label }): Column => [group ? `${group}·${label}` : label, 'money'])],
      rows: rows.map(({ label, figures }) => [
        label,
        ...columns.map((_, index) => {
          const figure = figures[index];
          return figure ? { value: figure.money, lines: figure.money === 0 ? undefined : figure.lines } : null;
        }),
      ]),
    });
  }
  return tables;
}
