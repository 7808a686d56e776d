import type { SQL } from 'drizzle-orm';
import type { Reach } from '@/domain/projects/reach';
import type { TenantContext } from '@/server/platform/context';
import { defineHook } from '@/server/platform/hook';

// Whom projects have reached, which the register of beneficiaries knows. Both take the projects' ids.

export const reachOf = defineHook<string[], (projectId: string) => Reach, TenantContext>();
/** Someone who is in two of the projects counts once. */
export const totalReachOf = defineHook<string[] | SQL, Reach>();

/** The names of beneficiaries, of any project or none, and of their guardians and payees, that may stand in a text. */
export const beneficiariesNamedIn = defineHook<string, string[], TenantContext>();
