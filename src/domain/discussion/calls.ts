import { z } from 'zod';
import { attachmentInfo } from '../files/attachments';
import { appCall } from '../wire/call';
import { byUuid, integerId, listOf, pageOf, paging, uuid } from '../wire/params';

export const MAX_MESSAGE_LENGTH = 2000;
export const MAX_MESSAGE_FILES = 20;
export const MAX_MESSAGES_SHOWN = 1000;
const MAX_MENTIONS = 50;

const named = z.object({ id: z.int(), name: z.string() });
export type Named = z.output<typeof named>;

const message = z.object({
  id: z.string(),
  authorName: z.string(),
  isMine: z.boolean(),
  isFromPartner: z.boolean(),
  /** The one partner that sees it. Null on an internal message. */
  partner: named.nullable(),
  text: z.string(),
  mentions: z.array(named),
  attachments: z.array(attachmentInfo),
  /** The message that it answers, as that now stands. */
  quote: z.object({ authorName: z.string(), excerpt: z.string() }).nullable(),
  time: z.string(),
  isWithdrawn: z.boolean(),
  isUnread: z.boolean(),
});
export type Message = z.output<typeof message>;

const thread = z.object({
  totalCount: z.int(),
  /** The latest ones, oldest first. */
  items: z.array(message),
  /** For staff: the partners for which a message can be marked. */
  partners: z.array(named),
  /** For a partner: the record is its draft, which the foundation reads only once it is submitted. */
  isPartnersDraft: z.boolean(),
  /** Why nothing more can be said, if that is so. */
  closedBecause: z.string().nullable(),
});
export type Thread = z.output<typeof thread>;

const addressed = z.object({
  id: z.string(),
  authorName: z.string(),
  excerpt: z.string(),
  time: z.string(),
  /** The record's type and title. */
  about: z.string(),
});
export type Addressed = z.output<typeof addressed>;

const host = z.object({ hostType: z.string(), hostId: z.string() });
export type Host = z.output<typeof host>;

const audience = host.extend({
  organizationUnitId: integerId.optional().describe('The partner that is to see it. Internal, if staff leave it out'),
});

const draft = audience.extend({
  text: z.string().trim().max(MAX_MESSAGE_LENGTH, `留言最多 ${MAX_MESSAGE_LENGTH} 字，更长的内容请放在附件里`),
  replyToId: uuid.optional(),
  mentionedUserIds: z.array(integerId).max(MAX_MENTIONS, `一条留言最多 @ ${MAX_MENTIONS} 人`).default([]),
  attachmentIds: z.array(uuid).max(MAX_MESSAGE_FILES, `一条留言最多 ${MAX_MESSAGE_FILES} 个附件`).default([]),
});
export type Draft = z.output<typeof draft>;

const mentionable = named.extend({ organizationName: z.string() });
export type Mentionable = z.output<typeof mentionable>;

const call = appCall('Discussion');
const { skipCount, maxResultCount } = paging(MAX_MESSAGES_SHOWN);

export const discussionCalls = {
  getAll: call('GET', 'GetAll', host.extend({ skipCount, maxResultCount }), thread),
  /** `toldNames` is null for a partner, which is not shown who works on its record. */
  send: call('POST', 'Send', draft, z.object({ id: z.string(), toldNames: z.array(z.string()).nullable() })),
  withdraw: call('POST', 'Withdraw', byUuid, z.null()),
  markRead: call('POST', 'MarkRead', host.extend({ ids: z.array(uuid).max(MAX_MESSAGES_SHOWN) }), z.null()),
  lookupPeople: call(
    'GET',
    'LookupPeople',
    audience.extend({ keyword: z.string().trim().max(100).default('') }),
    listOf(mentionable),
  ),
  /** The records of a type on which there are messages that the caller has not read. */
  getUnread: call(
    'GET',
    'GetUnread',
    host.pick({ hostType: true }),
    listOf(z.object({ hostId: z.string(), count: z.int() })),
  ),
  /** The unread messages that mention or answer the caller, newest first. */
  getAddressed: call('GET', 'GetAddressed', z.object({ skipCount, maxResultCount }), pageOf(addressed)),
  /** The record that a message is about. */
  getHost: call('GET', 'GetHost', byUuid, host),
};
