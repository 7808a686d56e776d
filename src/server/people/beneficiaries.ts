import { and, asc, eq, gt, isNull, lte, ne, sql, type SQL } from 'drizzle-orm';
import { bankFields } from '@/domain/identity/organization-unit';
import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary, beneficiaryCalls } from '@/domain/people/beneficiary';
import { MOST_AT_ONCE } from '@/domain/people/enrolment';
import { futureDates, incomplete, normalIdNumber, readIdentity, strayIdNumbers } from '@/domain/people/person-rules';
import { callsOf } from '@/domain/records/calls';
import type { Declaration, Values } from '@/domain/records/declaration';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { ageOn } from '@/domain/values/resident-id';
import { isMasked } from '@/domain/values/text';
import { recordType, type Caller, type Context, type Row } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { matching } from '@/server/platform/records/filters';
import { indexed } from '@/server/platform/records/indexed';
import { lookUp } from '@/server/platform/records/read';
import { holdsItsKeys } from '@/server/platform/records/references';
import { inScope } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { erasedAmong, needsNewConsent } from './erased';
import { countProbes, mayReadNumbers } from './id-probes';
import { inCareOf, IS_CURRENT, isOpenToChange, reachableProject, refuseAny, stands } from './scope';
import { beneficiaries, enrolments, serviceRecords } from './tables';

export type BeneficiaryRow = Row<typeof beneficiary>;
type Given = Partial<Values<typeof beneficiary>>;

const yearsAgo = (years: number, now: Date): SQL => sql`${chinaDate(now)}::date - make_interval(years => ${years})`;

export const ageConditions = {
  minAge: (age: number, { now }: Context): SQL => lte(beneficiaries.birthDate, yearsAgo(age, now)),
  maxAge: (age: number, { now }: Context): SQL => gt(beneficiaries.birthDate, yearsAgo(age + 1, now)),
};

export const ageOf = ({ birthDate }: Pick<BeneficiaryRow, 'birthDate'>, now: Date): number | null =>
  birthDate ? ageOn(chinaDate(now), birthDate) : null;

/** The number is checked here, the last point at which it is in clear. */
function withIdentity({ runtime }: Context, input: Given, before?: BeneficiaryRow): Given {
  const idType = input.idType ?? before?.idType;
  const isKept = input.idCardNo === undefined || isMasked(input.idCardNo ?? '');
  if (isKept && idType === 'None') return { ...input, idCardNo: null };
  const idCardNo = isKept ? before?.idCardNo && runtime.vault.decrypt(before.idCardNo) : input.idCardNo;
  const { values, errors } = readIdentity({ idType, idCardNo, sex: input.sex, birthDate: input.birthDate });
  refuseAny(errors);
  return { ...input, ...values };
}

function asSchool(input: Given, before?: BeneficiaryRow): Given {
  const isRenamed = input.schoolName && input.schoolName !== before?.schoolName;
  return { ...input, idType: 'None', idCardNo: null, ...(isRenamed && { realName: input.schoolName }) };
}

async function refuseUnlessSchool({ tx }: Context, id: string): Promise<void> {
  const isSchool = and(eq(beneficiaries.id, id), eq(beneficiaries.beneficiaryType, 'School'));
  if ((await tx.$count(beneficiaries, isSchool)) === 0) throw invalidField('schoolId', '所选的不是一所学校');
}

/** A follow-up passes no review and may redirect a stipend, so having entered the person is not enough once they are enrolled. */
async function refuseUnlessInCare({ tx, caller }: Context, id: string, changed: ReadonlySet<string>): Promise<void> {
  const places = await tx
    .select({
      isApproved: enrolments.isApproved,
      isOwn: sql<boolean | null>`${inCareOf(caller.unit.id)}`,
      isCurrent: sql<boolean>`${IS_CURRENT}`,
    })
    .from(enrolments)
    .where(and(eq(enrolments.beneficiaryId, id), stands(enrolments)));
  if (places.some(({ isOwn }) => !isOwn) && !places.some(({ isOwn, isApproved }) => isOwn && isApproved))
    throw forbidden('这位受益人现在不由贵机构服务，档案只能查看。信息有变化的，请告知基金会');
  const field = Object.keys(bankFields).find((name) => changed.has(name));
  if (field && places.some(({ isOwn, isCurrent }) => isCurrent && !isOwn))
    throw invalidField(field, '这位受益人还有别的资助用到这个账户，须由基金会修改。请把新的账户告知基金会');
}

/** Enrolments and service records keep a copy of the name, to search and sort by. */
export async function copyName(context: Context, beneficiaryId: string, name: string): Promise<void> {
  for (const table of [enrolments, serviceRecords])
    await derivedRows<Declaration>(context, table).set(eq(table.beneficiaryId, beneficiaryId), {
      beneficiaryName: name,
    });
}

export const beneficiaryType = recordType(beneficiary, beneficiaries, {
  sharedWith: (unitId) =>
    sql`${beneficiaries.id} in (select ${enrolments.beneficiaryId} from ${enrolments} where ${enrolments.isApproved} and ${inCareOf(unitId)})`,
  async throttle(runtime, caller, { idCardNo }) {
    if (idCardNo && !isMasked(idCardNo) && !mayReadNumbers(caller)) await countProbes(runtime, caller);
  },
  async resolve(context, input: Given, before) {
    if (before?.erasedDate) throw conflict('这位受益人的个人信息已经抹除，记录不能再修改');
    if (before && (input.beneficiaryType ?? before.beneficiaryType) !== before.beneficiaryType)
      throw invalidField('beneficiaryType', '类别不能修改');
    return (before ?? input).beneficiaryType === 'School'
      ? asSchool(input, before)
      : withIdentity(context, input, before);
  },
  complete: (_caller, { values }) => ({ schoolName: values.beneficiaryType === 'School' ? values.realName : null }),
  validate: (values, stage) => [
    ...strayIdNumbers(beneficiary, values),
    ...outOfOrder(beneficiary, values, 'birthDate', 'consentDate'),
    ...(stage === 'final' ? incomplete(values) : []),
  ],
  async check(context, { before, values, changed }) {
    refuseAny(futureDates(beneficiary, values, ['birthDate', 'consentDate'], context.now));
    // A follow-up must not take away the consent or the guardian that the approval rested on.
    if (before && !isOpenToChange(before)) refuseAny(incomplete(values));
    if (before && !isOpenToChange(before) && !context.caller.isStaff)
      await refuseUnlessInCare(context, before.id, changed);
    if ((['idCardNo', 'realName', 'birthDate', 'consentDate'] as const).some((name) => changed.has(name))) {
      const since = (await erasedAmong(context, [values]))(values);
      if (since && (values.consentDate ?? '') < since) throw invalidField('consentDate', needsNewConsent(since));
    }
    if (changed.has('schoolId') && values.schoolId) await refuseUnlessSchool(context, values.schoolId);
  },
  async afterWrite(context, { id, before, values, changed }) {
    if (before && changed.has('realName')) await copyName(context, id, values.realName ?? '');
  },
  expand: async ({ now }, rows) => rows.map((row) => ({ age: ageOf(row, now) })),
  filters: { ...ageConditions, code: (code) => contains(beneficiaries.code, code) },
  pickable: and(eq(beneficiaries.beneficiaryType, 'School'), stands(beneficiaries)),
  warn: async (_context, { isRelatedParty }) =>
    isRelatedParty ? ['这位受益人与基金会有利害关系，请确认资助符合章程和相关规定'] : [],
  async undoEffect({ tx }, rows) {
    const isEnrolled = and(
      isAnyOf(
        enrolments.beneficiaryId,
        rows.map(({ id }) => id),
      ),
      stands(enrolments),
    );
    const [held] = await tx.select().from(enrolments).where(isEnrolled).limit(1);
    if (held) throw conflict(`${held.beneficiaryName}还在项目中，请先作废或删除项目受益人记录 ${held.code}`);
  },
});

/** Whom the caller may add to a project. Being assigned someone lets a partner serve them, and no more. */
export const isEnrollable = (caller: Caller): SQL | undefined =>
  and(
    inScope(caller, { record: beneficiary, table: beneficiaries }),
    stands(beneficiaries),
    isNull(beneficiaries.erasedDate),
  );

export const beneficiaryRoutes: Route[] = [
  // References to a beneficiary that a picker fills in are all to a school.
  route(callsOf(beneficiary).lookup, needs(beneficiary.permission), async (context, query) => ({
    items: await lookUp(context, beneficiaryType, query),
  })),
  route(beneficiaryCalls.getListForAll, needs(beneficiary.permission), async (context, { forProjectId, ...query }) => {
    const { id, code, realName, beneficiaryType: kind, birthDate, regionName } = beneficiaries;
    if (forProjectId) await reachableProject(context, forProjectId);
    const isNew = forProjectId
      ? and(
          isEnrollable(context.caller),
          sql`${id} not in (select ${enrolments.beneficiaryId} from ${enrolments} where ${and(eq(enrolments.projectId, forProjectId), ne(enrolments.auditPhase, 'Voided'))})`,
        )
      : undefined;
    const rows = await context.tx
      .select({ id, code, realName: sql<string>`${realName}`, beneficiaryType: kind, birthDate, regionName })
      .from(beneficiaries)
      .where(and(matching(context, beneficiaryType, await indexed(context, beneficiaryType, query)), isNew))
      .orderBy(asc(beneficiaries.searchKey), asc(id))
      .limit(MOST_AT_ONCE);
    return { items: rows };
  }),
  stagedRoute(
    beneficiaryCalls.checkExist,
    needs(permissionTo('Create', beneficiary), permissionTo('Edit', beneficiary)),
    async ({ runtime, caller, input, transact }) => {
      await countProbes(runtime, caller);
      return transact(async ({ tx, tenantId }) => {
        const { id, code, realName, idCardNo } = beneficiaries;
        const isSame = eq(idCardNo, runtime.vault.encryptField(tenantId, normalIdNumber(input.idCardNo)));
        const [found] = await tx
          .select({ id, code, realName: sql<string>`${realName}` })
          .from(beneficiaries)
          .where(and(isSame, holdsItsKeys(beneficiaryType), input.id ? ne(id, input.id) : undefined));
        return {
          exists: found !== undefined,
          match: (caller.isStaff && caller.permissions.has(beneficiary.permission) && found) || null,
        };
      });
    },
  ),
];
