import { budgetCast } from './budget';
import { EXPENSE } from './finance-samples';
import { input, on } from './project-cast';
import { approved } from './projects';

export const [IN, OUT] = ['InventoryInForm', 'InventoryOutForm'];
export const bags = (quantity: number, unitPrice = 100) => [{ goods: '书包', quantity, unitPrice }];

/** On 10 June 2026, with goods that cost 100 apiece. */
export async function goodsCast() {
  const books = await budgetCast();
  const { finance, staff } = books;
  on('2026-06-10');
  const receive = (more = {}) => books.takeUp(IN, { keeperUserId: staff.id, ...more });
  const donate = (quantity: number, more = {}) =>
    books.give({
      incomeType: 'Material',
      bankAccount: null,
      totalIncomeMoney: quantity * 100,
      goods: bags(quantity),
      ...more,
    });
  return {
    ...books,
    receive,
    donate,
    /** Returns the id of the batch. */
    stocked: async (quantity: number, more = {}): Promise<string> => {
      await donate(quantity, more);
      return (await receive()).items[0].id;
    },
    buy: async (expense: object) => {
      const record = await books.approve(finance, EXPENSE, { ...expense, isForStock: true });
      await books.pay(record);
      return record;
    },
    /** Returns what a gift to it says. */
    restricted: async (name: string, more = {}) => ({
      capitalProperty: 'Finite',
      fundId: (await finance.call('Fund/Create', { name, ...more })).id,
    }),
    balanceOf: async ({ fundId }: { fundId: string }) => (await finance.call('Fund/Get', { id: fundId })).balance,
    close: (projectId: string) => approved(books.byStaff, ...input('summary', projectId, {}, 'Internal')),
    cancel: (service: string, { id }: { id: string }) => books.secretary.call(`${service}/Void`, { id, opinion: '错' }),
  };
}

/** For own use, unless it names a project. */
export const issue = (quantities: Record<string, number>, more: Record<string, unknown> = {}) => ({
  purpose: more.projectId ? 'Distribute' : 'OwnUse',
  recipient: '甲',
  items: Object.entries(quantities).map(([inventoryInItemId, quantity]) => ({ inventoryInItemId, quantity })),
  ...more,
});
