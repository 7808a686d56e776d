import { Badge, Span } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { discussionCalls, type Host } from '@/domain/discussion/calls';

/** All the rows of a type share one request. */
export function useUnreadCount({ hostType, hostId }: Host): number {
  const { data } = useQuery(query(discussionCalls.getUnread, { hostType }, { quiet: true }));
  return data?.items.find((item) => item.hostId === hostId)?.count ?? 0;
}

export function HostsUnreadMark(host: Host): ReactNode {
  const count = useUnreadCount(host);
  return (
    count > 0 && (
      <Badge colorPalette="red" position="relative" me={1.5} verticalAlign="text-bottom" title={`${count} 条未读留言`}>
        <MessageSquare size={12} />
        {count}
        <Span srOnly>条未读留言</Span>
      </Badge>
    )
  );
}
