import { and, asc, desc, eq, gt, inArray, isNotNull, isNull, lt, ne, not, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment, enrolmentCalls } from '@/domain/people/enrolment';
import { strayIdNumbers } from '@/domain/people/person-rules';
import { project as projectRecord } from '@/domain/projects/project';
import type { Values } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import type { InputOf } from '@/domain/wire/call';
import { eachAsSelected } from '@/server/platform/approval/selected';
import { openBatch } from '@/server/platform/approval/batches';
import { startAudit } from '@/server/platform/approval/commands';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { needs, route, steppedRoute, type Route } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { findRow, loadRows } from '@/server/platform/records/read';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField, taken } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { refuseUnlessActivePartner } from '@/server/projects/invites';
import { projectNamed, projectOf, projectType, refuseUnlessLive, type ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { ageConditions, ageOf, beneficiaryType, isEnrollable, type BeneficiaryRow } from './beneficiaries';
import { refuseJoiningAfterEnd, refuseVoidIfClosed } from './ended-projects';
import { totalReachOf } from './reach';
import {
  IN_RUNNING_PROJECT,
  assignedTo,
  isOpenToChange,
  listNames,
  reachableProject,
  refuseAny,
  stands,
  takesPart,
  withinReach,
} from './scope';
import { beneficiaries, enrolments, serviceRecords } from './tables';
export type EnrolmentRow = Row<typeof enrolment>;
type Joining = Partial<Pick<EnrolmentRow, 'joinDate' | 'reason' | 'organizationUnitId'>>;
type Candidate = Pick<BeneficiaryRow, 'id' | 'realName' | 'beneficiaryType'>;

/** Those of the people who are in the project already, whoever may see that. */
export async function alreadyIn({ tx }: Context, projectId: string, ids: string[]): Promise<Set<string | null>> {
  const rows = await tx
    .select({ id: enrolments.beneficiaryId })
    .from(enrolments)
    .where(
      and(
        eq(enrolments.projectId, projectId),
        isAnyOf(enrolments.beneficiaryId, ids),
        ne(enrolments.auditPhase, 'Voided'),
      ),
    );
  return new Set(rows.map(({ id }) => id));
}

async function candidatesFor(context: Context, project: ProjectRow, ids: string[]): Promise<Candidate[]> {
  const people = await context.tx
    .select()
    .from(beneficiaries)
    .where(and(isAnyOf(beneficiaries.id, ids), isEnrollable(context.caller)))
    .orderBy(asc(beneficiaries.id))
    .for('share');
  if (people.length < new Set(ids).size)
    throw invalidField('beneficiaryId', '所选的受益人不存在，或档案已被拒绝、作废或抹除');
  const enrolled = await alreadyIn(context, project.id, ids);
  const twice = people.filter(({ id }) => enrolled.has(id));
  if (twice.length > 0)
    throw taken(
      'beneficiaryId',
      `${listNames(twice.map(({ realName }) => realName))}已经在项目“${project.displayName}”中`,
    );
  return people;
}

/** A partner serves whom it enrols, and so does the one that runs an external project. */
function placed(
  { caller, now }: Context,
  project: ProjectRow,
  person: Candidate,
  given: Joining,
): Partial<Values<typeof enrolment>> {
  const runner = project.projectType === 'External' ? project.organizationUnitId : null;
  return {
    projectId: project.id,
    beneficiaryId: person.id,
    beneficiaryName: person.realName,
    beneficiaryType: person.beneficiaryType,
    organizationUnitId: given.organizationUnitId ?? (caller.isStaff ? runner : caller.unit.id),
    // Joining after the project's end, nobody could ever be served.
    joinDate: given.joinDate ?? (chinaDate(now) > project.endDate ? project.startDate : chinaDate(now)),
    reason: given.reason ?? null,
  };
}

/** Makes draft enrolments in bulk, of people who have been checked. */
export function enrolAll(
  context: Context,
  project: ProjectRow,
  people: (Candidate & Joining)[],
  kind: 'Create' | 'Import',
): Promise<RecordId[]> {
  const rows = people.map((person) => ({ exitDate: null, remark: null, ...placed(context, project, person, person) }));
  return records(context, enrolmentType).insertChecked(rows, kind);
}

/** A person's own record is approved once, for every project. If it is still a draft, it goes in beside the enrolment. */
async function submitPeople(context: Context, rows: EnrolmentRow[]): Promise<void> {
  const people = await loadRows(
    context,
    beneficiaryType,
    rows.flatMap((row) => row.beneficiaryId ?? []),
    true,
  );
  const unfit = people.filter(({ auditStatus, erasedDate }) => auditStatus === 'Rejected' || erasedDate);
  if (unfit.length > 0)
    throw conflict(`${listNames(unfit.map(({ realName }) => realName))}的档案已被拒绝、作废或抹除，不能加入项目`);
  const drafts = people.filter(({ auditPhase }) => auditPhase === 'Draft');
  for (const owner of new Set(drafts.map(({ ownerUnitId }) => ownerUnitId))) {
    const ids = drafts.filter(({ ownerUnitId }) => ownerUnitId === owner).map(({ id }) => id);
    await startAudit(context, await openBatch(context, beneficiaryType, { ids }));
  }
}

async function tellPartners(
  context: Context,
  rows: (Pick<EnrolmentRow, 'organizationUnitId'> | undefined)[],
): Promise<void> {
  for (const ownerUnitId of new Set(rows.flatMap((row) => row?.organizationUnitId ?? [])))
    for (const record of [enrolment, beneficiary])
      await announceChange(context, record, 'dataUpdated', { ownerUnitId });
}

const ofPerson = (condition: SQL | undefined): SQL =>
  sql`${enrolments.beneficiaryId} in (select ${beneficiaries.id} from ${beneficiaries} where ${condition})`;
const sameAs =
  (column: PgColumn) =>
  (value: unknown): SQL =>
    ofPerson(eq(column, value));
const whether =
  (condition: SQL) =>
  (wanted: boolean): SQL =>
    wanted ? condition : not(condition);

const wasServed = sql`exists (select from ${serviceRecords} where ${and(eq(serviceRecords.enrolmentId, enrolments.id), stands(serviceRecords))})`;
/** Whom a project's figures count. Someone who has been erased was reached all the same. */
const isReached = sql`(${enrolments.isApproved} and ${ofPerson(eq(beneficiaries.isApproved, true))})`;
const ON_FILE = and(beneficiaries.isApproved, isNull(beneficiaries.erasedDate));
export const isReady = sql`(${enrolments.isApproved} and ${ofPerson(ON_FILE)})`;
const isServable = sql`(${isReady} and ${IN_RUNNING_PROJECT})`;

async function refuseServicesBefore({ tx }: Context, id: string, joinDate: string): Promise<void> {
  const { enrolmentId, serviceDate } = serviceRecords;
  const isEarlier = and(eq(enrolmentId, id), lt(serviceDate, joinDate), stands(serviceRecords));
  const [first] = await tx.select({ serviceDate }).from(serviceRecords).where(isEarlier).orderBy(serviceDate).limit(1);
  if (first) throw invalidField('joinDate', `${first.serviceDate} 已有服务记录，加入日期不能晚于这一天`);
}

/** A draft is checked when it is submitted. A payment run's record has no author, and its money may arrive after the person left. */
async function refuseServicesAfter({ tx }: Context, id: string, exitDate: string): Promise<void> {
  const { enrolmentId, serviceDate, auditPhase, creatorUserId, code } = serviceRecords;
  const isSubmitted = and(inArray(auditPhase, ['Reviewing', 'Blocked', 'Approved']), isNotNull(creatorUserId));
  const [last] = await tx
    .select({ serviceDate, code })
    .from(serviceRecords)
    .where(and(eq(enrolmentId, id), gt(serviceDate, exitDate), isSubmitted))
    .orderBy(desc(serviceDate))
    .limit(1);
  if (last) throw invalidField('exitDate', `${last.serviceDate} 已有服务记录 ${last.code}，退出日期不能早于这一天`);
}

export const enrolmentType = recordType(enrolment, enrolments, {
  sharedWith: assignedTo,
  ownReferences: ['projectId', 'beneficiaryId'],
  async derive(context, { before, values, changed }) {
    if (before && (changed.has('projectId') || changed.has('beneficiaryId')))
      throw invalidField('projectId', '项目和受益人不能更换，请删除这条记录后重新添加');
    if (before) return { joinDate: values.joinDate ?? before.joinDate };
    const project = await reachableProject(context, values.projectId);
    if (!values.beneficiaryId) throw invalidField('beneficiaryId', '受益人不能为空');
    return placed(context, project, only(await candidatesFor(context, project, [values.beneficiaryId])), values);
  },
  validate: (values) => [
    ...strayIdNumbers(enrolment, values),
    ...outOfOrder(enrolment, values, 'joinDate', 'exitDate'),
  ],
  async check(context, { before, values: { projectId, organizationUnitId, joinDate, exitDate }, changed }) {
    if (before && joinDate && changed.has('joinDate')) await refuseServicesBefore(context, before.id, joinDate);
    if (before && exitDate && changed.has('exitDate')) await refuseServicesAfter(context, before.id, exitDate);
    const project = await reachableProject(context, projectId);
    const { caller } = context;
    // After the project's end, staff still correct the dates and take the person back from a partner.
    const isWindingUp = [...changed].every(
      (name) =>
        name === 'joinDate' || name === 'exitDate' || (name === 'organizationUnitId' && organizationUnitId === null),
    );
    if (!(before && caller.isStaff && isWindingUp)) refuseUnlessLive(project);
    if (before && !isOpenToChange(before) && !caller.isStaff && before.organizationUnitId !== caller.unit.id)
      throw forbidden('这位受益人现在不由贵机构服务，入选记录只能查看');
    if (!changed.has('organizationUnitId')) return;
    const isAutomatic =
      !before && (organizationUnitId === caller.unit.id || organizationUnitId === project.organizationUnitId);
    if (!isAutomatic && !(caller.isStaff && may(caller, 'OrganizationUnitMapping', enrolment)))
      throw forbidden('您没有分配服务机构的权限');
    if (organizationUnitId !== null && !takesPart(project, organizationUnitId))
      throw invalidField(
        'organizationUnitId',
        `这家机构没有参与项目“${project.displayName}”，请先在项目中指定参与的伙伴`,
      );
  },
  afterWrite: (context, { before, values }) => tellPartners(context, before?.isApproved ? [before, values] : []),
  async expand({ tx, now }, rows) {
    const found = await tx
      .select({
        id: enrolments.id,
        sex: beneficiaries.sex,
        birthDate: beneficiaries.birthDate,
        regionName: beneficiaries.regionName,
        isCreateServiceRecord: sql<boolean>`${wasServed}`,
        isServable: sql<boolean>`${and(enrolments.isApproved, ON_FILE, IN_RUNNING_PROJECT)}`,
      })
      .from(enrolments)
      .innerJoin(beneficiaries, eq(beneficiaries.id, enrolments.beneficiaryId))
      .where(
        isAnyOf(
          enrolments.id,
          rows.map(({ id }) => id),
        ),
      );
    const facts = new Map(found.map(({ id, birthDate, ...rest }) => [id, { ...rest, age: ageOf({ birthDate }, now) }]));
    return rows.map(({ id }) => facts.get(id) ?? {});
  },
  filters: {
    projectName: projectNamed(enrolments.projectId),
    isCreateServiceRecord: whether(wasServed),
    isServable: whether(isServable),
    isReached: whether(isReached),
    isAssigned: whether(isNotNull(enrolments.organizationUnitId)),
    minAge: (age, context) => ofPerson(ageConditions.minAge(age, context)),
    maxAge: (age, context) => ofPerson(ageConditions.maxAge(age, context)),
    sex: sameAs(beneficiaries.sex),
    nation: sameAs(beneficiaries.nation),
    provinceId: sameAs(beneficiaries.provinceId),
    cityId: sameAs(beneficiaries.cityId),
    areaId: sameAs(beneficiaries.areaId),
    townId: sameAs(beneficiaries.townId),
    isEnjoyTheSubsistenceAllowancePolicy: sameAs(beneficiaries.isEnjoyTheSubsistenceAllowancePolicy),
    isEnjoyOtherSalvation: sameAs(beneficiaries.isEnjoyOtherSalvation),
  },
  async warn(context, { beneficiaryId, auditPhase }) {
    const [person] = await loadRows(context, beneficiaryType, [beneficiaryId ?? '']);
    if (person?.auditStatus === 'Rejected') return ['受益人的档案没有通过审批'];
    return auditPhase === 'Draft' && person?.auditPhase === 'Draft' ? ['受益人的档案还是草稿，会同时提交审批'] : [];
  },
  async admit(context, rows) {
    for (const projectId of new Set(rows.map((row) => row.projectId)))
      refuseUnlessLive(await reachableProject(context, projectId));
    await submitPeople(context, rows);
  },
  async applyEffect(context, rows) {
    await refuseJoiningAfterEnd(context, rows);
    await tellPartners(context, rows);
  },
  async undoEffect(context, rows) {
    await refuseVoidIfClosed(context, rows);
    const isServed = and(
      isAnyOf(
        serviceRecords.enrolmentId,
        rows.map(({ id }) => id),
      ),
      stands(serviceRecords),
    );
    const [service] = await context.tx.select().from(serviceRecords).where(isServed).limit(1);
    if (service)
      throw conflict(
        `${service.beneficiaryName}已有服务记录 ${service.code}，不能作废。中途离开项目的，请填写退出日期`,
      );
    await tellPartners(context, rows);
  },
});

/** A partner that is given people to serve joins their internal project, if the caller may say so. */
export async function assign(context: Context, id: string, organizationUnitId: number | null): Promise<void> {
  if (!context.caller.isStaff) throw forbidden('服务机构由基金会分配');
  const { projectId } = await findRow(context, enrolmentType, id);
  const project = await projectOf(context, projectId, true);
  const mayInvite = project.projectType === 'Internal' && may(context.caller, 'OrganizationUnitMapping', projectRecord);
  if (organizationUnitId !== null && !takesPart(project, organizationUnitId) && mayInvite) {
    await refuseUnlessActivePartner(context, organizationUnitId);
    await records(context, projectType).set(project, {
      assignedUnitIds: [...(project.assignedUnitIds ?? []), organizationUnitId],
    });
  }
  await records(context, enrolmentType, 'command').update(id, { organizationUnitId });
}

export async function addExisting(
  context: Context,
  { projectId, beneficiaryIds: ids, joinDate, reason }: InputOf<typeof enrolmentCalls.addExisting>,
): Promise<{ ids: string[] }> {
  const project = await reachableProject(context, projectId);
  refuseUnlessLive(project);
  refuseAny(strayIdNumbers(enrolment, { reason }));
  const people = (await candidatesFor(context, project, ids)).map((person) =>
    Object.assign(person, { joinDate, reason }),
  );
  return { ids: (await enrolAll(context, project, people, 'Create')).map(String) };
}

export const enrolmentRoutes: Route[] = [
  route(enrolmentCalls.getProjects, needs(enrolment.permission), async ({ tx, caller }) => {
    const { id, displayName, startDate, endDate, closeDate } = projects;
    return {
      items: await tx
        .select({ id, displayName, startDate, endDate })
        .from(projects)
        .where(and(isNull(closeDate), withinReach(caller)))
        .orderBy(desc(id)),
    };
  }),
  route(enrolmentCalls.getReach, needs(enrolment.permission), async (context, { projectId }) =>
    totalReachOf(context, [(await projectOf(context, projectId)).id]),
  ),
  route(enrolmentCalls.addExisting, needs(permissionTo('Create', enrolment)), addExisting),
  steppedRoute(enrolmentCalls.assign, needs(permissionTo('OrganizationUnitMapping', enrolment)), ({ step, input }) =>
    eachAsSelected(step, enrolmentType, input, (context, id) => assign(context, id, input.organizationUnitId)),
  ),
];
