import { integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { CheckpointContent, SignedPart } from '@/domain/upkeep/checkpoints';
import { tenantColumn, tenantPolicy } from '../database/columns';

export const checkpoints = pgTable(
  'checkpoints',
  {
    tenantId: tenantColumn(),
    no: integer().notNull(),
    content: jsonb().$type<CheckpointContent>().notNull(),
    signature: text().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.no] })],
);
export type Checkpoint = typeof checkpoints.$inferSelect;

/** Which checkpoint covers each row. A row's time could not say: clocks are set back, and transactions commit late. */
export const checkpointRows = pgTable(
  'checkpoint_rows',
  {
    tenantId: tenantColumn(),
    part: text().$type<SignedPart>().notNull(),
    key: text().notNull(),
    checkpointNo: integer().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.part, t.key] })],
);
