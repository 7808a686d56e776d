import { and, eq, ne } from 'drizzle-orm';
import { expenseTypes } from '@/domain/finance/enums';
import { payAssignment, socialAssignment, type Assignment } from '@/domain/payroll/assignment';
import { payroll } from '@/domain/payroll/payroll';
import type { Values } from '@/domain/records/declaration';
import { apportion } from '@/domain/values/apportion';
import { monthLabel } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { recordType, type Context, type RecordType, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { loadRows } from '@/server/platform/records/read';
import { invalidField, taken } from '@/server/platform/refusal';
import { projects } from '@/server/projects/tables';
import { lockPayroll, refuseIfRequisitioned } from './months';
import { payAssignments, payrolls, socialAssignments } from './tables';

type Shares = NonNullable<Values<Assignment>['items']>;
type Source = 'grossMoney' | 'socialSecurityMoney';

/** Lines with an amount alone keep it. Those with a weight share what is left. */
function split(total: number, name: string, shares: Shares): Shares {
  const unfit = shares.findIndex(({ weight, money }) => weight === null && (money ?? 0) <= 0);
  if (unfit >= 0) throw invalidField('items', `第 ${unfit + 1} 行请填写比例，或大于 0 的金额`);
  const weights = shares.map(({ weight }) => weight ?? 0);
  const fixed = sumOf(shares.map(({ weight, money }) => ({ money: weight === null ? (money ?? 0) : 0 })));
  const left = total - fixed;
  if (left < 0 || (left > 0 && !weights.some(Boolean)))
    throw invalidField(
      'items',
      `分摊合计 ${formatFen(fixed)}，比${name} ${formatFen(total)} ${left < 0 ? '多' : '少'} ${formatFen(Math.abs(left))}`,
    );
  const parts = weights.some(Boolean) ? apportion(left, weights) : [];
  return shares.map((share, index) => (share.weight === null ? share : { ...share, money: parts[index] ?? 0 }));
}

async function withProjectNames({ tx }: Context, shares: Shares): Promise<Shares> {
  const ids = shares.flatMap(({ projectId }) => projectId ?? []);
  const found = await tx.select().from(projects).where(isAnyOf(projects.id, ids));
  const names = new Map(found.map(({ id, displayName }) => [id, displayName]));
  return shares.map((share) => ({
    ...share,
    projectName: names.get(share.projectId ?? '') ?? expenseTypes.ManagementCost,
  }));
}

function assignmentType(record: Assignment, table: typeof payAssignments, source: Source): RecordType<Assignment> {
  const { label } = payroll.fields[source];
  return recordType(record, table, {
    async derive(context, { values: { month, userId, items } }) {
      if (!month || !userId || !items?.length) return {};
      await lockPayroll(context);
      const [pay] = await context.tx
        .select()
        .from(payrolls)
        .where(and(eq(payrolls.month, month), eq(payrolls.userId, userId)));
      const totalMoney = pay?.[source];
      if (!totalMoney) throw invalidField('month', `这位员工${monthLabel(month)}的工资里没有${label}，无法分摊`);
      const shares = await withProjectNames(context, split(totalMoney, label, items));
      return { payrollId: pay.id, caption: pay.caption, totalMoney, items: shares };
    },
    async check(context, { before, values }) {
      await refuseIfRequisitioned(context, before?.month, values.month);
      const isAnother = and(eq(table.payrollId, values.payrollId ?? ''), before && ne(table.id, before.id));
      if ((await context.tx.$count(table, isAnother)) > 0)
        throw taken('userId', `${values.caption}已有${record.label}，请修改那一条`);
    },
    beforeDelete: (context, { month }) => refuseIfRequisitioned(context, month),
  });
}

export const payAssignmentType = assignmentType(payAssignment, payAssignments, 'grossMoney');
export const socialAssignmentType = assignmentType(socialAssignment, socialAssignments, 'socialSecurityMoney');

/** Each part of a person's pay that can be assigned to projects. */
export const ASSIGNABLE = [
  { type: payAssignmentType, table: payAssignments, source: 'grossMoney', summary: '工资' },
  { type: socialAssignmentType, table: socialAssignments, source: 'socialSecurityMoney', summary: '单位社保' },
] as const;

export async function assignmentOf(
  context: Context,
  { type, table }: (typeof ASSIGNABLE)[number],
  payrollId: string,
): Promise<Row<Assignment> | undefined> {
  const found = await context.tx.select({ id: table.id }).from(table).where(eq(table.payrollId, payrollId));
  const ids = found.map(({ id }) => id);
  return (await loadRows(context, type, ids))[0];
}
