import { setup } from 'xstate';

export const EXPIRY_WARNING_MS = 20_000;
export const REDIRECT_DELAY_MS = 1000;
export const EXPIRING_MESSAGE = '登录即将过期，正在重新登录…';
export const EXPIRED_MESSAGE = '登录信息已过期,正在跳转登录';

export interface TokenExpiryInput {
  expiresAt: number;
  announce: (message: string) => void;
}

/** Finishes a second after telling the user that the token is about to expire, has expired or was refused. */
export const tokenExpiryMachine = setup({
  types: { context: {} as TokenExpiryInput, input: {} as TokenExpiryInput, events: {} as { type: 'Refused' } },
  guards: {
    hasExpired: ({ context }) => Date.now() >= context.expiresAt,
    expiresSoon: ({ context }) => Date.now() >= context.expiresAt - EXPIRY_WARNING_MS,
  },
  actions: { announce: ({ context }, message: string) => context.announce(message) },
  delays: {
    // Timers stand still while a computer sleeps, so look at the clock at least twice a minute.
    nextLook: ({ context }) => Math.min(30_000, context.expiresAt - EXPIRY_WARNING_MS - Date.now()),
    redirectDelay: REDIRECT_DELAY_MS,
  },
}).createMachine({
  id: 'tokenExpiry',
  context: ({ input }) => input,
  initial: 'valid',
  states: {
    valid: {
      always: [
        { guard: 'hasExpired', target: 'expired', description: 'past its time' },
        { guard: 'expiresSoon', target: 'expiring', description: '20 s left' },
      ],
      after: { nextLook: { target: 'valid', reenter: true } },
      on: { Refused: 'expired' },
    },
    expiring: { entry: { type: 'announce', params: EXPIRING_MESSAGE }, after: { redirectDelay: 'due' } },
    expired: { entry: { type: 'announce', params: EXPIRED_MESSAGE }, after: { redirectDelay: 'due' } },
    due: { type: 'final' },
  },
});
