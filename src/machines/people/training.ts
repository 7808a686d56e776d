import { setup } from 'xstate';
import { signUpStatuses } from '@/domain/people/enums';
import { defineLifecycle } from '../lifecycle';

/** One person's place at a training. Attendance is marked for a list at once, so marking it twice is no error. */
export const trainingMachine = setup({
  types: { events: {} as { type: 'Attend' | 'Miss' | 'Cancel' } },
}).createMachine({
  id: 'training',
  initial: 'SignedUp',
  states: {
    SignedUp: { on: { Attend: 'Finished', Miss: 'SignedUp', Cancel: 'Cancel' } },
    Finished: { on: { Attend: 'Finished', Miss: 'SignedUp' } },
    Cancel: { type: 'final' },
  },
});

export const trainingLife = defineLifecycle({
  machine: trainingMachine,
  field: 'status',
  states: signUpStatuses,
  verbs: { Attend: '签到', Miss: '撤销签到', Cancel: '取消报名' },
});
