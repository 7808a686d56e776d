import { desc } from 'drizzle-orm';
import { annualProfile, LEAST_MAJOR } from '@/domain/finance/annual-records';
import { formatFen } from '@/domain/values/money';
import { recordType, type Row, type TenantContext } from '@/server/platform/context';
import { annualProfiles } from './tables';

export type Profile = Row<typeof annualProfile>;

const { fields } = annualProfile;
const PERCENTS = ['largeGiftPercent', 'majorProjectPercent', 'largePayeePercent'] as const;
export const MAJORS = ['majorDealing', 'majorInvestment', 'majorAssetChange'] as const;
const LARGE_GIFT = 500_000_000;

export const annualProfileType = recordType(annualProfile, annualProfiles, {
  validate: (values) => [
    ...PERCENTS.filter((field) => values[field] > 100).map((field) => ({ field, message: '比例不能大于 100%' })),
    ...MAJORS.filter((field) => (values[field] ?? LEAST_MAJOR) < LEAST_MAJOR).map((field) => ({
      field,
      message: `重大事项的标准不能低于 ${formatFen(LEAST_MAJOR)}`,
    })),
  ],
});

/** Newest first. */
export const loadProfiles = ({ tx }: TenantContext): Promise<Profile[]> =>
  tx.select().from(annualProfiles).orderBy(desc(annualProfiles.year));

/** Of rules that each hold from a year on, newest first. */
export const inForce = <Rule extends { year: number }>(rules: Rule[], year: number): Rule | undefined =>
  rules.find((rule) => rule.year <= year);

export type Limits = Record<(typeof PERCENTS)[number] | 'largeGiftMoney' | 'majorProjectYears', number>;

export const limitsOf = (profile?: Profile): Limits => ({
  largeGiftPercent: profile?.largeGiftPercent ?? fields.largeGiftPercent.default,
  largeGiftMoney: profile?.largeGiftMoney ?? LARGE_GIFT,
  majorProjectPercent: profile?.majorProjectPercent ?? fields.majorProjectPercent.default,
  majorProjectYears: profile?.majorProjectYears ?? fields.majorProjectYears.default,
  largePayeePercent: profile?.largePayeePercent ?? fields.largePayeePercent.default,
});
