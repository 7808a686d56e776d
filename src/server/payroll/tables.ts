import { uniqueIndex } from 'drizzle-orm/pg-core';
import { payAssignment, payShare, socialAssignment, socialShare } from '@/domain/payroll/assignment';
import { incomeStatistic } from '@/domain/payroll/income-statistic';
import { partnerPayroll, payroll, requisition } from '@/domain/payroll/payroll';
import { paymentCategory, reimbursement } from '@/domain/payroll/reimbursement';
import { recordTable } from '@/server/platform/schema/record-table';

export const payrolls = recordTable(payroll, (t) => [uniqueIndex('payrolls_key').on(t.tenantId, t.month, t.userId)]);
export const partnerPayrolls = recordTable(partnerPayroll, (t) => [
  uniqueIndex('partner_payrolls_key').on(t.tenantId, t.month, t.organizationUnitId),
]);

export const payAssignments = recordTable(payAssignment, (t) => [
  uniqueIndex('payroll_assignments_key').on(t.tenantId, t.payrollId),
]);
export const payShares = recordTable(payShare);
export const socialAssignments = recordTable(socialAssignment, (t) => [
  uniqueIndex('social_security_assignments_key').on(t.tenantId, t.payrollId),
]);
export const socialShares = recordTable(socialShare);

export const requisitions = recordTable(requisition);
export const paymentCategories = recordTable(paymentCategory);
export const reimbursements = recordTable(reimbursement);
export const incomeStatistics = recordTable(incomeStatistic);
