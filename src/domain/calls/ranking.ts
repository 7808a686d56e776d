import { sumOfYuan } from '../values/money';
import type { RankedRow, Ranking } from './decision';
import type { Marks } from './experts';

/** In tenths of a point out of 100, which is exact. Undefined while a criterion is unscored. */
export function totalOf(criteria: readonly { id: string; weight: number }[], marks: Marks): number | undefined {
  if (criteria.some(({ id }) => marks[id] === undefined)) return undefined;
  return criteria.reduce((sum, { id, weight }) => sum + weight * (marks[id] ?? 0), 0);
}

/** In points, with two decimals. Null where there is no score. */
export function figuresOf(totals: number[], dropsExtremes: boolean): { mean: number | null; spread: number | null } {
  if (totals.length === 0) return { mean: null, spread: null };
  const sorted = totals.toSorted((a, b) => a - b);
  const counted = dropsExtremes && sorted.length >= 3 ? sorted.slice(1, -1) : sorted;
  const sum = counted.reduce((all, total) => all + total, 0);
  return {
    mean: Math.round((sum * 10) / counted.length) / 100,
    spread: (Math.max(...totals) - Math.min(...totals)) / 10,
  };
}

/** Highest first. Means that read alike share a rank, as in 1, 2, 2, 4, and the unscored have none. */
export function ranked<Row extends { mean: number | null }>(rows: Row[]): (Row & { rank: number | null })[] {
  const sorted = rows.toSorted((a, b) => (b.mean ?? -1) - (a.mean ?? -1));
  let rank = 0;
  return sorted.map((row, index) => {
    if (row.mean !== sorted[index - 1]?.mean) rank = index + 1;
    return Object.assign(row, { rank: row.mean === null ? null : rank });
  });
}

/** The best rank that these awards pass over. An award to any rank after it needs a reason. */
export function firstPassedOver(
  rows: readonly { id: string; rank: number | null; isSettled: boolean }[],
  awardedIds: ReadonlySet<unknown>,
): number {
  return rows.find(({ id, isSettled }) => !isSettled && !awardedIds.has(id))?.rank ?? Infinity;
}

/** The awards that stand, in yuan. */
export const givenIn = (rows: RankedRow[]): number => sumOfYuan(rows.map(({ awardMoney }) => awardMoney ?? 0));

/** Each gets what it asked for, from the top, until the next would overdraw the pot. */
export function awardsByRank({ items, potMoney, maxMoney }: Ranking): { id: string; yuan: number }[] {
  const awards = [];
  let left = sumOfYuan([potMoney, -givenIn(items)]);
  for (const { id, applyMoney } of items.filter(({ isSettled, rank }) => !isSettled && rank !== null)) {
    const yuan = Math.min(applyMoney, maxMoney);
    left = sumOfYuan([left, -yuan]);
    if (left < 0) break;
    awards.push({ id, yuan });
  }
  return awards;
}
