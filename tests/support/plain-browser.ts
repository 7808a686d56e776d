import { createHash } from 'node:crypto';
import { CALLBACK_PATH, CLIENT_ID, OIDC_PATH } from '@/domain/identity/sign-in';
import { Client } from './client';

const VERIFIER = 'v'.repeat(50);

/** Follows redirects with cookies, and as a browser does, holds back the strict ones after a trip to another site. */
export class PlainBrowser {
  #cookies = new Map<string, { pair: string; isStrict: boolean }>();
  constructor(
    readonly origin: string,
    readonly userAgent = 'Plain',
  ) {}

  async fetch(address: string | URL, init: RequestInit = {}, isCrossSite = false) {
    const isOurs = new URL(address).origin === this.origin;
    const sent = [...this.#cookies.values()].filter(({ isStrict }) => isOurs && !(isStrict && isCrossSite));
    const cookie = sent.map(({ pair }) => pair).join('; ');
    const headers = { ...(init.headers as object), cookie, 'user-agent': this.userAgent };
    const reply = await fetch(address, { ...init, headers, redirect: 'manual' });
    for (const line of reply.headers.getSetCookie())
      this.#cookies.set(line.split('=')[0]!, { pair: line.split(';')[0]!, isStrict: /samesite=strict/i.test(line) });
    return reply;
  }

  /** Ends at a page, at the app's callback, or before an address that `stopsAt` matches. */
  async go(start: string, { form, stopsAt }: { form?: Record<string, string>; stopsAt?: RegExp } = {}) {
    let [address, isCrossSite] = [new URL(start, this.origin), false];
    for (let init = form && { method: 'POST', body: new URLSearchParams(form) }; ; init = undefined) {
      isCrossSite ||= address.origin !== this.origin;
      const reply = await this.fetch(address, init, isCrossSite);
      const location = reply.headers.get('location');
      if (!location) return { address: address.href, text: await reply.text() };
      address = new URL(location, address);
      if ([CALLBACK_PATH, '/', '/notices'].includes(address.pathname) || stopsAt?.test(address.href))
        return { address: address.href, text: '' };
    }
  }

  /** As the app starts a sign-in for a chat message's link. */
  signIn(tenantId: number, stopsAt?: RegExp) {
    const query = new URLSearchParams({
      client_id: CLIENT_ID,
      redirect_uri: this.origin + CALLBACK_PATH,
      response_type: 'code',
      scope: 'openid',
      code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
      code_challenge_method: 'S256',
      prompt: 'login',
      login_hint: String(tenantId),
    });
    return this.go(`${OIDC_PATH}/auth?${query}`, { stopsAt });
  }

  /** Returns the address at which the chat app is asked who this is. */
  async beginLink(who: Client, proof: object): Promise<string> {
    const headers = { authorization: `Bearer ${who.token}`, 'content-type': 'application/json' };
    const init = { method: 'POST', headers, body: JSON.stringify(proof) };
    return (await (await this.fetch(`${this.origin}/api/services/app/Chat/BeginLink`, init)).json()).result.address;
  }

  /** Undefined unless the trip ended signed in. */
  async userAt({ address }: { address: string }): Promise<number | undefined> {
    const { pathname, searchParams } = new URL(address);
    if (pathname !== CALLBACK_PATH) return undefined;
    const body = new URLSearchParams({
      grant_type: 'authorization_code',
      client_id: CLIENT_ID,
      redirect_uri: this.origin + CALLBACK_PATH,
      code: searchParams.get('code')!,
      code_verifier: VERIFIER,
    });
    const { access_token: token } = await (
      await fetch(`${this.origin}${OIDC_PATH}/token`, { method: 'POST', body })
    ).json();
    return (await new Client(this.origin, token).call('Session/GetCurrentLoginInformations')).user.id;
  }
}
