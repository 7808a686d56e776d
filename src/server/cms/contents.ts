import { and, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import {
  content,
  contentCalls,
  contentCommands,
  contentPermissions,
  contentStatuses,
  moveCalls,
  type Article,
  type ContentCommand,
  type Move,
  type visibilities,
} from '@/domain/cms/content';
import { callsOf } from '@/domain/records/calls';
import { chinaIso } from '@/domain/values/dates';
import { contentLife, type Standing } from '@/machines/content/machine';
import { eachAsSelected } from '@/server/platform/approval/selected';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { refuseHeicIn } from '@/server/platform/files/embedded';
import { needs, route, steppedRoute, type Route } from '@/server/platform/http/route';
import { getRecord } from '@/server/platform/records/get';
import { findRow } from '@/server/platform/records/read';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { branchOf, VISIBLE_CATEGORIES } from './categories';
import { removeComments } from './comments';
import { categories, contents } from './tables';

/** The machine decides. If it would take the event from someone with every permission, the fault is the caller's. */
function judge({ caller }: Context, from: Standing, type: ContentCommand): Written<typeof content> {
  const next = contentLife.step(from, { type, permissions: [...caller.permissions] });
  if (next) return { status: next.state, isSticky: next.snapshot.matches({ Published: 'Sticky' }) };
  const [state, verb] = [from.isSticky ? '已置顶' : contentStatuses[from.status], contentCommands[type]];
  if (contentLife.step(from, { type, permissions: Object.values(contentPermissions) }))
    throw forbidden(from.status === 'Published' ? `${verb}已发布的文章还需要发布权限` : undefined);
  throw conflict(`这篇文章的状态是“${state}”，不能${verb}${type === 'Delete' ? '，请先移入回收站' : ''}`);
}

async function checkChange(
  context: Context,
  { before, values, changed, authority }: Change<typeof content>,
): Promise<void> {
  // No request can set these two, so a change to them has been through the machine already.
  if (before && !changed.has('status') && !changed.has('isSticky')) judge(context, before, 'Update');
  // An article from WeChat brings its picture along.
  if (changed.has('titleImage') && authority === 'caller' && !may(context.caller, 'TitleImageUpdate', content))
    throw forbidden('您没有设置题图的权限');
  if (values.status === 'Published' && (changed.has('status') || changed.has('content')))
    await refuseHeicIn(context, 'content', values.content);
}

export const publishedIn = (year: number): SQL =>
  sql`extract(year from ${contents.publishTime} at time zone interval '+08:00') = ${year}`;

export const contentType = recordType(content, contents, {
  complete: (_caller, { before, values }) =>
    values.status === 'Published' ? { publishTime: values.publishTime ?? before?.publishTime } : {},
  validate: (values) =>
    values.status === 'Published' && !values.content ? [{ field: 'content', message: '发布的文章，正文不能为空' }] : [],
  check: checkChange,
  async beforeDelete(context, row) {
    judge(context, row, 'Delete');
    await removeComments(context, row.id);
  },
  listed: ({ unit }, { status, enableDataPermissionLimit }) =>
    and(
      status ? undefined : ne(contents.status, 'Deleted'),
      enableDataPermissionLimit ? eq(contents.ownerUnitId, unit.id) : undefined,
    ),
  filters: {
    categoryCode: (code) => inArray(contents.categoryId, branchOf(code)),
    publishYear: publishedIn,
    noContainsId: (id) => ne(contents.id, id),
    // It needs the caller, so `listed` applies it.
    enableDataPermissionLimit: () => undefined,
    isShowContentCategory: (isShown) =>
      isShown ? undefined : inArray(contents.categoryId, sql`(select id from ${categories} where kind <> 'Content')`),
  },
});

export async function moveContent(context: Context, id: string, type: Move): Promise<Article> {
  const row = await findRow(context, contentType, id, true);
  const next = judge(context, row, type);
  const publishTime = next.status === 'Published' ? (row.publishTime ?? chinaIso(context.now)) : undefined;
  return records(context, contentType).update(id, { ...next, publishTime });
}

async function visibilityOf({ tx, now }: Context, article: Article): Promise<keyof typeof visibilities> {
  if (article.status !== 'Published') return 'Unpublished';
  const isVisible = and(eq(categories.id, article.categoryId), inArray(categories.id, VISIBLE_CATEGORIES));
  if ((await tx.$count(categories, isVisible)) === 0) return 'HiddenCategory';
  return new Date(article.publishTime ?? 0) > now ? 'Scheduled' : 'Live';
}

export const contentRoutes: Route[] = [
  ...(Object.keys(moveCalls) as Move[]).map((type) =>
    route(moveCalls[type], needs(contentPermissions[type]), (context, { id }) => moveContent(context, id, type)),
  ),

  route(callsOf(content).delete, needs(contentPermissions.Delete), (context, { id }) =>
    records(context, contentType).delete(id),
  ),

  route(contentCalls.getDetail, needs(content.permission), async (context, { id }) => {
    const article = await getRecord(context, contentType, id);
    return { ...article, visibility: await visibilityOf(context, article) };
  }),

  steppedRoute(
    contentCalls.batchChangeCategory,
    needs(contentPermissions.Update),
    async ({ transact, step, input }) => {
      const { contentIds: ids, versions, categoryId } = input;
      if ((await transact(({ tx }) => tx.$count(categories, eq(categories.id, categoryId)))) === 0)
        throw invalidField('categoryId', '所选的栏目不存在');
      return eachAsSelected(step, contentType, { ids, versions }, (context, id) =>
        records(context, contentType).update(id, { categoryId }),
      );
    },
  ),
];
