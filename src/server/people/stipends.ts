import { and, asc, eq, gte, isNull, lte, or } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { paymentRun } from '@/domain/finance/payment-run';
import { runCalls, stipendFields, type NewStipends } from '@/domain/finance/run-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { chinaDate } from '@/domain/values/dates';
import { FEN_LIMIT } from '@/domain/values/money';
import { keepCorrectedAccount, recordServices, stillEnrolled, voidService } from '@/server/finance/runs/hooks';
import { shownRun } from '@/server/finance/runs/routes';
import { addRun, payingBank, type Run } from '@/server/finance/runs/runs';
import { followForm } from '@/server/finance/spending/form-expenses';
import { approveUnder, callOff } from '@/server/platform/approval/by-effect';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { loadRows } from '@/server/platform/records/read';
import { conflict, invalid, invalidField } from '@/server/platform/refusal';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { projectOf, refuseUnlessLive } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { budgetOf } from '@/server/projects/versions';
import { beneficiaryType } from './beneficiaries';
import { listNames } from './scope';
import { serviceRecordType } from './service-records';
import { beneficiaries, enrolments } from './tables';

// Money for a project's enrolled people, paid in one run. Each payment becomes its person's service record.

function enrolledIn({ tx, now }: Context, projectId: string, ids?: string[], since = chinaDate(now)) {
  const { id, realName, payeeName, payeeBankName, payeeBankAccount } = beneficiaries;
  return tx
    .select({ id, realName, payeeName, payeeBankName, payeeBankAccount })
    .from(enrolments)
    .innerJoin(beneficiaries, eq(beneficiaries.id, enrolments.beneficiaryId))
    .where(
      and(
        eq(enrolments.projectId, projectId),
        enrolments.isApproved,
        beneficiaries.isApproved,
        isNull(beneficiaries.erasedDate),
        or(isNull(enrolments.joinDate), lte(enrolments.joinDate, chinaDate(now))),
        or(isNull(enrolments.exitDate), gte(enrolments.exitDate, since)),
        ids && isAnyOf(beneficiaries.id, ids),
      ),
    )
    .orderBy(asc(beneficiaries.searchKey), asc(beneficiaries.id));
}

export async function runOfStipends(context: Context, input: NewStipends): Promise<Run> {
  const blank = (['caption', 'projectId', 'money', 'serviceType'] as const).filter((name) => !input[name]);
  if (blank.length > 0)
    throw invalid(blank.map((field) => ({ field, message: `${stipendFields[field].label}不能为空` })));
  const { caption, serviceType, beneficiaryIds, skipsUnbanked } = input;
  const [project, money] = [await projectOf(context, input.projectId ?? '', true), input.money ?? 0];
  refuseUnlessLive(project);
  const budget = (await budgetOf(context, project.id)).filter(({ id }) => id === (input.budgetItemId ?? id));
  if (budget.length !== 1) throw invalidField('budgetItemId', '请选择这个项目的一个预算项');
  const people = await enrolledIn(context, project.id, beneficiaryIds);
  if (people.length < new Set(beneficiaryIds).size)
    throw invalidField('beneficiaryIds', '所选的受益人有的不在这个项目中、还没有通过审批，或已经退出');
  const [banked, unbanked] = [
    people.filter((one) => one.payeeBankAccount),
    people.filter((one) => !one.payeeBankAccount),
  ];
  if (unbanked.length > 0 && !skipsUnbanked)
    throw conflict(
      `${listNames(unbanked.map(({ realName }) => realName))}还没有银行账号。请先补上，或勾选“${stipendFields.skipsUnbanked.label}”`,
    );
  if (banked.length === 0) throw conflict(`项目“${project.displayName}”现在没有可以发放的受益人`);
  if (money * banked.length >= FEN_LIMIT) throw invalidField('money', '合计超出范围，须小于一万亿元');
  const run = await addRun(
    context,
    {
      kind: 'People',
      caption,
      serviceType,
      projectId: project.id,
      budgetItemId: only(budget).id,
      accountId: (await payingBank(context, input.accountId)).id,
    },
    banked.map((one) => ({
      beneficiaryId: one.id,
      payeeName: one.payeeName ?? one.realName ?? '',
      bankName: one.payeeBankName,
      account: one.payeeBankAccount,
      money,
    })),
  );
  await followForm(context, run.id, []);
  return run;
}

export function fillStipendHooks(): void {
  stillEnrolled.fill(async (context, { projectId, beneficiaryIds, since }) =>
    (await enrolledIn(context, projectId, beneficiaryIds, since)).map(({ id }) => id),
  );
  // The money has arrived, so nothing that has happened to the person or the project since can refuse the record of it.
  recordServices.fill(async (context, { origin, expense: paidBy, paid, date }) => {
    const { tx } = context;
    const projectId = origin.projectId ?? '';
    const { startDate, endDate } = only(await tx.select().from(projects).where(eq(projects.id, projectId)));
    const places = await tx
      .select()
      .from(enrolments)
      .where(
        and(
          eq(enrolments.projectId, projectId),
          isAnyOf(
            enrolments.beneficiaryId,
            paid.map(({ beneficiaryId }) => beneficiaryId),
          ),
        ),
      )
      .orderBy(asc(enrolments.isApproved));
    const [placeOf, home] = [new Map(places.map((place) => [place.beneficiaryId, place])), await homeUnitId(context)];
    const rows = paid.map(({ beneficiaryId, money }) => ({
      projectId,
      beneficiaryId,
      beneficiaryName: placeOf.get(beneficiaryId)?.beneficiaryName,
      serviceRecordType: placeOf.get(beneficiaryId)?.beneficiaryType,
      enrolmentId: placeOf.get(beneficiaryId)?.id,
      organizationUnitId: placeOf.get(beneficiaryId)?.organizationUnitId ?? home,
      serviceDate: [startDate, date, endDate].toSorted()[1],
      serviceType: origin.serviceType,
      content: origin.caption,
      money,
      personCount: 1,
      expenseRecordId: paidBy.id,
    }));
    const ids = await records(context, serviceRecordType, 'effect').insertChecked(rows, 'Create');
    await approveUnder(context, serviceRecordType, await loadRows(context, serviceRecordType, ids), {
      record: expense,
      row: paidBy,
    });
    return ids;
  });
  voidService.fill((context, { id, cause }) => callOff(context, serviceRecordType, id, cause));
  keepCorrectedAccount.fill(async (context, { beneficiaryId, payee, onlyFrom, cause }) => {
    const person = only(await loadRows(context, beneficiaryType, [beneficiaryId]));
    if (person.erasedDate || (onlyFrom !== undefined && onlyFrom !== person.payeeBankAccount)) return;
    await records(context, beneficiaryType, 'effect').amend(beneficiaryId, payee, cause);
  });
}

export const stipendRoutes: Route[] = [
  route(runCalls.createForPeople, needs(permissionTo('Create', paymentRun)), async (context, input) =>
    shownRun(context, await runOfStipends(context, input)),
  ),
];
