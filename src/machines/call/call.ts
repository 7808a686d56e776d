import { setup } from 'xstate';
import { callStatuses } from '@/domain/calls/open-call';
import { defineLifecycle } from '../lifecycle';

export type CallEvent = 'Publish' | 'Close' | 'Reopen' | 'StartScoring' | 'Decide' | 'Cancel';

/** An open call. A decision's approval sends `Decide`, and a job sends `Close` once the deadline has passed. */
export const callMachine = setup({ types: { events: {} as { type: CallEvent } } }).createMachine({
  id: 'openCall',
  initial: 'Draft',
  states: {
    Draft: { on: { Publish: 'Open' } },
    Open: { on: { Close: 'Screening', Cancel: 'Cancelled' } },
    Screening: { on: { Reopen: 'Open', StartScoring: 'Scoring', Cancel: 'Cancelled' } },
    Scoring: { on: { Decide: 'Decided', Cancel: 'Cancelled' } },
    Decided: { on: { Decide: 'Decided' } },
    Cancelled: { type: 'final' },
  },
});

export const callLife = defineLifecycle({
  machine: callMachine,
  field: 'status',
  states: callStatuses,
  verbs: {
    Publish: '发布',
    Close: '截止申请',
    Reopen: '重新开放',
    StartScoring: '开始评审',
    Decide: '作出资助决议',
    Cancel: '取消征集',
  },
});

/** Published, and neither decided nor cancelled. */
export const isUnderWay = (call: Parameters<typeof callLife.can>[0]): boolean => callLife.can(call, 'Cancel');

export const takesExperts = (call: Parameters<typeof callLife.can>[0]): boolean =>
  isUnderWay(call) || callLife.can(call, 'Publish');
