import { createLocalJWKSet, errors, jwtVerify, type JWTPayload } from 'jose';
import { z } from 'zod';
import { Refusal } from '../refusal';
import { addressAt, ask, readReply, shaped } from '../services/ask';
import type { IdentityServer } from '../settings';

const NAME = '身份服务器';
/** An ID token is exchanged as soon as it is issued. */
export const MAX_TOKEN_AGE_SECONDS = 600;
export const CLOCK_TOLERANCE_SECONDS = 60;

const discovery = z.object({ jwks_uri: z.url(), userinfo_endpoint: z.url().optional() });
const keySet = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });

const WRONG_CLAIM: Record<string, string> = { aud: '不是发给本系统的', iss: '不是本系统信任的身份服务器签发的' };

function refusalOf(error: unknown): Refusal {
  const wrong = error instanceof errors.JWTClaimValidationFailed ? WRONG_CLAIM[error.claim] : undefined;
  return new Refusal(401, `登录凭证${wrong ?? (error instanceof errors.JWTExpired ? '已过期' : '无效')}，请重新登录`);
}

/** What the identity server says about the holder of an ID token. Its keys are read afresh, so it can rotate them at any time. */
export async function verifiedClaims(
  { issuer, clientId, userClaim, tenantClaim }: IdentityServer,
  idToken: string,
  accessToken?: string,
): Promise<JWTPayload & { sub: string }> {
  const found = readReply(
    NAME,
    await ask(NAME, addressAt(issuer, '/.well-known/openid-configuration'), { fence: null }),
    discovery,
  );
  const keys = createLocalJWKSet(readReply(NAME, await ask(NAME, found.jwks_uri, { fence: null }), keySet));
  const { payload } = await jwtVerify<{ sub: string }>(idToken, keys, {
    issuer,
    audience: clientId,
    requiredClaims: ['sub', 'exp'],
    maxTokenAge: MAX_TOKEN_AGE_SECONDS,
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  }).catch((error: unknown) => Promise.reject(refusalOf(error)));
  if (payload.azp !== undefined && payload.azp !== clientId) throw new Refusal(401, `登录凭证${WRONG_CLAIM.aud}`);

  const isComplete = [userClaim, tenantClaim].every((claim) => claim === undefined || claim in payload);
  if (isComplete || !accessToken || !found.userinfo_endpoint) return payload;
  const reply = await ask(NAME, found.userinfo_endpoint, {
    fence: null,
    headers: { authorization: `Bearer ${accessToken}` },
  });
  // Someone else's access token describes someone else.
  return { ...shaped(reply, z.looseObject({ sub: z.literal(payload.sub) })), ...payload };
}
