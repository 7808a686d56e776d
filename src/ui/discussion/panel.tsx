import { Badge, Button, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { discussionCalls, MAX_MESSAGES_SHOWN, type Host, type Thread } from '@/domain/discussion/calls';
import { Panel, QuietButton } from '../page';
import { Loaded } from '../states';
import { useIsStaff } from '../viewer';
import { Composer } from './composer';
import type { MentionInputHandle } from './mention-input';
import { MessageItem } from './message';
import { useUnreadCount } from './unread-mark';
import { useDraft, type Typed } from './use-draft';
import { useReading } from './use-reading';

const PANEL_ID = 'discussion';
const AT_FIRST = 20;

function useThread(host: Host, maxResultCount = AT_FIRST): UseQueryResult<Thread> {
  return useQuery({
    ...query(discussionCalls.getAll, { ...host, maxResultCount }, { quiet: true }),
    placeholderData: keepPreviousData,
  });
}

const scrollHere = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' });

interface ConversationProps {
  host: Host;
  thread: Thread;
  targetId: string | null;
  onShowEarlier?: () => void;
}

function Conversation({ host, thread, targetId, onShowEarlier }: ConversationProps): ReactNode {
  const { items, totalCount, partners, closedBecause } = thread;
  const [draft, isStaff] = [useDraft(host), useIsStaff()];
  const { list, isNew } = useReading(host, items);
  const input = useRef<MentionInputHandle>(null);
  function write(changes: Partial<Typed>): void {
    // At once, since a phone opens its keyboard only for a focus within the tap.
    flushSync(() => draft.change(changes));
    input.current?.focus();
    document.querySelector('[data-composer]')?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Stack gap={3}>
      {totalCount > items.length && onShowEarlier && (
        <Button variant="ghost" size="xs" alignSelf="center" onClick={onShowEarlier}>
          显示更早的 {totalCount - items.length} 条
        </Button>
      )}
      {items.length > 0 && (
        <Stack as="ol" ref={list} aria-label="讨论中的留言" gap={0.5} mt={-2}>
          {items.map((message) => (
            <MessageItem
              key={message.id}
              ref={message.id === targetId ? scrollHere : undefined}
              message={message}
              isNew={isNew(message)}
              isTarget={message.id === targetId}
              reachesPartner={partners.some(({ id }) => id === message.partner?.id)}
              onReply={closedBecause ? undefined : (partnerId) => write({ replyToId: message.id, partnerId })}
            />
          ))}
        </Stack>
      )}
      {closedBecause ? (
        <Text color="fg.muted">{closedBecause}。</Text>
      ) : draft.typed ? (
        <Composer {...draft} typed={draft.typed} host={host} thread={thread} input={input} />
      ) : (
        <QuietButton
          justifyContent="start"
          color="fg.muted"
          fontWeight="normal"
          cursor="text"
          onClick={() => write({})}
        >
          <MessageSquare />
          {isStaff ? '写留言，或 @ 同事' : thread.isPartnersDraft ? '写留言（提交后基金会可见）' : '给基金会留言'}
        </QuietButton>
      )}
    </Stack>
  );
}

export function DiscussionPanel(host: Host): ReactNode {
  const [search] = useSearchParams();
  const [targetId] = useState(search.get('message'));
  const [showsAll, setShowsAll] = useState(targetId !== null);
  const thread = useThread(host, showsAll ? MAX_MESSAGES_SHOWN : AT_FIRST);
  const showEarlier = showsAll ? undefined : () => setShowsAll(true);
  return (
    <Panel id={PANEL_ID} title="讨论" tabIndex={-1} outline="none" _print={{ display: 'none' }}>
      <Loaded query={thread}>
        {(data) => <Conversation host={host} thread={data} targetId={targetId} onShowEarlier={showEarlier} />}
      </Loaded>
    </Panel>
  );
}

function jump(): void {
  const panel = document.getElementById(PANEL_ID);
  panel?.scrollIntoView({ block: 'end' });
  panel?.focus({ preventScroll: true });
}

export function JumpButton(host: Host): ReactNode {
  const [total, unread] = [useThread(host).data?.totalCount, useUnreadCount(host)];
  return (
    <Button variant="ghost" colorPalette="gray" size="xs" alignSelf="center" onClick={jump}>
      <MessageSquare />
      讨论 {unread > 0 ? <Badge colorPalette="red">{unread} 条未读</Badge> : total || null}
    </Button>
  );
}
