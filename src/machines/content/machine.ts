import { and, setup } from 'xstate';
import {
  contentCommands,
  contentPermissions,
  contentStatuses,
  type ContentCommand,
  type ContentStatus,
} from '@/domain/cms/content';
import { defineLifecycle } from '../lifecycle';

export interface ContentEvent {
  type: ContentCommand;
  /** Of the person who asks. */
  permissions: readonly string[];
}

const allowed = { guard: 'allowed' } as const;

/** The life of an article. Its top states are the values of `status`. */
export const contentMachine = setup({
  types: { events: {} as ContentEvent },
  guards: {
    allowed: ({ event }) => event.permissions.includes(contentPermissions[event.type]),
    mayPublish: ({ event }) => event.permissions.includes(contentPermissions.Publish),
  },
}).createMachine({
  id: 'content',
  initial: 'Draft',
  states: {
    Draft: {
      on: {
        Update: { ...allowed, target: 'Draft' },
        Publish: { ...allowed, target: 'Published' },
        MoveToTrash: { ...allowed, target: 'Deleted' },
      },
    },
    Published: {
      initial: 'Ordinary',
      states: {
        // Whatever happens to a published article happens to the website, so it takes the right to publish too.
        Ordinary: {
          on: {
            Update: { guard: and(['allowed', 'mayPublish']), target: 'Ordinary' },
            StickyPost: { ...allowed, target: 'Sticky' },
          },
        },
        Sticky: {
          on: {
            Update: { guard: and(['allowed', 'mayPublish']), target: 'Sticky' },
            CancelStickyPost: { ...allowed, target: 'Ordinary' },
          },
        },
      },
      on: {
        CancelPublish: { ...allowed, target: 'Draft' },
        MoveToTrash: { guard: and(['allowed', 'mayPublish']), target: 'Deleted' },
      },
    },
    Deleted: {
      on: {
        RestoreFromTrash: { ...allowed, target: 'Draft' },
        Delete: { ...allowed, target: 'Erased' },
      },
    },
    Erased: { type: 'final' },
  },
});

/** The machine's state, as an article's columns hold it. */
export interface Standing {
  status: ContentStatus;
  isSticky: boolean;
}

export const contentLife = defineLifecycle({
  machine: contentMachine,
  field: 'status',
  states: contentStatuses,
  verbs: contentCommands,
  restore: ({ status, isSticky }: Standing) => ({
    value: status === 'Published' ? { Published: isSticky ? 'Sticky' : 'Ordinary' } : status,
    context: {},
  }),
});
