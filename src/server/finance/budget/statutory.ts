import type { Subject } from '@/domain/finance/chart';
import { fundraisingOf, ratiosOf } from '@/domain/finance/ratios';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { standingOfYear, type YearStanding } from '@/server/finance/books/standing';
import type { TenantContext } from '@/server/platform/context';
import { isCost, PROGRAMME, type Charge } from './charges';
import type { Line } from './plan';

// The statutory limits are shares of a whole year. These turn each into an amount that the year can bear, as seen today.

export const MANAGEMENT: Subject[] = ['5301', '5501'];
export const FUNDRAISING: Subject[] = ['5401'];

export interface Cap {
  name: string;
  /** The name with its basis. */
  label: string;
  subjects: Subject[];
  money: number;
  /** What the books have of it so far. */
  booked: number;
}

export const sumIn = (charges: Charge[], subjects: Subject[]): number =>
  sumOf(charges.filter(({ subject }) => subjects.includes(subject)));

const otherCosts = (charges: Charge[]): number =>
  sumOf(charges.filter(({ subject }) => isCost(subject) && !MANAGEMENT.includes(subject)));

const share = (fen: number, percent: number, of: number): number =>
  Number((BigInt(Math.max(fen, 0)) * BigInt(Math.round(percent * 100))) / BigInt(Math.round(of * 100)));

/** The most management cost that keeps its share beside `other` spending. `isUnknown` while nothing says what that will be. */
function managementCap(year: number, { rule, figures }: YearStanding, other: number, isUnknown = false): Cap[] {
  const percent = ratiosOf(rule, figures).managementPercent;
  if (percent >= 100) return [];
  const [byShare, exempt] = [share(other, percent, 100 - percent), rule.exemptBelow - 1];
  const isExempt = (!rule.canRaisePublicly || isUnknown) && exempt > byShare;
  const basis = isExempt
    ? `占总支出超过 ${percent}% 时，须低于 ${formatFen(rule.exemptBelow)}`
    : `总支出的 ${percent}%，预计为 ${formatFen(byShare)}`;
  const name = `${year} 年管理费用的法定上限`;
  const label = `${name}（${basis}）`;
  return [{ name, label, subjects: MANAGEMENT, money: isExempt ? exempt : byShare, booked: figures.management }];
}

function fundraisingCap(year: number, { rule, figures, fundraising }: YearStanding, giftIncome: number): Cap[] {
  const { base } = fundraisingOf(rule, { cost: 0, giftIncome, earlier: figures.earlier });
  if (!base || base < 0) return [];
  const money = share(base, rule.fundraisingPercent, 100);
  const name = `${year} 年募捐成本的上限`;
  const label = `${name}（捐赠收入的 ${rule.fundraisingPercent}%，即 ${formatFen(money)}，未经核实）`;
  return [{ name, label, subjects: FUNDRAISING, money, booked: fundraising.cost }];
}

/** What the year will come to: by its budget or else by the year before, and no less than the law asks. */
async function expectedOf(
  context: TenantContext,
  year: number,
  { rule, figures }: YearStanding,
  planned?: Line[],
): Promise<Record<'other' | 'gifts', number>> {
  const { required } = ratiosOf(rule, figures);
  if (planned) return { other: Math.max(otherCosts(planned), required), gifts: sumIn(planned, ['4101']) };
  const last = await standingOfYear(context, year - 1);
  return {
    other: Math.max(last.figures.spending - last.figures.management, required),
    gifts: figures.earlier[0]?.giftIncome ?? 0,
  };
}

/**
 * `promised` is what is held and what is being asked for. Rent and pay come before grants do, so until October the
 * shares are of what the year is expected to bring. From then on only what is booked or promised counts.
 */
export async function capsOf(
  context: TenantContext,
  year: number,
  promised: Charge[],
  planned?: Line[],
): Promise<Cap[]> {
  const standing = await standingOfYear(context, year);
  const { figures, fundraising } = standing;
  const expected =
    chinaDate(context.now) < `${year}-10-01` ? await expectedOf(context, year, standing, planned) : undefined;
  const other = figures.spending - figures.management + otherCosts(promised);
  return [
    ...managementCap(year, standing, Math.max(other, expected?.other ?? 0), expected?.other === 0),
    ...fundraisingCap(year, standing, Math.max(fundraising.giftIncome, expected?.gifts ?? 0)),
  ];
}

/** How a budget that was spent as planned would miss the statutory ratios. */
export async function breachesOf(context: TenantContext, year: number, planned: Line[]): Promise<string[]> {
  const standing = await standingOfYear(context, year);
  const caps = [
    ...managementCap(year, standing, otherCosts(planned)),
    ...fundraisingCap(year, standing, sumIn(planned, ['4101'])),
  ];
  const [{ required }, charitable] = [ratiosOf(standing.rule, standing.figures), sumIn(planned, [PROGRAMME])];
  const short = `${year} 年慈善活动支出至少应为 ${formatFen(required)}，预算只安排了 ${formatFen(charitable)}`;
  return [
    ...caps
      .filter(({ subjects, money }) => sumIn(planned, subjects) > money)
      .map(({ label, subjects }) => `预算安排了 ${formatFen(sumIn(planned, subjects))}，超出 ${label}`),
    ...(charitable < required ? [short] : []),
  ];
}
