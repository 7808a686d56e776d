import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Provider } from 'oidc-provider';

const page = (body: string) => `<!doctype html><meta charset="utf-8"><title>统一认证</title>${body}`;

/** Another OpenID Connect provider, on its own port. It lets in any name. Its stock pages are replaced, since they load web fonts. */
export async function startIdentityServer(appUrl: string) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'foundation-app',
        token_endpoint_auth_method: 'none',
        redirect_uris: [`${appUrl}/callback`],
        post_logout_redirect_uris: [`${appUrl}/account/login`],
      },
    ],
    clientBasedCORS: (_context, origin) => origin === appUrl,
    claims: { openid: ['sub'], profile: ['preferred_username'] },
    findAccount: (_context, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, preferred_username: accountId.replace('id-', '') }),
    }),
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = page(`${form}<button form="op.logoutForm" name="logout" value="yes">退出统一认证</button>`);
        },
      },
    },
    renderError: (context, out) => void (context.body = page(JSON.stringify(out))),
  });
  const ended: string[] = [];
  provider.on('end_session.success', ({ oidc }) => ended.push(oidc.session!.accountId!));

  const handle = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return handle(request, response);
    if (request.method === 'GET') {
      response.setHeader('content-type', 'text/html');
      return response.end(
        page('<form method="post"><label>工号<input name="name"></label><button>进入</button></form>'),
      );
    }
    const accountId = `id-${new URLSearchParams(await text(request)).get('name')}`;
    const grant = new provider.Grant({ accountId, clientId: 'foundation-app' });
    grant.addOIDCScope('openid profile');
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return { issuer, ended, close: () => server.close().closeAllConnections() };
}
