import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq } from 'drizzle-orm';
import type { Draft } from '@/domain/discussion/calls';
import { hostTypeOf } from '@/domain/records/declaration';
import { holdsIdNumber } from '@/domain/values/resident-id';
import type { Context } from '../context';
import { isAnyOf } from '../database/columns';
import { only } from '../database/rows';
import { eraseTraces } from '../privacy/messages';
import { planAttachments } from '../records/attachments';
import {
  announceMessages,
  isAbout,
  isFileOfMessages,
  isShownTo,
  MESSAGE_HOST,
  messageWithId,
} from '../records/messages';
import { conflict, forbidden, invalidField } from '../refusal';
import { messages, type StoredMessage } from '../schema/discussion';
import { attachments } from '../schema/files';
import { audienceOf, checkMentions, type Audience } from './audience';
import { tellOf } from './tell';
import { findMessage, findTopic, noSuchMessage, whyClosed } from './topic';
import { markRead } from './unread';

const REPEAT_MS = 5 * 60_000;
const MAX_FROM_A_GUEST = 100;

/** A reply quotes its message, so nobody may see the reply who does not see that. */
async function findAnswered(context: Context, { type, row, partnerId }: Audience, id: string): Promise<StoredMessage> {
  const answered = await messageWithId(context, id, and(isAbout(type.record, [row.id]), isShownTo(context.caller)));
  if (!answered) throw noSuchMessage();
  if (partnerId !== null && answered.partnerId !== partnerId)
    throw invalidField('replyToId', '所回复的留言是这家伙伴看不到的，回复也不能给它看。请另写一条留言');
  return answered;
}

type Said = Pick<StoredMessage, 'authorId' | 'partnerId' | 'replyToId' | 'text' | 'mentions'>;

/** A page that is reloaded after a lost reply sends its kept text again, under a new `Idempotency-Key`. */
async function justSaid(
  { tx, caller, now }: Context,
  { type, row }: Audience,
  said: Said,
  fileIds: string[],
): Promise<StoredMessage | undefined> {
  const [last] = await tx
    .select()
    .from(messages)
    .where(and(isAbout(type.record, [row.id]), isShownTo(caller)))
    .orderBy(desc(messages.id))
    .limit(1);
  if (!last || last.withdrawnAt || now.getTime() - last.time.getTime() > REPEAT_MS) return undefined;
  const files = await tx
    .select({ id: attachments.id })
    .from(attachments)
    .where(isFileOfMessages([last.id]));
  const hasSameFiles = isDeepStrictEqual(new Set(files.map(({ id }) => id)), new Set(fileIds));
  return hasSameFiles && isDeepStrictEqual(last, { ...last, ...said }) ? last : undefined;
}

/** It writes nothing to the record, so its version, its approval and its seal stay as they are. */
export async function sendMessage(context: Context, draft: Draft): Promise<{ id: string; toldNames: string[] | null }> {
  const { tx, caller, now } = context;
  const { text, attachmentIds } = draft;
  const topic = await findTopic(context, draft, true);
  const { record } = topic.type;
  const closed = whyClosed(topic);
  if (closed) throw conflict(closed);
  if (!text && attachmentIds.length === 0) throw invalidField('text', '请填写留言，或添加附件');
  if (record.holdsPersonalData && holdsIdNumber(text))
    throw invalidField('text', '留言里不能写身份证号：它不加密，能看到这条记录的人都看得到');

  const isOwn = and(isAbout(record, [topic.row.id]), eq(messages.authorId, caller.userId));
  if (caller.isApplicant && (await tx.$count(messages, isOwn)) >= MAX_FROM_A_GUEST)
    throw conflict(`一份申请最多留言 ${MAX_FROM_A_GUEST} 条，请用其他方式联系基金会`);

  const audience = await audienceOf(context, topic, draft.organizationUnitId);
  const answered = draft.replyToId ? await findAnswered(context, audience, draft.replyToId) : undefined;
  const mentions = await checkMentions(context, audience, draft.mentionedUserIds);
  const said = {
    authorId: caller.userId,
    partnerId: audience.partnerId,
    replyToId: answered?.id ?? null,
    text,
    mentions,
  };
  const repeated = await justSaid(context, audience, said, attachmentIds);
  if (repeated) return { id: repeated.id, toldNames: null };

  const { added } = await planAttachments(context, record, null, attachmentIds);
  const host = { hostType: hostTypeOf(record), hostId: String(topic.row.id) };
  const author = { authorName: caller.fullName, isFromPartner: !caller.isStaff };
  const message = only(
    await tx
      .insert(messages)
      .values({ ...host, ...author, ...said, time: now })
      .returning(),
  );
  await tx
    .update(attachments)
    .set({ hostType: MESSAGE_HOST, hostId: message.id })
    .where(isAnyOf(attachments.id, added));
  if (answered) await markRead(context, topic, [answered.id]);
  const toldNames = await tellOf(context, audience, message, answered?.authorId);
  await announceMessages(context, [message]);
  return { id: message.id, toldNames: caller.isStaff ? toldNames : null };
}

/** Its words, files and notices go. A line stays that says who withdrew a message, since others may have answered it. */
export async function withdrawMessage(context: Context, id: string): Promise<null> {
  const { tx, caller, now } = context;
  const message = await findMessage(context, id);
  await findTopic(context, message, true);
  if (message.authorId !== caller.userId) throw forbidden('只能撤回自己的留言');
  if (message.withdrawnAt) return null;
  await tx.update(messages).set({ text: '', mentions: [], withdrawnAt: now }).where(eq(messages.id, id));
  await eraseTraces(context, [message]);
  return null;
}
