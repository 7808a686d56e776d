import { and, eq, inArray, isNull, ne, notInArray, or, sql, type SQL } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import { chinaDate } from '@/domain/values/dates';
import { erasePayments } from '@/server/finance/runs/erasure';
import { expenseChanges, expenses, payments } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { importKeyOf, leaveMarks } from '@/server/platform/privacy/marks';
import { eraseMentions, eraseMentionsAround, idsWhere } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { formerValuesOf } from '@/server/platform/records/history';
import { conflict } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import type { BeneficiaryRow } from './beneficiaries';
import { eraseFromProjects } from './erase-from-projects';
import { beneficiaries, enrolments, serviceRecords, volunteers } from './tables';

// A beneficiary's name in other people's records. A name alone proves nothing, so only what is tied to them is changed.

const namesOf = async (context: Context, { id, realName }: BeneficiaryRow): Promise<(string | null)[]> => [
  realName,
  ...(await formerValuesOf(context, beneficiary, id, 'realName')),
];

/** The names of others who may be meant in the person's projects, where they hold one of the person's. */
async function namesakesIn({ tx }: Context, id: string, projectIds: string[], own: Redaction): Promise<string[]> {
  const isBeside = and(isAnyOf(enrolments.projectId, projectIds), ne(enrolments.beneficiaryId, id));
  const found = await tx
    .select({ name: sql<string>`${enrolments.beneficiaryName}` })
    .from(enrolments)
    .where(and(isBeside, own.mayBeIn(enrolments.beneficiaryName)))
    .union(tx.select({ name: users.fullName }).from(users).where(own.mayBeIn(users.fullName)))
    .union(tx.select({ name: volunteers.name }).from(volunteers).where(own.mayBeIn(volunteers.name)));
  return found.map(({ name }) => name);
}

/** The guardian's name, unless they have another child here, whose records must go on naming them. */
async function soleGuardian({ tx }: Context, { id, guardianName }: BeneficiaryRow): Promise<string | null> {
  const isShared = and(eq(beneficiaries.guardianName, guardianName ?? ''), ne(beneficiaries.id, id));
  return (await tx.$count(beneficiaries, isShared)) > 0 ? null : guardianName;
}

/** What was entered for a group at once is the same text on each member's record. */
async function eraseFromGroups(context: Context, { id }: BeneficiaryRow, redaction: Redaction): Promise<void> {
  const groups = [
    { record: enrolment, table: enrolments, alike: sql`project_id, reason` },
    { record: serviceRecord, table: serviceRecords, alike: sql`project_id, service_date, content` },
  ];
  for (const { alike, ...type } of groups) {
    const { table } = type;
    const isCopy = sql`(${alike}) in (select ${alike} from ${table} where beneficiary_id = ${id})`;
    const ids = await idsWhere(context, type, and(isCopy, notInArray(table.beneficiaryName, redaction.names)));
    await eraseMentions(context, type, ids, redaction);
  }
}

/** Paid for one of their services, into their own account, or in their project by their name, or to their guardian for them by name. */
async function isPaidTo(
  { tx }: Context,
  person: BeneficiaryRow,
  inProjects: SQL | undefined,
): Promise<SQL | undefined> {
  const { id, payeeBankAccount: account } = person;
  const cited = tx
    .select({ id: serviceRecords.expenseRecordId })
    .from(serviceRecords)
    .where(eq(serviceRecords.beneficiaryId, id));
  // Brothers and sisters share a guardian's account.
  const isOwnAccount =
    account !== null &&
    (await tx.$count(beneficiaries, and(eq(beneficiaries.payeeBankAccount, account), ne(beneficiaries.id, id)))) === 0;
  const names = [person.realName, person.payeeName, person.guardianName].flatMap((name) => name ?? []);
  const isNoOtherAccount = account
    ? or(isNull(expenses.payeeBankAccount), eq(expenses.payeeBankAccount, account))
    : undefined;
  return or(
    and(inArray(expenses.id, cited), isAnyOf(expenses.payeeName, names)),
    isOwnAccount ? eq(expenses.payeeBankAccount, account) : undefined,
    inProjects && and(inProjects, eq(expenses.payeeName, person.realName ?? ''), isNoOtherAccount),
    inProjects &&
      and(inProjects, isAnyOf(expenses.payeeName, names), contains(expenses.summary, person.realName ?? '')),
  );
}

async function eraseAsPayee(context: Context, where: SQL | undefined, names: string[], waits: boolean): Promise<void> {
  const paid = await context.tx.select().from(expenses).where(where).for('no key update');
  const open = paid.filter(
    ({ auditStatus, isApproved, payDate }) => auditStatus === 'Pending' || (isApproved && !payDate),
  );
  if (waits && open.length > 0) {
    const codes = open.slice(0, 5).map(({ code }) => code);
    throw conflict(`支出 ${codes.join('、')} 还没有付给这位受益人，请先付款、撤回或作废，再抹除`);
  }
  const ids = paid.map(({ id }) => id);
  const redaction = new Redaction([...names, ...paid.map(({ payeeName }) => payeeName)]);
  const keys = paid.filter(({ isApproved }) => isApproved).map((row) => importKeyOf(expense, row));
  await leaveMarks(context, keys, chinaDate(context.now));
  const [bank, changes] = [['payeeBankName', 'payeeBankAccount'], { record: expenseChange, table: expenseChanges }];
  await eraseMentions(context, { record: expense, table: expenses }, ids, redaction, bank);
  await eraseMentions(
    context,
    changes,
    await idsWhere(context, changes, isAnyOf(expenseChanges.recordId, ids)),
    redaction,
    bank,
  );
  await eraseMentionsAround(context, expense, ids, redaction);
  await erasePayments(context, isAnyOf(payments.expenseId, ids), { names, namesakes: [] }, waits);
}

/** Returns the names, for what is left to do. It runs while the person's own records still say who they were. */
export async function eraseElsewhere(
  context: Context,
  person: BeneficiaryRow,
  waitsForPayments: boolean,
): Promise<Redaction> {
  const places = await context.tx.select().from(enrolments).where(eq(enrolments.beneficiaryId, person.id));
  const projectIds = places.flatMap(({ projectId }) => projectId ?? []);
  const { names } = new Redaction(await namesOf(context, person));
  const namesakes = await namesakesIn(context, person.id, projectIds, new Redaction(names));
  const guardian = await soleGuardian(context, person);
  const certain = new Redaction([...names, guardian], namesakes);
  const unshared = new Redaction(
    names.filter((name) => !namesakes.includes(name)),
    namesakes,
  );
  const inProjects = unshared.names.includes(person.realName ?? '')
    ? isAnyOf(expenses.projectId, projectIds)
    : undefined;
  await eraseAsPayee(context, await isPaidTo(context, person, inProjects), names, waitsForPayments);
  await erasePayments(
    context,
    eq(payments.beneficiaryId, person.id),
    { names: certain.names, namesakes },
    waitsForPayments,
  );
  // A guardian's name would tell whose child is meant.
  await eraseFromGroups(context, person, new Redaction([...names, person.guardianName], namesakes));
  await eraseFromProjects(context, projectIds, unshared);
  return certain;
}
