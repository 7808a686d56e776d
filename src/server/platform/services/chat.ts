import { eq, sql } from 'drizzle-orm';
import { chatApps, FREE_QUOTAS, groupRobot, vendors, type GroupEvent, type Vendor } from '@/domain/chat/apps';
import type { ChatStanding } from '@/domain/chat/calls';
import { chinaDate } from '@/domain/values/dates';
import type { TenantContext } from '../context';
import { defineHook } from '../hook';
import type { Run } from '../schema/approval';
import { chatUses } from '../schema/chat';
import { storedSettings } from './settings';

// What the platform knows of WeCom, DingTalk and Feishu. The chat area fills these hooks, and none of them waits for a vendor.

/** After anything that may open or close one of the run's tasks. */
export const runMoved = defineHook<{ run: Run; event?: GroupEvent }, void, TenantContext>();
export const noticesPosted = defineHook<string[], void, TenantContext>();
/** After something which suggests that another person may hold the user's link, or that they are no colleague now. */
export const linkDoubted = defineHook<{ userId: number; after: Doubt }, void, TenantContext>();
export type Doubt = 'NewPassword' | 'TwoStepEnabled' | 'TwoStepReset' | 'NewPost';

const VENDORS = Object.keys(vendors) as Vendor[];

/** A foundation has one app at most. */
export async function chatSetUp(context: TenantContext): Promise<{ vendor?: Vendor; hasRobot: boolean }> {
  const names = (await storedSettings(context)).map(({ name }) => name);
  const vendor = VENDORS.find((each) => names.includes(chatApps[each].service));
  return { vendor, hasRobot: names.includes(groupRobot.service) };
}

const monthOf = ({ now }: TenantContext): string => chinaDate(now).slice(0, 7);

export async function countUse(context: TenantContext, vendor: Vendor, kind: 'Calls' | 'Posts'): Promise<void> {
  await context.tx
    .insert(chatUses)
    .values({ month: monthOf(context), vendor, kind, count: 1 })
    .onConflictDoUpdate({
      target: [chatUses.tenantId, chatUses.month, chatUses.vendor, chatUses.kind],
      set: { count: sql`${chatUses.count} + 1` },
    });
}

export async function usesOf(context: TenantContext): Promise<ChatStanding['uses']> {
  const rows = await context.tx
    .select()
    .from(chatUses)
    .where(eq(chatUses.month, monthOf(context)))
    .orderBy(chatUses.kind);
  return rows.map(({ vendor, kind, count }) => ({
    label: vendors[vendor] + (kind === 'Calls' ? '消息接口' : '群消息'),
    count,
    quota: FREE_QUOTAS[vendor][kind] ?? null,
  }));
}
