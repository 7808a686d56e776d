import { escapeIdentifier } from 'pg';
import type { OnProgress } from '../context';
import { driverOf, type Tx } from '../database/database';
import { damaged, type ArchiveReader, type ArchiveWriter } from './archive';
import { partName, type Manifest, type TableDump } from './manifest';

// Tables come from the catalog and values travel as PostgreSQL's own text, so a new table or type needs nothing here,
// and rows pass between any two versions of PostgreSQL.

/** These describe the installation that they are in, not its data. */
const LEFT_OUT = ['migrations', 'people_marks', 'upkeep_runs', 'long_jobs', 'long_job_parts'];
const ROWS_PER_FETCH = 1000;
const PART_LENGTH = 2_000_000;

interface Table {
  name: string;
  /** Without the generated ones. */
  columns: string[];
  types: string[];
}

async function ask<Row extends object>(tx: Tx, text: string, values?: unknown[]): Promise<Row[]> {
  return (await driverOf(tx).query<Row>(text, values)).rows;
}

const tablesOf = (tx: Tx): Promise<Table[]> =>
  ask(
    tx,
    `select relname as name, array_agg(attname::text order by attnum) as columns,
      array_agg(format_type(atttypid, atttypmod) order by attnum) as types
    from pg_class c join pg_attribute a on a.attrelid = c.oid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and relname <> all($1)
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`,
    [LEFT_OUT],
  );

const standardiseSession = (tx: Tx): Promise<unknown> =>
  tx.execute(`set local datestyle = 'ISO'; set local intervalstyle = 'postgres'; set local timezone = 'UTC';
    set local extra_float_digits = 1; set local statement_timeout = 0; set local row_security = off`);

async function dumpTable(
  tx: Tx,
  { name, columns }: Table,
  archive: ArchiveWriter,
  signal?: AbortSignal,
): Promise<TableDump> {
  const dump = { name, columns, rows: 0, parts: 0 };
  let lines: string[] = [];
  let length = 0;
  async function flush(): Promise<void> {
    await archive.add(partName(name, ++dump.parts), `[\n${lines.join(',\n')}\n]\n`, 3);
    dump.rows += lines.length;
    [lines, length] = [[], 0];
  }
  const values = columns.map((column) => `${escapeIdentifier(column)}::text`).join(', ');
  await tx.execute(
    `declare dump no scroll cursor for select array_to_json(array[${values}])::text as line from ${escapeIdentifier(name)}`,
  );
  let fetched: { line: string }[];
  do {
    signal?.throwIfAborted();
    fetched = await ask(tx, `fetch ${ROWS_PER_FETCH} from dump`);
    for (const { line } of fetched) {
      lines.push(line);
      if ((length += line.length) >= PART_LENGTH) await flush();
    }
  } while (fetched.length === ROWS_PER_FETCH);
  if (lines.length > 0) await flush();
  await tx.execute('close dump');
  return dump;
}

export async function dumpRows(
  tx: Tx,
  archive: ArchiveWriter,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Pick<Manifest, 'tables' | 'sequences'>> {
  await standardiseSession(tx);
  const tables: TableDump[] = [];
  const all = await tablesOf(tx);
  for (const table of all) {
    onProgress?.('备份数据', tables.length, all.length);
    tables.push(await dumpTable(tx, table, archive, signal));
  }
  const used = await ask<{ name: string; last: string }>(
    tx,
    `select sequencename as name, last_value::text as last from pg_sequences
    where schemaname = 'public' and last_value is not null order by name`,
  );
  return { tables, sequences: Object.fromEntries(used.map(({ name, last }) => [name, last])) };
}

async function loadTable(tx: Tx, table: Table, dump: TableDump | undefined, archive: ArchiveReader): Promise<void> {
  if (!dump || dump.columns.toSorted().join() !== table.columns.toSorted().join())
    throw damaged(archive.path, `表 ${table.name} 的结构不符`);
  const name = escapeIdentifier(table.name);
  const values = table.columns.map(
    (column, index) => `(line ->> ${dump.columns.indexOf(column)})::${table.types[index]}`,
  );
  const insert = `insert into ${name} (${table.columns.map(escapeIdentifier).join(', ')}) overriding system value
    select ${values.join(', ')} from jsonb_array_elements($1::jsonb) as line`;
  // The triggers would refuse entries in closed months, and count again what is already counted.
  // A migration may have put rows there, which the archive has too.
  await tx.execute(`alter table ${name} disable trigger user; delete from ${name}`);
  let rows = 0;
  for (let part = 1; part <= dump.parts; part++)
    rows += (await driverOf(tx).query(insert, [String(await archive.read(partName(table.name, part)))])).rowCount ?? 0;
  if (rows !== dump.rows) throw damaged(archive.path, `表 ${table.name} 的行数不符`);
  await tx.execute(`alter table ${name} enable trigger user`);
  if (rows > 0) await tx.execute(`analyze ${name}`);
}

/** Fills a schema that has the archive's migrations. */
export async function loadRows(tx: Tx, archive: ArchiveReader, manifest: Manifest): Promise<void> {
  await standardiseSession(tx);
  // Foreign keys form cycles, so no order of tables would satisfy them. Putting them back checks every row.
  const keys = await ask<{ host: string; name: string; definition: string }>(
    tx,
    `select conrelid::regclass::text as host, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace order by oid`,
  );
  for (const { host, name } of keys) await tx.execute(`alter table ${host} drop constraint ${name}`);
  const tables = await tablesOf(tx);
  const stray = manifest.tables.find((dump) => !tables.some(({ name }) => name === dump.name));
  if (stray) throw damaged(archive.path, `表 ${stray.name} 不是善录的表`);
  for (const table of tables) {
    const dump = manifest.tables.find(({ name }) => name === table.name);
    await loadTable(tx, table, dump, archive);
  }
  for (const { host, name, definition } of keys)
    await tx.execute(`alter table ${host} add constraint ${name} ${definition}`);
  for (const [name, last] of Object.entries(manifest.sequences))
    await ask(tx, 'select setval(quote_ident($1), $2)', [name, last]);
}
