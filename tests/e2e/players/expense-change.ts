import { Client } from '../../support/client';
import { EXPENSE } from '../../support/finance-samples';
import { approved } from '../../support/projects';
import { button, confirm, decide, DEMO_PASSWORD, expect, signIn } from '../fixtures';
import type { Player } from './player';

// Written out, so that the screen is held to more than the machine that draws it.
const SEEN: Record<string, { badge: string; isOpen?: boolean; money: number }> = {
  Reviewing: { badge: '审批中', isOpen: true, money: 500 },
  Returned: { badge: '已退回', isOpen: true, money: 500 },
  Applied: { badge: '已生效', money: 450 },
  Rejected: { badge: '已拒绝', money: 500 },
  Cancelled: { badge: '已取消', money: 500 },
};
const DECISIONS: Record<string, string> = { Approve: '同意', Reject: '拒绝', Return: '退回' };

export const expenseChangePlayer: Player = async ({ url, newPage }) => {
  const admin = await new Client(url).signIn('admin', DEMO_PASSWORD);
  await admin.call('BankAccount/Create', { name: '基本户', accountNo: '1', openingBalance: 100_000 });
  async function hire(userName: string, role: string) {
    await admin.call('User/Create', {
      userName,
      surname: '测',
      name: role,
      password: DEMO_PASSWORD,
      roleNames: [role],
    });
    const page = await newPage();
    await page.goto('/');
    await signIn(page, userName);
    await expect(page.getByRole('banner')).toBeVisible();
    return [page, await new Client(url).signIn(userName, DEMO_PASSWORD)] as const;
  }
  const [[page, author], [reviewerPage, reviewer]] = [await hire('keeper', '财务'), await hire('leader', '秘书长')];
  const status = page.getByText('变更状态').locator('+ dd');

  return async () => {
    const cost = {
      payeeName: '印刷厂',
      expenseType: 'ManagementCost',
      payeeBankAccount: '6222000000000002',
      totalMoney: 500,
    };
    const { id, dueDate } = await approved({ author, reviewers: [reviewer] }, EXPENSE, cost);
    await author.call(`${EXPENSE}/SavePayDate`, { id, payDate: dueDate });

    return async ({ move, event, result }) => {
      if (move === 'Draft: Apply') {
        await page.goto(`/finance/expenseRecord/detail/${id}`);
        await page.getByRole('link', { name: '申请变更' }).click();
        await page.getByRole('textbox', { name: '变更原因' }).fill('发票是 450 元');
        await page.getByRole('group', { name: '第 1 行' }).getByLabel('金额').fill('450');
        await decide(page, '提交审批');
      } else if (event === 'Apply') await decide(page, '重新提交');
      else if (event === 'Cancel') {
        await button(page, '取消变更').click();
        await confirm(page, '取消变更');
      } else {
        await reviewerPage.goto(page.url());
        await expect(reviewerPage.getByRole('group', { name: '明细' })).toContainText('¥450.00');
        await decide(reviewerPage, DECISIONS[event]!, '已核对');
      }

      const { badge, isOpen, money } = SEEN[String(result)]!;
      await expect(status).toHaveText(badge);
      await expect(button(page, '取消变更')).toHaveCount(isOpen ? 1 : 0);
      await expect(button(page, '提交审批')).toBeHidden();
      const { code, totalMoney } = await author.call(`${EXPENSE}/Get`, { id });
      expect([totalMoney, (await author.call('Ledger/GetAll', { keyword: code })).totalMoney]).toEqual([money, -money]);
      if (isOpen) return;
      await page.goto(`/finance/expenseRecord/changeRecord/${id}`);
      await expect(page.getByRole('region', { name: /^ZG-/ })).toContainText(badge);
      await expect(page.getByRole('link', { name: '申请变更' })).toBeVisible();
    };
  };
};
