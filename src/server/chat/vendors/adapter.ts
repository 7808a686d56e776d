import { setTimeout as pause } from 'node:timers/promises';
import { MAX_DEPARTMENTS, MAX_MEMBERS } from '@/domain/chat/calls';
import { conflict, Refusal } from '@/server/platform/refusal';
import type { Fence } from '@/server/platform/services/network';
import { sha256 } from '@/server/platform/vault';

export interface AppAccount {
  tenantId: number;
  fence: Fence;
  appId: string;
  secret: string;
  agentId?: string;
  corpId?: string;
  apiBase: string | null;
  signInBase: string | null;
}

export interface Person {
  memberId: string;
  staffId: string | null;
}

export interface Card {
  /** The same at each try. */
  id: string;
  title: string;
  text: string;
  url: string;
  /** A task is closed later. `fromId` is whoever asks for it, if they are linked. */
  task?: { fromId?: string };
}

export interface Member extends Person {
  name: string;
  mobile?: string;
  departmentIds: string[];
  hasLeft: boolean;
}

/** Without the company itself, which is no department here. */
export interface Book {
  departments: { id: string; name: string; parentId: string; leaderId?: string }[];
  members: Member[];
}

export interface ChatApp {
  signInAddress: (redirectUri: string, state: string, userAgent: string) => string;
  /** Spends the code. Undefined for someone who is not of the foundation's staff. */
  personOf: (code: string, redirectUri: string) => Promise<Person | undefined>;
  /** Where the vendor's page would ask for consent, a page of ours gets a code from the app around it. */
  inApp?: {
    /** Undefined outside the app. */
    pathFor: (state: string, userAgent: string) => string | undefined;
    personOf: (code: string) => Promise<Person>;
  };
  /** Safe to repeat. Returns what `close` needs. */
  send: (to: Person, card: Card) => Promise<string>;
  close: (reference: string, outcome: Card) => Promise<unknown>;
  /** A call that needs the secret, a trusted address and the address book's permission. */
  check: () => Promise<unknown>;
  readBook: () => Promise<Book>;
  /** True only where the vendor says so. Being out of the app's sight is not leaving. */
  hasLeft: (person: Person) => Promise<boolean>;
}

export interface Robot {
  fence: Fence;
  webhook: string;
  signSecret: string | null;
}

export interface Post {
  id: string;
  title: string;
  lines: string[];
  now: Date;
}

export interface Adapter {
  appOf: (account: AppAccount) => ChatApp;
  post: (robot: Robot, post: Post) => Promise<void>;
}

/** `Setup` and `Recipient` last until somebody acts. `Moot` is a message that can no longer be changed. */
export type FailureKind = 'StaleToken' | 'Busy' | 'Setup' | 'Recipient' | 'BadCode' | 'Moot' | 'Unknown';

export class ChatFailure extends Refusal {
  constructor(
    readonly kind: FailureKind,
    readonly code: string,
    message: string,
  ) {
    super(409, message);
  }
}

export const isFailure = (error: unknown, ...kinds: FailureKind[]): error is ChatFailure =>
  error instanceof ChatFailure && kinds.includes(error.kind);

/** For `catch`: these kinds are an answer, and anything else is thrown on. */
export const unless =
  (...kinds: FailureKind[]) =>
  (error: unknown): undefined => {
    if (!isFailure(error, ...kinds)) throw error;
    return undefined;
  };

export type Meanings = [kind: FailureKind, words: string, ...codes: (string | number)[]][];

export function failureOf(vendor: string, meanings: Meanings, code: string, said: string): ChatFailure {
  const [kind, words] = meanings.find(([, , ...codes]) => codes.map(String).includes(code)) ?? [
    'Unknown',
    '拒绝了请求',
  ];
  return new ChatFailure(kind, code, `${vendor}${words}（${code}）${said}`);
}

const EARLY_MS = 300_000;
const BUSY_MS = 1000;
const tokens = new Map<string, { token: string; expiry: number }>();

/** Runs calls with the app's token, which is renewed once if it is refused. A busy vendor is asked once more. */
export function withTokenOf(
  { tenantId, appId, secret, apiBase }: AppAccount,
  renew: () => Promise<{ token: string; seconds: number }>,
): <Result>(work: (token: string) => Promise<Result>) => Promise<Result> {
  const key = sha256(JSON.stringify([tenantId, appId, secret, apiBase]));
  async function current(): Promise<string> {
    const known = tokens.get(key);
    if (known && known.expiry > Date.now()) return known.token;
    const { token, seconds } = await renew();
    tokens.set(key, { token, expiry: Date.now() + seconds * 1000 - EARLY_MS });
    return token;
  }
  return async (work) => {
    const token = await current();
    try {
      return await work(token);
    } catch (error) {
      if (isFailure(error, 'StaleToken')) tokens.delete(key);
      else if (isFailure(error, 'Busy')) await pause(BUSY_MS);
      else throw error;
      return work(await current());
    }
  };
}

export function cutToBytes(text: string, most: number): string {
  if (Buffer.byteLength(text) <= most) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(most - Buffer.byteLength('…')));
  return `${text.slice(0, read)}…`;
}

/** All three read tags and mentions in what they are sent, and none documents an escape for every place. */
export const inert = (text: string): string => text.replaceAll('<', '＜').replaceAll('>', '＞').replaceAll('@', '＠');

/** Also ends a listing whose pages never do. */
export function refuseIfTooLarge({ departments, members }: { departments: unknown[]; members: unknown[] }): void {
  if (departments.length > MAX_DEPARTMENTS || members.length > MAX_MEMBERS * 3)
    throw conflict(`通讯录太大：最多 ${MAX_DEPARTMENTS} 个部门、${MAX_MEMBERS} 人。请缩小应用的可见范围`);
}
