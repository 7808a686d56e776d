import { LRUCache } from 'lru-cache';
import type { AuditScope } from '@/domain/identity/engagement';
import type { UnitInfo } from '@/domain/identity/organization-unit';
import { permissionsOfTenant } from '@/domain/identity/permissions';
import { AUDITOR_ROLE } from '@/domain/terms/default-roles';
import { memoised } from '@/domain/values/memoised';
import type { Runtime } from '../context';

interface Holder {
  tenantId: number;
  hasAdminRole: boolean;
  /** Of the organisation that they act for. */
  kind: UnitInfo['organizationType'];
}

type Grants = [ofRoles: (string[] | null)[] | null, tenantsOwn: { name: string; scopes: string[] }[] | null];

function workOut(
  { permissions: builtIn }: Runtime,
  { tenantId, hasAdminRole, kind }: Holder,
  grants: string,
): Set<string> {
  const [ofRoles, tenantsOwn] = JSON.parse(grants) as Grants;
  const granted = new Set(ofRoles?.flatMap((names) => names ?? []));
  // A tenant's own permission never stands in for a built-in one that the tenant was not given.
  const own = (tenantsOwn ?? []).filter((permission) => !builtIn.some(({ name }) => name === permission.name));
  // Whatever a role grants, a permission counts only in the kind of organisation that it is meant for.
  const held = [...permissionsOfTenant(builtIn, tenantId), ...own].filter(
    ({ name, scopes }) => scopes.includes(kind) && (hasAdminRole || granted.has(name)),
  );
  return new Set(held.map(({ name }) => name));
}

/** The same in every tenant, whatever their roles grant. With no engagement in force, only the home page is left. */
export function permissionsOfAuditor({ permissions }: Runtime, { years }: AuditScope): Set<string> {
  const own = permissions.filter(({ roles }) => roles.includes(AUDITOR_ROLE));
  const held = years.length > 0 ? own : own.filter(({ parentName, url }) => parentName === null && url !== null);
  return new Set(held.map(({ name }) => name));
}

const keptFor = memoised(
  (_builtIn: Runtime['permissions']) => new LRUCache<string, Map<string, ReadonlySet<string>>>({ max: 500 }),
);

/** `grants` is JSON as the database has it. The result is kept under all that it follows from, so it cannot go stale. */
export function permissionsFrom(runtime: Runtime, holder: Holder, grants: string): ReadonlySet<string> {
  const kept = keptFor(runtime.permissions);
  const [byHolder = new Map<string, ReadonlySet<string>>(), key] = [kept.get(grants), JSON.stringify(holder)];
  const permissions = byHolder.get(key) ?? workOut(runtime, holder, grants);
  kept.set(grants, byHolder.set(key, permissions));
  return permissions;
}
