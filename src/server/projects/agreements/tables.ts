import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { projectAgreement, type AgreementKind } from '@/domain/projects/agreement';
import { instant, tenantColumn, tenantPolicy } from '@/server/platform/database/columns';
import { recordTable } from '@/server/platform/schema/record-table';

export const projectAgreements = recordTable(projectAgreement, (t) => [index().on(t.tenantId, t.projectId)]);

export const agreementTemplates = pgTable(
  'agreement_templates',
  {
    tenantId: tenantColumn(),
    kind: text().$type<AgreementKind>().notNull(),
    fileName: text().notNull(),
    /** The file as it was uploaded, in base64. */
    content: text().notNull(),
    uploadedAt: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.kind] })],
);
