import { and, asc, eq, ne, notInArray } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { copyLastMonth, partnerPayroll, payroll } from '@/domain/payroll/payroll';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { addDays, monthLabel } from '@/domain/values/dates';
import { recordType, type Context } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { organizationUnits, users } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { ASSIGNABLE, assignmentOf } from './assignments';
import { refuseIfRequisitioned, requireMonth } from './months';
import { partnerPayrolls, payrolls } from './tables';

type Pay = { grossMoney: number; deductionMoney: number | null };

const netOf = ({ grossMoney, deductionMoney }: Pay): { netMoney: number } => ({
  netMoney: grossMoney - (deductionMoney ?? 0),
});

const deductionErrors = ({ grossMoney, deductionMoney }: Pay): FieldError[] =>
  deductionMoney !== null && (deductionMoney < 0 || deductionMoney > grossMoney)
    ? [{ field: 'deductionMoney', message: '扣款不能是负数，也不能超过应发' }]
    : [];

const captionOf = (name: string | undefined, month: string | null): { caption: string } => ({
  caption: `${name ?? ''} ${month ? monthLabel(month) : ''}`,
});

const withheldOf = ({ taxMoney, ownInsuranceMoney }: Values<typeof payroll>): number =>
  (taxMoney ?? 0) + (ownInsuranceMoney ?? 0);

export const payrollType = recordType(payroll, payrolls, {
  complete(_caller, { before, values }) {
    // A deduction that was just the tax and the insurance goes on following them.
    const follows =
      values.deductionMoney === null ||
      (before && values.deductionMoney === before.deductionMoney && before.deductionMoney === withheldOf(before));
    const deductionMoney = follows ? withheldOf(values) || null : values.deductionMoney;
    return { deductionMoney, ...netOf({ ...values, deductionMoney }) };
  },
  async derive({ tx }, { values: { userId, month } }) {
    const [user] = await tx
      .select()
      .from(users)
      .where(eq(users.id, userId ?? 0));
    return captionOf(user?.fullName, month);
  },
  validate: (values) =>
    withheldOf(values) > Math.max(values.deductionMoney ?? 0, 0)
      ? [{ field: 'deductionMoney', message: '扣款不能少于个税与个人社保之和' }]
      : deductionErrors(values),
  async check(context, { before, values: { month, userId, caption } }) {
    await refuseIfRequisitioned(context, before?.month, month);
    const isAnother = and(eq(payrolls.month, month), eq(payrolls.userId, userId), before && ne(payrolls.id, before.id));
    if ((await context.tx.$count(payrolls, isAnother)) > 0) throw taken('userId', `${caption}的工资已经登记过`);
  },
  // Each assignment is worked out again. One by weights follows the new sum; one by amounts refuses it.
  async afterWrite(context, { id, before, values: { month, userId } }) {
    for (const part of before ? ASSIGNABLE : []) {
      const assigned = await assignmentOf(context, part, id);
      if (assigned)
        await records(context, part.type, 'command').update(assigned.id, {
          month,
          userId,
        });
    }
  },
  beforeDelete: (context, { month }) => refuseIfRequisitioned(context, month),
});

export const partnerPayrollType = recordType(partnerPayroll, partnerPayrolls, {
  complete: (_caller, { values }) => netOf(values),
  async derive({ tx }, { values: { organizationUnitId, month } }) {
    const [unit] = await tx
      .select()
      .from(organizationUnits)
      .where(eq(organizationUnits.id, organizationUnitId ?? 0));
    if (unit?.organizationType === 'Foundation')
      throw invalidField('organizationUnitId', '基金会自己的工资请登记在“员工工资”里');
    return captionOf(unit?.displayName, month);
  },
  validate: deductionErrors,
  async check({ tx }, { before, values: { month, organizationUnitId, caption } }) {
    const table = partnerPayrolls;
    const isAnother = and(
      eq(table.month, month),
      eq(table.organizationUnitId, organizationUnitId),
      before && ne(table.id, before.id),
    );
    if ((await tx.$count(table, isAnother)) > 0) throw taken('organizationUnitId', `${caption}的工资已经登记过`);
  },
});

/** Gives everyone who is still here, and has no pay for the month yet, last month's pay and assignments. */
export async function copyInto(context: Context, month: string): Promise<number> {
  const { tx, caller } = context;
  await refuseIfRequisitioned(context, month);
  const lastMonth = addDays(`${month}-01`, -1).slice(0, 7);
  const entered = tx.select({ userId: payrolls.userId }).from(payrolls).where(eq(payrolls.month, month));
  const rows = await tx
    .select({ pay: payrolls })
    .from(payrolls)
    .innerJoin(users, eq(users.id, payrolls.userId))
    .where(and(eq(payrolls.month, lastMonth), eq(users.isActive, true), notInArray(payrolls.userId, entered)))
    .orderBy(asc(payrolls.id));
  if (rows.length === 0) throw conflict(`${monthLabel(lastMonth)}没有可以复制的工资，或这些员工本月都已登记`);
  for (const { pay } of rows) {
    await records(context, payrollType).create({
      ...pay,
      month,
      remark: null,
      payeeBankAccount: pay.payeeBankAccount && context.runtime.vault.decrypt(pay.payeeBankAccount),
    });
    for (const part of ASSIGNABLE.filter(({ type }) => may(caller, 'Create', type.record))) {
      const { items } = (await assignmentOf(context, part, pay.id)) ?? {};
      if (items) await records(context, part.type).create({ month, userId: pay.userId, items });
    }
  }
  return rows.length;
}

export const copyRoute: Route = route(copyLastMonth, needs(permissionTo('Create', payroll)), (context, { month }) =>
  copyInto(context, requireMonth(month)),
);
