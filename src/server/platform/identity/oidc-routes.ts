import { parse } from 'cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { errors } from 'oidc-provider';
import { DEFAULT_TENANT_ID, isLoopback, OIDC_PATH, TENANT_COOKIE } from '@/domain/identity/sign-in';
import type { Runtime } from '../context';
import { Refusal } from '../refusal';
import { accountIdOf } from './oidc-adapter';
import { createProvider, SIGN_IN_PATH } from './oidc-provider';
import { signIn } from './sign-in';
import { signInPage, type DemoAccount } from './sign-in-page';
import { allTenants } from './tenants';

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
    attempt?: { tenantId: number; userName: string; error: string },
  ): Promise<FastifyReply> {
    const foundations = (await allTenants(runtime)).filter(({ isActive }) => isActive);
    const tenantId = tenantIdIn(parse(reply.request.headers.cookie ?? '')[TENANT_COOKIE]);
    const isExposed = publicUrl.protocol === 'http:' && !isLoopback(publicUrl.hostname);
    return reply
      .header('cache-control', 'no-store')
      .type('text/html; charset=utf-8')
      .send(signInPage({ foundations, tenantId, isExposed, demoAccounts, ...attempt }));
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
      form.post<{ Body?: URLSearchParams }>(`${SIGN_IN_PATH}/:uid`, async (request, reply) => {
        const [userName, password] = [request.body?.get('userName') ?? '', request.body?.get('password') ?? ''];
        const tenantId = tenantIdIn(request.body?.get('tenantId'));
        try {
          const userId = await signIn(runtime, { tenantId, name: userName, password, address: request.ip });
          const login = { accountId: accountIdOf(tenantId, userId) };
          return await reply.redirect(await provider.interactionResult(request.raw, reply.raw, { login }), 303);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return showForm(reply.status(error.status), { tenantId, userName, error: error.message });
        }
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
