import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { agreementRules, type projectAgreement } from '@/domain/projects/agreement';
import type { Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { organizationUnits } from '@/server/platform/schema/identity';
import { settingsOf } from '@/server/platform/services/settings';
import type { ProjectRow } from '../projects';
import { projectAgreements } from './tables';

// Who can have an agreement on a project, and which one they have.

export type AgreementRow = Row<typeof projectAgreement>;
export type Party = typeof organizationUnits.$inferSelect;

/** A grant's partner, or those assigned to a project of the foundation's own. */
export function partnersOn({ tx }: TenantContext, project: ProjectRow): Promise<Party[]> {
  const ids = [project.organizationUnitId, ...(project.assignedUnitIds ?? [])];
  return tx
    .select()
    .from(organizationUnits)
    .where(and(isAnyOf(organizationUnits.id, ids), eq(organizationUnits.organizationType, 'Partner')))
    .orderBy(organizationUnits.id);
}

/** Under review or approved. A partner has one such agreement on a project, and one such addendum for each change. */
export const IS_STANDING: SQL = inArray(projectAgreements.auditStatus, ['Pending', 'Approved']);

export function standingWith(
  { tx }: TenantContext,
  projectId: string | null,
  unitId: number | null,
): Promise<AgreementRow[]> {
  const isTheirs = and(
    eq(projectAgreements.projectId, projectId ?? ''),
    eq(projectAgreements.organizationUnitId, unitId ?? 0),
  );
  return tx.select().from(projectAgreements).where(and(isTheirs, IS_STANDING));
}

export const mainOf = (rows: AgreementRow[]): AgreementRow | undefined => rows.find(({ kind }) => kind === 'Main');

export const holdsFirstPayments = async (context: TenantContext): Promise<boolean> =>
  (await settingsOf(context, agreementRules))?.holdsFirstPayment ?? false;
