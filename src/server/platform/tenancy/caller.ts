import { sql, type SQL } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { UnitInfo, UnitStatus } from '@/domain/identity/organization-unit';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { chinaDate } from '@/domain/values/dates';
import { memoised } from '@/domain/values/memoised';
import type { Caller, Runtime, TenantContext } from '../context';
import type { Premise } from '../database/pipeline';
import { statementOf, type Statement } from '../database/prepared';
import { forbidden } from '../refusal';
import { sha256 } from '../vault';
import { scopeOn, type Engaged } from './auditors';
import { permissionsFrom, permissionsOfAuditor } from './grants';

export interface Asked {
  unitId?: string;
  acrossUnits: boolean;
}

type Found = Pick<Caller, 'tenantId' | 'userId' | 'fullName' | 'mustChangePassword' | 'mustSetUpTwoStep'> & {
  roleNames: string[];
  grants: string;
  /** Null for anyone but an auditor. */
  engagements: Engaged[] | null;
  units: (UnitInfo & { status: UnitStatus })[] | null;
  /** Only for someone who belongs to no organisation. */
  foundation: UnitInfo | null;
};

const UNIT = sql`json_build_object('id', o.id, 'displayName', o.display_name,
  'logoImageUrl', o.logo_image_url, 'organizationType', o.organization_type, 'status', o.status)`;

// Each table that it reads renews `people_mark()`.
const selectUsers = (isWanted: SQL): SQL => sql`
  select u.tenant_id as "tenantId", u.id as "userId", u.full_name as "fullName",
    a.must_change_password as "mustChangePassword",
    a.two_step_secret is null and held.requires_two_step as "mustSetUpTwoStep",
    held.names as "roleNames", member.units,
    case when held.is_auditor then (select coalesce(json_agg(json_build_object(
        'fromYear', e.from_year, 'toYear', e.to_year, 'endDate', e.end_date)), '[]')
      from engagements e where e.tenant_id = u.tenant_id and e.user_id = u.id) end as engagements,
    json_build_array(held.granted, (select json_agg(json_build_object('name', p.name, 'scopes', p.permission_definition_scopes))
      from permission_definitions p where p.tenant_id = u.tenant_id and not p.is_static))::text as grants,
    case when member.units is null then (select ${UNIT} from organization_units o
      where o.tenant_id = u.tenant_id and o.organization_type = 'Foundation' order by o.id limit 1) end as foundation
  from accounts a join users u on (u.tenant_id, u.id) = (a.tenant_id, a.user_id) join tenants t on t.id = u.tenant_id,
    lateral (select coalesce(json_agg(r.name order by r.id), '[]') as names, json_agg(r.granted_permissions order by r.id) as granted,
        coalesce(bool_or(r.requires_two_step), false) as requires_two_step, bool_or(r.is_auditor) as is_auditor
      from user_roles ur join roles r on (r.tenant_id, r.id) = (ur.tenant_id, ur.role_id)
      where ur.user_id = u.id) held,
    lateral (select json_agg(${UNIT} order by m.position) as units
      from user_units m join organization_units o on (o.tenant_id, o.id) = (m.tenant_id, m.unit_id)
      where m.user_id = u.id) member
  where ${isWanted} and u.is_active and t.is_active`;

const findUser = (userId: SQL): Statement =>
  statementOf(sql`select people_mark() as mark, * from (${selectUsers(sql`a.user_id = (${userId})`)}) found`);

const WITH_TOKEN = sql`from sign_in_state where model = 'AccessToken' and id_hash = $1 and expires_at > now()`;
const BY_TOKEN = findUser(sql`select user_id ${WITH_TOKEN}`);
const BY_ID = findUser(sql`$1`);
/** `people_mark()` spelt out: every call begins with this, and the owner needs no function to read the marks. */
const MARK = sql`array(select mark from people_marks order by mark)::text`;
const MARK_IF_SIGNED_IN = statementOf(sql`select ${MARK} as mark ${WITH_TOKEN}`);
const REQUIRE_MARK = statementOf(sql`select coalesce((select $2::text ${WITH_TOKEN} and ${MARK} = $2),
  fail('The caller has changed, and the call starts again')) as mark`);

/** The organisations that they may act for. */
const unitsOf = ({ units, roleNames, foundation }: Found): UnitInfo[] =>
  units?.filter(({ status }) => status !== 'Suspended') ??
  (roleNames.includes(ADMIN_ROLE) && foundation ? [foundation] : []);

function callerOf(runtime: Runtime, found: Found, asked: Asked): Caller {
  const { tenantId, userId, fullName, mustChangePassword, grants, engagements, roleNames, units: memberships } = found;
  const auditor = engagements ? scopeOn(chinaDate(runtime.now()), engagements) : undefined;
  const hasAdminRole = !auditor && roleNames.includes(ADMIN_ROLE);
  const units = unitsOf(found);
  const unit = asked.unitId === undefined ? units[0] : units.find(({ id }) => String(id) === asked.unitId);
  if (!unit) throw forbidden(units.length > 0 ? '您不是这个机构的成员' : '您还不属于任何机构，请联系管理员');

  const isApplicant = memberships?.some(({ id, status }) => id === unit.id && status !== 'Active') ?? false;
  const holder = { tenantId, hasAdminRole, kind: unit.organizationType };
  const isStaff = unit.organizationType === 'Foundation';
  const permissions = auditor ? permissionsOfAuditor(runtime, auditor) : permissionsFrom(runtime, holder, grants);
  return {
    tenantId,
    userId,
    fullName,
    mustChangePassword,
    // An external identity server has a second step of its own.
    mustSetUpTwoStep: found.mustSetUpTwoStep && !runtime.settings.identityServer,
    roleNames,
    permissions: isApplicant ? new Set() : permissions,
    unit,
    units,
    isAdmin: hasAdminRole && isStaff,
    isStaff,
    isApplicant,
    auditor,
    acrossUnits: isStaff && asked.acrossUnits,
  };
}

type Marked = Found & { mark: string };

async function readUser(runtime: Runtime, statement: Statement, key: string | number): Promise<Marked | undefined> {
  const [found] = await runtime.database.readAsSystem<Marked>(statement, [key]);
  return found?.units?.every(({ status }) => status === 'Suspended') ? undefined : found;
}

/** By the hash of the token. */
const lastFoundIn = memoised((_runtime: Runtime) => new LRUCache<string, Marked>({ max: 500 }));

const callersMadeOf = memoised((_found: Marked) => new Map<string, Caller>());

/** The same object until the mark changes, so that what is built for it can be kept. An auditor's rights end with a day. */
function keptCallerOf(runtime: Runtime, found: Marked, asked: Asked): Caller {
  const [made, key] = [
    callersMadeOf(found),
    `${asked.acrossUnits}${asked.unitId === undefined ? '' : ` ${asked.unitId}`}`,
  ];
  const caller = made.get(key) ?? callerOf(runtime, found, asked);
  if (!caller.auditor) made.set(key, caller);
  return caller;
}

const isStillSo = (last: Marked, [now]: unknown[]): boolean => (now as Partial<Marked> | undefined)?.mark === last.mark;

/** Other people as they would call, once for each organisation of theirs. Auditors and those who cannot sign in are left out. */
export async function callersOf({ runtime, tx }: TenantContext, userIds: number[]): Promise<Caller[]> {
  if (userIds.length === 0) return [];
  const { rows } = await tx.execute<Found>(selectUsers(sql`a.user_id = any(${sql.param(userIds)})`));
  return rows
    .filter(({ engagements }) => !engagements)
    .flatMap((found) =>
      unitsOf(found).map(({ id }) => callerOf(runtime, found, { unitId: String(id), acrossUnits: true })),
    );
}

/** Null when the token is unknown, expired or ended, or its user, organisation or tenant is no longer active. */
export async function callerWithToken(runtime: Runtime, token: string, asked: Asked): Promise<Caller | null> {
  const [hash, lastFound] = [sha256(token), lastFoundIn(runtime)];
  const last = lastFound.get(hash);
  const isKnown = last && isStillSo(last, await runtime.database.readAsSystem(MARK_IF_SIGNED_IN, [hash]));
  const found = isKnown ? last : await readUser(runtime, BY_TOKEN, hash);
  lastFound.set(hash, found);
  return found ? keptCallerOf(runtime, found, asked) : null;
}

/** The caller as they last were, which saves a round trip. Nothing may be done or told for them but under the premise. */
export function presumedCaller(
  runtime: Runtime,
  token: string,
  asked: Asked,
): { caller: Caller; premise: Premise } | undefined {
  const hash = sha256(token);
  const last = lastFoundIn(runtime).get(hash);
  if (!last) return undefined;
  const premise: Premise = {
    statement: { name: MARK_IF_SIGNED_IN.name, text: MARK_IF_SIGNED_IN.text, values: [hash] },
    guard: { name: REQUIRE_MARK.name, text: REQUIRE_MARK.text, values: [hash, last.mark] },
    holds: (rows) => isStillSo(last, rows),
  };
  return { caller: keptCallerOf(runtime, last, asked), premise };
}

export async function callerWithId(runtime: Runtime, userId: number): Promise<Caller | null> {
  const found = await readUser(runtime, BY_ID, userId);
  return found ? callerOf(runtime, found, { acrossUnits: true }) : null;
}
