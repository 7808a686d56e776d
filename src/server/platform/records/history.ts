import { and, asc, eq, sql } from 'drizzle-orm';
import type { HistoryEntry, HistoryKind } from '@/domain/records/calls';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { LiveChange } from '@/domain/wire/envelope';
import type { Context, Row, TenantContext } from '../context';
import { newId } from '../database/columns';
import { insertMany } from '../database/rows';
import { announce } from '../http/live-events';
import { history } from '../schema/records';
import { describeChanges } from './serialise';

interface Entry {
  id: RecordId;
  before?: Record<string, unknown>;
  after?: Record<string, unknown>;
}

export async function recordHistory(
  { tx, caller, now }: Context,
  record: Declaration,
  kind: HistoryKind,
  entries: Entry[],
): Promise<void> {
  const who = { hostType: hostTypeOf(record), kind, userId: caller.userId, userName: caller.fullName, time: now };
  await insertMany(
    tx,
    history,
    entries.map(({ id, before = {}, after = {} }) => ({ ...who, id: newId(), hostId: String(id), before, after })),
  );
}

/** What a text field of one record has held before. */
export async function formerValuesOf(
  { tx }: TenantContext,
  record: Declaration,
  id: RecordId,
  field: string,
): Promise<string[]> {
  const former = await tx
    .select({ value: sql<string | null>`${history.before} ->> ${field}::text` })
    .from(history)
    .where(and(eq(history.hostType, hostTypeOf(record)), eq(history.hostId, String(id))));
  return former.flatMap(({ value }) => value ?? []);
}

export async function historyOf(context: Context, record: Declaration, id: RecordId): Promise<HistoryEntry[]> {
  const rows = await context.tx
    .select()
    .from(history)
    .where(and(eq(history.hostType, hostTypeOf(record)), eq(history.hostId, String(id))))
    .orderBy(asc(history.id));
  const changes = await describeChanges(
    context,
    record,
    rows.map(({ before, after }) => [before, after]),
  );
  return rows.map(({ kind, userName, time }, index) => ({
    kind,
    userName,
    time: time.toISOString(),
    changes: changes[index] ?? [],
  }));
}

export async function announceChange(
  context: TenantContext,
  record: Declaration,
  event: LiveChange['event'],
  row: Pick<Row, 'ownerUnitId'>,
): Promise<void> {
  const addressee = (row as Row)[record.addressedTo ?? 'ownerUnitId'] as number | null | undefined;
  for (const unitId of new Set([row.ownerUnitId, addressee]))
    await announce(context, { change: { event, service: record.service }, unitId });
}
