import { describe, expect, test } from 'vitest';
import { overhead } from '../support/budget';
import { bags, goodsCast, IN, issue, OUT } from '../support/goods';
import { on } from '../support/project-cast';

const [OFFICE, REST] = ['管理费用·秘书处', '管理费用·其余'];
const NOT_KEPT = { isJoinInventoryManage: false };

async function planned() {
  const books = await goodsCast();
  await books.adopt({ programmes: [{ money: 200_000 }], overheads: [overhead(1000, books.office), overhead(50)] });
  return {
    ...books,
    /** Asserts that the books are sound on the way. */
    costs: async (year = 2026) => {
      expect(await books.problems()).toEqual([]);
      const { spending, charitable } = await books.overview(year);
      return { spending, charitable };
    },
    giveBack: (quantity: number, more = {}) =>
      books.submit(books.staff, IN, { source: 'Return', keeperUserId: books.staff.id, items: bags(quantity), ...more }),
  };
}

describe('goods that are not kept', () => {
  test("cost their purchase's department, and hold its budget while under review", async () => {
    const { finance, staff, buy, cost, office, rows, submit } = await planned();
    const { id } = await buy(cost(1000, { departmentId: office }));
    const used = { source: 'Purchase', expenseRecordId: id, keeperUserId: staff.id, ...NOT_KEPT };
    const first = await submit(finance, IN, { ...used, items: bags(9) });
    expect((await rows())[OFFICE]).toEqual([1000, 0, 900, 100]);
    await first.pass();
    expect(await rows()).toMatchObject({ [OFFICE]: [1000, 900, 0, 100], [REST]: [50, 0, 0, 50] });

    const elsewhere = { ...used, items: bags(1), purpose: 'OwnUse' };
    await expect(submit(finance, IN, elsewhere)).rejects.toThrow(/^409 这次要用 ¥100.00，会超出 [^¥]*其余/);
    await (await submit(finance, IN, { ...elsewhere, overrunReason: '急用' })).pass();
    expect((await rows())[REST]).toEqual([50, 100, 0, -50]);
  });

  test('state the purpose of a gift, within its fund and a project that runs', async () => {
    const books = await planned();
    const { finance, receive } = books;
    const [school, projectId] = [await books.restricted('山区助学'), await books.project([5000])];
    await books.donate(30, school);
    await expect(receive({ purpose: 'OwnUse' })).rejects.toThrow(/^400 .*用途在出库时才填写/);
    await expect(receive(NOT_KEPT)).rejects.toThrow(/^400 .*请选择用途/);
    await expect(receive({ purpose: 'OwnUse' })).rejects.toThrow(/^409 .*是限定性资金/);
    await expect(receive({ purpose: 'Distribute' })).rejects.toThrow(/^400 .*请选择项目/);
    await finance.call('Project/SetFund', { projectId, fundId: school.fundId });
    const handedOut = await receive({ projectId });
    expect([await books.costs(), await books.balanceOf(school)]).toEqual([{ spending: 3000, charitable: 3000 }, 0]);
    await books.close(projectId);
    await expect(books.cancel(IN, handedOut)).rejects.toThrow(/^409 .*已结项/);

    const ended = await books.project([5000], 'Internal', { displayName: '乙' });
    const gift = { source: 'Donation', donationId: (await books.donate(1)).id, keeperUserId: finance.id };
    const pending = await books.submit(finance, IN, {
      ...gift,
      ...NOT_KEPT,
      purpose: 'Distribute',
      projectId: ended,
      items: bags(1),
    });
    await books.secretary.call('Project/Terminate', { projectId: ended, reason: '停' });
    await expect(pending.submit()).rejects.toThrow(/^409 .*只能查看/);
  });
});

describe('returned goods', () => {
  test("undo their issue's cost, up to what it took, and keep it from being voided", async () => {
    const { staff, approve, stocked, office, rows, giveBack, cancel, costs } = await planned();
    const taken = await approve(staff, OUT, issue({ [await stocked(10)]: 10 }, { departmentId: office }));
    const back = await giveBack(6);
    await expect(giveBack(5)).rejects.toThrow(/^409 CK.*最多还能退回 4/);
    await expect(giveBack(1, { items: bags(1, 400) })).rejects.toThrow(/^409 .*单价是 ¥100.00/);
    await expect(giveBack(1, { items: [{ goods: '背包', quantity: 1 }] })).rejects.toThrow(/^400 .*没有出库单发出过/);
    await expect(giveBack(1, { date: '2026-06-09' })).rejects.toThrow(/^400 .*没有出库单发出过/);
    await expect(giveBack(1, { date: '2026-06-09', inventoryOutId: taken.id })).rejects.toThrow(/^400 .*不能更早/);
    await back.pass();
    expect(await back.get()).toMatchObject({ inventoryOutId: taken.id });
    expect((await back.status()).seal.problem).toBeNull();
    expect([(await rows())[OFFICE], await costs()]).toEqual([[1000, 400, 0, 600], { spending: 400, charitable: 0 }]);

    await expect(cancel(OUT, taken)).rejects.toThrow(/^409 入库单 RK.*退回了其中的物品/);
    await cancel(IN, back);
    expect((await rows())[OFFICE]).toEqual([1000, 1000, 0, 0]);
    await cancel(OUT, taken);
    expect(await costs()).toEqual({ spending: 0, charitable: 0 });
    await expect(giveBack(1, { inventoryOutId: taken.id })).rejects.toThrow(/^400 .*不是已通过的出库单/);
  });

  test('go back to their project and fund, which are asked for only where they are in doubt', async () => {
    const books = await planned();
    const { finance, staff, approve, stocked, giveBack } = books;
    const [school, projectId] = [await books.restricted('山区助学'), await books.project([5000])];
    await finance.call('Project/SetFund', { projectId, fundId: school.fundId });
    const [bound, free] = [await stocked(5, school), await stocked(10)];
    const given = await approve(staff, OUT, issue({ [bound]: 5, [free]: 5 }, { projectId }));
    await approve(staff, OUT, issue({ [free]: 5 }, { departmentId: books.office }));
    expect((await staff.call(`${OUT}/Lookup`, { among: 'Approved' })).items).toContainEqual({
      id: given.id,
      title: `${(await given.get()).code} 2026-06-10 书包`,
    });
    await expect(giveBack(2)).rejects.toThrow(/^400 .*请选择原出库单/);
    await expect(giveBack(2, { inventoryOutId: given.id })).rejects.toThrow(/^400 .*山区助学.*选择退回到的资金/);
    await expect(giveBack(6, { inventoryOutId: given.id })).rejects.toThrow(/^409 .*请分开退回/);
    const back = await giveBack(2, { fundId: school.fundId });
    await back.pass();
    expect([await books.costs(), await books.balanceOf(school)]).toEqual([{ spending: 1300, charitable: 800 }, 200]);
    expect(await books.entries({ projectId })).toMatchObject({ totalMoney: -800 });
    const batch = (await back.get()).items[0].id;
    await expect(books.submit(staff, OUT, issue({ [batch]: 1 }))).rejects.toThrow(/^409 .*是限定性资金/);
  });

  test('are not taken for old assets where they were used as they arrived', async () => {
    const books = await planned();
    const { finance, staff, approve, giveBack } = books;
    const [school, projectId] = [await books.restricted('山区助学'), await books.project([5000])];
    await finance.call('Project/SetFund', { projectId, fundId: school.fundId });
    const gift = { source: 'Donation', donationId: (await books.donate(30, school)).id, keeperUserId: staff.id };
    const use = { ...NOT_KEPT, purpose: 'Distribute', projectId };
    const handedOut = await books.receive(use);
    await expect(giveBack(5)).rejects.toThrow(/^409 RK.*的书包没有纳入库存.*请先作废它/);
    await books.cancel(IN, handedOut);
    await approve(staff, IN, { ...gift, ...use, items: bags(25) });
    await approve(staff, IN, { ...gift, items: bags(5) });
    expect([await books.costs(), await books.balanceOf(school)]).toEqual([{ spending: 2500, charitable: 2500 }, 500]);
  });

  test('lower no cost of this year if they left in an earlier one, or before the books began', async () => {
    const { staff, approve, stocked, project, giveBack, costs, overview } = await planned();
    await (await giveBack(3)).pass();
    expect([await costs(), (await overview()).priorYears]).toEqual([{ spending: 0, charitable: 0 }, 300]);
    await approve(staff, OUT, issue({ [await stocked(10)]: 10 }, { projectId: await project([5000]) }));
    on('2027-01-10');
    await (await giveBack(4)).pass();
    expect(await costs()).toEqual({ spending: 1000, charitable: 1000 });
    expect([await costs(2027), (await overview(2027)).priorYears]).toEqual([{ spending: 0, charitable: 0 }, 400]);
  });
});
