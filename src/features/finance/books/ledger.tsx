import { Badge, Box, Flex, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { entryKinds, expenseTypes, places } from '@/domain/finance/enums';
import { ledger, ledgerCalls, type EntryPage, type LedgerEntry } from '@/domain/finance/ledger';
import { RequestButton } from '@/ui/commands';
import { FilterBar } from '@/ui/list/filter-bar';
import { Pager } from '@/ui/list/pager';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { useFilters, type UrlState } from '@/ui/list/use-list';
import { Views } from '@/ui/list/views';
import { Page, Panel } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { Empty, Loaded } from '@/ui/states';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { ON_POSTING } from './on-posting';

const COLUMNS: PlainColumn<LedgerEntry>[] = [
  {
    label: '单据',
    cell: ({ service, sourceId, code, kind, reversesId }) => (
      <Span whiteSpace="nowrap">
        <RecordLink service={service} id={sourceId}>
          {code ?? entryKinds[kind]}
        </RecordLink>{' '}
        {reversesId && <Badge colorPalette="red">冲销</Badge>}
      </Span>
    ),
  },
  { label: '日期', cell: ({ date }) => <Span whiteSpace="nowrap">{date}</Span> },
  {
    label: '类型',
    cell: ({ kind, expenseType }) => (
      <Span whiteSpace="nowrap">
        {kind === 'Expense' && expenseType ? expenseTypes[expenseType] : entryKinds[kind]}
      </Span>
    ),
  },
  { label: '摘要', cell: ({ counterparty, summary }) => [counterparty, summary].filter(Boolean).join('：') },
  { label: '账户', cell: ({ accountName, place }) => <Span wordBreak="keep-all">{accountName ?? places[place]}</Span> },
  { label: '资金与项目', cell: ({ fundName, projectName }) => [fundName, projectName].filter(Boolean).join(' · ') },
  { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
];

export function EntryTable({ page, state }: { page: UseQueryResult<EntryPage>; state: UrlState }): ReactNode {
  return (
    <Panel p={0}>
      <Loaded query={page}>
        {({ items, totalCount, totalMoney }) =>
          totalCount === 0 ? (
            <Empty title="没有符合条件的账目" hint="单据通过审批、支出登记付款之后才会记账。" />
          ) : (
            <>
              <Flex justify="space-between" align="center" px={4} minH={12} color="fg.muted">
                <Text>负数表示资产减少</Text>
                <Text role="status" aria-label="合计">
                  合计 <Money yuan={totalMoney} color="fg" fontWeight="semibold" fontSize="md" />
                </Text>
              </Flex>
              <Box px={4}>
                <PlainTable label="明细" columns={COLUMNS} items={items} />
              </Box>
              <Pager state={state} total={totalCount} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function ExportButton({ save, children = '导出' }: { save: () => Promise<void>; children?: string }): ReactNode {
  return (
    useMay(ledger)('Export') && (
      <RequestButton request={save}>
        <Download /> {children}
      </RequestButton>
    )
  );
}

export function LedgerPage(): ReactNode {
  const state = useFilters(ledger);
  const { filters, page, pageSize } = state;
  const entries = useQuery({
    ...query(
      ledgerCalls.getAll,
      { ...filters, skipCount: (page - 1) * pageSize, maxResultCount: pageSize },
      ON_POSTING,
    ),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      description="每一笔账都来自一张单据。账目只增不改，更正会另记一笔冲销。"
      actions={
        <>
          <Views state={state} />
          <ExportButton save={() => download(ledgerCalls.export, filters)}>导出给会计</ExportButton>
        </>
      }
    >
      <Panel py={{ base: 3, md: 4 }} px={4}>
        <FilterBar
          list={state}
          names={[
            'keyword',
            'startDate',
            'endDate',
            'group',
            'kind',
            'expenseType',
            'place',
            'accountId',
            'fundId',
            'projectId',
          ]}
        />
      </Panel>
      <EntryTable page={entries} state={state} />
    </Page>
  );
}
