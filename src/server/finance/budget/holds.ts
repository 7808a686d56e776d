import { and, eq, inArray, isNotNull, isNull, ne, or, sql } from 'drizzle-orm';
import type { holdStates } from '@/domain/finance/budget-calls';
import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { capitalApply } from '@/domain/finance/grants';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import { project } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { applicationHolds, LIVE } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { pendingUses } from '@/server/finance/goods/uses';
import { capitalApplies, expenseChanges, expenses, settlements } from '@/server/finance/tables';
import { manualVouchers, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import { RESERVING } from '@/server/office/stock';
import { inventoryOuts } from '@/server/office/tables';
import type { Row, TenantContext } from '@/server/platform/context';
import { withLines } from '@/server/platform/records/lines';
import { projects } from '@/server/projects/tables';
import {
  calendarOf,
  chargeOfApplication,
  chargeOfGoods,
  chargeOfUse,
  chargesOfChange,
  chargesOfExpense,
  chargesOfVoucher,
  type Calendar,
  type Dated,
} from './charges';

// What is promised and is no cost yet. It is never stored: it is read off the records, so each amount counts once.

export interface Hold extends Dated {
  service: string;
  id: string;
  title: string;
  state: keyof typeof holdStates;
}

type Holder = { id: string; code: string | null; isApproved: boolean };

/** What a record would give back counts only once it is approved. */
const heldBy = ({ service, label }: Declaration, { id, code, isApproved }: Holder, charges: Dated[]): Hold[] =>
  charges
    .filter(({ money }) => money > 0)
    .map((charge) => ({
      ...charge,
      service,
      id,
      title: `${label} ${code}`,
      state: isApproved ? 'Approved' : 'Reviewing',
    }));

async function ofExpenses({ tx }: TenantContext, calendar: Calendar): Promise<Hold[]> {
  const { id, code, isApproved, expenseType, projectId, departmentId, totalMoney, dueDate, payDate } = expenses;
  const spent = { expenseType, projectId, departmentId, totalMoney, dueDate, payDate };
  const unpaid = await tx
    .select({ id, code, isApproved, ...spent })
    .from(expenses)
    .where(and(inArray(expenses.auditPhase, LIVE), isNull(payDate)));
  // An instalment stays within its application, which holds the rest.
  const isOwn = or(isNull(expenses.partnerCapitalApplyId), isNotNull(expenses.settlementId));
  const changes = await tx
    .select({ before: spent, after: expenseChanges })
    .from(expenseChanges)
    .innerJoin(expenses, eq(id, expenseChanges.recordId))
    .where(and(inArray(expenseChanges.auditPhase, RESERVING), isOwn));
  return [
    ...unpaid.flatMap((row) => heldBy(expense, row, chargesOfExpense(row, calendar))),
    ...changes.flatMap(({ before, after }) => heldBy(expenseChange, after, chargesOfChange(before, after, calendar))),
  ];
}

async function ofApplications(context: TenantContext, calendar: Calendar, exceptIds: string[]): Promise<Hold[]> {
  const { id, code, isApproved, projectId } = capitalApplies;
  const isOpen = sql`not exists (select from ${settlements} s where s.partner_capital_apply_id = capital_applies.id and s.is_approved)`;
  const open = await context.tx
    .select({ id, code, isApproved, projectId })
    .from(capitalApplies)
    .where(and(inArray(capitalApplies.auditPhase, LIVE), isOpen));
  const projectIds = open.flatMap((row) => row.projectId ?? []);
  const lines = groupBy(await applicationHolds(context, projectIds, exceptIds), (line) => line.id);
  return open.flatMap((row) =>
    heldBy(capitalApply, row, [chargeOfApplication(row.projectId, sumOf(lines.get(row.id)), calendar)]),
  );
}

/** Where grants are advances, a paid one is no cost until it is settled. Below zero, a top-up's own hold makes it good. */
async function ofAdvances({ tx }: TenantContext, calendar: Calendar): Promise<Hold[]> {
  const advanced = await tx
    .select({ id: projects.id, title: projects.displayName, money: total(voucherLines.money) })
    .from(voucherLines)
    .innerJoin(vouchers, eq(vouchers.id, voucherLines.voucherId))
    .innerJoin(projects, eq(projects.id, voucherLines.projectId))
    .where(and(eq(voucherLines.subject, '1141'), ne(vouchers.service, manualVoucher.service)))
    .groupBy(projects.id, projects.displayName);
  return advanced
    .filter(({ money }) => money !== 0)
    .map(({ id, title, money }) =>
      Object.assign(chargeOfApplication(id, money, calendar), {
        service: project.service,
        id,
        title,
        state: 'Advanced' as const,
      }),
    );
}

async function ofVouchersAndGoods(context: TenantContext): Promise<Hold[]> {
  const { tx } = context;
  const pending = await tx.select().from(manualVouchers).where(inArray(manualVouchers.auditPhase, RESERVING));
  const written = (await withLines(context, manualVoucher, pending)) as Row<typeof manualVoucher>[];
  const issues = await tx.select().from(inventoryOuts).where(inArray(inventoryOuts.auditPhase, RESERVING));
  return [
    ...written.flatMap((row) => heldBy(manualVoucher, row, chargesOfVoucher(row))),
    ...issues.flatMap((row) => heldBy(inventoryOut, row, [chargeOfGoods(row)])),
    ...(await pendingUses(context)).flatMap(({ row, use }) => heldBy(inventoryIn, row, [chargeOfUse(use, row)])),
  ];
}

/** Of all years. An application holds again what an expense among `exceptIds` has taken over. */
export async function holdsOf(context: TenantContext, exceptIds: string[] = []): Promise<Hold[]> {
  const [calendar, excepted] = [await calendarOf(context), new Set(exceptIds)];
  return [
    ...(await ofExpenses(context, calendar)),
    ...(await ofApplications(context, calendar, exceptIds)),
    ...(await ofVouchersAndGoods(context)),
  ]
    .filter(({ id }) => !excepted.has(id))
    .concat(await ofAdvances(context, calendar));
}
