import { INBOX_PATH } from '@/domain/approval/links';
import { financePages, LEDGER_PATH } from '@/domain/finance/pages';
import type { PageDefinition, PermissionAction } from '@/domain/identity/permissions';
import { everyPage, isRecordPage } from '@/domain/pages/page';
import { OVERDUE_PATH } from '@/domain/projects/calls';
import { grantPages, ownProjectPages } from '@/domain/projects/pages';
import { inboxes } from './inbox';
import { menu, topPages } from './menu';

/** Something that Ctrl+K finds inside a page of the menu. */
export interface MenuAction {
  title: string;
  url: string;
  page: PageDefinition;
  /** Beyond the page's own permission. */
  needs?: PermissionAction;
  isForStaff?: boolean;
}

const within = (page: PageDefinition, title: string, query: string, needs?: PermissionAction): MenuAction => ({
  page,
  title,
  url: `${page.url}${query && '?'}${query}`,
  needs,
});

const { overview, books, expense, donation, reconciliation } = financePages;

const creating = everyPage(menu)
  .filter(isRecordPage)
  .filter(({ paths }) => !paths.create.includes(':') && paths.create !== paths.list)
  .map((page): MenuAction => ({ page, title: `新建${page.record.label}`, url: page.paths.create, needs: 'Create' }));

export const menuActions: readonly MenuAction[] = [
  { page: overview, title: '明细账', url: LEDGER_PATH },
  within(overview, '结账', 'closing=1', 'CloseBooks'),
  within(overview, '反结账', 'closing=1', 'ReopenBooks'),
  within(books, '资产负债表', 'view=Balance'),
  within(books, '业务活动表', 'view=Activity'),
  within(books, '现金流量表', 'view=CashFlow'),
  within(books, '科目余额表', 'view=Trial'),
  within(books, '记账凭证', 'view=Vouchers'),
  within(overview, '项目预算与收支', ''),
  within(grantPages.grantDashboard, '外部项目的预算', ''),
  within(ownProjectPages.ownDashboard, '内部项目的预算', ''),
  { ...within(expense, '待付款', 'auditPhase=Approved&isPaid=false'), isForStaff: true },
  within(donation, '待开票的捐赠', 'auditPhase=Approved&receiptStatus=NotIssued'),
  within(reconciliation, '余额调节表', ''),
  within(reconciliation, '对账单', 'view=statements'),
  within(reconciliation, '收入报表', 'view=income'),
  within(reconciliation, '支出报表', 'view=expense'),
  { page: grantPages.grants, title: '逾期的报告', url: OVERDUE_PATH },
  ...(['Waiting', 'Decided', 'Mine', 'Copied'] as const).map((box) => ({
    page: topPages.inbox,
    title: inboxes[box],
    url: `${INBOX_PATH}?box=${box}`,
  })),
  ...creating,
];
