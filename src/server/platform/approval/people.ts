import { sql } from 'drizzle-orm';
import type { FlowNode, Subject } from '@/domain/approval/flow';
import type { TenantContext } from '../context';

export type Person = {
  id: number;
  fullName: string;
  isActive: boolean;
  isStaff: boolean;
  roleIds: number[];
  unitIds: number[];
};
export type People = ReadonlyMap<number, Person>;

/** Whose record it is. */
export interface Origin {
  authorIds: number[];
  unitId: number;
}

export async function loadPeople({ tx }: TenantContext): Promise<People> {
  const { rows } = await tx.execute<Person>(sql`
    select u.id, u.full_name as "fullName", u.is_active as "isActive",
      array(select role_id from user_roles where user_id = u.id) as "roleIds",
      array(select unit_id from user_units where user_id = u.id) as "unitIds",
      exists (select from user_units m join organization_units o on o.id = m.unit_id
        where m.user_id = u.id and o.organization_type = 'Foundation') as "isStaff"
    from users u order by u.id`);
  return new Map(rows.map((person) => [person.id, person]));
}

/** A task opens the record to its holder, so a partner's people review their own organisation's records only. */
export function couldReview(person: Person | undefined, { authorIds, unitId }: Origin): boolean {
  return (
    person !== undefined &&
    person.isActive &&
    !authorIds.includes(person.id) &&
    (person.isStaff || person.unitIds.includes(unitId))
  );
}

function isAmong(person: Person, subjects: Subject[], node: FlowNode, origin: Origin): boolean {
  const isInScope = node.scope === 'Applicant' ? person.unitIds.includes(origin.unitId) : person.isStaff;
  return subjects.some(({ kind, id }) =>
    kind === 'User' ? id === person.id : isInScope && person.roleIds.includes(id),
  );
}

/** Who would be asked if the node were entered now: its subjects, or else the first fallback that yields anyone. */
export function reviewersOf(node: FlowNode, people: People, origin: Origin): number[] {
  const candidates = [...people.values()].filter((person) => couldReview(person, origin));
  const choices = [node.subjects, ...node.fallback.map((subject) => [subject])];
  const found = choices.map((subjects) => candidates.filter((person) => isAmong(person, subjects, node, origin)));
  return found.find((reviewers) => reviewers.length > 0)?.map(({ id }) => id) ?? [];
}

export function isStillEligible(
  task: { userId: number; isAssigned: boolean },
  node: FlowNode | undefined,
  people: People,
  origin: Origin,
): boolean {
  const person = people.get(task.userId);
  if (!person || !node || !couldReview(person, origin)) return false;
  return task.isAssigned || isAmong(person, [...node.subjects, ...node.fallback], node, origin);
}
