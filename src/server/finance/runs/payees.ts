import { chinaDate } from '@/domain/values/dates';
import { expenseType } from '@/server/finance/spending/expenses';
import type { StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { correctedPayee, decidedCorrections, isSamePayee, replacementsIn, voidedBehind } from './corrected';
import { stillEnrolled } from './hooks';
import { partnersAccountFor, refuseIfErased } from './retries';
import { originOf, paymentRunType, type Run } from './runs';

// Every bank file is checked for payees who are no longer to be paid, or not at that account.

const MOST_NAMED = 5;

const named = (some: StoredPayment[]): string =>
  some
    .slice(0, MOST_NAMED)
    .map(({ payeeName, code }) => `“${payeeName}”（${code}）`)
    .join('、') + (some.length > MOST_NAMED ? `等 ${some.length} 位` : '');

/** A run that the bank may have cannot be cancelled. `ifOwed` is what to do with a payment that has failed. */
function wayOut(run: Run, ifOwed: string, ifUnsent = '重建'): string {
  if (run.downloadTime)
    return `不能再次下载。银行已经受理的，请照实登记结果；没有受理的，请在登记结果时全部勾选为没有付成，${ifOwed}，然后重付`;
  return run.kind === 'Retry' ? `请取消批次，在原批次里${ifOwed}，然后重付` : `请取消批次后${ifUnsent}`;
}

/** A partner is paid only at the account that is approved for it now. */
export async function refuseFormerAccounts(context: Context, run: Run, open: StoredPayment[]): Promise<void> {
  const ids = open.flatMap(({ expenseId }) => expenseId ?? []);
  const rows = await loadRows(context, expenseType, ids);
  for (const payment of open) {
    const row = rows.find(({ id }) => id === payment.expenseId);
    const partner = row && (await partnersAccountFor(context, row));
    if (partner && partner.account !== payment.account)
      throw conflict(
        `${named([payment])}的收款账户已经变更，与审批时的不同。${wayOut(run, '更正账户', `对 ${row.code} 申请变更`)}`,
      );
  }
}

async function refuseCorrected(context: Context, run: Run, origin: Run, open: StoredPayment[]): Promise<void> {
  const all = await decidedCorrections(context);
  // The first download follows corrections. After it, the bank may hold the account as it was.
  const since = run.downloadTime ? replacementsIn(all, new Date(run.downloadTime)) : [];
  for (const payment of open) {
    const voided = voidedBehind(payment, all, origin.creationTime);
    if (voided)
      throw conflict(`${named([payment])}的账户来自 ${voided.code}，这次更正已经作废。${wayOut(run, '更正账户')}`);
    if (!isSamePayee(payment, correctedPayee(payment, since)))
      throw conflict(`${named([payment])}的账户在首次下载之后已经更正。${wayOut(run, '更正账户')}`);
  }
}

/** Whoever was in the project when the stipends first went to the bank is owed theirs, though they leave later. */
async function refuseUnenrolled(context: Context, run: Run, origin: Run, open: StoredPayment[]): Promise<void> {
  const beneficiaryIds = open.flatMap(({ beneficiaryId }) => beneficiaryId ?? []);
  if (beneficiaryIds.length === 0) return;
  const since = chinaDate(origin.downloadTime ?? context.now);
  const enrolled = new Set(await stillEnrolled(context, { projectId: origin.projectId ?? '', beneficiaryIds, since }));
  const gone = open.filter(({ beneficiaryId }) => !enrolled.has(beneficiaryId ?? ''));
  if (gone.length > 0)
    throw conflict(
      `${named(gone)}在发放之日不在项目中，或者档案、项目受益人记录已经作废。${wayOut(run, '对这几笔点“不再支付”')}`,
    );
}

export async function refuseOutdatedPeople(context: Context, run: Run, open: StoredPayment[]): Promise<void> {
  open.forEach(refuseIfErased);
  const origin = await records(context, paymentRunType).find(originOf(run));
  await refuseUnenrolled(context, run, origin, open);
  await refuseCorrected(context, run, origin, open);
}
