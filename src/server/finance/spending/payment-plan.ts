import { and, eq, inArray, isNull } from 'drizzle-orm';
import { getNextInstalment, capitalApply } from '@/domain/finance/grants';
import { permissionTo } from '@/domain/identity/permissions';
import { addDays, chinaDate } from '@/domain/values/dates';
import { formatFen, toYuan } from '@/domain/values/money';
import { LIVE, usageOfLines } from '@/server/finance/books/budget';
import { capitalApplies } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { projectOf, type ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { budgetOf, loadVersion } from '@/server/projects/versions';
import { chainOf } from './advances';
import { reasonsToWait, statusOf } from './next-in-turn';

/** A partner is shown an instalment this long before its day, which is about what its approval takes. */
const LEAD_DAYS = 14;

export interface Instalment {
  no: number;
  /** How many the plan has. */
  of: number;
  dueDate: string;
  money: number;
  condition: string | null;
}

export async function planOf(context: Context, project: ProjectRow): Promise<Instalment[]> {
  const plan = (await loadVersion(context, project, project.proposalId)).paymentPlan ?? [];
  return plan
    .toSorted((a, b) => a.dueDate.localeCompare(b.dueDate))
    .map(({ dueDate, money, condition }, index) => ({ no: index + 1, of: plan.length, dueDate, money, condition }));
}

/** The first instalment of the plan that no application has asked for. A draft counts if `withDrafts`. */
async function nextOf(context: Context, project: ProjectRow, withDrafts = false): Promise<Instalment | undefined> {
  const phases = withDrafts ? [...LIVE, 'Draft' as const] : LIVE;
  const isAsked = and(eq(capitalApplies.projectId, project.id), inArray(capitalApplies.auditPhase, phases));
  const asked = await context.tx.select({ no: capitalApplies.installmentNo }).from(capitalApplies).where(isAsked);
  return (await planOf(context, project))[Math.max(asked.length, ...asked.map(({ no }) => no ?? 0))];
}

type Due = Instalment & { project: ProjectRow; unsettledId?: string };

/** Of the projects that the caller's organisation runs: those it may ask for, or could once it settles the last. */
export async function instalmentsDue(context: Context): Promise<Due[]> {
  const organizationUnitId = context.caller.unit.id;
  const isOwn = and(eq(projects.organizationUnitId, organizationUnitId), isNull(projects.closeDate));
  const due: Due[] = [];
  for (const project of await context.tx.select().from(projects).where(isOwn)) {
    const next = await nextOf(context, project, true);
    if (!next || next.dueDate > addDays(chinaDate(context.now), LEAD_DAYS)) continue;
    const asking = { projectId: project.id, organizationUnitId, isInternal: false };
    const unsettled = (await chainOf(context, asking)).advances.find((one) => statusOf(one) === 'Unsettled');
    if (unsettled || (await reasonsToWait(context, asking)).length === 0)
      due.push({ ...next, project, unsettledId: unsettled?.id });
  }
  return due;
}

/** Shares the money out by what each line has left. Whole yuan where they do, and never more than a line has. */
function shareOut(money: number, rooms: number[]): number[] {
  let [left, room] = [money, rooms.reduce((sum, one) => sum + one, 0)];
  return rooms.map((own) => {
    const even = room > 0 ? Math.round((left * (own / room)) / 100) * 100 : 0;
    room -= own;
    const share = Math.min(Math.max(even, left - room), own, left);
    left -= share;
    return share;
  });
}

export const nextInstalmentRoute: Route = route(
  getNextInstalment,
  needs(permissionTo('Create', capitalApply)),
  async (context, { projectId }) => {
    const project = await projectOf(context, projectId);
    const next = await nextOf(context, project);
    if (!next) return null;
    const [budget, uses] = [await budgetOf(context, project.id), await usageOfLines(context, [project.id])];
    const rooms = budget.map(({ id, money }) =>
      Math.max(money - (uses.get(id)?.paid ?? 0) - (uses.get(id)?.committed ?? 0), 0),
    );
    const shares = shareOut(next.money, rooms);
    return {
      displayName: `${project.displayName.slice(0, 180).toWellFormed()}第 ${next.no} 期拨款`,
      installmentNo: next.no,
      purpose: `按拨款计划申请第 ${next.no} 期（计划 ${next.dueDate}，${formatFen(next.money)}）${next.condition ? `。拨款条件：${next.condition}` : ''}`,
      items: budget.flatMap(({ id }, index) =>
        shares[index] ? [{ budgetItemId: id, money: toYuan(shares[index]) }] : [],
      ),
    };
  },
);
