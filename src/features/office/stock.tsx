import { Flex, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { getStock, inventoryIn, inventoryOut, type Batch } from '@/domain/office/inventory';
import { pathsOf } from '@/domain/pages/page';
import { readDate } from '@/domain/values/dates';
import { sumOfYuan } from '@/domain/values/money';
import { Check } from '@/ui/controls/controls';
import { pathTo } from '@/ui/feature';
import { DateSearch, SearchInput } from '@/ui/inputs/search-input';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel, TextLink } from '@/ui/page';
import { Empty } from '@/ui/states';
import { useToday } from '@/ui/today';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';

function columnsOn(today: string, mayIssue: boolean): PlainColumn<Batch>[] {
  const columns: PlainColumn<Batch>[] = [
    {
      label: '物品',
      cell: ({ goods, brand, spec, fundName }) => (
        <>
          {[goods, brand, spec].filter(Boolean).join(' ')}
          {fundName && <Span color="fg.muted">（限定：{fundName}）</Span>}
        </>
      ),
    },
    {
      label: '入库日期',
      cell: ({ inventoryInId, date, code }) => (
        <TextLink to={pathTo(pathsOf(inventoryIn).detail, inventoryInId)} title={code}>
          {date}
        </TextLink>
      ),
    },
    {
      label: '保质期至',
      cell: ({ expiryDate }) =>
        expiryDate && (expiryDate < today ? <Span color="fg.error">{expiryDate} 已过期</Span> : expiryDate),
    },
    { label: '入库', alignEnd: true, cell: ({ received }) => received },
    { label: '已出库', alignEnd: true, cell: ({ issued }) => issued },
    {
      label: '结存',
      alignEnd: true,
      cell: ({ balance, unit }) => (
        <Span fontWeight="semibold">
          {balance} {unit}
        </Span>
      ),
    },
    { label: '其中占用', alignEnd: true, cell: ({ reserved }) => reserved },
    { label: '结存金额', alignEnd: true, cell: ({ balanceMoney }) => <Money yuan={balanceMoney} /> },
  ];
  const issue = ({ id, balance, reserved }: Batch): ReactNode =>
    balance > reserved ? <TextLink to={`${pathsOf(inventoryOut).create}?batch=${id}`}>出库</TextLink> : null;
  return mayIssue ? [...columns, { label: '操作', alignEnd: true, cell: issue }] : columns;
}

export function StockPage(): ReactNode {
  const { params, set } = useUrlState();
  const today = useToday();
  const date = params.date ? readDate(params.date) : undefined;
  const includeEmpty = params.includeEmpty === 'true';
  const stock = useQuery({
    ...query(
      getStock,
      { keyword: params.keyword, date: date?.value, includeEmpty },
      { alsoOn: [inventoryOut.service] },
    ),
    placeholderData: keepPreviousData,
  });
  const mayIssue = useMay(inventoryOut)('Create');

  return (
    <Page description="按入库批次统计。“占用”是还在审批中，或还没到出库日期的出库。">
      <Panel>
        <Flex role="search" gap={3} wrap="wrap" align="center" mb={4}>
          <SearchInput
            aria-label="关键词"
            placeholder="品名、拼音或品牌"
            width="52"
            value={params.keyword ?? ''}
            onSearch={(keyword) => set({ keyword })}
          />
          <Flex align="center" gap={2} width="52">
            <Span color="fg.muted" flexShrink={0}>
              截至
            </Span>
            <DateSearch aria-label="截至日期" value={params.date ?? ''} onSearch={(text) => set({ date: text })} />
          </Flex>
          <Check checked={includeEmpty} onChange={(isOn) => set({ includeEmpty: isOn ? 'true' : '' })}>
            包括已用完的
          </Check>
          {stock.data && (
            <Text role="status" aria-label="合计" color="fg.muted" ms="auto">
              合计{' '}
              <Money
                yuan={sumOfYuan(stock.data.items.map(({ balanceMoney }) => balanceMoney))}
                color="fg"
                fontWeight="semibold"
                fontSize="md"
              />
            </Text>
          )}
          {date?.error && (
            <Text role="alert" color="fg.error" flexBasis="full">
              截至日期{date.error}。这个条件没有生效。
            </Text>
          )}
        </Flex>
        <LoadedTable
          label="库存"
          columns={columnsOn(date?.value ?? today, mayIssue)}
          query={stock}
          empty={<Empty icon={Package} title="没有库存" hint="入库单审批通过后，物品会出现在这里。" />}
        />
      </Panel>
    </Page>
  );
}
