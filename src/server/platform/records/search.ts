import { and, desc, or } from 'drizzle-orm';
import { menuActions, type MenuAction } from '@/domain/catalog/actions';
import { tabSets } from '@/domain/catalog/menu-layout';
import { search, type Hit } from '@/domain/records/search';
import type { Caller, Context, RecordType } from '../context';
import { contains } from '../database/columns';
import { route, type Route } from '../http/route';
import { permissionDefinitions } from '../schema/identity';
import { columnOf } from '../schema/record-table';
import { searchKeyOf } from '../schema/search-key';
import { matching } from './filters';
import { candidatesFor } from './list';

const PER_TYPE = 4;

const wordsOf = (title = ''): string => `${title} ${searchKeyOf(title)}`;
const ACTIONS = menuActions.map((action) => ({ action, words: wordsOf(action.title) }));
const TAB_SETS = tabSets.map(({ of, label }) => ({ of, words: wordsOf(label) }));

const mayTake = ({ permissions, isStaff }: Caller, { page, needs, isForStaff }: MenuAction): boolean =>
  permissions.has(page.name) && (isStaff || !isForStaff) && (!needs || permissions.has(`${page.name}.${needs}`));

/** Through the list's own filter, so it finds nothing that the list would not show. */
async function hitsIn(context: Context, type: RecordType, keyword: string): Promise<Hit[]> {
  const { record, table } = type;
  const rows = await context.tx
    .select({ id: table.id, title: columnOf(table, record.title), code: table.code })
    .from(table)
    .where(and(matching(context, type, { keyword }), await candidatesFor(context, type, { keyword })))
    .orderBy(desc(table.id))
    .limit(PER_TYPE);
  return rows.map((row) => Object.assign(row, { service: record.service }) as Hit);
}

export const searchRoute: Route = route(search, 'signedIn', async (context, { keyword }) => {
  const { tx, caller, runtime } = context;
  if (!keyword) return { pages: [], actions: [], records: [] };
  const { name, displayName, searchKey } = permissionDefinitions;
  const pages = await tx
    .select({ name })
    .from(permissionDefinitions)
    .where(or(contains(displayName, keyword), contains(searchKey, keyword)));

  const records: Hit[] = [];
  for (const type of runtime.recordTypes) {
    if (caller.permissions.has(type.record.permission)) records.push(...(await hitsIn(context, type, keyword)));
  }
  const isNamed = ({ words }: { words: string }): boolean => words.includes(keyword.toLowerCase());
  const names = new Set([...pages, ...TAB_SETS.filter(isNamed).flatMap(({ of }) => of)].map((page) => page.name));
  const actions = ACTIONS.filter((each) => isNamed(each) && mayTake(caller, each.action)).map(
    ({ action: { page, title, url } }) => ({ page: page.name, title, url }),
  );
  return { pages: [...names].filter((page) => caller.permissions.has(page)), actions, records };
});
