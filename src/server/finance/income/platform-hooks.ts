import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import { defineHook } from '@/server/platform/hook';

// A gift may be entered by hand after a platform's bill has brought its refund.

/** For each gift, why it does not fit the refunds that have its serial. */
export const earlyRefundObjections = defineHook<Values<typeof donation>[], (string | undefined)[]>();

/** Files those refunds under the approved gifts' donors and agreements. */
export const adoptEarlyRefunds = defineHook<Values<typeof donation>[]>();
