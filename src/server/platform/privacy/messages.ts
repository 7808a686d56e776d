import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { messageLink } from '@/domain/discussion/places';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { discardFiles } from '../files/discard';
import { announceTo } from '../http/live-events';
import { announceMessages, isAbout, isFileOfMessages } from '../records/messages';
import { messageReaders, messages, type StoredMessage } from '../schema/discussion';
import { attachments } from '../schema/files';
import { notices } from '../schema/notices';
import type { Redaction } from './redaction';

async function deleteNotices(context: TenantContext, ids: string[]): Promise<void> {
  const { tx } = context;
  const told = tx
    .select({ id: messageReaders.userId })
    .from(messageReaders)
    .where(isAnyOf(messageReaders.messageId, ids));
  const gone = await tx
    .delete(notices)
    .where(and(inArray(notices.userId, told), isAnyOf(notices.link, ids.map(messageLink))))
    .returning({ userId: notices.userId });
  const change = { event: 'dataDeleted', service: 'Notice' } as const;
  await announceTo(
    context,
    gone.map(({ userId }) => userId),
    change,
  );
}

/** Removes the messages' files and the notices that quote them. The rows themselves are the caller's to change. */
export async function eraseTraces(context: TenantContext, said: StoredMessage[]): Promise<void> {
  const ids = said.map(({ id }) => id);
  await discardFiles(context, isFileOfMessages(ids));
  await deleteNotices(context, ids);
  await announceMessages(context, said);
}

/** For records that are deleted, or whose person is erased. */
export async function eraseDiscussion(context: TenantContext, record: Declaration, ids: RecordId[]): Promise<void> {
  const said = await context.tx.select().from(messages).where(isAbout(record, ids));
  if (said.length === 0) return;
  await eraseTraces(context, said);
  await context.tx.delete(messages).where(isAbout(record, ids));
}

/** Takes a person's names out of what was said about others' records, and out of the names of its files. */
export async function redactMessages(
  context: TenantContext,
  among: SQL | undefined,
  redaction: Redaction,
): Promise<void> {
  const { tx } = context;
  const said = await tx.select().from(messages).where(among);
  if (said.length === 0) return;
  const naming = said.filter(({ text }) => redaction.changes(text));
  for (const { id, text } of naming)
    await tx
      .update(messages)
      .set({ text: redaction.apply(text) })
      .where(eq(messages.id, id));
  // An excerpt may end in the middle of the name, where no search would find it.
  await deleteNotices(
    context,
    naming.map(({ id }) => id),
  );
  const isNamedFile = and(isFileOfMessages(said.map(({ id }) => id)), redaction.mayBeIn(attachments.fileName));
  for (const { id, fileName } of await tx.select().from(attachments).where(isNamedFile))
    await tx
      .update(attachments)
      .set({ fileName: redaction.apply(fileName) })
      .where(eq(attachments.id, id));
  await announceMessages(context, naming);
}

export async function mentionsInMessages({ tx }: TenantContext, redaction: Redaction): Promise<string[]> {
  const found = await tx.select({ text: messages.text }).from(messages).where(redaction.mayBeIn(messages.text));
  const count = found.filter(({ text }) => redaction.changes(text)).length;
  return count > 0 ? [`讨论中的留言 共 ${count} 条`] : [];
}
