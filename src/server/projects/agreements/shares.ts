import { and, asc, eq, isNotNull, ne } from 'drizzle-orm';
import { formatFen } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';
import type { ProjectRow } from '../projects';
import { currentVersion } from '../versions';
import { IS_STANDING, type AgreementRow } from './parties';
import { projectAgreements } from './tables';

// On a project of the foundation's own, each partner's agreement states a share, and an addendum states it anew.

type Share = Pick<AgreementRow, 'organizationUnitId' | 'totalMoney'> & { id?: string };

/** Agreements first, and then addenda in the order of their changes. */
function othersOn({ tx }: Context, project: ProjectRow, { id }: Share): Promise<AgreementRow[]> {
  const { projectId, changeId } = projectAgreements;
  return tx
    .select()
    .from(projectAgreements)
    .where(and(eq(projectId, project.id), IS_STANDING, id ? ne(projectAgreements.id, id) : undefined))
    .orderBy(asc(isNotNull(changeId)), asc(changeId));
}

/** By partner. A raise holds its money from submission, and a cut frees it only once it is approved. */
function sharesIn(standing: AgreementRow[]): Map<number | null, number> {
  const shares = new Map<number | null, number>();
  for (const { organizationUnitId: unitId, totalMoney, isApproved } of standing)
    shares.set(unitId, Math.max(totalMoney ?? 0, isApproved ? 0 : (shares.get(unitId) ?? 0)));
  return shares;
}

const totalOf = (shares: Map<unknown, number>): number => [...shares.values()].reduce((sum, money) => sum + money, 0);
const budgetOf = async (context: Context, project: ProjectRow): Promise<number> =>
  (await currentVersion(context, project)).totalMoney ?? 0;

/** One that raises nothing passes, or after a cut in the budget no partner's addendum could be the first. */
export async function shareObjection(context: Context, project: ProjectRow, row: Share): Promise<string | undefined> {
  if (project.projectType === 'External') return undefined;
  const shares = sharesIn(await othersOn(context, project, row));
  const [asked, own] = [row.totalMoney ?? 0, shares.get(row.organizationUnitId) ?? 0];
  const [taken, budget] = [totalOf(shares) - own, await budgetOf(context, project)];
  if (asked <= own || taken + asked <= budget) return undefined;
  return `项目的预算是 ${formatFen(budget)}，其他伙伴的协议已占 ${formatFen(taken)}，这家伙伴最多还有 ${formatFen(Math.max(budget - taken, own))}`;
}

/** Voiding an addendum brings back the earlier share, whose money another partner may have been given since. */
export async function refuseIfShareIsTaken(context: Context, project: ProjectRow, row: AgreementRow): Promise<void> {
  if (project.projectType === 'External' || row.kind === 'Main') return;
  const left = await othersOn(context, project, row);
  const [shares, atFirst] = [sharesIn(left), sharesIn(left.filter(({ kind }) => kind === 'Main'))];
  const most = Math.max(await budgetOf(context, project), totalOf(atFirst));
  if ((shares.get(row.organizationUnitId) ?? 0) > (row.totalMoney ?? 0) && totalOf(shares) > most)
    throw conflict(
      `作废后各伙伴的协议金额合计 ${formatFen(totalOf(shares))}，超过项目的预算。请先作废加给其他伙伴的补充协议`,
    );
}
