import { inArray } from 'drizzle-orm';
import type { DeskItem } from '@/domain/desk/calls';
import { bankAccount } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { BOOKS } from '@/domain/finance/ledger';
import { financePages } from '@/domain/finance/pages';
import { paymentRun } from '@/domain/finance/payment-run';
import { ratiosOf } from '@/domain/finance/ratios';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { pathsOf } from '@/domain/pages/page';
import { addDays, chinaDate, lastDayOf, monthLabel } from '@/domain/values/dates';
import { formatFen, formatRatio } from '@/domain/values/money';
import { statements } from '@/server/finance/statements/tables';
import type { Context } from '@/server/platform/context';
import { tally } from '@/server/platform/database/rollup';
import { listedWork, withQuery } from '@/server/platform/desk/listed-work';
import type { Work } from '@/server/platform/http/route';
import { tallyOf } from '@/server/platform/records/list';
import { may } from '@/server/platform/records/scope';
import { disclosureWork } from './annual/calendar';
import { reopenedReports } from './annual/publishing';
import { accountType } from './books/accounts';
import { closedThrough } from './books/ledger';
import { standingOfYear } from './books/standing';
import { thisYear } from './books/year-figures';
import { agreementType } from './donors/agreements';
import { donationType } from './income/donations';
import { receiptBatchType } from './receipts/batches';
import { latestDayOf, positionOf } from './reconciliation/position';
import { loadSides } from './reconciliation/sides';
import { paymentRunType } from './runs/runs';
import { applicationType } from './spending/applications';
import { expenseType } from './spending/expenses';
import { instalmentsDue } from './spending/payment-plan';
import { bankAccounts, entries } from './tables';

/** A year's business, such as its receipts and its annual report, runs on to the end of March. */
const YEAR_END_DAYS = 90;
const openYearOf = ({ now }: Context): number => Number(addDays(chinaDate(now), -YEAR_END_DAYS).slice(0, 4));

const overdrawn = listedWork(accountType, {
  kind: 'Overdrawn',
  title: `${bankAccount.label}余额为负`,
  urgency: 'Alarm',
  filters: () => ({ isOverdrawn: true }),
});

const toPay = listedWork(expenseType, {
  kind: 'Pay',
  title: '支出待付款',
  urgency: 'Awaited',
  showsTotal: true,
  filters: ({ caller }) => may(caller, 'Pay', expense) && { auditPhase: 'Approved', isPaid: false },
});

const toDraft = listedWork(applicationType, {
  kind: 'DraftExpense',
  title: '用款申请已通过，还没有支出',
  urgency: 'Awaited',
  filters: ({ caller }) => may(caller, 'Pay', expense) && { lacksExpense: true },
});

/** Returns take no receipt. They are counted apart and taken off, so that the rollup counts the rest. */
const toReceipt: Work = async (context) => {
  if (!may(context.caller, 'Edit', donation)) return [];
  const query = { auditPhase: 'Approved', receiptStatus: 'NotIssued', incomeDateStart: `${openYearOf(context)}-01-01` };
  const all = await tallyOf(context, donationType, query);
  const returns = await tallyOf(context, donationType, { ...query, totalIncomeMoneyEnd: -1 });
  const url = withQuery(pathsOf(donation).list, { ...query, ...(returns.count > 0 && { totalIncomeMoneyStart: 0 }) });
  return [{ kind: 'Receipt', title: '捐赠待开票', urgency: 'Routine', count: all.count - returns.count, url }];
};

const askedForReceipts = listedWork(donationType, {
  kind: 'AskedReceipt',
  title: '捐赠人索要票据',
  urgency: 'Awaited',
  filters: ({ caller }) => may(caller, 'Create', receiptBatch) && { wantsReceipt: true, awaitsReceipt: true },
});

const openBatches = listedWork(receiptBatchType, {
  kind: 'ReceiptBatch',
  title: '开票批次还没有开完',
  urgency: 'Routine',
  filters: ({ caller }) => may(caller, 'Process', receiptBatch) && { isOpen: true },
});

const promisesOverdue = listedWork(agreementType, {
  kind: 'PromiseOverdue',
  title: '协议捐款逾期未到',
  urgency: 'Routine',
  filters: () => ({ isOverdue: true }),
});

const donorReportsDue = listedWork(agreementType, {
  kind: 'DonorReport',
  title: '给捐赠人的报告到期',
  urgency: 'Awaited',
  filters: () => ({ hasReportDue: true }),
});

const toReconcile: Work = async (context) => {
  if (!may(context.caller, 'Edit', RECONCILIATION)) return [];
  const withStatements = context.tx.select({ id: statements.accountId }).from(statements);
  const items: DeskItem[] = [];
  for (const { id, name } of await context.tx
    .select()
    .from(bankAccounts)
    .where(inArray(bankAccounts.id, withStatements))) {
    const sides = await loadSides(context, id, { forLines: true });
    const { openLines } = positionOf(sides, latestDayOf(sides) ?? chinaDate(context.now));
    const url = withQuery(financePages.reconciliation.url, { account: id });
    items.push({
      kind: 'Reconcile',
      title: '银行流水待核对',
      urgency: 'Routine',
      count: openLines.length,
      hint: name,
      url,
    });
  }
  return items;
};

const toClose: Work = async (context) => {
  if (!may(context.caller, 'CloseBooks', BOOKS)) return [];
  const [closed, to] = [await closedThrough(context), addDays(`${chinaDate(context.now).slice(0, 7)}-01`, -1)];
  const period = { from: closed ? addDays(lastDayOf(closed), 1) : undefined, to };
  if (closed >= to.slice(0, 7) || (await tally(context.tx, entries, { where: undefined, period })).count === 0)
    return [];
  const hint = closed ? `已结至${monthLabel(closed)}` : '还没有结过账';
  const url = withQuery(financePages.overview.url, { closing: 1 });
  return [{ kind: 'Close', title: `${monthLabel(to)}待结账`, urgency: 'Routine', count: 1, hint, url }];
};

/** Spending is due by the year's end, so a shortfall counts only from October. */
const breachedRatios: Work = async (context) => {
  if (!context.caller.permissions.has(BOOKS.permission)) return [];
  const items: DeskItem[] = [];
  for (const year of new Set([openYearOf(context), thisYear(context)])) {
    const { rule, figures } = await standingOfYear(context, year);
    const { isManagementMet, managementRatio, managementPercent, stillToSpend } = ratiosOf(rule, figures);
    const isShort = stillToSpend > 0 && chinaDate(context.now) >= `${year}-10-01`;
    const breaches = [
      ...(isManagementMet ? [] : [`管理费用占 ${formatRatio(managementRatio, 1)}，上限 ${managementPercent}%`]),
      ...(isShort ? [`慈善活动支出还差 ${formatFen(stillToSpend)}`] : []),
    ];
    const [title, url] = [`${year} 年法定比例未达标`, withQuery(financePages.overview.url, { year })];
    items.push({ kind: 'Ratios', title, urgency: 'Alarm', count: breaches.length, hint: breaches.join('；'), url });
  }
  return items;
};

const toRequest: Work = async (context) => {
  const { caller } = context;
  if (caller.isStaff || !may(caller, 'Create', capitalApply)) return [];
  return (await instalmentsDue(context)).map(({ project, no, money, unsettledId }) => ({
    urgency: 'Routine',
    count: 1,
    hint: `${project.displayName} ${formatFen(money)}`,
    ...(unsettledId
      ? {
          kind: 'Settle',
          title: `先结算，再申请第 ${no} 期拨款`,
          url: withQuery(pathsOf(settlement).create, { partnerCapitalApplyId: unsettledId }),
        }
      : {
          kind: 'RequestInstalment',
          title: `第 ${no} 期拨款可以申请`,
          url: withQuery(pathsOf(capitalApply).create, { projectId: project.id }),
        }),
  }));
};

const failedPayments = listedWork(paymentRunType, {
  kind: 'Repay',
  title: '付款批次里有没付成的',
  urgency: 'Awaited',
  filters: ({ caller }) => may(caller, 'Pay', paymentRun) && { hasFailures: true },
});

const runsUnderWay = listedWork(paymentRunType, {
  kind: 'PaymentRun',
  title: '付款批次待发出或待登记结果',
  urgency: 'Awaited',
  filters: ({ caller }) => may(caller, 'Pay', paymentRun) && { isToDo: true },
});

export const financeWork: Work[] = [
  overdrawn,
  breachedRatios,
  toPay,
  failedPayments,
  runsUnderWay,
  toDraft,
  toRequest,
  toReconcile,
  askedForReceipts,
  toReceipt,
  openBatches,
  promisesOverdue,
  donorReportsDue,
  toClose,
  reopenedReports,
  disclosureWork,
];
