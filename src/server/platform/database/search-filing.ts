import { getTableName, sql, type SQL } from 'drizzle-orm';
import { snakeCase } from './columns';
import type { Database, Tx } from './database';
import { searchIndexes } from './search-index';

// Triggers only add to the backlog, which every search reads too. Filing moves it into the indexed terms.
// It adds counts up, so it may happen in any order, and on several servers at once.

/** Small, since on the embedded database everyone waits for one slice. */
const SLICE = 200;

/** Returns how many entries it filed. */
async function file(tx: Tx, which: SQL): Promise<number> {
  const { rows } = await tx.execute<{ taken: number; spent: object[] | null }>(sql`
    with taken as (delete from search_backlog where ${which} returning *),
    filed as (
      insert into search_terms as term (tenant_id, digest, part, key, words, row_count)
      select tenant_id, search_digest(part, key, words), part, key, words, sum(row_count) from taken
      group by tenant_id, part, key, words having sum(row_count) <> 0 order by 1, 2
      on conflict (tenant_id, digest) do update set row_count = term.row_count + excluded.row_count
      returning tenant_id, digest, row_count)
    select (select count(*)::int from taken) as taken,
      (select json_agg(filed) from filed where row_count = 0) as spent`);
  const { taken = 0, spent } = rows[0] ?? {};
  if (spent)
    await tx.execute(sql`delete from search_terms where (tenant_id, digest) in (
      select * from json_to_recordset(${JSON.stringify(spent)}) spent (tenant_id integer, digest uuid))`);
  return taken;
}

/** Files every tenant's backlog, a slice at a time. */
export async function fileSearchBacklog(database: Database, signal?: AbortSignal): Promise<void> {
  const slice = sql`ctid = any(array(select ctid from search_backlog limit ${sql.raw(String(SLICE))} for update skip locked))`;
  async function fileSlice(tx: Tx): Promise<boolean> {
    // A commit that is lost in a crash leaves its slice in the backlog.
    await tx.execute('set local synchronous_commit = off');
    const filed = await file(tx, slice);
    // Or every search would read through the index's own list of new entries.
    if (filed > 0) await tx.execute(`select gin_clean_pending_list('search_terms_grams_idx')`);
    // What trickles in meanwhile waits for the next round, or a busy office would keep this one going.
    return filed === SLICE;
  }
  while (await database.asSystem(fileSlice)) if (signal?.aborted) return;
}

/** Words that no row has any more leave the index with this transaction, and not a moment later: an erasure needs that. */
export async function forgetRemovedWords(tx: Tx): Promise<void> {
  await file(tx, sql`(part, key) in (select part, key from search_backlog where row_count < 0)`);
}

/** Where the terms and their backlog differ from their table. One statement reads all, so writers cannot come between. */
export async function verifySearchIndexes({ tx }: { tx: Tx }): Promise<string[]> {
  const parts = searchIndexes().flatMap(([source, own]) =>
    own.map(
      ({ name, key, columns }) =>
        sql`select ${name}::text, -sum(hashtext(${key}::text || concat_ws(' ', ${sql.join(columns, sql`, `)}))) from ${source}`,
    ),
  );
  const kept = (table: string): SQL =>
    sql`select part, sum(row_count * hashtext(key || words)) from ${sql.identifier(table)} group by part`;
  const { rows } = await tx.execute<{ name: string }>(sql`
    select distinct split_part(part, '.', 1) as name
    from (${sql.join([kept('search_terms'), kept('search_backlog'), ...parts], sql` union all `)}) sides (part, total)
    group by part having sum(total) <> 0 order by 1`);
  return rows.map(({ name }) => `${name} 的搜索索引与明细不符，搜索会漏掉记录。请运行 shanlu rebuild-totals`);
}

/** Works every table's terms out anew, for all tenants. Writers wait meanwhile. */
export async function rebuildSearchIndexes(database: Database): Promise<void> {
  for (const [source, parts] of searchIndexes()) {
    const columnsByKey = Object.fromEntries(
      parts.map(({ key, columns }) => [snakeCase(key.name), columns.map(({ name }) => snakeCase(name))]),
    );
    await database.asSystem((tx) =>
      tx.execute(sql`call keep_search(${getTableName(source)}, ${JSON.stringify(columnsByKey)})`),
    );
  }
}
