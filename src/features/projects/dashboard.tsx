import { Box, Flex, Grid, SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import {
  getMacroscopic,
  OVERDUE_LISTS,
  reportTables,
  type Macroscopic,
  type TableName,
} from '@/domain/projects/dashboard';
import { stages, type ProjectType } from '@/domain/projects/enums';
import { project } from '@/domain/projects/project';
import { reachFields } from '@/domain/projects/reach';
import { formatRatio } from '@/domain/values/money';
import { BarChart, Ring } from '@/ui/charts';
import { Figure } from '@/ui/figure';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { Money } from '@/ui/values';
import { ReportTable } from './dashboard-table';
import { STAGE_COLOURS } from './parts';
import { projectLists } from './paths';

const OUTCOMES = [
  ['Complete', '按时', 'green'],
  ['DelayComplete', '逾期完成', 'orange'],
  ['None', '逾期未交', 'red'],
] as const;

const search = (params: Record<string, string>): string => new URLSearchParams(params).toString();

function Overview({ type, year, figures }: { type: ProjectType; year: string; figures: Macroscopic }): ReactNode {
  const { reports, onTimeRate, overdue } = figures;
  const toList = (filter: Record<string, string> = {}): string =>
    `${projectLists[type]}?${search({ year, ...filter })}`;
  const toTable = (table: TableName, filter: Record<string, string> = {}): string =>
    `?${search({ year, table, ...filter })}#rows`;
  const toColumn = (lead: string, order = 'desc'): string => toTable('projects', { lead, sorting: `${lead} ${order}` });
  return (
    <>
      <Flex gap={{ base: 3, md: 4 }} wrap="wrap">
        <Figure label="项目" to={toList()}>
          {figures.projectCount}
        </Figure>
        {type === 'External' && (
          <Figure label="伙伴机构" to={toColumn('orgName', 'asc')}>
            {figures.partnerCount}
          </Figure>
        )}
        {(Object.keys(reachFields) as (keyof typeof reachFields)[]).map((name) => (
          <Figure key={name} label={reachFields[name].label} to={toColumn(name)}>
            {figures[name]}
          </Figure>
        ))}
      </Flex>
      <Flex gap={{ base: 3, md: 4 }} wrap="wrap">
        <Figure label="现行预算" to={toList()}>
          <Money yuan={figures.totalMoney} />
        </Figure>
        <Figure label="累计净付" to={toColumn('paidMoney')}>
          <Money yuan={figures.paidMoney} />
        </Figure>
        <Figure label="执行率" to={toColumn('spentPercent', 'asc')}>
          {formatRatio(figures.executionRate, 1)}
        </Figure>
        <Figure label="已结算" to={toColumn('settledMoney')}>
          <Money yuan={figures.settledMoney} />
        </Figure>
        <Figure label="未结算" to={toColumn('unsettledMoney')}>
          <Money yuan={figures.unsettledMoney} />
        </Figure>
      </Flex>
      <Flex gap={{ base: 3, md: 4 }} wrap="wrap">
        {OVERDUE_LISTS.filter((name) => type === 'External' || name !== 'progress').map((name) => (
          <Figure key={name} label={reportTables[name].label} to={toTable(name)} isUrgent={overdue[name] > 0}>
            {overdue[name]}
          </Figure>
        ))}
      </Flex>
      <SimpleGrid columns={{ base: 1, md: 2, xl: 3 }} gap={4}>
        <Panel title="各阶段的项目">
          <BarChart
            bars={figures.byStage
              .filter(({ stage }) => type === 'External' || stage !== 'SummaryReport')
              .map(({ stage, count }) => ({
                label: stages[stage],
                value: count,
                text: `${count} 个`,
                colour: STAGE_COLOURS[stage],
                to: toList({ stage }),
              }))}
          />
        </Panel>
        <Panel title="各系列的预算">
          {figures.bySeries.length === 0 && <Empty title="这一年没有项目" />}
          <BarChart
            bars={figures.bySeries.map(({ projectSeriesId, title, count, totalMoney }) => ({
              label: `${title}（${count}）`,
              value: totalMoney,
              text: <Money yuan={totalMoney} />,
              to: toList({ projectSeriesId }),
            }))}
          />
        </Panel>
        <Panel title="报告按时率">
          <Grid templateColumns="auto minmax(0, 1fr)" gap={6} alignItems="center">
            <Ring parts={OUTCOMES.map(([state, , colour]) => ({ value: reports[state], colour }))}>
              {formatRatio(onTimeRate, 0)}
            </Ring>
            <Stack gap={1}>
              {OUTCOMES.map(([taskState, label, colour]) => (
                <Flex
                  key={taskState}
                  asChild
                  align="center"
                  gap={2}
                  px={2}
                  py={1.5}
                  rounded="l2"
                  focusVisibleRing="inside"
                  _hover={{ bg: 'bg.subtle' }}
                >
                  <Link to={toTable('punctuality', { taskState })}>
                    <Box boxSize={2.5} rounded="full" bg={`${colour}.500`} />
                    <Span flex={1}>{label}</Span>
                    <Span fontWeight="semibold">{reports[taskState]}</Span>
                  </Link>
                </Flex>
              ))}
            </Stack>
          </Grid>
          <Text color="fg.muted" fontSize="xs" mt={3}>
            含月总结；不含审批中和还没到期的。
          </Text>
        </Panel>
      </SimpleGrid>
    </>
  );
}

function Dashboard({ type }: { type: ProjectType }): ReactNode {
  const state = useUrlState();
  const year = useYear(state);
  const figures = useQuery({
    ...query(getMacroscopic(type), { year }, { alsoOn: [project.service] }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page description="起止日期与所选年度有交集的项目。点任何数字都能看到明细。" actions={<YearSelect state={state} />}>
      <Loaded query={figures}>{(data) => <Overview type={type} year={String(year)} figures={data} />}</Loaded>
      <ReportTable type={type} year={year} state={state} />
    </Page>
  );
}

export const dashboards = {
  External: (): ReactNode => <Dashboard type="External" />,
  Internal: (): ReactNode => <Dashboard type="Internal" />,
};
