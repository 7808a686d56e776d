import { pathsUnder } from '@/ui/feature';

export const paths = {
  payroll: pathsUnder('/payroll/staff'),
  partnerPayroll: pathsUnder('/payroll/partner'),
  payAssignment: pathsUnder('/payroll/payAssignment'),
  socialAssignment: pathsUnder('/payroll/socialAssignment'),
  requisition: pathsUnder('/payroll/requisition'),
  reimbursement: pathsUnder('/payroll/reimbursement'),
  category: pathsUnder('/payroll/category'),
  income: pathsUnder('/payroll/income'),
};
