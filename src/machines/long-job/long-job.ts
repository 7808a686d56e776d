import { setup } from 'xstate';
import { longJobStates } from '@/domain/long-jobs/long-job';
import { defineLifecycle } from '../lifecycle';

/**
 * Long work that a person asked for. Work commits only with `Finish`, so an interrupted job has saved nothing.
 * A request that is sent twice is one job: either copy may finish it, and a later one tries it again.
 */
export const longJobMachine = setup({
  types: { events: {} as { type: 'Finish' | 'Refuse' | 'Lose' | 'Retry' | 'Discard' | 'Delete' } },
}).createMachine({
  id: 'longJob',
  initial: 'Running',
  states: {
    Running: { on: { Finish: 'Done', Refuse: 'Refused', Lose: 'Interrupted', Discard: 'Discarded' } },
    Done: { on: { Finish: {}, Discard: 'Discarded', Delete: {} } },
    Refused: { on: { Finish: 'Done', Retry: 'Running', Delete: {} } },
    Interrupted: { on: { Retry: 'Running', Delete: {} } },
    Discarded: { on: { Delete: {} } },
  },
});

export const longJobLife = defineLifecycle({
  machine: longJobMachine,
  field: 'state',
  states: longJobStates,
  verbs: { Delete: '移除' },
});
