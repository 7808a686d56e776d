import { inArray, ne, sql } from 'drizzle-orm';
import { callApplication, ownLink } from '@/domain/calls/application';
import { pathsOf } from '@/domain/pages/page';
import { outOfOrder } from '@/domain/records/read-field';
import { smtp } from '@/domain/services/smtp';
import { applicantOf } from '@/server/organisations/applications';
import { recordType, type Row, type TenantContext } from '@/server/platform/context';
import { storeToken } from '@/server/platform/identity/sign-in';
import { mailTo, notify } from '@/server/platform/notices/notify';
import { settingsOf } from '@/server/platform/services/settings';
import { membersOf } from '@/server/platform/tenancy/members';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { callWithId, type StoredCall } from './standing';
import { callApplications, openCalls } from './tables';

export type Application = Row<typeof callApplication>;

/** Longer than any call. It is ended sooner, by erasure or admission. */
const LINK_SECONDS = 3 * 365 * 86_400;

export const guestToken = (context: TenantContext, userId: number): Promise<string> =>
  storeToken(context, userId, LINK_SECONDS);

/** The user behind an application whose organisation is no partner. */
export const guestOf = (context: TenantContext, { ownerUnitId }: Application): Promise<number | undefined> =>
  applicantOf(context, ownerUnitId ?? 0);

/**
 * A partner hears in its portal. Others get a mail with a fresh link, and without mail read the same on their page.
 * Nobody has confirmed that address, so the mail holds none of the applicant's own words.
 */
export async function tell(context: TenantContext, call: StoredCall, row: Application, cause: string): Promise<void> {
  const values = { foundation: await foundationName(context), title: call.displayName, code: row.code ?? '', cause };
  const guestId = await guestOf(context, row);
  if (guestId === undefined) {
    const link = pathsOf(callApplication).detail.replace(':id', row.id);
    await notify(context, 'CallNews', { userIds: await membersOf(context, row.ownerUnitId ?? 0), values, link });
  } else if (row.contactEmailAddress && (await settingsOf(context, smtp)))
    await mailTo(context, 'CallNews', row.contactEmailAddress, {
      values,
      link: ownLink(await guestToken(context, guestId)),
    });
}

const LIVE_CALLS = sql`(select id from ${openCalls} where status in ('Open', 'Screening', 'Scoring'))`;

export const callApplicationType = recordType(callApplication, callApplications, {
  validate: (values) => outOfOrder(callApplication, values, 'startDate', 'endDate'),
  shownTo: ({ isStaff }) => (isStaff ? ne(callApplications.status, 'Draft') : undefined),
  filters: { isLive: (isWanted) => (isWanted ? inArray(callApplications.openCallId, LIVE_CALLS) : undefined) },
  guests: {
    officerOf: async (context, { openCallId }) => (await callWithId(context, openCallId)).creatorUserId,
    tellOfMessage: async (context, row) =>
      tell(context, await callWithId(context, row.openCallId), row, '下有基金会的新留言，请打开查看。'),
  },
});
