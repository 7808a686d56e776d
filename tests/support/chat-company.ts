import { randomUUID } from 'node:crypto';

export const APP = { appId: 'app-1', secret: 'app-secret-1', agentId: '1000002', corpId: 'dingExample' };
export const ROBOT_SECRET = 'SECtest';

export interface Employee {
  id: string;
  name: string;
  departmentId: number;
  mobile?: string;
  hasLeft?: boolean;
  /** Out of the app's sight. */
  isHidden?: boolean;
}

/** What the three stand-ins share: a made-up company as its chat app holds it. Department 1 is the company itself. */
export class Company {
  departments: { id: number; name: string; parentId: number; leaderId?: string }[] = [];
  people: Employee[] = [];
  messages: { id: string; key: string; to: string; title: string; url: string; isClosed: boolean }[] = [];
  posts: string[] = [];
  /** Who is at the vendor's sign-in page. An id that is no employee's is an outsider. */
  visitor = '';
  isDown = false;
  isAddressRefused = false;
  /** Each of these happens once. */
  isBusy = false;
  losesReply = false;
  tokenCount = 0;
  authorizeCount = 0;
  repeatCount = 0;
  #tokens = new Set<string>();
  #codes = new Map<string, string>();

  newToken() {
    const token = `token-${++this.tokenCount}`;
    this.#tokens.add(token);
    return token;
  }
  expireTokens() {
    this.#tokens.clear();
  }

  /** Why a call with this token is turned away, if it is. */
  objection(token: unknown) {
    if (!this.#tokens.has(String(token))) return 'stale';
    if (this.isAddressRefused) return 'address';
    const { isBusy } = this;
    this.isBusy = false;
    return isBusy ? 'busy' : undefined;
  }

  newCode(prefix = '') {
    const code = prefix + randomUUID();
    this.#codes.set(code, this.visitor);
    return code;
  }
  /** What DingTalk's app hands to a page inside it. The consent page's codes are of another kind. */
  appCode() {
    return this.newCode('app-');
  }

  /** The sign-in page, for someone who is signed in to the vendor and has consented. */
  authorize({ searchParams }: URL, parameter = 'code') {
    const [code, back] = [this.newCode(), new URL(searchParams.get('redirect_uri')!)];
    this.authorizeCount++;
    back.search = new URLSearchParams({ [parameter]: code, state: searchParams.get('state')! }).toString();
    return new Response(null, { status: 302, headers: { location: back.href } });
  }
  spend(code: unknown) {
    const id = this.#codes.get(String(code));
    this.#codes.delete(String(code));
    return id;
  }

  seen(id: unknown) {
    return this.people.find((one) => one.id === id && !one.isHidden);
  }
  staffIn(departmentId: unknown) {
    return this.people.filter((one) => String(one.departmentId) === String(departmentId) && !one.isHidden);
  }

  /** A repeat of `key` is the earlier message. */
  deliver(key: string, to: string, title: string, url: string) {
    const earlier = this.messages.find((one) => one.key === key);
    const message = earlier ?? { id: `m${this.messages.length}`, key, to, title, url, isClosed: false };
    if (earlier) this.repeatCount++;
    else this.messages.push(message);
    const { losesReply } = this;
    this.losesReply = false;
    return { message, isRepeat: Boolean(earlier), lost: losesReply && new Response('Bad Gateway', { status: 502 }) };
  }
  close(id: unknown, title?: string) {
    const message = this.messages.find((one) => one.id === id)!;
    Object.assign(message, { isClosed: true, title: title ?? message.title });
  }
  to(id: string) {
    return this.messages.filter((one) => one.to === id);
  }
}
