import { and, asc, eq, isNotNull, isNull, sql } from 'drizzle-orm';
import { NIL, v5 as namedId } from 'uuid';
import { paymentRun } from '@/domain/finance/payment-run';
import { groupBy } from '@/domain/values/group-by';
import { entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { chunks } from '@/server/platform/database/rows';
import { conflict } from '@/server/platform/refusal';
import { factsOf, type Posted } from './facts';
import { legsOf } from './rules';
import { legsOfOwing, payrollRunsAmong } from './run-rules';
import { exportedVouchers, voucherLines } from './tables';
import { pair, writeVouchers, type Draft, type Leg, type Source } from './write';

/** Stands on an entry that books nothing, since null means that no rule has seen it yet. */
const NO_VOUCHER: string = NIL;
const PAGE = 5000;
const EARNED = '计提工资和社保';

type Seen = Posted & { voucherId?: string | null };
type Open = Omit<Draft, 'legs'> & { legs: Map<string, Leg & { summary?: string | null }> };

/** Alike legs of one record become one line, and so do those of no record in particular. */
function add({ legs }: Open, leg: Leg | undefined, entry?: Posted): void {
  if (!leg) return;
  const { subject, isDebit, accountId, fundId, projectId, flow, memo, amount } = leg;
  const key = `${subject} ${isDebit} ${accountId} ${fundId} ${projectId} ${flow} ${memo} ${entry?.sourceId}`;
  const known = legs.get(key);
  if (!known) return void legs.set(key, { ...leg, detailId: entry?.id, summary: entry?.summary });
  known.amount += amount;
  known.isSummed ||= known.summary !== entry?.summary;
}

const momentOf = ({ date, postedAt, reversesId }: Posted): string =>
  `${date.slice(0, 7)} ${postedAt.getTime()} ${reversesId === null}`;

/** A voucher is what one record, settlement or run posted at one moment into one month. Gifts approved together share one. */
async function draftsOf(
  context: TenantContext,
  posted: Seen[],
  isOnePosting = false,
): Promise<{ drafts: Draft[]; ids: string[] }> {
  const facts = await factsOf(context, posted, isOnePosting);
  const payrolls = await payrollRunsAmong(context, [...new Set(posted.flatMap(({ movementId }) => movementId ?? []))]);
  const isLoose = (entry: Seen): boolean => entry.kind === 'Donation' && !facts.headOf(entry);
  const together = groupBy(posted.filter(isLoose), (entry) => entry.voucherId ?? momentOf(entry));
  const open = new Map<string, Open>();
  const ids: string[] = [];
  for (const entry of posted) {
    const { date, postedAt } = entry;
    const booked = legsOf(entry, facts);
    if (!booked) {
      ids.push(NO_VOUCHER);
      continue;
    }
    const gifts = isLoose(entry) ? together.get(entry.voucherId ?? momentOf(entry)) : undefined;
    const head = facts.headOf(entry);
    const { service, sourceId, code }: Source = head ?? gifts?.[0] ?? entry;
    const key = entry.voucherId ?? `${sourceId} ${momentOf(entry)} ${booked.kind}`;
    const voucher: Open = open.get(key) ?? {
      id: entry.voucherId ?? namedId(key, NIL),
      service,
      sourceId,
      code,
      date,
      postedAt,
      kind: booked.kind,
      isReversal: entry.reversesId !== null,
      legs: new Map(),
    };
    open.set(key, voucher);
    if (date > voucher.date) voucher.date = date;
    ids.push(voucher.id);
    const { asset, other } = booked;
    if (entry.service === paymentRun.service) {
      for (const leg of entry.movementId ? await legsOfOwing(context, entry, facts) : []) add(voucher, leg);
    } else if (head?.service === paymentRun.service && asset) {
      const isPayroll = payrolls.has(entry.movementId);
      add(voucher, other && isPayroll ? { ...other, memo: EARNED } : other, entry);
      if (isPayroll) {
        const [paid, earned] = pair('2204', '2204', asset.amount, { memo: EARNED });
        add(voucher, earned);
        add(voucher, { ...paid, memo: '发放工资（含代扣）' });
      }
      // The bank sees a run as one sum.
      add(voucher, { ...asset, fundId: null, projectId: null, memo: isPayroll ? '发放工资' : '批量付款' });
    } else {
      const isOfMany = head ? entry.kind === 'Donation' : (gifts?.length ?? 0) > 1;
      for (const leg of [asset, other])
        if (isOfMany) add(voucher, leg && { ...leg, memo: `${leg.memo}（汇总）` });
        else add(voucher, leg, entry);
    }
  }
  return { ids, drafts: [...open.values()].map((one) => ({ ...one, legs: [...one.legs.values()] })) };
}

/** Writes the vouchers of a posting that is about to be stored. Returns the voucher of each entry. */
export async function vouch(context: TenantContext, posted: Posted[]): Promise<string[]> {
  const { drafts, ids } = await draftsOf(context, posted, true);
  await writeVouchers(context, drafts);
  return ids;
}

/** After an upgrade, for the entries from before there were vouchers. Returns whether there were any. */
export async function vouchEarlierEntries(context: TenantContext): Promise<boolean> {
  const { tx } = context;
  for (let after: string = NIL; ;) {
    const page = await tx
      .select()
      .from(entries)
      .where(and(isNull(entries.voucherId), sql`${entries.id} > ${after}`))
      .orderBy(asc(entries.id))
      .limit(PAGE);
    const last = page.at(-1);
    if (!last) return after !== NIL;
    const { drafts, ids: voucherIds } = await draftsOf(context, page);
    await writeVouchers(context, drafts);
    await tx.execute(sql`update ${entries} set voucher_id = given.voucher_id
      from unnest(${sql.param(page.map(({ id }) => id))}::uuid[], ${sql.param(voucherIds)}::uuid[]) as given (id, voucher_id)
      where ledger_entries.id = given.id`);
    after = last.id;
  }
}

/** An account's kind decides its subject. It changes only while all its entries are in open months. */
export async function vouchAccountAgain(context: TenantContext, accountId: string): Promise<void> {
  const { tx } = context;
  const touched = await tx
    .selectDistinct({ id: entries.voucherId })
    .from(entries)
    .where(and(eq(entries.accountId, accountId), isNotNull(entries.voucherId)));
  for (const part of chunks(touched, PAGE)) {
    const ids = part.map(({ id }) => id);
    if ((await tx.$count(exportedVouchers, isAnyOf(exportedVouchers.voucherId, ids))) > 0)
      throw conflict('这个账户的凭证已经导出到财务软件，不能再改类型。请另建一个账户，把余额转过去');
    const own = await tx.select().from(entries).where(isAnyOf(entries.voucherId, ids)).orderBy(asc(entries.id));
    // Before the old lines go, as they say which projects are on advances.
    const { drafts } = await draftsOf(context, own);
    await tx.delete(voucherLines).where(isAnyOf(voucherLines.voucherId, ids));
    await writeVouchers(context, drafts);
  }
}
