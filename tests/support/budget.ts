import { booksCast } from './books';
import { BUDGET } from './finance-samples';
import { on } from './project-cast';
import { passAll } from './projects';

/** With 1,000,000 at the start, 2026 must spend 80,000, and management cost from 200,000 on may be 20% of all. */
export async function budgetCast() {
  on('2026-04-01');
  const books = await booksCast(1_000_000);
  const { finance, secretary, foundation } = books;
  const department = async (displayName: string, parentId?: string): Promise<string> =>
    (await foundation.admin.call('Department/Create', { displayName, parentId })).id;
  const office = await department('秘书处');
  const report = (year = 2026) => finance.call(`${BUDGET}/GetReport`, { year });
  return {
    ...books,
    office,
    accounts: await department('财务部', office),
    report,
    async adopt(lines: object) {
      const budget = await books.submit(finance, BUDGET, { name: '预算', year: 2026, reason: '说明', ...lines });
      await passAll({ reviewers: [secretary, secretary] }, BUDGET, budget.id);
      return budget;
    },
    /** Budget, actual, committed and left, by the row's name. */
    rows: async (year = 2026) =>
      Object.fromEntries(
        (await report(year)).items.map((row: any) => [row.name, [row.budget, row.actual, row.committed, row.left]]),
      ),
  };
}

export const overhead = (money: number, departmentId?: string) => ({
  expenseType: 'ManagementCost',
  departmentId,
  money,
});
