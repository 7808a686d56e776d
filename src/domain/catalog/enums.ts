import { contentKinds } from '@/domain/cms/category';
import { contentStatuses } from '@/domain/cms/content';
import { importResults } from '@/domain/files/imports';
import * as finance from '@/domain/finance/enums';
import { organizationTypes } from '@/domain/identity/organization-unit';
import { tenantAvailability } from '@/domain/identity/session';
import { noticeKindLabels } from '@/domain/notices/kinds';
import { itemConditions } from '@/domain/office/borrowing';
import { inventoryPurposes, inventorySources } from '@/domain/office/inventory';
import { matterKinds } from '@/domain/office/matter';
import { transports } from '@/domain/office/travel';
import * as projects from '@/domain/projects/enums';
import type { Choices } from '@/domain/records/fields';
import * as approval from '@/domain/terms/approval';
import { activityStatuses } from '../activities/activity';
import { signUpStatuses } from '../activities/sign-up';
import { formTypes } from '../forms/answers';
import { optionSources } from '../forms/question';
import { legalForms, unitStatuses } from '../identity/organization-unit';
import { peopleEnums } from '../people/enums';

/** The enums that the Enum service publishes, by type name. */
export const enums: Readonly<Record<string, Choices>> = {
  ActivityApplyStatus: signUpStatuses,
  ActivityStatus: activityStatuses,
  AdjustFlag: projects.adjustFlags,
  AuditAction: approval.auditActions,
  AuditLogAction: approval.auditLogActions,
  AuditMatterType: approval.matterTypes,
  AuditMode: approval.auditModes,
  AuditPhase: approval.auditPhases,
  AuditStatus: approval.auditStatuses,
  BalanceHandling: finance.balanceHandlings,
  BankAccountKind: finance.accountKinds,
  CapitalProperty: finance.capitalProperties,
  CmsContentKind: contentKinds,
  CmsStatus: contentStatuses,
  Completion: projects.completions,
  CurrencyType: finance.currencies,
  CustomFieldSource: optionSources,
  CustomFormType: formTypes,
  DonatorType: finance.donatorTypes,
  DueDiligenceConclusion: projects.conclusions,
  DueDiligenceType: projects.diligenceKinds,
  ExpenseCategory: projects.budgetCategories,
  ExpenseChangeStatus: finance.changeStatuses,
  ExpenseType: finance.expenseTypes,
  ImportResult: importResults,
  IncomeCategory: finance.incomeCategories,
  IncomeType: finance.paymentMethods,
  InventoryPurpose: inventoryPurposes,
  InventorySource: inventorySources,
  ItemCondition: itemConditions,
  LegalForm: legalForms,
  MatterKind: matterKinds,
  MonitoringType: projects.monitoringTypes,
  NotifyTemplateType: noticeKindLabels,
  OrganizationStatus: unitStatuses,
  OrganizationType: organizationTypes,
  PayeeKind: finance.payeeKinds,
  PayType: finance.paymentMethods,
  ProjectStage: projects.stages,
  ProjectType: projects.projectTypes,
  ReceiptStatus: finance.receiptStatuses,
  RiskLevel: projects.riskLevels,
  SubjectKind: approval.subjectKinds,
  TaskState: projects.dutyStates,
  TenantAvailabilityState: tenantAvailability,
  Transport: transports,
  ...peopleEnums,
};
