import { UserManager, WebStorageStateStore, type User } from 'oidc-client-ts';
import {
  CALLBACK_PATH,
  CLIENT_ID,
  LOGIN_PATH,
  LOGOUT_PATH,
  OIDC_PATH,
  SCOPES,
  SESSION_CHECK_PATH,
  SILENT_RENEW_PATH,
} from '@/domain/identity/sign-in';
import { isAppPath } from '@/domain/values/text';
import type { SessionEffects, Token } from '@/machines/session/session';
import { EXPIRY_WARNING_MS } from '@/machines/session/token-expiry';
import { lastActivity, noteActivity } from './activity';
import { showNotice } from './gate';

const PREFIX = 'shanlu.';
/** Set when a sign-out could not reach the server, whose session would otherwise sign the next person straight in. */
const MUST_ASK = `${PREFIX}mustAskForPassword`;
const store = new WebStorageStateStore({ store: localStorage, prefix: PREFIX });

export const users = new UserManager({
  authority: location.origin + OIDC_PATH,
  client_id: CLIENT_ID,
  redirect_uri: location.origin + CALLBACK_PATH,
  silent_redirect_uri: location.origin + SILENT_RENEW_PATH,
  scope: SCOPES.join(' '),
  loadUserInfo: true,
  automaticSilentRenew: false,
  accessTokenExpiringNotificationTimeInSeconds: EXPIRY_WARNING_MS / 1000,
  redirectMethod: 'replace',
  userStore: store,
  stateStore: new WebStorageStateStore({ store: sessionStorage, prefix: PREFIX }),
});

export const isUserKey = (key: string | null): boolean => key === null || key.startsWith(`${PREFIX}user:`);

export function tokenOf(user: User | null): Token | null {
  return user && !user.expired ? { accessToken: user.access_token, expiresAt: (user.expires_at ?? 0) * 1000 } : null;
}

/** Browsers hold `crypto.subtle` back from plain HTTP, and PKCE needs its SHA-256. */
async function provideDigest(): Promise<void> {
  if (isSecureContext) return;
  const { sha256 } = await import('@noble/hashes/sha2.js');
  const digest = async (_algorithm: string, data: Uint8Array): Promise<ArrayBufferLike> => sha256(data).buffer;
  Object.defineProperty(crypto, 'subtle', { value: { digest }, configurable: true });
}

function currentPage(): string {
  return [LOGIN_PATH, CALLBACK_PATH].includes(location.pathname)
    ? '/'
    : location.pathname + location.search + location.hash;
}

async function finishSignIn(): Promise<User> {
  await provideDigest();
  const user = await users.signinRedirectCallback();
  localStorage.removeItem(MUST_ASK);
  noteActivity();
  history.replaceState(null, '', typeof user.state === 'string' && isAppPath(user.state) ? user.state : '/');
  return user;
}

const callWith = ({ accessToken }: Token, method: string, path: string): Promise<Response> =>
  fetch(path, { method, headers: { authorization: `Bearer ${accessToken}` }, signal: AbortSignal.timeout(10_000) });

export const sessionEffects: SessionEffects = {
  restore: async () => tokenOf(location.pathname === CALLBACK_PATH ? await finishSignIn() : await users.getUser()),
  async redirectToSignIn() {
    await provideDigest();
    await users.signinRedirect({ state: currentPage(), prompt: localStorage.getItem(MUST_ASK) ? 'login' : undefined });
  },
  isStillValid: async (token) => (await callWith(token, 'GET', SESSION_CHECK_PATH)).status !== 401,
  async revoke(token) {
    const response = await callWith(token, 'POST', LOGOUT_PATH).catch(() => null);
    if (!response?.ok) localStorage.setItem(MUST_ASK, 'true');
    await users.removeUser();
  },
  lastActivity,
  announce: showNotice,
};
