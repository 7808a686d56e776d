import { Badge, Flex, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { matterTypes } from '@/domain/catalog/areas';
import type { Inbox, InboxItem } from '@/domain/catalog/inbox';
import { taskStates } from '@/domain/terms/approval';
import { HostsUnreadMark } from '../discussion/unread-mark';
import { FromNow, Money, PhaseBadge } from '../values';

/** One approval in a queue. */
export function InboxLine({ item, box }: { item: InboxItem; box: Inbox }): ReactNode {
  const about = [
    matterTypes[item.hostType],
    box !== 'Mine' && item.applicantName,
    box === 'Decided' && item.taskState ? `我${taskStates[item.taskState]}` : item.summary,
  ];
  return (
    <Stack as="span" gap={1} minW={0}>
      <Flex as="span" align="center" gap={2}>
        <Span fontWeight="medium" truncate>
          {item.title}
        </Span>
        {box !== 'Waiting' && <PhaseBadge phase={item.auditPhase} />}
        {item.isOverdue && <Badge colorPalette="red">已超时</Badge>}
        {item.wasUrged && <Badge colorPalette="orange">被催办</Badge>}
        <HostsUnreadMark hostType={item.hostType} hostId={item.hostId} />
        {item.money !== null && <Money yuan={item.money} ms="auto" fontWeight="medium" />}
      </Flex>
      <Flex as="span" justify="space-between" gap={3} color="fg.muted" fontSize="xs">
        <Span truncate>{about.filter(Boolean).join(' · ')}</Span>
        <Span flexShrink={0}>
          <FromNow time={item.time} />
        </Span>
      </Flex>
    </Stack>
  );
}
