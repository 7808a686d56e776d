import { Box, chakra, Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { bankAccount } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import type { ReconciledItem, reconciliationCalls } from '@/domain/finance/reconciliation';
import type { OutputOf } from '@/domain/wire/call';
import { RecordLink } from '@/ui/record/linked';
import { Money } from '@/ui/values';

export type Account = OutputOf<typeof reconciliationCalls.getAccounts>['items'][number];

/** Every posting changes an account, and a draft is a donation. */
export const WITH_THE_BOOKS = { alsoOn: [bankAccount.service, donation.service] };

/** A line of a statement, or a record. */
export function ItemFacts({ item }: { item: ReconciledItem }): ReactNode {
  const { date, money, counterparty, summary, serialNo, service } = item;
  return (
    <Box flex={1} minW={0}>
      <Flex justify="space-between" gap={3}>
        <Text fontWeight="medium" truncate>
          {counterparty || summary || '（没有对方户名）'}
        </Text>
        <Money yuan={money} fontWeight="medium" color={money > 0 ? 'green.fg' : undefined} />
      </Flex>
      <Flex color="fg.muted" fontSize="xs" columnGap={3} wrap="wrap" align="center" minH={6} overflowWrap="anywhere">
        <Span>{date}</Span>
        {service && (
          <RecordLink service={service} id={item.recordId ?? item.id}>
            {item.code}
          </RecordLink>
        )}
        {counterparty && summary && <Span>{summary}</Span>}
        {serialNo && (
          <Span title={`流水号 ${serialNo}`}>{serialNo.length > 12 ? `…${serialNo.slice(-10)}` : serialNo}</Span>
        )}
      </Flex>
    </Box>
  );
}

/** A figure that opens its rows on the same page. */
export function FigureButton({
  yuan,
  label,
  onClick,
}: {
  yuan: number;
  label: string;
  onClick: () => void;
}): ReactNode {
  return (
    <chakra.button
      title={`查看${label}的明细`}
      color="brand.fg"
      cursor="pointer"
      minH={6}
      focusVisibleRing="outside"
      _hover={{ textDecoration: 'underline' }}
      onClick={onClick}
    >
      <Span srOnly>{label}</Span>
      <Money yuan={yuan} />
    </chakra.button>
  );
}
