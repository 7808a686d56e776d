import { Button, Flex, Heading, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Offer } from '@/domain/activities/board';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import { activityLife } from '@/machines/activity/machine';
import { Panel, QuietButton } from '@/ui/page';
import { StatusBadge } from './badges';

function periodOf({ startTime, endTime }: Offer): string {
  const isOneDay = chinaDate(startTime) === chinaDate(endTime);
  return `${chinaTime(startTime).slice(0, 16)} 至 ${chinaTime(endTime).slice(isOneDay ? 11 : 0, 16)}`;
}

interface CardProps {
  offer: Offer;
  act: (action: 'signUp' | 'withdraw', id: string) => Promise<unknown>;
}

export function OfferCard({ offer, act }: CardProps): ReactNode {
  const { id, title, status, myStatus, placesLeft, points, isOver } = offer;
  const { mutate, isPending } = useMutation({
    mutationFn: (action: 'signUp' | 'withdraw') => act(action, id),
  });
  const canSignUp = !isOver && myStatus === null && activityLife.can(offer, 'SignUp');
  const canWithdraw = !isOver && myStatus === 'SignedUp' && activityLife.can(offer, 'Withdraw');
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
