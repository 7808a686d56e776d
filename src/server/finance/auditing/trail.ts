import { and, asc, between, eq, inArray, ne, or, sql, type SQL } from 'drizzle-orm';
import { PACK_LIMITS } from '@/domain/finance/audit-pack';
import type { Voucher } from '@/domain/finance/books';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import { platformSettlement } from '@/domain/finance/platform';
import { fieldsOf, hostTypeOf, recordNamed, type Declaration } from '@/domain/records/declaration';
import { lastDayOf } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formTypes } from '@/server/finance/books/source-forms';
import { expenseIdsOf } from '@/server/finance/runs/runs';
import {
  entries,
  expenseChanges,
  expenses,
  payeeCorrections,
  paymentRuns,
  payments,
  type StoredPayment,
} from '@/server/finance/tables';
import { evidenceOf, type Evidence } from '@/server/platform/approval/verify';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { loadRows } from '@/server/platform/records/read';
import { typeNamed } from '@/server/platform/records/scope';
import { runs } from '@/server/platform/schema/approval';

// The records behind a voucher, whoever may read them and whatever their year. `evidence.ts` decides what is shown.

interface Wanted {
  /** A service or a matter type. */
  of: string;
  id: string;
  relation: string;
  /** The record that it is one matter with, so that what is withheld of either is withheld of both. */
  tiedTo?: string;
}

export interface Behind extends Evidence {
  id: string;
  record: Declaration;
  row: Row;
  relation: string;
  /** A run's payments, or the one that a correction is for. */
  payments: StoredPayment[];
}

export interface Trail {
  records: Behind[];
  ties: [string, string][];
  /** How many of the voucher's own records are past the limit. */
  leftOut: number;
}

export const entriesOf = ({ id, date }: Voucher): SQL | undefined =>
  and(between(entries.date, `${date.slice(0, 7)}-01`, lastDayOf(date)), eq(entries.voucherId, id));

/** A bounce or a retry books no expense, yet its money is an approved expense's. */
async function paidInRun(
  context: Context,
  voucher: Voucher,
): Promise<{ service: string; id: string; code: string | null }[]> {
  const { tx } = context;
  const [run] = await tx.select().from(paymentRuns).where(eq(paymentRuns.id, voucher.source.id));
  if (!run) return [];
  const moved = tx.select({ id: entries.movementId }).from(entries).where(entriesOf(voucher));
  const own = await tx
    .selectDistinct({ id: payments.expenseId })
    .from(payments)
    .where(and(eq(payments.runId, run.id), or(inArray(payments.id, moved), inArray(payments.runId, moved))));
  const named = own.flatMap(({ id }) => id ?? []);
  return tx
    .select({ service: sql<string>`${expense.service}::text`, id: expenses.id, code: expenses.code })
    .from(expenses)
    .where(
      and(
        isAnyOf(expenses.id, named.length > 0 ? named : await expenseIdsOf(context, run)),
        ne(expenses.auditPhase, 'Draft'),
      ),
    )
    .orderBy(asc(expenses.id));
}

/** A platform's gifts have no approval but their settlement's, so only those that were asked for are listed. */
async function sourcesOf(context: Context, voucher: Voucher, asked: string[]): Promise<Wanted[]> {
  const { source: head } = voucher;
  const booked = await context.tx
    .selectDistinct({ service: entries.service, id: entries.sourceId, code: entries.code })
    .from(entries)
    .where(entriesOf(voucher))
    .orderBy(asc(entries.sourceId));
  const all = [...booked, ...(await paidInRun(context, voucher))];
  const isCovered = (service: string): boolean =>
    head.service === platformSettlement.service && service === donation.service;
  const ordered = [
    head,
    ...all.filter(({ code }) => asked.includes(code ?? '')),
    ...all.filter(({ service }) => !isCovered(service)),
  ];
  return [...new Map(ordered.map(({ service, id }) => [id, { of: service, id, relation: '入账的单据' }])).values()];
}

const isFollowed = (to: Declaration): boolean =>
  to === paymentRun || (to.approval !== undefined && !to.holdsPersonalData);

function referredToBy({ id, record, row }: Behind): Wanted[] {
  const name = row.code ?? record.label;
  const referred = fieldsOf(record).flatMap(([key, field]): Wanted[] => {
    const [value, to] = [row[key], field.kind === 'ref' ? recordNamed(field.to) : undefined];
    if (!to || !isFollowed(to) || typeof value !== 'string') return [];
    const isOfMany = to === paymentRun || to === platformSettlement;
    return [{ of: to.service, id: value, relation: `${name} 的${field.label}`, tiedTo: isOfMany ? undefined : id }];
  });
  const formId = row.sourceFormId;
  if (typeof formId !== 'string') return referred;
  // The id does not say of which type its record is.
  const forms = [...formTypes(), capitalApply, settlement];
  return [
    ...referred,
    ...forms.map(({ service }) => ({ of: service, id: formId, relation: `${name} 由它生成`, tiedTo: id })),
  ];
}

/** Where a record was approved under another's run, or carries an earlier one's approval. */
async function signedElsewhere({ tx }: Context, found: Behind[]): Promise<Wanted[]> {
  const runIds = [...new Set(found.flatMap(({ links }) => links.map(({ log }) => log.runId)))];
  const own = await tx.select().from(runs).where(isAnyOf(runs.id, runIds));
  const carried = await tx
    .select()
    .from(runs)
    .where(
      isAnyOf(
        runs.id,
        own.flatMap((run) => run.carriedRunId ?? []),
      ),
    );
  return found.flatMap(({ record, row, links }) =>
    own
      .filter((run) => links.some(({ log }) => log.runId === run.id))
      .map((run) => carried.find(({ id }) => id === run.carriedRunId) ?? run)
      .filter(({ hostType }) => hostType !== hostTypeOf(record))
      .map(({ hostType, hostId }) => ({ of: hostType, id: hostId, relation: `${row.code} 沿用它的审批` })),
  );
}

async function amending({ tx }: Context, found: Behind[]): Promise<Wanted[]> {
  const changes = await tx
    .select({ id: expenseChanges.id, expenseId: expenses.id, code: expenses.code })
    .from(expenseChanges)
    .innerJoin(expenses, eq(expenses.id, expenseChanges.recordId))
    .where(
      and(
        isAnyOf(
          expenses.id,
          found.map(({ id }) => id),
        ),
        ne(expenseChanges.auditPhase, 'Draft'),
      ),
    );
  const paid = found.flatMap((one) => (one.record === paymentRun ? one.payments : []));
  // A retry goes to the account that was corrected on the payment before it.
  const corrections = await tx
    .select({ id: payeeCorrections.id, code: payments.code, expenseId: payments.expenseId })
    .from(payeeCorrections)
    .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
    .where(
      and(
        isAnyOf(
          payments.id,
          paid.flatMap(({ id, retryOfId }) => [id, retryOfId ?? id]),
        ),
        ne(payeeCorrections.auditPhase, 'Draft'),
      ),
    );
  return [
    ...changes.map(({ id, code, expenseId }) => ({
      of: expenseChange.service,
      id,
      relation: `${code} 的变更`,
      tiedTo: expenseId,
    })),
    ...corrections.map(({ id, code, expenseId }) => ({
      of: payeeCorrection.service,
      id,
      relation: `更正 ${code} 的收款账户`,
      tiedTo: expenseId ?? undefined,
    })),
  ];
}

async function paymentsOf({ tx }: Context, record: Declaration, row: Row): Promise<StoredPayment[]> {
  if (record !== paymentRun && record !== payeeCorrection) return [];
  const isOwn = record === paymentRun ? eq(payments.runId, String(row.id)) : eq(payments.code, String(row.paymentCode));
  return tx.select().from(payments).where(isOwn).orderBy(asc(payments.code));
}

async function load(context: Context, wanted: Wanted[]): Promise<Behind[]> {
  const found: Behind[] = [];
  for (const [type, own] of groupBy(wanted, ({ of }) => typeNamed(context.runtime, of))) {
    const [{ record }, ids] = [type, own.map(({ id }) => id)];
    const rows = await loadRows(context, type, ids);
    if (rows.length === 0) continue;
    const all = await evidenceOf(context, record, ids);
    for (const row of rows) {
      const id = String(row.id);
      found.push({
        id,
        record,
        row,
        relation: own.find((one) => one.id === id)?.relation ?? '',
        links: all.links.filter(({ log }) => log.hostId === id),
        signed: all.signed.filter(({ hostId }) => hostId === id),
        files: all.files.filter(({ hostId }) => hostId === id),
        payments: await paymentsOf(context, record, row),
      });
    }
  }
  return found;
}

/** `asked` are the codes of records that must not fall to the limit. */
export async function trailOf(context: Context, voucher: Voucher, asked: string[]): Promise<Trail> {
  const sources = await sourcesOf(context, voucher, asked);
  let wanted = sources.slice(0, PACK_LIMITS.recordsOfVoucher);
  const trail: Trail = { records: [], ties: [], leftOut: sources.length - wanted.length };
  while (wanted.length > 0) {
    const found = await load(context, wanted);
    trail.records.push(...found);
    const next = [
      ...(await signedElsewhere(context, found)),
      ...found.flatMap(referredToBy),
      ...(await amending(context, found)),
    ];
    for (const { id, tiedTo } of next) if (tiedTo) trail.ties.push([id, tiedTo]);
    const known = new Set(trail.records.map(({ id }) => id));
    wanted = next.filter(({ id }) => !known.has(id));
  }
  return trail;
}
