import { afterAll, expect, test } from 'vitest';
import { agreementsOf } from '../support/agreements';
import { booksCast } from '../support/books';
import { file } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll, PROPOSAL } from '../support/projects';
import { clock } from '../support/server';

on('2026-06-10');
afterAll(() => void (clock.time = null));

const CHANGE = 'ExternalProjectChangeApply';
const books = await booksCast(undefined, { needsAgreements: true });
const { officer, staff, unitId, otherUnitId } = books;
const { draft, sealed, signed, voiding, textOf, instalment } = agreementsOf(books);

test("an agreement with a partner in one of the foundation's own projects states their share alone", async () => {
  const projectId = await books.project([4000, 2000]);
  await expect(draft(projectId)).rejects.toThrow('还没有参与的伙伴');
  await officer.call('Project/UpdateMapping', { projectId, organizationUnitIds: [unitId, otherUnitId] });
  const asked = { organizationUnitId: otherUnitId, totalMoney: 1500 };
  await expect(draft(projectId, { totalMoney: 1 })).rejects.toThrow('乙方须是参与这个项目的伙伴');
  await expect(draft(projectId, { ...asked, totalMoney: null })).rejects.toThrow('协议金额不能为空');
  await expect(draft(projectId, { ...asked, totalMoney: 6000.01 })).rejects.toThrow('不能超过项目的预算');
  const text = (await textOf(await signed(projectId, asked))).join('\n');
  expect(text).toContain('1|乙方承担的部分||1,500.00|');
  expect(text).not.toMatch(/[246],000/);
  const toFirst = await instalment(projectId, officer, { organizationUnitId: unitId });
  await expect(books.pay(toFirst)).rejects.toThrow('给甲社工的第一笔款');
});

test("the partners' shares together keep to the budget, through addenda, a cut and a void", async () => {
  const projectId = await books.project([4000, 2000]);
  await officer.call('Project/UpdateMapping', { projectId, organizationUnitIds: [unitId, otherUnitId] });
  const share = (organizationUnitId: number, totalMoney: number, changeId?: string) => ({
    organizationUnitId,
    totalMoney,
    changeId,
  });
  async function changeTo(money: number) {
    const lines = await books.budgetOf(projectId);
    const budgetItems = lines.map(({ id, itemName, expenseCategory }) => ({
      revisesId: id,
      itemName,
      expenseCategory,
      money: money / 2,
    }));
    const change = await file(staff, CHANGE, { sourceProjectId: projectId, displayName: '调整', reason: '调整' });
    const copy = await staff.call(`${PROPOSAL.Internal}/Get`, { id: (await change.get()).targetInternalProjectId });
    await staff.call(`${PROPOSAL.Internal}/Update`, { ...copy, budgetItems });
    await change.submit();
    await passAll(books.cast, CHANGE, change.id);
    return change.id;
  }
  const [first, second] = [
    await draft(projectId, share(unitId, 4000)),
    await draft(projectId, share(otherUnitId, 3000)),
  ];
  await first.submit();
  await expect(second.submit()).rejects.toThrow('其他伙伴的协议已占 ¥4,000.00');
  await first.pass();
  await expect(draft(projectId, share(otherUnitId, 2000.01))).rejects.toThrow('最多还有 ¥2,000.00');
  await sealed(projectId, share(otherUnitId, 2000));

  const moved = await changeTo(6000);
  const less = await draft(projectId, share(unitId, 1000, moved));
  await less.submit();
  await expect(draft(projectId, share(otherUnitId, 5000, moved))).rejects.toThrow('已占 ¥4,000.00');
  await less.pass();
  await sealed(projectId, share(otherUnitId, 5000, moved));
  await expect(voiding(less)).rejects.toThrow('合计 ¥9,000.00');

  const cut = await changeTo(3000);
  await expect(draft(projectId, share(unitId, 1001, cut))).rejects.toThrow('已占 ¥5,000.00');
  await voiding(await sealed(projectId, share(unitId, 500, cut)));
});
