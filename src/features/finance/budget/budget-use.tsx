import { Box, Flex, Heading, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download, Printer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { annualBudget, BUDGET_USE } from '@/domain/finance/annual-budget';
import { budgetCalls, budgetSections, type BudgetReport, type BudgetSection } from '@/domain/finance/budget-calls';
import { ACCOUNTING } from '@/domain/finance/chart';
import { pathsOf } from '@/domain/pages/page';
import { ON_HOLDING } from '@/features/finance/books/holding';
import { BUDGET_PRINT_PATH, budgetUseLink } from '@/features/finance/paths';
import { RequestButton } from '@/ui/commands';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Modal } from '@/ui/modal';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Paper, Printable } from '@/ui/printable';
import { RecordLink } from '@/ui/record/linked';
import { Empty, Loaded, Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { useMay, useViewer } from '@/ui/viewer';
import { HoldsBehind, LinesBehind } from './behind';
import { CopyButton } from './copy-button';
import { SectionTable, Totals, type Opened } from './tables';

const SECTIONS = Object.keys(budgetSections) as BudgetSection[];
const BASIS = '“实际”与业务活动表一致；“占用”是审批中的，和已通过还没有成为费用的。';

const reportOf = (year: number) => query(budgetCalls.getReport, { year }, ON_HOLDING);

const VersionLink = ({ id, name, code }: NonNullable<BudgetReport['inForce']>): ReactNode => (
  <RecordLink service={annualBudget.service} id={id}>
    {name}（{code}）
  </RecordLink>
);

function NoBudget({ year, upcoming }: BudgetReport): ReactNode {
  const mayDraw = useMay(annualBudget)('Create') && !upcoming;
  const last = useQuery({ ...reportOf(year - 1), enabled: mayDraw && year > 1900 }).data?.inForce;
  return (
    <Panel p={0}>
      <Empty title={`${year} 年还没有通过的预算`} hint="在此之前，支出只按法定上限检查。">
        {mayDraw && last && (
          <CopyButton id={last.id} year={year}>
            从 {year - 1} 年复制
          </CopyButton>
        )}
        {mayDraw && <LinkButton to={`${pathsOf(annualBudget).create}?year=${year}`}>编制预算</LinkButton>}
      </Empty>
    </Panel>
  );
}

function Report(report: BudgetReport): ReactNode {
  const { year, inForce, upcoming, items } = report;
  const [opened, setOpened] = useState<{ id: string; column: Opened }>();
  const row = items.find(({ id }) => id === opened?.id);
  const open = (column: Opened) => (chosen: { id: string }) => setOpened({ id: chosen.id, column });
  const opens = {
    ...(!useViewer().auditor && { committed: open('committed') }),
    ...(useMay(ACCOUNTING)('List') && { actual: open('actual') }),
  };
  const mayRevise = useMay(annualBudget)('Create') && !upcoming;
  return (
    <>
      {upcoming && (
        <Notice status="info">
          还没有通过，暂不生效：
          <VersionLink {...upcoming} />
        </Notice>
      )}
      {inForce ? (
        <Panel>
          <Flex justify="space-between" align="center" gap={2} wrap="wrap" mb={3}>
            <Text>
              现行第 {inForce.edition} 版：
              <VersionLink {...inForce} />
            </Text>
            {mayRevise && (
              <CopyButton id={inForce.id} year={year}>
                调整预算
              </CopyButton>
            )}
          </Flex>
          <Totals {...report} />
        </Panel>
      ) : (
        <NoBudget {...report} />
      )}
      {SECTIONS.filter((section) => inForce ?? items.some((item) => item.section === section)).map((section) => (
        <Panel key={section} title={budgetSections[section]}>
          <SectionTable report={report} section={section} opens={opens} />
        </Panel>
      ))}
      {row && (
        <Modal
          size="xl"
          title={`${row.name}：${opened?.column === 'actual' ? '实际' : '占用'}`}
          onClose={() => setOpened(undefined)}
        >
          {opened?.column === 'actual' ? <LinesBehind year={year} row={row} /> : <HoldsBehind year={year} row={row} />}
        </Modal>
      )}
    </>
  );
}

export function BudgetUsePage(): ReactNode {
  const state = useUrlState();
  const year = useYear(state);
  return (
    <Page
      description={`${BASIS}点数字可以看到凭证和单据。`}
      actions={
        <>
          <YearSelect state={state} />
          {useMay(BUDGET_USE)('Export') && (
            <RequestButton request={() => download(budgetCalls.exportReport, { year })}>
              <Download /> 导出
            </RequestButton>
          )}
          <LinkButton quiet to={`${BUDGET_PRINT_PATH}?year=${year}`}>
            <Printer /> 打印
          </LinkButton>
        </>
      }
    >
      <Loaded query={useQuery(reportOf(year))}>{(report) => <Report key={year} {...report} />}</Loaded>
    </Page>
  );
}

export function PrintedBudgetUse(): ReactNode {
  const state = useUrlState();
  const [year, today, { tenant }] = [useYear(state), useToday(), useViewer()];
  return (
    <Printable back={budgetUseLink(year)} tools={<YearSelect state={state} />}>
      <Paper>
        <Heading as="h1" size="lg" textAlign="center">
          {year} 年预算执行情况
        </Heading>
        <Loaded query={useQuery(reportOf(year))}>
          {(report) => (
            <>
              <Flex justify="space-between" columnGap={4} wrap="wrap" color="fg.muted">
                <Text>编制单位：{tenant.name}</Text>
                <Text>
                  {report.inForce ? `第 ${report.inForce.edition} 版（${report.inForce.code}）` : '没有现行的预算'}
                </Text>
                <Text>{today}</Text>
              </Flex>
              {report.inForce && <Totals {...report} />}
              {SECTIONS.map((section) => (
                <Box key={section} css={{ '& :is(td, th)': { fontSize: 'xs', px: 1, py: '1.5 !important' } }}>
                  <Heading as="h2" size="sm" mb={2} breakAfter="avoid">
                    {budgetSections[section]}
                  </Heading>
                  <SectionTable report={report} section={section} />
                </Box>
              ))}
              <Text color="fg.muted" fontSize="xs">
                {BASIS}
              </Text>
            </>
          )}
        </Loaded>
      </Paper>
    </Printable>
  );
}
