import { and, desc, eq, isNull, ne, notExists, or, sql } from 'drizzle-orm';
import { MISSING_AGREEMENTS_PATH, projectAgreement, type AgreementStep } from '@/domain/projects/agreement';
import { isLive } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { listedWork } from '@/server/platform/desk/listed-work';
import type { Work } from '@/server/platform/http/route';
import { inScope, may } from '@/server/platform/records/scope';
import { organizationUnits } from '@/server/platform/schema/identity';
import { changesOf } from '../comparison';
import { partnersPaid, type Payee } from '../money-hooks';
import { projectOf, projectType } from '../projects';
import { projects } from '../tables';
import { outdatedIn, projectAgreementType } from './agreements';
import { holdsFirstPayments, IS_STANDING, partnersOn, type AgreementRow } from './parties';
import { projectAgreements } from './tables';

// What comes next for a project's agreements, on its page and on the desk.

const isAmong = (paid: Payee[], projectId: string, unitId: number): boolean =>
  paid.some((one) => one.projectId === projectId && one.unitId === unitId);

function stepOf(row?: AgreementRow): AgreementStep['step'] {
  if (!row) return 'Missing';
  if (row.isApproved) return row.signedDate ? 'Signed' : 'Unsigned';
  return row.auditPhase === 'Reviewing' || row.auditPhase === 'Blocked' ? 'Reviewing' : 'Draft';
}

export async function stepsOn(context: Context, projectId: string): Promise<AgreementStep[]> {
  const { tx, caller } = context;
  const project = await projectOf(context, projectId);
  const isOwnDraft = and(
    ne(projectAgreements.auditPhase, 'Voided'),
    eq(projectAgreements.creatorUserId, caller.userId),
  );
  const rows = await tx
    .select()
    .from(projectAgreements)
    .where(and(eq(projectAgreements.projectId, projectId), or(IS_STANDING, isOwnDraft)))
    .orderBy(sql`(${IS_STANDING}) is not true`, desc(projectAgreements.id));
  const changes = (await changesOf(context, projectId, ['Approved'])).toSorted((a, b) => a.id.localeCompare(b.id));
  const mayHold = isLive(project) && !project.cutoverDate && (await holdsFirstPayments(context));
  const paid = mayHold ? await partnersPaid(context, [projectId]) : [];

  const steps: AgreementStep[] = [];
  for (const { id: unitId, displayName } of await partnersOn(context, project)) {
    const rowFor = (changeId: string | null): AgreementRow | undefined =>
      rows.find((row) => row.organizationUnitId === unitId && row.changeId === changeId);
    const main = rowFor(null);
    const since = main?.isApproved ? changes.filter(({ id }) => !main.basis?.changeIds.includes(id)) : [];
    for (const change of [undefined, ...since]) {
      const row = change ? rowFor(change.id) : main;
      steps.push({
        projectId,
        projectName: project.displayName,
        organizationUnitId: unitId,
        partnerName: displayName,
        kind: change ? 'Addendum' : 'Main',
        changeId: change?.id ?? null,
        changeName: change?.displayName ?? null,
        step: stepOf(row),
        agreementId: row && (caller.isStaff || row.isApproved) ? row.id : null,
        holdsPayment: !change && mayHold && !row?.signedDate && !isAmong(paid, projectId, unitId),
        outdated: row && caller.isStaff && stepOf(row) === 'Unsigned' ? await outdatedIn(context, project, row) : [],
      });
    }
  }
  return steps.filter(
    ({ step, organizationUnitId }) =>
      (isLive(project) || step === 'Signed') && (caller.isStaff || organizationUnitId === caller.unit.id),
  );
}

/** Of grants alone: a partner that is assigned to one of the foundation's own projects may never be paid. */
export async function missingAgreements(context: Context): Promise<AgreementStep[]> {
  const { tx, caller } = context;
  if (!(await holdsFirstPayments(context))) return [];
  const standing = tx
    .select({ id: projectAgreements.id })
    .from(projectAgreements)
    .where(and(eq(projectAgreements.projectId, projects.id), IS_STANDING));
  const isRunning = and(eq(projects.projectType, 'External'), isNull(projects.closeDate), isNull(projects.cutoverDate));
  const found = await tx
    .select({
      projectId: projects.id,
      projectName: projects.displayName,
      organizationUnitId: projects.organizationUnitId,
      partnerName: organizationUnits.displayName,
    })
    .from(projects)
    .innerJoin(organizationUnits, eq(organizationUnits.id, projects.organizationUnitId))
    .where(and(isRunning, inScope(caller, projectType), notExists(standing)))
    .orderBy(projects.startDate, projects.id);
  const paid = await partnersPaid(
    context,
    found.map(({ projectId }) => projectId),
  );
  const missing = { kind: 'Main', changeId: null, changeName: null, step: 'Missing', agreementId: null } as const;
  return found
    .filter(({ projectId, organizationUnitId }) => !isAmong(paid, projectId, organizationUnitId))
    .map((one) => Object.assign(one, missing, { holdsPayment: true, outdated: [] }));
}

const toMake: Work = async (context) => {
  if (!may(context.caller, 'Create', projectAgreement)) return [];
  const { length: count } = await missingAgreements(context);
  return [
    { kind: 'AgreementsToMake', title: '项目待生成协议', urgency: 'Awaited', count, url: MISSING_AGREEMENTS_PATH },
  ];
};

export const agreementWork: Work[] = [
  toMake,
  listedWork(projectAgreementType, {
    kind: 'AgreementsToSign',
    title: '协议待签署',
    urgency: 'Awaited',
    filters: ({ caller }) => (!caller.isStaff || may(caller, 'Process', projectAgreement)) && { awaitsScan: true },
  }),
];
