import { boolean, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { dataDictionary } from '@/domain/reference/dictionary';
import { tenantColumn, tenantPolicy } from '../database/columns';
import { recordTable } from './record-table';

export const dataDictionaries = recordTable(dataDictionary);

/** What a foundation has added to the shipped divisions or changed in them. The shipped ones stay in their file. */
export const divisionChanges = pgTable(
  'division_changes',
  {
    tenantId: tenantColumn(),
    id: text().notNull(),
    parentId: text(),
    name: text().notNull(),
    shortName: text(),
    shortCode: text(),
    isActive: boolean().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.id] })],
);
