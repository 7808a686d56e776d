import { and, eq, type SQL } from 'drizzle-orm';
import { chatApps, vendors, type Vendor } from '@/domain/chat/apps';
import { CHAT_SERVICE } from '@/domain/chat/calls';
import { CHAT_CALLBACK_PATH, VIA_CHAT } from '@/domain/identity/sign-in';
import { CHAT_PATH, type SettingsGroup } from '@/domain/services/settings';
import type { Runtime, TenantContext } from '@/server/platform/context';
import { announce } from '@/server/platform/http/live-events';
import { postToInbox } from '@/server/platform/notices/inbox';
import { conflict, Refusal } from '@/server/platform/refusal';
import { chatLinks } from '@/server/platform/schema/chat';
import { chatSetUp } from '@/server/platform/services/chat';
import { noteProblem, type Failure } from '@/server/platform/services/problems';
import { requireAccount } from '@/server/platform/services/settings';
import { administratorIds } from '@/server/platform/tenancy/administrators';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { isFailure, type Adapter, type AppAccount, type ChatApp } from './vendors/adapter';
import { dingtalk } from './vendors/dingtalk';
import { feishu } from './vendors/feishu';
import { wecom } from './vendors/wecom';

export const ADAPTERS: Record<Vendor, Adapter> = { Wecom: wecom, Dingtalk: dingtalk, Feishu: feishu };

/** A foundation's app. Call `api` outside any transaction. */
export interface App {
  vendor: Vendor;
  label: string;
  group: SettingsGroup;
  /** What its links and messages are stored under. */
  key: string;
  api: ChatApp;
}

export async function appOf(context: TenantContext): Promise<App | undefined> {
  const { vendor } = await chatSetUp(context);
  if (!vendor) return undefined;
  const group: SettingsGroup = chatApps[vendor];
  const account = { ...(await requireAccount(context, group)), tenantId: context.tenantId } as AppAccount;
  return {
    vendor,
    group,
    label: vendors[vendor],
    key: `${vendor}:${account.appId}`,
    api: ADAPTERS[vendor].appOf(account),
  };
}

export async function requireApp(context: TenantContext): Promise<App> {
  const app = await appOf(context);
  if (!app) throw conflict('还没有设置企业微信、钉钉或飞书的应用，请管理员先设置');
  return app;
}

export const isLinkOf = ({ key }: App, userId: number): SQL | undefined =>
  and(eq(chatLinks.app, key), eq(chatLinks.userId, userId));

export const callbackOf = ({ settings }: Runtime): string => settings.publicUrl + CHAT_CALLBACK_PATH;

/** It holds no credential, only the way to sign in. Its mark keeps a vendor from dropping it as a repeat of another. */
export function addressOf(
  { runtime, tenantId }: Pick<TenantContext, 'runtime' | 'tenantId'>,
  path: string,
  id: string,
): string {
  const url = new URL(path, runtime.settings.publicUrl);
  url.searchParams.set(VIA_CHAT, `${tenantId}.${id.slice(-8)}`);
  return url.href;
}

export const announceChat = async (context: TenantContext): Promise<void> =>
  announce(context, { change: { event: 'dataUpdated', service: CHAT_SERVICE }, unitId: await homeUnitId(context) });

/** Shows a vendor's refusal beside the settings, and tells the administrators once. Any other error is a fault of ours. */
export async function noteFailure(
  context: TenantContext,
  group: SettingsGroup,
  error: unknown,
  recipient?: { id: string; name: string },
): Promise<void> {
  if (!(error instanceof Refusal)) throw error;
  const concerned = isFailure(error, 'Recipient') ? recipient : undefined;
  const message = concerned ? `发给${concerned.name}时，${error.message}` : error.message;
  const isLasting = isFailure(error, 'Setup', 'Recipient');
  await reportProblem(context, group, { message, isLasting, recipient: concerned?.id });
}

export async function reportProblem(context: TenantContext, group: SettingsGroup, failure: Failure): Promise<void> {
  if (!(await noteProblem(context, group, failure))) return;
  const userIds = await administratorIds(context);
  await postToInbox(context, 'ChatTrouble', { userIds, values: { cause: failure.message }, link: CHAT_PATH });
}
