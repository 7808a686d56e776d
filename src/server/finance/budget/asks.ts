import type { BriefPoint } from '@/domain/approval/calls';
import type { expense } from '@/domain/finance/expense';
import type { expenseChange } from '@/domain/finance/expense-change';
import type { capitalApply } from '@/domain/finance/grants';
import type { manualVoucher } from '@/domain/finance/manual-voucher';
import type { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import type { Declaration } from '@/domain/records/declaration';
import { formatFen } from '@/domain/values/money';
import { lockBooks } from '@/server/finance/books/ledger';
import { findUseOnArrival } from '@/server/finance/goods/uses';
import { capitalApplies, expenses } from '@/server/finance/tables';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { conflict } from '@/server/platform/refusal';
import {
  calendarOf,
  chargeOfApplication,
  chargeOfGoods,
  chargeOfUse,
  chargesOfChange,
  chargesOfExpense,
  chargesOfVoucher,
  yearOf,
  type Calendar,
  type Dated,
} from './charges';
import { describeOverrun, describeToAllStaff, isOverrun, roomsFor, type Ask, type Room } from './rooms';

// The rules of every type whose approval leads to a cost.

interface Budgeted<D extends Declaration> {
  overruns: (context: Context, rows: Row<D>[], isSubmitted: boolean) => Promise<(string | undefined)[]>;
  brief: (context: Context, row: Row<D>) => Promise<BriefPoint[]>;
}

function leftAfter({ kind, label, line, left, added }: Room): string {
  if (kind === 'Unplanned') return label;
  const rest = left < added ? `超出 ${formatFen(added - left)}` : `还剩 ${formatFen(left - added)}`;
  return `${label}${rest}${line ? `（预算 ${formatFen(line.money)}）` : ''}`;
}

function budgeted<D extends Declaration>(
  asksOf: (context: Context, rows: Row<D>[]) => Promise<Ask[]>,
  describe = describeOverrun,
): Budgeted<D> {
  return {
    async overruns(context, rows, isSubmitted) {
      // A submitted record holds its amount, so whoever gets the lock next sees it.
      if (isSubmitted) await lockBooks(context);
      const asks = await asksOf(context, rows);
      const over = (await roomsFor(context, asks)).filter(isOverrun);
      return asks.map(({ charges }) => {
        const own = over.filter(({ covers }) => charges.some((charge) => charge.money > 0 && covers(charge)));
        return own.map(describe).join('\n') || undefined;
      });
    },
    async brief(context, row) {
      const rooms = await roomsFor(context, await asksOf(context, [row]));
      const shown = rooms.filter((room) => room.kind !== 'Statutory' || isOverrun(room));
      const isConcern = shown.some(({ left, added }) => added > left);
      return shown.length > 0 ? [{ label: '通过后的年度预算', text: shown.map(leftAfter).join('\n'), isConcern }] : [];
    },
  };
}

type Paying = Pick<Row<typeof expense>, 'partnerCapitalApplyId' | 'settlementId'>;
type TakeOver = (paying: Paying, money: number, ask: Ask) => Ask;

/** An instalment takes over its application's place in the budget, unless that went over with no reason, as a partner's may. */
async function takingOver({ tx }: Context, rows: Paying[], calendar: Calendar): Promise<TakeOver> {
  const ids = rows.flatMap((row) => row.partnerCapitalApplyId ?? []);
  const applications =
    ids.length > 0 ? await tx.select().from(capitalApplies).where(isAnyOf(capitalApplies.id, ids)) : [];
  return ({ partnerCapitalApplyId, settlementId }, money, { charges, exceptIds }) => {
    const application = applications.find(({ id }) => id === partnerCapitalApplyId && !settlementId);
    if (!application) return { charges, exceptIds };
    if (application.overrunNote && !application.overrunReason)
      return { charges, exceptIds: [...exceptIds, application.id] };
    const taken = chargeOfApplication(application.projectId, -money, calendar);
    return { charges: [...charges.filter(({ year }) => year >= calendar.year), taken], exceptIds };
  };
}

const alone = (id: string, charges: Dated[]): Ask => ({ charges, exceptIds: [id] });

export const budgetedExpenses = budgeted<typeof expense>(async (context, rows) => {
  const calendar = await calendarOf(context);
  const takeOver = await takingOver(context, rows, calendar);
  return rows.map((row) => takeOver(row, row.totalMoney ?? 0, alone(row.id, chargesOfExpense(row, calendar))));
});

export const budgetedChanges = budgeted<typeof expenseChange>(async (context, rows) => {
  const ids = rows.map(({ recordId }) => recordId);
  const [calendar, originals] = [
    await calendarOf(context),
    await context.tx.select().from(expenses).where(isAnyOf(expenses.id, ids)),
  ];
  const takeOver = await takingOver(context, originals, calendar);
  return rows.map((row) => {
    const before = only(originals.filter(({ id }) => id === row.recordId));
    const more = (row.totalMoney ?? 0) - (before.totalMoney ?? 0);
    return takeOver(before, Math.max(more, 0), alone(row.id, chargesOfChange(before, row, calendar)));
  });
});

export const budgetedApplications = budgeted<typeof capitalApply>(async (context, rows) => {
  const calendar = await calendarOf(context);
  return rows.map(({ id, projectId, totalMoney }) =>
    alone(id, [chargeOfApplication(projectId, totalMoney ?? 0, calendar)]),
  );
});

export const budgetedVouchers = budgeted<typeof manualVoucher>((_context, rows) =>
  Promise.resolve(rows.map((row) => alone(row.id, chargesOfVoucher(row)))),
);

export const budgetedGoods = budgeted<typeof inventoryOut>(
  (_context, rows) => Promise.resolve(rows.map((row) => alone(row.id, [chargeOfGoods(row)]))),
  describeToAllStaff,
);

export const budgetedGoodsIn = budgeted<typeof inventoryIn>(async (context, rows) => {
  const asks: Ask[] = [];
  for (const row of rows) {
    const use = await findUseOnArrival(context, row);
    asks.push(alone(row.id, use ? [chargeOfUse(use, row)] : []));
  }
  return asks;
}, describeToAllStaff);

/** An expense was approved against the year in which it is due, so a later date must not get it round an earlier year's limits. */
export async function refuseEarlyOverrun(context: Context, row: Row<typeof expense>, payDate: string): Promise<void> {
  const [paid, due] = [yearOf(payDate), yearOf(row.dueDate)];
  if (paid >= due) return;
  const charges = chargesOfExpense({ ...row, payDate }, await calendarOf(context));
  const over = (await roomsFor(context, [{ charges, exceptIds: [] }])).filter(isOverrun);
  if (over.length > 0)
    throw conflict(
      `${row.code} 是按 ${due} 年审批的，而 ${over.map(describeOverrun).join('；')}。要记在 ${paid} 年，请作废后改正应付日期，说明理由重新提交`,
    );
}
