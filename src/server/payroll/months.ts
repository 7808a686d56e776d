import { eq } from 'drizzle-orm';
import { monthLabel } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { conflict, invalidField } from '@/server/platform/refusal';
import { requisitions } from './tables';

/** Pay, its assignments and its requisition must agree, so they change one at a time. */
export const lockPayroll = ({ tx, tenantId }: Context): Promise<unknown> => advisoryLock(tx, tenantId, 'payroll');

export async function refuseIfRequisitioned(context: Context, ...months: (string | undefined)[]): Promise<void> {
  await lockPayroll(context);
  for (const month of new Set(months))
    if (month && (await context.tx.$count(requisitions, eq(requisitions.month, month))) > 0)
      throw conflict(`${monthLabel(month)}已有工资申请，当月的工资和分摊不能再改。要修改，请先删除那份申请`);
}

export function requireMonth(month: string | undefined): string {
  if (!month) throw invalidField('month', '月份不能为空');
  return month;
}
