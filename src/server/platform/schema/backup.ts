import { boolean, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import type { UpkeepKind, UpkeepOutcome } from '@/domain/upkeep/upkeep';
import { idColumn, instant } from '../database/columns';

/** Something wrong with one tenant's data, which no other tenant may read. */
export interface Finding {
  tenantId: number;
  text: string;
}

/** Each backup and verification. Global, since one covers all tenants. */
export const upkeepRuns = pgTable('upkeep_runs', {
  id: idColumn().primaryKey(),
  kind: text().$type<UpkeepKind>().notNull(),
  isDaily: boolean().notNull(),
  startedAt: instant().notNull(),
  outcome: text().$type<UpkeepOutcome>().notNull(),
  /** For the operator: it names paths, and counts all tenants' records. */
  summary: text().notNull().default(''),
  findings: jsonb().$type<Finding[]>().notNull().default([]),
});
