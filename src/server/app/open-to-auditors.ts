import { annualCalls } from '@/domain/finance/annual-report';
import { auditPackCalls } from '@/domain/finance/audit-pack';
import { booksCalls } from '@/domain/finance/books';
import { budgetCalls } from '@/domain/finance/budget-calls';
import { permissionDefinitionCalls } from '@/domain/identity/permission-definition';
import { sessionCalls } from '@/domain/identity/session';
import { twoStepCalls } from '@/domain/identity/two-step';
import { userCalls } from '@/domain/identity/user';
import type { Call } from '@/domain/wire/call';

/** These need no engagement, and show nothing of the foundation's. */
const OWN_ACCOUNT: Call[] = [
  sessionCalls.check,
  sessionCalls.logout,
  userCalls.changePassword,
  userCalls.changeLanguage,
  twoStepCalls.getStatus,
  twoStepCalls.begin,
  twoStepCalls.enable,
  twoStepCalls.renewRecoveryCodes,
  twoStepCalls.disable,
  permissionDefinitionCalls.getAll,
];

/** All that an auditor may call beyond what a stranger may. One that joins must keep to their years, and name people by code. */
export const OPEN_TO_AUDITORS: Call[] = [
  ...OWN_ACCOUNT,
  booksCalls.getStatement,
  booksCalls.getTrialBalance,
  booksCalls.getGeneralLedger,
  booksCalls.getLines,
  booksCalls.getVouchers,
  booksCalls.getVoucher,
  booksCalls.export,
  booksCalls.exportLines,
  budgetCalls.getReport,
  budgetCalls.exportReport,
  budgetCalls.getLines,
  annualCalls.get,
  annualCalls.export,
  auditPackCalls.getEvidence,
  auditPackCalls.downloadFile,
  auditPackCalls.getKey,
  auditPackCalls.select,
  auditPackCalls.export,
];
