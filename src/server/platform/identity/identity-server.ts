import { createLocalJWKSet, decodeProtectedHeader, errors, jwtVerify, type JWTPayload } from 'jose';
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

/** Only a holder of the client's secret can check such a token, and a public client has none. */
function isSignedWithSecret(token: string): boolean {
  try {
    return /^HS\d+$/.test(String(decodeProtectedHeader(token).alg));
  } catch {
    return false;
  }
}

// The operator sets this server, so no fence applies.
const askServer = (url: string, headers?: Record<string, string>): Promise<Buffer> =>
  ask(NAME, url, { fence: null, headers });

/** A recent token that the identity server signed for us. Its keys are read afresh, so it can rotate them at any time. */
export async function verifiedToken(
  { issuer, clientId }: IdentityServer,
  token: string,
  requiredClaims: string[],
): Promise<{ payload: JWTPayload; userInfoUrl?: string }> {
  if (isSignedWithSecret(token))
    throw new Refusal(
      401,
      '登录凭证是用共享密钥（HS256 等）签名的，无法验证。请管理员把身份服务器的签名算法改为 RS256 或 ES256',
    );
  const found = readReply(NAME, await askServer(addressAt(issuer, '/.well-known/openid-configuration')), discovery);
  const keys = createLocalJWKSet(readReply(NAME, await askServer(found.jwks_uri), keySet));
  const { payload } = await jwtVerify(token, keys, {
    issuer,
    audience: clientId,
    requiredClaims,
    maxTokenAge: MAX_TOKEN_AGE_SECONDS,
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  }).catch((error: unknown) => Promise.reject(refusalOf(error)));
  if (payload.azp !== undefined && payload.azp !== clientId) throw new Refusal(401, `登录凭证${WRONG_CLAIM.aud}`);
  return { payload, userInfoUrl: found.userinfo_endpoint };
}

/** Undefined where the server does not say. Entra says it with `xms_edov`, and some servers say it in text. */
export function isEmailVerified(claims: JWTPayload): boolean | undefined {
  const said = claims.email_verified ?? claims.xms_edov;
  return said === undefined || said === null ? undefined : [true, 'true', 1, '1'].includes(said as string);
}

/** What the identity server says about the holder of an ID token. */
export async function verifiedClaims(
  server: IdentityServer,
  idToken: string,
  accessToken?: string,
): Promise<JWTPayload & { sub: string }> {
  const { payload: signed, userInfoUrl } = await verifiedToken(server, idToken, ['sub', 'exp']);
  // A logout token is signed alike, and names the same person.
  if (typeof signed.sub !== 'string' || 'events' in signed) throw refusalOf(null);
  const payload: JWTPayload & { sub: string } = { ...signed, sub: signed.sub };

  const { userClaim, tenantClaim } = server;
  const hasNames = [userClaim, tenantClaim].every((claim) => claim === undefined || claim in payload);
  const isComplete = hasNames && (userClaim !== 'email' || isEmailVerified(payload) !== undefined);
  if (isComplete || !accessToken || !userInfoUrl) return payload;
  const reply = await askServer(userInfoUrl, { authorization: `Bearer ${accessToken}` }).catch((error: unknown) => {
    // Someone who is linked already needs no verified address.
    if (!hasNames) throw error;
  });
  // Someone else's access token describes someone else.
  const info: JWTPayload = (reply && shaped(reply, z.looseObject({ sub: z.literal(payload.sub) }))) ?? {};
  // It vouches for the address that it gives, which must be the token's.
  const isSameAddress = !('email' in payload) || info.email === payload.email;
  return { ...info, ...(!isSameAddress && { email_verified: undefined, xms_edov: undefined }), ...payload };
}
