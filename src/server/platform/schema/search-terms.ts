import { bigint, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { tenantColumn, tenantPolicy } from '../database/columns';

const termColumns = () => ({
  tenantId: tenantColumn(),
  /** `table.column`: where `key` leads. */
  part: text().notNull(),
  key: text().notNull(),
  /** The searched columns, with spaces between them. */
  words: text().notNull(),
  /** How many rows have this key and these words. In the backlog, how many more or fewer. */
  rowCount: bigint({ mode: 'number' }).notNull(),
});

/** What a search looks through. Its index, `search_terms_grams_idx`, is written by hand in the migrations. */
export const searchTerms = pgTable('search_terms', { ...termColumns(), digest: uuid().notNull() }, (t) => [
  tenantPolicy(t.tenantId),
  primaryKey({ name: 'search_terms_pkey', columns: [t.tenantId, t.digest] }),
]);

/** The changes to the terms that wait to be filed. It has no index, so that a writer pays next to nothing. */
export const searchBacklog = pgTable('search_backlog', termColumns(), (t) => [tenantPolicy(t.tenantId)]);
