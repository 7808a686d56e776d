import { Box, Circle, Flex, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { noticeCalls, type Notice } from '@/domain/notices/notice';
import { Pager } from '@/ui/list/pager';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel, QuietButton } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { FromNow } from '@/ui/values';
import { ChatLink } from './chat-link';
import { MailChooser } from './mail-choice';

function Line({
  notice: { title, content, link, time, isRead, mailProblem, smsProblem },
  onOpen,
}: {
  notice: Notice;
  onOpen: () => void;
}): ReactNode {
  return (
    <Box as="li" borderBottomWidth={1} borderColor="border.muted">
      <Flex asChild gap={3} px={4} py={3} align="baseline" focusVisibleRing="inside" _hover={{ bg: 'bg.subtle' }}>
        <Link to={link} onClick={onOpen}>
          <Circle size={2} bg={isRead ? undefined : 'red.solid'}>
            {!isRead && <Span srOnly>未读</Span>}
          </Circle>
          <Box flex={1} minW={0} overflowWrap="anywhere">
            <Text fontWeight={isRead ? undefined : 'semibold'}>{title}</Text>
            <Text color="fg.muted" whiteSpace="pre-line">
              {content}
            </Text>
            {mailProblem && (
              <Text color="orange.fg" fontSize="xs">
                邮件没有发出：{mailProblem}
              </Text>
            )}
            {smsProblem && (
              <Text color="orange.fg" fontSize="xs">
                短信可能没有送达：{smsProblem}
              </Text>
            )}
          </Box>
          <Span color="fg.muted" fontSize="xs" flexShrink={0}>
            <FromNow time={time} />
          </Span>
        </Link>
      </Flex>
    </Box>
  );
}

export function NoticeCentre(): ReactNode {
  const state = useUrlState();
  const { params, page, pageSize, set } = state;
  const unreadOnly = params.box === 'unread';
  const unread = useQuery(query(noticeCalls.getUnreadCount, {})).data;
  const notices = useQuery({
    ...query(noticeCalls.getAll, { unreadOnly, skipCount: (page - 1) * pageSize, maxResultCount: pageSize }),
    placeholderData: keepPreviousData,
  });
  const { mutate: markRead } = useMutation({ mutationFn: (id?: string) => request(noticeCalls.markRead, { id }) });
  const tabs = [
    { value: '', label: '全部' },
    { value: 'unread', label: '未读', count: unread },
  ];

  return (
    <Page
      narrow
      actions={
        <QuietButton disabled={!unread} onClick={() => markRead(undefined)}>
          全部标为已读
        </QuietButton>
      }
    >
      <MailChooser />
      <ChatLink />
      <Panel p={0} overflow="hidden">
        <Box px={4} borderBottomWidth={1} borderColor="border.muted">
          <TabStrip label="通知分类" tabs={tabs} value={params.box ?? ''} onChange={(box) => set({ box })} />
        </Box>
        <Loaded query={notices}>
          {({ items, totalCount }) => (
            <>
              {totalCount === 0 && <Empty icon={BellOff} title={unreadOnly ? '没有未读的通知' : '还没有通知'} />}
              <ul aria-label="通知">
                {items.map((notice) => (
                  <Line key={notice.id} notice={notice} onOpen={() => markRead(notice.id)} />
                ))}
              </ul>
              <Pager state={state} total={totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
