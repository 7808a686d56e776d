import { and, eq, isNotNull, sql } from 'drizzle-orm';
import { beneficiary } from '@/domain/people/beneficiary';
import { hostTypeOf } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { payeeCorrections, payments } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { namesStandingIn, standsIn } from '@/server/platform/privacy/name-index';
import { squeezed } from '@/server/platform/privacy/redaction';
import { history, IS_A_CHANGE } from '@/server/platform/schema/records';
import { beneficiaries } from './tables';

// Everything by which a text could name a person who is a beneficiary. A school is an institution, and keeps its name.

/** What each field is of its person. Where one word fills several, the first says how it is shown. */
export const NAMING = {
  realName: '',
  guardianName: '的监护人',
  consentBy: '的监护人',
  payeeName: '的收款人',
  mobilePhone: '的电话',
  guardianPhone: '的电话',
  address: '的住址',
} as const;
export type Naming = keyof typeof NAMING;
export const FIELDS = Object.keys(NAMING) as Naming[];

/** What people type where there is no name to give. */
const NO_NAME = new Set(['本人', '父亲', '母亲', '父母', '家长', '监护人', '不详', '暂无', '同上', ERASED_NAME]);
/** Short of a door, an address is a place that a project may be named after. */
const HAS_DOOR = /^(?=.{5}).*[\d号组室栋]/;

export const phrasesIn = (values: Record<string, unknown>): { phrase: string; field: Naming }[] =>
  FIELDS.flatMap((field) => {
    const phrase = values[field];
    const isNaming =
      typeof phrase === 'string' && !NO_NAME.has(phrase) && (field !== 'address' || HAS_DOOR.test(phrase));
    return isNaming ? { phrase, field } : [];
  });

const PHONE = /(?<![\da-z])\d{7,13}(?![\da-z])/;
/** These have no index, so the register is read for them only where a text looks as if it had one. */
const TELLTALES: Partial<Record<Naming, RegExp>> = {
  mobilePhone: PHONE,
  guardianPhone: PHONE,
  address: /[\d一二三四五六七八九十a-z]([号组室栋幢楼队]|单元)|\d社|[路街巷弄村区苑园]\d|\p{Script=Han}\d{1,3}-\d/u,
};

const IS_PERSON = eq(beneficiaries.beneficiaryType, 'Beneficiary');
type Found = Partial<Record<Naming, string | null>>[];

async function presentIn({ tx }: TenantContext, text: string, field: Naming): Promise<Found> {
  const [column, telltale] = [beneficiaries[field], TELLTALES[field]];
  if (!telltale) return (await namesStandingIn(tx, text, column, IS_PERSON)).map((name) => ({ [field]: name }));
  if (!telltale.test(squeezed(text))) return [];
  return tx
    .selectDistinct({ [field]: sql<string>`${column}` })
    .from(beneficiaries)
    .where(and(IS_PERSON, standsIn(text, column)));
}

async function formerIn({ tx }: TenantContext, text: string): Promise<Found> {
  const changes = tx
    .select({ id: history.hostId, before: history.before })
    .from(history)
    .where(and(eq(history.hostType, hostTypeOf(beneficiary)), IS_A_CHANGE));
  const [changed, corrected] = await Promise.all([
    // Materialised, so that only a beneficiary's id is read as a UUID.
    tx.execute<{ field: Naming; phrase: string }>(
      sql`with found as materialized (
          select host_id, was.key as field, was.value as phrase from ${changes} change, jsonb_each_text(before) was
          where was.key = any(${sql.param(FIELDS)}::text[]) and ${standsIn(text, sql`was.value`)})
        select distinct field, phrase from found join ${beneficiaries} on id = host_id::uuid where ${IS_PERSON}`,
    ),
    tx
      .select({ payeeName: payeeCorrections.payeeName })
      .from(payeeCorrections)
      .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
      .where(and(isNotNull(payments.beneficiaryId), standsIn(text, payeeCorrections.payeeName))),
  ]);
  return [...changed.rows.map(({ field, phrase }) => ({ [field]: phrase })), ...corrected];
}

/** The present and former names, phones and addresses that stand in a text. */
export async function namesIn(context: TenantContext, text: string): Promise<string[]> {
  const found = await Promise.all([...FIELDS.map((field) => presentIn(context, text, field)), formerIn(context, text)]);
  return found.flat().flatMap((values) => phrasesIn(values).map(({ phrase }) => phrase));
}
