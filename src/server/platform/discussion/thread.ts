import { and, asc, desc, sql } from 'drizzle-orm';
import type { Message, Thread } from '@/domain/discussion/calls';
import { excerptOf } from '@/domain/discussion/text';
import type { Paging } from '@/domain/wire/params';
import type { Context } from '../context';
import { isAnyOf } from '../database/columns';
import { toAttachmentInfo } from '../records/attachments';
import { isAbout, isFileOfMessages, isShownTo } from '../records/messages';
import { guardOf } from '../records/scope';
import { messages, type StoredMessage } from '../schema/discussion';
import { attachments } from '../schema/files';
import { organizationUnits } from '../schema/identity';
import { partnersOf } from './audience';
import { whyClosed, type Topic } from './topic';
import { isUnreadBy } from './unread';

const DEFAULT_SHOWN = 50;

async function present(
  { tx, caller }: Context,
  { type }: Topic,
  rows: { said: StoredMessage; isUnread: boolean }[],
): Promise<Message[]> {
  if (rows.length === 0) return [];
  const valuesOf = (name: 'id' | 'replyToId' | 'partnerId') => rows.flatMap(({ said }) => said[name] ?? []);
  const files = await tx
    .select()
    .from(attachments)
    .where(isFileOfMessages(valuesOf('id').map(String)))
    .orderBy(asc(attachments.id));
  const quoted = await tx
    .select()
    .from(messages)
    .where(and(isAnyOf(messages.id, valuesOf('replyToId')), isShownTo(caller)));
  const units = await tx
    .select({ id: organizationUnits.id, name: organizationUnits.displayName })
    .from(organizationUnits)
    .where(isAnyOf(organizationUnits.id, valuesOf('partnerId')));

  return rows.map(({ said: { id, partnerId, ...said }, isUnread }) => {
    const answered = quoted.find((other) => other.id === said.replyToId);
    return {
      id,
      authorName: said.authorName,
      isMine: said.authorId === caller.userId,
      isFromPartner: said.isFromPartner,
      partner:
        partnerId === null
          ? null
          : { id: partnerId, name: units.find((unit) => unit.id === partnerId)?.name ?? '已删除的机构' },
      text: said.text,
      mentions: said.mentions,
      attachments: files
        .filter(({ hostId }) => hostId === id)
        .map((file) => Object.assign(toAttachmentInfo(file), guardOf(caller, type.record, file))),
      quote: answered
        ? {
            authorName: answered.authorName,
            excerpt: excerptOf({ text: answered.text, isWithdrawn: answered.withdrawnAt !== null }),
          }
        : null,
      time: said.time.toISOString(),
      isWithdrawn: said.withdrawnAt !== null,
      isUnread,
    };
  });
}

export async function readThread(
  context: Context,
  topic: Topic,
  { skipCount = 0, maxResultCount = DEFAULT_SHOWN }: Paging,
): Promise<Thread> {
  const { tx, caller } = context;
  const where = and(isAbout(topic.type.record, [topic.row.id]), isShownTo(caller));
  const latest = await tx
    .select({ said: messages, isUnread: sql<boolean>`${isUnreadBy(caller)}` })
    .from(messages)
    .where(where)
    .orderBy(desc(messages.id))
    .limit(maxResultCount)
    .offset(skipCount);
  return {
    totalCount: await tx.$count(messages, where),
    items: await present(context, topic, latest.toReversed()),
    partners: caller.isStaff ? await partnersOf(context, topic) : [],
    isPartnersDraft: !caller.isStaff && topic.row.auditPhase === 'Draft',
    closedBecause: whyClosed(topic),
  };
}
