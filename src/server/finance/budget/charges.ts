import type { Subject } from '@/domain/finance/chart';
import type { ExpenseType } from '@/domain/finance/enums';
import type { expense } from '@/domain/finance/expense';
import type { manualVoucher } from '@/domain/finance/manual-voucher';
import type { inventoryOut } from '@/domain/office/inventory';
import type { Values } from '@/domain/records/declaration';
import { monthAfter } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { closedThrough } from '@/server/finance/books/ledger';
import { thisYear } from '@/server/finance/books/year-figures';
import { COST_OF, type Use } from '@/server/finance/goods/uses';
import { COSTS } from '@/server/finance/vouchers/rules';
import type { TenantContext } from '@/server/platform/context';

// What each kind of record will cost, where and in which year. Holds and submissions are both counted by these.

/** `partId` is the fund of an income, the project of a programme's cost, and the department of any other. */
export interface Charge {
  subject: Subject;
  partId: string | null;
  money: number;
}
export type Dated = Charge & { year: number };

export const PROGRAMME = COSTS.BusinessActivityCost;
export const isCost = (subject: Subject): boolean => subject >= PROGRAMME;
export const yearOf = (date: string): number => Number(date.slice(0, 4));

export interface Calendar {
  year: number;
  closed: string;
}

export const calendarOf = async (context: TenantContext): Promise<Calendar> => ({
  year: thisYear(context),
  closed: await closedThrough(context),
});

type Placed = Record<'projectId' | 'departmentId', string | null>;

const chargeOf = (subject: Subject, { projectId, departmentId }: Placed, money: number, year: number): Dated => ({
  subject,
  partId: subject === PROGRAMME ? projectId : departmentId,
  money,
  year,
});

export const opposite = (charges: Dated[]): Dated[] => charges.map((charge) => ({ ...charge, money: -charge.money }));

export const netted = (charges: Dated[]): Dated[] =>
  [...groupBy(charges, ({ year, subject, partId }) => `${year} ${subject} ${partId}`).values()].flatMap((alike) =>
    alike.slice(0, 1).map(({ year, subject, partId }) => ({ year, subject, partId, money: sumOf(alike) })),
  );

export type Spent = Pick<Values<typeof expense>, keyof Placed | 'expenseType' | 'totalMoney' | 'dueDate' | 'payDate'>;

/** One that is overdue from an earlier year may be paid in this one, or entered as paid in that one until it is closed. */
function yearsOf({ dueDate, payDate }: Spent, { year, closed }: Calendar): number[] {
  const own = yearOf(payDate ?? dueDate);
  if (payDate || own >= year) return [own];
  return closed >= `${own}-12` ? [year] : [own, year];
}

export function chargesOfExpense(row: Spent, calendar: Calendar): Dated[] {
  const type: ExpenseType = row.expenseType ?? 'OtherCost';
  return yearsOf(row, calendar).map((year) => chargeOf(COSTS[type], row, row.totalMoney ?? 0, year));
}

export function chargesOfChange(before: Spent, after: Omit<Spent, 'dueDate'>, calendar: Calendar): Dated[] {
  return netted([
    ...chargesOfExpense({ ...after, dueDate: before.dueDate }, calendar),
    ...opposite(chargesOfExpense(before, calendar)),
  ]);
}

/** An application is paid soon after its approval, so it counts in whichever year it is now. */
export const chargeOfApplication = (projectId: string | null, money: number, { year }: Calendar): Dated => ({
  subject: PROGRAMME,
  partId: projectId,
  money,
  year,
});

type Manual = Pick<Values<typeof manualVoucher>, 'date' | 'reversesNextMonth' | 'items'>;

export function chargesOfVoucher({ date, reversesNextMonth, items }: Manual): Dated[] {
  const booked = (year: number): Dated[] =>
    (items ?? []).flatMap((item) => [
      chargeOf(item.debit, item, item.money, year),
      chargeOf(item.credit, item, -item.money, year),
    ]);
  const reversed = reversesNextMonth ? opposite(booked(yearOf(monthAfter(date)))) : [];
  return netted([...booked(yearOf(date)), ...reversed]).filter(({ subject }) => isCost(subject));
}

type Issued = Pick<Values<typeof inventoryOut>, keyof Placed | 'purpose' | 'totalMoney' | 'date'>;

export const chargeOfGoods = (row: Issued): Dated =>
  chargeOf(COSTS[COST_OF[row.purpose ?? 'OwnUse']], row, row.totalMoney ?? 0, yearOf(row.date));

export const chargeOfUse = (use: Use, { totalMoney, date }: Pick<Issued, 'totalMoney' | 'date'>): Dated =>
  chargeOf(COSTS[use.expenseType], use, totalMoney ?? 0, yearOf(date));
