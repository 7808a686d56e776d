import { pathsUnder, type RecordPaths } from '@/ui/feature';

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
