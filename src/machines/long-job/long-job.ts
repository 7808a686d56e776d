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
    Refused: { on: { Finish: 'Done', Refuse: {}, Retry: 'Running', Delete: {} } },
    Interrupted: { on: { Retry: 'Running', Delete: {} } },
    Discarded: { on: { Delete: {} } },
  },
});

export const longJobLife = defineLifecycle({
  machine: longJobMachine,
  field: 'state',
  states: longJobStates,
  verbs: { Finish: '做完', Refuse: '被拒绝', Lose: '中断', Retry: '重做', Discard: '删除文件', Delete: '移除' },
});
