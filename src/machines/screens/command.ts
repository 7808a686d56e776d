import { assign, fromPromise, setup } from 'xstate';

/** What a screen gives the machine to carry out. */
export interface Sending {
  request: () => unknown;
  onDone?: () => void;
}

export type CommandEvent =
  { type: 'Ask'; input: unknown } | ({ type: 'Send'; isReady: boolean } & Sending) | { type: 'Close' };

interface CommandContext {
  /** What the open dialog is about. A failure keeps it, and so the dialog with all that was typed. */
  input?: unknown;
  sending?: Sending;
  error: Error | null;
}

const Ask = { target: 'confirming', actions: 'open' } as const;
const Send = { guard: 'isReady', description: 'inputs are sound', target: 'sending', actions: 'take' } as const;

/** One command on a screen. A command that asks no question, such as publishing, is sent from `idle`. */
export const commandMachine = setup({
  types: { context: {} as CommandContext, events: {} as CommandEvent },
  actors: { request: fromPromise<unknown, Sending | undefined>(async ({ input }) => input?.request()) },
  guards: { isReady: ({ event }) => event.type === 'Send' && event.isReady },
  actions: {
    open: assign(({ event }) => (event.type === 'Ask' ? { input: event.input, error: null } : {})),
    take: assign(({ event }) => (event.type === 'Send' ? { sending: event, error: null } : {})),
  },
}).createMachine({
  id: 'command',
  context: { error: null },
  initial: 'idle',
  states: {
    idle: { entry: assign({ input: undefined, error: null }), on: { Ask, Send } },
    confirming: { on: { Ask, Send, Close: 'idle' } },
    sending: {
      invoke: {
        src: 'request',
        input: ({ context }) => context.sending,
        onDone: 'done',
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error as Error }) },
      },
      on: { Close: 'idle' },
    },
    failed: { on: { Ask, Send, Close: 'idle' } },
    done: { entry: ({ context }) => context.sending?.onDone?.(), on: { Ask, Send, Close: 'idle' } },
  },
});
