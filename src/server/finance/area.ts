import { nextInstalmentRoute } from '@/server/finance/spending/payment-plan';
import type { Area } from '@/server/platform/http/route';
import { budgetRoutes } from './accounting/budget-routes';
import { closingRoutes } from './accounting/closing';
import { depreciationRoute, fixedAssetType } from './accounting/fixed-assets';
import { manualVoucherType } from './accounting/manual';
import { releaseType } from './accounting/releases';
import { accountingRoutes } from './accounting/routes';
import { disclosureRoutes, disclosureType } from './annual/calendar';
import { annualProfileType } from './annual/profiles';
import { annualRoutes } from './annual/publishing';
import { engagementType } from './auditing/engagements';
import { auditPackRoutes } from './auditing/routes';
import { accountRoutes, accountType, transferType } from './books/accounts';
import { fundType } from './books/funds';
import { budgetWork } from './budget/desk';
import { annualBudgetType } from './budget/versions';
import { cutoverRoutes, financeImportType } from './cutover/imports';
import { financeWork } from './desk';
import { agreementType } from './donors/agreements';
import { useReportRoutes } from './donors/report-routes';
import { donorStatementRoutes, statementLetterJob } from './donors/statements';
import { voucherExportRoutes } from './exports/routes';
import { donorErasers, eraseDonorRoute } from './erasure';
import { fillGoodsHooks } from './goods-hooks';
import { fillHooks } from './hooks';
import { donationRoutes, donationType } from './income/donations';
import { donorRoutes, donorType } from './income/donors';
import { otherIncomeRoutes, otherIncomeType } from './income/income';
import { relatedPartyType } from './parties/parties';
import { platformRoutes } from './platforms/routes';
import { platformSettlementType } from './platforms/settlements';
import { receiptBatchType } from './receipts/batches';
import { receiptLetterJob } from './receipts/delivery';
import { receiptRoutes } from './receipts/routes';
import { statementRoutes } from './reconciliation/routes';
import { bankReportRoutes } from './reports/bank-reports';
import { entryRoutes } from './reports/entry-list';
import { overviewRoute, pastYearType, ratioRuleType } from './reports/overview';
import { reportRoutes } from './reports/reports';
import { trendRoute } from './reports/trend';
import { correctionType } from './runs/corrections';
import { runRoutes } from './runs/routes';
import { paymentRunType } from './runs/runs';
import { applicationRoutes, applicationType } from './spending/applications';
import { expenseChangeRoutes, expenseChangeType } from './spending/expense-changes';
import { expenseType } from './spending/expenses';
import { draftAgainRoute } from './spending/form-expenses';
import { paymentRoutes } from './spending/payments';
import { refundType } from './spending/refunds';
import { settlementRoutes, settlementType } from './spending/settlements';

fillHooks();
fillGoodsHooks();

export const finance: Area = {
  recordTypes: [
    accountType,
    fundType,
    annualBudgetType,
    manualVoucherType,
    releaseType,
    fixedAssetType,
    donationType,
    platformSettlementType,
    otherIncomeType,
    transferType,
    applicationType,
    expenseType,
    settlementType,
    refundType,
    paymentRunType,
    correctionType,
    expenseChangeType,
    ratioRuleType,
    pastYearType,
    relatedPartyType,
    annualProfileType,
    disclosureType,
    donorType,
    agreementType,
    receiptBatchType,
    financeImportType,
    engagementType,
  ],
  jobs: [receiptLetterJob, statementLetterJob],
  erasers: donorErasers,
  desk: [...financeWork, ...budgetWork],
  routes: [
    ...accountRoutes,
    ...budgetRoutes,
    ...donationRoutes,
    ...platformRoutes,
    ...otherIncomeRoutes,
    ...applicationRoutes,
    ...paymentRoutes,
    ...runRoutes,
    draftAgainRoute,
    nextInstalmentRoute,
    ...settlementRoutes,
    ...expenseChangeRoutes,
    ...entryRoutes,
    ...closingRoutes,
    ...accountingRoutes,
    ...voucherExportRoutes,
    ...auditPackRoutes,
    depreciationRoute,
    overviewRoute,
    trendRoute,
    ...annualRoutes,
    ...disclosureRoutes,
    ...reportRoutes,
    ...donorRoutes,
    ...donorStatementRoutes,
    ...useReportRoutes,
    ...receiptRoutes,
    eraseDonorRoute,
    ...bankReportRoutes,
    ...statementRoutes,
    ...cutoverRoutes,
  ],
};
