import { Badge, Box, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import {
  matchKinds,
  reconciliationCalls,
  type ReconciledItem,
  type StatementInfo,
} from '@/domain/finance/reconciliation';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { chinaTime } from '@/domain/values/dates';
import { RequestButton } from '@/ui/commands';
import { SearchInput } from '@/ui/inputs/search-input';
import { Pager } from '@/ui/list/pager';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { useLocalState } from '@/ui/list/use-local-state';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useMay } from '@/ui/viewer';
import { ItemFacts, WITH_THE_BOOKS, type Account } from './parts';

function Side({ label, items, count }: { label: string; items: ReconciledItem[]; count: number }): ReactNode {
  return (
    <Flex gap={3} minW={0}>
      <Text color="fg.muted" flexShrink={0} width="3em">
        {label}
      </Text>
      <Stack flex={1} minW={0} gap={1}>
        {items.map((item) => (
          <ItemFacts key={item.id} item={item} />
        ))}
        {count !== items.length && <Text color="fg.muted">等 {count} 笔</Text>}
        {count === 0 && <Text color="fg.muted">没有，另一边收支相抵</Text>}
      </Stack>
    </Flex>
  );
}

const Frozen = (): ReactNode => (
  <Span color="fg.muted" fontSize="xs" px={2.5}>
    已结账
  </Span>
);

export function Matches({ account }: { account: Account }): ReactNode {
  const state = useLocalState();
  const { params, set, page, pageSize } = state;
  const paging = { skipCount: (page - 1) * pageSize, maxResultCount: pageSize };
  const found = useQuery({
    ...query(
      reconciliationCalls.getMatches,
      { accountId: account.id, keyword: params.keyword, ...paging },
      WITH_THE_BOOKS,
    ),
    placeholderData: keepPreviousData,
  });
  const mayUndo = useMay(RECONCILIATION)('Edit');
  const undo = (id: string): Promise<void> =>
    request(reconciliationCalls.unmatch, { id }).then(() => toastSuccess('已取消匹配，这一对不会再被自动匹配'));
  return (
    <Panel pb={{ base: 1, md: 1 }}>
      <SearchInput
        aria-label="查找"
        placeholder="名称、编号、金额或日期"
        maxW="xs"
        mb={3}
        value={params.keyword ?? ''}
        onSearch={(keyword) => set({ keyword })}
      />
      <Loaded query={found}>
        {({ items, totalCount }) => (
          <>
            {totalCount === 0 && <Empty title={params.keyword ? '没有符合条件的' : '还没有匹配的流水'} />}
            <Box as="ul" aria-label="已匹配">
              {items.map(({ id, kind, isFrozen, userName, lines, records, lineCount, recordCount }) => (
                <Grid
                  as="li"
                  key={id}
                  templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 1fr) minmax(0, 1fr) 200px' }}
                  columnGap={10}
                  rowGap={1}
                  py={2.5}
                  borderTopWidth={1}
                  borderColor="border.muted"
                >
                  <Side label="对账单" items={lines} count={lineCount} />
                  <Side label="账面" items={records} count={recordCount} />
                  <Flex align="center" alignSelf="start" justify="space-between">
                    <Badge colorPalette={kind === 'Hand' ? 'purple' : 'gray'} title={userName}>
                      {matchKinds[kind]}
                    </Badge>
                    {isFrozen && <Frozen />}
                    {mayUndo && !isFrozen && (
                      <RequestButton main variant="ghost" size="xs" request={() => undo(id)}>
                        取消匹配
                      </RequestButton>
                    )}
                  </Flex>
                </Grid>
              ))}
            </Box>
            <Box mx={-4}>
              <Pager state={state} total={totalCount} />
            </Box>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

const COLUMNS: PlainColumn<StatementInfo>[] = [
  { label: '文件', cell: ({ fileName }) => fileName },
  { label: '期间', cell: ({ startDate, endDate }) => `${startDate} 至 ${endDate}` },
  { label: '流水', alignEnd: true, cell: ({ lineCount }) => `${lineCount} 笔` },
  { label: '导入人', cell: ({ userName }) => userName },
  { label: '导入时间', cell: ({ time }) => chinaTime(time).slice(0, 16) },
];

export function Statements({ account }: { account: Account }): ReactNode {
  const found = useQuery(query(reconciliationCalls.getStatements, { accountId: account.id }));
  function remove({ id, fileName, lineCount, isFrozen }: StatementInfo): ReactNode {
    if (isFrozen) return <Frozen />;
    const action = (): Promise<unknown> => request(reconciliationCalls.deleteStatement, { id }, { quiet: true });
    const dialog = (close: () => void): ReactNode => (
      <Confirm title={`删除“${fileName}”`} label="删除" danger action={action} onClose={close}>
        {`它有 ${lineCount} 笔流水。别的对账单里也有的会保留，其余的连同匹配一起删除。账面的记录，包括由它生成的捐赠，不受影响。`}
      </Confirm>
    );
    return (
      <DialogButton main variant="ghost" size="xs" color="fg.error" dialog={dialog}>
        删除
      </DialogButton>
    );
  }
  const columns = useMay(RECONCILIATION)('Import')
    ? [...COLUMNS, { label: '操作', alignEnd: true, cell: remove }]
    : COLUMNS;
  return (
    <Panel>
      <LoadedTable label="对账单" columns={columns} query={found} empty={<Empty title="这个账户还没有对账单" />} />
    </Panel>
  );
}
