import { transition, type AnyStateMachine, type ContextFrom, type EventFromLogic } from 'xstate';

/** What a screen needs in order to draw a record's buttons. */
export interface Offering<Subject, Type extends string> {
  /** Whether the event leads to another state. One that is only tolerated, as when sent twice, gets no button. */
  moves: (subject: Subject, type: Type) => boolean;
  verbOf: (type: Type) => string;
  /** Follows the record's name in a refusal. */
  whyNot: (subject: Subject, type: Type) => string;
}

/** A state that a machine gave. The server's writers take no other for a lifecycle's field. */
export type Reached<State> = State & { readonly byMachine: true };

/** A machine whose state is one field of a record. The server moves the field by it, and screens draw its buttons. */
export interface Lifecycle<Subject, Field extends string, State extends string, Type extends string> extends Offering<
  Subject,
  Type
> {
  field: Field;
  /** Where the event leads, or undefined if the machine does not take it. */
  after: (subject: Subject, type: Type) => Reached<State> | undefined;
  initial: Reached<State>;
  can: (subject: Subject, type: Type) => boolean;
}

type TypeOf<Machine extends AnyStateMachine> = EventFromLogic<Machine>['type'];
/** The record is the machine's context, so a guard reads its fields. */
type SubjectOf<Machine extends AnyStateMachine, Field extends string, State> = Record<Field, State> &
  (string extends keyof ContextFrom<Machine> ? unknown : ContextFrom<Machine>);

interface Definition<Machine extends AnyStateMachine, Field, State extends string> {
  machine: Machine;
  field: Field;
  /** What people call each state, and each event. */
  states: Record<State, string>;
  verbs: Partial<Record<TypeOf<Machine>, string>>;
}

export function defineLifecycle<Machine extends AnyStateMachine, Field extends string, State extends string>({
  machine,
  field,
  states,
  verbs,
}: Definition<Machine, Field, State>): Lifecycle<SubjectOf<Machine, Field, State>, Field, State, TypeOf<Machine>> {
  const chart: AnyStateMachine = machine;
  const verbOf = (type: TypeOf<Machine>): string => verbs[type] ?? '这样处理';
  function after(subject: Record<Field, State>, type: TypeOf<Machine>): Reached<State> | undefined {
    const snapshot = chart.resolveState({ value: subject[field], context: subject });
    // `can` says no to a transition that has neither a target nor an action.
    if (chart.getTransitionData(snapshot, { type }).length === 0) return undefined;
    return (transition(chart, snapshot, { type })[0] as { value: Reached<State> }).value;
  }
  return {
    field,
    initial: chart.config.initial as Reached<State>,
    after,
    verbOf,
    can: (subject, type) => after(subject, type) !== undefined,
    moves: (subject: Record<Field, State>, type) => (after(subject, type) ?? subject[field]) !== subject[field],
    whyNot: (subject: Record<Field, State>, type) => `的状态是“${states[subject[field]]}”，不能${verbOf(type)}`,
  };
}
