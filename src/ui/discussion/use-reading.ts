import { useEffect, useRef, useState, type RefObject } from 'react';
import { request } from '@/api/client';
import { discussionCalls, type Host, type Message } from '@/domain/discussion/calls';

interface Reading {
  /** For the element that holds the messages. */
  list: RefObject<HTMLDivElement | null>;
  /** It stays true for this visit, after the server has been told. */
  isNew: (message: Message) => boolean;
}

/** Messages count as read once they have been on the screen, in a tab that is in front. */
export function useReading({ hostType, hostId }: Host, shown: Message[]): Reading {
  const list = useRef<HTMLDivElement>(null);
  const [seenIds, setSeenIds] = useState<string[]>([]);
  const unseen = shown.flatMap(({ id, isUnread }) => (isUnread && !seenIds.includes(id) ? [id] : [])).join();

  useEffect(() => {
    if (!unseen || !list.current) return undefined;
    let isInView = false;
    function noteIfSeen(): void {
      if (!isInView || document.hidden) return;
      const ids = unseen.split(',');
      setSeenIds((before) => [...before, ...ids]);
      // If this fails they stay unread, and the next visit tries again.
      request(discussionCalls.markRead, { hostType, hostId, ids }, { quiet: true }).catch(() => {});
    }
    const observer = new IntersectionObserver(
      (entries) => {
        isInView = entries.at(-1)?.isIntersecting ?? false;
        noteIfSeen();
      },
      // The action bar covers the foot of the window.
      { rootMargin: '0px 0px -100px 0px' },
    );
    observer.observe(list.current);
    document.addEventListener('visibilitychange', noteIfSeen);
    return () => {
      observer.disconnect();
      document.removeEventListener('visibilitychange', noteIfSeen);
    };
  }, [unseen, hostType, hostId]);

  return { list, isNew: ({ id, isUnread }) => isUnread || seenIds.includes(id) };
}
