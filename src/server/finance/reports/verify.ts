import { and, eq, isNotNull, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { transfer } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { otherIncome } from '@/domain/finance/other-income';
import { platformSettlement } from '@/domain/finance/platform';
import { refund } from '@/domain/finance/refund';
import type { Declaration } from '@/domain/records/declaration';
import { formatFen } from '@/domain/values/money';
import { closedThrough, lockBooks, sumOfEntries, total } from '@/server/finance/books/ledger';
import { settlementProblems } from '@/server/finance/platforms/verify';
import { IS_OWED } from '@/server/finance/spending/in-runs';
import {
  bankAccounts,
  donations,
  entries,
  expenses,
  funds,
  otherIncomes,
  payments,
  platformSettlements,
  refunds,
  transfers,
} from '@/server/finance/tables';
import { voucherProblems } from '@/server/finance/vouchers/verify';
import { inventoryInItems, inventoryIns, inventoryOuts } from '@/server/office/tables';
import type { TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { columnOf, storedType } from '@/server/platform/schema/record-table';

async function balanceProblems(
  { tx }: TenantContext,
  table: typeof bankAccounts | typeof funds,
  key: PgColumn,
): Promise<{ sum: number; problems: string[] }> {
  const rows = await tx
    .select({ name: table.name, stored: table.balance, booked: total() })
    .from(table)
    .leftJoin(entries, eq(key, table.id))
    .groupBy(table.id, table.name, table.balance);
  return {
    sum: rows.reduce((sum, { stored }) => sum + (stored ?? 0), 0),
    problems: rows
      .filter(({ stored, booked }) => stored !== booked)
      .map(
        ({ name, stored, booked }) =>
          `“${name}”的余额是 ${formatFen(stored ?? 0)}，明细账相加却是 ${formatFen(booked)}`,
      ),
  };
}

/** For each type: what an approved record must have booked, and which of its entries say so. */
const BOOKED: [Declaration, amount: SQLWrapper, counted?: SQL][] = [
  [donation, donations.totalIncomeMoney],
  [otherIncome, otherIncomes.totalIncomeMoney],
  [
    expense,
    sql`case when ${isNotNull(expenses.payDate)} then -${expenses.totalMoney} else 0 end`,
    eq(entries.place, 'Account'),
  ],
  [refund, refunds.totalMoney, eq(entries.place, 'Account')],
  [platformSettlement, sql`-${platformSettlements.feeMoney}`],
  [transfer, transfers.money, eq(entries.accountId, transfers.toAccountId)],
];

async function recordProblems({ tx }: TenantContext): Promise<string[]> {
  const problems: string[] = [];
  // Right after a large import the planner takes both tables for small, and would read one for each row of the other.
  await tx.execute(sql`set local enable_nestloop = off`);
  for (const [record, amount, counted] of BOOKED) {
    const { table } = storedType(record.name);
    const due = sql`case when ${columnOf(table, 'isApproved')} then ${amount} else 0 end`.mapWith(Number);
    const rows = await tx
      .select({ code: table.code, due, booked: total() })
      .from(table)
      .leftJoin(entries, and(eq(entries.sourceId, table.id), counted))
      .groupBy(table.tenantId, table.id)
      .having(sql`${due} <> ${total()}`)
      .orderBy(table.id);
    for (const row of rows)
      problems.push(
        `${record.label} ${String(row.code)}：应记 ${formatFen(row.due)}，明细账里却是 ${formatFen(row.booked)}`,
      );
  }
  await tx.execute(sql`set local enable_nestloop to default`);
  return problems;
}

async function owedProblems({ tx }: TenantContext): Promise<string[]> {
  const [account] = await tx.select().from(bankAccounts).where(eq(bankAccounts.kind, 'Owed'));
  const { money } = only(
    await tx
      .select({ money: total(payments.money) })
      .from(payments)
      .where(and(IS_OWED, payments.isBooked)),
  );
  const booked = 0 - (account?.balance ?? 0);
  return money === booked ? [] : [`付款批次里还欠 ${formatFen(money)}，“应付未付”记的却是 ${formatFen(booked)}`];
}

/** From the stock records themselves, not from the ledger. */
async function stockValue({ tx }: TenantContext): Promise<number> {
  const received = await tx
    .select({ money: total(sql`${inventoryInItems.quantity}::bigint * ${inventoryInItems.unitPrice}`) })
    .from(inventoryInItems)
    .innerJoin(inventoryIns, eq(inventoryIns.id, inventoryInItems.parentId))
    .where(and(eq(inventoryIns.isApproved, true), eq(inventoryIns.isJoinInventoryManage, true)));
  const issued = await tx
    .select({ money: total(inventoryOuts.totalMoney) })
    .from(inventoryOuts)
    .where(eq(inventoryOuts.isApproved, true));
  return only(received).money - only(issued).money;
}

/** Why the books do not add up, if they do not. */
export async function verifyBooks(context: TenantContext): Promise<string[]> {
  await lockBooks(context);
  const accounts = await balanceProblems(context, bankAccounts, entries.accountId);
  const owned = await balanceProblems(context, funds, entries.fundId);
  const [stock, awaiting] = [await stockValue(context), await sumOfEntries(context, eq(entries.place, 'Awaiting'))];
  const unbalanced = `各项资金合计 ${formatFen(owned.sum)}，不等于账户 ${formatFen(accounts.sum)}、库存 ${formatFen(stock)} 与待入库物资 ${formatFen(awaiting)} 之和`;
  return [
    ...accounts.problems,
    ...owned.problems,
    ...(await recordProblems(context)),
    ...(await settlementProblems(context)),
    ...(await owedProblems(context)),
    ...(await voucherProblems(context, await closedThrough(context))),
    ...(owned.sum === accounts.sum + stock + awaiting ? [] : [unbalanced]),
  ];
}
