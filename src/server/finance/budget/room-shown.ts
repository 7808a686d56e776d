import { eq } from 'drizzle-orm';
import type { Rooms } from '@/domain/approval/overrun';
import { BUDGET_USE } from '@/domain/finance/annual-budget';
import type { RoomQuery } from '@/domain/finance/budget-calls';
import { expense } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { expenses } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { users } from '@/server/platform/schema/identity';
import { calendarOf, chargesOfChange, chargesOfExpense, PROGRAMME } from './charges';
import { roomsFor, type Room } from './rooms';

/**
 * Those who read expenses may know all that is left. Other staff get a programme's line if they may ask for its money,
 * and their own department's. A line for the rest of the management cost would tell them the month's pay.
 */
async function isShownTo({ tx, caller }: Context, departmentId?: string): Promise<(room: Room) => boolean> {
  const holds = ({ permission }: { permission: string }): boolean => caller.permissions.has(permission);
  if (holds(expense) || holds(BUDGET_USE)) return () => true;
  const { departmentIds } = only(await tx.select().from(users).where(eq(users.id, caller.userId)));
  const isOwn = departmentId !== undefined && departmentIds?.includes(departmentId) === true;
  return ({ line }) => (line?.subject === PROGRAMME ? holds(capitalApply) : isOwn && line?.partId === departmentId);
}

/** What a form shows as it is filled in. */
export async function roomShown(context: Context, query: RoomQuery): Promise<Rooms> {
  const { expenseType, projectId = null, departmentId = null, date, exceptIds = [], changedId } = query;
  const calendar = await calendarOf(context);
  const isChanged = changedId && context.caller.permissions.has(expense.permission);
  const [before] = isChanged ? await context.tx.select().from(expenses).where(eq(expenses.id, changedId)) : [];
  const dueDate = before?.dueDate ?? date ?? chinaDate(context.now);
  const payDate = before?.payDate ? (date ?? before.payDate) : null;
  const typed = { expenseType, projectId, departmentId, dueDate, payDate, totalMoney: 0 };
  const freed = before?.isApproved ? chargesOfChange(before, typed, calendar).filter(({ money }) => money < 0) : [];
  const rooms = await roomsFor(context, [{ charges: [...chargesOfExpense(typed, calendar), ...freed], exceptIds }]);
  return {
    items: rooms
      .filter(await isShownTo(context, query.departmentId))
      .map(({ label, left, added }) => ({ label, left: toYuan(left - added) })),
  };
}
