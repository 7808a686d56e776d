import { Box, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { activity } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import { signUp } from '@/domain/activities/sign-up';
import { boardCalls } from '@/domain/activities/board';
import { clientCalls, store } from '@/domain/activities/store';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { OfferCard } from './offer-card';

const act = (action: 'signUp' | 'withdraw', id: string): Promise<unknown> =>
  request(boardCalls[action], { id }).finally(() => void refreshService('ActivityBoard'));

function MyPoints(): ReactNode {
  return (
    <Panel title="我的积分">
      <Loaded query={useQuery(query(boardCalls.getMyPoints, {}, { alsoOn: [pointLog.service] }))}>
        {({ balance, items }) => (
          <>
            <Text fontSize="3xl" fontWeight="semibold" mt={-2}>
              {balance}
            </Text>
            {items.map(({ id, reason, points, date }) => (
              <Flex key={id} justify="space-between" gap={3} mt={2} title={date}>
                <Span color="fg.muted">{reason}</Span>
                <Span fontVariantNumeric="tabular-nums">{points > 0 ? `+${points}` : points}</Span>
              </Flex>
            ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Stores(): ReactNode {
  const stores = useQuery(query(clientCalls.getStores, {}, { alsoOn: [store.service] })).data?.items ?? [];
  return (
    stores.length > 0 && (
      <Panel title="服务点">
        <Stack gap={3} overflowWrap="anywhere">
          {stores.map(({ id, name, address, phone }) => (
            <Box key={id}>
              <Text fontWeight="medium">{name}</Text>
              <Text color="fg.muted">{[address, phone].filter(Boolean).join(' · ')}</Text>
            </Box>
          ))}
        </Stack>
      </Panel>
    )
  );
}

export function Board(): ReactNode {
  const offers = useQuery(query(boardCalls.getAll, {}, { alsoOn: [activity.service, signUp.service] }));
  const nothing = (
    <Panel>
      <Empty icon={CalendarDays} title="近期没有活动" />
    </Panel>
  );
  return (
    <Page narrow>
      <Grid gap={4} alignItems="start" templateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 290px' }}>
        <Stack gap={4}>
          <Loaded query={offers}>
            {({ items }) =>
              items.length === 0
                ? nothing
                : items
                    .toSorted((a, b) => Number(a.isOver) - Number(b.isOver))
                    .map((offer) => <OfferCard key={offer.id} offer={offer} act={act} />)
            }
          </Loaded>
        </Stack>
        <Stack gap={4}>
          <MyPoints />
          <Stores />
        </Stack>
      </Grid>
    </Page>
  );
}
