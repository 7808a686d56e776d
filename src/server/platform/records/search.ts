import { or, sql } from 'drizzle-orm';
import { menuActions, type MenuAction } from '@/domain/catalog/actions';
import { tabSets } from '@/domain/catalog/menu-layout';
import { search, type Hit } from '@/domain/records/search';
import type { Caller, Context } from '../context';
import { contains } from '../database/columns';
import { finderOf } from '../database/search-index';
import { route, type Route } from '../http/route';
import { permissionDefinitions } from '../schema/identity';
import { columnOf, keywordColumnsOf } from '../schema/record-table';
import { searchKeyOf } from '../schema/search-key';
import { matching } from './filters';

const PER_TYPE = 4;

const wordsOf = (title = ''): string => `${title} ${searchKeyOf(title)}`;
const ACTIONS = menuActions.map((action) => ({ action, words: wordsOf(action.title) }));
const TAB_SETS = tabSets.map(({ of, label }) => ({ of, words: wordsOf(label) }));

const mayTake = ({ permissions, isStaff }: Caller, { page, needs, isForStaff }: MenuAction): boolean =>
  permissions.has(page.name) && (isStaff || !isForStaff) && (!needs || permissions.has(`${page.name}.${needs}`));

/** Through the list's own filter, so it finds nothing that the list would not show. */
async function hitsOf(context: Context, keyword: string): Promise<Hit[]> {
  const { tx, caller, runtime } = context;
  const types = runtime.recordTypes.filter(({ record }) => caller.permissions.has(record.permission));
  const finder = await finderOf(tx, keyword, types.flatMap(keywordColumnsOf));
  const selects = types.flatMap((type, place) => {
    const { record, table } = type;
    if (!finder.mayFind(keywordColumnsOf(type))) return [];
    const found = finder.where(keywordColumnsOf(type));
    return sql`(select ${sql.raw(String(place))} as place, ${record.service}::text as service, to_jsonb(${table.id}) as id,
      ${columnOf(table, record.title)}::text as title, ${table.code} from ${table}
      where ${matching(context, type, { keyword: found })} order by ${table.id} desc limit ${sql.raw(String(PER_TYPE))})`;
  });
  if (selects.length === 0) return [];
  const { rows } = await tx.execute<Hit>(
    sql`select service, id, title, code from (${sql.join(selects, sql` union all `)}) hits order by place, id desc`,
  );
  return rows;
}

export const searchRoute: Route = route(search, 'signedIn', async (context, { keyword }) => {
  const { tx, caller } = context;
  if (!keyword) return { pages: [], actions: [], records: [] };
  const { name, displayName, searchKey } = permissionDefinitions;
  const pages = await tx
    .select({ name })
    .from(permissionDefinitions)
    .where(or(contains(displayName, keyword), contains(searchKey, keyword)));

  const records = await hitsOf(context, keyword);
  const isNamed = ({ words }: { words: string }): boolean => words.includes(keyword.toLowerCase());
  const names = new Set([...pages, ...TAB_SETS.filter(isNamed).flatMap(({ of }) => of)].map((page) => page.name));
  const actions = ACTIONS.filter((each) => isNamed(each) && mayTake(caller, each.action)).map(
    ({ action: { page, title, url } }) => ({ page: page.name, title, url }),
  );
  return { pages: [...names].filter((page) => caller.permissions.has(page)), actions, records };
});
