import { nextInstalmentRoute } from '@/server/finance/spending/payment-plan';
import type { Area } from '@/server/platform/http/route';
import { accountRoutes, accountType, transferType } from './books/accounts';
import { closingRoutes } from './books/closing';
import { fundType } from './books/funds';
import { cutoverRoutes, financeImportType } from './cutover/imports';
import { financeWork } from './desk';
import { donorErasers, eraseDonorRoute } from './erasure';
import { fillHooks } from './hooks';
import { donationRoutes, donationType } from './income/donations';
import { donorRoutes, donorType } from './income/donors';
import { otherIncomeRoutes, otherIncomeType } from './income/income';
import { statementRoutes } from './reconciliation/routes';
import { bankReportRoutes } from './reports/bank-reports';
import { entryRoutes } from './reports/entry-list';
import { overviewRoute, pastYearType, ratioRuleType } from './reports/overview';
import { reportRoutes } from './reports/reports';
import { trendRoute } from './reports/trend';
import { applicationRoutes, applicationType } from './spending/applications';
import { expenseChangeRoutes, expenseChangeType } from './spending/expense-changes';
import { expenseType } from './spending/expenses';
import { draftAgainRoute } from './spending/form-expenses';
import { paymentRoutes } from './spending/payments';
import { refundType } from './spending/refunds';
import { settlementRoutes, settlementType } from './spending/settlements';

fillHooks();

export const finance: Area = {
  recordTypes: [
    accountType,
    fundType,
    donationType,
    otherIncomeType,
    transferType,
    applicationType,
    expenseType,
    settlementType,
    refundType,
    expenseChangeType,
    ratioRuleType,
    pastYearType,
    donorType,
    financeImportType,
  ],
  erasers: donorErasers,
  desk: financeWork,
  routes: [
    ...accountRoutes,
    ...donationRoutes,
    ...otherIncomeRoutes,
    ...applicationRoutes,
    ...paymentRoutes,
    draftAgainRoute,
    nextInstalmentRoute,
    ...settlementRoutes,
    ...expenseChangeRoutes,
    ...entryRoutes,
    ...closingRoutes,
    overviewRoute,
    trendRoute,
    ...reportRoutes,
    ...donorRoutes,
    eraseDonorRoute,
    ...bankReportRoutes,
    ...statementRoutes,
    ...cutoverRoutes,
  ],
};
