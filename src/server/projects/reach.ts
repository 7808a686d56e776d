import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { BeneficiaryKind } from '@/domain/people/enums';
import type { Reach } from '@/domain/projects/reach';
import { beneficiaries, enrolments, serviceRecords } from '@/server/people/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

const NOBODY: Reach = { beneficiaryCount: 0, schoolCount: 0, serviceCount: 0 };

const distinctOf = (kind: BeneficiaryKind): SQL<number> =>
  sql`count(distinct ${enrolments.beneficiaryId}) filter (where ${enrolments.beneficiaryType} = ${kind})`.mapWith(
    Number,
  );

/** For each project, and for all together, where someone who is in two of them counts once. */
export async function reachOf(
  { tx }: TenantContext,
  projectIds: string[],
): Promise<{ total: Reach; of: (projectId: string) => Reach }> {
  const enrolled = await tx
    .select({
      projectId: enrolments.projectId,
      beneficiaryCount: distinctOf('Beneficiary'),
      schoolCount: distinctOf('School'),
    })
    .from(enrolments)
    .innerJoin(beneficiaries, eq(beneficiaries.id, enrolments.beneficiaryId))
    .where(and(isAnyOf(enrolments.projectId, projectIds), enrolments.isApproved, beneficiaries.isApproved))
    .groupBy(sql`rollup (${enrolments.projectId})`);
  const served = await tx
    .select({
      projectId: serviceRecords.projectId,
      serviceCount: sql`coalesce(sum(${serviceRecords.personCount}), 0)`.mapWith(Number),
    })
    .from(serviceRecords)
    .where(and(isAnyOf(serviceRecords.projectId, projectIds), serviceRecords.isApproved))
    .groupBy(sql`rollup (${serviceRecords.projectId})`);
  const found = new Map<string | null, Reach>();
  for (const { projectId, ...counts } of [...enrolled, ...served])
    found.set(projectId, { ...(found.get(projectId) ?? NOBODY), ...counts });
  return { total: found.get(null) ?? NOBODY, of: (projectId) => found.get(projectId) ?? NOBODY };
}
