import { and, eq, inArray, isNotNull, ne, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { otherIncome } from '@/domain/finance/other-income';
import { inventoryOut } from '@/domain/office/inventory';
import type { Declaration } from '@/domain/records/declaration';
import { donations, expenses, otherIncomes } from '@/server/finance/tables';
import { IS_EARLIER_GRANT } from '@/server/finance/vouchers/facts';
import { inventoryOuts } from '@/server/office/tables';
import type { RecordTable, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { within, type Period } from '@/server/platform/database/rollup';
import { columnOf } from '@/server/platform/schema/record-table';
import { isRelatedIn, type Party } from './parties';

export const dealingKinds = {
  Gift: '接受捐赠',
  Grant: '提供资助',
  Purchase: '采购和其他支出',
  Income: '其他收入',
} as const;
export type DealingKind = keyof typeof dealingKinds;

/** A record in which money or goods changed hands. */
export interface Movement {
  record: Declaration;
  id: string;
  code: string | null;
  date: string;
  money: number;
}

export interface Dealing extends Movement {
  kind: DealingKind;
  party: Party;
  isApproved: boolean;
  /** The gift itself asks for no name. */
  isAnonymous: boolean;
}

interface Source {
  record: Declaration;
  table: RecordTable;
  date: PgColumn;
  money: PgColumn;
  kind: SQL;
  /** A gift is matched by its donor, and all else by its partner or else its name. */
  who: Partial<Record<'donorId' | 'unitId' | 'name', PgColumn>>;
  only?: SQL;
  isAnonymous?: PgColumn;
}

const isGrant = sql`${expenses.partnerCapitalApplyId} is not null or ${IS_EARLIER_GRANT} or exists (
  select from expense_items item where item.parent_id = expenses.id and item.expense_category = 'Grant')`;

const SOURCES: Source[] = [
  {
    record: donation,
    table: donations,
    date: donations.incomeDate,
    money: donations.totalIncomeMoney,
    kind: sql`'Gift'`,
    who: { donorId: donations.donatorId },
    isAnonymous: donations.isAnonymous,
  },
  {
    record: otherIncome,
    table: otherIncomes,
    date: otherIncomes.incomeDate,
    money: otherIncomes.totalIncomeMoney,
    kind: sql`'Income'`,
    who: { name: otherIncomes.payerName },
  },
  {
    record: expense,
    table: expenses,
    date: expenses.payDate,
    money: expenses.totalMoney,
    kind: sql`case when ${isGrant} then 'Grant' else 'Purchase' end`,
    who: { unitId: expenses.organizationUnitId, name: expenses.payeeName },
    // Pay and claims of the foundation's own people are no dealings with them.
    only: ne(expenses.payeeKind, 'Self'),
  },
  {
    record: inventoryOut,
    table: inventoryOuts,
    date: inventoryOuts.date,
    money: inventoryOuts.totalMoney,
    kind: sql`'Grant'`,
    who: { name: inventoryOuts.recipient },
    only: eq(inventoryOuts.purpose, 'Distribute'),
  },
];

/** What was booked with these parties while they were related. Voided records too, since a closed year keeps them. */
export async function dealingsWith({ tx }: TenantContext, parties: Party[], period: Period = {}): Promise<Dealing[]> {
  const known = {
    donorId: (party: Party): unknown[] => party.donors.map(({ id }) => id),
    unitId: (party: Party): unknown[] => party.unitIds,
    name: (party: Party): unknown[] => party.names,
  };
  const dealings: Dealing[] = [];
  for (const { record, table, date, money, kind, who, only, isAnonymous } of SOURCES) {
    const ways = (Object.entries(who) as [keyof typeof known, PgColumn][]).filter(([way]) =>
      parties.some((party) => known[way](party).length > 0),
    );
    if (ways.length === 0) continue;
    const rows = await tx
      .select({
        id: sql<string>`${table.id}`,
        code: sql<string | null>`${table.code}`,
        date: sql<string>`${date}::text`,
        money: sql`${money}`.mapWith(Number),
        kind: sql<DealingKind>`${kind}`,
        isApproved: sql<boolean>`${columnOf(table, 'isApproved')}`,
        isAnonymous: sql<boolean>`${isAnonymous ?? sql`false`}`,
        keys: sql<unknown[]>`jsonb_build_array(${sql.join(
          ways.map(([, column]) => column),
          sql`, `,
        )})`,
      })
      .from(table)
      .where(
        and(
          or(...ways.map(([way, column]) => isAnyOf(column, parties.flatMap(known[way])))),
          inArray(columnOf(table, 'auditPhase'), ['Approved', 'Voided']),
          isNotNull(date),
          within(date, period),
          only,
        ),
      );
    for (const { keys, ...row } of rows) {
      const party = parties.find(
        (one) => isRelatedIn(one, row.date) && ways.some(([way], index) => known[way](one).includes(keys[index])),
      );
      if (party) dealings.push({ ...row, record, party });
    }
  }
  return dealings;
}
