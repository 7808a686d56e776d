import { Badge, Button } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { INBOX_PATH } from '@/domain/approval/links';
import { inboxCalls } from '@/domain/catalog/inbox';
import { forgetList } from '@/ui/list/list-memory';

/** How many tasks wait for this person. Live events keep it current. */
export function InboxCount(): ReactNode {
  const waiting = useQuery(query(inboxCalls.getCounts, {}, { quiet: true })).data?.waiting ?? 0;
  return (
    <Button asChild variant="ghost" colorPalette="gray" px={2} gap={1}>
      <Link to={INBOX_PATH} onClick={() => forgetList(INBOX_PATH)} aria-label={`${waiting} 项待办`} title="待我审批">
        <Inbox />
        {waiting > 0 && (
          <Badge variant="solid" colorPalette="brand" size="xs" rounded="full" px={1.5}>
            {waiting > 99 ? '99+' : waiting}
          </Badge>
        )}
      </Link>
    </Button>
  );
}
