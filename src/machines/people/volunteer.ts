import { setup } from 'xstate';
import { volunteerStatuses, type VolunteerStatus } from '@/domain/people/enums';
import { defineLifecycle } from '../lifecycle';

export type VolunteerMove = 'Pass' | 'Reject' | 'Leave';

/** One person reviews a volunteer, with no approval flow. */
export const volunteerMachine = setup({ types: { events: {} as { type: VolunteerMove } } }).createMachine({
  id: 'volunteer',
  initial: 'Pending',
  states: {
    Pending: { on: { Pass: 'Approved', Reject: 'Rejected' } },
    Approved: { on: { Leave: 'Left' } },
    Rejected: { on: { Pass: 'Approved' } },
    Left: { on: { Pass: 'Approved' } },
  },
});

export const volunteerLife = defineLifecycle({
  machine: volunteerMachine,
  field: 'status',
  states: volunteerStatuses,
  verbs: { Pass: '通过', Reject: '不通过', Leave: '登记退出' },
});

export const awaitsReview = (person: { status: VolunteerStatus }): boolean => volunteerLife.can(person, 'Reject');

export const isServing = (person: { status: VolunteerStatus }): boolean => volunteerLife.can(person, 'Leave');
