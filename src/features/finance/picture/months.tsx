import { Box, chakra, Flex, Span, Square, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Trend } from '@/domain/finance/trend';
import { lastDayOf } from '@/domain/values/dates';
import { formatRatio, formatYuan } from '@/domain/values/money';
import { ledgerLink } from '@/features/finance/paths';
import { ColumnChart } from '@/ui/charts';
import { Panel, TextLink } from '@/ui/page';
import { Money } from '@/ui/values';

const FLOWS = { income: { label: '收入', group: 'Income' }, spending: { label: '支出', group: 'Spending' } } as const;

export const FIGURES_TABLE = {
  width: 'full',
  '& :is(th, td)': { textAlign: 'end', fontWeight: 'normal', borderBottomWidth: 1, borderColor: 'border.muted' },
  '& th': { color: 'fg.muted' },
  '& tr > :first-child': { textAlign: 'start' },
  '& a': { minH: 6, minW: 6, justifyContent: 'end' },
};

const Key = ({ bg, year }: { bg: string; year: number }): ReactNode => (
  <Flex align="center" gap={1}>
    <Square size={2.5} rounded="xs" bg={bg} /> {year} 年
  </Flex>
);

interface MonthsProps {
  flow: keyof typeof FLOWS;
  year: number;
  /** Of the year so far. */
  total: number;
  trend: Trend;
  /** Paper has no pointer to ask a bar for its figure. */
  showsFigures: boolean;
}

export function Months({ flow, year, total, trend, showsFigures }: MonthsProps): ReactNode {
  const [{ label, group }, { samePeriod }] = [FLOWS[flow], trend];
  const toMonth = (of: number, no: number): string => {
    const month = `${of}-${String(no).padStart(2, '0')}`;
    return ledgerLink({ startDate: `${month}-01`, endDate: lastDayOf(month), group });
  };
  const months = trend.months.map((own, index) => ({
    no: index + 1,
    value: own[flow],
    compared: trend.lastYear[index]?.[flow] ?? 0,
  }));
  const before = samePeriod[flow];
  const cell = (yuan: number, to: string): ReactNode => (
    <td>
      {yuan === 0 ? (
        <Span color="fg.muted" lineHeight="24px">
          —
        </Span>
      ) : (
        <TextLink to={to} color="fg">
          <Money yuan={yuan} />
        </TextLink>
      )}
    </td>
  );
  const table = (
    <chakra.table aria-label={`各月${label}的数字`} css={FIGURES_TABLE} mt={2} fontSize="xs">
      <thead>
        <tr>
          <th>月份</th>
          <th>{year - 1} 年</th>
          <th>{year} 年</th>
        </tr>
      </thead>
      <tbody>
        {months.map(({ no, value, compared }) => (
          <tr key={no}>
            <th scope="row">{no} 月</th>
            {cell(compared, toMonth(year - 1, no))}
            {cell(value, toMonth(year, no))}
          </tr>
        ))}
      </tbody>
    </chakra.table>
  );
  const keys = (
    <Flex gap={3} fontSize="xs" color="fg.muted">
      <Key bg="gray.400" year={year - 1} />
      <Key bg="brand.solid" year={year} />
    </Flex>
  );
  return (
    <Panel title={`各月${label}`} actions={keys}>
      <Text color="fg.muted" mt={-2} mb={3}>
        {before === 0 ? (
          `上年同期的账上没有${label}`
        ) : (
          <>
            上年同期{' '}
            <TextLink
              to={ledgerLink({ startDate: `${year - 1}-01-01`, endDate: samePeriod.endDate, group })}
              variant="underline"
            >
              <Money yuan={before} />
            </TextLink>
            {before > 0 &&
              total !== before &&
              `，同比${total > before ? '增加' : '减少'} ${formatRatio(Math.abs(total / before - 1), 1)}`}
          </>
        )}
      </Text>
      <ColumnChart
        label={`各月${label}`}
        columns={months.map(({ no, value, compared }) => ({
          label: `${no}月`,
          value,
          compared,
          text: `${no}月${label} ${formatYuan(value)}，上年同月 ${formatYuan(compared)}`,
          to: toMonth(year, no),
        }))}
      />
      {showsFigures ? (
        table
      ) : (
        <Box as="details" mt={2}>
          <Box as="summary" cursor="pointer" color="fg.muted" fontSize="xs" py={1}>
            各月的数字
          </Box>
          {table}
        </Box>
      )}
    </Panel>
  );
}
