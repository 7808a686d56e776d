import { assign, setup } from 'xstate';

interface Offer {
  secret: string;
  qrCode: string;
}

/** `Offered` and `CodesIssued` carry the server's answers; each step's dialog sends its own request. */
export type TwoStepEvent =
  { type: 'Offered'; offer: Offer } | { type: 'CodesIssued'; codes: string[] } | { type: 'Renew' | 'Disable' };

const CodesIssued = { target: 'savingCodes', actions: 'keepCodes' } as const;

/** Setting up two-step sign-in, and managing it once it is on. The recovery codes are shown once, so nothing follows. */
export const twoStepMachine = setup({
  types: {
    context: {} as { isOn: boolean; offer?: Offer; codes: string[] },
    input: {} as { isOn: boolean },
    events: {} as TwoStepEvent,
  },
  guards: { isOn: ({ context }) => context.isOn },
  actions: { keepCodes: assign(({ event }) => ('codes' in event ? { codes: event.codes } : {})) },
}).createMachine({
  id: 'two-step',
  context: ({ input }) => ({ ...input, codes: [] }),
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'isOn', description: 'already on', target: 'managing' },
        { description: 'not yet on', target: 'proving' },
      ],
    },
    proving: { on: { Offered: { target: 'scanning', actions: assign({ offer: ({ event }) => event.offer }) } } },
    scanning: { on: { CodesIssued } },
    managing: { on: { Renew: 'renewing', Disable: 'disabling' } },
    renewing: { on: { CodesIssued } },
    disabling: {},
    savingCodes: {},
  },
});
