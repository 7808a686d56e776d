import { and, eq, inArray, notLike, or } from 'drizzle-orm';
import type { FastifyInstance } from 'fastify';
import type { JWTPayload } from 'jose';
import { z } from 'zod';
import { OIDC_PATH } from '@/domain/identity/sign-in';
import type { Runtime } from '../context';
import type { Tx } from '../database/database';
import { announce } from '../http/live-events';
import { Refusal } from '../refusal';
import { externalLogins, signInState } from '../schema/identity';
import type { IdentityServer } from '../settings';
import { sha256 } from '../vault';
import { CLOCK_TOLERANCE_SECONDS, MAX_TOKEN_AGE_SECONDS, verifiedToken } from './identity-server';

// OpenID Connect Back-Channel Logout 1.0. The token names no tenant, so this works across them.

const LOGOUT_EVENT = 'http://schemas.openid.net/event/backchannel-logout';
const SESSION_PREFIX = 'sid:';

const logoutToken = z
  .object({
    events: z.object({ [LOGOUT_EVENT]: z.object({}) }),
    jti: z.string(),
    iat: z.number(),
    sub: z.string().optional(),
    sid: z.string().optional(),
    nonce: z.never().optional(),
  })
  .refine(({ sub, sid }) => sub ?? sid);
type Logout = z.output<typeof logoutToken>;

/** What ties our tokens to a session at the identity server, where its ID token names one. */
export const sessionUidOf = ({ issuer }: IdentityServer, { sid }: { sid?: unknown }): string | undefined =>
  typeof sid === 'string' ? SESSION_PREFIX + sha256(`${issuer} ${sid}`) : undefined;

const subjectUidOf = ({ issuer }: IdentityServer, sub?: string): string => `sub:${sha256(`${issuer} ${sub}`)}`;

/** Kept for as long as an ID token from before it could still be exchanged. False for a token that was seen before. */
async function note({ vault }: Runtime, tx: Tx, server: IdentityServer, logout: Logout): Promise<boolean> {
  const mark = {
    model: 'Logout',
    idHash: sha256(`${server.issuer} ${logout.jti}`),
    sessionUid: `ended ${sessionUidOf(server, logout) ?? subjectUidOf(server, logout.sub)}`,
    payload: vault.encryptJson(logout.iat),
    expiresAt: new Date(Date.now() + (MAX_TOKEN_AGE_SECONDS + 2 * CLOCK_TOLERANCE_SECONDS) * 1000),
  };
  return (await tx.insert(signInState).values(mark).onConflictDoNothing().returning()).length > 0;
}

export async function refuseIfLoggedOut(runtime: Runtime, server: IdentityServer, claims: JWTPayload): Promise<void> {
  const uids = [sessionUidOf(server, { sid: claims.sid }), subjectUidOf(server, claims.sub)].map(
    (uid) => `ended ${uid}`,
  );
  const marks = await runtime.database.asSystem((tx) =>
    tx.select().from(signInState).where(inArray(signInState.sessionUid, uids)),
  );
  if (marks.some(({ payload }) => Number(runtime.vault.decryptJson(payload)) >= (claims.iat ?? 0)))
    throw new Refusal(401, '您已在身份服务器上退出，请重新登录');
}

/** With a session, ends its tokens and any of the person's that name none. Without one, all of the person's. */
async function endTokens(tx: Tx, server: IdentityServer, logout: Logout): Promise<void> {
  const sessionUid = sessionUidOf(server, logout);
  const people = tx
    .select({ id: externalLogins.userId })
    .from(externalLogins)
    .where(and(eq(externalLogins.issuer, server.issuer), eq(externalLogins.subject, logout.sub ?? '')));
  const isTheirs = inArray(signInState.userId, people);
  const isEnded = sessionUid
    ? or(eq(signInState.sessionUid, sessionUid), and(isTheirs, notLike(signInState.sessionUid, `${SESSION_PREFIX}%`)))
    : isTheirs;
  for (const { tenantId, userId } of await tx.delete(signInState).where(isEnded).returning())
    if (tenantId && userId) await announce({ tx, tenantId }, { signedOutUserId: userId });
}

async function logOut(runtime: Runtime, token: string): Promise<void> {
  const server = runtime.settings.identityServer;
  if (!server) throw new Refusal(400, '没有设置外部身份服务器');
  const logout = logoutToken.safeParse((await verifiedToken(server, token, [])).payload).data;
  if (!logout) throw new Refusal(400, '这不是一个 logout token');
  await runtime.database.asSystem(async (tx) => {
    if (await note(runtime, tx, server, logout)) await endTokens(tx, server, logout);
  });
}

/** It takes a form and answers as OAuth does, so it stands outside the API and its envelope. */
export async function serveBackChannelLogout(server: FastifyInstance, runtime: Runtime): Promise<void> {
  await server.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser<string>(
      'application/x-www-form-urlencoded',
      { parseAs: 'string', bodyLimit: 32_768 },
      (_request, body, done) => done(null, new URLSearchParams(body)),
    );
    scope.post<{ Body?: URLSearchParams }>(`${OIDC_PATH}/backchannel-logout`, async ({ body, log }, reply) => {
      reply.header('cache-control', 'no-store');
      try {
        await logOut(runtime, body?.get('logout_token') ?? '');
        return await reply.send();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        log.warn({ reason: error.message }, 'a back-channel logout was refused');
        return reply.status(400).send({ error: 'invalid_request', error_description: error.message });
      }
    });
  });
}
