import { sql, type SQL } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import type { Declaration } from '@/domain/records/declaration';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import type { TenantContext } from '../context';

export interface Audience {
  /** Named people. */
  userIds?: (number | null | undefined)[];
  /** Every member of a partner. The foundation's own id adds nobody. */
  partnerId?: number | null;
  /** Those whose work it is: the staff who are granted this on the record, or with none, the administrators. */
  whoMay?: PermissionAction;
  /** Those who know already, such as whoever did it. */
  except?: (number | null | undefined)[];
}

/** What decides who may read a record. */
export interface Owned {
  ownerUnitId?: number | null;
  creatorUserId?: number | null;
}

type Candidate = {
  id: number;
  isAdmin: boolean;
  isStaff: boolean;
  partnerIds: number[];
  holdsPage: boolean;
  holdsAction: boolean;
  oversees: boolean;
};

const grants = (permission: string): SQL => sql`coalesce(bool_or(r.granted_permissions ? ${permission}), false)`;

async function candidatesOf({ tx }: TenantContext, record: Declaration, audience: Audience): Promise<Candidate[]> {
  const { userIds = [], partnerId, whoMay } = audience;
  const action = whoMay ? permissionTo(whoMay, record) : '';
  const { rows } = await tx.execute<Candidate>(sql`
    select u.id, bool_or(r.name = ${ADMIN_ROLE}) as "isAdmin",
      bool_or(o.organization_type = 'Foundation') as "isStaff",
      coalesce(array_agg(o.id) filter (where o.organization_type = 'Partner'), '{}') as "partnerIds",
      ${grants(record.permission)} as "holdsPage", ${grants(action)} as "holdsAction",
      ${grants(permissionTo('Audit', record))} as oversees
    from users u join user_roles ur on ur.user_id = u.id join roles r on r.id = ur.role_id
      join user_units m on m.user_id = u.id join organization_units o on o.id = m.unit_id and o.status = 'Active'
    where u.is_active and (u.id = any(${sql.param(userIds.filter(Boolean))}::int[])
      or (o.id = ${partnerId ?? 0} and o.organization_type = 'Partner')
      or (${Boolean(whoMay)} and (r.name = ${ADMIN_ROLE} or r.granted_permissions ? ${action})))
    group by u.id`);
  return rows;
}

/** `inScope`, asked of people instead of rows. It errs towards silence: a task or a copy does not count. */
function mayRead({ runtime }: TenantContext, record: Declaration, row: Owned, person: Candidate): boolean {
  if (!person.isAdmin && !person.holdsPage) return false;
  if (record.authorOnly && !person.isAdmin && !person.oversees) return person.id === row.creatorUserId;
  if (person.isStaff) return true;
  const page = runtime.permissions.find(({ name }) => name === record.permission);
  const holders = [row.ownerUnitId, record.addressedTo && Reflect.get(row, record.addressedTo)];
  return page?.scopes.includes('Partner') === true && person.partnerIds.some((id) => holders.includes(id));
}

/** The active people in the audience who may read the record, in one statement. */
export async function readersIn(
  context: TenantContext,
  record: Declaration,
  row: Owned,
  audience: Audience,
): Promise<number[]> {
  const { userIds = [], partnerId, whoMay, except = [] } = audience;
  if (!whoMay && !partnerId && userIds.every((id) => !id || except.includes(id))) return [];
  const readers = (await candidatesOf(context, record, audience)).filter((one) => mayRead(context, record, row, one));
  const staff = whoMay ? readers.filter(({ isStaff }) => isStaff) : [];
  const granted = staff.filter(({ holdsAction }) => holdsAction);
  const doers = granted.length > 0 ? granted : staff.filter(({ isAdmin }) => isAdmin);
  return readers
    .filter((one) => userIds.includes(one.id) || one.partnerIds.includes(partnerId ?? 0) || doers.includes(one))
    .flatMap(({ id }) => (except.includes(id) ? [] : [id]));
}
