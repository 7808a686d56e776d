import { and, setup, transition, type SnapshotFrom } from 'xstate';
import { contentPermissions, type ContentCommand, type ContentStatus } from '@/domain/cms/content';
import type { Reached } from '../lifecycle';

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

export type NextStanding = Standing & { status: Reached<ContentStatus> };

function snapshotOf({ status, isSticky }: Standing): SnapshotFrom<typeof contentMachine> {
  const value = status === 'Published' ? { Published: isSticky ? 'Sticky' : 'Ordinary' } : status;
  return contentMachine.resolveState({ value, context: {} });
}

/** Where the event leads; undefined if the machine does not take it. An erased article has no row to ask about. */
export function standingAfter(from: Standing, event: ContentEvent): NextStanding | undefined {
  const snapshot = snapshotOf(from);
  if (!snapshot.can(event)) return undefined;
  const [next] = transition(contentMachine, snapshot, event);
  const status = (['Draft', 'Published'] as const).find((state) => next.matches(state)) ?? 'Deleted';
  return { status: status as Reached<ContentStatus>, isSticky: next.matches({ Published: 'Sticky' }) };
}

/** The buttons to draw. */
export const possibleCommands = (from: Standing, permissions: readonly string[]): ContentCommand[] =>
  (Object.keys(contentPermissions) as ContentCommand[]).filter((type) => snapshotOf(from).can({ type, permissions }));
