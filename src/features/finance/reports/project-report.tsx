import { Box, Flex, Grid, Heading } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { projectReport, reportCalls, type ProjectReportRow } from '@/domain/finance/reports';
import { project, workspacePath } from '@/domain/projects/project';
import { EntryTable, ExportButton } from '@/features/finance/books/ledger';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { PROJECT_REPORT_PATH } from '@/features/finance/paths';
import { pathTo } from '@/ui/feature';
import { FilterBar } from '@/ui/list/filter-bar';
import { Pager } from '@/ui/list/pager';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { useFilters, type Filtering, type UrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { Empty, Loaded } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { Money } from '@/ui/values';

const AMOUNTS = [
  ['budgetMoney', '预算'],
  ['paidMoney', '本年已付'],
  ['refundMoney', '本年退款'],
  ['goodsMoney', '本年物资'],
  ['lifetimePaidMoney', '累计净付'],
  ['balanceMoney', '预算余额'],
] as const;

const pageOf = ({ page, pageSize }: UrlState): { skipCount: number; maxResultCount: number } => ({
  skipCount: (page - 1) * pageSize,
  maxResultCount: pageSize,
});

export function ProjectTotals({ state, year }: { state: Filtering; year: number }): ReactNode {
  const rows = useQuery({
    ...query(reportCalls.getProjects, { ...state.filters, year, ...pageOf(state) }, ON_POSTING),
    placeholderData: keepPreviousData,
  });
  const columns: PlainColumn<ProjectReportRow>[] = [
    {
      label: '项目',
      cell: ({ id, projectName }) => (
        <TextLink display="inline" to={`${pathTo(PROJECT_REPORT_PATH, id)}?year=${year}`}>
          {projectName}
        </TextLink>
      ),
    },
    { label: '资金来源', cell: ({ fundName }) => fundName },
    ...AMOUNTS.map(([name, label]) => ({
      label,
      alignEnd: true,
      cell: (row: ProjectReportRow) => <Money yuan={row[name]} />,
      total: <Money yuan={rows.data?.totals[name] ?? 0} />,
    })),
  ];
  return (
    <Panel p={0}>
      <Flex align="center" justify="space-between" px={{ base: 4, md: 5 }} py={3}>
        <Heading as="h2" size="md">
          项目收支
        </Heading>
        <ExportButton save={() => download(reportCalls.exportProjects, { ...state.filters, year })} />
      </Flex>
      <Box px={{ base: 4, md: 5 }} pb={3}>
        <FilterBar list={state} names={['projectName', 'projectSeriesId', 'projectType']} />
      </Box>
      <Loaded query={rows}>
        {({ items, totalCount }) => (
          <>
            <Box px={{ base: 4, md: 5 }}>
              {totalCount === 0 ? (
                <Empty title="没有符合条件的项目" />
              ) : (
                <PlainTable label="项目收支" columns={columns} items={items} />
              )}
            </Box>
            <Pager state={state} total={totalCount} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function ProjectDetails(): ReactNode {
  const state = useFilters(projectReport);
  const scope = { projectId: String(readId(project, useParams().id)), year: useYear(state) };
  const row = useQuery(query(reportCalls.getProjects, scope, ON_POSTING)).data?.items[0];
  const entries = useQuery({
    ...query(
      reportCalls.getProjectDetails,
      { ...state.filters, ...scope, ...pageOf(state) },
      { ...ON_POSTING, quiet: true },
    ),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title={row && `${row.projectName}的收支`}
      actions={
        <>
          <YearSelect state={state} />
          {row && (
            <LinkButton quiet to={workspacePath(row)}>
              进入项目
            </LinkButton>
          )}
        </>
      }
    >
      {row && (
        <Panel>
          <Grid as="dl" templateColumns="repeat(auto-fit, minmax(130px, 1fr))" gap={4}>
            {[...AMOUNTS, ...(row.fundName ? [['earmarkedIncome', `${row.fundName}本年收入`] as const] : [])].map(
              ([name, label]) => (
                <Fact key={name} label={label}>
                  <Money yuan={row[name]} fontSize="lg" fontWeight="semibold" />
                </Fact>
              ),
            )}
          </Grid>
        </Panel>
      )}
      <Panel py={{ base: 3, md: 4 }} px={4}>
        <FilterBar list={state} names={['summary', 'itemName', 'remark', 'minAmount', 'maxAmount']} />
      </Panel>
      <EntryTable page={entries} state={state} />
    </Page>
  );
}
