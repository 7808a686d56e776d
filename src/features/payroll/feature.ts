import { payAssignment, socialAssignment } from '@/domain/payroll/assignment';
import { incomeStatistic } from '@/domain/payroll/income-statistic';
import { partnerPayroll, payroll as staffPayroll, requisition } from '@/domain/payroll/payroll';
import { paymentCategory, reimbursement } from '@/domain/payroll/reimbursement';
import type { Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { paths } from './paths';

export const payroll: Feature = {
  screens: [
    ...recordScreens(staffPayroll, paths.payroll, async () => (await import('./payrolls')).staffScreens),
    ...recordScreens(partnerPayroll, paths.partnerPayroll, async () => (await import('./payrolls')).partnerScreens),
    ...recordScreens(payAssignment, paths.payAssignment, async () => (await import('./assignments')).payScreens),
    ...recordScreens(
      socialAssignment,
      paths.socialAssignment,
      async () => (await import('./assignments')).socialScreens,
    ),
    ...recordScreens(requisition, paths.requisition, () => import('./requisitions')),
    ...recordScreens(reimbursement, paths.reimbursement, () => import('./reimbursements')),
    ...recordScreens(paymentCategory, paths.category, () => import('./categories')),
    ...recordScreens(incomeStatistic, paths.income, () => import('./income-statistics')),
  ],
};
