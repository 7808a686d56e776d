import { and, count, desc, eq, isNull, ne, sql, type SQL } from 'drizzle-orm';
import type { Addressed } from '@/domain/discussion/calls';
import { messageLink } from '@/domain/discussion/places';
import { excerptOf } from '@/domain/discussion/text';
import { hostTypeOf } from '@/domain/records/declaration';
import type { Caller, Context, RecordType } from '../context';
import { isAnyOf } from '../database/columns';
import { announce } from '../http/live-events';
import { DISCUSSION_CHANGED, isAbout, isShownTo } from '../records/messages';
import { idFromText, isReadable, typeNamed } from '../records/scope';
import { messageReaders, messages } from '../schema/discussion';
import { notices } from '../schema/notices';
import { columnOf } from '../schema/record-table';
import type { Topic } from './topic';

export function isUnreadBy(caller: Caller): SQL | undefined {
  const { messageId, userId, readAt } = messageReaders;
  const isOwnRow = and(eq(messageId, messages.id), eq(userId, caller.userId));
  return and(
    isShownTo(caller),
    ne(messages.authorId, caller.userId),
    isNull(messages.withdrawnAt),
    sql`not exists (select from ${messageReaders} where ${isOwnRow} and ${readAt} is not null)`,
  );
}

/** The titles of those among the records that the caller may read now, by id. */
async function readableTitles({ tx, caller }: Context, type: RecordType, ids: string[]): Promise<Map<string, string>> {
  const { record, table } = type;
  if (ids.length === 0) return new Map();
  const isAmong = isAnyOf(
    table.id,
    ids.map((id) => idFromText(record, id)),
  );
  const rows = await tx
    .select({ id: table.id, title: columnOf(table, record.title) })
    .from(table)
    .where(and(isAmong, isReadable(caller, type)));
  return new Map(rows.map(({ id, title }) => [String(id), typeof title === 'string' ? title : '']));
}

export async function unreadIn(context: Context, type: RecordType): Promise<{ hostId: string; count: number }[]> {
  const counts = await context.tx
    .select({ hostId: messages.hostId, count: count() })
    .from(messages)
    .where(and(eq(messages.hostType, hostTypeOf(type.record)), isUnreadBy(context.caller)))
    .groupBy(messages.hostId);
  const readable = await readableTitles(
    context,
    type,
    counts.map(({ hostId }) => hostId),
  );
  return counts.filter(({ hostId }) => readable.has(hostId));
}

/** The unread messages that mention or answer the caller. The desk counts this list. */
export async function addressedTo(context: Context): Promise<Addressed[]> {
  const { tx, caller, runtime } = context;
  const isWaiting = and(eq(messageReaders.userId, caller.userId), sql`is_addressed and read_at is null`);
  const rows = await tx
    .select({ said: messages })
    .from(messageReaders)
    .innerJoin(messages, eq(messages.id, messageReaders.messageId))
    .where(and(isWaiting, isShownTo(caller), isNull(messages.withdrawnAt)))
    .orderBy(desc(messages.id));
  const waiting = rows.map(({ said }) => said);
  const titles = new Map<string, Map<string, string>>();
  for (const hostType of new Set(waiting.map((said) => said.hostType))) {
    const ids = waiting.filter((said) => said.hostType === hostType).map(({ hostId }) => hostId);
    titles.set(hostType, await readableTitles(context, typeNamed(runtime, hostType), ids));
  }
  return waiting.flatMap(({ id, hostType, hostId, authorName, text, time }) => {
    const title = titles.get(hostType)?.get(hostId);
    if (title === undefined) return [];
    const about = `${typeNamed(runtime, hostType).record.label}“${title}”`;
    return [{ id, authorName, excerpt: excerptOf({ text }), time: time.toISOString(), about }];
  });
}

/** By id, so that a message which arrives meanwhile stays unread. Their notices count as read too. */
export async function markRead(context: Context, { type, row }: Topic, ids: string[]): Promise<null> {
  const { tx, caller, now } = context;
  const { userId } = caller;
  const unread = await tx
    .select({ id: messages.id })
    .from(messages)
    .where(and(isAbout(type.record, [row.id]), isAnyOf(messages.id, ids), isUnreadBy(caller)))
    .for('key share');
  if (unread.length === 0) return null;
  await tx
    .insert(messageReaders)
    .values(unread.map(({ id }) => ({ messageId: id, userId, readAt: now })))
    .onConflictDoUpdate({
      target: [messageReaders.tenantId, messageReaders.messageId, messageReaders.userId],
      set: { readAt: now },
    });
  const links = unread.map(({ id }) => messageLink(id));
  await tx
    .update(notices)
    .set({ readAt: now })
    .where(and(eq(notices.userId, userId), isNull(notices.readAt), isAnyOf(notices.link, links)));
  const changes = [DISCUSSION_CHANGED, { ...DISCUSSION_CHANGED, service: 'Notice' }];
  await announce(context, ...changes.map((change) => ({ change, onlyUserIds: [userId] })));
  return null;
}
