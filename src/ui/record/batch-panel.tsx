import { Box, Flex, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { batchCallsOf } from '@/domain/approval/batches';
import { titleOf, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { Select } from '../controls/controls';
import { pathTo, type RecordView } from '../feature';
import { FigureStrip } from '../figure';
import { SearchInput } from '../inputs/search-input';
import { columnNamed } from '../list/columns';
import { Pager } from '../list/pager';
import { PlainTable, type PlainColumn } from '../list/plain-table';
import { useLocalState } from '../list/use-local-state';
import { Panel, TextLink } from '../page';
import { Loaded } from '../states';
import { Money } from '../values';

function columnsOf({ record, paths }: RecordView, warnings: Record<string, string[]>): PlainColumn<Dto>[] {
  const head = (item: Dto): ReactNode => (
    <>
      <TextLink to={pathTo(paths.detail, item.id)} title={item.code ?? undefined}>
        {titleOf(record, item)}
      </TextLink>
      {warnings[item.id]?.map((warning) => (
        <Span key={warning} display="block" color="orange.fg" fontSize="xs" fontWeight="normal">
          {warning}
        </Span>
      ))}
    </>
  );
  const others = new Set([...(record.approval?.summary ?? []).slice(0, 3), ...(record.amount ? [record.amount] : [])]);
  others.delete(record.title);
  return [
    { label: columnNamed(record, record.title).label, cell: head },
    ...[...others].map((name) => columnNamed(record, name)),
  ];
}

/** The records that are approved together with this one. */
export function BatchPanel({ view, id }: { view: RecordView; id: RecordId }): ReactNode {
  const { record } = view;
  const state = useLocalState();
  const { params, set, page, pageSize } = state;
  const { keyword = '', sorting = '' } = params;
  const paging = { skipCount: (page - 1) * pageSize, maxResultCount: pageSize };
  const batch = useQuery({
    ...query(batchCallsOf(record).get, { id, keyword, sorting: sorting || undefined, ...paging }, { quiet: true }),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title="这一批的记录" pb={{ base: 1, md: 1 }}>
      <Loaded query={batch}>
        {({ totalCount, totalMoney, matchCount, items, warnings }) => (
          <>
            <FigureStrip
              label="整批合计"
              figures={[
                ['条数', totalCount.toLocaleString('zh-CN')],
                totalMoney !== null && ['合计', <Money key="total" yuan={totalMoney} />],
              ]}
            />
            <Flex gap={2} my={3}>
              <SearchInput
                aria-label="在这一批中查找"
                placeholder="名称、拼音或编号"
                flex={1}
                minW={0}
                value={keyword}
                onSearch={(text) => set({ keyword: text })}
              />
              {record.amount && (
                <Select
                  aria-label="排序"
                  width="36"
                  blank="按编号"
                  choices={{ [`${record.amount} desc`]: '金额从大到小', [`${record.amount} asc`]: '金额从小到大' }}
                  value={sorting}
                  onChange={(chosen) => set({ sorting: chosen })}
                />
              )}
            </Flex>
            {items.length > 0 ? (
              <PlainTable label="这一批的记录" columns={columnsOf(view, warnings)} items={items} />
            ) : (
              <Text color="fg.muted" pb={4}>
                没有符合条件的记录。
              </Text>
            )}
            <Box mx={-4}>
              <Pager state={state} total={matchCount} compact />
            </Box>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
