import { eq } from 'drizzle-orm';
import { linkCalls } from '@/domain/identity/password-links';
import { linkWays } from '@/domain/identity/user';
import type { Runtime, TenantContext } from '../context';
import { only } from '../database/rows';
import { openRoute, type OpenRequest, type Route } from '../http/route';
import { Refusal } from '../refusal';
import { accounts } from '../schema/identity';
import { callerWithId } from '../tenancy/caller';
import { inTenant } from '../tenancy/tenants';
import { refuseUnlessMayReset } from './invitations';
import { announceUsers, waysOf } from './link-delivery';
import { holderOf, linkWithId, linkWithSecret, SHORT_SECRET_LENGTH, type Link, type Person } from './links';
import { hashPassword } from './passwords';
import { forgetOtherPlaces, originOf } from './places';
import { logAboutUser } from './security-log';
import { replacePassword, unlockAccount } from './sign-in';
import { countAttempt, forgive, type Limit } from './throttle';
import { lockAccount } from './two-step';

const deadLink = (): Refusal => new Refusal(404, '链接已经失效：它用过了、过期了，或者后来又发了新的');

/** Wrong guesses. A text message's short secret is also guarded against many addresses together. */
const guessLimits = (address: string, secret: string): Limit[] => [
  { key: `link:${address}`, attempts: 30, minutes: 15 },
  ...(secret.length === SHORT_SECRET_LENGTH ? [{ key: 'short links', attempts: 1000, minutes: 15 }] : []),
];

async function findLink({ runtime, input: { secret }, http }: OpenRequest<{ secret: string }>): Promise<Link> {
  const limits = guessLimits(http.request.ip, secret);
  for (const limit of limits) await countAttempt(runtime, limit);
  const link = await linkWithSecret(runtime, secret);
  if (!link || runtime.settings.identityServer) throw deadLink();
  for (const { key } of limits) await forgive(runtime, key, 'one');
  return link;
}

/** Runs the work if the link holds now. Whoever copied one may have kept it, so they must still have the right to. */
async function withHolder<Result>(
  runtime: Runtime,
  link: Link,
  work: (context: TenantContext, person: Person) => Promise<Result>,
): Promise<Result> {
  const caller =
    link.way === 'Copy' ? await callerWithId(runtime, link.inviter?.id ?? 0).catch(refusedAsDead) : undefined;
  return inTenant(runtime, link.tenantId, async (context) => {
    // Of two uses at once, the second waits here and then finds no link.
    await lockAccount(context, link.userId);
    const person = (await linkWithId(context, link.id)) && (await holderOf(context, link));
    if (!person || caller === null) throw deadLink();
    if (caller) await refuseUnlessMayReset({ ...context, caller }, person.id).catch(refusedAsDead);
    return work(context, person);
  });
}

function refusedAsDead(error: unknown): never {
  throw error instanceof Refusal ? deadLink() : error;
}

export const linkRoutes: Route[] = [
  // Reading uses nothing up, since mail scanners open links too.
  openRoute(linkCalls.read, async (request) =>
    withHolder(request.runtime, await findLink(request), async (context, { id, userName, fullName }) => ({
      tenantId: context.tenantId,
      foundation: (await waysOf(context)).foundation,
      userName,
      fullName,
      hasTwoStep: only(await context.tx.select().from(accounts).where(eq(accounts.userId, id))).twoStepSecret !== null,
    })),
  ),

  // It signs nobody in, so the second step is asked as ever.
  openRoute(linkCalls.setPassword, async (request) => {
    const { runtime, input, http } = request;
    const link = await findLink(request);
    const passwordHash = await hashPassword(input.newPassword);
    await withHolder(runtime, link, async (context, { id }) => {
      await replacePassword(context, id, { passwordHash, mustChangePassword: false, hasGivenPassword: false });
      await forgetOtherPlaces(context, id, originOf(http.request));
      const occasion = link.inviter ? `接受${link.inviter.fullName}的邀请` : '忘记密码';
      await logAboutUser(context, 'Password', id, `${occasion}，通过${linkWays[link.way]}设置了密码`, http.request.ip);
      await announceUsers(context);
    });
    await unlockAccount(runtime, link.tenantId, link.userId);
    return null;
  }),
];
