import { defineRecord, type Values } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';

const YEAR = { required: true, min: 1900, max: 2199 } as const;
const PERCENT = { required: true, min: 0 } as const;

export const fundraisingBases = { EarlierYears: '前三年捐赠收入的平均数', ThisYear: '当年捐赠收入' } as const;

export const ratioTier = defineLines({
  name: 'ratioTier',
  label: '档次',
  of: 'ratioRule',
  fields: {
    fromMoney: f.money('上年末净资产不低于', { required: true }),
    spendingPercent: f.decimal('慈善支出至少（%）', PERCENT),
    managementPercent: f.decimal('管理费用至多（%）', PERCENT),
  },
  title: 'fromMoney',
});

/** The thresholds from one year on. */
export const ratioRule = defineRecord({
  name: 'ratioRule',
  label: '法定比例标准',
  service: 'RatioRule',
  permission: 'Pages.RatioRule',
  tenantWide: true,
  fields: {
    name: f.text('依据', { required: true }),
    year: f.integer('起始年度', YEAR),
    canRaisePublicly: f.boolean('有公开募捐资格'),
    usesAverage: f.boolean('以前三年的平均数为基数'),
    publicSpendingPercent: f.decimal('公募：慈善支出至少占上年收入（%）', PERCENT),
    publicManagementPercent: f.decimal('公募：管理费用至多占总支出（%）', PERCENT),
    exemptBelow: f.money('非公募：管理费用低于此数不受限', { required: true }),
    fundraisingPercent: f.decimal('募捐成本至多（%，未经核实）', {
      min: 0,
      default: 3,
      hint: '新规定的原文还没有见到，请自行核对',
    }),
    fundraisingBase: f.choice('募捐成本的基数（未经核实）', fundraisingBases, { default: 'EarlierYears' }),
    tiers: linesField('非公募的档次', ratioTier, { required: true }),
  },
  title: 'name',
  sorting: 'year desc',
  unique: [['year']],
});

/** The figures of a year from before the books began. */
export const pastYear = defineRecord({
  name: 'pastYear',
  label: '以前年度数据',
  service: 'PastYear',
  permission: 'Pages.PastYear',
  tenantWide: true,
  fields: {
    year: f.integer('年度', YEAR),
    income: f.money('全年收入', { required: true, hint: '有时间限定的收入，算在可以使用的那一年' }),
    giftIncome: f.money('其中捐赠收入', { hint: '募捐成本的基数' }),
    netAssets: f.money('年末净资产', { required: true }),
    name: f.text('数据来源', { required: true, hint: '如：2025 年审计报告' }),
  },
  title: 'name',
  sorting: 'year desc',
  unique: [['year']],
});

type Tier = Record<'fromMoney' | 'spendingPercent' | 'managementPercent', number>;
export type Thresholds = Omit<Values<typeof ratioRule>, 'year' | 'tiers'> & { tiers: Tier[] };

/** In fen. These apply until a foundation enters its own. */
export const DEFAULT_THRESHOLDS: Thresholds = {
  name: '慈善法第六十一条、民发〔2016〕189号',
  canRaisePublicly: false,
  usesAverage: false,
  publicSpendingPercent: 70,
  publicManagementPercent: 10,
  exemptBelow: 20_000_000,
  fundraisingPercent: 3,
  fundraisingBase: 'EarlierYears',
  tiers: [
    { fromMoney: 6_000_000_000, spendingPercent: 6, managementPercent: 12 },
    { fromMoney: 800_000_000, spendingPercent: 6, managementPercent: 13 },
    { fromMoney: 400_000_000, spendingPercent: 7, managementPercent: 15 },
    { fromMoney: 0, spendingPercent: 8, managementPercent: 20 },
  ],
};

export interface YearFigures {
  charitable: number;
  /** With the losses on stock and other assets, which the rule counts though the accounts set them apart. */
  management: number;
  spending: number;
  /** Last year first, as far back as is known, up to three. Income counts in the year from which it may be used. */
  earlier: { income: number; netAssets: number; giftIncome?: number | null }[];
}

export interface Ratios {
  base: number;
  spendingPercent: number;
  required: number;
  stillToSpend: number;
  spendingRatio: number | null;
  managementPercent: number;
  managementRatio: number | null;
  isManagementExempt: boolean;
  isManagementMet: boolean;
}

/** A share in hundredths of a percent, compared in whole numbers so that a figure on the threshold meets it. */
const scaled = (fen: number, percent: number): bigint => BigInt(fen) * BigInt(Math.round(percent * 100));

export function ratiosOf(rule: Thresholds, { charitable, management, spending, earlier }: YearFigures): Ratios {
  const counted = earlier.slice(0, rule.usesAverage ? 3 : 1);
  const mean = (name: 'income' | 'netAssets'): number =>
    Math.round(counted.reduce((sum, year) => sum + year[name], 0) / Math.max(counted.length, 1));
  const tiers = rule.tiers.toSorted((a, b) => b.fromMoney - a.fromMoney);
  // An average replaces the base alone: last year's net assets still choose the tier.
  const tier = tiers.find(({ fromMoney }) => (earlier[0]?.netAssets ?? 0) >= fromMoney) ?? tiers.at(-1);
  const [base, spendingPercent = 0, managementPercent = 0] = rule.canRaisePublicly
    ? [mean('income'), rule.publicSpendingPercent, rule.publicManagementPercent]
    : [mean('netAssets'), tier?.spendingPercent, tier?.managementPercent];
  const required = Number((scaled(Math.max(base, 0), spendingPercent) + 9999n) / 10_000n);
  const isManagementExempt = !rule.canRaisePublicly && management < rule.exemptBelow;
  return {
    base,
    spendingPercent,
    required,
    stillToSpend: Math.max(required - charitable, 0),
    spendingRatio: base > 0 ? charitable / base : null,
    managementPercent,
    managementRatio: spending > 0 ? management / spending : null,
    isManagementExempt,
    isManagementMet: isManagementExempt || scaled(management, 100) <= scaled(spending, managementPercent),
  };
}

export interface Fundraising {
  /** Null while the gifts of the years before are not known. */
  base: number | null;
  ratio: number | null;
  isMet: boolean;
}

/** The cap is unconfirmed, so it is shown and raises no alarm. */
export function fundraisingOf(
  { fundraisingPercent, fundraisingBase }: Thresholds,
  { cost, giftIncome, earlier }: { cost: number; giftIncome: number } & Pick<YearFigures, 'earlier'>,
): Fundraising {
  const known = fundraisingBase === 'ThisYear' ? [giftIncome] : earlier.flatMap((year) => year.giftIncome ?? []);
  const base = known.length > 0 ? Math.round(known.reduce((sum, gifts) => sum + gifts, 0) / known.length) : null;
  if (base === null || base <= 0) return { base, ratio: null, isMet: true };
  return { base, ratio: cost / base, isMet: scaled(cost, 100) <= scaled(base, fundraisingPercent) };
}
