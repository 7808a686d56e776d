import { integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { idColumn, instant, tenantColumn, tenantPolicy } from '../database/columns';

export const importReports = pgTable(
  'import_reports',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    userId: integer().notNull(),
    hostType: text().notNull(),
    /** The rows that failed, with their header. Encrypted, since they are raw cells. */
    failedRows: text().notNull(),
    /** The reply as it was sent, encrypted, for the result page. Null for a preview. */
    result: text(),
    /** What the import added, so that it can be submitted whole. */
    recordIds: text().array(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId)],
);

/** The columns that a person has named in one kind of file, as the field of each heading. */
export const tableLayouts = pgTable(
  'table_layouts',
  { tenantId: tenantColumn(), kind: text().notNull(), fields: jsonb().$type<Record<string, string>>().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ name: 'table_layouts_pkey', columns: [t.tenantId, t.kind] })],
);

/** The headings of another system's blank template, each with the field that goes under it. */
export const tableTemplates = pgTable(
  'table_templates',
  { tenantId: tenantColumn(), kind: text().notNull(), columns: jsonb().$type<TemplateColumn[]>().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ name: 'table_templates_pkey', columns: [t.tenantId, t.kind] })],
);

export type TemplateColumn = [header: string, field: string | null];
