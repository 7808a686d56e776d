import { and, desc, eq, inArray, isNull, lt, min, ne, not, sql } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import { formatFen, sumOf } from '@/domain/values/money';
import { lockBooks, total } from '@/server/finance/books/ledger';
import { donations, entries, receiptGifts } from '@/server/finance/tables';
import { RESERVING } from '@/server/office/stock';
import type { Change, Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { conflict, invalidField } from '@/server/platform/refusal';
import { donorsNamed } from './donors';
import { loadAgreements, type AgreementOf } from './under-agreement';

// A return is a gift below zero. A donor gets back no more than they gave, and holds receipts for no more than is left.

type Gift = Values<typeof donation> & { id?: string };
type Counted = Omit<Gift, 'goods' | 'voidedReceipts'>;

/** Of one donor's money, not their goods. */
interface Standing {
  net: number;
  receipted: number;
  /** What came and went on each day. */
  days: Map<string, number>;
  /** The part of `net` in each restricted fund. */
  restricted: Map<string | null, number>;
  /** The part of `net` in each fund under each agreement, or under none. */
  parts: Map<string, number>;
  /** All of it, for the days from which it may be used. */
  tallies: Tally[];
  agreementOf: AgreementOf;
}
type Placed = Pick<Counted, 'capitalProperty' | 'fundId' | 'agreementNo'>;
type Tally = Placed & Pick<Counted, 'usableFromDate'> & { money: number; receipted: number; date: string | null };

const newStanding = (agreementOf: AgreementOf = () => undefined): Standing => ({
  net: 0,
  receipted: 0,
  days: new Map(),
  restricted: new Map(),
  parts: new Map(),
  tallies: [],
  agreementOf,
});
const fundOf = ({ capitalProperty, fundId }: Placed): string => `${capitalProperty === 'Finite' && fundId}`;
const partOf = ({ agreementOf }: Standing, gift: Placed): string =>
  `${fundOf(gift)} ${agreementOf(gift)?.agreementNo ?? ''}`;
const inPartOf = (standing: Standing, gift: Placed): number => standing.parts.get(partOf(standing, gift)) ?? 0;
/** What the donor has left in the gift's own fund. */
const inFundOf = ({ net, restricted }: Standing, { capitalProperty, fundId }: Counted): number =>
  capitalProperty === 'Finite'
    ? (restricted.get(fundId) ?? 0)
    : [...restricted.values()].reduce((rest, money) => rest - money, net);

/** The day from which money may be used, if that is still ahead on the day of `gift`. */
const termOf = ({ usableFromDate }: Pick<Counted, 'usableFromDate'>, gift: Counted): string | null =>
  usableFromDate && usableFromDate > (gift.incomeDate ?? '') ? usableFromDate : null;
/** What the donor has left in the gift's fund that becomes usable when it does. */
const inTermOf = ({ tallies }: Standing, gift: Counted): number =>
  sumOf(tallies.filter((one) => fundOf(one) === fundOf(gift) && termOf(one, gift) === termOf(gift, gift)));

/** The least that the donor had given on that day or any later one. */
function leastFrom({ net, days }: Standing, date: string): number {
  let [left, least] = [net, net];
  for (const [day, money] of [...days].toSorted(([a], [b]) => b.localeCompare(a)))
    if (day > date) least = Math.min(least, (left -= money));
  return least;
}

const counts = ({ incomeType, earlierGiftDate }: Counted): boolean => incomeType !== 'Material' && !earlierGiftDate;
const COUNTS = and(ne(donations.incomeType, 'Material'), isNull(donations.earlierGiftDate));
const isReturn = ({ totalIncomeMoney }: Counted): boolean => (totalIncomeMoney ?? 0) < 0;

function count(standing: Standing, tally: Tally): void {
  const { money, receipted, date, capitalProperty, fundId } = tally;
  standing.parts.set(partOf(standing, tally), inPartOf(standing, tally) + money);
  standing.tallies.push(tally);
  standing.net += money;
  standing.receipted += receipted;
  standing.days.set(date ?? '', (standing.days.get(date ?? '') ?? 0) + money);
  if (capitalProperty === 'Finite') standing.restricted.set(fundId, (standing.restricted.get(fundId) ?? 0) + money);
}

function add(standing: Standing, gift: Counted): void {
  const [money, isGift] = [gift.totalIncomeMoney ?? 0, !isReturn(gift)];
  const receipted = isGift && gift.receiptStatus === 'Issued' ? (gift.receiptMoney ?? money) : 0;
  count(standing, { ...gift, money, receipted, date: gift.incomeDate });
}

/** Finds where the donors of `asked` stand by their approved gifts and pending returns, apart from `apart`. */
async function standingsOf(
  context: Context,
  asked: Counted[],
  apart: Gift[],
): Promise<(gift: Counted) => Standing | undefined> {
  const { tx } = context;
  const isOther = and(
    COUNTS,
    not(
      isAnyOf(
        donations.id,
        apart.flatMap(({ id }) => id ?? []),
      ),
    ),
  );
  const { totalIncomeMoney: money, donatorId, capitalProperty, fundId, agreementNo, usableFromDate } = donations;
  const pending = await tx
    .select()
    .from(donations)
    .where(and(inArray(donations.auditPhase, RESERVING), lt(money, 0), isOther));
  const named = await donorsNamed(context, [
    ...new Set([...apart, ...pending].flatMap((gift) => gift.donatorName ?? [])),
  ]);
  const idOf = (gift: Counted): string | undefined => gift.donatorId ?? named.get(gift.donatorName ?? '');
  const keyOf = (gift: Counted): string | null => idOf(gift) ?? gift.donatorName;
  const approved = await tx
    .select({
      donatorId,
      capitalProperty,
      fundId,
      agreementNo,
      usableFromDate,
      money: total(money),
      date: donations.incomeDate,
      // A receipt that waits in a batch may have been issued already.
      receipted: total(
        sql`coalesce(${receiptGifts.money}, ${donations.receiptMoney}, ${money})`,
        sql`${donations.receiptStatus} = 'Issued' and ${money} > 0 or ${receiptGifts.money} is not null`,
      ),
    })
    .from(donations)
    .leftJoin(receiptGifts, eq(receiptGifts.donationId, donations.id))
    .where(
      and(
        isAnyOf(
          donatorId,
          asked.flatMap((gift) => idOf(gift) ?? []),
        ),
        eq(donations.isApproved, true),
        isOther,
      ),
    )
    .groupBy(donatorId, capitalProperty, fundId, agreementNo, usableFromDate, donations.incomeDate);
  const agreementOf = await loadAgreements(context);
  const standings = new Map(asked.map((gift) => [keyOf(gift), newStanding(agreementOf)]));
  for (const tally of approved) count(standings.get(tally.donatorId) ?? newStanding(), tally);
  const standingOf = (gift: Counted): Standing | undefined => standings.get(keyOf(gift));
  for (const gift of pending) add(standingOf(gift) ?? newStanding(), gift);
  return standingOf;
}

async function firstDayOfBooks({ tx }: Context): Promise<string | null> {
  const { date } = only(
    await tx
      .select({ date: min(entries.date) })
      .from(entries)
      .where(eq(entries.place, 'Account')),
  );
  return date;
}

/** For each gift, why it cannot be returned. The gifts among them that `willStand` count for the returns. */
export async function returnObjections(
  context: Context,
  gifts: Gift[],
  willStand: (index: number) => boolean,
): Promise<(string | undefined)[]> {
  const returns = gifts.filter(isReturn);
  if (returns.length === 0) return [];
  const [standingOf, firstDay] = [await standingsOf(context, returns, gifts), await firstDayOfBooks(context)];
  for (const gift of gifts.filter((one, index) => counts(one) && !isReturn(one) && willStand(index))) {
    const standing = standingOf(gift);
    if (standing) add(standing, gift);
  }
  return gifts.map((gift) => {
    const [standing, money] = [standingOf(gift), -(gift.totalIncomeMoney ?? 0)];
    if (!standing || !isReturn(gift)) return undefined;
    if (gift.incomeType === 'Material') return '物资不能用负数退还。还没有入库的请作废原捐赠，已经入库的请填写出库单';
    if (gift.receiptStatus === 'Issued') return '退还不开具捐赠票据，请清空票据号码';
    if (gift.earlierGiftDate)
      return firstDay && gift.earlierGiftDate >= firstDay
        ? `本系统从 ${firstDay} 起记账，${gift.earlierGiftDate} 的捐赠应当在账上。请先补记那笔捐赠，并清空“原捐赠日期”`
        : undefined;
    const [{ net, receipted }, inFund] = [standing, inFundOf(standing, gift)];
    if (money > net)
      return `“${gift.donatorName}”的捐款减去退还只有 ${formatFen(Math.max(net, 0))}，不能退还 ${formatFen(money)}。退还的是记账之前的捐赠，请填写“原捐赠日期”`;
    if (money > inFund)
      return `“${gift.donatorName}”捐给${gift.capitalProperty === 'Finite' ? '这项' : '非'}限定性资金的只剩 ${formatFen(Math.max(inFund, 0))}，不能从中退还 ${formatFen(money)}。请选择原捐赠的用途`;
    const [inPart, signed] = [inPartOf(standing, gift), standing.agreementOf(gift)];
    if (money > inPart)
      return `“${gift.donatorName}”${signed ? `按协议 ${signed.agreementNo} ` : '在协议之外'}捐给这项资金的只剩 ${formatFen(Math.max(inPart, 0))}，不能从中退还 ${formatFen(money)}。请填写原捐赠的协议号${signed ? '，没有的请留空' : ''}`;
    const [inTerm, term] = [inTermOf(standing, gift), termOf(gift, gift)];
    if (money > inTerm)
      return `“${gift.donatorName}”捐给这项资金的钱，${term ? `从 ${term} 起可用` : '已经可用'}的只剩 ${formatFen(Math.max(inTerm, 0))}，不能从中退还 ${formatFen(money)}。请填写与原捐赠相同的“可用起始日”`;
    const byThen = leastFrom(standing, gift.incomeDate ?? '9');
    if (money > byThen)
      return `退还不能早于捐款：“${gift.donatorName}”在 ${gift.incomeDate} 可退的只有 ${formatFen(Math.max(byThen, 0))}`;
    if (receipted > net - money)
      return `“${gift.donatorName}”持有 ${formatFen(receipted)} 的捐赠票据，退还之后捐款只剩 ${formatFen(net - money)}。请先收回并作废票据`;
    add(standing, gift);
    return undefined;
  });
}

/** The released version approved a return with no gift behind it, which is not to be blamed on the `gifts` that came later. */
function refuseIfOutrun(standing: Standing, gifts: Counted[]): void {
  const whole = { ...standing, days: new Map(standing.days), restricted: new Map(), parts: new Map(), tallies: [] };
  for (const gift of gifts) add(whole, gift);
  if (leastFrom(whole, '') < 0)
    throw conflict(
      `“${gifts[0]?.donatorName}”有一笔退还早于或多于账上的捐款。退还的是记账之前的捐赠，请作废那笔退还，填上“原捐赠日期”重新登记；原捐赠记在别的名字下，请合并捐赠人档案`,
    );
}

export async function refuseReceiptOverNet(context: Context, gift: Gift): Promise<void> {
  if (!counts(gift)) return;
  await lockBooks(context);
  const standing = (await standingsOf(context, [gift], [gift]))(gift) ?? newStanding();
  const room = standing.net + (gift.totalIncomeMoney ?? 0) - standing.receipted;
  if (room > 0 && (gift.receiptMoney ?? gift.totalIncomeMoney ?? 0) <= room) return;
  refuseIfOutrun(standing, [gift]);
  if (room <= 0) throw conflict(`“${gift.donatorName}”的这笔捐款已经退还，不能开票`);
  throw invalidField(
    'receiptMoney',
    `“${gift.donatorName}”有退还，最多还能开票 ${formatFen(room)}。请填写票据上的金额`,
  );
}

/** When gifts are voided or leave their donor: what the donor got back, and their receipts, must still have gifts behind them. */
export async function refuseIfReturned(context: Context, taken: Row<typeof donation>[]): Promise<void> {
  const gifts = taken.filter((gift) => counts(gift) && !isReturn(gift));
  const standingOf = await standingsOf(context, gifts, gifts);
  for (const gift of gifts) {
    const standing = standingOf(gift) ?? newStanding();
    const left = [
      inFundOf(standing, gift),
      inPartOf(standing, gift),
      termOf(gift, gift) ? inTermOf(standing, gift) : 0,
    ];
    if (standing.net >= standing.receipted && Math.min(...left) >= 0) continue;
    refuseIfOutrun(
      standing,
      gifts.filter((one) => standingOf(one) === standing),
    );
    throw conflict(`${gift.code} 已经退还给“${gift.donatorName}”，请先撤回或作废退还的记录`);
  }
}

/** An approved return may be filed under another donor or agreement that has gifts behind it. */
export async function checkMove(context: Context, { before, values, changed }: Change<typeof donation>): Promise<void> {
  const isRefiled = changed.has('donatorId');
  if (!before?.isApproved || !(isRefiled || (changed.has('agreementNo') && values.donatorId))) return;
  if (!values.donatorId) throw invalidField('donatorId', '已通过的捐赠须归入一个捐赠人档案');
  await lockBooks(context);
  const [objection] = await returnObjections(context, [{ ...values, id: before.id }].filter(counts), () => true);
  if (objection)
    throw conflict(
      `${isRefiled ? '这笔退还不能归入所选的捐赠人档案' : `退还 ${before.code} 的协议号不能这样改`}：${objection}`,
    );
}

/** A donor's latest returns that their fund bears, but not the gifts with the same agreement, or with none. */
export async function strandedReturns(context: Context, donorId: string): Promise<(typeof donations.$inferSelect)[]> {
  const isTheirs = and(eq(donations.donatorId, donorId), eq(donations.isApproved, true), COUNTS);
  const returns = await context.tx
    .select()
    .from(donations)
    .where(and(isTheirs, lt(donations.totalIncomeMoney, 0)))
    .orderBy(desc(donations.id));
  const standing = returns[0] && (await standingsOf(context, [returns[0]], []))(returns[0]);
  return returns.filter((one) => {
    if (!standing || inPartOf(standing, one) >= 0 || inFundOf(standing, one) < 0) return false;
    standing.parts.set(partOf(standing, one), inPartOf(standing, one) - (one.totalIncomeMoney ?? 0));
    return true;
  });
}

export const warnOfReturn = ({ earlierGiftDate }: Gift): string[] =>
  earlierGiftDate ? [`退还的是 ${earlierGiftDate} 的捐赠，早于本系统的账目，系统无法核对。请查看原始凭证`] : [];
