import { and, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { hostTypeOf, linesOf, takesAttachments, type Declaration, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { Context, RecordType, Row } from '../context';
import { snakeCase } from '../database/columns';
import { preparedSelect, type PreparedSelect } from '../database/prepared';
import { only } from '../database/rows';
import { attachments } from '../schema/files';
import { columnOf, referenceListsOf, referencesOf, storedType, titleColumnFor } from '../schema/record-table';
import { listedAttachments, toAttachmentInfo } from './attachments';
import { withLines } from './lines';
import { findRow, withVirtual } from './read';
import { guardOf, isReadable, readsAll } from './scope';
import { toDtos } from './serialise';

// One record as the API gives it. Nearly every call ends here, so one statement fetches the row with its titles,
// and says whether there are lines or files to fetch.

interface Extras {
  knownTitles: Record<string, string>;
  hasLines: boolean;
  hasFiles: boolean;
}

function wholeSelect({ record, table }: RecordType): PreparedSelect<Row & Extras> {
  const own = (name: string): SQL => sql`${table}.${sql.identifier(snakeCase(name))}`;
  const titles = referencesOf(record).map(([name, to]) => {
    const target = storedType(to);
    const title = sql.identifier(snakeCase(columnOf(target.table, titleColumnFor(record, name, to)).name));
    return sql`${sql.raw(`'${name}'`)}, (select ${title} from ${target.table} other where other.id = ${own(name)})`;
  });
  const lines = linesOf(record).map(
    ([, { name }]) => sql`exists (select from ${storedType(name).table} where parent_id = ${own('id')})`,
  );
  const fields = {
    ...getTableColumns(table),
    knownTitles: sql`json_strip_nulls(json_build_object(${sql.join(titles, sql`, `)}))`,
    hasLines: sql.join([sql`false`, ...lines], sql` or `),
    hasFiles: sql`exists (select from ${attachments} where host_type = ${hostTypeOf(record)} and host_id = ${own('id')}::text)`,
  };
  return preparedSelect(fields, (query) => query.from(table).where(eq(table.id, sql.placeholder('id'))));
}

const selectOf = memoised(wholeSelect);

/** Whoever may read the record. Undefined if there is none. */
async function loadDto(context: Context, type: RecordType, id: RecordId): Promise<Dto | undefined> {
  const { record } = type;
  const [row] = await selectOf(type)(context.tx, { id });
  if (!row) return undefined;

  if (row.hasLines) await withLines(context, record, [row]);
  else for (const [name] of linesOf(record)) row[name] = [];
  const titles = referenceListsOf(record).length > 0 ? undefined : [row.knownTitles];
  const dto = only(await toDtos(context, record, await withVirtual(context, type, [row]), titles));
  if (takesAttachments(record)) {
    const files = row.hasFiles ? await listedAttachments(context, record, id) : [];
    dto.attachments = files.map((file) => Object.assign(toAttachmentInfo(file), guardOf(context.caller, record, file)));
  }
  return dto;
}

/** The reply of a call that has already found the record for its caller. */
export async function present<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
): Promise<Dto<D>> {
  return only([await loadDto(context, type, id)]) as Dto<D>;
}

export async function getRecord<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
): Promise<Dto<D>> {
  const { tx, caller } = context;
  const isOpen = readsAll(caller, type);
  const [dto, readable] = await Promise.all([
    loadDto(context, type, id),
    isOpen ? 0 : tx.$count(type.table, and(eq(type.table.id, id), isReadable(caller, type))),
  ]);
  const isPlain = isOpen && (dto?.auditPhase !== 'Draft' || dto.creatorUserId === caller.userId);
  if (dto && (isPlain || readable > 0)) return dto as Dto<D>;
  return present(context, type, (await findRow<Declaration>(context, type, id)).id);
}
