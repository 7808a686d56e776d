import { randomBytes } from 'node:crypto';
import { parse, serialize } from 'cookie';
import { eq } from 'drizzle-orm';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { chatApps, vendors } from '@/domain/chat/apps';
import { CHAT_CALLBACK_PATH, SIGN_IN_PATH } from '@/domain/identity/sign-in';
import { NOTICES_PATH } from '@/domain/notices/notice';
import type { Runtime } from '@/server/platform/context';
import { failed } from '@/server/platform/identity/credentials';
import { accountIdOf, databaseAdapter } from '@/server/platform/identity/oidc-adapter';
import type { OtherWay } from '@/server/platform/identity/oidc-routes';
import { originOf } from '@/server/platform/identity/places';
import { addressLimit } from '@/server/platform/identity/sign-in';
import { errorPage } from '@/server/platform/identity/sign-in-page';
import { countAttempt, forgive } from '@/server/platform/identity/throttle';
import { Refusal } from '@/server/platform/refusal';
import { accounts } from '@/server/platform/schema/identity';
import { chatSetUp } from '@/server/platform/services/chat';
import { settingsOf } from '@/server/platform/services/settings';
import { allTenants, inTenant, lookInTenant } from '@/server/platform/tenancy/tenants';
import { callbackOf, requireApp, type App } from './app';
import { link, linkOf } from './links';
import type { Person } from './vendors/adapter';

// A trip to the vendor and back. Its `state` works once, and only in the browser that set out: a sign-in's is tied to
// the provider's interaction, and a link's to a cookie of its own.

const TRIP_SECONDS = 600;
const LINK_COOKIE = 'shanlu_chat_link';

type Trip = { tenantId: number } & ({ interaction: string; browser?: string } | { linkingId: number });

const answer = z.object({
  state: z.string().max(128).catch(''),
  code: z.string().max(512).optional().catch(undefined),
  authCode: z.string().max(512).optional().catch(undefined),
  /** From our own page inside the vendor's app: the app's code, or that it gave none. */
  appCode: z.string().max(512).optional().catch(undefined),
  noBridge: z.unknown().optional(),
});
const lapsed = (): Refusal => new Refusal(401, '这次授权已经失效，或不是在这个浏览器里开始的。请重新来一次');
const tripsOf = (runtime: Runtime) => databaseAdapter(runtime, 'ChatTrip', lapsed);

const userAgentOf = ({ headers }: FastifyRequest): string => headers['user-agent'] ?? '';
const vendorsPage = (runtime: Runtime, request: FastifyRequest, { api }: App, state: string): string =>
  api.signInAddress(callbackOf(runtime), state, userAgentOf(request));

async function setOut(
  runtime: Runtime,
  request: FastifyRequest,
  trip: Trip,
): Promise<{ state: string; address: string }> {
  const app = await inTenant(runtime, trip.tenantId, requireApp);
  const state = randomBytes(24).toString('hex');
  // With its account named, whatever ends that account's sessions ends a link that is half made.
  const accountId = 'linkingId' in trip ? accountIdOf(trip.tenantId, trip.linkingId) : undefined;
  await tripsOf(runtime).upsert(state, { trip, accountId }, TRIP_SECONDS);
  const ownPage = app.api.inApp?.pathFor(state, userAgentOf(request));
  return { state, address: ownPage ?? vendorsPage(runtime, request, app, state) };
}

async function tripOf(runtime: Runtime, { query }: FastifyRequest): Promise<Trip | undefined> {
  const stored = await tripsOf(runtime).find(answer.parse(query).state);
  return stored ? (stored.trip as Trip) : undefined;
}

async function comeBack(
  runtime: Runtime,
  request: FastifyRequest,
  { tenantId }: Trip,
): Promise<{ app: App; person: Person }> {
  const { state, appCode, authCode, code = appCode ?? authCode } = answer.parse(request.query);
  await tripsOf(runtime).consume(state);
  const app = await inTenant(runtime, tenantId, requireApp);
  if (!code) throw new Refusal(401, `您没有在${app.label}里同意授权`);
  const limit = addressLimit(request.ip);
  await countAttempt(runtime, limit);
  const person = await (appCode ? app.api.inApp?.personOf(appCode) : app.api.personOf(code, callbackOf(runtime)));
  if (!person) throw new Refusal(401, `这个${app.label}账号不是本基金会的同事，或不在应用的可见范围内`);
  await forgive(runtime, limit.key, 'one');
  return { app, person };
}

export const chatSignIn: OtherWay = {
  async labelFor(runtime, tenantId) {
    const { vendor } = await lookInTenant(runtime, tenantId, chatSetUp);
    return vendor && vendors[vendor];
  },
  async begin(runtime, request, tenantId, interaction) {
    // The browser's mark is read now, since it is not sent on a return from another site.
    return (await setOut(runtime, request, { tenantId, interaction, browser: originOf(request).browser })).address;
  },
  async prove(runtime, request, interaction) {
    const trip = await tripOf(runtime, request);
    if (!trip || !('interaction' in trip) || trip.interaction !== interaction) throw lapsed();
    const { tenantId, browser } = trip;
    const door = { runtime, tenantId, address: request.ip, browser, way: '办公软件' } as const;
    try {
      const { app, person } = await comeBack(runtime, request, trip);
      return await inTenant(runtime, tenantId, async (context) => {
        const { userId } = (await linkOf(context, app, person)) ?? {};
        if (!userId)
          throw new Refusal(401, `这个${app.label}账号还没有关联。请先用密码登录，在“通知”里关联，或请管理员关联`);
        const [account] = await context.tx.select().from(accounts).where(eq(accounts.userId, userId));
        return { door, userId, hasTwoStep: Boolean(account?.twoStepSecret) };
      });
    } catch (error) {
      throw error instanceof Refusal && error.status !== 429 ? await failed(door, undefined, error) : error;
    }
  },
};

export async function beginLink(
  runtime: Runtime,
  reply: FastifyReply,
  tenantId: number,
  linkingId: number,
): Promise<string> {
  const { state, address } = await setOut(runtime, reply.request, { tenantId, linkingId });
  const secure = runtime.settings.publicUrl.startsWith('https:');
  const options = { httpOnly: true, sameSite: 'lax', path: CHAT_CALLBACK_PATH, secure, maxAge: TRIP_SECONDS } as const;
  reply.header('set-cookie', serialize(LINK_COOKIE, state, options));
  return address;
}

async function onReturn(runtime: Runtime, request: FastifyRequest): Promise<string> {
  const trip = await tripOf(runtime, request);
  if (!trip) throw lapsed();
  const { state, noBridge } = answer.parse(request.query);
  if (noBridge) return vendorsPage(runtime, request, await inTenant(runtime, trip.tenantId, requireApp), state);
  if ('interaction' in trip) return `${SIGN_IN_PATH}/${trip.interaction}` + request.url.slice(request.url.indexOf('?'));
  if (parse(request.headers.cookie ?? '')[LINK_COOKIE] !== state) throw lapsed();
  const { app, person } = await comeBack(runtime, request, trip);
  await inTenant(runtime, trip.tenantId, (context) => link(context, app, trip.linkingId, person, true));
  return NOTICES_PATH;
}

/** The two addresses that a vendor must know: where a browser returns, and the file by which WeCom checks the domain. */
export function serveChatPages(server: FastifyInstance, runtime: Runtime): void {
  server.get(CHAT_CALLBACK_PATH, async (request, reply) => {
    try {
      return await reply.header('cache-control', 'no-store').redirect(await onReturn(runtime, request), 303);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return reply
        .status(error.status)
        .type('text/html; charset=utf-8')
        .send(errorPage(error.message, '没有完成', '回到善录'));
    }
  });
  server.get<{ Params: { mark: string } }>('/WW_verify_:mark', async ({ params: { mark } }, reply) => {
    for (const { id } of (await allTenants(runtime)).filter(({ isActive }) => isActive)) {
      const settings = await lookInTenant(runtime, id, (context) => settingsOf(context, chatApps.Wecom));
      if (settings?.verificationName === `WW_verify_${mark}`)
        return reply.type('text/plain').send(settings.verificationText ?? '');
    }
    return reply.status(404).type('text/plain; charset=utf-8').send('没有这个校验文件');
  });
}
