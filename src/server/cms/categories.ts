import { asc, eq, inArray, isNull, max, ne, sql, type SQL } from 'drizzle-orm';
import { category, categoryCalls } from '@/domain/cms/category';
import { permissionTo } from '@/domain/identity/permissions';
import type { Dto } from '@/domain/records/declaration';
import { recordType, type Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { findRow } from '@/server/platform/records/read';
import { refuseCycle } from '@/server/platform/records/references';
import { records } from '@/server/platform/writing/records';
import { categories } from './tables';

const below = (start: SQL, step: SQL): SQL => sql`(
  with recursive found as (
    select id from ${categories} where ${start}
    union select c.id from ${categories} c join found on c.parent_id = found.id where ${step}
  ) select id from found)`;

/** The ids of a category and of all below it. */
export const branchOf = (code: string): SQL => below(sql`code = ${code}`, sql`true`);
/** The ids of those that are not hidden, nor below one that is. */
export const VISIBLE_CATEGORIES = below(sql`parent_id is null and not is_hidden`, sql`not c.is_hidden`);

export const categoryType = recordType(category, categories, {
  async check(context, { before, values, changed }) {
    if (before && changed.has('parentId')) await refuseCycle(context, categories, before.id, values.parentId);
  },
  filters: {
    parentCode: (code) => inArray(categories.parentId, sql`(select id from ${categories} where code = ${code})`),
    isShowContentCategory: (isShown) => (isShown ? undefined : ne(categories.kind, 'Content')),
  },
});

/** Clients send the empty GUID for the top level. */
const under = (parentId?: string | null): SQL =>
  parentId && /[^0-]/.test(parentId) ? eq(categories.parentId, parentId) : isNull(categories.parentId);

async function move(context: Context, id: string, direction: 'Up' | 'Down'): Promise<null> {
  const { parentId } = await findRow(context, categoryType, id);
  const siblings = await context.tx
    .select({ id: categories.id })
    .from(categories)
    .where(under(parentId))
    .orderBy(asc(categories.displayOrder), asc(categories.id))
    .for('no key update');
  const ids = siblings.map((sibling) => sibling.id);
  const place = Math.max(ids.indexOf(id) + (direction === 'Up' ? -1 : 1), 0);
  // All are numbered afresh, since several may share a number.
  for (const [index, sibling] of ids
    .filter((other) => other !== id)
    .toSpliced(place, 0, id)
    .entries())
    await records(context, categoryType).update(sibling, { displayOrder: (index + 1) * 10 });
  return null;
}

const setHidden = (context: Context, id: string, isHidden: boolean): Promise<Dto<typeof category>> =>
  records(context, categoryType).update(id, { isHidden });

const toEdit = needs(permissionTo('Edit', category));

export const categoryRoutes: Route[] = [
  route(categoryCalls.show, toEdit, (context, { id }) => setHidden(context, id, false)),
  route(categoryCalls.hide, toEdit, (context, { id }) => setHidden(context, id, true)),
  route(categoryCalls.move, toEdit, (context, { id, direction }) => move(context, id, direction)),
  route(categoryCalls.getMaxDisplayOrder, needs(category.permission), async ({ tx }, { parentId }) => {
    const rows = await tx
      .select({ last: max(categories.displayOrder) })
      .from(categories)
      .where(under(parentId));
    return only(rows).last ?? 0;
  }),
];
