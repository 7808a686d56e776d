import { z } from 'zod';
import { appCall, noInput } from '../wire/call';
import { enumOf, integerId, listOf } from '../wire/params';
import { vendors } from './apps';

export const CHAT_SERVICE = 'Chat';
export const MAX_MEMBERS = 2000;
export const MAX_DEPARTMENTS = 500;

export const memberStandings = {
  Linked: '已关联',
  Unlinked: '未关联',
  Missing: '通讯录里找不到',
  Left: '已离职',
} as const;

const member = z.object({
  id: z.string().describe("The vendor's"),
  name: z.string(),
  departments: z.string(),
  standing: enumOf(memberStandings),
  userId: z.int().nullable(),
  /** An unlinked user with the same name or mobile number, for an administrator to confirm. */
  likelyUserId: z.int().nullable(),
  /** No earlier import has decided about them. */
  isNew: z.boolean(),
});
export type BookMember = z.output<typeof member>;

const preview = z.object({
  newDepartments: z.array(z.string()),
  members: z.array(member),
  colleagues: z.array(z.object({ id: z.int(), name: z.string() })),
});
export type BookPreview = z.output<typeof preview>;

/** A user to link the member to, `New` to make one with no role, or null for none. */
const choice = z.object({ id: z.string().max(200), user: z.union([integerId, z.literal('New'), z.null()]) });
export type MemberChoice = z.output<typeof choice>;

const use = z.object({ label: z.string(), count: z.int(), quota: z.int().nullable() });

const standing = z.object({
  vendor: enumOf(vendors).nullable(),
  publicUrl: z.string(),
  linkedCount: z.int(),
  /** What the latest sync left to an administrator. */
  flagged: z.array(z.object({ name: z.string(), why: z.string() })),
  syncTime: z.string().nullable(),
  uses: z.array(use),
});
export type ChatStanding = z.output<typeof standing>;

const ownLink = z.object({
  vendor: enumOf(vendors).nullable(),
  isLinked: z.boolean(),
  getsNotices: z.boolean(),
  needsPassword: z.boolean(),
  needsCode: z.boolean(),
});

const password = z.string().max(200).default('');
const call = appCall(CHAT_SERVICE);

export const chatCalls = {
  getStanding: call('GET', 'GetStanding', noInput, standing),
  /** Reads the vendor's address book, and changes nothing. */
  previewBook: call('POST', 'PreviewBook', noInput, preview),
  /** A member who is left out stays as they are. From then on the book is synced daily. */
  importBook: call(
    'POST',
    'ImportBook',
    z.object({ adminPassword: password, choices: z.array(choice).max(MAX_MEMBERS) }),
    listOf(z.string()),
  ),
  stopSync: call('POST', 'StopSync', noInput, z.null()),
  getOwnLink: call('GET', 'GetOwnLink', noInput, ownLink),
  /** The vendor's page on which the caller proves who they are there. Only this browser can finish it. */
  beginLink: call(
    'POST',
    'BeginLink',
    z.object({ password, code: z.string().max(64).optional() }),
    z.object({ address: z.string() }),
  ),
  unlink: call('POST', 'Unlink', noInput, z.null()),
  setNotices: call('POST', 'SetNotices', z.object({ getsNotices: z.boolean() }), z.null()),
};
