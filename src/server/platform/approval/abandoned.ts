import { sql, type SQL } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { hasLeft } from '../records/scope';
import { runs } from '../schema/approval';

/**
 * Of the runs of these types: the applicant can no longer open the record, so an overseer must hand it over or withdraw
 * it. They have left, lost the type's page or moved to another partner, or their partner is suspended.
 */
export function isAbandoned(types: readonly { record: Declaration }[]): SQL {
  const pages = types.flatMap(({ record }) => (record.approval ? [[hostTypeOf(record), record.permission]] : []));
  const holdsPage = sql`exists (select from user_roles held join roles own on own.id = held.role_id
    where held.user_id = m.user_id and (own.name = ${ADMIN_ROLE}
      or own.granted_permissions ? (${JSON.stringify(Object.fromEntries(pages))}::jsonb ->> ${runs.hostType})))`;
  // Someone who is applying has a link, and no role.
  return sql`(${hasLeft(runs.applicantId)} or not exists (
    select from user_units m join organization_units o on o.id = m.unit_id
    where m.user_id = ${runs.applicantId} and (o.organization_type = 'Foundation' or o.id = ${runs.applicantUnitId})
      and (o.status in ('Applying', 'Refused') or (o.status = 'Active' and ${holdsPage}))))`;
}
