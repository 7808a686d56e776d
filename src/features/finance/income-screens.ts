import { bankAccount, transfer } from '@/domain/finance/account';
import { financeImport } from '@/domain/finance/cutover';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { fund } from '@/domain/finance/fund';
import { otherIncome } from '@/domain/finance/other-income';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { recordView, type Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import * as paths from './paths';

const donations = () => import('./income/donations');
const otherIncomes = () => import('./income/other-income');
const transfers = () => import('./books/transfers');
const cutover = () => import('./cutover/cutover');

/** Money coming in, where it is kept, and how it is checked against the bank. */
export const income = {
  screens: [
    ...recordScreens(donation, paths.donationPaths, donations),
    ...recordScreens(otherIncome, paths.otherIncomePaths, otherIncomes),
    ...recordScreens(donor, paths.donorPaths, () => import('./income/donors')),
    ...recordScreens(bankAccount, paths.accountPaths, () => import('./books/accounts')),
    ...recordScreens(transfer, paths.transferPaths, transfers),
    ...recordScreens(fund, paths.fundPaths, () => import('./books/funds')),
    {
      path: paths.RECONCILIATION_PATH,
      title: '银行对账',
      permission: RECONCILIATION.permission,
      load: async () => (await import('./reconciliation/reconciliation')).ReconciliationPage,
    },
    {
      path: paths.cutoverPaths.list,
      title: financeImport.label,
      permission: financeImport.permission,
      load: async () => (await cutover()).CutoverPage,
    },
    {
      path: paths.cutoverPaths.detail,
      title: `${financeImport.label}详情`,
      shows: financeImport,
      parent: paths.cutoverPaths.list,
      load: async () => (await cutover()).Detail,
    },
  ],
  views: [
    recordView(donation, paths.donationPaths, async () => (await donations()).DonationFacts),
    recordView(otherIncome, paths.otherIncomePaths, async () => (await otherIncomes()).RecordFacts),
    recordView(transfer, paths.transferPaths, async () => (await transfers()).RecordFacts),
    recordView(financeImport, paths.cutoverPaths, async () => (await cutover()).RecordFacts),
  ],
} satisfies Feature;
