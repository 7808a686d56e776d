import { and, desc, or } from 'drizzle-orm';
import { search, type Hit } from '@/domain/records/search';
import type { Context, RecordType } from '../context';
import { contains } from '../database/columns';
import { route, type Route } from '../http/route';
import { permissionDefinitions } from '../schema/identity';
import { columnOf } from '../schema/record-table';
import { matching } from './filters';
import { candidatesFor } from './list';

const PER_TYPE = 4;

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
  if (!keyword) return { pages: [], records: [] };
  const { name, displayName, searchKey } = permissionDefinitions;
  const pages = await tx
    .select({ name })
    .from(permissionDefinitions)
    .where(or(contains(displayName, keyword), contains(searchKey, keyword)));

  const records: Hit[] = [];
  for (const type of runtime.recordTypes) {
    if (caller.permissions.has(type.record.permission)) records.push(...(await hitsIn(context, type, keyword)));
  }
  return { pages: pages.map((page) => page.name).filter((page) => caller.permissions.has(page)), records };
});
