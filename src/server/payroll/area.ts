import { getForEditRoute } from '@/server/platform/endpoints/records';
import type { Area } from '@/server/platform/http/route';
import { payAssignmentType, socialAssignmentType } from './assignments';
import { compileRoute, incomeStatisticType } from './income-statistics';
import { netPayRoute } from './net-pay';
import { paySheetRoute } from './pay-sheet';
import { copyRoute, partnerPayrollType, payrollType } from './payrolls';
import { claimRoomRoute, paymentCategoryType, reimbursementType } from './reimbursements';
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

export const payroll: Area = {
  recordTypes,
  routes: [copyRoute, paySheetRoute, netPayRoute, compileRoute, claimRoomRoute, ...recordTypes.map(getForEditRoute)],
};
