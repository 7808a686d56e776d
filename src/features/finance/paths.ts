import type { EntryQuery } from '@/domain/finance/ledger';
import { pathsUnder, type RecordPaths } from '@/ui/feature';

export const donationPaths: RecordPaths = {
  list: '/project/donationIncome',
  create: '/project/donationIncome-create',
  edit: '/project/donationIncome-edit/:id',
  detail: '/project/donationIncome-detail',
};
export const otherIncomePaths: RecordPaths = {
  ...pathsUnder('/project/otherIncome'),
  detail: '/project/otherIncome/detail',
};
export const donorPaths = pathsUnder('/finance/donor');
export const accountPaths = pathsUnder('/finance/account');
export const transferPaths = pathsUnder('/finance/transfer');
export const fundPaths = pathsUnder('/finance/fund');

export const RECONCILIATION_PATH = '/finance/bankReconciliation';

const CUTOVER = '/finance/dataImport';
export const cutoverPaths: RecordPaths = {
  list: CUTOVER,
  create: CUTOVER,
  edit: CUTOVER,
  detail: `${CUTOVER}/detail/:id`,
};

export const applicationPaths = pathsUnder('/project/partnerCapitalApply');
export const settlementPaths = {
  ...pathsUnder('/project/partnerCapitalApplySettlement'),
  list: '/project/partnerCapitalApplySettlement/list/external',
};
export const expensePaths = pathsUnder('/finance/expenseRecord');
export const changePaths = {
  ...pathsUnder('/finance/expenseChange'),
  create: '/finance/expenseRecord/change/:recordId',
};
export const refundPaths = pathsUnder('/finance/refund');
export const ratioRulePaths = pathsUnder('/finance/ratioRule');
export const pastYearPaths = pathsUnder('/finance/pastYear');

export const CHANGES_PATH = '/finance/expenseRecord/changeRecord/:id';
export const OVERVIEW_PATH = '/finance/financeManage';
export const PROJECT_REPORT_PATH = `${OVERVIEW_PATH}/projectDetailReport/:id`;
export const LEDGER_PATH = '/finance/ledger';
export const STATEMENT_PATH = '/finance/fund/statement/:id';

export const changePathOf = (recordId: string): string => changePaths.create.replace(':recordId', recordId);

/** The entries behind a figure. */
export const ledgerLink = (query: { [Name in keyof EntryQuery]: NonNullable<EntryQuery[Name]> }): string =>
  `${LEDGER_PATH}?${new URLSearchParams(query)}`;
