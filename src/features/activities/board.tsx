import { Box, Button, Flex, Grid, Heading, Span, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { activity } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import { boardCalls, signUp, type Offer } from '@/domain/activities/sign-up';
import { clientCalls, store } from '@/domain/activities/store';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import { statusAfter } from '@/machines/activity/machine';
import { Page, Panel, QuietButton } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { StatusBadge } from './badges';

function periodOf({ startTime, endTime }: Offer): string {
  const isOneDay = chinaDate(startTime) === chinaDate(endTime);
  return `${chinaTime(startTime).slice(0, 16)} 至 ${chinaTime(endTime).slice(isOneDay ? 11 : 0, 16)}`;
}

function Card({ offer }: { offer: Offer }): ReactNode {
  const { id, title, status, myStatus, placesLeft, points, isOver } = offer;
  const { mutate, isPending } = useMutation({
    mutationFn: (action: 'signUp' | 'withdraw') => request(boardCalls[action], { id }),
    onSettled: () => refreshService('ActivityBoard'),
  });
  const canSignUp = !isOver && myStatus === null && statusAfter(status, 'SignUp');
  const canWithdraw = !isOver && myStatus === 'SignedUp' && statusAfter(status, 'Withdraw');
  const terms = [points > 0 && `${points} 积分`, canSignUp && placesLeft && `还有 ${placesLeft} 个名额`].filter(
    Boolean,
  );
  return (
    <Panel aria-label={title}>
      <Flex gap={2} align="center" wrap="wrap">
        <Heading as="h2" size="md" overflowWrap="anywhere">
          {title}
        </Heading>
        <StatusBadge status={isOver && status === 'Open' ? 'Closed' : status} />
        {myStatus && <StatusBadge status={myStatus} />}
      </Flex>
      <Text color="fg.muted" mt={1} overflowWrap="anywhere">
        {[periodOf(offer), offer.place].filter(Boolean).join(' · ')}
      </Text>
      <Text mt={2} whiteSpace="pre-wrap" overflowWrap="anywhere">
        {offer.content}
      </Text>
      <Flex mt={3} gap={3} align="center" justify="space-between">
        <Text color="fg.muted">{terms.join(' · ')}</Text>
        {canSignUp && (
          <Button loading={isPending} disabled={placesLeft === 0} onClick={() => mutate('signUp')}>
            {placesLeft === 0 ? '名额已满' : '报名'}
          </Button>
        )}
        {canWithdraw && (
          <QuietButton loading={isPending} onClick={() => mutate('withdraw')}>
            取消报名
          </QuietButton>
        )}
      </Flex>
    </Panel>
  );
}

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
                    .map((offer) => <Card key={offer.id} offer={offer} />)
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
