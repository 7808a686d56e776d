import { setup } from 'xstate';
import { signUpStatuses, type SignUpStatus } from '@/domain/activities/sign-up';
import { defineLifecycle } from '../lifecycle';
import { rosterEvents } from './machine';

export type OwnMove = 'SignUp' | 'Withdraw' | 'CheckIn';

/** Only an organiser takes a check-in back, by editing the roster. */
const organiserMoves = { Uncheck: '撤销签到', Strike: '移出名单' } as const;
type PlaceMove = OwnMove | keyof typeof organiserMoves;

/** A person's place at an activity. Someone with no entry is as one who withdrew. */
export const placeMachine = setup({ types: { events: {} as { type: PlaceMove } } }).createMachine({
  id: 'activity-place',
  initial: 'Cancelled',
  states: {
    Cancelled: { on: { SignUp: 'SignedUp', Withdraw: 'Cancelled', CheckIn: 'CheckedIn' } },
    SignedUp: { on: { SignUp: 'SignedUp', Withdraw: 'Cancelled', CheckIn: 'CheckedIn' } },
    CheckedIn: { on: { CheckIn: 'CheckedIn', Uncheck: 'SignedUp', Strike: 'Cancelled' } },
  },
});

export const placeLife = defineLifecycle({
  machine: placeMachine,
  field: 'status',
  states: signUpStatuses,
  verbs: { ...rosterEvents, ...organiserMoves },
});

/** The event that an organiser means by choosing a status on the roster. */
export function moveBetween(from: SignUpStatus, to: SignUpStatus): PlaceMove {
  if (to === 'CheckedIn') return 'CheckIn';
  if (from === 'CheckedIn') return to === 'SignedUp' ? 'Uncheck' : 'Strike';
  return to === 'SignedUp' ? 'SignUp' : 'Withdraw';
}

/** Signed up, and not here yet. */
export const isExpected = (place: { status: SignUpStatus }): boolean => placeLife.moves(place, 'Withdraw');
