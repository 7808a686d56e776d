import { parse } from 'cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { errors } from 'oidc-provider';
import {
  DEFAULT_TENANT_ID,
  FORGOT_PATH,
  isLoopback,
  OIDC_PATH,
  SIGN_IN_PATH,
  TENANT_COOKIE,
} from '@/domain/identity/sign-in';
import type { Runtime } from '../context';
import { Refusal } from '../refusal';
import { allTenants, inTenant } from '../tenancy/tenants';
import { letIn, proveCode, provePassword, type Door } from './credentials';
import { accountIdOf, databaseAdapter, readAccountId } from './oidc-adapter';
import { createProvider } from './oidc-provider';
import { knownPlaceAt, markBrowser, originOf } from './places';
import { codePage, signInPage, type DemoAccount } from './sign-in-page';

const SECONDS_FOR_CODE = 600;

/** Signing in by way of another site, in place of a password. */
export interface OtherWay {
  /** The site's name, if this foundation uses one. */
  labelFor: (runtime: Runtime, tenantId: number) => Promise<string | undefined>;
  /** The address to send the browser to. It comes back to the form's address, with a `state`. */
  begin: (runtime: Runtime, request: FastifyRequest, tenantId: number, uid: string) => Promise<string>;
  prove: (
    runtime: Runtime,
    request: FastifyRequest,
    uid: string,
  ) => Promise<{ door: Door; userId: number; hasTwoStep: boolean }>;
}

const sendPage = (reply: FastifyReply, html: string): FastifyReply =>
  reply.header('cache-control', 'no-store').type('text/html; charset=utf-8').send(html);

const tenantIdIn = (text?: string | null): number => (/^\d{1,9}$/.test(text ?? '') ? Number(text) : DEFAULT_TENANT_ID);

/** Mounts the built-in OpenID Connect provider and its sign-in form. */
export async function serveIdentityProvider(
  server: FastifyInstance,
  runtime: Runtime,
  demoAccounts: DemoAccount[],
  otherWay: OtherWay,
): Promise<void> {
  const provider = await createProvider(runtime);
  const handle = provider.callback();
  const publicUrl = new URL(runtime.settings.publicUrl);

  provider.on('server_error', (_context, error) => server.log.error({ err: error }, 'identity provider failed'));

  async function showForm(
    reply: FastifyReply,
    attempt?: { tenantId?: number; userName?: string; error: string },
  ): Promise<FastifyReply> {
    const foundations = [];
    for (const tenant of (await allTenants(runtime)).filter(({ isActive }) => isActive))
      foundations.push({ ...tenant, otherWay: await otherWay.labelFor(runtime, tenant.id) });
    const tenantId = tenantIdIn(parse(reply.request.headers.cookie ?? '')[TENANT_COOKIE]);
    const isExposed = publicUrl.protocol === 'http:' && !isLoopback(publicUrl.hostname);
    return sendPage(reply, signInPage({ foundations, tenantId, isExposed, demoAccounts, ...attempt }));
  }

  // Kept with the sessions, so whatever ends those, such as a new password, ends a sign-in between its two steps.
  const halfway = databaseAdapter(runtime, 'PasswordProved');
  const uidOf = async ({ request, raw }: FastifyReply): Promise<string> =>
    (await provider.interactionDetails(request.raw, raw)).uid;
  const doorOf = ({ request }: FastifyReply, tenantId: number): Door => ({
    runtime,
    tenantId,
    ...originOf(request),
    way: '登录页',
  });

  async function finish(reply: FastifyReply, door: Door, userId: number): Promise<FastifyReply> {
    await letIn({ ...door, browser: markBrowser(runtime, reply, door.browser) }, userId);
    const login = { accountId: accountIdOf(door.tenantId, userId) };
    return reply.redirect(await provider.interactionResult(reply.request.raw, reply.raw, { login }), 303);
  }

  async function askForCode(reply: FastifyReply, { tenantId }: Door, userId: number): Promise<FastifyReply> {
    await halfway.upsert(await uidOf(reply), { accountId: accountIdOf(tenantId, userId) }, SECONDS_FOR_CODE);
    return sendPage(reply, codePage());
  }

  /** The form, unless a message's link or the form's own button asks for the other way, or the browser is back from it. */
  async function arrive(
    reply: FastifyReply,
    { state, via }: Partial<Record<'state' | 'via', unknown>>,
  ): Promise<FastifyReply> {
    const { request, raw } = reply;
    const { uid, params } = await provider.interactionDetails(request.raw, raw);
    try {
      if (state !== undefined) {
        const { door, userId, hasTwoStep } = await otherWay.prove(runtime, request, uid);
        const place = await inTenant(runtime, door.tenantId, (context) => knownPlaceAt(context, userId, door));
        return await (hasTwoStep && place?.kind !== 'Browser' ? askForCode : finish)(reply, door, userId);
      }
      const asked = via ?? params.login_hint;
      if (!asked || typeof asked !== 'string' || !(await otherWay.labelFor(runtime, tenantIdIn(asked))))
        return await showForm(reply);
      return await reply.redirect(await otherWay.begin(runtime, request, tenantIdIn(asked), uid), 303);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return showForm(reply.status(error.status), { error: error.message });
    }
  }

  async function takePassword(reply: FastifyReply, typed: URLSearchParams): Promise<FastifyReply> {
    const [tenantId, userName] = [tenantIdIn(typed.get('tenantId')), typed.get('userName') ?? ''];
    try {
      const { userId, needsCode } = await provePassword(doorOf(reply, tenantId), userName, typed.get('password') ?? '');
      return await (needsCode ? askForCode : finish)(reply, doorOf(reply, tenantId), userId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return showForm(reply.status(error.status), { tenantId, userName, error: error.message });
    }
  }

  async function takeCode(reply: FastifyReply, typed: URLSearchParams): Promise<FastifyReply> {
    const uid = await uidOf(reply);
    const { tenantId, userId } = readAccountId(((await halfway.find(uid)) || undefined)?.accountId);
    if (!tenantId || !userId) return showForm(reply.status(401), { error: '等待的时间太长，请重新输入密码' });
    try {
      await proveCode(doorOf(reply, tenantId), userId, typed.get('code') ?? '');
      await halfway.destroy(uid);
      return await finish(reply, doorOf(reply, tenantId), userId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return sendPage(reply.status(error.status), codePage(error.message));
    }
  }

  /** A form left open too long, or reached by Back, starts over from the app. */
  async function requireInteraction(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    try {
      await provider.interactionDetails(request.raw, reply.raw);
      return undefined;
    } catch (error) {
      if (error instanceof errors.SessionNotFound) return reply.redirect('/', 303);
      throw error;
    }
  }

  await server.register(async (scope) => {
    // The provider builds its addresses from the request; pin them to the public one, whatever a client or proxy says.
    scope.addHook('onRequest', async ({ raw }) => {
      raw.headers['x-forwarded-host'] = publicUrl.host;
      raw.headers['x-forwarded-proto'] = publicUrl.protocol.slice(0, -1);
    });

    await scope.register(async (form) => {
      form.removeAllContentTypeParsers();
      form.addContentTypeParser<string>(
        'application/x-www-form-urlencoded',
        { parseAs: 'string', bodyLimit: 8192 },
        (_request, body, done) => done(null, new URLSearchParams(body)),
      );
      form.addHook('preHandler', requireInteraction);
      form.get<{ Querystring: Record<string, unknown> }>(`${SIGN_IN_PATH}/:uid`, ({ query }, reply) =>
        arrive(reply, query),
      );
      form.post<{ Body?: URLSearchParams }>(`${SIGN_IN_PATH}/:uid`, (request, reply) => {
        const typed = request.body ?? new URLSearchParams();
        // A button and not a link, since the page has no script to tell a link which foundation was chosen.
        if (typed.has('forgot'))
          return reply.redirect(`${FORGOT_PATH}?tenantId=${tenantIdIn(typed.get('tenantId'))}`, 303);
        return (typed.has('code') ? takeCode : takePassword)(reply, typed);
      });
    });

    // The provider reads its own request bodies.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, done) => done(null));
    scope.all(`${OIDC_PATH}/*`, ({ raw }, reply) => {
      Object.assign(raw, { originalUrl: raw.url, url: raw.url?.slice(OIDC_PATH.length) });
      return handle(raw, reply.hijack().raw);
    });
  });
}
