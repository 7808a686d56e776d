import { assign, setup } from 'xstate';
import type { InboxItem } from '@/domain/catalog/inbox';

/** The address names the open record, so `Shown` reports what a link, a filter or the back button has done. */
export type QueueEvent =
  { type: 'Open' | 'Shown'; item: InboxItem } | { type: 'Decided'; item?: InboxItem } | { type: 'Leave' | 'Hidden' };

interface QueueContext {
  /** Stays open if someone else decides it meanwhile, so that another record never slips under the buttons. */
  held?: InboxItem;
  /** Gone from the queue at once, before the list has been read again. */
  decided: string[];
}

const whileOpen = (leave: 'show' | 'goBack') =>
  ({
    Open: { actions: 'show' },
    Shown: { actions: 'hold' },
    Decided: [
      { guard: 'hasNext', description: 'more are waiting', actions: ['strikeOff', 'show'] },
      { description: 'the last one', target: 'listing', actions: ['strikeOff', leave] },
    ],
    Leave: { target: 'listing', actions: leave },
    Hidden: 'listing',
  }) as const;

const provided = (): void => {};

/** The inbox. On a phone an opened record is a step in the browser's history, so that going back finds the queue. */
export const reviewQueueMachine = setup({
  types: { context: {} as QueueContext, events: {} as QueueEvent },
  guards: { isPhone: () => false, hasNext: ({ event }) => 'item' in event && event.item !== undefined },
  actions: {
    show: provided,
    showAsStep: provided,
    goBack: provided,
    hold: assign(({ event }) => ('item' in event ? { held: event.item } : {})),
    strikeOff: assign({ decided: ({ context: { decided, held } }) => (held ? [...decided, held.id] : decided) }),
  },
}).createMachine({
  id: 'review-queue',
  context: { decided: [] },
  initial: 'listing',
  states: {
    listing: {
      on: {
        Open: [
          { guard: 'isPhone', description: 'on a phone', target: 'steppedIn', actions: 'showAsStep' },
          { description: 'on a desktop', target: 'reviewing', actions: 'show' },
        ],
        Shown: { target: 'reviewing', actions: 'hold' },
      },
    },
    reviewing: { on: whileOpen('show') },
    steppedIn: { on: whileOpen('goBack') },
  },
});
