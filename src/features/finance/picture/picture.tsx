import { Button, Flex, Heading, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { pastYear, ratioRule } from '@/domain/finance/ratios';
import { balanceLabel, reportCalls, type Overview } from '@/domain/finance/reports';
import { getTrend } from '@/domain/finance/trend';
import { pathsOf } from '@/domain/pages/page';
import { project } from '@/domain/projects/project';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { ledgerLink, PICTURE_PATH } from '@/features/finance/paths';
import { Ratios } from '@/features/finance/reports/ratios';
import { Figure } from '@/ui/figure';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { LinkButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useToday } from '@/ui/today';
import { Money } from '@/ui/values';
import { useMay, useViewer } from '@/ui/viewer';
import { Months } from './months';
import { AtRisk, ByStage } from './project-standing';

const PAIR = { minChildWidth: 'min(340px, 100%)', gap: 4 };

function YearFigures({ figures, isPaper }: { figures: Overview; isPaper: boolean }): ReactNode {
  const { year, bank, unpaid } = figures;
  const trend = useQuery(query(getTrend, { year }, ON_POSTING));
  const during = { startDate: `${year}-01-01`, endDate: `${year}-12-31` };
  const headline: [string, number, string][] = [
    [balanceLabel(bank), bank.closing, ledgerLink({ endDate: during.endDate, place: 'Account' })],
    ['总收入', figures.income, ledgerLink({ ...during, group: 'Income' })],
    ['总支出', figures.spending, ledgerLink({ ...during, group: 'Spending' })],
    [`现有待付款 ${unpaid.count} 笔`, unpaid.money, `${pathsOf(expense).list}?auditPhase=Approved&isPaid=false`],
  ];
  return (
    <>
      <Flex gap={{ base: 3, md: 4 }} wrap="wrap">
        {headline.map(([label, yuan, to]) => (
          <Figure key={label} label={label} to={to}>
            <Money yuan={yuan} />
          </Figure>
        ))}
      </Flex>
      <Loaded query={trend}>
        {(data) => (
          <SimpleGrid {...PAIR}>
            {(['income', 'spending'] as const).map((flow) => (
              <Months key={flow} flow={flow} year={year} total={figures[flow]} trend={data} showsFigures={isPaper} />
            ))}
          </SimpleGrid>
        )}
      </Loaded>
      <Ratios figures={figures} />
    </>
  );
}

/** Its totals and ratios are the finance overview's own reply, so the two cannot differ. */
function Picture({ year, isPaper = false }: { year: number; isPaper?: boolean }): ReactNode {
  const alsoOn = [...ON_POSTING.alsoOn, expense.service, ratioRule.service, pastYear.service];
  const overview = useQuery(query(reportCalls.getOverview, { year }, { alsoOn }));
  return (
    <>
      <Loaded query={overview}>{(figures) => <YearFigures figures={figures} isPaper={isPaper} />}</Loaded>
      {useMay(project)('List') && (
        <SimpleGrid {...PAIR}>
          <ByStage year={year} />
          <AtRisk />
        </SimpleGrid>
      )}
    </>
  );
}

export function HomePicture(): ReactNode {
  const year = Number(useToday().slice(0, 4));
  return (
    <Stack as="section" aria-label="理事会概览" gap={4}>
      <Flex align="center" justify="space-between" mt={2}>
        <Heading as="h2" size="lg">
          {year} 年概览
        </Heading>
        <LinkButton quiet to={PICTURE_PATH}>
          <Printer /> 打印给理事会
        </LinkButton>
      </Flex>
      <Picture year={year} />
    </Stack>
  );
}

// Every part has a bounded height, and at this scale the tallest of each fit one page together.
const ON_ONE_PAGE = `
  @page { size: A4; margin: 12mm; }
  @media print {
    html, body, :has([data-picture]) { background: none !important; min-height: 0 !important; padding: 0 !important;
      color-scheme: light !important; }
    [data-picture] { zoom: 0.7; print-color-adjust: exact; }
  }`;

/** Paper is white in either theme. */
export function PrintedPicture(): ReactNode {
  const state = useUrlState();
  const year = useYear(state);
  return (
    <Stack maxW="1000px" mx="auto" px={{ base: 1, md: 4 }} py={4} gap={4}>
      <Global styles={ON_ONE_PAGE} />
      <Flex gap={2} _print={{ display: 'none' }}>
        <LinkButton quiet to="/" me="auto">
          返回
        </LinkButton>
        <YearSelect state={state} />
        <Button onClick={() => window.print()}>打印</Button>
      </Flex>
      <Stack
        data-picture
        className="chakra-theme light"
        colorPalette="brand"
        bg="white"
        color="fg"
        gap={4}
        p={{ base: 2, md: 6 }}
        rounded="l3"
        _print={{ p: 0 }}
      >
        <div>
          <Heading as="h1" size="2xl">
            {year} 年理事会概览
          </Heading>
          <Text color="fg.muted" lineClamp={2}>
            {useViewer().tenant.name} · 按 {useToday()} 的账目编制，只算已通过的收入和已付款的支出。
          </Text>
        </div>
        <Picture year={year} isPaper />
      </Stack>
    </Stack>
  );
}
