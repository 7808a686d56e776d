import { sql, type SQL } from 'drizzle-orm';
import { ADMIN_ROLE } from '@/domain/identity/default-roles';
import type { UnitInfo, UnitStatus } from '@/domain/identity/organization-unit';
import { permissionsOfTenant } from '@/domain/identity/permissions';
import type { Caller, Runtime } from '../context';
import { statementOf, type Statement } from '../database/prepared';
import { forbidden } from '../refusal';
import { sha256 } from '../vault';

interface Asked {
  unitId?: string;
  acrossUnits: boolean;
}

type Found = Pick<Caller, 'tenantId' | 'userId' | 'fullName' | 'mustChangePassword' | 'mustSetUpTwoStep'> & {
  roles: { name: string; granted: string[] | null }[] | null;
  units: (UnitInfo & { status: UnitStatus })[] | null;
  foundation: UnitInfo;
  customPermissions: { name: string; scopes: string[] }[] | null;
};

const UNIT = sql`json_build_object('id', o.id, 'displayName', o.display_name,
  'logoImageUrl', o.logo_image_url, 'organizationType', o.organization_type, 'status', o.status)`;

// One prepared statement, since every request runs it.
const findUser = (userId: SQL): Statement => statementOf(sql`
  select u.tenant_id as "tenantId", u.id as "userId", u.full_name as "fullName",
    a.must_change_password as "mustChangePassword",
    a.two_step_secret is null and exists (select from user_roles ur join roles r on (r.tenant_id, r.id) = (ur.tenant_id, ur.role_id)
      where ur.user_id = u.id and r.requires_two_step) as "mustSetUpTwoStep",
    (select json_agg(json_build_object('name', r.name, 'granted', r.granted_permissions) order by r.id)
      from user_roles ur join roles r on (r.tenant_id, r.id) = (ur.tenant_id, ur.role_id)
      where ur.user_id = u.id) as roles,
    (select json_agg(${UNIT} order by m.position)
      from user_units m join organization_units o on (o.tenant_id, o.id) = (m.tenant_id, m.unit_id)
      where m.user_id = u.id) as units,
    (select ${UNIT} from organization_units o
      where o.tenant_id = u.tenant_id and o.organization_type = 'Foundation' order by o.id limit 1) as foundation,
    (select json_agg(json_build_object('name', p.name, 'scopes', p.permission_definition_scopes))
      from permission_definitions p where p.tenant_id = u.tenant_id and not p.is_static) as "customPermissions"
  from accounts a join users u on (u.tenant_id, u.id) = (a.tenant_id, a.user_id) join tenants t on t.id = u.tenant_id
  where a.user_id = (${userId}) and u.is_active and t.is_active`);

const BY_TOKEN = findUser(
  sql`select user_id from sign_in_state where model = 'AccessToken' and id_hash = $1 and expires_at > now()`,
);
const BY_ID = findUser(sql`$1`);

async function loadCaller(runtime: Runtime, statement: Statement, key: string | number, asked: Asked): Promise<Caller | null> {
  const rows = await runtime.database.readAsSystem<Found>(statement, [key]);
  if (!rows[0]) return null;
  const { roles, units: memberships, foundation, customPermissions, ...person } = rows[0];
  const roleNames = (roles ?? []).map(({ name }) => name);
  const hasAdminRole = roleNames.includes(ADMIN_ROLE);
  const usable = memberships?.filter(({ status }) => status !== 'Suspended');
  if (usable?.length === 0) return null;
  const units = usable ?? (hasAdminRole ? [foundation] : []);
  const unit = asked.unitId === undefined ? units[0] : units.find(({ id }) => String(id) === asked.unitId);
  if (!unit) throw forbidden(units.length > 0 ? '您不是这个机构的成员' : '您还不属于任何机构，请联系管理员');

  // Whatever a role grants, a permission counts only in the kind of organisation that it is meant for.
  const granted = new Set((roles ?? []).flatMap((role) => role.granted ?? []));
  // A tenant's own permission never stands in for a built-in one that the tenant was not given.
  const ownPermissions = (customPermissions ?? []).filter(
    (own) => !runtime.permissions.some(({ name }) => name === own.name),
  );
  const isApplicant = usable?.some(({ id, status }) => id === unit.id && status !== 'Active') ?? false;
  const permissions = (
    isApplicant ? [] : [...permissionsOfTenant(runtime.permissions, person.tenantId), ...ownPermissions]
  )
    .filter(({ name, scopes }) => scopes.includes(unit.organizationType) && (hasAdminRole || granted.has(name)))
    .map(({ name }) => name);
  const isStaff = unit.organizationType === 'Foundation';
  return {
    ...person,
    // An external identity server has a second step of its own.
    mustSetUpTwoStep: person.mustSetUpTwoStep && !runtime.settings.identityServer,
    roleNames,
    permissions: new Set(permissions),
    unit,
    units,
    isAdmin: hasAdminRole && isStaff,
    isStaff,
    isApplicant,
    acrossUnits: isStaff && asked.acrossUnits,
  };
}

/** Null when the token is unknown, expired or ended, or its user, organisation or tenant is no longer active. */
export function callerWithToken(runtime: Runtime, token: string, asked: Asked): Promise<Caller | null> {
  return loadCaller(runtime, BY_TOKEN, sha256(token), asked);
}

export const callerWithId = (runtime: Runtime, userId: number): Promise<Caller | null> =>
  loadCaller(runtime, BY_ID, userId, { acrossUnits: true });
