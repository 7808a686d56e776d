import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { fieldsOf, hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { isKeyField } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { RecordType, Row, TenantContext } from '../context';
import { builtOnceForIds } from '../database/prepared';
import { ATTACHMENTS } from '../records/serialise';
import { logs } from '../schema/approval';
import { history } from '../schema/records';

const selectOthers = memoised((record: Declaration) =>
  builtOnceForIds((tx, isListed) => {
    // A computed value may move under any save, so it says nothing about who saved.
    const keyFields = fieldsOf(record).flatMap(([name, field]) => (isKeyField(field) && !field.computed ? [name] : []));
    const isKeyEdit = or(
      sql`exists (select from jsonb_object_keys(${history.before} || ${history.after}) as name where name in ${keyFields})`,
      sql`not (${history.after} -> ${ATTACHMENTS}::text) @> (${history.before} -> ${ATTACHMENTS}::text)`,
    );
    const isTheirs = (table: typeof history | typeof logs): SQL | undefined =>
      and(eq(table.hostType, hostTypeOf(record)), isListed(table.hostId));
    // A hand-over changes the creator, and its history entry names the one before.
    return tx
      .select({ userId: sql<number>`coalesce((${history.before} ->> 'creatorUserId')::int, ${history.userId})` })
      .from(history)
      .where(and(isTheirs(history), or(and(eq(history.kind, 'Update'), isKeyEdit), eq(history.kind, 'HandOver'))))
      .union(
        tx
          .select({ userId: logs.userId })
          .from(logs)
          .where(and(isTheirs(logs), inArray(logs.kind, ['StartAudit', 'Continue']))),
      );
  }),
);

/** Whoever created one of the records, ever submitted one, changed a key field or removed a file. None may review them. */
export async function authorsOf(context: TenantContext, { record, rules }: RecordType, rows: Row[]): Promise<number[]> {
  const others = await selectOthers(record)(
    context.tx,
    rows.map(({ id }) => String(id)),
  );
  const creators = rows.flatMap((row) => row.creatorUserId ?? []);
  const coAuthors = (await rules.coAuthors?.(context, rows)) ?? [];
  return [...new Set([...creators, ...others.map(({ userId }) => userId), ...coAuthors])];
}
