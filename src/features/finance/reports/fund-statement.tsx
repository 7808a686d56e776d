import { Grid, Heading, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { fund } from '@/domain/finance/fund';
import { financePages } from '@/domain/finance/pages';
import { reportCalls, type FundStatement } from '@/domain/finance/reports';
import { formatRatio, formatYuan } from '@/domain/values/money';
import { PlainTable } from '@/ui/list/plain-table';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Paper, Printable } from '@/ui/printable';
import { Fact } from '@/ui/record/facts';
import { Loaded } from '@/ui/states';
import { useToday } from '@/ui/today';
import { readId } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useViewer } from '@/ui/viewer';

function Statement({
  purpose,
  opening,
  received,
  giftCount,
  spent,
  other,
  closing,
  closingGoods,
  uses,
}: FundStatement): ReactNode {
  const figures = {
    年初结余: opening,
    [`本年收入（${giftCount} 笔捐赠）`]: received,
    ...(other !== 0 && { 其他增减: other }),
    本年支出: spent,
    结余: closing,
  };
  return (
    <>
      {purpose && <Text whiteSpace="pre-wrap">用途：{purpose}</Text>}
      <Grid as="dl" templateColumns="repeat(auto-fit, minmax(150px, 1fr))" gap={4} py={4} borderYWidth={1}>
        {Object.entries(figures).map(([label, yuan]) => (
          <Fact key={label} label={label}>
            <Money yuan={yuan} fontSize="lg" fontWeight="semibold" />
          </Fact>
        ))}
      </Grid>
      {closingGoods !== 0 && <Text color="fg.muted">结余中有 {formatYuan(closingGoods)} 是还没有发放的物资。</Text>}
      <Heading as="h2" size="md">
        钱用在了哪里
      </Heading>
      <PlainTable
        label="钱用在了哪里"
        items={uses}
        empty="这一年还没有支出。"
        columns={[
          { label: '项目', cell: ({ projectName }) => projectName ?? '项目以外' },
          { label: '用于', cell: (row) => row.use },
          { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
          { label: '占比', alignEnd: true, cell: ({ money }) => formatRatio(spent > 0 ? money / spent : null, 1) },
        ]}
      />
    </>
  );
}

export function StatementPage(): ReactNode {
  const state = useUrlState();
  const year = useYear(state);
  const statement = useQuery(
    query(reportCalls.getStatement, { id: String(readId(fund, useParams().id)), year }, { quiet: true }),
  );
  return (
    <Printable back={financePages.overview.url} tools={<YearSelect state={state} />}>
      <Paper>
        <Text color="fg.muted">{useViewer().tenant.name}</Text>
        <Heading as="h1" size="2xl">
          {statement.data?.name} {year} 年资金使用报告
        </Heading>
        <Loaded query={statement}>{(data) => <Statement {...data} />}</Loaded>
        <Text color="fg.muted" fontSize="xs">
          按 {useToday()} 的账目编制，支出已扣除退款。本报告不是捐赠票据。
        </Text>
      </Paper>
    </Printable>
  );
}
