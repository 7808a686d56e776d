import { Box, Flex, Link, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import {
  budgetSections,
  type BudgetFigures,
  type BudgetReport,
  type BudgetRow,
  type BudgetSection,
} from '@/domain/finance/budget-calls';
import { formatRatio, sumOfYuan } from '@/domain/values/money';
import { FigureStrip } from '@/ui/figure';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Money } from '@/ui/values';

export type Opened = 'actual' | 'committed';

const ratioOf = ({ budget, actual }: BudgetFigures): number | null => (budget ? actual / budget : null);

function Progress({ isIncome, ...figures }: BudgetFigures & { isIncome: boolean }): ReactNode {
  const { budget, actual, committed, left } = figures;
  const share = (part: number): { width: string } => ({ width: `${(Math.max(part, 0) / (budget || 1)) * 100}%` });
  return (
    <Flex align="center" justify="end" gap={2} fontVariantNumeric="tabular-nums">
      {Boolean(budget) && (
        <Flex width={16} height={1.5} rounded="full" bg="bg.muted" overflow="hidden" _print={{ display: 'none' }}>
          <Box bg={left < 0 && !isIncome ? 'red.500' : 'brand.solid'} flexShrink={0} style={share(actual)} />
          <Box bg="gray.400" style={share(committed)} />
        </Flex>
      )}
      <Span minW="4em" whiteSpace="nowrap">
        {formatRatio(ratioOf(figures), 1)}
      </Span>
    </Flex>
  );
}

/** Income beyond its budget is no cause for alarm. */
const leftOf = (left: number, isIncome: boolean): ReactNode =>
  left < 0 ? (
    <Span whiteSpace="nowrap" color={isIncome ? undefined : 'fg.error'} fontWeight={isIncome ? undefined : 'medium'}>
      {isIncome ? '多收' : '超出'} <Money yuan={-left} />
    </Span>
  ) : isIncome && left > 0 ? (
    <Span whiteSpace="nowrap">
      还差 <Money yuan={left} />
    </Span>
  ) : (
    <Money yuan={left} />
  );

interface SectionProps {
  report: BudgetReport;
  section: BudgetSection;
  /** What a figure opens, by its column. */
  opens?: Partial<Record<Opened, (row: BudgetRow) => void>>;
}

export function SectionTable({ report, section, opens }: SectionProps): ReactNode {
  const [items, isIncome] = [report.items.filter((item) => item.section === section), section === 'Income'];
  const sum = (name: keyof BudgetFigures): number => sumOfYuan(items.map((item) => item[name] ?? 0));
  const totals = { budget: sum('budget'), actual: sum('actual'), committed: sum('committed'), left: sum('left') };
  const opening = (name: Opened, label: string): PlainColumn<BudgetRow> => ({
    label,
    alignEnd: true,
    total: <Money yuan={totals[name]} />,
    cell: (row) =>
      opens?.[name] && row[name] !== 0 ? (
        <Link asChild minH={6}>
          <button type="button" onClick={() => opens[name]?.(row)}>
            <Money yuan={row[name]} />
          </button>
        </Link>
      ) : (
        <Money yuan={row[name]} />
      ),
  });
  const againstBudget: PlainColumn<BudgetRow>[] = [
    {
      label: isIncome ? '差额' : '剩余',
      alignEnd: true,
      cell: ({ left }) => leftOf(left, isIncome),
      total: leftOf(totals.left, isIncome),
    },
    {
      label: isIncome ? '完成率' : '执行率',
      alignEnd: true,
      cell: ({ budget, actual, committed, left }) => <Progress {...{ budget, actual, committed, left, isIncome }} />,
      total: <Progress {...totals} isIncome={isIncome} />,
    },
  ];
  const planned: PlainColumn<BudgetRow> = {
    label: '预算',
    alignEnd: true,
    cell: ({ budget }) => (budget === null ? '没有安排' : <Money yuan={budget} />),
    total: <Money yuan={totals.budget} />,
  };
  return (
    <PlainTable
      label={budgetSections[section]}
      items={items}
      empty="没有预算，也没有发生。"
      columns={[
        { label: '预算项', cell: ({ name }) => name },
        ...(report.inForce ? [planned] : []),
        opening('actual', '实际'),
        ...(isIncome ? [] : [opening('committed', '占用')]),
        ...(report.inForce ? againstBudget : []),
      ]}
    />
  );
}

export const Totals = ({ spending }: BudgetReport): ReactNode => (
  <FigureStrip
    label="全年支出"
    figures={[
      ['支出预算', <Money key="allowed" yuan={spending.budget ?? 0} />],
      ['实际支出', <Money key="spent" yuan={spending.actual} />],
      ['占用', <Money key="held" yuan={spending.committed} />],
      ['剩余', leftOf(spending.left, false)],
    ]}
  />
);
