import { eq } from 'drizzle-orm';
import { errors, Provider, type Account, type Grant, type KoaContextWithOIDC } from 'oidc-provider';
import {
  CALLBACK_PATH,
  CLIENT_ID,
  OIDC_PATH,
  SCOPES,
  SIGN_IN_PATH,
  SILENT_RENEW_PATH,
} from '@/domain/identity/sign-in';
import type { Runtime } from '../context';
import { DATABASE_AWAY, isDatabaseAway } from '../database/outage';
import { users } from '../schema/identity';
import { callerWithId } from '../tenancy/caller';
import { databaseAdapter, readAccountId } from './oidc-adapter';
import { TOKEN_LIFETIME_SECONDS } from './sign-in';
import { errorPage } from './sign-in-page';
import { signingKey } from './signing-key';

const DAY_SECONDS = 86_400;

async function findAccount(runtime: Runtime, accountId: string): Promise<Account | undefined> {
  const { userId = 0 } = readAccountId(accountId);
  const caller = await callerWithId(runtime, userId);
  if (!caller) return undefined;
  return {
    accountId,
    async claims() {
      const [user] = await runtime.database.withTenant(caller.tenantId, (tx) =>
        tx.select().from(users).where(eq(users.id, userId)),
      );
      return {
        sub: accountId,
        name: caller.fullName,
        preferred_username: user?.userName,
        phone_number: user?.phoneNumber ?? undefined,
        role: caller.roleNames,
      };
    },
  };
}

/** The only client is our own app, so there is no consent to ask for. */
async function grantEverything({ oidc }: KoaContextWithOIDC): Promise<Grant> {
  const grantId = oidc.session?.grantIdFor(CLIENT_ID);
  const existing = grantId ? await oidc.provider.Grant.find(grantId) : undefined;
  if (existing) return existing;
  const grant = new oidc.provider.Grant({ clientId: CLIENT_ID, accountId: oidc.session?.accountId });
  grant.addOIDCScope(SCOPES.join(' '));
  await grant.save();
  return grant;
}

export async function createProvider(runtime: Runtime): Promise<Provider> {
  const { publicUrl } = runtime.settings;
  const provider = new Provider(publicUrl + OIDC_PATH, {
    adapter: (model) => databaseAdapter(runtime, model, () => new errors.InvalidGrant('already used')),
    clients: [
      {
        client_id: CLIENT_ID,
        token_endpoint_auth_method: 'none',
        redirect_uris: [publicUrl + CALLBACK_PATH, publicUrl + SILENT_RENEW_PATH],
      },
    ],
    clientBasedCORS: (_context, origin) => origin === publicUrl,
    responseTypes: ['code'],
    scopes: SCOPES,
    claims: { openid: ['sub'], profile: ['name', 'preferred_username'], roles: ['role'], phone: ['phone_number'] },
    jwks: { keys: [await signingKey(runtime)] },
    cookies: { keys: [runtime.vault.keyedHash('oidc cookies')], long: { httpOnly: true, sameSite: 'lax' } },
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      resourceIndicators: { enabled: false },
    },
    interactions: { url: (_context, { uid }) => `${SIGN_IN_PATH}/${uid}` },
    findAccount: (_context, accountId) => findAccount(runtime, accountId),
    loadExistingGrant: grantEverything,
    renderError: (context, _reply, error) => {
      const isAway = isDatabaseAway(error);
      if (isAway) context.status = 503;
      context.type = 'html';
      context.body = errorPage(isAway ? DATABASE_AWAY : '这次登录已经失效或地址有误，请重新登录。');
    },
    ttl: {
      AccessToken: TOKEN_LIFETIME_SECONDS,
      IdToken: TOKEN_LIFETIME_SECONDS,
      AuthorizationCode: 60,
      Session: DAY_SECONDS / 2,
      Grant: 30 * DAY_SECONDS,
      // An idle logout leaves the sign-in form open, often over a weekend.
      Interaction: 7 * DAY_SECONDS,
    },
  });
  provider.proxy = true;
  return provider;
}
