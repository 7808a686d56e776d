import { getForEditRoute } from '@/server/platform/endpoints/records';
import type { Area } from '@/server/platform/http/route';
import { payAssignmentType, socialAssignmentType } from './assignments';
import { compileRoute, incomeStatisticType } from './income-statistics';
import { copyRoute, partnerPayrollType, payrollType } from './payrolls';
import { paymentCategoryType, reimbursementType } from './reimbursements';
import { requisitionType } from './requisitions';

const recordTypes = [
  payrollType,
  partnerPayrollType,
  payAssignmentType,
  socialAssignmentType,
  requisitionType,
  paymentCategoryType,
  reimbursementType,
  incomeStatisticType,
];

export const payroll: Area = { recordTypes, routes: [copyRoute, compileRoute, ...recordTypes.map(getForEditRoute)] };
