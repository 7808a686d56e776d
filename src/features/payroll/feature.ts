import { payrollPages } from '@/domain/payroll/pages';
import { feature } from '@/ui/define-feature';

export const payroll = feature(payrollPages, {
  reimbursement: () => import('./reimbursements'),
  staffPay: async () => (await import('./payrolls')).staffScreens,
  payAssignment: async () => (await import('./assignments')).payScreens,
  socialAssignment: async () => (await import('./assignments')).socialScreens,
  requisition: () => import('./requisitions'),
  partnerPay: async () => (await import('./payrolls')).partnerScreens,
  income: () => import('./income-statistics'),
  category: () => import('./categories'),
});
