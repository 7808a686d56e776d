import type { StoredPayment } from '@/server/finance/tables';
import { defineHook } from '@/server/platform/hook';
import type { Run } from './runs';

// What a run asks of the areas whose people it pays.

/** Those of these people whose record and enrolment stand, and who had not left the project before `since`. */
export const stillEnrolled = defineHook<{ projectId: string; beneficiaryIds: string[]; since: string }, string[]>();
/** Stipends have been paid. Returns the service record of each, in their order. */
export const recordServices = defineHook<
  { origin: Run; expense: { id: string; code: string | null }; paid: StoredPayment[]; date: string },
  string[]
>();
export const voidService = defineHook<{ id: string; cause: string }>();
/** A beneficiary's corrected account, in clear, which their next stipend should go to. */
export const keepCorrectedAccount = defineHook<{
  beneficiaryId: string;
  payee: Record<'payeeName' | 'payeeBankName' | 'payeeBankAccount', string | null>;
  /** Encrypted. A record that holds another account by now is left as it is. */
  onlyFrom?: string | null;
  cause: string;
}>();
/** The corrected card, encrypted, of whoever had this place in a payroll's run. It replaces `from` in that month and later ones. */
export const keepCorrectedCard = defineHook<{
  requisitionId: string;
  place: number;
  from: string | null;
  card: Record<'payeeBankName' | 'payeeBankAccount', string | null>;
}>();
/** What a payroll's expenses hold besides net pay, by whom it is owed to. */
export const withheldFrom = defineHook<{ requisitionId: string }, { payeeName: string; money: number }[]>();
