import { groupBy } from '@/domain/values/group-by';

/** What a fund did on one day, in fen. `spent` is negative where a project gave money back. */
export interface FundMove {
  date: string;
  /** Null for what was spent on no project, and for what came in. */
  projectId: string | null;
  received: number;
  spent: number;
}

/**
 * What one donor's gifts to a fund have paid for, by project. Each day's spending is shared by what the donor and
 * everyone else then had in the fund, so a gift never pays for what was spent before it came.
 */
export function usesOf(gifts: { date: string; money: number }[], moves: FundMove[]): Map<string | null, number> {
  const [own, all] = [new Map<string | null, number>(), new Map<string | null, number>()];
  const [giftsOn, movesOn] = [groupBy(gifts, ({ date }) => date), groupBy(moves, ({ date }) => date)];
  let [held, balance] = [0, 0];
  function charge(projectId: string | null, money: number): void {
    own.set(projectId, (own.get(projectId) ?? 0) + money);
    held -= money;
  }
  for (const date of [...new Set([...giftsOn.keys(), ...movesOn.keys()])].toSorted()) {
    for (const { money } of giftsOn.get(date) ?? []) held += money;
    for (const { received } of movesOn.get(date) ?? []) balance += received;
    // A gift that is returned after it was used: the others' money takes its place.
    for (const [projectId, used] of own) if (held < 0) charge(projectId, Math.max(held, -used));
    for (const { projectId, spent } of movesOn.get(date) ?? []) {
      const [mine, whole] = spent > 0 ? [held, balance] : [own.get(projectId) ?? 0, all.get(projectId) ?? 0];
      const part = mine > 0 ? Math.min(mine, Math.round((Math.abs(spent) * mine) / Math.max(whole, mine))) : 0;
      charge(projectId, Math.sign(spent) * part);
      all.set(projectId, (all.get(projectId) ?? 0) + spent);
      balance -= spent;
    }
  }
  return own;
}
