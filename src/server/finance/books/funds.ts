import { and, eq, gt, inArray, isNull, ne, not, sql } from 'drizzle-orm';
import { fund } from '@/domain/finance/fund';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { donations, entries, expenses, funds } from '@/server/finance/tables';
import { RESERVING } from '@/server/office/stock';
import { recordType, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict, invalidField } from '@/server/platform/refusal';
import { allFunds } from '@/server/finance/vouchers/all-rows';
import { lockBooks, post, refuseIfClosed, reversalsOf, sourceOf, sumOfEntries, total, type NewEntry } from './ledger';

export type FundRow = Row<typeof fund>;

export interface Funds {
  unrestricted: FundRow;
  /** Takes the restricted gifts that name no fund. */
  general: FundRow;
  withId: (id: string) => FundRow;
}

export async function loadFunds(context: TenantContext): Promise<Funds> {
  const all = await allFunds(context);
  return {
    unrestricted: only(all.filter(({ kind }) => kind === 'Unrestricted')),
    general: only(all.filter(({ kind }) => kind === 'General')),
    withId: (id) => only(all.filter((row) => row.id === id)),
  };
}

/** What a fund can still pay: its balance less its goods, its gifts that are not yet usable, and unpaid expenses. */
export async function freeIn(context: TenantContext, row: FundRow, exceptIds: string[] = []): Promise<number> {
  const { tx, now } = context;
  const goods = await sumOfEntries(context, and(eq(entries.fundId, row.id), sql`place in ('Awaiting', 'Stock')`));
  const later = tx
    .select({ id: donations.id })
    .from(donations)
    .where(gt(donations.usableFromDate, chinaDate(now)));
  const locked = await sumOfEntries(
    context,
    and(eq(entries.fundId, row.id), eq(entries.place, 'Account'), inArray(entries.sourceId, later)),
  );
  const { held } = only(
    await tx
      .select({ held: total(expenses.totalMoney) })
      .from(expenses)
      .where(
        and(
          eq(expenses.fundId, row.id),
          isNull(expenses.payDate),
          inArray(expenses.auditPhase, [...RESERVING, 'Approved']),
          not(isAnyOf(expenses.id, exceptIds)),
        ),
      ),
  );
  return (row.balance ?? 0) - goods - locked - held;
}

/** After entries that took money out of a fund: what it has promised must still be there. */
export async function refuseOverdrawn(context: Context, posted: NewEntry[]): Promise<void> {
  const { withId } = await loadFunds(context);
  const lowering = posted.filter(({ money, place }) => money < 0 && (place === 'Account' || place === 'Book'));
  for (const id of new Set(lowering.flatMap(({ fundId }) => fundId ?? []))) {
    const free = await freeIn(context, withId(id));
    if (free < 0) throw conflict(`“${withId(id).name}”的钱已经花出或已被待付的支出占用，这样会缺 ${formatFen(-free)}`);
  }
}

/** Books an opening balance in place of the one before, which a closed month forbids. */
export async function rebookOpening(
  context: Context,
  { id, before }: { id: string; before?: { openingBalance: number | null; openingDate: string } },
  opening: NewEntry[],
): Promise<void> {
  if (before?.openingBalance) await refuseIfClosed(context, [before.openingDate]);
  const posted = [...(await reversalsOf(context, [id])), ...opening];
  await post(context, posted);
  await refuseOverdrawn(context, posted);
}

export const fundType = recordType(fund, funds, {
  async addDefaults(context) {
    if ((await context.tx.$count(funds, ne(funds.kind, 'Restricted'))) > 0) return;
    const builtIn = [
      { name: '非限定性资金', kind: 'Unrestricted', paysOverhead: true },
      { name: '一般限定性资金', kind: 'General', purpose: '有限定用途、但没有单独立户的捐赠' },
    ] as const;
    for (const row of builtIn)
      await derivedRows(context, funds).add({ ...row, balance: 0, openingDate: chinaDate(context.now) });
  },
  // The general restricted fund is one of them.
  pickableAmong: (part) => (part === 'Restricted' ? ne(funds.kind, 'Unrestricted') : undefined),
  complete: (_caller, { values }) => ({ balance: values.balance ?? 0 }),
  validate(values) {
    if ((values.openingBalance ?? 0) < 0) return [{ field: 'openingBalance', message: '期初余额不能是负数' }];
    if (values.kind === 'Unrestricted' && values.openingBalance)
      return [{ field: 'openingBalance', message: '各账户的期初余额减去限定性资金就是它的期初余额，不用填写' }];
    return outOfOrder(fund, values, 'startDate', 'endDate');
  },
  async afterWrite(context, change) {
    const { id, values, changed } = change;
    if (!changed.has('openingBalance') && !changed.has('openingDate')) return;
    await lockBooks(context);
    const { unrestricted } = await loadFunds(context);
    const money = values.openingBalance ?? 0;
    if (money - (change.before?.openingBalance ?? 0) > Math.max(await freeIn(context, unrestricted), 0))
      throw invalidField('openingBalance', '期初余额超过了账户里还没有归属的钱，请先登记账户的期初余额');
    const entry = {
      ...sourceOf(fund, { id, code: null }),
      date: values.openingDate,
      kind: 'Opening',
      place: 'Book',
      summary: `${values.name}的期初余额`,
    } as const;
    await rebookOpening(context, change, [
      { ...entry, fundId: unrestricted.id, money: -money },
      { ...entry, fundId: id, money },
    ]);
  },
  async beforeDelete({ tx }, { id, name, kind }) {
    if (kind !== 'Restricted') throw conflict(`“${name}”是系统自带的，不能删除`);
    if ((await tx.$count(entries, eq(entries.fundId, id))) > 0) throw conflict(`“${name}”已经记过账，不能删除`);
  },
});
