import { sql } from 'drizzle-orm';
import { index, integer, pgTable, primaryKey, uniqueIndex } from 'drizzle-orm/pg-core';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import { train, trainRecord } from '@/domain/people/train';
import { volunteer, volunteerShift } from '@/domain/people/volunteer';
import { tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { rollupOf } from '@/server/platform/database/rollup';
import { nameIndexes } from '@/server/platform/privacy/name-index';
import { organizationUnits } from '@/server/platform/schema/identity';
import { indexKeywords, recordTable } from '@/server/platform/schema/record-table';

export const beneficiaries = recordTable(beneficiary, (t) => [
  index('beneficiaries_unapproved_idx')
    .on(t.tenantId, t.id)
    .where(sql`not is_approved`),
  ...nameIndexes('beneficiaries_real_name', t.tenantId, t.realName),
  ...nameIndexes('beneficiaries_guardian_name', t.tenantId, t.guardianName),
  ...nameIndexes('beneficiaries_consent_by', t.tenantId, t.consentBy),
  ...nameIndexes('beneficiaries_payee_name', t.tenantId, t.payeeName),
]);
indexKeywords(beneficiary);
export const enrolments = recordTable(enrolment, (t) => [
  index('enrolments_beneficiary_idx').on(t.tenantId, t.beneficiaryId),
  index('enrolments_reach_idx')
    .on(t.tenantId, t.projectId, t.beneficiaryId, t.beneficiaryType)
    .where(sql`is_approved`),
  index('enrolments_unit_idx').on(t.tenantId, t.organizationUnitId),
]);
indexKeywords(enrolment);
export const beneficiariesRollup = rollupOf(beneficiaries, { by: ['auditPhase', 'beneficiaryType', 'ownerUnitId'] });
export const enrolmentsRollup = rollupOf(enrolments, { by: ['auditPhase', 'beneficiaryType', 'ownerUnitId'] });
export const serviceRecords = recordTable(serviceRecord, (t) => [
  index('service_records_project_idx').on(t.tenantId, t.projectId),
  index('service_records_beneficiary_idx').on(t.tenantId, t.beneficiaryId),
  index('service_records_enrolment_idx').on(t.tenantId, t.enrolmentId),
]);
indexKeywords(serviceRecord);
export const volunteers = recordTable(volunteer);
indexKeywords(volunteer);
export const volunteerShifts = recordTable(volunteerShift);
/** How often an organisation has replaced its sign-up code. One that never has is not here. */
export const shareCodes = pgTable(
  'volunteer_share_codes',
  { tenantId: tenantColumn(), unitId: integer().notNull(), no: integer().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'volunteer_share_codes_pkey', columns: [t.tenantId, t.unitId] }),
    tenantKey('volunteer_share_codes_unit', [t.tenantId, t.unitId], organizationUnits).onDelete('cascade'),
  ],
);
export const trains = recordTable(train);
export const trainRecords = recordTable(trainRecord, (t) => [
  uniqueIndex('train_records_phone_key')
    .on(t.tenantId, t.trainId, t.phone)
    .where(sql`status <> 'Cancel'`),
]);
indexKeywords(trainRecord);
