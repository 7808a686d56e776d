import {
  transition,
  type AnyEventObject,
  type AnyStateMachine,
  type ContextFrom,
  type EventFromLogic,
  type SnapshotFrom,
  type StateValue,
} from 'xstate';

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

interface Definition<Machine extends AnyStateMachine, Field, State extends string, Subject> {
  machine: Machine;
  field: Field;
  /** What people call each state, and each event. */
  states: Record<State, string>;
  verbs: Partial<Record<TypeOf<Machine>, string>>;
  /** For a machine with nested states, or with a context other than the record. */
  restore?: (subject: Subject) => { value: StateValue; context: object };
}

/** For events that carry facts, and machines that give more than a state. Undefined if the event is not taken. */
type Step<Machine extends AnyStateMachine, State, Subject> = (
  subject: Subject,
  event: EventFromLogic<Machine>,
) => { state: Reached<State>; snapshot: SnapshotFrom<Machine>; effects: string[] } | undefined;

export function defineLifecycle<
  Machine extends AnyStateMachine,
  Field extends string,
  State extends string,
  Subject extends Record<Field, NoInfer<State>> = SubjectOf<Machine, Field, State>,
>({
  machine,
  field,
  states,
  verbs,
  restore = (subject) => ({ value: subject[field], context: subject }),
}: Definition<Machine, Field, State, Subject>): Lifecycle<Subject, Field, State, TypeOf<Machine>> & {
  step: Step<Machine, State, Subject>;
} {
  const chart: AnyStateMachine = machine;
  const verbOf = (type: TypeOf<Machine>): string => verbs[type] ?? '这样处理';
  function step(subject: Subject, event: AnyEventObject): ReturnType<Step<Machine, State, Subject>> {
    const from = chart.resolveState(restore(subject));
    // `can` says no to a transition that has neither a target nor an action.
    if (chart.getTransitionData(from, event).length === 0) return undefined;
    const [snapshot, actions] = transition(chart, from, event);
    const { value } = snapshot as { value: StateValue };
    const state = (typeof value === 'string' ? value : Object.keys(value)[0]) as Reached<State>;
    return { state, snapshot: snapshot as SnapshotFrom<Machine>, effects: actions.map(({ type }) => type) };
  }
  const after = (subject: Subject, type: TypeOf<Machine>): Reached<State> | undefined => step(subject, { type })?.state;
  return {
    field,
    initial: chart.config.initial as Reached<State>,
    step,
    after,
    verbOf,
    can: (subject, type) => after(subject, type) !== undefined,
    moves: (subject, type) => (after(subject, type) ?? subject[field]) !== subject[field],
    whyNot: (subject, type) => `的状态是“${states[subject[field]]}”，不能${verbOf(type)}`,
  };
}
