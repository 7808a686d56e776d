import type { FastifyInstance, FastifyReply } from 'fastify';
import helmet, { contentSecurityPolicy } from 'helmet';
import type { Settings } from '../settings';
import { randomToken } from '../vault';

declare module 'fastify' {
  interface FastifyContextConfig {
    repliesWithJson?: boolean;
  }
}

const HTTPS_ONLY_SECONDS = 365 * 24 * 3600;

/** No upgrade-insecure-requests: it would block the assets of an office that runs on plain HTTP. */
function policyOf({ identityServer }: Settings, styles: string[] = []): Parameters<typeof contentSecurityPolicy>[0] {
  const self = ["'self'"];
  return {
    useDefaults: false,
    directives: {
      defaultSrc: self,
      connectSrc: [...self, ...(identityServer ? [new URL(identityServer.issuer).origin] : [])],
      scriptSrc: self,
      styleSrc: [...self, ...styles],
      imgSrc: [...self, 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: self,
      frameAncestors: self,
    },
  };
}

export function setSecurityHeaders(server: FastifyInstance, settings: Settings): void {
  const isSecure = settings.publicUrl.startsWith('https:');
  const set = helmet({
    contentSecurityPolicy: policyOf(settings),
    strictTransportSecurity: isSecure && { maxAge: HTTPS_ONLY_SECONDS, includeSubDomains: false },
    crossOriginOpenerPolicy: isSecure,
    originAgentCluster: isSecure,
  });
  // A browser never draws or runs a call's JSON, and each header costs both ends some time.
  const ofJson = {
    'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
    'cross-origin-resource-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
    ...(isSecure && { 'strict-transport-security': `max-age=${HTTPS_ONLY_SECONDS}` }),
  };
  server.addHook('onRequest', (request, reply, done) => {
    if (!request.routeOptions.config.repliesWithJson) return set(request.raw, reply.raw, () => done());
    reply.headers(ofJson);
    done();
  });
}

/** Admits the styles that carry the nonce which this returns. */
export function admitStyles(settings: Settings, reply: FastifyReply): string {
  const nonce = randomToken(18);
  contentSecurityPolicy(policyOf(settings, [`'nonce-${nonce}'`]))(reply.request.raw, reply.raw, () => {});
  return nonce;
}
