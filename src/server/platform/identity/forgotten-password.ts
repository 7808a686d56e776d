import { eq, or, sql } from 'drizzle-orm';
import { linkCalls, RECOVERY_MINUTES } from '@/domain/identity/password-links';
import { linkWays, user } from '@/domain/identity/user';
import { readField } from '@/domain/records/read-field';
import { foldWidth } from '@/domain/values/reading';
import { openRoute, type Route } from '../http/route';
import { defineJob, enqueue } from '../jobs/job';
import { conflict, Refusal } from '../refusal';
import { users } from '../schema/identity';
import { inTenant, lookInTenant } from '../tenancy/tenants';
import { linkJob, waysOf } from './link-delivery';
import { addressFor, openLink, peopleInUse } from './links';
import { logAboutUser } from './security-log';
import { countAttempt, type Limit } from './throttle';

const limit = (key: string, attempts: number, minutes: number): Limit => ({
  key: `forgot:${key}`,
  attempts,
  minutes,
  message: '申请的次数太多。请用最后收到的那条链接，或一小时后再试',
});
const PER_HOUR = 3;

/** Whether the account exists is found out here, after the answer has gone. */
export const forgottenPasswordJob = defineJob<{ name: string; address: string; askedAt: number }>(
  'forgotten-password',
  async ({ runtime, transact }, { name, address, askedAt }) => {
    if (runtime.now().getTime() - askedAt > RECOVERY_MINUTES * 60_000) return;
    const mobile = readField(user.fields.phoneNumber, name).value as string | undefined;
    const isNamed = or(
      sql`${name} in (lower(${users.userName}), lower(${users.emailAddress}))`,
      mobile ? eq(users.phoneNumber, mobile) : undefined,
    );
    const { byEmail, bySms } = await transact(waysOf);
    for (const person of await transact((context) => peopleInUse(context, isNamed))) {
      const way = (mobile ? (['Sms', 'Email'] as const) : (['Email', 'Sms'] as const)).find(
        (one) => (one === 'Sms' ? bySms : byEmail) && addressFor(person, one),
      );
      try {
        // One person has several names, and these counts are of them all.
        await countAttempt(runtime, limit(`user:${person.id}:hour`, PER_HOUR, 60));
        await countAttempt(runtime, limit(`user:${person.id}:day`, 10, 1440));
      } catch (error) {
        if (error instanceof Refusal) continue;
        throw error;
      }
      await transact(async (context) => {
        if (way)
          await enqueue(context, linkJob, { id: (await openLink(context, person, { kind: 'Recovery', way })).id });
        const outcome = way ? `用${linkWays[way]}发送链接` : '没有可以收链接的邮箱或手机';
        await logAboutUser(context, 'Password', person.id, `忘记密码：${outcome}`, address);
      });
    }
  },
);

export const forgottenPasswordRoutes: Route[] = [
  openRoute(linkCalls.getWays, ({ runtime, tenantId }) => lookInTenant(runtime, tenantId, waysOf)),

  // It reads no user, so neither its answer nor its time depends on whether there is one.
  openRoute(linkCalls.forgot, async ({ runtime, tenantId, input, http: { request } }) => {
    const { byEmail, bySms } = await inTenant(runtime, tenantId, waysOf);
    if (!byEmail && !bySms) throw conflict('这家基金会还不能自助找回密码，请联系它的善录管理员');
    const name = foldWidth(input.account).replaceAll('\0', '').toLowerCase();
    await countAttempt(runtime, limit(`address:${request.ip}`, 30, 60));
    await countAttempt(runtime, limit(`name:${tenantId}:${name}`, PER_HOUR, 60));
    await inTenant(runtime, tenantId, (context) =>
      enqueue(context, forgottenPasswordJob, { name, address: request.ip, askedAt: context.now.getTime() }),
    );
    return null;
  }),
];
