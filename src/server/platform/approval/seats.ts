import type { FlowNode, Subject } from '@/domain/approval/flow';
import type { EmptySeat } from '@/domain/approval/run';
import { subjectKinds } from '@/domain/terms/approval';
import { couldReview, couldStandIn, membersOf, type Origin, type People, type Person } from './people';

export interface Reviewer {
  userId: number;
  /** The person who is out of the office. */
  onBehalfOfId: number | null;
}

/** Who would be asked if a node were entered now. Only a countersign has empty or excused seats. */
export interface Seats {
  reviewers: Reviewer[];
  empty: EmptySeat[];
  /** The authors whom it names. */
  excused: Person[];
}

/** Follows agents who are away themselves, and stops short of one who could not review or who leads back. */
function standInFor(person: Person, node: FlowNode, people: People, origin: Origin, passed: Person[] = []): Person {
  const agent = people.get(person.agentId ?? 0);
  if (!agent || passed.includes(agent) || !couldStandIn(agent, node, people, origin)) return person;
  return standInFor(agent, node, people, origin, [...passed, person]);
}

function emptySeatOf(subject: Subject, people: People, origin: Origin): EmptySeat {
  if (subject.kind === 'DepartmentLeader') return { userId: null, name: subjectKinds.DepartmentLeader };
  if (subject.kind === 'Role') return { userId: null, name: people.nameOfRole(subject.id) };
  const person = people.get(subject.id);
  // A task opens the record to its holder, so it is kept only for someone who could review it on their return.
  const mayReturn = person && couldReview({ ...person, isActive: true }, origin);
  return { userId: mayReturn ? subject.id : null, name: people.nameOf(subject.id) };
}

/** The seats of the subjects that yield nobody, apart from those that name an author. */
function unfilled({ subjects, scope }: FlowNode, people: People, origin: Origin): Omit<Seats, 'reviewers'> {
  const isAuthor = ({ id }: Person): boolean => origin.authorIds.includes(id);
  const named = (some: Subject[]): Person[] => membersOf(some, scope, people, { ...origin, authorIds: [] });
  const isVacant = (subject: Subject): boolean =>
    named([subject]).length === 0 && !(subject.kind === 'User' && origin.authorIds.includes(subject.id));
  const distinct = new Map(subjects.map((subject) => [`${subject.kind} ${'id' in subject && subject.id}`, subject]));
  return {
    empty: [...distinct.values()].filter(isVacant).map((subject) => emptySeatOf(subject, people, origin)),
    excused: named(subjects).filter(isAuthor),
  };
}

/** The node's subjects, or else the first fallback that yields anyone, each through their agent. One person fills one seat. */
export function seatsOf(node: FlowNode, people: People, origin: Origin): Seats {
  const own = membersOf(node.subjects, node.scope, people, origin);
  const fallbacks = own.length > 0 ? [] : node.fallback.map((one) => membersOf([one], node.scope, people, origin));
  const substitutes = fallbacks.find(({ length }) => length > 0) ?? [];
  const asked = [...own, ...substitutes].map((person) => ({ person, by: standInFor(person, node, people, origin) }));
  const reviewers: Reviewer[] = [];
  const doubled: EmptySeat[] = [];
  for (const { person, by } of asked) {
    const isTaken =
      reviewers.some(({ userId }) => userId === by.id) ||
      (by !== person && asked.some((other) => other.person === by && other.by === by));
    if (isTaken) doubled.push({ userId: null, name: `${person.fullName}（代理人${by.fullName}已在本节点）` });
    else reviewers.push({ userId: by.id, onBehalfOfId: by === person ? null : person.id });
  }
  if (node.auditMode === 'AuditOne') return { reviewers, empty: [], excused: [] };
  const { empty, excused } = unfilled(node, people, origin);
  return { reviewers, empty: [...empty.slice(substitutes.length), ...doubled], excused };
}
