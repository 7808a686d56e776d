import { and, desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { publicCalls } from '@/domain/cms/public';
import type { OutputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import type { TenantContext } from '@/server/platform/context';
import { notFound } from '@/server/platform/refusal';
import { projectResults, projects, series } from '@/server/projects/tables';
import { pictureOf, publicHtml, type Later } from './public-addresses';
import { enrolledNamedIn, maskHtml, withheldIn, wordsOf } from './publicity';

type Shown = OutputOf<typeof publicCalls.project>;

const IS_SHOWN = eq(projects.isPublicShow, true);
export const IS_PUBLIC_RESULT: SQL = inArray(
  projectResults.projectId,
  sql`(select id from ${projects} where is_public_show)`,
);

async function projectsWhere(context: TenantContext, where: SQL | undefined, page: Paging): Promise<Later<Shown[]>> {
  const rows = await context.tx
    .select({
      id: projects.id,
      displayName: projects.displayName,
      stage: projects.stage,
      startDate: projects.startDate,
      endDate: projects.endDate,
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
  const texts = rows.map(({ displayName, seriesTitle, summary, results }) =>
    [displayName, seriesTitle, wordsOf(summary), wordsOf(results)].join('\n'),
  );
  const named = await enrolledNamedIn(context, {
    projectIds: rows.map(({ id }) => id),
    text: texts.join('\n'),
  });
  return async () => {
    const shown: Shown[] = [];
    for (const [index, row] of rows.entries()) {
      const { id, displayName, seriesTitle, stage, startDate, endDate, cover, summary, results } = row;
      const withheld = withheldIn(
        texts[index] ?? '',
        named.filter(({ projectId }) => projectId === id),
      );
      shown.push({
        id,
        displayName: withheld.mask(displayName),
        seriesTitle: seriesTitle && withheld.mask(seriesTitle),
        stage,
        startDate,
        endDate,
        cover: cover ? pictureOf(context, cover) : null,
        summary: maskHtml(await publicHtml(context, summary), withheld),
        results: maskHtml(await publicHtml(context, results), withheld),
      });
    }
    return shown;
  };
}

export async function publicProjects(
  context: TenantContext,
  page: Paging,
): Promise<Later<{ totalCount: number; items: Shown[] }>> {
  const totalCount = await context.tx.$count(projects, IS_SHOWN);
  const items = await projectsWhere(context, undefined, page);
  return async () => ({ totalCount, items: await items() });
}

export async function publicProject(context: TenantContext, id: string): Promise<Later<Shown>> {
  const items = await projectsWhere(context, eq(projects.id, id), {});
  return async () => (await items())[0] ?? Promise.reject(notFound('项目'));
}
