import type { Context } from '@/server/platform/context';
import { defineHook } from '@/server/platform/hook';
import type { ProjectRow } from './projects';

// What projects ask of the books. Amounts are fen.

/** Of one budget line. `paid` is net of refunds. */
export interface LineUsage {
  paid: number;
  committed: number;
}

export interface ProjectMoney extends LineUsage {
  paidInYear: number;
  refunded: number;
  settled: number;
  /** Paid against applications and not yet accounted for. */
  unsettled: number;
}

export const NO_MONEY: ProjectMoney = { paid: 0, committed: 0, paidInYear: 0, refunded: 0, settled: 0, unsettled: 0 };

/** By budget item, of one project. A line that has never been used is absent. */
export const usageOfBudget = defineHook<string, Map<string, LineUsage>>();
export const moneyOfProjects = defineHook<{ ids: string[]; year?: number }, Map<string, ProjectMoney>>();
export const moneyOfProject = async (context: Context, id: string): Promise<ProjectMoney> =>
  (await moneyOfProjects(context, { ids: [id] })).get(id) ?? NO_MONEY;
export const refuseOpenMoney = defineHook<ProjectRow>();
export const cancelUnpaid = defineHook<ProjectRow>();

/** A partner on a project. */
export interface Payee {
  projectId: string;
  unitId: number;
}

/** Those that have been paid on these projects. What was refunded in full has paid nothing. */
export const partnersPaid = defineHook<string[], Payee[]>();
/** The code of an expense to them that is paid or with the bank. It locks the books. */
export const paymentUnderWay = defineHook<Payee, string | null | undefined>();
/** Their agreement has been signed. */
export const releaseFirstPayments = defineHook<Payee>();
