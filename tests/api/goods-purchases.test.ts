import { expect, test } from 'vitest';
import { EXPENSE } from '../support/finance-samples';
import { DONATION } from '../support/foundation';
import { bags, goodsCast, IN } from '../support/goods';
import { passAll } from '../support/projects';

const CHANGE = 'ExpenseChange';

test('a purchase keeps what its goods-in has booked, until that is voided', async () => {
  const books = await goodsCast();
  const { finance, secretary, staff, buy, cost, receive, cancel, balanceOf } = books;
  const special = await books.restricted('专项', { paysOverhead: true });
  await books.give({ ...special, totalIncomeMoney: 1000 });
  const change = ({ id }: { id: string }, more: object) =>
    finance.call(`${EXPENSE}/ChangeApply`, { recordId: id, reason: '更正', ...more });
  const pass = ({ id }: { id: string }) => passAll({ reviewers: [secretary] }, CHANGE, id);

  const kept = await buy(cost(1000));
  const early = await change(kept, { fundId: special.fundId });
  const received = await receive();
  await expect(pass(early)).rejects.toThrow(/^409 .*已有入库单 RK.*不能再改资金来源/);
  await finance.call(`${EXPENSE}/CancelChangeApply`, { recordId: kept.id });
  await expect(change(kept, { fundId: special.fundId })).rejects.toThrow(/^409 .*不能再改资金来源/);
  await expect(change(kept, { payDate: '2026-06-02' })).rejects.toThrow(/^409 .*不能晚于入库日期 2026-06-01/);
  await expect(change(kept, { items: [{ money: 900 }] })).rejects.toThrow(/^409 .*已经入库或退货 ¥1,000.00/);
  await pass(await change(kept, { expenseType: 'OtherCost' }));

  await cancel(IN, received);
  await pass(await change(kept, { fundId: special.fundId }));
  const again = { source: 'Purchase', expenseRecordId: kept.id, keeperUserId: staff.id, items: received.items };
  await books.approve(finance, IN, { ...again, isJoinInventoryManage: false });
  expect([await balanceOf(special), await books.problems()]).toEqual([0, []]);
  await expect(change(kept, { expenseType: 'ManagementCost' })).rejects.toThrow(/^409 .*不能再改项目或费用类别/);
});

test('goods that are not kept and have no source name no use, and their reviewer is told that nothing is booked', async () => {
  const { staff, finance, submit } = await goodsCast();
  const passing = { source: 'Donation', keeperUserId: staff.id, isJoinInventoryManage: false, items: bags(3) };
  await expect(submit(staff, IN, { ...passing, purpose: 'OwnUse' })).rejects.toThrow(/^400 .*请选择来源单据/);
  const { id } = await submit(staff, IN, passing);
  expect((await finance.call(`${IN}/GetStatus`, { audit: id })).warnings).toEqual([
    expect.stringContaining('只作记录'),
  ]);
});

test("a goods-in is offered the foundation's own keepers, and the sources that have goods left", async () => {
  const { finance, staff, partner, donate, buy, cost, receive } = await goodsCast();
  const offered = async (service: string, among = 'Awaited', who = staff): Promise<any[]> =>
    (await who.call(`${service}/Lookup`, { among })).items;
  const keepers = (await offered('User', 'Staff')).map(({ id }) => id);
  expect([keepers.includes(staff.id), keepers.includes(partner.id)]).toEqual([true, false]);

  const { id, code } = await (await donate(2, { donatorName: '示例文具厂', incomeDate: '2026-06-09' })).get();
  expect(await offered(DONATION)).toEqual([{ id, title: `${code} 2026-06-09 书包` }]);
  expect(await offered(DONATION, 'Awaited', finance)).toEqual([{ id, title: `${code} 2026-06-09 示例文具厂 书包` }]);
  await receive();
  expect(await offered(DONATION)).toEqual([]);

  const purchases = async () => [await offered(EXPENSE), await offered(EXPENSE, 'Awaited', finance)];
  const bought = await buy(cost(300));
  expect(await purchases()).toMatchObject([[{ id: bought.id }], [{ id: bought.id }]]);
  await receive();
  expect(await purchases()).toEqual([[], []]);
});
