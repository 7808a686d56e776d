import { Suspense, type ComponentType, type ReactNode } from 'react';
import type { Host } from '@/domain/discussion/calls';
import { isDiscussed } from '@/domain/discussion/places';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { lazily } from '../feature';
import { useIsStaff } from '../viewer';

// What other screens draw. The code behind each loads after the screen itself.

interface SlotProps {
  record: Declaration;
  id: RecordId;
}

function slotFor(load: () => Promise<ComponentType<Host>>): (props: SlotProps) => ReactNode {
  const Part = lazily(load);
  return function Slot({ record, id }) {
    return (
      isDiscussed(record, useIsStaff()) && (
        <Suspense>
          <Part key={id} hostType={hostTypeOf(record)} hostId={String(id)} />
        </Suspense>
      )
    );
  };
}

export const Discussion = slotFor(async () => (await import('./panel')).DiscussionPanel);

/** For the top of a page that has a `Discussion` further down. */
export const DiscussionButton = slotFor(async () => (await import('./panel')).JumpButton);

const loadMark = async () => (await import('./unread-mark')).HostsUnreadMark;

/** For a row of a list. */
export const UnreadMark = slotFor(loadMark);

/** The same, where only the type's name is known. Draw it inside `Suspense`. */
export const HostsUnreadMark = lazily(loadMark);
