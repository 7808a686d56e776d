import { and, desc, eq } from 'drizzle-orm';
import { fillIn, noticeKinds, type NoticeKindName, type NoticeValues } from '@/domain/notices/kinds';
import type { MailChoice } from '@/domain/notices/notice';
import type { TenantContext } from '../context';
import { newId } from '../database/columns';
import { recalled } from '../database/database';
import { builtOnce, builtOnceForIds } from '../database/prepared';
import { insertMany } from '../database/rows';
import { announceTo } from '../http/live-events';
import { accounts, users } from '../schema/identity';
import { notices, noticeTemplates } from '../schema/notices';
import { isNoAuditor } from '../tenancy/auditors';

export interface Message<Kind extends NoticeKindName> {
  values: NoticeValues<Kind>;
  /** A path in the app. */
  link: string;
}

export interface Addressed<Kind extends NoticeKindName> extends Omit<Message<Kind>, 'link'> {
  userIds: number[];
  /** A path in the app, which may be each reader's own. */
  link: string | ((userId: number) => string);
  /** The list of the work that it announces. More of that work joins the notice instead of sending another. */
  pile?: { link: string; size: number };
}

type Template = Pick<typeof noticeTemplates.$inferSelect, 'notifyTemplateType' | 'title' | 'content'>;

/** The newest first. */
const ownTemplates: (context: TenantContext) => Promise<readonly Template[]> = recalled(
  noticeTemplates,
  builtOnce((tx) => {
    const { notifyTemplateType, title, content } = noticeTemplates;
    return tx.select({ notifyTemplateType, title, content }).from(noticeTemplates).orderBy(desc(noticeTemplates.id));
  }),
);

export async function compose<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  values: NoticeValues<Kind>,
): Promise<{ title: string; content: string }> {
  const own = (await ownTemplates(context)).find(({ notifyTemplateType }) => notifyTemplateType === kind);
  const { title, content } = own ?? noticeKinds[kind];
  return { title: fillIn(kind, title, values).replace(/\s+/g, ' '), content: fillIn(kind, content, values) };
}

interface Posted {
  noticeId: string;
  to: string | null;
  phone: string | null;
  mailChoice: MailChoice;
}

const selectReaders = builtOnceForIds((tx, isListed) =>
  tx
    .select({ id: users.id, to: users.emailAddress, phone: users.phoneNumber, mailChoice: accounts.mailChoice })
    .from(users)
    .innerJoin(accounts, eq(accounts.userId, users.id))
    .where(and(isListed(users.id), eq(users.isActive, true), isNoAuditor(users.id))),
);

/** Tells the active ones among these people in the app. One that `isMailed` is kept for their digests too. */
export async function postToInbox<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  { userIds, values, link, pile }: Addressed<Kind>,
  { isMailed = false } = {},
): Promise<Posted[]> {
  const { tx, now } = context;
  const [people, words] = await Promise.all([selectReaders(tx, userIds), compose(context, kind, values)]);
  if (people.length === 0) return [];

  const readers = people.map(({ id, to, phone, mailChoice }) => ({
    id,
    to,
    phone,
    mailChoice,
    noticeId: newId(),
    text: { link: typeof link === 'string' ? link : link(id), ...words },
  }));
  await insertMany(
    tx,
    notices,
    readers.map(({ id, noticeId, text, mailChoice }) => ({
      id: noticeId,
      userId: id,
      kind,
      time: now,
      awaitsDigest: isMailed && mailChoice === 'Daily',
      pileLink: pile?.link ?? null,
      pileSize: pile?.size ?? 1,
      ...text,
    })),
  );
  const change = { event: 'dataCreated', service: 'Notice' } as const;
  await announceTo(
    context,
    readers.map(({ id }) => id),
    change,
  );
  return readers;
}
