import { addDays } from '@/domain/values/dates';
import { payAssignmentType, socialAssignmentType } from '@/server/payroll/assignments';
import { compile } from '@/server/payroll/income-statistics';
import { copyInto, partnerPayrollType } from '@/server/payroll/payrolls';
import { paymentCategoryType, reimbursementType } from '@/server/payroll/reimbursements';
import { requisitionType } from '@/server/payroll/requisitions';
import { enterPay } from './runs';
import type { Stage } from './stage';

export async function playPayroll(stage: Stage, projectId: string, organizationUnitId: number): Promise<void> {
  const thisMonth = stage.daysAgo(3).slice(0, 7);
  const month = addDays(`${thisMonth}-01`, -1).slice(0, 7);
  await enterPay(stage, month);
  const [userId, items] = [stage.cast.get('officer')?.userId, [{ projectId, weight: 1 }, { weight: 2 }]];
  for (const type of [payAssignmentType, socialAssignmentType])
    await stage.create('finance', type, { month, userId, items });
  await stage.create('finance', requisitionType, { month });
  await stage.as('finance', (context) => copyInto(context, thisMonth));
  await stage.create('finance', partnerPayrollType, {
    month,
    organizationUnitId,
    grossMoney: 9000,
    deductionMoney: 1620,
    remark: '两名驻点社工',
  });
  for (const days of [90, 60, 30]) {
    const compiled = addDays(`${thisMonth}-15`, -days).slice(0, 7);
    await stage.as('finance', (context) => compile(context, compiled));
  }

  const travel = await stage.create('finance', paymentCategoryType, { name: '市内交通' });
  const supplies = await stage.create('finance', paymentCategoryType, { name: '办公用品' });
  await stage.create('finance', paymentCategoryType, { name: '活动物料', expenseType: 'BusinessActivityCost' });
  const date = stage.daysAgo(2);
  await stage.create('staff', reimbursementType, {
    summary: '打印纸和墨盒',
    paymentCategoryId: String(supplies.id),
    money: 386.5,
    date,
  });
  await stage.create('officer', reimbursementType, {
    summary: '探访打车',
    paymentCategoryId: String(travel.id),
    money: 92,
    date,
    projectId,
  });
}
