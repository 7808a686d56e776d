import { and, eq, type SQL } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Caller, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { announce } from '../http/live-events';
import { messages, type StoredMessage } from '../schema/discussion';
import { attachments } from '../schema/files';

// What files, erasure and the pipeline need to know of a record's messages. `discussion/` has the rest.

/** A message's files are its own and not the record's, so no list, zip, seal or website takes them in. */
export const MESSAGE_HOST = 'DiscussionMessage';

export const isFileOfMessages = (ids: string[]): SQL | undefined =>
  and(eq(attachments.hostType, MESSAGE_HOST), isAnyOf(attachments.hostId, ids));

export const isAbout = (record: Declaration, ids: RecordId[]): SQL | undefined =>
  and(eq(messages.hostType, hostTypeOf(record)), isAnyOf(messages.hostId, ids.map(String)));

/** The one filter for messages, which applies on top of the record's own. */
export const isShownTo = (caller: Caller): SQL | undefined =>
  caller.isStaff ? undefined : eq(messages.partnerId, caller.unit.id);

export async function messageWithId(
  { tx }: TenantContext,
  id: string,
  among?: SQL,
): Promise<StoredMessage | undefined> {
  const [found] = await tx
    .select()
    .from(messages)
    .where(and(eq(messages.id, id), among));
  return found;
}

export const DISCUSSION_CHANGED = { event: 'dataUpdated', service: 'Discussion' } as const;

/** To staff, and to no partner but those that see these messages. */
export async function announceMessages(
  context: TenantContext,
  changed: Pick<StoredMessage, 'partnerId'>[],
): Promise<void> {
  const unitIds = [...new Set(changed.map(({ partnerId }) => partnerId))];
  await announce(context, ...unitIds.map((unitId) => ({ change: DISCUSSION_CHANGED, unitId })));
}

/** For records that are merged into one. */
export async function moveMessages(
  context: TenantContext,
  record: Declaration,
  fromIds: RecordId[],
  toId: RecordId,
): Promise<void> {
  const moved = context.tx
    .update(messages)
    .set({ hostId: String(toId) })
    .where(isAbout(record, fromIds));
  await announceMessages(context, await moved.returning());
}
