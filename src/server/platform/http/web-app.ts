import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { IDENTITY_SERVER_META } from '@/domain/identity/sign-in';
import { escapeHtml } from '@/domain/values/text';
import type { Runtime } from '../context';
import { packagePath } from '../package';
import { Refusal } from '../refusal';
import type { Settings } from '../settings';
import { admitStyles } from './security-headers';

const WEB_ROOT = packagePath('dist/web');

function identityMeta({ identityServer }: Settings): string {
  if (!identityServer) return '';
  const described = JSON.stringify(identityServer, ['issuer', 'clientId', 'scope']);
  return `<meta name="${IDENTITY_SERVER_META}" content="${escapeHtml(described)}" />`;
}

/** Serves the built app, and its one page for every path that is not a file or a call. */
export async function serveWebApp(server: FastifyInstance, { settings }: Runtime): Promise<void> {
  await server.register(fastifyStatic, {
    root: WEB_ROOT,
    index: false,
    allowedPath: (path) => /\.\w+$/.test(path) && !path.endsWith('.html'),
    suppressWarning: true,
    setHeaders: (reply, path) => {
      // Their names carry a hash of their content.
      if (path.startsWith(join(WEB_ROOT, 'assets')))
        reply.header('cache-control', 'public, max-age=31536000, immutable');
    },
  });

  server.setNotFoundHandler(async (request, reply) => {
    if (/^\/(api|assets)\//i.test(request.url) || !['GET', 'HEAD'].includes(request.method)) {
      throw new Refusal(404, '没有这个接口，请检查地址和请求方法');
    }
    // The identity provider sends people back to the registered address only.
    const host = String(request.headers['x-forwarded-host'] ?? request.headers.host).toLowerCase();
    if (!settings.trustProxy && host !== new URL(settings.publicUrl).host)
      return reply.redirect(settings.publicUrl + request.url);
    const page = await readFile(join(WEB_ROOT, 'index.html'), 'utf8');
    return reply
      .header('cache-control', 'no-store')
      .type('text/html; charset=utf-8')
      .send(
        page
          .replaceAll('__CSP_NONCE__', admitStyles(settings, reply))
          .replace('</head>', (end) => identityMeta(settings) + end),
      );
  });
}
