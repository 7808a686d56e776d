import { and, eq, ne, notInArray } from 'drizzle-orm';
import { donation, getDonationTotalMoney } from '@/domain/finance/donation';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { totalOf } from '@/server/platform/records/read';
import { inScope } from '@/server/platform/records/scope';
import { conflict } from '@/server/platform/refusal';
import { donations } from './tables';

type Donation = Row<typeof donation>;

/** Two equal gifts on one day do happen, so this only warns. */
async function warnOfTwins(
  { tx, caller }: Context,
  { id, incomeDate, donatorName, totalIncomeMoney }: Donation,
): Promise<string[]> {
  if (incomeDate === null || donatorName === null || totalIncomeMoney === null) return [];
  const isTwin = and(
    eq(donations.incomeDate, incomeDate),
    eq(donations.donatorName, donatorName),
    eq(donations.totalIncomeMoney, totalIncomeMoney),
    ne(donations.id, id),
  );
  const twins = await tx
    .select({ code: donations.code })
    .from(donations)
    .where(and(isTwin, notInArray(donations.auditPhase, ['Rejected', 'Voided']), inScope(caller, donationType)))
    .limit(3);
  return twins.length > 0
    ? [`与 ${twins.map(({ code }) => code).join('、')} 的到账日期、捐赠人和金额都相同，请确认不是重复登记`]
    : [];
}

function refuseIfReceiptIssued(_context: Context, rows: Donation[]): void {
  const issued = rows.find(({ receiptStatus }) => receiptStatus === 'Issued');
  if (issued) throw conflict(`${issued.code} 已开具捐赠票据。请先收回票据，把票据状态改为“作废”，再作废这笔捐赠`);
}

export const donationType = recordType(donation, donations, {
  complete: (caller, { before, values }) => ({
    handlerUserId: values.handlerUserId ?? before?.creatorUserId ?? caller.userId,
  }),
  warn: warnOfTwins,
  undoEffect: refuseIfReceiptIssued,
});

export const donationRoutes: Route[] = [
  route(getDonationTotalMoney, needs(donation.permission), (context, query) => totalOf(context, donationType, query)),
];
