import { UserManager, WebStorageStateStore, type User, type UserManagerSettings } from 'oidc-client-ts';
import {
  CALLBACK_PATH,
  CLIENT_ID,
  LOGIN_PATH,
  LOGOUT_PATH,
  OIDC_PATH,
  SCOPES,
  SESSION_CHECK_PATH,
  SILENT_RENEW_PATH,
  VIA_CHAT,
} from '@/domain/identity/sign-in';
import { isAppPath } from '@/domain/values/text';
import type { SessionEffects, Token } from '@/machines/session/session';
import { EXPIRY_WARNING_MS } from '@/machines/session/token-expiry';
import { lastActivity, noteActivity } from './activity';
import { showNotice } from './gate';
import { exchangeSignIn, identityServer, SignInRefused } from './identity-server';

const PREFIX = 'shanlu.';
/** Set when a sign-out may not have reached the provider, whose session would otherwise sign the next person straight in. */
const MUST_ASK = `${PREFIX}mustAskForPassword`;
/** The page to come back to, kept while the identity server signs someone out. */
const LEFT_PAGE = `${PREFIX}leftPage`;
const store = new WebStorageStateStore({ store: localStorage, prefix: PREFIX });

const settings: UserManagerSettings = {
  authority: identityServer?.issuer ?? location.origin + OIDC_PATH,
  client_id: identityServer?.clientId ?? CLIENT_ID,
  redirect_uri: location.origin + CALLBACK_PATH,
  post_logout_redirect_uri: location.origin + LOGIN_PATH,
  silent_redirect_uri: location.origin + SILENT_RENEW_PATH,
  scope: identityServer?.scope ?? SCOPES.join(' '),
  loadUserInfo: true,
  automaticSilentRenew: false,
  accessTokenExpiringNotificationTimeInSeconds: EXPIRY_WARNING_MS / 1000,
  redirectMethod: 'replace',
  userStore: store,
  stateStore: new WebStorageStateStore({ store: sessionStorage, prefix: PREFIX }),
};

export const users = new UserManager(settings);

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
  const left = sessionStorage.getItem(LEFT_PAGE);
  sessionStorage.removeItem(LEFT_PAGE);
  if (left && location.pathname === LOGIN_PATH) return left;
  return [LOGIN_PATH, CALLBACK_PATH].includes(location.pathname)
    ? '/'
    : location.pathname + location.search + location.hash;
}

/** Taken out of the address, so that signing out does not sign straight in again. */
function takeChatHint(): string | undefined {
  const url = new URL(location.href);
  const tenantId = url.searchParams.get(VIA_CHAT)?.split('.')[0];
  url.searchParams.delete(VIA_CHAT);
  if (tenantId) history.replaceState(null, '', url);
  return identityServer ? undefined : tenantId;
}
let chatHint = takeChatHint();

/** Why the latest sign-in was turned away, where the server said. */
export const refusal: { message?: string } = {};

function noteRefusal(error: unknown): never {
  if (error instanceof SignInRefused) refusal.message = error.message;
  // Or trying again would bring the same account straight back.
  localStorage.setItem(MUST_ASK, 'true');
  throw error;
}

/** The ID token of an external sign-in that has ended here, and has yet to end at the identity server. */
let endedIdToken: string | undefined;

async function signOutOfIdentityServer(idToken: string): Promise<boolean> {
  if (!(await users.metadataService.getEndSessionEndpoint())) return false;
  sessionStorage.setItem(LEFT_PAGE, currentPage());
  await users.signoutRedirect({ id_token_hint: idToken });
  return true;
}

async function finishSignIn(): Promise<User> {
  await provideDigest();
  const user = await (identityServer
    ? exchangeSignIn(users, settings).catch(noteRefusal)
    : users.signinRedirectCallback());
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
    if (endedIdToken && (await signOutOfIdentityServer(endedIdToken))) return;
    const prompt = localStorage.getItem(MUST_ASK) ? 'login' : undefined;
    await users.signinRedirect({ state: currentPage(), prompt, login_hint: chatHint });
  },
  isStillValid: async (token) => (await callWith(token, 'GET', SESSION_CHECK_PATH)).status !== 401,
  async revoke(token) {
    chatHint = undefined;
    const response = await callWith(token, 'POST', LOGOUT_PATH).catch(() => null);
    if (identityServer) endedIdToken = (await users.getUser())?.id_token;
    if (!response?.ok || identityServer) localStorage.setItem(MUST_ASK, 'true');
    await users.removeUser();
  },
  lastActivity,
  announce: showNotice,
};
