import { setup } from 'xstate';
import { signUpStatuses, type SignUpStatus } from '@/domain/activities/sign-up';
import { defineLifecycle } from '../lifecycle';
import { rosterEvents } from './machine';

export type OwnMove = 'SignUp' | 'Withdraw' | 'CheckIn';

/** What people do with their own place at an activity. Someone with no entry is as one who withdrew. */
export const placeMachine = setup({ types: { events: {} as { type: OwnMove } } }).createMachine({
  id: 'activity-place',
  initial: 'Cancelled',
  states: {
    Cancelled: { on: { SignUp: 'SignedUp', Withdraw: 'Cancelled', CheckIn: 'CheckedIn' } },
    SignedUp: { on: { SignUp: 'SignedUp', Withdraw: 'Cancelled', CheckIn: 'CheckedIn' } },
    // Only an organiser takes a check-in back, by editing the roster.
    CheckedIn: { on: { CheckIn: 'CheckedIn' } },
  },
});

export const placeLife = defineLifecycle({
  machine: placeMachine,
  field: 'status',
  states: signUpStatuses,
  verbs: rosterEvents,
});

/** Signed up, and not here yet. */
export const isExpected = (place: { status: SignUpStatus }): boolean => placeLife.moves(place, 'Withdraw');
