import { and } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import { donations } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { joinDonors, type Refund } from './early-refunds';
import { IS_BILLED_REFUND } from './overlap';

// A gift that is entered by hand has to fit the refunds that a bill brought before it, as a bill's own late gift does.

type Gift = Values<typeof donation>;

const keyOf = ({ bankAccount, bankSerialNo }: Gift | Refund): string => `${bankAccount} ${bankSerialNo}`;
const isGift = ({ totalIncomeMoney, bankSerialNo }: Gift): boolean =>
  bankSerialNo !== null && (totalIncomeMoney ?? 0) > 0;

async function refundsOf({ tx }: Context, gifts: Gift[]): Promise<(gift: Gift) => Refund[]> {
  const serials = gifts.filter(isGift).flatMap(({ bankSerialNo }) => bankSerialNo ?? []);
  if (serials.length === 0) return () => [];
  const refunds = await tx
    .select()
    .from(donations)
    .where(and(isAnyOf(donations.bankSerialNo, serials), IS_BILLED_REFUND));
  const byKey = groupBy(refunds, keyOf);
  return (gift) => (isGift(gift) && byKey.get(keyOf(gift))) || [];
}

function misfitOf(gift: Gift, refunds: Refund[]): string | undefined {
  const [first] = refunds;
  if (!first) return undefined;
  const [money, refunded] = [
    gift.totalIncomeMoney ?? 0,
    -refunds.reduce((sum, one) => sum + (one.totalIncomeMoney ?? 0), 0),
  ];
  const known = `订单 ${gift.bankSerialNo} 已退款 ${formatFen(refunded)}（${first.code}）`;
  if (refunds.some(({ fundId, capitalProperty }) => fundId !== gift.fundId || capitalProperty !== gift.capitalProperty))
    return `${known}，记入的用途与这笔捐赠的不同。请核对用途；退款记错了的，先作废它所在的结算`;
  if (
    refunds.some(
      ({ incomeDate, usableFromDate }) => !usableFromDate && (incomeDate ?? '') < (gift.usableFromDate ?? ''),
    )
  )
    return `${known}，是从已经可用的钱里扣的，而这笔捐赠那时还不可用。请先作废退款所在的结算，补记捐赠后再导入`;
  if (refunded > money) return `${known}，多于这笔捐赠的 ${formatFen(money)}。请填写退款之前的金额`;
  if (refunds.some(({ incomeDate }) => (incomeDate ?? '') < (gift.incomeDate ?? '')))
    return `${known}，捐赠的到账日期不能晚于退款`;
  return gift.receiptStatus === 'Issued' && (gift.receiptMoney ?? money) > money - refunded
    ? `${known}，票据金额不能多于剩下的 ${formatFen(money - refunded)}`
    : undefined;
}

export async function misfitsOf(context: Context, gifts: Gift[]): Promise<(string | undefined)[]> {
  const refundsFor = await refundsOf(context, gifts);
  return gifts.map((gift) => misfitOf(gift, refundsFor(gift)));
}

export async function fileUnderGifts(context: Context, gifts: Gift[]): Promise<void> {
  const refundsFor = await refundsOf(context, gifts);
  const giftOf = new Map(gifts.flatMap((gift) => refundsFor(gift).map((refund) => [refund, gift] as const)));
  await joinDonors(context, [...giftOf.keys()], (refund) => giftOf.get(refund));
}
