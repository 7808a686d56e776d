import { setup } from 'xstate';
import { changeStatuses, type ChangeStatus } from '@/domain/finance/enums';
import { defineLifecycle } from '../lifecycle';

export interface ChangeEvent {
  type: 'Apply' | 'Approve' | 'Reject' | 'Return' | 'Cancel';
}

/**
 * The life of a change to an approved expense, whose old values count until `Applied`. Who reviews it is the
 * approval flow's business: that run's outcome arrives here as an event.
 */
export const expenseChangeMachine = setup({
  types: { events: {} as ChangeEvent },
}).createMachine({
  id: 'expense-change',
  initial: 'Draft',
  states: {
    Draft: { on: { Apply: 'Reviewing' } },
    Reviewing: {
      on: {
        Approve: 'Applied',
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

export const changeLife = defineLifecycle({
  machine: expenseChangeMachine,
  field: 'status',
  states: changeStatuses,
  verbs: { Apply: '提交变更', Approve: '通过', Reject: '拒绝', Return: '退回', Cancel: '取消变更' },
});

/** An expense has at most one such change, and waits for it. */
export const isOpenChange = (status: ChangeStatus): boolean => changeLife.can({ status }, 'Cancel');
