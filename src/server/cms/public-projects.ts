import { and, desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { publicCalls } from '@/domain/cms/public';
import { cleanHtml } from '@/domain/rich-text/clean';
import { withFileAddresses } from '@/domain/rich-text/stored';
import type { OutputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import type { TenantContext } from '@/server/platform/context';
import { notFound } from '@/server/platform/refusal';
import { projectResults, projects, series } from '@/server/projects/tables';
import { addressOf, pictureOf } from './public-addresses';

type Shown = OutputOf<typeof publicCalls.project>;

const IS_SHOWN = eq(projects.isPublicShow, true);
export const IS_PUBLIC_RESULT: SQL = inArray(
  projectResults.projectId,
  sql`(select id from ${projects} where is_public_show)`,
);

async function projectsWhere(context: TenantContext, where: SQL | undefined, page: Paging): Promise<Shown[]> {
  const rows = await context.tx
    .select({
      project: projects,
      seriesTitle: series.title,
      cover: projectResults.coverImage,
      summary: projectResults.publicSummary,
      results: projectResults.resultContent,
    })
    .from(projects)
    .leftJoin(projectResults, eq(projectResults.projectId, projects.id))
    .leftJoin(series, and(eq(series.id, projects.projectSeriesId), eq(series.isPublicShow, true)))
    .where(and(IS_SHOWN, where))
    .orderBy(desc(projects.startDate), desc(projects.id))
    .limit(page.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(page.skipCount ?? 0);
  const html = (text: string | null): string =>
    withFileAddresses(cleanHtml(text ?? '').value ?? '', (fileId) => addressOf(context, fileId));
  return rows.map(
    ({ project: { id, displayName, stage, startDate, endDate }, seriesTitle, cover, summary, results }) => ({
      id,
      displayName,
      seriesTitle,
      stage,
      startDate,
      endDate,
      cover: cover ? pictureOf(context, cover) : null,
      summary: html(summary),
      results: html(results),
    }),
  );
}

export async function publicProjects(
  context: TenantContext,
  page: Paging,
): Promise<{ totalCount: number; items: Shown[] }> {
  return {
    totalCount: await context.tx.$count(projects, IS_SHOWN),
    items: await projectsWhere(context, undefined, page),
  };
}

export async function publicProject(context: TenantContext, id: string): Promise<Shown> {
  const [found] = await projectsWhere(context, eq(projects.id, id), {});
  if (!found) throw notFound('项目');
  return found;
}
