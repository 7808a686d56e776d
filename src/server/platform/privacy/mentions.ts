import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { hostTypeOf, linesOf, type Declaration } from '@/domain/records/declaration';
import { isSensitive, type RecordId } from '@/domain/records/fields';
import type { Context, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { defineHook } from '../hook';
import { derivedRows } from '../records/derived-rows';
import { announceChange } from '../records/history';
import { isAbout } from '../records/messages';
import { ATTACHMENTS } from '../records/serialise';
import { logs, opinions, revisions, runs } from '../schema/approval';
import { attachments } from '../schema/files';
import { columnOf, storedFields, storedType, storedTypes, type StoredType } from '../schema/record-table';
import { history } from '../schema/records';
import { eraseDiscussion, mentionsInMessages, redactMessages } from './messages';
import type { Redaction } from './redaction';

// A person's name in records that are not theirs. The records stay, and so do their seals: a signed value that held the
// name is dropped with its salt.

/** Finance fills these: the ledger and the bank's lines repeat what the records said. */
export const eraseFromBooks = defineHook<{ sourceIds: RecordId[]; redaction: Redaction }>();
export const mentionsInBooks = defineHook<Redaction, string[]>();
/** What the website shows as it was fixed at the time. A name that is not erased was only asked to be kept from a gift. */
export const withholdFromPublished = defineHook<{ names: string[]; isErased: boolean }>();
/** People fills it: what projects say of their results, which the website and donors' reports show. */
export const eraseFromResults = defineHook<Redaction>();

/** For the rest of the transaction, the triggers that keep approved money and the ledger fixed let a name be taken out. */
export async function allowErasing({ tx }: Context): Promise<void> {
  await tx.execute(sql`select set_config('app.erasing', 'on', true)`);
}

/** The fields in which someone may have written a name. */
const wordedFields = (record: Declaration): string[] =>
  storedFields(record).flatMap(([name, field]) => {
    const isText = field.kind === 'text' && !isSensitive(field) && !field.identifier;
    return isText || field.kind === 'richText' || (field.kind === 'structured' && !field.refs) ? [name] : [];
  });

const mentions = ({ record, table }: StoredType, redaction: Redaction): SQL =>
  redaction.mayBeIn(...wordedFields(record).map((name) => columnOf(table, name)));

async function redactRows(context: Context, type: StoredType, where: SQL, redaction: Redaction): Promise<void> {
  const { record, table } = type;
  const rows = await context.tx
    .select()
    .from(table)
    .where(and(where, mentions(type, redaction)));
  for (const row of rows as Row[]) {
    const before = Object.fromEntries(wordedFields(record).map((name) => [name, row[name]]));
    if (!redaction.changes(before)) continue;
    await derivedRows(context, table).supersede(eq(table.id, row.id), redaction.apply(before));
  }
}

type Hosted = (table: { hostType: PgColumn; hostId: PgColumn }) => SQL | undefined;

async function redactSnapshots(
  { tx }: Context,
  record: Declaration,
  hosted: Hosted,
  redaction: Redaction,
  blanked: string[],
): Promise<void> {
  const worded = new Set([...wordedFields(record), ...linesOf(record).map(([name]) => name), ATTACHMENTS]);
  const isWorded = (name: string): boolean => worded.has(name) || name.startsWith('file:');
  const touching = (...columns: PgColumn[]): SQL | undefined =>
    blanked.length > 0 ? undefined : redaction.mayBeIn(...columns);
  const cleaned = (values: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([name]) => !blanked.includes(name))
        .map(([name, value]) => [name, isWorded(name) ? redaction.apply(value) : value]),
    );
  const changes = tx
    .select()
    .from(history)
    .where(and(hosted(history), touching(history.before, history.after)));
  for (const { id, before, after } of await changes)
    await tx
      .update(history)
      .set({ before: cleaned(before), after: cleaned(after) })
      .where(eq(history.id, id));

  const signed = tx
    .select()
    .from(revisions)
    .where(and(hosted(revisions), touching(revisions.entries)));
  for (const { id, entries } of await signed) {
    for (const [name, { hash, value }] of Object.entries(entries))
      if (blanked.includes(name) || (isWorded(name) && redaction.changes(value))) entries[name] = { hash };
    await tx.update(revisions).set({ entries }).where(eq(revisions.id, id));
  }
}

/** An opinion is sealed with its files' names, so one that names the person goes whole. */
async function redactOpinionsAndFiles({ tx }: Context, hosted: Hosted, redaction: Redaction): Promise<void> {
  const files = await tx
    .select()
    .from(attachments)
    .where(and(hosted(attachments), redaction.mayBeIn(attachments.fileName)));
  const named = files.filter(({ fileName }) => redaction.changes(fileName));
  for (const { id, fileName } of named)
    await tx
      .update(attachments)
      .set({ fileName: redaction.apply(fileName) })
      .where(eq(attachments.id, id));
  const given = tx.select({ hash: logs.opinionHash }).from(logs).where(hosted(logs));
  const said = await tx
    .select()
    .from(opinions)
    .where(and(inArray(opinions.hash, given), redaction.mayBeIn(opinions.text)));
  const hashes = [
    ...said.filter(({ text }) => redaction.changes(text)).map(({ hash }) => hash),
    ...named.flatMap(({ opinionHash }) => opinionHash ?? []),
  ];
  await tx.delete(opinions).where(isAnyOf(opinions.hash, hashes));
}

/**
 * Replaces the names in these records and in every copy of them. Records with `blanked` fields are the person's own gifts
 * or payments: those fields are emptied besides, and their discussions go.
 */
export async function eraseMentions(
  context: Context,
  type: StoredType,
  ids: RecordId[],
  redaction: Redaction,
  blanked: string[] = [],
): Promise<void> {
  if (ids.length === 0) return;
  const { tx } = context;
  const { record, table } = type;
  const hosted: Hosted = ({ hostType, hostId }) =>
    and(eq(hostType, hostTypeOf(record)), isAnyOf(hostId, ids.map(String)));
  await allowErasing(context);
  if (blanked.length > 0)
    await derivedRows(context, table).set(
      isAnyOf(table.id, ids),
      Object.fromEntries(blanked.map((name) => [name, null])),
    );
  await redactRows(context, type, isAnyOf(table.id, ids), redaction);
  for (const [, { name }] of linesOf(record)) {
    const lines = storedType(name);
    await redactRows(context, lines, isAnyOf(columnOf(lines.table, 'parentId'), ids), redaction);
  }
  await redactSnapshots(context, record, hosted, redaction, blanked);
  await redactOpinionsAndFiles(context, hosted, redaction);
  if (blanked.length > 0) await eraseDiscussion(context, record, ids);
  else await redactMessages(context, isAbout(record, ids), redaction);
  const listed = tx
    .select()
    .from(runs)
    .where(and(hosted(runs), redaction.mayBeIn(runs.title, runs.summary)));
  for (const { id, title, summary } of await listed)
    await tx.update(runs).set(redaction.apply({ title, summary })).where(eq(runs.id, id));
  await eraseFromBooks(context, { sourceIds: ids, redaction });
  await announceChange(context, record, 'dataUpdated', { ownerUnitId: null });
}

export async function idsWhere({ tx }: Context, { table }: StoredType, where: SQL | undefined): Promise<RecordId[]> {
  const rows = await tx.select({ id: table.id }).from(table).where(where);
  return rows.map(({ id }) => id as RecordId);
}

/** The same for the records of every type that refer to one of `targetIds`, and for the targets' discussions. */
export async function eraseMentionsAround(
  context: Context,
  target: Declaration,
  targetIds: RecordId[],
  redaction: Redaction,
): Promise<void> {
  await redactMessages(context, isAbout(target, targetIds), redaction);
  for (const type of context.runtime.recordTypes) {
    const links = storedFields(type.record).flatMap(([name, field]) =>
      field.kind === 'ref' && field.to === target.name ? [isAnyOf(columnOf(type.table, name), targetIds)] : [],
    );
    if (links.length > 0) await eraseMentions(context, type, await idsWhere(context, type, or(...links)), redaction);
  }
}

const MOST_CODES = 10;

/** Where the names still stand, by label and code, which say nothing of the person. */
export async function remainingMentions(context: Context, redaction: Redaction): Promise<string[]> {
  const { tx } = context;
  const places: string[] = [];
  for (const type of storedTypes()) {
    const { record, table } = type;
    const rows = (await tx.select().from(table).where(mentions(type, redaction)).limit(1000)) as Row[];
    const found = rows.filter((row) => redaction.changes(wordedFields(record).map((name) => row[name])));
    const codes = record.approval ? found.slice(0, MOST_CODES).map(({ code }) => code) : [];
    const count = codes.length < found.length ? `共 ${found.length} 条` : '';
    if (found.length > 0) places.push([record.label, codes.join('、'), count].filter(Boolean).join(' '));
  }
  const said = await tx
    .selectDistinct({ code: runs.code })
    .from(opinions)
    .innerJoin(logs, eq(logs.opinionHash, opinions.hash))
    .innerJoin(runs, eq(runs.id, logs.runId))
    .where(redaction.mayBeIn(opinions.text))
    .orderBy(sql`1`)
    .limit(MOST_CODES);
  if (said.length > 0) places.push(`审批意见 ${said.map(({ code }) => code).join('、')}`);
  return [...places, ...(await mentionsInMessages(context, redaction)), ...(await mentionsInBooks(context, redaction))];
}
