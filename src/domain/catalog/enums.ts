import * as approval from '@/domain/approval/enums';
import { contentKinds } from '@/domain/cms/category';
import { contentStatuses } from '@/domain/cms/content';
import { importResults } from '@/domain/files/imports';
import * as finance from '@/domain/finance/enums';
import { organizationTypes } from '@/domain/identity/organization-unit';
import { tenantAvailability } from '@/domain/identity/session';
import { itemConditions } from '@/domain/office/borrowing';
import { inventoryPurposes, inventorySources } from '@/domain/office/inventory';
import { transports } from '@/domain/office/travel';
import { noticeKindLabels } from '@/domain/notices/kinds';
import { matterKinds } from '@/domain/office/matter';
import type { Choices } from '@/domain/records/fields';
import { formTypes } from '../forms/answers';
import { optionSources } from '../forms/question';
import { legalForms, unitStatuses } from '../identity/organization-unit';

/** The enums that the Enum service publishes, by type name. */
export const enums: Readonly<Record<string, Choices>> = {
  AuditAction: approval.auditActions,
  AuditLogAction: approval.auditLogActions,
  AuditMatterType: approval.matterTypes,
  AuditMode: approval.auditModes,
  AuditPhase: approval.auditPhases,
  AuditStatus: approval.auditStatuses,
  CapitalProperty: finance.capitalProperties,
  CmsContentKind: contentKinds,
  CmsStatus: contentStatuses,
  CurrencyType: finance.currencies,
  DonatorType: finance.donatorTypes,
  ImportResult: importResults,
  IncomeType: finance.paymentMethods,
  InventoryPurpose: inventoryPurposes,
  InventorySource: inventorySources,
  ItemCondition: itemConditions,
  MatterKind: matterKinds,
  NotifyTemplateType: noticeKindLabels,
  Transport: transports,
  CustomFieldSource: optionSources,
  CustomFormType: formTypes,
  LegalForm: legalForms,
  OrganizationStatus: unitStatuses,
  OrganizationType: organizationTypes,
  PayType: finance.paymentMethods,
  ReceiptStatus: finance.receiptStatuses,
  SubjectKind: approval.subjectKinds,
  TenantAvailabilityState: tenantAvailability,
};
