import { setup, transition } from 'xstate';
import type { ChangeStatus } from '@/domain/finance/enums';

export interface ChangeEvent {
  type: 'Apply' | 'Approve' | 'Reject' | 'Return' | 'Cancel';
}

/**
 * The life of a change to an approved expense, whose old values count until `Applied`. Who reviews it is the
 * approval flow's business: that run's outcome arrives here as an event.
 */
export const expenseChangeMachine = setup({
  types: { events: {} as ChangeEvent },
  actions: { rewriteExpense: () => {} },
}).createMachine({
  id: 'expense-change',
  initial: 'Draft',
  states: {
    Draft: { on: { Apply: 'Reviewing' } },
    Reviewing: {
      on: {
        Approve: { target: 'Applied', actions: 'rewriteExpense' },
        Reject: 'Rejected',
        Return: 'Returned',
        Cancel: 'Cancelled',
      },
    },
    Returned: { on: { Apply: 'Reviewing', Cancel: 'Cancelled' } },
    Applied: { type: 'final' },
    Rejected: { type: 'final' },
    Cancelled: { type: 'final' },
  },
});

/** Where the event leads and whether the expense is now to be rewritten; undefined if the machine does not take it. */
export function changeAfter(
  status: ChangeStatus,
  type: ChangeEvent['type'],
): { status: ChangeStatus; rewrites: boolean } | undefined {
  const snapshot = expenseChangeMachine.resolveState({ value: status, context: {} });
  if (!snapshot.can({ type })) return undefined;
  const [next, effects] = transition(expenseChangeMachine, snapshot, { type });
  return { status: next.value, rewrites: effects.length > 0 };
}

/** An expense has at most one such change, and waits for it. */
export const isOpenChange = (status: ChangeStatus): boolean => changeAfter(status, 'Cancel') !== undefined;
