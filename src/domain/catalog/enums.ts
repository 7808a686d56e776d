import { activityEnums } from '@/domain/activities/pages';
import { callEnums } from '@/domain/calls/pages';
import { cmsEnums } from '@/domain/cms/pages';
import { importResults } from '@/domain/files/imports';
import { financeEnums } from '@/domain/finance/pages';
import { formEnums } from '@/domain/forms/pages';
import { legalForms, organizationTypes, unitStatuses } from '@/domain/identity/organization-unit';
import { tenantAvailability } from '@/domain/identity/session';
import { noticeKindLabels } from '@/domain/notices/kinds';
import { officeEnums } from '@/domain/office/pages';
import { peopleEnums } from '@/domain/people/pages';
import { projectEnums } from '@/domain/projects/pages';
import type { Choices } from '@/domain/records/fields';
import * as approval from '@/domain/terms/approval';
import { matterTypes } from './areas';

/** The enums that the Enum service publishes, by type name. An area lists its own in its `pages.ts`. */
export const enums: Readonly<Record<string, Choices>> = {
  AuditAction: approval.auditActions,
  AuditLogAction: approval.auditLogActions,
  AuditMatterType: matterTypes,
  AuditMode: approval.auditModes,
  AuditPhase: approval.auditPhases,
  AuditStatus: approval.auditStatuses,
  ImportResult: importResults,
  LegalForm: legalForms,
  NotifyTemplateType: noticeKindLabels,
  OrganizationStatus: unitStatuses,
  OrganizationType: organizationTypes,
  SubjectKind: approval.subjectKinds,
  TenantAvailabilityState: tenantAvailability,
  ...activityEnums,
  ...callEnums,
  ...cmsEnums,
  ...financeEnums,
  ...formEnums,
  ...officeEnums,
  ...peopleEnums,
  ...projectEnums,
};
