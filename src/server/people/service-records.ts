import { and, asc, eq, ne, sql, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { MOST_AT_ONCE } from '@/domain/people/enrolment';
import { futureDates, strayIdNumbers } from '@/domain/people/person-rules';
import { serviceCalls, serviceRecord } from '@/domain/people/service-record';
import type { Values } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { chinaDate } from '@/domain/values/dates';
import type { InputOf } from '@/domain/wire/call';
import { expenses } from '@/server/finance/tables';
import { inventoryOuts } from '@/server/office/tables';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { contains, isAnyOf, newId } from '@/server/platform/database/columns';
import { insertMany, only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { attachmentsOf } from '@/server/platform/records/attachments';
import { listRecords } from '@/server/platform/records/list';
import { loadRows } from '@/server/platform/records/read';
import { inScope } from '@/server/platform/records/scope';
import { conflict, invalidField } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { records } from '@/server/platform/writing/records';
import { isRevised } from '@/server/projects/filing';
import { projectNamed, refuseUnlessLive, type ProjectRow } from '@/server/projects/projects';
import { refuseVoidIfClosed } from './ended-projects';
import { enrolmentType, isReady, type EnrolmentRow } from './enrolments';
import { listNames, reachableProject, refuseAny, stands } from './scope';
import { beneficiaries, enrolments, serviceRecords } from './tables';

type Service = Values<typeof serviceRecord>;

/** The enrolments under which the caller may serve these people on that day, in the order given. */
async function enrolmentsFor(
  context: Context,
  project: ProjectRow,
  ids: string[],
  date: string,
): Promise<EnrolmentRow[]> {
  const { tx, caller } = context;
  refuseUnlessLive(project);
  if (date < project.startDate || date > project.endDate)
    throw invalidField('serviceDate', `服务日期应在项目的起止日期内（${project.startDate} 至 ${project.endDate}）`);
  const found = await tx
    .select({ row: enrolments, isReady: sql<boolean>`${isReady}` })
    .from(enrolments)
    .where(
      and(
        eq(enrolments.projectId, project.id),
        isAnyOf(enrolments.beneficiaryId, ids),
        ne(enrolments.auditPhase, 'Voided'),
        inScope(caller, enrolmentType),
      ),
    )
    .orderBy(asc(enrolments.id))
    .for('share');
  if (found.length < new Set(ids).size)
    throw invalidField(
      'beneficiaryId',
      caller.isStaff ? '所选的受益人不在这个项目中' : '所选的受益人不在这个项目中，或没有分配给贵机构',
    );
  const refuse = (why: string, test: (item: (typeof found)[number]) => boolean): void => {
    const names = found.filter(test).map(({ row }) => row.beneficiaryName);
    if (names.length > 0) throw conflict(`${listNames(names)}${why}`);
  };
  if (found.some(({ row }) => row.beneficiaryName === ERASED_NAME))
    throw conflict('所选受益人的个人信息已经抹除，不能再记录服务');
  refuse('的档案或入选还没有通过审批，不能记录服务', (place) => !place.isReady);
  refuse(
    '在服务日期还没有加入项目。加入日期不对的话，请先在项目受益人里更正',
    ({ row }) => (row.joinDate ?? '') > date,
  );
  refuse('在服务日期之前已退出项目', ({ row }) => row.exitDate !== null && row.exitDate < date);
  refuse('没有分配给贵机构', ({ row }) => !caller.isStaff && row.organizationUnitId !== caller.unit.id);
  return found.map(({ row }) => row as EnrolmentRow);
}

/** The organisation named on a record may read it, so it is the one that serves the person, or the caller's. */
function placed({ caller }: Context, place: EnrolmentRow, given: Partial<Service>): Partial<Service> {
  const organizationUnitId = given.organizationUnitId ?? place.organizationUnitId ?? caller.unit.id;
  if (organizationUnitId !== place.organizationUnitId && organizationUnitId !== caller.unit.id)
    throw invalidField('organizationUnitId', `${place.beneficiaryName}没有分配给所选的机构`);
  return {
    organizationUnitId,
    enrolmentId: place.id,
    beneficiaryId: place.beneficiaryId,
    beneficiaryName: place.beneficiaryName,
    serviceRecordType: place.beneficiaryType,
    personCount: place.beneficiaryType === 'School' ? (given.personCount ?? null) : 1,
  };
}

const SOURCES = [
  ['expenseRecordId', expenses],
  ['inventoryOutId', inventoryOuts],
] as const;

/** A service only points at the payment or the goods behind it, which the books have counted already. */
async function refuseForeignSources({ tx }: Context, { values, changed }: Change<typeof serviceRecord>): Promise<void> {
  for (const [name, table] of SOURCES) {
    const id = values[name];
    if (!id || !(changed.has(name) || changed.has('projectId'))) continue;
    const isOfProject = and(eq(table.id, id), eq(table.projectId, values.projectId ?? ''), table.isApproved);
    if ((await tx.$count(table, isOfProject)) === 0)
      throw invalidField(name, `请选择这个项目已通过的${serviceRecord.fields[name].label}`);
  }
}

async function warnOf({ tx, caller }: Context, row: Row<typeof serviceRecord>): Promise<string[]> {
  const { id, enrolmentId, serviceDate, serviceType } = serviceRecords;
  if (!row.enrolmentId || !row.serviceType) return [];
  const isTwin = and(
    eq(enrolmentId, row.enrolmentId),
    eq(serviceDate, row.serviceDate),
    eq(serviceType, row.serviceType),
    ne(id, row.id),
  );
  const twins = await tx
    .select({ code: serviceRecords.code })
    .from(serviceRecords)
    .where(and(isTwin, stands(serviceRecords), inScope(caller, serviceRecordType)))
    .limit(3);
  return twins.length > 0
    ? [`与 ${twins.map(({ code }) => code).join('、')} 的受益人、日期和类型都相同，请确认不是重复登记`]
    : [];
}

const schoolsNamed = (name: string): SQL =>
  sql`(select ${beneficiaries.id} from ${beneficiaries} where ${contains(beneficiaries.schoolName, name)})`;

export const serviceRecordType = recordType(serviceRecord, serviceRecords, {
  ownReferences: ['projectId', 'beneficiaryId', 'enrolmentId'],
  async derive(context, change) {
    const { before, values, changed } = change;
    if (!isRevised(serviceRecord, change)) return {};
    if (before && changed.has('beneficiaryId'))
      throw invalidField('beneficiaryId', '受益人不能更换，请删除这条记录后重新添加');
    const project = await reachableProject(context, values.projectId);
    if (!values.beneficiaryId) throw invalidField('beneficiaryId', '受益人不能为空');
    return placed(
      context,
      only(await enrolmentsFor(context, project, [values.beneficiaryId], values.serviceDate)),
      values,
    );
  },
  validate: (values, stage) => [
    ...strayIdNumbers(serviceRecord, values),
    ...(stage === 'final' && values.personCount === null
      ? [{ field: 'personCount', message: '受益人次不能为空' }]
      : []),
  ],
  async check(context, change) {
    refuseAny(futureDates(serviceRecord, change.values, ['serviceDate'], context.now));
    await refuseForeignSources(context, change);
  },
  filters: {
    projectName: projectNamed(serviceRecords.projectId),
    // The school itself, or its pupils.
    schoolName: (name) =>
      sql`${serviceRecords.beneficiaryId} in (select ${beneficiaries.id} from ${beneficiaries} where ${contains(beneficiaries.schoolName, name)} or ${beneficiaries.schoolId} in ${schoolsNamed(name)})`,
  },
  warn: warnOf,
  async admit(context, rows) {
    const days = new Map<string, typeof rows>();
    for (const row of rows)
      days.set(`${row.projectId} ${row.serviceDate}`, [
        ...(days.get(`${row.projectId} ${row.serviceDate}`) ?? []),
        row,
      ]);
    const placeIds = new Map<string, string>();
    for (const alike of days.values()) {
      const { projectId, serviceDate } = only(alike);
      const places = await enrolmentsFor(
        context,
        await reachableProject(context, projectId),
        alike.flatMap((row) => row.beneficiaryId ?? []),
        serviceDate,
      );
      for (const place of places) placeIds.set(`${projectId} ${place.beneficiaryId}`, place.id);
    }
    // Since a rejection, the enrolment may have been voided and another made.
    return rows.map(({ projectId, beneficiaryId, enrolmentId }) => {
      const current = placeIds.get(`${projectId} ${beneficiaryId}`) ?? enrolmentId;
      return current === enrolmentId ? {} : { enrolmentId: current };
    });
  },
  // A payment run's record has no author. It follows the money, which may bounce after the closing.
  undoEffect: (context, rows) =>
    refuseVoidIfClosed(
      context,
      rows.filter(({ creatorUserId }) => creatorUserId !== null),
    ),
});

/** The first record takes the whole pipeline, which checks what they all share. The rest are copies of it. */
export async function serveMany(
  context: Context,
  { beneficiaryIds: ids, ...given }: InputOf<typeof serviceCalls.createMany>,
): Promise<{ ids: string[] }> {
  const project = await reachableProject(context, given.projectId);
  const places = await enrolmentsFor(context, project, ids, given.serviceDate ?? chinaDate(context.now));
  const { id } = await records(context, serviceRecordType).create({
    ...given,
    beneficiaryId: only(places).beneficiaryId,
  });
  const model = only(await loadRows(context, serviceRecordType, [id]));
  const copies = places
    .slice(1)
    .map((place) => Object.assign({}, model, placed(context, place, given as Partial<Service>)));
  const copyIds = await records(context, serviceRecordType).insertChecked(copies, 'Create');
  const files = await attachmentsOf(context, serviceRecord, [id]);
  await insertMany(
    context.tx,
    attachments,
    copyIds.flatMap((hostId) =>
      files.map((file) => Object.assign({}, file, { id: newId(), blobId: file.blobId ?? file.id, hostId })),
    ),
  );
  return { ids: [id, ...copyIds].map(String) };
}

export const serviceRecordRoutes: Route[] = [
  route(serviceCalls.createMany, needs(permissionTo('Create', serviceRecord)), serveMany),
  route(serviceCalls.getOfBeneficiary, needs(serviceRecord.permission), async (context, { beneficiaryId }) => ({
    items: (await listRecords(context, serviceRecordType, { beneficiaryId, maxResultCount: MOST_AT_ONCE })).items,
  })),
];
