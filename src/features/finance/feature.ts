import type { ChangeStatus } from '@/domain/finance/enums';
import { financePages, LEDGER_PATH } from '@/domain/finance/pages';
import { SHARED_REPORT_PATH } from '@/domain/identity/sign-in';
import { changeLife } from '@/machines/expense-change/machine';
import { below, feature } from '@/ui/define-feature';
import { homePanel } from '@/ui/feature';
import {
  BUDGET_PRINT_PATH,
  CHANGES_PATH,
  CLOSING_SHEET_PATH,
  DONOR_STATEMENT_PATH,
  DONOR_STATEMENTS_PATH,
  PICTURE_PATH,
  PROJECT_REPORT_PATH,
  STATEMENT_PATH,
  STATEMENTS_PATH,
  THANKS_PATH,
  USE_REPORT_PATH,
  VOUCHER_PATH,
} from './paths';

const { application, books, change, donor, expense, fund, overview, settlement } = financePages;
const BARE = { bare: true };
const statements = () => import('./donors/statements');
const budgetUse = () => import('./budget/budget-use');
const picture = () => import('./picture/picture');
const changes = () => import('./spending/expense-changes');

export const finance = feature(
  financePages,
  {
    overview: async () => (await import('./reports/overview')).OverviewPage,
    budgetUse: async () => (await budgetUse()).BudgetUsePage,
    budget: () => import('./budget/versions'),
    donation: () => import('./income/donations'),
    platform: () => import('./income/platform-settlements'),
    donor: () => import('./income/donors'),
    agreement: () => import('./donors/agreements'),
    receipts: () => import('./receipts/batch'),
    run: () => import('./runs/run'),
    correction: () => import('./runs/corrections'),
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
    books: async () => (await import('./accounting/books')).BooksPage,
    manualVoucher: () => import('./accounting/manual-vouchers'),
    fixedAsset: () => import('./accounting/fixed-assets'),
    auditPack: async () => (await import('./auditing/pack')).AuditPackPage,
    engagement: () => import('./auditing/engagements'),
    release: () => import('./accounting/releases'),
    account: () => import('./books/accounts'),
    fund: () => import('./books/funds'),
    annualReport: async () => (await import('./annual/report')).AnnualReportPage,
    disclosure: async () => (await import('./annual/calendar')).CalendarPage,
    relatedParty: async () => (await import('./annual/registers')).parties,
    annualProfile: async () => (await import('./annual/registers')).profiles,
    ratioRule: async () => (await import('./reports/ratio-rules')).rules,
    pastYear: async () => (await import('./reports/ratio-rules')).pastYears,
  },
  {
    aliases: {
      [`${application.url}/:type`]: application.url,
      [settlement.url.replace('external', ':type')]: settlement.url,
    },
    homePanels: [homePanel('picture', async () => (await import('./picture/home-panel')).PicturePanel)],
    publicScreens: [
      {
        path: SHARED_REPORT_PATH,
        title: '捐赠使用报告',
        load: async () => (await import('./donors/use-report')).SharedReportPage,
      },
    ],
    screens: [
      below(donor, DONOR_STATEMENT_PATH, '捐赠对账单', async () => (await statements()).StatementPage, BARE),
      below(donor, DONOR_STATEMENTS_PATH, '全部对账单', async () => (await statements()).StatementsPage, BARE),
      below(donor, THANKS_PATH, '感谢证书', async () => (await statements()).ThanksPage, BARE),
      below(
        donor,
        USE_REPORT_PATH,
        '捐赠使用报告',
        async () => (await import('./donors/report-page')).UseReportPage,
        BARE,
      ),
      below(overview, PICTURE_PATH, '理事会概览', async () => (await picture()).PrintedPicture, {
        action: 'Brief',
        bare: true,
      }),
      below(
        financePages.budgetUse,
        BUDGET_PRINT_PATH,
        '打印预算执行',
        async () => (await budgetUse()).PrintedBudgetUse,
        BARE,
      ),
      below(expense, CHANGES_PATH, '变更记录', async () => (await changes()).ChangesOfExpense, {
        permission: change.name,
      }),
      below(books, VOUCHER_PATH, '记账凭证', async () => (await import('./accounting/vouchers')).VoucherPage),
      below(
        books,
        STATEMENTS_PATH,
        '打印报表',
        async () => (await import('./accounting/statements')).PrintedStatements,
        BARE,
      ),
      below(
        overview,
        CLOSING_SHEET_PATH,
        '结账单',
        async () => (await import('./books/closing-sheet')).ClosingSheet,
        BARE,
      ),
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
