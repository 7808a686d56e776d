import type { Lifecycle, Reached } from '@/machines/lifecycle';
import { conflict } from '../refusal';

/** Where the event leads a record. It is refused, by the record's name, if the machine does not take it. */
export function stateAfter<Subject, State extends string, Type extends string>(
  life: Lifecycle<Subject, string, State, Type>,
  subject: NoInfer<Subject>,
  event: NoInfer<Type>,
  name: string,
): Reached<State> {
  const state = life.after(subject, event);
  if (state === undefined) throw conflict(name + life.whyNot(subject, event));
  return state;
}
