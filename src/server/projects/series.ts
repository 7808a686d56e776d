import { eq, isNull, type SQL } from 'drizzle-orm';
import { projectSeries, seriesCalls } from '@/domain/projects/series';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { recordType, type Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { needs, route, type Route } from '@/server/platform/http/route';
import { listRecords } from '@/server/platform/records/list';
import { lookUp } from '@/server/platform/records/read';
import { invalidField } from '@/server/platform/refusal';
import { project } from '@/domain/projects/project';
import { series } from './tables';

export const seriesType = recordType(projectSeries, series, {
  async check({ tx, tenantId }, { before, values: { parentId }, changed }) {
    if (!parentId || !changed.has('parentId')) return;
    await advisoryLock(tx, tenantId, 'trees');
    const [parent] = await tx.select().from(series).where(eq(series.id, parentId));
    const hasChildren = before && (await tx.$count(series, eq(series.parentId, before.id))) > 0;
    if (parentId === before?.id || parent?.parentId || hasChildren)
      throw invalidField('parentId', '系列最多两级：上级不能是子系列或它自己，有子系列的也不能再有上级');
  },
});

const toRead = needs(projectSeries.permission, project.permission);

async function listed(context: Context, narrower?: SQL): Promise<{ items: Dto<typeof projectSeries>[] }> {
  return { items: (await listRecords(context, seriesType, { maxResultCount: 1000 }, narrower)).items };
}

export const seriesRoutes: Route[] = [
  route(seriesCalls.getList, toRead, (context) => listed(context)),
  route(seriesCalls.getParents, toRead, (context) => listed(context, isNull(series.parentId))),
  route(seriesCalls.getChildren, toRead, (context, { parentId }) => listed(context, eq(series.parentId, parentId))),
  route(callsOf(projectSeries).lookup, toRead, async (context, query) => ({
    items: await lookUp(context, seriesType, query),
  })),
];
