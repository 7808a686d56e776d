import {
  InMemoryWebStorage,
  UserManager,
  WebStorageStateStore,
  type User,
  type UserManagerSettings,
} from 'oidc-client-ts';
import type { IssuedToken } from '@/domain/identity/session';
import { EXTERNAL_SIGN_IN_PATH, IDENTITY_SERVER_META, type ProviderSettings } from '@/domain/identity/sign-in';
import type { Envelope } from '@/domain/wire/envelope';

const described = document.querySelector<HTMLMetaElement>(`meta[name=${IDENTITY_SERVER_META}]`)?.content;

/** Set where the operator has put an identity server in place of the built-in one. */
export const identityServer = described ? (JSON.parse(described) as ProviderSettings) : undefined;

/** The server's reason for turning away someone whom the identity server had let in. */
export class SignInRefused extends Error {}

/** Finishes a sign-in at the identity server, and trades its ID token for a token of ours. */
export async function exchangeSignIn(users: UserManager, settings: UserManagerSettings): Promise<User> {
  // Kept out of local storage, where other tabs would take the identity server's access token for ours.
  const userStore = new WebStorageStateStore({ store: new InMemoryWebStorage() });
  const user = await new UserManager({ ...settings, userStore, loadUserInfo: false }).signinRedirectCallback();
  const proof = { providerAccessCode: user.id_token, providerAccessToken: user.access_token };
  const response = await fetch(EXTERNAL_SIGN_IN_PATH, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ authProvider: 'OpenIdConnect', ...proof }),
  });
  const { result, error } = (await response.json()) as Envelope<IssuedToken>;
  if (error) throw new SignInRefused(error.details ?? error.message);
  Object.assign(user, {
    access_token: result.accessToken,
    expires_in: result.expireInSeconds,
    refresh_token: undefined,
  });
  await users.storeUser(user);
  return user;
}
