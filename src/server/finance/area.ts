import type { Area } from '@/server/platform/http/route';
import { accountRoutes, accountType, transferType } from './accounts';
import { applicationRoutes, applicationType } from './applications';
import { bankReportRoutes } from './bank-reports';
import { closingRoutes } from './closing';
import { cutoverRoutes, financeImportType } from './cutover-imports';
import { donationRoutes, donationType } from './donations';
import { donorRoutes, donorType } from './donors';
import { entryRoutes } from './entry-list';
import { donorErasers, eraseDonorRoute } from './erasure';
import { expenseChangeRoutes, expenseChangeType } from './expense-changes';
import { expenseType } from './expenses';
import { draftAgainRoute } from './form-expenses';
import { fundType } from './funds';
import { fillHooks } from './hooks';
import { otherIncomeRoutes, otherIncomeType } from './income';
import { overviewRoute, pastYearType, ratioRuleType } from './overview';
import { paymentRoutes } from './payments';
import { refundType } from './refunds';
import { reportRoutes } from './reports';
import { settlementRoutes, settlementType } from './settlements';
import { statementRoutes } from './reconciliation-routes';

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
  routes: [
    ...accountRoutes,
    ...donationRoutes,
    ...otherIncomeRoutes,
    ...applicationRoutes,
    ...paymentRoutes,
    draftAgainRoute,
    ...settlementRoutes,
    ...expenseChangeRoutes,
    ...entryRoutes,
    ...closingRoutes,
    overviewRoute,
    ...reportRoutes,
    ...donorRoutes,
    eraseDonorRoute,
    ...bankReportRoutes,
    ...statementRoutes,
    ...cutoverRoutes,
  ],
};
