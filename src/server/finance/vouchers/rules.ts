import { CASH_SUBJECTS, netAssetsOf, type CashFlow, type Subject, type VoucherKind } from '@/domain/finance/chart';
import { expenseTypes, incomeCategories, type ExpenseType } from '@/domain/finance/enums';
import type { Facts, Paid, Posted } from './facts';
import type { Leg } from './write';

// An entry says where an asset moved. Its rule says what the other side is, and under which row its cash flows.

export const COSTS: Record<ExpenseType, Subject> = {
  BusinessActivityCost: '5101',
  Tax: '5201',
  ManagementCost: '5301',
  FundraisingCost: '5401',
  Impairment: '5501',
  IncomeTax: '5601',
  OtherCost: '5901',
};

const INCOMES: Record<keyof typeof incomeCategories, [Subject, CashFlow]> = {
  Interest: ['4901', 'OtherIn'],
  Investment: ['4601', 'YieldIn'],
  Government: ['4401', 'SubsidiesIn'],
  Service: ['4301', 'ServicesIn'],
  Other: ['4901', 'OtherIn'],
};

export const RELEASED = '解除限定';

interface Booking {
  memo: string;
  /** Left out on a transfer, whose other half is the other side. */
  against?: Subject;
  flow?: CashFlow;
  kind?: VoucherKind;
}

export function flowOfCost({ expenseType, expenseCategory }: Posted, paid?: Paid): CashFlow {
  if (paid?.isForStock) return 'Purchases';
  if (expenseType === 'Tax' || expenseType === 'IncomeTax') return 'Taxes';
  // With no expense it is a platform's fee.
  if (!paid) return 'Other';
  if (paid.isGrant || paid.isEarlierGrant || paid.isStipends || expenseCategory === 'Grant') return 'Grants';
  if (expenseCategory === 'PersonnelSalary') return 'Staff';
  return paid.payeeKind === 'Other' && expenseType !== 'OtherCost' ? 'Purchases' : 'Other';
}

function ofCost(entry: Posted, facts: Facts): Booking {
  const { kind, expenseType, sourceId, projectId } = entry;
  const [paid, isRefund] = [facts.paid.get(sourceId), kind === 'Refund' || kind === 'PriorRefund'];
  const flow = kind === 'PriorRefund' ? 'OtherIn' : flowOfCost(entry, paid);
  if (paid?.isForStock) return { memo: isRefund ? '退货收回货款' : '采购物资', against: '1201', flow };
  if (paid?.isGrant && facts.advancing.has(projectId))
    return { memo: isRefund ? '收回预付的资助款' : '预付资助款', against: '1141', flow };
  if (kind === 'PriorRefund' || !expenseType) return { memo: '收回以前年度的支出', against: '3201', flow };
  const what = flow === 'Staff' ? '人员报酬' : expenseTypes[expenseType];
  return { memo: `${isRefund ? '收回' : '支付'}${what}`, against: COSTS[expenseType], flow };
}

/** Goods are 存货 from their gift or their payment, so only those with neither are booked here. */
function ofStocking({ sourceId, fundId }: Posted, facts: Facts): Booking | undefined {
  const form = facts.goodsIn.get(sourceId);
  if (!form || (form.donationId ?? form.expenseRecordId)) return undefined;
  if (form.source === 'Opening')
    return { memo: '期初库存', against: netAssetsOf(facts.restricted.has(fundId)), kind: 'Opening' };
  return form.source === 'Return' ? { memo: '物资退回', against: '5101' } : { memo: '物资盘盈', against: '4901' };
}

function ofTransfer({ sourceId }: Posted, facts: Facts): Booking {
  const { fromAccountId = null, toAccountId = null } = facts.transfers.get(sourceId) ?? {};
  if (facts.subjectOf(toAccountId) === '1101') return { memo: '转入投资账户', flow: 'Invested' };
  return facts.subjectOf(fromAccountId) === '1101' ? { memo: '收回投资', flow: 'DivestedIn' } : { memo: '内部转账' };
}

function bookingOf(entry: Posted, facts: Facts): Booking | undefined {
  const { kind, fundId, sourceId, expenseType, money } = entry;
  const isIn = money > 0 !== facts.isRed(entry);
  if (kind === 'Donation') return { memo: isIn ? '收到捐赠' : '退回捐赠', against: '4101', flow: 'GiftsIn' };
  if (kind === 'OtherIncome') {
    const category = facts.incomes.get(sourceId)?.incomeCategory ?? 'Other';
    const [against, flow] = INCOMES[category];
    return { memo: category === 'Other' ? '其他收入' : incomeCategories[category], against, flow };
  }
  const against = netAssetsOf(facts.restricted.has(fundId));
  if (kind === 'Opening') return { memo: '期初余额', against, kind };
  if (kind === 'Release') return { memo: RELEASED, against };
  if (kind === 'Expense' || kind === 'Purchase' || kind === 'Refund' || kind === 'PriorRefund')
    return ofCost(entry, facts);
  if (kind === 'Issue') return { memo: isIn ? '物资退回' : '物资出库', against: COSTS[expenseType ?? 'OtherCost'] };
  if (kind === 'Stocking') return ofStocking(entry, facts);
  // What is left are moves between a project's budget lines, and notes of the past.
  return kind === 'Transfer' ? ofTransfer(entry, facts) : undefined;
}

/** A correction of a closed year goes to 3201. Its cash is none of this year's gifts or grants, and flows as it moved. */
function ofEarlierYear(entry: Posted, booking: Booking, facts: Facts): Booking {
  const [{ kind }, cash] = [entry, facts.cashCorrectedBy(entry)];
  // A cut-over's offset takes back, in the same row, a flow that never was.
  const isIn = kind === 'Opening' ? cash < 0 : cash > 0;
  if (kind === 'Transfer') return { ...booking, flow: booking.flow && (isIn ? 'OtherInvestingIn' : 'OtherInvesting') };
  const isOfNetAssets = booking.against !== undefined && booking.against >= '3101' && kind !== 'Release';
  return {
    memo: booking.memo,
    against: isOfNetAssets ? '3201' : booking.against,
    flow: isIn ? 'OtherIn' : 'Other',
  };
}

/** `asset` is the side that the entry itself states. */
export function legsOf(entry: Posted, facts: Facts): { kind: VoucherKind; asset?: Leg; other?: Leg } | undefined {
  const usual = bookingOf(entry, facts);
  if (!usual) return undefined;
  const { memo, against, flow, kind = 'Ordinary' } = entry.isPriorYear ? ofEarlierYear(entry, usual, facts) : usual;
  const { money, accountId, fundId, projectId, place } = entry;
  const [isDebit, subject] = [money > 0 !== facts.isRed(entry), facts.subjectOf(accountId)];
  const amount = isDebit ? money : -money;
  return {
    kind,
    asset:
      place === 'Book'
        ? undefined
        : {
            memo,
            amount,
            fundId,
            projectId,
            subject,
            isDebit,
            accountId,
            flow: CASH_SUBJECTS.includes(subject) ? flow : null,
          },
    other: against && { memo, amount, fundId, projectId, subject: against, isDebit: !isDebit },
  };
}
