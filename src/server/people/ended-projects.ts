import { asc } from 'drizzle-orm';
import { stageLife } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict } from '@/server/platform/refusal';
import type { ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { listNames } from './scope';

// What may still change the count of people and services after a project's end.

interface Counted {
  projectId: string | null;
  beneficiaryName: string | null;
}

/** Those that run are locked too, against ending before the transaction does. */
async function endedAmong({ tx }: Context, rows: Counted[]): Promise<ProjectRow[]> {
  const ids = [...new Set(rows.flatMap(({ projectId }) => projectId ?? []))];
  if (ids.length === 0) return [];
  const found = await tx
    .select()
    .from(projects)
    .where(isAnyOf(projects.id, ids))
    .orderBy(asc(projects.id))
    .for('share');
  return found.filter(({ closeDate }) => closeDate !== null);
}

/**
 * A termination does not wait for reviews, and what had happened by then still counts. A service always had, since it is
 * never dated ahead. An enrolment may be.
 */
export async function refuseJoiningAfterEnd(
  context: Context,
  rows: (Counted & { joinDate: string | null })[],
): Promise<void> {
  for (const { id, displayName, closeDate } of await endedAmong(context, rows)) {
    const late = rows.filter(({ projectId, joinDate }) => projectId === id && (joinDate ?? '') > (closeDate ?? ''));
    if (late.length > 0)
      throw conflict(
        `项目“${displayName}”已于 ${closeDate} 结束，${listNames(late.map((row) => row.beneficiaryName))}的加入日期在这之后。请更正日期，或者拒绝`,
      );
  }
}

/** A closed project's figures stand until it is reopened. A terminated one never is, so its mistakes are voided as it is. */
export async function refuseVoidIfClosed(context: Context, rows: Counted[]): Promise<void> {
  const closed = (await endedAmong(context, rows)).find((project) => stageLife.can(project, 'Reopen'));
  if (closed) throw conflict(`项目“${closed.displayName}”已经结项，作废会改变它的受益人数或人次。请先重开项目`);
}
