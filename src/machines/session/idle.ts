import { setup } from 'xstate';

export const IDLE_LIMIT_MS = 7_200_000;

export interface IdleInput {
  /** When any tab last saw the keyboard or mouse. */
  lastActivity: () => number;
}

/**
 * Finishes after two hours without activity. It looks at the shared time of the last activity instead of hearing
 * about each one, so that work in one tab keeps the others alive and a computer that slept is judged on waking.
 */
export const idleMachine = setup({
  types: { context: {} as IdleInput, input: {} as IdleInput },
  guards: { idleTooLong: ({ context }) => Date.now() - context.lastActivity() >= IDLE_LIMIT_MS },
  // Timers stand still while a computer sleeps, so look at the clock at least twice a minute.
  delays: { nextLook: ({ context }) => Math.min(30_000, context.lastActivity() + IDLE_LIMIT_MS - Date.now()) },
}).createMachine({
  id: 'idle',
  context: ({ input }) => input,
  initial: 'active',
  states: {
    active: {
      always: { guard: 'idleTooLong', target: 'idle', description: 'two hours without activity' },
      after: { nextLook: { target: 'active', reenter: true } },
    },
    idle: { type: 'final' },
  },
});
