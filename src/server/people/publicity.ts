import { and, eq, sql } from 'drizzle-orm';
import type { NamedPerson } from '@/server/cms/publicity';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { namesStandingIn } from '@/server/platform/privacy/name-index';
import { beneficiaries, enrolments } from './tables';

/** The website asks on every request, so the text's pieces are looked up and no project's register is read. */
export async function findEnrolledNamedIn(
  { tx }: TenantContext,
  { projectIds, text }: { projectIds: string[]; text: string },
): Promise<NamedPerson[]> {
  const { id, realName, beneficiaryType, allowPublicity } = beneficiaries;
  const isPerson = eq(beneficiaryType, 'Beneficiary');
  const names = await namesStandingIn(tx, text, realName, isPerson);
  if (names.length === 0) return [];
  return tx
    .selectDistinct({ projectId: enrolments.projectId, name: sql<string>`${realName}`, allowPublicity })
    .from(beneficiaries)
    .innerJoin(enrolments, eq(enrolments.beneficiaryId, id))
    .where(and(isPerson, isAnyOf(realName, names), isAnyOf(enrolments.projectId, projectIds)));
}
