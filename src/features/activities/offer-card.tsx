import { Flex, Heading, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Offer } from '@/domain/activities/board';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import { activityLife } from '@/machines/activity/machine';
import { placeLife, type OwnMove } from '@/machines/activity/place';
import { Commands } from '@/ui/commands';
import { Panel } from '@/ui/page';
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
  const place = { status: myStatus ?? 'Cancelled' };
  const isOffered = (move: OwnMove): boolean => !isOver && activityLife.can(offer, move);
  const canSignUp = isOffered('SignUp') && placeLife.moves(place, 'SignUp');
  const isFull = placesLeft === 0 && { disabled: true, children: '名额已满' };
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
        <Commands
          life={placeLife}
          of={place}
          offers={{
            SignUp: isOffered('SignUp') && { main: true, ...isFull, request: () => act('signUp', id) },
            Withdraw: isOffered('Withdraw') && { request: () => act('withdraw', id) },
          }}
        />
      </Flex>
    </Panel>
  );
}
