import { and, arrayContains, eq, not, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { TenantContext } from '@/server/platform/context';
import { logAboutUser } from '@/server/platform/identity/security-log';
import { enqueue } from '@/server/platform/jobs/job';
import { conflict } from '@/server/platform/refusal';
import { chatBooks, chatLinks } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import type { Doubt } from '@/server/platform/services/chat';
import { isNoAuditor } from '@/server/platform/tenancy/auditors';
import { announceChat, isLinkOf, type App } from './app';
import { messagesJob } from './messages';
import type { Person } from './vendors/adapter';

export type Link = typeof chatLinks.$inferSelect;

/** Whom the address book speaks for, and so who may have a link. */
export const isStaff = (userId: SQLWrapper): SQL =>
  sql`(${userId} in (select m.user_id from user_units m join organization_units o on o.id = m.unit_id
    where o.organization_type = 'Foundation') and ${isNoAuditor(userId)})`;

export const linksOf = ({ tx }: TenantContext, { key }: App): Promise<Link[]> =>
  tx.select().from(chatLinks).where(eq(chatLinks.app, key));

export async function linkOf({ tx }: TenantContext, { key }: App, { memberId }: Person): Promise<Link | undefined> {
  return (
    await tx
      .select()
      .from(chatLinks)
      .where(and(eq(chatLinks.app, key), eq(chatLinks.memberId, memberId)))
  )[0];
}

/** Their open tasks follow: sent to a new link, and closed at an old one. */
async function follow(context: TenantContext, userId: number, detail: string): Promise<void> {
  await logAboutUser(context, 'User', userId, detail);
  await enqueue(context, messagesJob, null);
  await announceChat(context);
}

export async function unlink(context: TenantContext, app: App, userId: number): Promise<void> {
  const ended = await context.tx.delete(chatLinks).where(isLinkOf(app, userId)).returning();
  if (ended.length > 0) await follow(context, userId, `解除与${app.label}的关联`);
}

export async function link(
  context: TenantContext,
  app: App,
  userId: number,
  person: Person,
  isOwnDoing: boolean,
): Promise<void> {
  const { memberId, staffId } = person;
  if ((await context.tx.$count(users, and(eq(users.id, userId), isStaff(users.id)))) === 0)
    throw conflict(`只有基金会的同事可以关联${app.label}`);
  const isEither = and(eq(chatLinks.app, app.key), or(eq(chatLinks.userId, userId), eq(chatLinks.memberId, memberId)));
  const earlier = await context.tx.select().from(chatLinks).where(isEither);
  if (earlier.some((one) => one.userId !== userId))
    throw conflict(`这个${app.label}账号已经关联了另一位同事。请对方先解除，或请管理员处理`);
  if (earlier[0]?.memberId === memberId) return;
  await unlink(context, app, userId);
  await context.tx.insert(chatLinks).values({ app: app.key, memberId, staffId, userId, isOwnDoing });
  // Or once the link has ended, the sync would take them for a newcomer.
  await context.tx
    .update(chatBooks)
    .set({ knownIds: sql`array_append(${chatBooks.knownIds}, ${memberId})` })
    .where(and(eq(chatBooks.app, app.key), not(arrayContains(chatBooks.knownIds, [memberId]))));
  await follow(context, userId, `关联${app.label}账号 ${memberId}`);
}

/** Whoever knew the password may have linked their own account with it. A lost phone holds the app, whoever linked it. */
const DOUBTS: Record<Doubt, { ends?: SQL; detail: string }> = {
  NewPassword: { ends: eq(chatLinks.isOwnDoing, true), detail: '密码已更换，解除本人建立的办公软件关联' },
  TwoStepEnabled: { ends: eq(chatLinks.isOwnDoing, true), detail: '开启了两步验证，解除本人建立的办公软件关联' },
  TwoStepReset: { detail: '两步验证已重置，解除办公软件关联' },
  NewPost: { ends: not(isStaff(chatLinks.userId)), detail: '不再是基金会的同事，解除办公软件关联' },
};

export async function endDoubtedLinks(
  context: TenantContext,
  { userId, after }: { userId: number; after: Doubt },
): Promise<void> {
  const ended = await context.tx
    .delete(chatLinks)
    .where(and(eq(chatLinks.userId, userId), DOUBTS[after].ends))
    .returning();
  if (ended.length > 0) await follow(context, userId, DOUBTS[after].detail);
}
