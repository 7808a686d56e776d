import { signedAgreement } from '../support/agreements';
import { APPLY, EXPENSE, REFUND, SETTLEMENT } from '../support/finance-samples';
import { approved, newProject, passAll } from '../support/projects';
import { expect, expectFinished, PHONE, test } from './fixtures';

test('a settlement offers a new top-up only while one is owed, and for that amount', async ({ open, api }) => {
  const across = async (name: string) => (await api(name)).with({ 'Abp-PlatformMode': 'true' });
  const [author, officer] = [await across('partner'), await across('officer')];
  const [secretary, keeper] = [await across('secretary'), await across('finance')];
  const reviewers = [officer, keeper, secretary];
  const today = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });
  const [series] = (await officer.call('ProjectSeries/GetAll')).items;
  const cast = { author, reviewers, projectSeriesId: series.id };
  const projectId = await newProject(cast, 'External', { startDate: today, endDate: today, phases: [] });
  await signedAgreement(officer, secretary, { projectId }, today);
  const budget = (await keeper.call(`${EXPENSE}/GetInternalBudgetItemAndUseRecord`, { projectId })).items;
  const lines = (...amounts: number[]) => amounts.map((money, n) => ({ budgetItemId: budget[n].id, money }));
  const { id: partnerCapitalApplyId } = await approved(cast, APPLY, {
    displayName: '首期',
    purpose: '开班',
    projectId,
    items: lines(1000, 500),
  });
  const newest = async () =>
    (await keeper.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId, sorting: 'id desc' })).items[0];
  const { accountNo } = (await keeper.call('BankAccount/GetAll', { keyword: '基本户' })).items[0];
  async function pay(id: string) {
    await passAll(cast, EXPENSE, id);
    await keeper.call(`${EXPENSE}/SavePayDate`, { id, payDate: today, bankAccount: accountNo });
  }
  const grant = await newest();
  await keeper.call(`${EXPENSE}/StartAudit`, { id: grant.id, overrunReason: '确有需要' });
  await pay(grant.id);
  const { id } = await approved(cast, SETTLEMENT, {
    displayName: '首期结算',
    partnerCapitalApplyId,
    startDate: today,
    endDate: today,
    details: lines(900, 800.5),
    balanceHandling: 'TopUp',
  });

  const address = `/project/partnerCapitalApplySettlement/detail/${id}`;
  const page = await open('finance', address, PHONE);
  const offer = page.getByRole('button', { name: '另建补付' });
  async function expectNoOffer() {
    await page.goto(address);
    await expect(page.getByRole('link', { name: (await newest()).code })).toBeVisible();
    await expectFinished(page);
    await expect(offer).toBeHidden();
  }
  async function topUp() {
    await page.goto(address);
    await offer.click();
    await expect(offer).toBeHidden();
    const draft = await keeper.call(`${EXPENSE}/Get`, { id: (await newest()).id });
    expect(draft.items).toMatchObject([{ budgetItemId: budget[1].id, money: 200.5 }]);
    await expect(page.getByRole('link', { name: draft.code })).toBeVisible();
    await keeper.call(`${EXPENSE}/StartAudit`, { id: draft.id, overrunReason: '确有需要' });
    await pay(draft.id);
    await expectNoOffer();
  }

  await expectNoOffer();
  await keeper.call(`${EXPENSE}/Delete`, { id: (await newest()).id });
  await topUp();
  const paid = await keeper.call(`${EXPENSE}/Get`, { id: (await newest()).id });
  await approved({ author: keeper, reviewers: [secretary] }, REFUND, { expenseRecordId: paid.id, items: paid.items });
  await topUp();
  await expect(page.getByText('已退款 ¥200.50')).toHaveCount(1);
  await expect(offer).toBeHidden();
});
