import { and, eq, gt, ne, not, notInArray, sql } from 'drizzle-orm';
import { donation, getDonationTotalMoney } from '@/domain/finance/donation';
import { callsOf } from '@/domain/records/calls';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { formatFen } from '@/domain/values/money';
import { LIVE } from '@/server/finance/books/budget';
import { futureObjection, lockBooks } from '@/server/finance/books/ledger';
import { accountAndFundFills, namedInIncome } from '@/server/finance/books/named-in-import';
import { amongAwaited } from '@/server/finance/goods/awaited';
import { draftDonatedGoods, dropDonatedGoods } from '@/server/finance/goods/goods';
import { donatedGoodsLines, donations } from '@/server/finance/tables';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { totalOf } from '@/server/platform/records/list';
import { lookUp } from '@/server/platform/records/read';
import { inScope } from '@/server/platform/records/scope';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { briefOnDonor, refuseNameOnErased, registerDonors } from './donors';
import {
  admitIncome,
  bookIncome,
  checkSerial,
  fundErrors,
  incomeObjections,
  lockIncome,
  unbookIncome,
  warnOfIncome,
} from './income';
import { adoptEarlyRefunds, earlyRefundObjections } from './platform-hooks';
import { AWAITS_RECEIPT } from './receipt-queue';
import {
  checkReceipt,
  completeReceipt,
  noteVoidedReceipt,
  receiptErrors,
  refuseUsedReceipts,
  refuseIfInBatch,
  voidedReceiptsOf,
  VOIDED_RECEIPTS,
} from './receipts';
import { checkMove, refuseIfReturned, returnObjections, strandedReturns, warnOfReturn } from './returns';
import { agreementObjections, hasNumber, warnOfNumber } from './under-agreement';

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

function returnErrors({ earlierGiftDate, incomeDate, totalIncomeMoney }: Values<typeof donation>): FieldError[] {
  if (!earlierGiftDate) return [];
  const field = 'earlierGiftDate';
  if ((totalIncomeMoney ?? 0) > 0) return [{ field, message: '只有退还（金额为负数）才填写原捐赠日期' }];
  return incomeDate && earlierGiftDate > incomeDate ? [{ field, message: '原捐赠日期不能晚于退还的日期' }] : [];
}

const goodsObjection = ({ incomeType, goods }: Values<typeof donation>): string | undefined =>
  incomeType === 'Material' && !goods?.length ? '物资捐赠须填写物资的品名、数量和单价' : undefined;

function goodsErrors({ incomeType, goods, totalIncomeMoney }: Values<typeof donation>): FieldError[] {
  if (!goods?.length || totalIncomeMoney === null) return [];
  if (incomeType !== 'Material') return [{ field: 'goods', message: '收入方式是“物资”时才填写物资' }];
  const worth = goods.reduce((sum, { quantity, unitPrice }) => sum + quantity * unitPrice, 0);
  const message = `物资合计 ${formatFen(worth)}，与金额 ${formatFen(totalIncomeMoney)} 不一致`;
  return worth === totalIncomeMoney ? [] : [{ field: 'goods', message }];
}

function refuseIfReceiptIssued(rows: Donation[]): void {
  const issued = rows.find(({ receiptStatus }) => receiptStatus === 'Issued');
  if (issued) throw conflict(`${issued.code} 已开具捐赠票据。请先收回并作废票据，再作废这笔捐赠`);
}

/** For a number or a donor that is written on a gift after its submission. */
async function checkAgreement(context: Context, { before, values, changed }: Change<typeof donation>): Promise<void> {
  const field = (['agreementNo', 'donatorId'] as const).find((name) => changed.has(name));
  if (!field || !values.agreementNo || !LIVE.some((phase) => phase === before?.auditPhase)) return;
  await lockBooks(context);
  const [objection] = await agreementObjections(context, [values], before?.isApproved);
  if (objection) throw invalidField(field, objection);
}

/** For a serial that is written on a gift after its approval. */
async function checkRefunds(context: Context, { before, values, changed }: Change<typeof donation>): Promise<void> {
  if (!before?.isApproved || !changed.has('bankSerialNo')) return;
  const [objection] = await earlyRefundObjections(context, [values]);
  if (objection) throw invalidField('bankSerialNo', objection);
}

/** A platform's refund stands under its gift's donor and agreement, and moves when that does. */
async function refuseLeavingGift(
  { tx }: Context,
  { before, values, changed, authority }: Change<typeof donation>,
): Promise<void> {
  const fields = (['donatorId', 'agreementNo'] as const).filter((name) => changed.has(name));
  const isRefund = before?.settlementId && (values.totalIncomeMoney ?? 0) < 0;
  if (!isRefund || fields.length === 0 || authority === 'effect') return;
  const gifts = await tx
    .select()
    .from(donations)
    .where(
      and(
        eq(donations.bankSerialNo, values.bankSerialNo ?? ''),
        eq(donations.bankAccount, values.bankAccount ?? ''),
        eq(donations.isApproved, true),
        gt(donations.totalIncomeMoney, 0),
      ),
    );
  const field = fields.find((name) => gifts.length > 0 && gifts.every((gift) => gift[name] !== values[name]));
  if (field) throw invalidField(field, `这是 ${gifts[0]?.code} 的退款，请改那笔捐赠，退款会随它一起改`);
}

/** What a gift leaves behind at its former donor is checked once its own refunds have come along. */
async function takeRefundsAlong(context: Context, { before, values, changed }: Change<typeof donation>): Promise<void> {
  if (!before?.isApproved) return;
  if ((['bankSerialNo', 'donatorId', 'agreementNo'] as const).some((name) => changed.has(name)))
    await adoptEarlyRefunds(context, [values]);
  if (changed.has('donatorId') && before.donatorId) await refuseIfReturned(context, [before]);
}

/** A gift that gets another number takes along the returns which nothing else would stand behind. */
async function renumberReturns(context: Context, { before, values, changed }: Change<typeof donation>): Promise<void> {
  const { donatorId, agreementNo, totalIncomeMoney } = values;
  if (!before?.isApproved || !changed.has('agreementNo') || !donatorId || (totalIncomeMoney ?? 0) < 0) return;
  for (const { id } of await strandedReturns(context, donatorId))
    await records(context, donationType, 'effect').update(id, { agreementNo });
}

export const donationType = recordType(donation, donations, {
  complete: (caller, { before, values }) => ({
    handlerUserId: values.handlerUserId ?? before?.creatorUserId ?? caller.userId,
    ...completeReceipt({ before, values }),
  }),
  validate: (values) => [
    ...fundErrors(values),
    ...goodsErrors(values),
    ...returnErrors(values),
    ...receiptErrors(values),
  ],
  namedInImport: namedInIncome,
  importFills: accountAndFundFills,
  async check(context, change) {
    if (change.before?.settlementId && change.changed.has('bankSerialNo'))
      throw invalidField('bankSerialNo', '来自平台结算的捐赠，流水号是账单上的订单号，不能修改');
    await refuseNameOnErased(context, change);
    await checkSerial(context, change, change.values.donatorName);
    await checkRefunds(context, change);
    await refuseLeavingGift(context, change);
    await checkReceipt(context, change);
    await checkAgreement(context, change);
    await checkMove(context, change);
  },
  async afterWrite(context, change) {
    await noteVoidedReceipt(context, change);
    await takeRefundsAlong(context, change);
    await renumberReturns(context, change);
  },
  expand: voidedReceiptsOf,
  expandInSql: { voidedReceipts: VOIDED_RECEIPTS },
  filters: {
    awaitsReceipt: (wanted) => (wanted ? AWAITS_RECEIPT : not(AWAITS_RECEIPT)),
    agreementNo: (text) => hasNumber(donations.agreementNo, text),
  },
  pickable: and(eq(donations.isApproved, true), eq(donations.incomeType, 'Material')),
  pickableAmong: amongAwaited(donations.id),
  warn: async (context, row) => [
    ...(await warnOfTwins(context, row)),
    ...(await warnOfIncome(context, row)),
    ...(await warnOfNumber(context, row)),
    ...warnOfReturn(row),
  ],
  brief: briefOnDonor,
  lock: lockIncome,
  async objections(context, rows) {
    const [shared, refunded] = await Promise.all([
      incomeObjections(context, rows, ({ donatorName }) => donatorName),
      earlyRefundObjections(context, rows),
    ]);
    const misplaced = await agreementObjections(context, rows);
    const own = rows.map(
      (row, index) =>
        shared[index] ??
        refunded[index] ??
        misplaced[index] ??
        goodsObjection(row) ??
        futureObjection(context, row.receiptDate),
    );
    const returns = await returnObjections(context, rows, (index) => own[index] === undefined);
    return own.map((objection, index) => returns[index] ?? objection);
  },
  async admit(context, rows) {
    const named = await admitIncome(context, rows);
    await refuseUsedReceipts(context, rows);
    return named;
  },
  link: registerDonors,
  async applyEffect(context, rows) {
    await bookIncome(context, donation, rows, ({ donatorName, remark }) => ({
      kind: 'Donation',
      counterparty: donatorName,
      summary: remark,
    }));
    await draftDonatedGoods(context, rows);
    await adoptEarlyRefunds(context, rows);
  },
  async undoEffect(context, rows) {
    const settled = rows.find(({ settlementId }) => settlementId);
    if (settled)
      throw conflict(`${settled.code} 来自平台结算，不能单独作废。账单有误请作废整张结算，退款会随以后的账单入账`);
    await refuseIfInBatch(context, rows);
    refuseIfReceiptIssued(rows);
    await dropDonatedGoods(context, rows);
    await unbookIncome(context, rows);
    await refuseIfReturned(context, rows);
  },
});

export const donationRoutes: Route[] = [
  // Gifts of goods, for whoever books them into stock.
  route(callsOf(donation).lookup, needs('Pages.InventoryIn'), async (context, query) => {
    const mayRead = context.caller.permissions.has(donation.permission);
    const goods = sql`(select string_agg(line.goods, '、') from ${donatedGoodsLines} line where line.parent_id = donations.id)`;
    const shown = sql`concat_ws(' ', ${donations.code}, ${donations.incomeDate}, ${mayRead ? donations.donatorName : sql`null`}, ${goods})`;
    return { items: await lookUp(context, donationType, { ...query, onlyPickable: true }, shown) };
  }),
  route(getDonationTotalMoney, needs(donation.permission), (context, query) => totalOf(context, donationType, query)),
];
