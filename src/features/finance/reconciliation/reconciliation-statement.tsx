import { Box, Flex, List, SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { bankAccount } from '@/domain/finance/account';
import type { OpenQuery, Reconciliation } from '@/domain/finance/reconciliation';
import { pathsOf } from '@/domain/pages/page';
import { formatYuan } from '@/domain/values/money';
import { pathTo } from '@/ui/feature';
import { SearchInput } from '@/ui/inputs/search-input';
import { TextLink } from '@/ui/page';
import { Notice } from '@/ui/states';
import { Blank, Money } from '@/ui/values';
import { FigureButton, type Account } from './parts';

interface SheetProps {
  account: Account;
  figures: Reconciliation;
  typedBalance: string;
  onType: (balance: string) => void;
  onOpen: (side: OpenQuery['side'], direction: NonNullable<OpenQuery['direction']>) => void;
  /** Where the rows behind the book balance are. */
  booksLink: string;
}

function Line({
  label,
  note,
  isSum,
  children,
}: {
  label: string;
  note?: string;
  isSum?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Flex
      align="center"
      justify="space-between"
      gap={3}
      minH={10}
      borderTopWidth={isSum ? 1 : 0}
      fontWeight={isSum ? 'semibold' : undefined}
    >
      <Text as="dt">
        {label}
        {note && (
          <Span color="fg.muted" fontSize="xs" ms={2} whiteSpace="nowrap">
            {note}
          </Span>
        )}
      </Text>
      <Box as="dd">{children}</Box>
    </Flex>
  );
}

function Causes({
  account,
  figures: { period, openingGap, missingLines, bookOpening },
}: Pick<SheetProps, 'account' | 'figures'>): ReactNode {
  if (openingGap === null)
    return <Text>对账单没有余额列，分不出原因。请核对账户的期初余额，以及有没有漏导入的对账单。</Text>;
  return (
    <List.Root ps={4}>
      {openingGap !== 0 && (
        <List.Item>
          期初不符 {formatYuan(openingGap)}：{period?.startDate} 之前，银行的余额是{' '}
          {formatYuan(bookOpening + openingGap)}
          ，账面是 {formatYuan(bookOpening)}。请核对
          <TextLink
            to={pathTo(pathsOf(bankAccount).detail, account.id)}
            variant="underline"
            color="inherit"
            display="inline"
          >
            账户的期初余额
          </TextLink>
          ，或导入更早的对账单。
        </List.Item>
      )}
      {Boolean(missingLines) && (
        <List.Item>
          流水不连续 {formatYuan(missingLines ?? 0)}：各笔流水相加得不出对账单余额，中间可能漏导入了一段。
        </List.Item>
      )}
    </List.Root>
  );
}

function Verdict(props: Pick<SheetProps, 'account' | 'figures'>): ReactNode {
  const { difference, receiptsInTransit, paymentsInTransit, unbookedCredits, unbookedDebits } = props.figures;
  const open = receiptsInTransit.count + paymentsInTransit.count + unbookedCredits.count + unbookedDebits.count;
  if (!props.figures.period) return null;
  if (difference === null)
    return <Notice status="info">这个账户的对账单上没有余额。填写当天的余额，就能算出差额。</Notice>;
  if (difference === 0 && open === 0) return <Notice status="success">差额 ¥0.00。对账单与账面逐笔相符。</Notice>;
  if (difference === 0)
    return <Notice status="info">差额 ¥0.00。两边余额的不同，全部由下面 {open} 笔未达账项解释。</Notice>;
  return (
    <Notice status="warning">
      <Text fontWeight="semibold">差额 {formatYuan(difference)}，未达账项解释不了。</Text>
      <Causes {...props} />
    </Notice>
  );
}

/** 余额调节表: each side's balance, with what only the other side has. */
export function BalanceSheet({ account, figures, typedBalance, onType, onOpen, booksLink }: SheetProps): ReactNode {
  const { statementBalance, adjustedStatement, openingGap } = figures;
  const open = (
    label: string,
    { count, money }: Reconciliation['unbookedCredits'],
    ...where: Parameters<SheetProps['onOpen']>
  ): ReactNode => (
    <Line label={label} note={count > 0 ? `${count} 笔` : undefined}>
      {count > 0 ? (
        <FigureButton yuan={money} label={label.slice(2)} onClick={() => onOpen(...where)} />
      ) : (
        <Money yuan={0} color="fg.muted" />
      )}
    </Line>
  );
  return (
    <Stack gap={3}>
      <Verdict account={account} figures={figures} />
      <SimpleGrid columns={{ base: 1, md: 2 }} columnGap={12} rowGap={4}>
        <dl>
          <Line label="对账单余额">
            {openingGap === null ? (
              <SearchInput
                aria-label="对账单余额"
                placeholder="请填写"
                width="36"
                textAlign="end"
                value={typedBalance}
                onSearch={onType}
              />
            ) : (
              <Money yuan={statementBalance ?? 0} />
            )}
          </Line>
          {open('加：账面已收，银行未收', figures.receiptsInTransit, 'Books', 'In')}
          {open('减：账面已付，银行未付', figures.paymentsInTransit, 'Books', 'Out')}
          <Line label="调节后的对账单余额" isSum>
            {adjustedStatement === null ? <Blank /> : <Money yuan={adjustedStatement} />}
          </Line>
        </dl>
        <dl>
          <Line label="账面余额">
            <TextLink to={booksLink} minH={6}>
              <Money yuan={figures.bookBalance} />
            </TextLink>
          </Line>
          {open('加：银行已收，账面未记', figures.unbookedCredits, 'Statement', 'In')}
          {open('减：银行已付，账面未记', figures.unbookedDebits, 'Statement', 'Out')}
          <Line label="调节后的账面余额" isSum>
            <Money yuan={figures.adjustedBooks} />
          </Line>
        </dl>
      </SimpleGrid>
    </Stack>
  );
}
