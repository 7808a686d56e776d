import { setup } from 'xstate';
import { activityStatuses, type ActivityStatus } from '@/domain/activities/activity';
import { defineLifecycle } from '../lifecycle';

/** An organiser's commands, which change the status. */
export const activityMoves = {
  Close: '截止报名',
  Reopen: '重新开放报名',
  Finish: '结束活动',
  Cancel: '取消活动',
} as const;
export type ActivityMove = keyof typeof activityMoves;

/** Enrol is an organiser's entry on the roster. The other three are what people do for themselves. */
export const rosterEvents = { SignUp: '报名', Withdraw: '取消报名', CheckIn: '签到', Enrol: '修改名单' } as const;
export type ActivityEvent = ActivityMove | keyof typeof rosterEvents;

/** The life of an approved activity. Its states are the values of `status`. */
export const activityMachine = setup({ types: { events: {} as { type: ActivityEvent } } }).createMachine({
  id: 'activity',
  initial: 'Open',
  states: {
    Open: {
      on: {
        SignUp: 'Open',
        Withdraw: 'Open',
        CheckIn: 'Open',
        Enrol: 'Open',
        Close: 'Closed',
        Finish: 'Finished',
        Cancel: 'Cancelled',
      },
    },
    Closed: {
      on: {
        Withdraw: 'Closed',
        CheckIn: 'Closed',
        Enrol: 'Closed',
        Reopen: 'Open',
        Finish: 'Finished',
        Cancel: 'Cancelled',
      },
    },
    // A roster is corrected afterwards, and the hours and points follow.
    Finished: { on: { Enrol: 'Finished' } },
    Cancelled: { type: 'final' },
  },
});

export const activityLife = defineLifecycle({
  machine: activityMachine,
  field: 'status',
  states: activityStatuses,
  verbs: { ...activityMoves, ...rosterEvents },
});

/** The buttons to draw, each with where it leads. */
export const movesOf = (status: ActivityStatus): { move: ActivityMove; to: ActivityStatus }[] =>
  (Object.keys(activityMoves) as ActivityMove[]).flatMap((move) => {
    const to = activityLife.after({ status }, move);
    return to ? [{ move, to }] : [];
  });
