import { and, eq, not, notExists, sql, type SQL } from 'drizzle-orm';
import type { BeneficiaryKind } from '@/domain/people/enums';
import type { Reach } from '@/domain/projects/reach';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { beneficiaries, enrolments, serviceRecords } from './tables';

const NOBODY: Reach = { beneficiaryCount: 0, schoolCount: 0, serviceCount: 0 };

function countsOf(counted: SQL): Record<'beneficiaryCount' | 'schoolCount', SQL<number>> {
  const countOf = (kind: BeneficiaryKind): SQL<number> =>
    sql`count(${counted}) filter (where ${eq(enrolments.beneficiaryType, kind)})`.mapWith(Number);
  return { beneficiaryCount: countOf('Beneficiary'), schoolCount: countOf('School') };
}

/** Few people's records are not approved, so leaving those out is far cheaper than a join to the rest. */
function enrolledIn({ tx }: TenantContext, projectIds: string[] | SQL): SQL | undefined {
  const unapproved = tx
    .select({ id: beneficiaries.id })
    .from(beneficiaries)
    .where(and(eq(beneficiaries.id, enrolments.beneficiaryId), not(beneficiaries.isApproved)));
  return and(isAnyOf(enrolments.projectId, projectIds), enrolments.isApproved, notExists(unapproved));
}

const serviceCount = sql`coalesce(sum(${serviceRecords.personCount}), 0)`.mapWith(Number);
const servedIn = (projectIds: string[] | SQL): SQL | undefined =>
  and(isAnyOf(serviceRecords.projectId, projectIds), serviceRecords.isApproved);

/** Of each project. A key keeps anyone from being enrolled in one twice. */
export async function reachOf(context: TenantContext, projectIds: string[]): Promise<(projectId: string) => Reach> {
  const enrolled = await context.tx
    .select({ projectId: enrolments.projectId, ...countsOf(sql`*`) })
    .from(enrolments)
    .where(enrolledIn(context, projectIds))
    .groupBy(enrolments.projectId);
  const served = await context.tx
    .select({ projectId: serviceRecords.projectId, serviceCount })
    .from(serviceRecords)
    .where(servedIn(projectIds))
    .groupBy(serviceRecords.projectId);

  const found = new Map<string | null, Reach>();
  for (const { projectId, ...counts } of [...enrolled, ...served])
    found.set(projectId, { ...(found.get(projectId) ?? NOBODY), ...counts });
  return (projectId) => found.get(projectId) ?? NOBODY;
}

/** Of the projects together, where someone who is in two of them counts once. */
export async function totalReachOf(context: TenantContext, projectIds: string[] | SQL): Promise<Reach> {
  const { tx } = context;
  const [people, served] = await Promise.all([
    tx
      .select(countsOf(sql`distinct ${enrolments.beneficiaryId}`))
      .from(enrolments)
      .where(enrolledIn(context, projectIds)),
    tx.select({ serviceCount }).from(serviceRecords).where(servedIn(projectIds)),
  ]);
  return { ...only(people), ...only(served) };
}
