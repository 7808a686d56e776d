import type { ChangeStatus } from '@/domain/finance/enums';
import { financePages, LEDGER_PATH } from '@/domain/finance/pages';
import { changeLife } from '@/machines/expense-change/machine';
import { below, feature } from '@/ui/define-feature';
import { homePanel } from '@/ui/feature';
import { CHANGES_PATH, PICTURE_PATH, PROJECT_REPORT_PATH, STATEMENT_PATH } from './paths';

const { application, change, expense, fund, overview, settlement } = financePages;
const picture = () => import('./picture/picture');
const changes = () => import('./spending/expense-changes');

export const finance = feature(
  financePages,
  {
    overview: async () => (await import('./reports/overview')).OverviewPage,
    donation: () => import('./income/donations'),
    donor: () => import('./income/donors'),
    otherIncome: () => import('./income/other-income'),
    transfer: () => import('./books/transfers'),
    cutover: async () => {
      const { CutoverPage, RecordFacts } = await import('./cutover/cutover');
      return { List: CutoverPage, Form: CutoverPage, RecordFacts };
    },
    application: () => import('./spending/applications'),
    settlement: () => import('./spending/settlements'),
    expense: { load: () => import('./spending/expenses'), step: { field: 'payDate', verb: '登记付款' } },
    refund: () => import('./spending/refunds'),
    change: {
      load: changes,
      isSubmittable: ({ status }) => changeLife.can({ status: status as ChangeStatus }, 'Apply'),
    },
    reconciliation: async () => (await import('./reconciliation/reconciliation')).ReconciliationPage,
    account: () => import('./books/accounts'),
    fund: () => import('./books/funds'),
    ratioRule: async () => (await import('./reports/ratio-rules')).rules,
    pastYear: async () => (await import('./reports/ratio-rules')).pastYears,
  },
  {
    aliases: {
      [`${application.url}/:type`]: application.url,
      [settlement.url.replace('external', ':type')]: settlement.url,
    },
    homePanels: [homePanel('picture', async () => (await import('./picture/home-panel')).PicturePanel)],
    screens: [
      below(overview, PICTURE_PATH, '理事会概览', async () => (await picture()).PrintedPicture, {
        action: 'Brief',
        bare: true,
      }),
      below(expense, CHANGES_PATH, '变更记录', async () => (await changes()).ChangesOfExpense, {
        permission: change.name,
      }),
      below(overview, LEDGER_PATH, '明细账', async () => (await import('./books/ledger')).LedgerPage),
      below(
        overview,
        PROJECT_REPORT_PATH,
        '项目收支明细',
        async () => (await import('./reports/project-report')).ProjectDetails,
      ),
      {
        path: STATEMENT_PATH,
        title: '资金使用报告',
        permission: fund.name,
        bare: true,
        load: async () => (await import('./reports/fund-statement')).StatementPage,
      },
    ],
  },
);
