import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { idleMachine } from './idle';
import { tokenExpiryMachine } from './token-expiry';

export const SESSION_CHECK_MS = 200_000;
export const LOGOUT_DELAY_MS = 500;

export interface Token {
  accessToken: string;
  expiresAt: number;
}

/** What the machine needs from the world: the browser gives the real thing, and tests a fake. */
export interface SessionEffects {
  /** Finishes a sign-in that is under way, or finds the stored token. */
  restore: () => Promise<Token | null>;
  /** Leaves for the identity provider, remembering the page to come back to. */
  redirectToSignIn: () => Promise<void>;
  isStillValid: (token: Token) => Promise<boolean>;
  /** Ends the session on the server and in every tab. */
  revoke: (token: Token) => Promise<void>;
  lastActivity: () => number;
  announce: (message: string) => void;
}

export type SessionEvent =
  | { type: 'SignOut' }
  | { type: 'SignedOutElsewhere' }
  | { type: 'Refused' }
  | { type: 'TokenReplaced'; token: Token }
  | { type: 'Retry' };

interface SessionContext {
  effects: SessionEffects;
  token: Token | null;
}
const withContext = <Output>(run: (context: SessionContext) => Promise<Output>) =>
  fromPromise<Output, SessionContext>(({ input }) => run(input));
const wholeContext = ({ context }: { context: SessionContext }): SessionContext => context;

export const sessionMachine = setup({
  types: { context: {} as SessionContext, input: {} as SessionEffects, events: {} as SessionEvent },
  actors: {
    idle: idleMachine,
    tokenExpiry: tokenExpiryMachine,
    restore: withContext(({ effects }) => effects.restore()),
    redirect: withContext(({ effects }) => effects.redirectToSignIn()),
    check: withContext(async ({ effects, token }) => token !== null && effects.isStillValid(token)),
    revoke: withContext(async ({ effects, token }) => (token ? effects.revoke(token) : undefined)),
  },
  actions: { refuseToken: sendTo('tokenExpiry', { type: 'Refused' }) },
  delays: { checkInterval: SESSION_CHECK_MS, logoutDelay: LOGOUT_DELAY_MS },
}).createMachine({
  id: 'session',
  context: ({ input }) => ({ effects: input, token: null }),
  initial: 'restoring',
  states: {
    restoring: {
      invoke: {
        src: 'restore',
        input: wholeContext,
        onDone: [
          {
            description: 'token found',
            guard: ({ event }) => event.output !== null,
            target: 'signedIn',
            actions: assign({ token: ({ event }) => event.output }),
          },
          { description: 'no token', target: 'redirecting' },
        ],
        onError: { description: 'sign-in failed', target: 'failed' },
      },
    },
    signedIn: {
      invoke: [
        {
          src: 'idle',
          input: ({ context }) => ({ lastActivity: context.effects.lastActivity }),
          onDone: { description: 'idle', target: 'signingOut' },
        },
        {
          id: 'tokenExpiry',
          src: 'tokenExpiry',
          input: ({ context }) => ({ expiresAt: context.token?.expiresAt ?? 0, announce: context.effects.announce }),
          onDone: { description: 'token due', target: 'redirecting' },
        },
      ],
      on: {
        SignOut: 'signingOut',
        SignedOutElsewhere: 'signedOut',
        Refused: { actions: 'refuseToken' },
        TokenReplaced: { target: 'signedIn', reenter: true, actions: assign({ token: ({ event }) => event.token }) },
      },
      initial: 'working',
      states: {
        working: { after: { checkInterval: 'checking' } },
        checking: {
          invoke: {
            src: 'check',
            input: wholeContext,
            onDone: [
              { description: 'still valid', guard: ({ event }) => event.output, target: 'working' },
              { description: 'refused', target: 'working', actions: 'refuseToken' },
            ],
            // A dropped network is no reason to throw someone out.
            onError: { description: 'unreachable', target: 'working' },
          },
        },
      },
    },
    signingOut: {
      invoke: {
        src: 'revoke',
        input: wholeContext,
        onDone: { description: 'revoked', target: 'signedOut' },
        onError: { description: 'unreachable', target: 'signedOut' },
      },
    },
    signedOut: { entry: assign({ token: null }), after: { logoutDelay: 'redirecting' } },
    redirecting: {
      invoke: {
        src: 'redirect',
        input: wholeContext,
        onError: { description: 'provider unreachable', target: 'failed' },
      },
    },
    failed: { on: { Retry: 'redirecting' } },
  },
});

export type SessionActor = ActorRefFrom<typeof sessionMachine>;
