import { or, sql, type SQL } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { otherIncome } from '@/domain/finance/other-income';
import { refund } from '@/domain/finance/refund';
import { donations, entries, expenses, otherIncomes, refunds } from '@/server/finance/tables';
import { isAnyOf } from '@/server/platform/database/columns';
import type { Tx } from '@/server/platform/database/database';
import { finderOf, MOST_KEYS } from '@/server/platform/database/search-index';

// Entries only grow, while a record may be given its serial, or lose a name, later. So views read both from the record.

const SOURCES = [
  { record: donation, table: donations, name: 'donator_name' },
  { record: otherIncome, table: otherIncomes, name: 'payer_name' },
  { record: expense, table: expenses, name: 'payee_name' },
  { record: refund, table: refunds, name: undefined },
];
type Source = (typeof SOURCES)[number];

// Drizzle drops table names from the fields of a query without joins, so these are spelt out.
const when = ({ record, table }: Source, column: string): SQL =>
  sql`when ledger_entries.service = ${record.service}
    then (select own.${sql.identifier(column)} from ${table} own where own.id = ledger_entries.source_id)`;

const whens = (parts: SQL[]): SQL => sql.join(parts, sql` `);

export const SERIAL_NO: SQL<string | null> =
  sql`(case ${whens(SOURCES.map((source) => when(source, 'bank_serial_no')))} end)`;

/** An entry that a change has reversed, and its reversal, keep the name that was corrected. */
export const COUNTERPARTY: SQL<string | null> = sql`(case
  when ledger_entries.reverses_id is not null
    or exists (select from ${entries} later where later.reverses_id = ledger_entries.id) then ledger_entries.counterparty
  ${whens(SOURCES.flatMap((source) => (source.name ? [when(source, source.name)] : [])))}
  else ledger_entries.counterparty end)`;

/** The entries with the text in their own words, or in the serial of the record that they book. */
export async function entriesContaining(tx: Tx, text: string): Promise<SQL | undefined> {
  const own = [entries.code, entries.counterparty, entries.summary];
  const finder = await finderOf(tx, text, [...own, ...SOURCES.map(({ table }) => table.bankSerialNo)]);
  const sources = sql.join(
    SOURCES.map(({ table }) => sql`select ${table.id} from ${table} where ${finder.where([table.bankSerialNo])}`),
    sql` union all `,
  );
  // Beside an OR, a subquery would keep the entries from their indexes, and a list of ids does not.
  const { rows } = await tx.execute<{ id: string }>(sql`${sources} limit ${MOST_KEYS}`);
  const ids = rows.map(({ id }) => id);
  const bySerial = ids.length < MOST_KEYS ? isAnyOf(entries.sourceId, ids) : sql`${entries.sourceId} in (${sources})`;
  return or(finder.where(own), ids.length > 0 ? bySerial : undefined);
}
