import { Flex, SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { ACCOUNTING } from '@/domain/finance/chart';
import { expenseTypes, type ExpenseType } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { financePages } from '@/domain/finance/pages';
import { pastYear, ratioRule } from '@/domain/finance/ratios';
import { balanceLabel, projectReport, reportCalls, type Overview } from '@/domain/finance/reports';
import { pathsOf } from '@/domain/pages/page';
import { budgetCategories } from '@/domain/projects/enums';
import { lastDayOf, monthLabel } from '@/domain/values/dates';
import { sumOfYuan } from '@/domain/values/money';
import { ClosingButton } from '@/features/finance/books/closing';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { ledgerLink, STATEMENT_PATH } from '@/features/finance/paths';
import { BarChart } from '@/ui/charts';
import { pathTo } from '@/ui/feature';
import { Figure } from '@/ui/figure';
import { PlainTable } from '@/ui/list/plain-table';
import { useFilters } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { ProjectTotals } from './project-report';
import { Ratios } from './ratios';

interface LineProps {
  label: ReactNode;
  yuan: number;
  to?: string;
  isTotal?: boolean;
}

function Line({ label, yuan, to, isTotal }: LineProps): ReactNode {
  const amount = <Money yuan={yuan} />;
  return (
    <Flex
      justify="space-between"
      align="center"
      gap={3}
      minH={7}
      {...(isTotal && { fontWeight: 'semibold', borderTopWidth: 1, borderColor: 'border.muted', pt: 1 })}
    >
      <Span minW={0}>{label}</Span>
      {to ? <TextLink to={to}>{amount}</TextLink> : amount}
    </Flex>
  );
}

function Figures({ figures }: { figures: Overview }): ReactNode {
  const { year, bank, netAssets, unpaid } = figures;
  const atEnd = { endDate: `${year}-12-31` };
  const during = { startDate: `${year}-01-01`, ...atEnd };
  const toCosts = (expenseType: ExpenseType): string => ledgerLink({ ...during, group: 'Spending', expenseType });
  const costs = figures.byType.filter(({ money }) => money !== 0);
  const headline: [string, number, string][] = [
    ['捐赠收入', figures.donations, ledgerLink({ ...during, group: 'Income', kind: 'Donation' })],
    ['总收入', figures.income, ledgerLink({ ...during, group: 'Income' })],
    ['总支出', figures.spending, ledgerLink({ ...during, group: 'Spending' })],
    ['净资产', netAssets.total, ledgerLink(atEnd)],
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
      <Text color="fg.muted" fontSize="xs">
        以上按收付计算，不含预提、折旧等手工凭证和没有来源的入库，资助款在付款时就算支出，所以可能与报表不同。法定比例用的是报表的数字。
        {useMay(ACCOUNTING)('List') && (
          <TextLink to={`${financePages.books.url}?year=${year}&view=Activity`} display="inline" variant="underline">
            查看业务活动表
          </TextLink>
        )}
      </Text>
      <Ratios figures={figures} />
      <SimpleGrid columns={{ base: 1, md: 2, xl: 3 }} gap={4}>
        <Panel title="账户与物资">
          <Stack gap={1}>
            <Line label="期初余额" yuan={bank.opening} />
            <Line label="收入" yuan={bank.in} to={ledgerLink({ ...during, group: 'In' })} />
            <Line label="支出" yuan={bank.out} to={ledgerLink({ ...during, group: 'Out' })} />
            {bank.owed !== 0 && (
              <>
                <Line label="账户里实有" yuan={sumOfYuan([bank.closing, bank.owed])} />
                <Line label="减：应付未付（没有付成和代扣的）" yuan={bank.owed} />
              </>
            )}
            <Line
              isTotal
              label={balanceLabel(bank)}
              yuan={bank.closing}
              to={ledgerLink({ ...atEnd, place: 'Account' })}
            />
            <Line label="库存" yuan={figures.stock} to={ledgerLink({ ...atEnd, place: 'Stock' })} />
            <Line label="待入库物资" yuan={figures.awaiting} to={ledgerLink({ ...atEnd, place: 'Awaiting' })} />
            <Line
              label={`已通过、待付款 ${unpaid.count} 笔`}
              yuan={unpaid.money}
              to={`${pathsOf(expense).list}?auditPhase=Approved&isPaid=false`}
            />
          </Stack>
        </Panel>
        <Panel title="净资产">
          <Stack gap={1}>
            {figures.funds
              .filter(({ kind, money }) => kind === 'Restricted' || (kind === 'General' && money !== 0))
              .map(({ id, name, money }) => (
                <Line
                  key={id}
                  yuan={money}
                  to={ledgerLink({ ...atEnd, fundId: id })}
                  label={
                    <>
                      {name}{' '}
                      <TextLink
                        to={`${pathTo(STATEMENT_PATH, id)}?year=${year}`}
                        fontSize="xs"
                        variant="underline"
                        aria-label={`${name}的使用报告`}
                      >
                        使用报告
                      </TextLink>
                    </>
                  }
                />
              ))}
            <Line isTotal label="限定性" yuan={netAssets.restricted} />
            {figures.funds
              .filter(({ kind }) => kind === 'Unrestricted')
              .map(({ id, money }) => (
                <Line key={id} isTotal label="非限定性" yuan={money} to={ledgerLink({ ...atEnd, fundId: id })} />
              ))}
          </Stack>
        </Panel>
        <Panel title="费用">
          {costs.length === 0 && <Empty title="这一年还没有支出" />}
          <BarChart
            bars={costs.map(({ expenseType, money }) => ({
              label: expenseTypes[expenseType],
              value: money,
              text: <Money yuan={money} />,
              to: toCosts(expenseType),
            }))}
          />
          {figures.priorYears !== 0 && (
            <Line
              label="另有以前年度的退款和更正"
              yuan={figures.priorYears}
              to={ledgerLink({ ...during, group: 'Prior' })}
            />
          )}
        </Panel>
      </SimpleGrid>
    </>
  );
}

function ByMonth({ year }: { year: number }): ReactNode {
  const months = useQuery(query(reportCalls.getByYear, { year }, ON_POSTING)).data?.months ?? [];
  const items = months.filter(({ totalMoney }) => totalMoney !== 0).map((row) => Object.assign({ id: row.month }, row));
  const used = (Object.keys(budgetCategories) as (keyof typeof budgetCategories)[]).filter((category) =>
    items.some(({ byCategory }) => byCategory[category]),
  );
  type Month = (typeof items)[number];
  return (
    items.length > 0 && (
      <Panel title="各月付款">
        <PlainTable
          label="各月付款"
          items={items}
          columns={[
            {
              label: '月份',
              cell: ({ month }) => (
                <TextLink to={ledgerLink({ startDate: `${month}-01`, endDate: lastDayOf(month), group: 'Out' })}>
                  {monthLabel(month)}
                </TextLink>
              ),
            },
            ...used.map((category) => ({
              label: budgetCategories[category],
              alignEnd: true,
              cell: ({ byCategory: { [category]: yuan } }: Month) => (yuan ? <Money yuan={yuan} /> : ''),
            })),
            {
              label: '合计',
              alignEnd: true,
              cell: ({ totalMoney }) => <Money yuan={totalMoney} fontWeight="semibold" />,
            },
          ]}
        />
      </Panel>
    )
  );
}

export function OverviewPage(): ReactNode {
  const state = useFilters(projectReport);
  const year = useYear(state);
  const alsoOn = [...ON_POSTING.alsoOn, expense.service, ratioRule.service, pastYear.service];
  const figures = useQuery({
    ...query(reportCalls.getOverview, { year }, { alsoOn }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      description="只算已通过的收入和已付款的支出。点数字可以看到明细。"
      actions={
        <>
          <YearSelect state={state} />
          <ClosingButton />
          <LinkButton quiet to={ledgerLink({ startDate: `${year}-01-01`, endDate: `${year}-12-31` })}>
            明细账
          </LinkButton>
        </>
      }
    >
      <Loaded query={figures}>{(data) => <Figures figures={data} />}</Loaded>
      <ProjectTotals state={state} year={year} />
      <ByMonth year={year} />
    </Page>
  );
}
