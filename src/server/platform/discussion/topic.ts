import type { Host } from '@/domain/discussion/calls';
import { isDiscussed } from '@/domain/discussion/places';
import { titleOf } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import type { Context, RecordType, Row } from '../context';
import { findHost } from '../files/access';
import { isShownTo, messageWithId } from '../records/messages';
import { forbidden, Refusal } from '../refusal';
import type { StoredMessage } from '../schema/discussion';

/** The record that a discussion is about. */
export interface Topic {
  type: RecordType;
  row: Row;
}

/** Access to a discussion is access to its record. The lock keeps a deletion or an erasure from missing a new message. */
export async function findTopic(context: Context, { hostType, hostId }: Host, lock = false): Promise<Topic> {
  const topic = await findHost(context, hostType, hostId, lock);
  const { record, rules } = topic.type;
  const { isStaff, isApplicant } = context.caller;
  if (!isDiscussed(record, isStaff) || (isApplicant && !rules.guests)) throw forbidden(`不能在${record.label}下留言`);
  return topic;
}

/** The same for a message that does not exist and for one that the caller may not see. */
export const noSuchMessage = (): Refusal => new Refusal(404, '找不到这条留言，它可能已随记录删除');

export async function findMessage(context: Context, id: string): Promise<StoredMessage> {
  const found = await messageWithId(context, id, isShownTo(context.caller));
  if (!found) throw noSuchMessage();
  return found;
}

/** An erased record keeps its amounts and dates, so a name written under it would tell whose they were. */
export const whyClosed = ({ type, row }: Topic): string | null =>
  titleOf(type.record, row) === ERASED_NAME ? '个人信息已经抹除，这条记录下不能再留言' : null;
