// What the browser's OpenID Connect client and the built-in provider must agree on.
export const OIDC_PATH = '/oidc';
export const SIGN_IN_PATH = `${OIDC_PATH}/sign-in`;
export const CLIENT_ID = 'shanlu-web';
export const SCOPES = ['openid', 'profile', 'roles', 'phone', 'default-api'];
export const LOGIN_PATH = '/account/login';
export const CALLBACK_PATH = '/callback';
export const APPLY_PATH = '/apply';
export const REGISTER_PATH = '/account/register';
export const FORGOT_PATH = '/account/forgot';
/** A link's secret follows as the fragment, which no server or proxy sees. */
export const SET_PASSWORD_PATH = '/account/password';
export const VOLUNTEER_PATH = '/volunteer/apply';
export const PASS_PATH = '/volunteer/me';
export const OWN_CERTIFICATE_PATH = '/volunteer/me/certificate';
export const OPEN_CHECK_IN_PATH = '/volunteer/checkIn';
export const SHARED_REPORT_PATH = '/donorReport';
/** In a chat message's link. It begins with the tenant's id, and asks to sign in through that foundation's chat app. */
export const VIA_CHAT = 'viaChat';
/** Where every chat app's vendor sends a browser back to. */
export const CHAT_CALLBACK_PATH = '/chat/callback';
/** The page that asks the DingTalk app, from inside it, who is there. */
export const DINGTALK_PATH = '/chat/dingtalk';
export const CALL_PATH = '/call';
export const CALL_APPLY_PATH = '/call/apply';
export const EXPERT_PATH = '/call/review';
/** Pages for people who have no account yet. */
export const PUBLIC_PATHS = [
  APPLY_PATH,
  REGISTER_PATH,
  FORGOT_PATH,
  SET_PASSWORD_PATH,
  VOLUNTEER_PATH,
  PASS_PATH,
  OWN_CERTIFICATE_PATH,
  OPEN_CHECK_IN_PATH,
  SHARED_REPORT_PATH,
  CALL_PATH,
  CALL_APPLY_PATH,
  EXPERT_PATH,
];
export const SILENT_RENEW_PATH = '/silent-renew';
export const DEFAULT_TENANT_ID = 1;
/** The foundation that this browser last used, which the sign-in page offers first. */
export const TENANT_COOKIE = 'shanlu.tenantId';

// Named here because the entry bundle calls them without loading the API client.
export const SESSION_CHECK_PATH = '/api/services/app/Session/Check';
export const EXTERNAL_SIGN_IN_PATH = '/api/TokenAuth/ExternalAuthenticate';
export const LOGOUT_PATH = '/api/services/app/Account/Logout';

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host);

/** The page's `meta` element that describes an external identity server, as JSON of `ProviderSettings`. */
export const IDENTITY_SERVER_META = 'identity-server';

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  scope: string;
}
