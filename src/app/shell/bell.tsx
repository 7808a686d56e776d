import { Circle, IconButton } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { noticeCalls, NOTICES_PATH } from '@/domain/notices/notice';

export function NoticeBell(): ReactNode {
  const unread = useQuery(query(noticeCalls.getUnreadCount, {}, { quiet: true })).data ?? 0;
  return (
    <IconButton asChild variant="ghost" colorPalette="gray" aria-label={unread > 0 ? `通知，${unread} 条未读` : '通知'}>
      <Link to={NOTICES_PATH}>
        <Bell />
        {unread > 0 && <Circle size={2} bg="red.solid" position="absolute" top={1.5} insetEnd={1.5} />}
      </Link>
    </IconButton>
  );
}
