import type { Declaration } from '../records/declaration';

export const MESSAGES_PATH = '/messages';

/** It names no record, so it still leads to the message after that has moved. */
export const messageLink = (id: string): string => `${MESSAGES_PATH}?message=${id}`;

/** A partner has no conversation on what every partner is shown, such as a training or a series. */
export function isDiscussed(record: Declaration, byStaff: boolean): boolean {
  if (record.withoutDiscussion || record.withoutStandardCalls) return false;
  return byStaff || !record.tenantWide || record.addressedTo !== undefined;
}
