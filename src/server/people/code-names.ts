import { and, eq, isNotNull, or, sql } from 'drizzle-orm';
import { beneficiary } from '@/domain/people/beneficiary';
import { hostTypeOf } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { groupBy } from '@/domain/values/group-by';
import { PhraseBook } from '@/domain/values/phrase-book';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import { codeNames, servedBy } from '@/server/finance/books/code-names';
import { payeeCorrections, payments } from '@/server/finance/tables';
import type { Caller, Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { erasedNamesIn } from '@/server/platform/privacy/marks';
import { users } from '@/server/platform/schema/identity';
import { history } from '@/server/platform/schema/records';
import { beneficiaries, enrolments, serviceRecords } from './tables';

// Everything by which a text could name a person who is a beneficiary. A school is an institution, and keeps its name.

/** What each field is of its person. Where one word fills several, the first says how it is shown. */
const NAMING = {
  realName: '',
  guardianName: '的监护人',
  consentBy: '的监护人',
  payeeName: '的收款人',
  mobilePhone: '的电话',
  guardianPhone: '的电话',
  address: '的住址',
} as const;
type Naming = keyof typeof NAMING;
const FIELDS = Object.keys(NAMING) as Naming[];

/** What people type where there is no name to give. */
const NO_NAME = new Set(['本人', '父亲', '母亲', '父母', '家长', '监护人', '不详', '暂无', '同上', ERASED_NAME]);
/** Short of a door, an address is a place that a project may be named after. */
const HAS_DOOR = /^(?=.{5}).*[\d号组室栋]/;
const MOST_NAMESAKES = 3;

/** Null for a colleague's name, which stays whole though it may begin with a beneficiary's: 李明华 and 李明. */
type Meaning = { code: string; field: Naming } | null;

interface Register {
  phrases: PhraseBook<Meaning>;
  codes: Map<unknown, string>;
  /** By the number as it is stored. */
  accounts: Map<string, string>;
}

async function loadRegister({ tx }: Context): Promise<Register> {
  const { id, code, realName, guardianName, consentBy, payeeName, mobilePhone, guardianPhone, address } = beneficiaries;
  const named = { realName, guardianName, consentBy, payeeName, mobilePhone, guardianPhone, address };
  const people = await tx
    .select({ id, code, ...named, payeeBankAccount: beneficiaries.payeeBankAccount })
    .from(beneficiaries)
    .where(eq(beneficiaries.beneficiaryType, 'Beneficiary'));
  const formerly = await tx
    .select({ id: history.hostId, before: history.before })
    .from(history)
    .where(
      and(
        eq(history.hostType, hostTypeOf(beneficiary)),
        sql`${history.before} ?| ${sql.param([...FIELDS, 'payeeBankAccount'])}::text[]`,
      ),
    );
  const isTheirs = isNotNull(payments.beneficiaryId);
  const corrected = await tx
    .select({
      id: payments.beneficiaryId,
      payeeName: payeeCorrections.payeeName,
      payeeBankAccount: payeeCorrections.payeeBankAccount,
    })
    .from(payeeCorrections)
    .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
    .where(isTheirs);

  const codes = new Map<unknown, string>(people.map((one) => [one.id, one.code ?? beneficiary.label]));
  const register: Register = { phrases: new PhraseBook(), codes, accounts: new Map() };
  const known: Record<string, unknown>[] = [
    ...people,
    ...formerly.map((row) => Object.assign(row.before, { id: row.id })),
    ...corrected,
  ];
  for (const values of known) {
    const own = codes.get(values.id);
    if (!own) continue;
    if (typeof values.payeeBankAccount === 'string') register.accounts.set(values.payeeBankAccount, own);
    for (const field of FIELDS) {
      const phrase = values[field];
      if (typeof phrase === 'string' && !NO_NAME.has(phrase) && (field !== 'address' || HAS_DOOR.test(phrase)))
        register.phrases.add(phrase, { code: own, field });
    }
  }
  for (const { name } of await tx.select({ name: users.fullName }).from(users)) register.phrases.add(name, null);
  return register;
}

/** A caller lasts one request, so a pack reads the register once and no request gets an old one. */
const registers = new WeakMap<Caller, Register>();

function shown(meanings: Meaning[], found: string): string {
  const named = meanings.filter((meaning) => meaning !== null);
  const field = FIELDS.find((name) => named.some((meaning) => meaning.field === name));
  if (!field) return found;
  const codes = [...new Set(named.flatMap((meaning) => (meaning.field === field ? meaning.code : [])))].toSorted();
  const who = codes.length > MOST_NAMESAKES ? `${codes[0]} 等 ${codes.length} 位受益人之一` : codes.join(' 或 ');
  return `〔${who}${NAMING[field] && ' '}${NAMING[field]}〕`;
}

export function fillCodeNameHooks(): void {
  codeNames.fill(async (context, texts) => {
    const { caller, runtime, tenantId } = context;
    const register = registers.get(caller) ?? (await loadRegister(context));
    registers.set(caller, register);
    const erased = new PhraseBook<null>();
    for (const name of await erasedNamesIn(context, [...new Set(texts)].join('\n'))) erased.add(name, null);
    const withoutAccounts = (text: string): string =>
      text.replace(/\d{4}(?:[ -]\d{4}){2,3}(?:[ -]\d{1,3})?|\d{8,}/g, (found) => {
        const owner = register.accounts.get(runtime.vault.encryptField(tenantId, found.replace(/\D/g, '')));
        return owner ? `〔${owner} 的账号〕` : found;
      });
    return {
      coded: (text) =>
        erased.replace(register.phrases.replace(withoutAccounts(withoutIdNumbers(text)), shown), () => ERASED_NAME),
      codeOf: (id) => register.codes.get(id) ?? '',
      isTheirAccount: (encrypted) => register.accounts.has(encrypted),
    };
  });

  servedBy.fill(async ({ tx }, { recordIds, projectIds }) => {
    const { expenseRecordId, inventoryOutId, beneficiaryId, serviceRecordType } = serviceRecords;
    const services = await tx
      .selectDistinct({ expenseRecordId, inventoryOutId, beneficiaryId })
      .from(serviceRecords)
      .where(
        and(
          eq(serviceRecordType, 'Beneficiary'),
          or(isAnyOf(expenseRecordId, recordIds), isAnyOf(inventoryOutId, recordIds)),
        ),
      );
    const cited = services.flatMap((row) =>
      [row.expenseRecordId, row.inventoryOutId].map((recordId) => ({ recordId, personId: row.beneficiaryId ?? '' })),
    );
    const peopled = await tx
      .selectDistinct({ id: enrolments.projectId })
      .from(enrolments)
      .where(and(isAnyOf(enrolments.projectId, projectIds), eq(enrolments.beneficiaryType, 'Beneficiary')));
    return {
      peopleOf: new Map(
        [...groupBy(cited, ({ recordId }) => recordId)].map(([id, own]) => [id, own.map(({ personId }) => personId)]),
      ),
      projectsWithPeople: new Set(peopled.map(({ id }) => id)),
    };
  });
}
