import { sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { FlowNode, Subject } from '@/domain/approval/flow';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { chinaDate } from '@/domain/values/dates';
import { memoised } from '@/domain/values/memoised';
import type { Runtime, TenantContext } from '../context';
import { driverOf } from '../database/database';
import { only } from '../database/rows';
import { departments, type Task } from '../schema/approval';
import { roles } from '../schema/identity';
import { isNoAuditor } from '../tenancy/auditors';
import { isGuest } from '../tenancy/members';

export type Person = {
  id: number;
  fullName: string;
  /** False for an auditor too, who takes no part in approvals. */
  isActive: boolean;
  isStaff: boolean;
  /** Of an organisation that has not been admitted, and so unable to sign in. */
  isApplying: boolean;
  roleIds: number[];
  /** Without those that are suspended. */
  unitIds: number[];
  departmentIds: string[];
  /** Who stands in for them today. */
  agentId: number | null;
};

type Department = { id: string; parentId: string | null; leaderUserId: number | null };
type Role = typeof roles.$inferSelect;

/** Everyone in the tenant, as they stand now. */
export class People extends Map<number, Person> {
  constructor(
    persons: Person[],
    private readonly tree: Department[],
    private readonly rolesById: Map<number, Role>,
  ) {
    super(persons.map((person) => [person.id, person]));
  }

  nameOf(id: number): string {
    return this.get(id)?.fullName ?? '';
  }

  nameOfRole(id: number): string {
    return this.rolesById.get(id)?.displayName ?? '';
  }

  /** Whether they are active, and their roles grant any of these permissions. */
  holds({ isActive, roleIds }: Person, ...rights: string[]): boolean {
    const grants = (role?: Role): boolean =>
      role?.name === ADMIN_ROLE || rights.some((right) => role?.grantedPermissions?.includes(right));
    return isActive && roleIds.some((id) => grants(this.rolesById.get(id)));
  }

  holdersOf(...rights: string[]): Person[] {
    return [...this.values()].filter((person) => this.holds(person, ...rights));
  }

  /** The leaders of a department and of those above it, nearest first. */
  leadersOver(departmentId: string | null): number[] {
    const found = this.tree.find(({ id }) => id === departmentId);
    return found
      ? [...(found.leaderUserId === null ? [] : [found.leaderUserId]), ...this.leadersOver(found.parentId)]
      : [];
  }
}

/** Whose record it is. */
export interface Origin {
  authorIds: number[];
  unitId: number;
  departmentIds: string[];
}

// Each table that it reads renews `people_mark()`.
async function readPeople({ tx, now }: TenantContext): Promise<People> {
  const persons = tx.execute<Person>(sql`
    select u.id, u.full_name as "fullName", u.is_active and ${isNoAuditor(sql`u.id`)} as "isActive",
      array(select role_id from user_roles where user_id = u.id) as "roleIds",
      array(select m.unit_id from user_units m join organization_units o on o.id = m.unit_id
            where m.user_id = u.id and o.status <> 'Suspended') as "unitIds",
      coalesce(u.department_ids, '[]') as "departmentIds",
      (select agent_user_id from audit_agencies
       where user_id = u.id and ${chinaDate(now)} between start_date and end_date limit 1) as "agentId",
      exists (select from user_units m join organization_units o on o.id = m.unit_id
              where m.user_id = u.id and o.organization_type = 'Foundation') as "isStaff",
      exists (select from user_units m join organization_units o on o.id = m.unit_id
              where m.user_id = u.id and o.status in ('Applying', 'Refused')) as "isApplying"
    from users u where not ${isGuest(sql`u.id`)} order by u.id`);
  const { id, parentId, leaderUserId } = departments;
  const [{ rows }, tree, named] = await Promise.all([
    persons,
    tx.select({ id, parentId, leaderUserId }).from(departments),
    tx.select().from(roles),
  ]);
  return new People(rows, tree, new Map(named.map((role) => [role.id, role])));
}

const lastReadIn = memoised((_runtime: Runtime) => new LRUCache<number, { key: string; people: People }>({ max: 100 }));

/** Kept between transactions until someone or the date changes, so callers must not change them. */
export async function loadPeople(context: TenantContext): Promise<People> {
  const { runtime, tx, tenantId, now } = context;
  async function keyNow(): Promise<string> {
    const { rows } = await driverOf(tx).query<{ mark: string }>('select people_mark() as mark');
    return chinaDate(now) + only(rows).mark;
  }
  const [key, last] = [await keyNow(), lastReadIn(runtime).get(tenantId)];
  if (last?.key === key) return last.people;
  const people = await readPeople(context);
  if (key === (await keyNow())) lastReadIn(runtime).set(tenantId, { key, people });
  return people;
}

/** A task or a copy opens the record to its holder, so a partner's people get their own organisation's records only. */
export const couldRead = (person: Person | undefined, { unitId }: Origin): boolean =>
  person !== undefined && person.isActive && (person.isStaff || person.unitIds.includes(unitId));

export const couldReview = (person: Person | undefined, origin: Origin): boolean =>
  person !== undefined && couldRead(person, origin) && !origin.authorIds.includes(person.id);

/** Whether someone may answer for a node in place of its own people. A partner never does for the foundation. */
export function couldStandIn(person: Person | undefined, node: FlowNode, people: People, origin: Origin): boolean {
  const namesPartner = (): boolean =>
    node.subjects.some((subject) => subject.kind === 'User' && people.get(subject.id)?.isStaff === false);
  return couldReview(person, origin) && (person?.isStaff || node.scope === 'Applicant' || namesPartner());
}

type Scope = FlowNode['scope'];

/** The people whom subjects name. A department whose leader cannot review turns to the one above it. */
export function membersOf(subjects: Subject[], scope: Scope, people: People, origin: Origin): Person[] {
  const leaders = origin.departmentIds.map((id) =>
    people.leadersOver(id).find((userId) => couldReview(people.get(userId), origin)),
  );
  return [...people.values()].filter(
    (person) => couldReview(person, origin) && isAmong(person, subjects, scope, origin, leaders),
  );
}

function isAmong(person: Person, subjects: Subject[], scope: Scope, origin: Origin, leaders: unknown[]): boolean {
  const isInScope = scope === 'Applicant' ? person.unitIds.includes(origin.unitId) : person.isStaff;
  return subjects.some((subject) => {
    if (subject.kind === 'DepartmentLeader') return leaders.includes(person.id);
    return subject.kind === 'User' ? subject.id === person.id : isInScope && person.roleIds.includes(subject.id);
  });
}

export function isStillEligible(
  task: Pick<Task, 'userId' | 'onBehalfOfId' | 'isAssigned' | 'isExtra'>,
  node: FlowNode | undefined,
  people: People,
  origin: Origin,
): boolean {
  const person = people.get(task.userId ?? 0);
  if (!person || !node || !couldReview(person, origin)) return false;
  const leaders = origin.departmentIds.flatMap((id) => people.leadersOver(id));
  const isOfNode = (one: Person): boolean =>
    couldReview(one, origin) && isAmong(one, [...node.subjects, ...node.fallback], node.scope, origin, leaders);
  if (task.isExtra || isOfNode(person)) return true;
  // An agent has no more say than the person whom they stand for.
  const absentee = people.get(task.onBehalfOfId ?? 0);
  return task.isAssigned && couldStandIn(person, node, people, origin) && (!absentee || isOfNode(absentee));
}
