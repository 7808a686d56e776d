import { parse } from 'cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { errors } from 'oidc-provider';
import { DEFAULT_TENANT_ID, FORGOT_PATH, isLoopback, OIDC_PATH, TENANT_COOKIE } from '@/domain/identity/sign-in';
import type { Runtime } from '../context';
import { Refusal } from '../refusal';
import { allTenants } from '../tenancy/tenants';
import { letIn, proveCode, provePassword, type Door } from './credentials';
import { accountIdOf, databaseAdapter, readAccountId } from './oidc-adapter';
import { createProvider, SIGN_IN_PATH } from './oidc-provider';
import { markBrowser, originOf } from './places';
import { codePage, signInPage, type DemoAccount } from './sign-in-page';

const SECONDS_FOR_CODE = 600;

const sendPage = (reply: FastifyReply, html: string): FastifyReply =>
  reply.header('cache-control', 'no-store').type('text/html; charset=utf-8').send(html);

const tenantIdIn = (text?: string | null): number => (/^\d{1,9}$/.test(text ?? '') ? Number(text) : DEFAULT_TENANT_ID);

/** Mounts the built-in OpenID Connect provider and its sign-in form. */
export async function serveIdentityProvider(
  server: FastifyInstance,
  runtime: Runtime,
  demoAccounts: DemoAccount[],
): Promise<void> {
  const provider = await createProvider(runtime);
  const handle = provider.callback();
  const publicUrl = new URL(runtime.settings.publicUrl);

  provider.on('server_error', (_context, error) => server.log.error({ err: error }, 'identity provider failed'));

  async function showForm(
    reply: FastifyReply,
    attempt?: { tenantId?: number; userName?: string; error: string },
  ): Promise<FastifyReply> {
    const foundations = (await allTenants(runtime)).filter(({ isActive }) => isActive);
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

  async function finish(reply: FastifyReply, tenantId: number, userId: number): Promise<FastifyReply> {
    await letIn({ ...doorOf(reply, tenantId), browser: markBrowser(runtime, reply) }, userId);
    const login = { accountId: accountIdOf(tenantId, userId) };
    return reply.redirect(await provider.interactionResult(reply.request.raw, reply.raw, { login }), 303);
  }

  async function takePassword(reply: FastifyReply, typed: URLSearchParams): Promise<FastifyReply> {
    const [tenantId, userName] = [tenantIdIn(typed.get('tenantId')), typed.get('userName') ?? ''];
    try {
      const { userId, needsCode } = await provePassword(doorOf(reply, tenantId), userName, typed.get('password') ?? '');
      if (!needsCode) return await finish(reply, tenantId, userId);
      await halfway.upsert(await uidOf(reply), { accountId: accountIdOf(tenantId, userId) }, SECONDS_FOR_CODE);
      return await sendPage(reply, codePage());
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
      return await finish(reply, tenantId, userId);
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
      form.get(`${SIGN_IN_PATH}/:uid`, (_request, reply) => showForm(reply));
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
