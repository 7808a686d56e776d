import { Badge, Box, Button, Flex, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { AUDIT_PACK } from '@/domain/finance/audit-pack';
import {
  booksCalls,
  numberOf,
  type Period,
  type Voucher,
  type VoucherLine,
  type WholeVoucher,
} from '@/domain/finance/books';
import { cashFlows, FIRST_CLOSED, subjectLabel, voucherKinds } from '@/domain/finance/chart';
import { dayLabel } from '@/domain/values/dates';
import { sumOfYuan } from '@/domain/values/money';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { SearchInput } from '@/ui/inputs/search-input';
import { Pager } from '@/ui/list/pager';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import type { UrlState } from '@/ui/list/use-list';
import { Page, Panel } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { Empty, Loaded } from '@/ui/states';
import { useMay, useViewer } from '@/ui/viewer';
import { VoucherEvidence } from './evidence';
import { amountOf, VoucherLink } from './parts';

const SourceLink = ({ service, id, code }: Voucher['source']): ReactNode => (
  <RecordLink service={service} id={id}>
    {code ?? (service === 'Fund' ? '资金' : '账户')}
  </RecordLink>
);

const exportedAs = (no: number | null): string => (no === null ? '' : `已导出为 ${numberOf(no)}`);

const COLUMNS: PlainColumn<Voucher>[] = [
  { label: '凭证', cell: (voucher) => <VoucherLink {...voucher} /> },
  {
    label: '摘要',
    cell: ({ summary, kind, exportedNo }) => (
      <span>
        {summary} {kind === 'Opening' && <Badge>{voucherKinds[kind]}</Badge>}
        {exportedNo && <Badge>{exportedAs(exportedNo)}</Badge>}
      </span>
    ),
  },
  { label: '单据', cell: ({ source }) => <SourceLink {...source} /> },
  { label: '借方合计', alignEnd: true, cell: ({ money }) => amountOf(money) },
];

export function Vouchers({ state, period }: { state: UrlState; period: Period }): ReactNode {
  const { page, pageSize, params } = state;
  const paging = { skipCount: (page - 1) * pageSize, maxResultCount: pageSize };
  const found = useQuery({
    ...query(booksCalls.getVouchers, { ...period, keyword: params.keyword, ...paging }, ON_POSTING),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel p={0}>
      <Flex gap={3} p={4} align="center" justify="space-between" wrap="wrap">
        <SearchInput
          aria-label="单据编号"
          placeholder="单据编号"
          size="sm"
          width="60"
          maxLength={100}
          value={params.keyword ?? ''}
          onSearch={(keyword) => state.set({ keyword })}
        />
        <Text color="fg.muted">凭证在结账时按月连续编号</Text>
      </Flex>
      <Loaded query={found}>
        {({ items, totalCount }) => (
          <>
            <Box px={4}>
              <PlainTable label="凭证" columns={COLUMNS} items={items} empty={<Empty title="没有符合条件的凭证" />} />
            </Box>
            <Pager state={state} total={totalCount} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function subjectOf({ subject, isRestricted, accountName }: VoucherLine): string {
  const below = subject >= FIRST_CLOSED ? (isRestricted ? '限定性' : '非限定性') : accountName;
  return [subjectLabel(subject), below].filter(Boolean).join(' — ');
}

function Sources({ source, sources, sourceCount }: WholeVoucher): ReactNode {
  return (
    <Panel title="单据">
      <Flex as="ul" columnGap={5} rowGap={2} wrap="wrap">
        {[source, ...sources.filter(({ id }) => id !== source.id)].map((one) => (
          <li key={one.id}>
            <SourceLink {...one} />
          </li>
        ))}
      </Flex>
      <Text color="fg.muted" mt={3}>
        {sourceCount > sources.length && `共 ${sourceCount} 张，这里列出前 ${sources.length} 张。`}
        审批记录和附件在单据上。
      </Text>
    </Panel>
  );
}

function Whole(voucher: WholeVoucher): ReactNode {
  const [{ id, lines }, { auditor }, maySeeEvidence] = [voucher, useViewer(), useMay(AUDIT_PACK)('List')];
  const asked = useSearchParams()[0].get('evidence');
  const side = (name: 'debit' | 'credit', label: string): PlainColumn<VoucherLine> => ({
    label,
    alignEnd: true,
    cell: (line) => amountOf(line[name]),
    total: amountOf(sumOfYuan(lines.map((line) => line[name] ?? 0))),
  });
  return (
    <>
      <Panel>
        <PlainTable
          label="分录"
          items={lines}
          columns={[
            { label: '科目', cell: subjectOf },
            { label: '摘要', cell: ({ summary, counterparty }) => [summary, counterparty].filter(Boolean).join(' · ') },
            { label: '资金与项目', cell: (line) => [line.fundName, line.projectName].filter(Boolean).join(' · ') },
            { label: '现金流量', cell: ({ flow }) => (flow ? cashFlows[flow] : '') },
            side('debit', '借方'),
            side('credit', '贷方'),
          ]}
        />
      </Panel>
      {!auditor && <Sources {...voucher} />}
      {maySeeEvidence && (
        <VoucherEvidence id={id} code={asked || undefined} isOpen={auditor !== undefined || asked !== null} />
      )}
    </>
  );
}

export function VoucherPage(): ReactNode {
  const voucher = useQuery(query(booksCalls.getVoucher, { id: useParams().id ?? '' }, { ...ON_POSTING, quiet: true }));
  return (
    <Page
      narrow
      description={
        voucher.data &&
        `${dayLabel(voucher.data.date)}　${numberOf(voucher.data.no)}　${exportedAs(voucher.data.exportedNo)}`
      }
      actions={
        <Button _print={{ display: 'none' }} onClick={() => window.print()}>
          <Printer /> 打印
        </Button>
      }
    >
      <Loaded query={voucher}>{(data) => <Whole {...data} />}</Loaded>
    </Page>
  );
}
