import { and, between, eq, inArray, isNotNull, isNull, lt, ne, not, notInArray, or, sql, SQL } from 'drizzle-orm';
import { chinaDate } from '@/domain/values/dates';
import { entries } from '@/server/finance/tables';
import type { EntryKind } from '@/domain/finance/enums';
import type { entryGroups } from '@/domain/finance/ledger';
import type { TenantContext } from '@/server/platform/context';
import { PAYING, REFUNDING } from './budget';
import { total } from './ledger';

const inAccount = eq(entries.place, 'Account');
/** The cut-over's offset of a correction in a later year. It takes back a flow that never was, and is no opening. */
export const IS_LATE_OFFSET: SQL = sql`(${and(eq(entries.kind, 'Opening'), entries.isPriorYear)})`;
const flowing = (kinds: EntryKind[], side: SQL): SQL =>
  sql`(${and(inAccount, or(inArray(entries.kind, kinds), and(IS_LATE_OFFSET, side)))})`;

/** Every report sums one of these, and so does the list that its figure opens. */
export const GROUPS: Record<keyof typeof entryGroups, SQL> = {
  Income: sql`(${and(inArray(entries.kind, ['Donation', 'OtherIncome']), not(entries.isPriorYear))})`,
  Prior: sql`(${or(eq(entries.kind, 'PriorRefund'), and(entries.isPriorYear, ne(entries.kind, 'HeldEarlier')))})`,
  Spending: sql`(${and(inArray(entries.kind, ['Expense', 'Issue', 'Refund', 'Resettled']), isNotNull(entries.expenseType), not(entries.isPriorYear))})`,
  Paid: inArray(entries.kind, PAYING),
  Refunds: inArray(entries.kind, REFUNDING),
  In: flowing(['Donation', 'OtherIncome', ...REFUNDING], isNull(entries.expenseType)),
  Out: flowing(PAYING, isNotNull(entries.expenseType)),
};

/** Over all years, a correction of an earlier one is part of the spending. */
export const EVER_SPENT: SQL = sql`(${and(notInArray(entries.kind, ['Purchase', 'Opening']), isNotNull(entries.expenseType))})`;

export const thisYear = ({ now }: TenantContext): number => Number(chinaDate(now).slice(0, 4));
export const inYear = (year: number): SQL => between(entries.date, `${year}-01-01`, `${year}-12-31`);

/** An opening balance is what there was as its day began, so one of New Year's Day belongs to the year before. */
export const beforeYear = (year: number): SQL =>
  sql`(${or(lt(entries.date, `${year}-01-01`), and(eq(entries.kind, 'Opening'), not(entries.isPriorYear), eq(entries.date, `${year}-01-01`)))})`;

export const sumWhere = (...conditions: SQL[]): SQL<number> => total(entries.money, and(...conditions));
