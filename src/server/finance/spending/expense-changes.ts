import { eq } from 'drizzle-orm';
import { changeStatuses } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { afterFields, changeCalls, expenseChange } from '@/domain/finance/expense-change';
import { permissionTo } from '@/domain/identity/permissions';
import type { Values } from '@/domain/records/declaration';
import type { AuditPhase } from '@/domain/terms/approval';
import { monthLabel } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { isMasked } from '@/domain/values/text';
import { changeLife, type ChangeEvent } from '@/machines/expense-change/machine';
import { refuseRepeat } from '@/server/finance/books/bank-lines';
import { sumByItem } from '@/server/finance/books/budget';
import { cashObjectionsAhead } from '@/server/finance/books/cash';
import {
  closedObjection,
  closedThrough,
  post,
  refuseBeforeOpening,
  refuseIfClosed,
} from '@/server/finance/books/ledger';
import { followSettlements } from '@/server/finance/books/settled-lines';
import { refuseOverSource } from '@/server/finance/books/source-forms';
import { budgetedChanges } from '@/server/finance/budget/asks';
import { refuseChangeOfStocked } from '@/server/finance/goods/purchases';
import { expenseChanges } from '@/server/finance/tables';
import { callOff } from '@/server/platform/approval/by-effect';
import { openCase } from '@/server/platform/approval/case';
import { startAudit } from '@/server/platform/approval/commands';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { may } from '@/server/platform/records/scope';
import { describeChanges } from '@/server/platform/records/serialise';
import { conflict, forbidden, invalid, invalidField } from '@/server/platform/refusal';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { records } from '@/server/platform/writing/records';
import { isRevised } from '@/server/projects/filing';
import { announceProject, refuseUnlessLive } from '@/server/projects/projects';
import { lockFor, refuseIncomplete, refuseOverspending } from './expense-limits';
import { deriveExpense, expenseErrors, payeeIn } from './expense-values';
import {
  bankLineOf,
  expenseType,
  openChangeOf,
  refuseWhileChanging,
  settlementOver,
  type ExpenseRow,
} from './expenses';
import { tellOfCorrection } from './hand-offs';
import { refuseIfInRun } from './in-runs';
import { entriesOfPayment, payingAccount, refuseFuture } from './payments';
import { rebookingOf } from './rebooking';
import { refundedFrom } from './refunds';

type ChangeRow = Row<typeof expenseChange>;
type Change = Values<typeof expenseChange>;

const NAMES = Object.keys(afterFields) as (keyof typeof afterFields)[];

const changeablePart = (values: Change | ExpenseRow): Record<string, unknown> => ({
  ...Object.fromEntries(NAMES.map((name) => [name, values[name]])),
  items: values.items?.map(({ id: _id, ...line }) => line),
});

const inClear = (
  { runtime }: Context,
  { payeeBankAccount }: Change | ExpenseRow,
): { payeeBankAccount: string | null } => ({
  payeeBankAccount: payeeBankAccount && runtime.vault.decrypt(payeeBankAccount),
});

async function originalOf(context: Context, id: unknown, lock = false): Promise<ExpenseRow> {
  if (typeof id !== 'string') throw invalidField('recordId', '原支出不能为空');
  const row = await records(context, expenseType, 'command').find(id, lock);
  if (!row.isApproved) throw conflict(`${row.code} 不是已通过的支出，不能申请变更`);
  return row;
}

/** The expense as the change would leave it, and the change's own computed values. */
async function project(context: Context, original: ExpenseRow, change: Change): Promise<[ExpenseRow, Partial<Change>]> {
  const asked = Object.fromEntries(NAMES.map((name) => [name, change[name]]));
  const moved = change.projectId !== original.projectId && { contractNo: null };
  const given = { ...original, ...asked, ...moved, totalMoney: sumOf(change.items) };
  const after = { ...given, ...(await deriveExpense(context, given, original)) };
  const diff = only(await describeChanges(context, expense, [[changeablePart(original), changeablePart(after)]]));
  const computed = Object.fromEntries(NAMES.map((name) => [name, after[name]]));
  return [
    after,
    { ...computed, diff, totalMoney: after.totalMoney, caption: `${original.payeeName} ${original.code} 的变更` },
  ];
}

async function refuseBelowRefunds(context: Context, original: ExpenseRow, after: ExpenseRow): Promise<void> {
  const [refunded, amounts] = [sumByItem(await refundedFrom(context, original.id)), sumByItem(after.items ?? [])];
  if (refunded.size === 0) return;
  if ((['projectId', 'fundId', 'expenseType', 'payDate'] as const).some((name) => original[name] !== after[name]))
    throw conflict('这笔支出已有退款，不能再改项目、资金来源、费用类别或付款日');
  if (
    after.totalMoney !== original.totalMoney &&
    sumOf(await refundedFrom(context, original.id)) === original.totalMoney
  )
    throw conflict('这笔支出已经全部退回，金额不能再改');
  for (const [id, money] of refunded)
    if ((amounts.get(id) ?? 0) < money) throw conflict(`变更后的金额不能低于已退回的 ${formatFen(money)}`);
}

/** Vouchers have no department, so a new one would move the actuals of a year whose budget has been reported on. */
async function refuseMovingClosedYear(context: Context, original: ExpenseRow, after: ExpenseRow): Promise<void> {
  if (!original.payDate || original.departmentId === after.departmentId) return;
  const year = original.payDate.slice(0, 4);
  if ((await closedThrough(context)) >= `${year}-12`)
    throw conflict(`${year} 年已经结账，这笔支出的部门不能再改，否则那一年的预算执行会变。确需更正，请先反结账`);
}

async function check(context: Context, row: ChangeRow): Promise<[ExpenseRow, Partial<Change>]> {
  const original = await originalOf(context, row.recordId, true);
  const [after, computed] = await project(context, original, row);
  for (const touched of (await lockFor(context, [original, after])).values()) {
    if (touched.stage === 'Closed') refuseUnlessLive(touched);
    await announceProject(context, touched);
  }
  await refuseWhileChanging(context, original.id, row.id);
  if (!computed.diff?.length) throw conflict('变更后的内容与现在完全相同');
  if (original.payeesDigest && (!original.payDate || original.projectId !== after.projectId))
    throw conflict(
      `${original.code} 须与${original.sourceName} 的名单一致，${original.payDate ? '不能改到别的项目' : '要改请取消那个批次后重建'}`,
    );
  const atTheBank = ['totalMoney', 'payeeName', 'payeeBankAccount', 'payType', 'bankAccount', 'payDate'] as const;
  if (!original.payDate || atTheBank.some((name) => original[name] !== after[name]))
    await refuseIfInRun(
      context,
      original,
      original.payDate ? '金额、收款方、账户和付款日不能再改' : '付款之前不能变更',
    );
  const missing = (['payeeName', 'expenseType', 'payType', 'fundId'] as const).filter((name) => !after[name]);
  const errors = [
    ...missing.map((field) => ({ field, message: `${afterFields[field].label}不能为空` })),
    ...expenseErrors(after),
  ];
  if (errors.length > 0) throw invalid(errors);
  await refuseIncomplete(context, after);
  if ((after.totalMoney ?? 0) > (original.totalMoney ?? 0)) await refuseOverSource(context, after, { mayBeLess: true });
  await refuseRepeat(context, bankLineOf(after));
  if (Boolean(after.payDate) !== Boolean(original.payDate))
    throw invalidField(
      'payDate',
      original.payDate ? '已付款的支出不能清空付款日' : '这笔支出还没有付款，不能填写付款日',
    );
  if (after.payDate) {
    refuseFuture(context, 'payDate', after.payDate);
    if (after.payDate !== original.payDate) {
      const closed = await closedThrough(context);
      if (closed && closedObjection(closed, original.payDate))
        throw conflict(`账已结至${monthLabel(closed)}，原付款日 ${original.payDate} 不能再改。确需更正，请先反结账`);
      await refuseIfClosed(context, [after.payDate]);
    }
    const { accountNo } = await payingAccount(context, after.bankAccount, after.payType);
    await refuseBeforeOpening(context, [{ date: after.payDate, account: accountNo }]);
    const [short] = await cashObjectionsAhead(context, [
      [
        { account: original.bankAccount, date: after.payDate, money: original.totalMoney ?? 0 },
        { account: accountNo, date: after.payDate, money: -(after.totalMoney ?? 0) },
      ],
    ]);
    if (short) throw conflict(short);
  }
  await refuseMovingClosedYear(context, original, after);
  await refuseBelowRefunds(context, original, after);
  await refuseChangeOfStocked(context, original, after);
  const settled = await settlementOver(context, original);
  const [had, has] = [sumByItem(original.items ?? []), sumByItem(after.items ?? [])];
  const isSameMoney = had.size === has.size && [...had].every(([id, money]) => has.get(id) === money);
  if (settled && !isSameMoney) throw conflict(`这笔拨款已计入结算 ${settled}，金额不能再改`);
  // The same amounts keep the place in the budget that they have, so only the fund is asked again.
  await refuseOverspending(context, [after], { keepsBudget: isSameMoney });
  return [after, computed];
}

async function rewriteExpense(context: Context, row: ChangeRow): Promise<void> {
  const acting = await asFoundation(context, context.caller);
  const [after] = await check(acting, row);
  if (!after.payDate && after.payeeBankAccount !== row.payeeBankAccount)
    throw conflict('伙伴的收款账户在这次变更提交之后又变了，请退回后重新提交');
  await tellOfCorrection(acting, await originalOf(acting, row.recordId), after);
  const { id, payDate, payType, contractNo } = after;
  const account = payDate ? await payingAccount(acting, after.bankAccount, payType) : undefined;
  const values = {
    ...changeablePart(after),
    ...inClear(acting, after),
    contractNo,
    bankAccount: account?.accountNo ?? after.bankAccount,
  };
  await records(acting, expenseType, 'effect').update(id, values);
  if (!payDate || !account) return;
  await post(acting, await rebookingOf(acting, after, entriesOfPayment(after, account.id, payDate)));
  if (after.partnerCapitalApplyId) await followSettlements(acting, after.projectId);
}

/** What reaching each phase of the approval means to the change. */
const EVENT_OF: Partial<Record<AuditPhase, ChangeEvent['type']>> = {
  Reviewing: 'Apply',
  Blocked: 'Apply',
  Approved: 'Approve',
  Rejected: 'Reject',
  Returned: 'Return',
  Draft: 'Cancel',
};

async function follow(context: Context, row: ChangeRow): Promise<void> {
  const own = eq(expenseChanges.id, row.id);
  const { auditPhase, status } = only(await context.tx.select().from(expenseChanges).where(own));
  const event = EVENT_OF[auditPhase];
  const next = event && changeLife.after({ status }, event);
  if (!next) return;
  // Before the status moves on: the database lets an approved expense change only in that moment.
  if (next === 'Applied') await rewriteExpense(context, row);
  await derivedRows(context, expenseChanges).set(own, { status: next });
}

function refuseIfOver({ status }: ChangeRow): void {
  if (!changeLife.can({ status }, 'Apply')) throw conflict(`这次变更${changeStatuses[status]}，请重新申请`);
}

export const expenseChangeType = recordType(expenseChange, expenseChanges, {
  async resolve(context, input, before) {
    if (before) return input;
    const original = await originalOf(context, input.recordId);
    const given = Object.entries(input).filter(
      ([name, value]) =>
        value !== undefined && !(name === 'payeeBankAccount' && typeof value === 'string' && isMasked(value)),
    );
    return { ...changeablePart(original), ...inClear(context, original), ...Object.fromEntries(given) };
  },
  async derive(context, change) {
    const { before, values } = change;
    if (!isRevised(expenseChange, change)) return {};
    if (before) refuseIfOver(before);
    if (before && values.recordId !== before.recordId) throw invalidField('recordId', '不能改为另一笔支出，请另行申请');
    return (await project(context, await originalOf(context, values.recordId), values))[1];
  },
  async admit(context, rows) {
    if (rows.length > 1) throw conflict('支出变更须逐条提交');
    refuseIfOver(only(rows));
    const [after, { diff }] = await check(context, only(rows));
    return [{ diff, ...payeeIn(after) }];
  },
  ...budgetedChanges,
  undoEffect() {
    throw conflict('变更已经生效，不能作废。如需改回，请再申请一次变更');
  },
  async afterEvent(context, { rows }) {
    for (const row of rows) await follow(context, row);
  },
});

export const expenseChangeRoutes: Route[] = [
  route(
    changeCalls.apply,
    needs(permissionTo('Create', expenseChange)),
    async (context, { overrunReason, ...input }) => {
      const { id } = await records(context, expenseChangeType).create({ ...input, status: undefined });
      await startAudit(context, await openCase(context, expenseChangeType, id), { overrunReason });
      return getRecord(context, expenseChangeType, id);
    },
  ),
  route(changeCalls.cancel, needs(expenseChange.permission), async (context, { recordId }) => {
    const { caller } = context;
    const open = await openChangeOf(context, (await originalOf(context, recordId)).id);
    if (!open) throw conflict('这笔支出没有正在办理的变更');
    if (open.creatorUserId !== caller.userId && !may(caller, 'Audit', expenseChange))
      throw forbidden('只有申请人和有监督权限的同事可以取消变更');
    await callOff(context, expenseChangeType, open.id, '取消变更');
    return getRecord(context, expenseChangeType, open.id);
  }),
  route(changeCalls.getList, needs(expenseChange.permission), async (context, query) => {
    await records(context, expenseType, 'command').find(query.recordId);
    return listRecords(context, expenseChangeType, query);
  }),
];
