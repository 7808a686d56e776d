import { and, eq } from 'drizzle-orm';
import type { TenantContext } from '../context';
import { users } from '../schema/identity';
import { notices } from '../schema/notices';
import { asShownTo } from './withheld';

type Copy = typeof notices.$inferSelect & Pick<typeof users.$inferSelect, 'emailAddress' | 'phoneNumber'>;

/**
 * A notice and its reader's addresses as they stand, since its e-mail or text message may wait for a day. Undefined
 * if the notice is gone or its reader has left.
 */
export async function copyOfNotice(context: TenantContext, noticeId: string): Promise<Copy | undefined> {
  const [found] = await context.tx
    .select({ notice: notices, emailAddress: users.emailAddress, phoneNumber: users.phoneNumber })
    .from(notices)
    .innerJoin(users, eq(users.id, notices.userId))
    .where(and(eq(notices.id, noticeId), eq(users.isActive, true)));
  if (!found) return undefined;
  const { notice, ...addresses } = found;
  return (await asShownTo(context, notice.userId, [{ ...notice, ...addresses }]))[0];
}
