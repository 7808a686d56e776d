import { and, between, desc, eq, lte, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { transfer } from '@/domain/finance/account';
import { dutyRules, type DisclosureKind } from '@/domain/finance/disclosure';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { fixedAsset } from '@/domain/finance/fixed-asset';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { otherIncome } from '@/domain/finance/other-income';
import { financePages } from '@/domain/finance/pages';
import { inventoryOut } from '@/domain/office/inventory';
import { workspacePath } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { addDays, addMonths } from '@/domain/values/dates';
import { isLarge } from '@/server/finance/lookups';
import { dealingsWith, type Movement } from '@/server/finance/parties/dealings';
import { loadParties } from '@/server/finance/parties/parties';
import { donations, expenses, otherIncomes, ratioRules, transfers } from '@/server/finance/tables';
import { fixedAssets, manualVouchers } from '@/server/finance/vouchers/tables';
import { inventoryOuts } from '@/server/office/tables';
import type { RecordTable, TenantContext } from '@/server/platform/context';
import { withQuery } from '@/server/platform/desk/listed-work';
import { columnOf } from '@/server/platform/schema/record-table';
import { projects } from '@/server/projects/tables';
import { pathToRecord } from './drafting';
import { inForce, type MAJORS, type Profile } from './profiles';

// Duties are worked out from their causes on each reading, so none can outlive its cause or miss a party that is entered later.

export interface Raised {
  id: string;
  kind: DisclosureKind;
  subject: string;
  /** From which it can be met. */
  date: string;
  dueDate: string;
  url: string | null;
  partyName: string | null;
  money: number | null;
}

/** Of deadlines. */
export interface Window {
  from: string;
  to: string;
}

const yearOf = (date: string): number => Number(date.slice(0, 4));

function raised(
  kind: DisclosureKind,
  causeId: string,
  cause: Pick<Raised, 'subject' | 'date' | 'url'> & Partial<Raised>,
): Raised {
  const [dueDate, money] = [dutyRules[kind][2](cause.date), cause.money ?? null];
  return { partyName: null, ...cause, kind, dueDate, money, id: [dueDate, kind, causeId, money ?? ''].join('_') };
}

/** The deadline of the duty with this id. */
export const dueDateIn = (id: string): string => id.slice(0, 10);

const ofRecord = (
  kind: DisclosureKind,
  { record, id, code, date, money }: Movement,
  partyName: string | null = null,
): Raised =>
  raised(kind, id, { subject: `${record.label} ${code}`, url: pathToRecord(record, id), date, money, partyName });

type IsPublic = (date: string) => boolean;

function ofYears({ from, to }: Window, profiles: Profile[], isPublic: IsPublic): Raised[] {
  const founded = profiles.find(({ foundedDate }) => foundedDate)?.foundedDate ?? '';
  const years = Array.from({ length: yearOf(to) - yearOf(from) + 1 }, (_, index) => yearOf(from) - 1 + index);
  return years.flatMap((year) => {
    const [lastDay, url] = [`${year}-12-31`, withQuery(financePages.annualReport.url, { year })];
    const kinds: [DisclosureKind, unknown][] = [
      ['FileReport', true],
      ['TaxReport', inForce(profiles, year)?.hasTaxStatus],
      ['PublishReport', true],
      ['MajorProjects', !isPublic(lastDay)],
      ['PartyList', true],
    ];
    const cause = { subject: `${year} 年度`, date: addDays(lastDay, 1), url };
    return kinds.flatMap(([kind, applies]) => (applies && founded <= lastDay ? raised(kind, String(year), cause) : []));
  });
}

const RELATED = {
  Gift: 'RelatedGift',
  Grant: 'RelatedGrant',
  Purchase: 'RelatedDealing',
  Income: 'RelatedDealing',
} as const;

async function ofParties(context: TenantContext, happened: Window): Promise<Raised[]> {
  const dealings = await dealingsWith(context, await loadParties(context), happened);
  return dealings
    .filter(({ isApproved }) => isApproved)
    .map((dealing) => {
      const { kind, party, isAnonymous, money } = dealing;
      const isUnnamed = kind === 'Gift' && (isAnonymous || party.donors.some((giver) => giver.isAnonymous));
      return ofRecord(money < 0 ? 'RelatedDealing' : RELATED[kind], dealing, isUnnamed ? '要求不公开姓名' : party.name);
    });
}

type Major = [
  DisclosureKind,
  (typeof MAJORS)[number],
  Declaration,
  RecordTable,
  date: PgColumn,
  money: PgColumn,
  only?: SQL,
];

const DEALING = ['MajorDealing', 'majorDealing'] as const;
const INVESTMENT = ['MajorInvestment', 'majorInvestment'] as const;
const ASSETS = ['MajorAssetChange', 'majorAssetChange'] as const;

const INVESTING = sql`exists (select from bank_accounts account where account.kind = 'Investment'
  and account.id in (transfers.from_account_id, transfers.to_account_id))`;
const LONG_TERM = sql`not manual_vouchers.is_opening and exists (select from manual_voucher_items item
  where item.parent_id = manual_vouchers.id and array[item.debit, item.credit] && array['1401', '1402', '1403'])`;

const MAJOR_SOURCES: Major[] = [
  [...DEALING, donation, donations, donations.incomeDate, donations.totalIncomeMoney],
  [...DEALING, otherIncome, otherIncomes, otherIncomes.incomeDate, otherIncomes.totalIncomeMoney],
  [...DEALING, expense, expenses, expenses.payDate, expenses.totalMoney],
  [...INVESTMENT, transfer, transfers, transfers.date, transfers.money, INVESTING],
  [...INVESTMENT, manualVoucher, manualVouchers, manualVouchers.date, manualVouchers.totalMoney, LONG_TERM],
  [...ASSETS, fixedAsset, fixedAssets, fixedAssets.acquiredDate, fixedAssets.cost],
  [...ASSETS, fixedAsset, fixedAssets, fixedAssets.disposedDate, fixedAssets.cost],
  [
    ...ASSETS,
    inventoryOut,
    inventoryOuts,
    inventoryOuts.date,
    inventoryOuts.totalMoney,
    eq(inventoryOuts.purpose, 'WriteOff'),
  ],
];

/** Each record is held to the threshold of its own year. */
async function ofMajorSums({ tx }: TenantContext, { from, to }: Window, profiles: Profile[]): Promise<Raised[]> {
  const selects = MAJOR_SOURCES.flatMap(([, limit, record, table, date, money, only], source) => {
    const least = Math.min(...profiles.flatMap((profile) => profile[limit] ?? []));
    const [code, isApproved] = record.approval
      ? [table.code, columnOf(table, 'isApproved')]
      : [columnOf(table, record.title), sql`true`];
    const where = and(
      isLarge(money),
      sql`abs(${money}) >= ${least}`,
      between(date, from, to),
      sql`${isApproved}`,
      only,
    );
    return least === Infinity
      ? []
      : sql`select ${source}::int as source, ${table.id} as id, ${code} as code, ${date}::text as date, ${money} as money
          from ${table} where ${where}`;
  });
  if (selects.length === 0) return [];
  type Found = Record<'id' | 'code' | 'date' | 'money', string> & { source: number };
  const { rows } = await tx.execute<Found>(sql.join(selects, sql` union all `));
  return MAJOR_SOURCES.flatMap(([kind, limit, record], source) =>
    rows
      .filter((row) => row.source === source)
      .map(({ id, code, date, money }) => ({ record, id, code, date, money: Number(money) }))
      .filter(({ date, money }) => Math.abs(money) >= (inForce(profiles, yearOf(date))?.[limit] ?? Infinity))
      .map((found) => ofRecord(kind, found)),
  );
}

async function ofProjects(
  { tx }: TenantContext,
  { from, to }: Window,
  isPublic: IsPublic,
  isEverPublic: boolean,
): Promise<Raised[]> {
  const { id, displayName, projectType, stage, startDate, endDate, closeDate } = projects;
  // Months differ in length, so this reaches a little further back than any deadline.
  const earliest = addDays(from, -93);
  const isTerminated = and(eq(stage, 'Termination'), between(closeDate, earliest, to));
  const isRunning = and(lte(startDate, to), sql`least(${endDate}, ${closeDate}) >= ${earliest}`);
  const rows = await tx
    .select({ id, displayName, projectType, stage, startDate, endDate, closeDate })
    .from(projects)
    .where(or(isTerminated, isEverPublic ? isRunning : undefined));
  return rows.flatMap((row) => {
    const of = (kind: DisclosureKind, date: string): Raised =>
      raised(kind, row.id, { subject: row.displayName, url: workspacePath(row), date });
    const end = row.closeDate && row.closeDate < row.endDate ? row.closeDate : row.endDate;
    const duties = isPublic(end) && end >= row.startDate ? [of('FinalAccount', end)] : [];
    if (row.stage === 'Termination' && row.closeDate) duties.push(of('Remainder', row.closeDate));
    if (end < addMonths(row.startDate, 6)) return duties;
    for (
      let months = 3, due = addMonths(row.startDate, 3);
      due < end && due <= to;
      due = addMonths(row.startDate, (months += 3))
    )
      if (isPublic(due)) duties.push(of('Quarterly', addDays(due, -30)));
    return duties;
  });
}

/** Every duty whose deadline is in the window. */
export async function raisedIn(context: TenantContext, window: Window, profiles: Profile[]): Promise<Raised[]> {
  const { year, canRaisePublicly } = ratioRules;
  const rules = await context.tx.select({ year, canRaisePublicly }).from(ratioRules).orderBy(desc(year));
  const isPublic: IsPublic = (date) => inForce(rules, yearOf(date))?.canRaisePublicly === true;
  const happened = { from: addDays(window.from, -30), to: addDays(window.to, -30) };
  const duties = [
    ...ofYears(window, profiles, isPublic),
    ...(await ofParties(context, happened)),
    ...(await ofMajorSums(context, happened, profiles)),
    ...(await ofProjects(
      context,
      window,
      isPublic,
      rules.some((rule) => rule.canRaisePublicly),
    )),
  ];
  // An asset that came and went on one day is one duty.
  const distinct = new Map(duties.map((duty) => [duty.id, duty]));
  return [...distinct.values()].filter(({ dueDate }) => dueDate >= window.from && dueDate <= window.to);
}
