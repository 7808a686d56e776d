import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { index, type ExtraConfigColumn, type IndexBuilder } from 'drizzle-orm/pg-core';
import { LEAST_MAJOR } from '@/domain/finance/annual-records';
import { otherShapesIndex } from '@/server/platform/privacy/name-index';

// The indexes by which the desk finds what must be disclosed, and searches and reports their rows, without reading a table.

/** Spelt out, since a plan can use the partial index only if it sees the value. */
export const isLarge = (money: SQLWrapper): SQL =>
  sql`(${money} >= ${sql.raw(String(LEAST_MAJOR))} or ${money} <= ${sql.raw(String(-LEAST_MAJOR))})`;

/** Of a donor. */
export const MAY_BE_ORGANISATION = sql`(type = 'Organization' or credit_code is not null)`;
/** Of a gift that has been booked, by what it says itself. */
export const NOT_PLAINLY_DOMESTIC_PERSON = sql`(audit_phase in ('Approved', 'Voided')
  and (is_overseas or donator_type = 'Organization' or (donator_type is null and settlement_id is null)))`;

type Columns<Name extends string> = Record<Name | 'tenantId', ExtraConfigColumn>;

export const largeIncome = (table: string, t: Columns<'incomeDate'>): IndexBuilder =>
  index(`${table}_large_idx`)
    .on(t.tenantId, t.incomeDate)
    .where(isLarge(sql`total_income_money`));

export const expenseLookups = (t: Columns<'payDate' | 'payeeName' | 'organizationUnitId'>): IndexBuilder[] => [
  index('expenses_large_idx')
    .on(t.tenantId, t.payDate)
    .where(isLarge(sql`total_money`)),
  index('expenses_payee_idx').on(t.tenantId, t.payeeName),
  index('expenses_partner_idx').on(t.tenantId, t.organizationUnitId),
];

export const donorLookups = (
  t: Columns<'id' | 'name' | 'phone' | 'email' | 'searchKey' | 'isRelatedParty'>,
): IndexBuilder[] => [
  index('donors_phone_idx')
    .on(t.tenantId, t.phone)
    .where(sql`phone is not null`),
  index('donors_email_idx')
    .on(t.tenantId, t.email)
    .where(sql`email is not null`),
  index('donors_related_idx')
    .on(t.tenantId, t.isRelatedParty)
    .where(sql`is_related_party`),
  otherShapesIndex('donors_name', t.tenantId, t.name),
  index('donors_search_key_idx').on(t.tenantId, t.searchKey, t.id),
  index('donors_merged_idx')
    .on(t.tenantId)
    .where(sql`other_names is not null`),
  index('donors_organisations_idx').on(t.tenantId, t.id).where(MAY_BE_ORGANISATION),
];

export const giftsByDonor = (t: Columns<'donatorId' | 'incomeDate'>): IndexBuilder[] => [
  index('donations_donor_idx')
    .on(t.tenantId, t.donatorId, t.incomeDate)
    .where(sql`donator_id is not null`),
  index('donations_returns_idx')
    .on(t.tenantId, t.donatorId)
    .where(sql`total_income_money <= 0`),
  index('donations_other_sources_idx').on(t.tenantId, t.incomeDate).where(NOT_PLAINLY_DOMESTIC_PERSON),
];

/** A search counts, adds up and sorts the gifts under a name from this alone. */
export const giftsByName = (
  t: Columns<'searchKey' | 'donatorName' | 'auditPhase' | 'ownerUnitId' | 'totalIncomeMoney' | 'incomeDate' | 'id'>,
): IndexBuilder =>
  index('donations_name_idx').on(
    t.tenantId,
    t.searchKey,
    t.donatorName,
    t.auditPhase,
    t.ownerUnitId,
    t.totalIncomeMoney,
    t.incomeDate,
    t.id,
  );

/** Nearly all entries are gifts, which a report of spending need not pass over. */
export const entriesBesideGifts = (t: Columns<'date'>): IndexBuilder =>
  index('ledger_entries_beside_gifts_idx')
    .on(t.tenantId, t.date)
    .where(sql`kind <> 'Donation'`);
