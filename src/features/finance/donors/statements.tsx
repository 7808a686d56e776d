import { Box, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { donorCalls, STATEMENTS_PER_PAGE, type DonorStatement } from '@/domain/finance/donor-calls';
import { pathsOf } from '@/domain/pages/page';
import { dayLabel } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { SendLetters } from '@/features/finance/books/send-letters';
import { pathTo } from '@/ui/feature';
import { DateSearch } from '@/ui/inputs/search-input';
import { Pager } from '@/ui/list/pager';
import { PlainTable } from '@/ui/list/plain-table';
import { useUrlState, type UrlState } from '@/ui/list/use-list';
import { DialogButton } from '@/ui/modal';
import { Panel, TextLink } from '@/ui/page';
import { Paper, Printable } from '@/ui/printable';
import { Empty, Loaded } from '@/ui/states';
import { useToday } from '@/ui/today';
import { readId } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay, useViewer } from '@/ui/viewer';

type Period = Record<'startDate' | 'endDate', string>;

/** This year so far, unless the address says otherwise. */
function usePeriod({ params, set }: UrlState): [Period, inputs: ReactNode] {
  const today = useToday();
  const period = { startDate: params.startDate ?? `${today.slice(0, 4)}-01-01`, endDate: params.endDate ?? today };
  const input = (name: keyof Period, label: string): ReactNode => (
    <Box width={36} mdDown={{ flex: 1 }}>
      <DateSearch aria-label={label} value={period[name]} onSearch={(text) => set({ [name]: text })} />
    </Box>
  );
  return [
    period,
    <Flex key="period" gap={2} align="center" mdDown={{ order: 1, width: 'full' }}>
      {input('startDate', '开始日期')}至{input('endDate', '结束日期')}
    </Flex>,
  ];
}

function SendButton({ id, period }: { id?: string; period: Period }): ReactNode {
  const send = (repeatsUncertain: boolean) =>
    request(donorCalls.sendStatements, { id, repeatsUncertain, ...period }, { quiet: true, timeout: 0 });
  const dialog = (close: () => void): ReactNode => (
    <SendLetters title="发送捐赠对账单" unit="份" send={send} onClose={close}>
      {period.startDate} 至 {period.endDate} 的对账单会发到{id ? '这位' : '这段时间每一位'}
      捐赠人的邮箱。内容和邮箱都与上次相同的不会再发。
    </SendLetters>
  );
  return useMay(donor)('Send') && <DialogButton dialog={dialog}>{id ? '发邮件' : '全部发邮件'}</DialogButton>;
}

/** They can reach nobody, so they are left off the paper unless it would be blank. */
function Pooled({ all, period }: { all: DonorStatement[]; period: Period }): ReactNode {
  const [pooled, mayOpen] = [all.filter(({ isPooled }) => isPooled), useMay(donation)('List')];
  const giftsOf = (donatorId: string): string => {
    const filters = {
      donatorId,
      auditPhase: 'Approved',
      incomeDateStart: period.startDate,
      incomeDateEnd: period.endDate,
    };
    return `${pathsOf(donation).list}?${new URLSearchParams(filters)}`;
  };
  if (pooled.length === 0) return null;
  return (
    <Panel title="没有姓名和联系方式，不出对账单" _print={pooled.length < all.length ? { display: 'none' } : undefined}>
      <Stack as="ul">
        {pooled.map(({ id, name, totalMoney }) => (
          <Flex as="li" key={id} gap={3} justify="space-between">
            {mayOpen ? <TextLink to={giftsOf(id)}>{name}</TextLink> : name}
            <Money yuan={totalMoney} />
          </Flex>
        ))}
      </Stack>
    </Panel>
  );
}

function Statement({ name, totalMoney, delivery, items, period }: DonorStatement & { period: Period }): ReactNode {
  return (
    <Paper>
      <Text color="fg.muted">{useViewer().tenant.name}</Text>
      <Heading as="h2" size="2xl">
        捐赠对账单
      </Heading>
      <Text>
        {name}：感谢您的支持。{dayLabel(period.startDate)}至{dayLabel(period.endDate)}，我们收到您的捐赠如下。
      </Text>
      <PlainTable
        label={`${name}的捐赠`}
        items={items}
        empty="这段时间没有捐赠。"
        columns={[
          { label: '日期', cell: ({ date }) => date },
          {
            label: '用途',
            cell: ({ purpose, isGoods, money }) => purpose + (money < 0 ? '（退还）' : isGoods ? '（物资）' : ''),
          },
          { label: '票据号码', cell: ({ receiptNo }) => receiptNo },
          {
            label: '金额',
            alignEnd: true,
            cell: ({ money }) => <Money yuan={money} />,
            total: <Money yuan={totalMoney} />,
          },
        ]}
      />
      <Text color="fg.muted" fontSize="xs">
        按 {useToday()} 的账目编制。本对账单不是捐赠票据，不能用于税前扣除。
      </Text>
      {delivery && (
        <Text fontSize="xs" _print={{ display: 'none' }}>
          邮件：{delivery}
        </Text>
      )}
    </Paper>
  );
}

function useStatement(): { id: string; period: Period; inputs: ReactNode; found: UseQueryResult<DonorStatement> } {
  const [id, [period, inputs]] = [String(readId(donor, useParams().id)), usePeriod(useUrlState())];
  return { id, period, inputs, found: useQuery(query(donorCalls.getStatement, { id, ...period }, { quiet: true })) };
}

export function StatementPage(): ReactNode {
  const { id, period, inputs, found } = useStatement();
  return (
    <Printable
      back={pathTo(pathsOf(donor).detail, id)}
      tools={
        <>
          {inputs}
          <SendButton id={id} period={period} />
        </>
      }
    >
      <Heading as="h1" srOnly>
        捐赠对账单
      </Heading>
      <Loaded query={found}>{(statement) => <Statement {...statement} period={period} />}</Loaded>
    </Printable>
  );
}

export function StatementsPage(): ReactNode {
  const state = useUrlState(STATEMENTS_PER_PAGE / 2);
  const [period, inputs] = usePeriod(state);
  const paging = { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const found = useQuery(query(donorCalls.getStatements, { ...period, ...paging }, { quiet: true }));
  return (
    <Printable
      back={pathsOf(donor).list}
      tools={
        <>
          {inputs}
          <SendButton period={period} />
        </>
      }
    >
      <Heading as="h1" srOnly>
        所有捐赠人的对账单
      </Heading>
      <Loaded query={found}>
        {({ items, totalCount }) => (
          <>
            <Box _print={{ display: 'none' }}>
              {totalCount > 0 ? <Pager state={state} total={totalCount} /> : <Empty title="这段时间没有捐赠" />}
            </Box>
            <Pooled all={items} period={period} />
            {items.map(
              (statement) => !statement.isPooled && <Statement key={statement.id} {...statement} period={period} />,
            )}
          </>
        )}
      </Loaded>
    </Printable>
  );
}

export function ThanksPage(): ReactNode {
  const { id, period, inputs, found } = useStatement();
  const [issuer, today] = [useViewer().tenant.name, useToday()];
  return (
    <Printable back={pathTo(pathsOf(donor).detail, id)} tools={inputs}>
      <Heading as="h1" srOnly>
        感谢证书
      </Heading>
      <Loaded query={found}>
        {({ name, totalMoney, items }) =>
          totalMoney > 0 ? (
            <Stack
              className="light"
              gap={10}
              p={{ base: 5, md: 16 }}
              bg="white"
              color="black"
              border="6px double"
              borderColor="yellow.700"
            >
              <Heading as="h2" size={{ base: '3xl', md: '4xl' }} textAlign="center" letterSpacing="widest">
                感谢证书
              </Heading>
              <Text fontSize="xl" fontWeight="semibold">
                {name}：
              </Text>
              <Text fontSize="lg" lineHeight="2" textIndent="2em">
                {dayLabel(period.startDate)}至{dayLabel(period.endDate)}，您向{issuer}捐赠
                {items.some(({ isGoods }) => isGoods) && '款物'}
                共计 <strong>{formatYuan(totalMoney)}</strong>。感谢您的信任和支持，特发此证，以表谢忱。
              </Text>
              <Stack align="end" pt={8} fontSize="md">
                <Text>{issuer}</Text>
                <Text>{dayLabel(today)}</Text>
              </Stack>
              <Text fontSize="xs" color="gray.600">
                本证书仅表谢意，不是捐赠票据。
              </Text>
            </Stack>
          ) : (
            <Empty title="这段时间没有捐赠，不能出具证书" />
          )
        }
      </Loaded>
    </Printable>
  );
}
