import { setup } from 'xstate';
import { dutyStates } from '@/domain/projects/enums';
import { defineLifecycle } from '../lifecycle';

export type DutyEvent = 'File' | 'Meet' | 'Free' | 'Waive' | 'Require';

/** A report that is due. The report's approval sends File, Meet and Free; changes to the project, the other two. */
export const dutyMachine = setup({
  types: { context: {} as { submitDate: string | null; dueDate: string }, events: {} as { type: DutyEvent } },
  // The due day itself is not late.
  guards: { wasLate: ({ context: { submitDate, dueDate } }) => submitDate !== null && submitDate > dueDate },
}).createMachine({
  id: 'duty',
  context: { submitDate: null, dueDate: '' },
  initial: 'None',
  states: {
    None: { on: { File: 'Ongoing', Waive: 'NoTask' } },
    Ongoing: {
      on: {
        File: 'Ongoing',
        Meet: [
          { guard: 'wasLate', description: 'submitted late', target: 'DelayComplete' },
          { description: 'on time', target: 'Complete' },
        ],
        Free: 'None',
      },
    },
    Complete: { on: { Free: 'None' } },
    DelayComplete: { on: { Free: 'None' } },
    NoTask: { on: { Require: 'None' } },
  },
});

export const dutyLife = defineLifecycle({
  machine: dutyMachine,
  field: 'taskState',
  states: dutyStates,
  verbs: { File: '再提交' },
});
