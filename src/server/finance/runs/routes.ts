import { and, asc, desc, eq, or } from 'drizzle-orm';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import { bankFile, runCalls as calls, type Payment } from '@/domain/finance/run-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { mask } from '@/domain/values/text';
import type { ParsedInputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE, type Page } from '@/domain/wire/params';
import { paymentLife } from '@/machines/payment/payment';
import { runLife } from '@/machines/payment/run';
import { hasStatus } from '@/server/finance/spending/in-runs';
import { expenses, payments } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict, invalidField } from '@/server/platform/refusal';
import { readFile } from '@/server/platform/sheets/reader';
import { receiveTemplate } from '@/server/platform/sheets/templates';
import { records } from '@/server/platform/writing/records';
import { bankFileOf, ownTemplateOf, preferOwnTemplate, send, usualLayout } from './bank-file';
import { correctAccount, correctionType } from './corrections';
import { cancelRun, runOfExpenses } from './prepare';
import { importResult } from './result-file';
import { recordOutcomes, rectify } from './results';
import { giveUp, pendingOn, refuseWhilePending, resend } from './retries';
import { expenseIdsOf, findRun, openRun, paymentIn, paymentRunType, paymentsOf } from './runs';

export const shownRun = (context: Context, { id }: { id: string }): Promise<Dto<typeof paymentRun>> =>
  records(context, paymentRunType).get(id);

async function pageOfPayments(
  context: Context,
  query: ParsedInputOf<typeof calls.getPayments>,
): Promise<Page<Payment>> {
  const { id, status, keyword, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE } = query;
  await findRun(context, id);
  const isFound = keyword ? or(contains(payments.payeeName, keyword), contains(payments.code, keyword)) : undefined;
  const where = and(eq(payments.runId, id), status && hasStatus(status), isFound);
  // What needs somebody comes first.
  const order = [desc(hasStatus('Failed', 'Bounced')), asc(payments.code)];
  const own = await context.tx
    .select()
    .from(payments)
    .where(where)
    .orderBy(...order)
    .limit(maxResultCount)
    .offset(skipCount);
  const pending = await pendingOn(context, own);
  return {
    totalCount: await context.tx.$count(payments, where),
    items: own.map((payment) => {
      const { code, payeeName, bankName, account, date, reason, expenseId, beneficiaryId, serviceRecordId } = payment;
      const held = pending.get(payment.id);
      return Object.assign(
        {
          id: payment.id,
          code,
          payeeName,
          bankName,
          status: payment.status,
          date,
          reason,
          expenseId,
          beneficiaryId,
          serviceRecordId,
        },
        {
          account: account && mask(context.runtime.vault.decrypt(account)),
          money: toYuan(payment.money),
          pending: held ? { service: held.service, id: held.id, code: held.code, isApproved: held.isApproved } : null,
        },
      );
    }),
  };
}

async function recordResult(
  context: Context,
  { id, date, failedIds = [] }: ParsedInputOf<typeof calls.recordResult>,
): Promise<{ id: string }> {
  const opened = await openRun(context, id);
  const run = opened.kind === 'Withheld' && runLife.can(opened, 'Send') ? await send(context, opened) : opened;
  const open = (await paymentsOf(context, run)).filter(({ status }) => status === 'Sent');
  if (open.length === 0)
    throw conflict(
      runLife.can(run, 'Send') ? '这个批次还没有交给银行，请先下载银行文件' : `${run.code} 没有待登记结果的款项`,
    );
  const failures = open.flatMap((payment) => (failedIds.includes(payment.id) ? [{ payment }] : []));
  if (failures.length < new Set(failedIds).size)
    throw invalidField('failedIds', '勾选的款项有的已经登记过结果，请刷新后重选');
  const paid = open.filter((payment) => !failedIds.includes(payment.id));
  return recordOutcomes(context, run, date ?? chinaDate(context.now), paid, failures);
}

const to = (action: 'Create' | 'Pay' | 'DownloadBankFile') => needs(permissionTo(action, paymentRun));
const toRead = needs(paymentRun.permission);

export const runRoutes: Route[] = [
  route(calls.create, to('Create'), async (context, { expenseIds, accountId }) =>
    shownRun(context, await runOfExpenses(context, expenseIds, accountId)),
  ),
  route(calls.getPayments, toRead, pageOfPayments),
  route(calls.getExpenses, toRead, async (context, { id }) => {
    const ids = await expenseIdsOf(context, await findRun(context, id));
    const { code, auditPhase } = expenses;
    return {
      items: await context.tx
        .select({ id: expenses.id, code, auditPhase })
        .from(expenses)
        .where(isAnyOf(expenses.id, ids))
        .orderBy(asc(expenses.id)),
    };
  }),
  route(calls.getLayout, toRead, async (context, { id }) => usualLayout(context, await findRun(context, id))),
  // Not replayed from an idempotency key: every download is logged.
  stagedRoute(calls.exportBankFile, to('DownloadBankFile'), ({ transact, input }) =>
    transact((context) => bankFileOf(context, input.id, input.layout)),
  ),
  stagedRoute(calls.importTemplate, to('DownloadBankFile'), async (request) => {
    const run = await request.transact((context) => findRun(context, request.input.id));
    const report = await receiveTemplate(request, bankFile, ownTemplateOf(run));
    if (report.imported) await request.transact((context) => preferOwnTemplate(context, run));
    return report;
  }),
  route(calls.recordResult, to('Pay'), async (context, input) => shownRun(context, await recordResult(context, input))),
  stagedRoute(calls.importResult, to('Pay'), async (request) => {
    const { bytes, once } = await receiveFile(request);
    return importResult({ ...request, once }, await readFile(bytes), request.input);
  }),
  route(calls.bounce, to('Pay'), async (context, { id, paymentId, date, reason }) => {
    const run = await openRun(context, id);
    const payment = await paymentIn(context, run, paymentId);
    stateAfter(paymentLife, payment, 'Bounce', `${payment.code} `);
    return shownRun(
      context,
      await recordOutcomes(context, run, date ?? chinaDate(context.now), [], [{ payment, reason }]),
    );
  }),
  route(calls.rectify, to('Pay'), async (context, { id, paymentId, date }) => {
    const run = await openRun(context, id);
    const payment = await paymentIn(context, run, paymentId);
    if (payment.status === 'Resent') throw conflict(`${payment.code} 已经重付，请先取消重付的批次`);
    refuseWhilePending(payment, (await pendingOn(context, [payment])).get(paymentId));
    return shownRun(context, await rectify(context, run, payment, date ?? chinaDate(context.now)));
  }),
  route(calls.correctAccount, needs(permissionTo('Create', payeeCorrection)), correctAccount),
  route(calls.resend, to('Create'), async (context, { id, paymentIds }) =>
    shownRun(context, await resend(context, await openRun(context, id), paymentIds)),
  ),
  route(calls.drop, to('Pay'), async (context, { id, paymentId }) => {
    const run = await openRun(context, id);
    return { refundId: await giveUp(context, run, await paymentIn(context, run, paymentId)) };
  }),
  route(calls.cancel, to('Create'), async (context, { id }) => {
    await cancelRun(context, id);
    return shownRun(context, { id });
  }),
  route(callsOf(payeeCorrection).delete, needs(permissionTo('Delete', payeeCorrection)), (context, { id }) =>
    records(context, correctionType).delete(id),
  ),
];
