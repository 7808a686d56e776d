import { afterAll, expect, test } from 'vitest';
import { agreementsOf, scanBy } from '../support/agreements';
import { ACCOUNT, booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { newCard } from '../support/runs';
import { clock } from '../support/server';

on('2026-06-10');
afterAll(() => void (clock.time = null));

const books = await booksCast(undefined, { needsAgreements: true });
const { finance, officer, partner, unitId } = books;
const { sealed, sign, signed, voiding, unsign } = agreementsOf(books);
const assign = (projectId: string, ...organizationUnitIds: number[]) =>
  officer.call('Project/UpdateMapping', { projectId, organizationUnitIds });
async function ownProject() {
  const projectId = await books.project([4000]);
  await assign(projectId, unitId);
  return projectId;
}
const owed = async (projectId: string, payeeName = '甲社工') =>
  books.approve(
    finance,
    EXPENSE,
    await books.spending(projectId, [1000], { payeeName, bankAccount: ACCOUNT, payeeBankAccount: '6222888800002222' }),
  );

test('a partner that is taken off the project keeps the agreement under which it was paid', async () => {
  const projectId = await ownProject();
  const agreement = await signed(projectId, { totalMoney: 1500 });
  await books.pay(await owed(projectId), '2026-06-10');
  await assign(projectId);
  for (const undo of [unsign, voiding]) await expect(undo(agreement)).rejects.toThrow('已经付给这家伙伴');
});

test('its first payment still waits, until the agreement is signed or voided', async () => {
  for (const release of [sign, voiding]) {
    const projectId = await ownProject();
    const [agreement, expense] = [await sealed(projectId, { totalMoney: 1500 }), await owed(projectId)];
    await assign(projectId);
    await expect(books.pay(expense, '2026-06-10')).rejects.toThrow('还没有上传签署件');
    await release(agreement);
    await books.pay(expense, '2026-06-10');
    expect((await expense.get()).payDate).toBe('2026-06-10');
  }
});

test('a partner that changes its account keeps the agreement too', async () => {
  const projectId = await ownProject();
  const agreement = await signed(projectId, { totalMoney: 1500 });
  await books.pay(await owed(projectId, '甲社工的简称'), '2026-06-10');
  await books.approve(partner, 'PartnerBankChange', {
    organizationUnitId: unitId,
    payeeName: '甲社工',
    payeeBankName: '示例银行',
    payeeBankAccount: newCard(),
    reason: '换了开户行',
    attachmentIds: [await scanBy(partner)],
  });
  for (const undo of [unsign, voiding]) await expect(undo(agreement)).rejects.toThrow('已经付给这家伙伴');
});
