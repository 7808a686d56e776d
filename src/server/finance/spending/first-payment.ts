import { and, eq, isNotNull, isNull, not, or, sql, type SQL } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { projectAgreement } from '@/domain/projects/agreement';
import { workspacePath } from '@/domain/projects/project';
import { isRefundedInFull } from '@/server/finance/books/budget';
import { lockBooks } from '@/server/finance/books/ledger';
import { capitalApplies, expenses, payments } from '@/server/finance/tables';
import { bankChanges } from '@/server/organisations/tables';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { handOff } from '@/server/platform/notices/hand-off';
import { conflict } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { holdsFirstPayments, IS_STANDING, mainOf, standingWith } from '@/server/projects/agreements/parties';
import { projectAgreements } from '@/server/projects/agreements/tables';
import type { Payee } from '@/server/projects/money-hooks';
import { projects } from '@/server/projects/tables';
import { hasStatus } from './in-runs';

// A partner's first payment on a project waits for their signed agreement.

const units = organizationUnits;

const agreementsWhere = (more: SQL): SQL =>
  sql`exists (select from ${projectAgreements} where ${and(
    eq(projectAgreements.projectId, projects.id),
    eq(projectAgreements.organizationUnitId, units.id),
    more,
  )})`;

/** A partner that is taken off the project stays a party to its agreement. */
const IS_ON_PROJECT = sql`(${units.id} = ${projects.organizationUnitId}
  or ${projects.assignedUnitIds} @> to_jsonb(${units.id}) or ${agreementsWhere(IS_STANDING)})`;

/** Also by an account that it had before, or by its name in the agreement, so that what was paid stays theirs. */
const NAMES_UNIT = sql`(${expenses.payeeBankAccount} = ${units.payeeBankAccount}
  or ${expenses.payeeName} in (${units.displayName}, ${units.payeeName})
  or exists (select from ${bankChanges} where ${bankChanges.organizationUnitId} = ${units.id} and ${bankChanges.isApproved}
    and (${bankChanges.previousBankAccount} = ${expenses.payeeBankAccount} or ${bankChanges.previousName} = ${expenses.payeeName}))
  or ${agreementsWhere(sql`${projectAgreements.basis} -> 'terms' ->> '乙方名称' = ${expenses.payeeName}`)})`;

/** An instalment pays its application's partner. Any other expense pays the project's partner whose name or account it gives. */
const paysUnit = (isOnProject: SQL): SQL => sql`${units.organizationType} = 'Partner' and case
  when ${expenses.partnerCapitalApplyId} is not null then ${units.id} = (select ${capitalApplies.organizationUnitId}
    from ${capitalApplies} where ${capitalApplies.id} = ${expenses.partnerCapitalApplyId})
  else ${isOnProject} and ${NAMES_UNIT} end`;

const IS_PAID = and(eq(expenses.isApproved, true), isNotNull(expenses.payDate), not(isRefundedInFull));

/** The expenses that go to a partner on a project. */
const toPartners = ({ tx }: Context, where: SQL | undefined, isOnProject = IS_ON_PROJECT) =>
  tx
    .select({
      id: expenses.id,
      code: expenses.code,
      payeeName: expenses.payeeName,
      unitId: units.id,
      unitName: units.displayName,
      projectId: projects.id,
      projectName: projects.displayName,
      projectType: projects.projectType,
    })
    .from(expenses)
    .innerJoin(projects, eq(projects.id, expenses.projectId))
    .innerJoin(units, paysUnit(isOnProject))
    .where(where);

const isTo = ({ projectId, unitId }: Payee): SQL | undefined => and(eq(projects.id, projectId), eq(units.id, unitId));

export const paidOn = async (context: Context, projectIds: string[]): Promise<Payee[]> =>
  projectIds.length > 0 ? toPartners(context, and(isAnyOf(expenses.projectId, projectIds), IS_PAID)) : [];

export async function codeUnderWay(context: Context, payee: Payee): Promise<string | null | undefined> {
  await lockBooks(context);
  const isSent = sql`exists (select from ${payments} where ${payments.expenseId} = ${expenses.id} and ${hasStatus('Sent')})`;
  // The agreement that is being voided no longer stands, so the partner is taken as given.
  return (await toPartners(context, and(isTo(payee), or(IS_PAID, isSent)), sql`true`).limit(1))[0]?.code;
}

async function waitOf(context: Context, id: string): Promise<{ reason: string; url: string } | undefined> {
  for (const payee of await toPartners(context, and(eq(expenses.id, id), isNull(projects.cutoverDate)))) {
    const main = mainOf(await standingWith(context, payee.projectId, payee.unitId));
    if (main?.signedDate || (await toPartners(context, and(isTo(payee), IS_PAID)).limit(1)).length > 0) continue;
    const lack = main ? `协议 ${main.code} ${main.isApproved ? '还没有上传签署件' : '还在用印审批中'}` : '还没有协议';
    return {
      reason: `${payee.code} 是“${payee.projectName}”给${payee.unitName}的第一笔款，须先签署协议。现在${lack}`,
      url: workspacePath({ id: payee.projectId, projectType: payee.projectType }),
    };
  }
  return undefined;
}

const mayWait = async (context: Context, { projectId, payDate }: Row<typeof expense>): Promise<boolean> =>
  projectId !== null && payDate === null && (await holdsFirstPayments(context));

export async function refuseUnsigned(context: Context, row: Row<typeof expense>): Promise<void> {
  if (!(await mayWait(context, row))) return;
  // Whoever voids an agreement or removes its scan takes this lock too.
  await lockBooks(context);
  const wait = await waitOf(context, row.id);
  if (wait) throw conflict(wait.reason, { label: '查看项目', url: wait.url });
}

export async function warnOfUnsigned(context: Context, row: Row<typeof expense>): Promise<string[]> {
  const wait = context.caller.isStaff && (await mayWait(context, row)) && (await waitOf(context, row.id));
  return wait ? [wait.reason] : [];
}

/** Those who pay are told of what has waited for the agreement. */
export async function tellOfSigning(context: Context, payee: Payee): Promise<void> {
  if (!(await holdsFirstPayments(context))) return;
  for (const row of await toPartners(
    context,
    and(isTo(payee), eq(expenses.isApproved, true), isNull(expenses.payDate)),
  ))
    await handOff(context, 'Concerned', {
      record: expense,
      row,
      to: { whoMay: 'Pay' },
      values: { cause: `${projectAgreement.label}已经签署，可以付款了` },
    });
}
