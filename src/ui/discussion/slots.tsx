import { Suspense, type ComponentType, type ReactNode } from 'react';
import type { Host } from '@/domain/discussion/calls';
import { isDiscussed } from '@/domain/discussion/places';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { lazily } from '../feature';
import { useIsStaff } from '../viewer';
import { HostsUnreadMark } from './unread-mark';

// What other screens draw.

interface SlotProps {
  record: Declaration;
  id: RecordId;
}

function slotFor(Part: ComponentType<Host>): (props: SlotProps) => ReactNode {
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

export const Discussion = slotFor(lazily(async () => (await import('./panel')).DiscussionPanel));

/** For the top of a page that has a `Discussion` further down. */
export const DiscussionButton = slotFor(lazily(async () => (await import('./panel')).JumpButton));

/** For a row of a list. */
export const UnreadMark = slotFor(HostsUnreadMark);
