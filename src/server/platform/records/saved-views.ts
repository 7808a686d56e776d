import { and, asc, eq, type SQL } from 'drizzle-orm';
import { MAX_VIEWS, savedViewCalls as calls, type SavedView } from '@/domain/records/saved-views';
import type { Context } from '../context';
import { newId } from '../database/columns';
import { advisoryLock } from '../database/database';
import { route, type Route } from '../http/route';
import { conflict, conflictOver, notFound } from '../refusal';
import { savedViews } from '../schema/records';

const MAX_FOR_ONE_PERSON = 500;

const isOwn = ({ caller }: Context): SQL => eq(savedViews.userId, caller.userId);

type Stored = typeof savedViews.$inferSelect;

/** Locked, so that two tabs cannot take one name or pass a limit together. */
async function ownViews(context: Context): Promise<Stored[]> {
  await advisoryLock(context.tx, context.tenantId, `views of ${context.caller.userId}`);
  return context.tx.select().from(savedViews).where(isOwn(context));
}

function refuseNamesake(views: Stored[], { id, list, name }: Pick<Stored, 'id' | 'list' | 'name'>): void {
  if (views.some((other) => other.list === list && other.name === name && other.id !== id))
    throw conflictOver('name', `已经有名为“${name}”的视图，请换一个名称`);
}

export const savedViewRoutes: Route[] = [
  route(calls.getAll, 'signedIn', async (context, { list }) => {
    const rows = await context.tx
      .select()
      .from(savedViews)
      .where(and(isOwn(context), eq(savedViews.list, list)))
      .orderBy(asc(savedViews.id));
    const read = (params: string) => context.runtime.vault.decryptJson(params) as SavedView['params'];
    return { items: rows.map(({ id, name, params }) => ({ id, name, params: read(params) })) };
  }),
  route(calls.create, 'signedIn', async (context, { list, name, params }) => {
    const [views, id] = [await ownViews(context), newId()];
    refuseNamesake(views, { id, list, name });
    if (views.filter((view) => view.list === list).length >= MAX_VIEWS || views.length >= MAX_FOR_ONE_PERSON)
      throw conflict(`每个列表最多保存 ${MAX_VIEWS} 个视图，总共最多 ${MAX_FOR_ONE_PERSON} 个。请先删除不用的`);
    const { caller, runtime, tx } = context;
    await tx
      .insert(savedViews)
      .values({ id, userId: caller.userId, list, name, params: runtime.vault.encryptJson(params) });
    return { id, name, params };
  }),
  route(calls.rename, 'signedIn', async (context, { id, name }) => {
    const views = await ownViews(context);
    const view = views.find((one) => one.id === id);
    if (!view) throw notFound('视图');
    refuseNamesake(views, { ...view, name });
    await context.tx.update(savedViews).set({ name }).where(eq(savedViews.id, id));
    return null;
  }),
  route(calls.delete, 'signedIn', async (context, { id }) => {
    await context.tx.delete(savedViews).where(and(isOwn(context), eq(savedViews.id, id)));
    return null;
  }),
];
