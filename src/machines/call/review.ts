import { setup } from 'xstate';
import { reviewStatuses } from '@/domain/calls/experts';
import { defineLifecycle } from '../lifecycle';

export type ReviewEvent = 'Save' | 'Submit' | 'Revise' | 'Recuse';

/** One expert's scoring of one application. Only `Scored` counts in the ranking. */
export const reviewMachine = setup({ types: { events: {} as { type: ReviewEvent } } }).createMachine({
  id: 'callReview',
  initial: 'Assigned',
  states: {
    Assigned: { on: { Save: 'Assigned', Submit: 'Scored', Recuse: 'Conflict' } },
    Scored: { on: { Revise: 'Assigned', Recuse: 'Conflict' } },
    Conflict: { type: 'final' },
  },
});

export const reviewLife = defineLifecycle({
  machine: reviewMachine,
  field: 'status',
  states: reviewStatuses,
  verbs: { Save: '暂存评分', Submit: '提交评分', Revise: '修改评分', Recuse: '回避' },
});
