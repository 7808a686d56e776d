import { Box, Flex, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { Link, Navigate, useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { discussionCalls, type Addressed, type Host } from '@/domain/discussion/calls';
import { messageLink } from '@/domain/discussion/places';
import { hostTypeOf } from '@/domain/records/declaration';
import { pathTo, Screens } from '@/ui/feature';
import { Pager } from '@/ui/list/pager';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { FromNow } from '@/ui/values';

function Line({ id, authorName, about, excerpt, time }: Addressed): ReactNode {
  return (
    <Box as="li" borderBottomWidth={1} borderColor="border.muted">
      <Flex asChild gap={3} px={4} py={3} align="baseline" focusVisibleRing="inside" _hover={{ bg: 'bg.subtle' }}>
        <Link to={messageLink(id)}>
          <Box flex={1} minW={0} overflowWrap="anywhere">
            <Text fontWeight="medium">{about}</Text>
            <Text color="fg.muted">
              {authorName}：{excerpt}
            </Text>
          </Box>
          <Span color="fg.muted" fontSize="xs" flexShrink={0}>
            <FromNow time={time} />
          </Span>
        </Link>
      </Flex>
    </Box>
  );
}

function Waiting(): ReactNode {
  const state = useUrlState();
  const { page, pageSize } = state;
  const waiting = useQuery({
    ...query(discussionCalls.getAddressed, { skipCount: (page - 1) * pageSize, maxResultCount: pageSize }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={waiting}>
      {({ items, totalCount }) => (
        <>
          {totalCount === 0 && <Empty icon={MessageSquare} title="@ 您和回复您的留言都看过了" />}
          <ul aria-label="未读的留言">
            {items.map((item) => (
              <Line key={item.id} {...item} />
            ))}
          </ul>
          <Pager state={state} total={totalCount} />
        </>
      )}
    </Loaded>
  );
}

function ToRecord({ hostType, hostId, messageId }: Host & { messageId: string }): ReactNode {
  const screen = use(Screens).find(({ shows }) => shows && hostTypeOf(shows) === hostType);
  if (!screen) return <Empty title="这条留言所在的记录没有自己的页面" />;
  const path = pathTo(screen.path, hostId);
  return <Navigate replace to={`${path}${path.includes('?') ? '&' : '?'}message=${messageId}`} />;
}

function Linked({ id }: { id: string }): ReactNode {
  const host = useQuery(query(discussionCalls.getHost, { id }, { quiet: true }));
  return <Loaded query={host}>{(found) => <ToRecord {...found} messageId={id} />}</Loaded>;
}

/** The desk's list. With a message in its address, as a notice's link has, it leads on to that message. */
export function MessagesPage(): ReactNode {
  const id = useSearchParams()[0].get('message');
  return (
    <Page narrow>
      <Panel p={0} overflow="hidden">
        {id ? <Linked id={id} /> : <Waiting />}
      </Panel>
    </Page>
  );
}
