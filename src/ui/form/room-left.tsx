import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Rooms } from '@/domain/approval/overrun';
import { toYuan } from '@/domain/values/money';
import { Panel } from '../page';
import { Money } from '../values';

/** What each limit would have left after the fen that are being typed. Nothing where there is no limit to show. */
export function RoomLeft({ title, rooms, typed }: { title: string; rooms?: Rooms; typed: number }): ReactNode {
  const items = (rooms?.items ?? []).map(({ label, left }) => ({ label, fen: Math.round(left * 100) - typed }));
  return (
    items.length > 0 && (
      <Panel title={title}>
        <Stack as="ul" aria-label={title} gap={2}>
          {items.map(({ label, fen }) => (
            <Flex as="li" key={label} justify="space-between" columnGap={3} wrap="wrap">
              <Span>{label}</Span>
              <Span fontWeight="medium" color={fen < 0 ? 'fg.error' : undefined}>
                {fen < 0 ? '超出' : '剩余'} <Money yuan={toYuan(Math.abs(fen))} />
              </Span>
            </Flex>
          ))}
        </Stack>
        {typed > 0 && items.some(({ fen }) => fen < 0) && (
          <Text mt={3} color="fg.muted" fontSize="xs">
            超出的也可以申请，提交审批时要说明理由。
          </Text>
        )}
      </Panel>
    )
  );
}
