import { and, eq } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import { formatFen, formatRatio } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { moneyOfProject } from './money-hooks';
import { isOverdue, openDuties } from './open-duties';
import { projectOf, type ProjectRow } from './projects';
import { duties, projects } from './tables';

const MOST_NAMED = 3;

/** The partner's overdue reports on any project, or an internal project's own. */
export async function briefOnOverdue(
  context: Context,
  of: { organizationUnitId: number | null } & Partial<Pick<ProjectRow, 'id' | 'projectType'>>,
): Promise<BriefPoint> {
  const isTheirs =
    of.id && of.projectType === 'Internal'
      ? eq(duties.projectId, of.id)
      : eq(projects.organizationUnitId, of.organizationUnitId ?? 0);
  const late = await openDuties(context, and(isOverdue(context), isTheirs));
  const named = late
    .slice(0, MOST_NAMED)
    .map(({ title, projectId, titles }) => (projectId === of.id ? title : `${titles.projectId}的${title}`));
  const text = named.join('\n') + (late.length > MOST_NAMED ? ` 等 ${late.length} 项` : '');
  return { label: '逾期的报告', text: text || '没有', isConcern: late.length > 0 };
}

/** How far a project has come with its money and its reports. */
export async function briefOnProject(context: Context, projectId: string | null): Promise<BriefPoint[]> {
  const project = await projectOf(context, projectId);
  const { paid, unsettled } = await moneyOfProject(context, project.id);
  const spent = `已付 ${formatFen(paid)}，占预算 ${formatFen(project.totalMoney)} 的 ${formatRatio(paid / project.totalMoney, 0)}`;
  return [
    { label: '项目执行', text: spent + (unsettled > 0 ? `；未结算 ${formatFen(unsettled)}` : '') },
    await briefOnOverdue(context, project),
  ];
}
