import { and, eq, or, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { projectCalls } from '@/domain/projects/calls';
import { project, projectResult } from '@/domain/projects/project';
import type { OutputOf } from '@/domain/wire/call';
import { recordType, type Context } from '@/server/platform/context';
import { refuseHeicIn } from '@/server/platform/files/embedded';
import { needs, route, type Route } from '@/server/platform/http/route';
import { listRecords } from '@/server/platform/records/list';
import { inScope } from '@/server/platform/records/scope';
import { notFound } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { projectOf, projectType } from './projects';
import { reachOf } from './reach-hooks';
import { projectResults, projects } from './tables';

/** Results are written up after a project has closed, so no stage limits them. */
export const resultType = recordType(projectResult, projectResults, {
  async expand(context, rows) {
    const of = await reachOf(
      context,
      rows.map(({ projectId }) => projectId),
    );
    return rows.map(({ projectId }) => of(projectId));
  },
  async check(context, { values, changed }) {
    for (const field of ['publicSummary', 'resultContent'] as const)
      if (changed.has(field)) await refuseHeicIn(context, field, values[field]);
  },
  derive: async (context, { values: { projectId } }) =>
    projectId ? { caption: (await projectOf(context, projectId)).displayName } : {},
});

/** A partner that is assigned to an internal project may read this much of it. */
async function basicsOf(context: Context, projectId: string): Promise<OutputOf<typeof projectCalls.getBasicDetail>> {
  const { tx, caller } = context;
  const scope = inScope(caller, projectType);
  const { id, displayName, stage, startDate, endDate, isPublicShow } = projects;
  const [row] = await tx
    .select({ id, displayName, projectType: projects.projectType, stage, startDate, endDate, isPublicShow })
    .from(projects)
    .where(
      and(
        eq(id, projectId),
        scope && or(scope, sql`${projects.assignedUnitIds} @> ${JSON.stringify([caller.unit.id])}::jsonb`),
      ),
    );
  if (!row) throw notFound(project.label);
  const [result = null] = caller.permissions.has(projectResult.permission)
    ? (await listRecords(context, resultType, { projectId })).items
    : [];
  return { ...row, result };
}

export const resultRoutes: Route[] = [
  route(projectCalls.getBasicDetail, needs(project.permission), (context, { projectId }) =>
    basicsOf(context, projectId),
  ),
  route(projectCalls.updateBasicDetail, needs(permissionTo('Edit', projectResult)), async (context, input) => {
    await projectOf(context, input.projectId, true);
    const { result } = await basicsOf(context, input.projectId);
    await (result ? records(context, resultType).update(result.id, input) : records(context, resultType).create(input));
    return basicsOf(context, input.projectId);
  }),
];
