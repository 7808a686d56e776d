import { expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS, fundraisingOf, ratiosOf } from '@/domain/finance/ratios';

const fen = (yuan: number) => Math.round(yuan * 100);
const ratios = (netAssets: number[], { management = 0, spending = 0, income = 0 } = {}, rule = {}) =>
  ratiosOf(
    { ...DEFAULT_THRESHOLDS, ...rule },
    {
      charitable: 0,
      management: fen(management),
      spending: fen(spending),
      earlier: netAssets.map((yuan) => ({ income: fen(income), netAssets: fen(yuan) })),
    },
  );

test.each([
  [60_000_000, 6, 12],
  [59_999_999.99, 6, 13],
  [8_000_000, 6, 13],
  [7_999_999.99, 7, 15],
  [4_000_000, 7, 15],
  [3_999_999.99, 8, 20],
])(
  'net assets of %d must spend %d%%, with at most %d%% on management',
  (netAssets, spendingPercent, managementPercent) => {
    expect(ratios([netAssets])).toMatchObject({ spendingPercent, managementPercent });
  },
);

test('management cost under 200,000 is exempt, and exactly 200,000 is not', () => {
  expect(ratios([1e7], { management: 199_999.99, spending: 300_000 }).isManagementMet).toBe(true);
  expect(ratios([1e7], { management: 200_000, spending: 300_000 }).isManagementMet).toBe(false);
  expect(ratios([1e7], { management: 260_000, spending: 2_000_000 }).isManagementMet).toBe(true);
});

test("a foundation that may raise funds publicly spends 70% of last year's income, with no exemption", () => {
  expect(ratios([1e7], { income: 1_000_000, management: 11, spending: 100 }, { canRaisePublicly: true })).toMatchObject(
    {
      required: fen(700_000),
      isManagementMet: false,
    },
  );
});

test('the average of three years may be the base, and no base gives no ratio', () => {
  expect(ratios([9e6, 6e6, 3e6], {}, { usesAverage: true })).toMatchObject({ base: fen(6e6), required: fen(360_000) });
  expect(ratios([0])).toMatchObject({ spendingRatio: null, managementRatio: null, stillToSpend: 0 });
});

test.each([
  ['EarlierYears', 3000, { base: 100_000, isMet: true }],
  ['EarlierYears', 3001, { base: 100_000, isMet: false }],
  ['ThisYear', 3000, { base: 50_000, ratio: 0.06, isMet: false }],
] as const)('fundraising cost against %s: %d fen', (fundraisingBase, cost, expected) => {
  const earlier = [150_000, null, 50_000].map((giftIncome) => ({ income: 0, netAssets: 0, giftIncome }));
  expect(
    fundraisingOf({ ...DEFAULT_THRESHOLDS, fundraisingBase }, { cost, giftIncome: 50_000, earlier }),
  ).toMatchObject(expected);
});
