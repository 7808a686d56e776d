import { titleOf, type Declaration, type Values } from '@/domain/records/declaration';
import type { Lifecycle } from '@/machines/lifecycle';
import type { Context, RecordType, Row } from '../context';
import { conflict } from '../refusal';
import { setComputed } from './computed';

/** Where the event leads a record. It is refused, by the record's name, if the machine does not take it. */
export function stateAfter<Subject, State extends string, Type extends string>(
  life: Lifecycle<Subject, string, State, Type>,
  subject: NoInfer<Subject>,
  event: NoInfer<Type>,
  name: string,
): State {
  const state = life.after(subject, event);
  if (state === undefined) throw conflict(name + life.whyNot(subject, event));
  return state;
}

/** Moves a record that has no approval, and sets `more` with its state. The caller has locked the row. */
export function send<D extends Declaration, Type extends string>(
  context: Context,
  type: RecordType<D>,
  life: Lifecycle<NoInfer<Row<D>>, string, string, Type>,
  row: Row<D>,
  event: NoInfer<Type>,
  more: Partial<Values<D>> = {},
): Promise<void> {
  const state = stateAfter(life, row, event, titleOf(type.record, row));
  return setComputed(context, type, row, { ...more, [life.field]: state });
}
