import { and, eq, isNotNull, or, sql } from 'drizzle-orm';
import { beneficiary } from '@/domain/people/beneficiary';
import { hostTypeOf } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { PhraseBook } from '@/domain/values/phrase-book';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import { codeNames, servedBy } from '@/server/finance/books/code-names';
import { payeeCorrections, payments } from '@/server/finance/tables';
import type { Caller, Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { erasedNamesIn, findMarks, leaveMarks, leaveNameMarks } from '@/server/platform/privacy/marks';
import { users } from '@/server/platform/schema/identity';
import { history } from '@/server/platform/schema/records';
import { FIELDS, NAMING, phrasesIn, type Naming } from './naming-phrases';
import { beneficiaries, enrolments, serviceRecords } from './tables';

const MOST_NAMESAKES = 3;

/** Null for a colleague's name, which stays whole though it may begin with a beneficiary's: 李明华 and 李明. */
type Meaning = { code: string; field: Naming } | null;

interface Register {
  phrases: PhraseBook<Meaning>;
  codes: Map<unknown, string>;
  /** By the number as it is stored. */
  accounts: Map<string, string>;
}

type Known = Record<string, unknown>;

/** The people, and each set of values that they have or once had. */
async function loadKnown(
  { tx }: Context,
  onlyId?: string,
): Promise<{ people: { id: string; code: string | null }[]; known: Known[] }> {
  const { id, code, realName, guardianName, consentBy, payeeName, mobilePhone, guardianPhone, address } = beneficiaries;
  const named = { realName, guardianName, consentBy, payeeName, mobilePhone, guardianPhone, address };
  const people = await tx
    .select({ id, code, ...named, payeeBankAccount: beneficiaries.payeeBankAccount })
    .from(beneficiaries)
    .where(and(eq(beneficiaries.beneficiaryType, 'Beneficiary'), onlyId ? eq(id, onlyId) : undefined));
  const formerly = await tx
    .select({ id: history.hostId, before: history.before })
    .from(history)
    .where(
      and(
        eq(history.hostType, hostTypeOf(beneficiary)),
        onlyId ? eq(history.hostId, onlyId) : undefined,
        sql`${history.before} ?| ${sql.param([...FIELDS, 'payeeBankAccount'])}::text[]`,
      ),
    );
  const corrected = await tx
    .select({
      id: payments.beneficiaryId,
      payeeName: payeeCorrections.payeeName,
      payeeBankAccount: payeeCorrections.payeeBankAccount,
    })
    .from(payeeCorrections)
    .innerJoin(payments, eq(payments.code, payeeCorrections.paymentCode))
    .where(onlyId ? eq(payments.beneficiaryId, onlyId) : isNotNull(payments.beneficiaryId));
  return {
    people,
    known: [...people, ...formerly.map((row) => Object.assign(row.before, { id: row.id })), ...corrected],
  };
}

/** An account or a phone, as people group its digits. */
const NUMBER = /\d{4}(?:[ -]\d{4}){2,3}(?:[ -]\d{1,3})?|\d{3}(?:[ -]\d{4}){2}|0\d{2,3}-\d{7,8}|\d{7,}/g;

const asStored = ({ runtime, tenantId }: Context, number: string): string =>
  runtime.vault.encryptField(tenantId, number.replace(/\D/g, ''));
const markOf = (stored: string): string => `number ${stored}`;

/** An erasure empties the register, which must not uncover what its codes stood for in other records' texts. */
export async function keepCovered(context: Context, id: string): Promise<void> {
  const { known } = await loadKnown(context, id);
  const [words, numbers]: [string[], string[]] = [[], []];
  for (const values of known) {
    if (typeof values.payeeBankAccount === 'string') numbers.push(values.payeeBankAccount);
    for (const { phrase, field } of phrasesIn(values))
      if (field.endsWith('Phone')) numbers.push(asStored(context, phrase));
      else if (phrase.length > 1) words.push(phrase);
  }
  await leaveNameMarks(context, words);
  await leaveMarks(context, numbers.map(markOf), chinaDate(context.now));
}

async function erasedIn(context: Context, text: string): Promise<PhraseBook<null>> {
  const [erased, numbers] = [new PhraseBook<null>(), [...new Set(text.match(NUMBER))]];
  const markFor = (number: string): string => markOf(asStored(context, number));
  const marks = await findMarks(context, () => numbers.map(markFor));
  for (const number of numbers) if (marks.size > 0 && marks.has(markFor(number))) erased.add(number, null);
  for (const name of await erasedNamesIn(context, text)) erased.add(name, null);
  return erased;
}

async function loadRegister(context: Context): Promise<Register> {
  const [{ tx }, { people, known }] = [context, await loadKnown(context)];
  const codes = new Map<unknown, string>(people.map((one) => [one.id, one.code ?? beneficiary.label]));
  const register: Register = { phrases: new PhraseBook(), codes, accounts: new Map() };
  for (const values of known) {
    const own = codes.get(values.id);
    if (!own) continue;
    if (typeof values.payeeBankAccount === 'string') register.accounts.set(values.payeeBankAccount, own);
    for (const { phrase, field } of phrasesIn(values)) register.phrases.add(phrase, { code: own, field });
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
    const { caller } = context;
    const register = registers.get(caller) ?? (await loadRegister(context));
    registers.set(caller, register);
    const erased = await erasedIn(context, [...new Set(texts)].join('\n'));
    const withoutAccounts = (text: string): string =>
      text.replace(NUMBER, (found) => {
        const owner = register.accounts.get(asStored(context, found));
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
