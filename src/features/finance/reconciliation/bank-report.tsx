import { Button, Flex, Heading, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import {
  expenseColumns,
  incomeColumns,
  reconciliationCalls,
  type BankReport as Report,
  type BankReportQuery,
} from '@/domain/finance/reconciliation';
import { lastDayOf } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import type { OutputOf } from '@/domain/wire/call';
import { EntryTable } from '@/features/finance/books/ledger';
import { ledgerLink } from '@/features/finance/paths';
import { FigureStrip } from '@/ui/figure';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import type { UrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Panel, TextLink } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { Loaded } from '@/ui/states';
import { Blank, Money } from '@/ui/values';
import { FigureButton, WITH_THE_BOOKS, type Account } from './parts';

const NAMES: Record<'income' | 'expense', Record<string, string>> = { income: incomeColumns, expense: expenseColumns };
const ROWS = 'report-rows';

type Unpaid = OutputOf<typeof reconciliationCalls.getExpenseReport>['unpaid'];
type Month = Report['total'] & { id: string; label: string; closing: number; lastDay: string };

interface MonthsProps {
  names: Record<string, string>;
  report: Report;
  onOpen: (month: string, column: string) => void;
  /** The link to the entries that make the balance of a day. */
  balanceLink: (endDate: string) => string;
}

function Months({ names, report, onOpen, balanceLink }: MonthsProps): ReactNode {
  const { year, months, total, closing } = report;
  const cell = (row: Month, column: string): ReactNode => {
    const { count, money } = row.columns[column] ?? row;
    return count === 0 ? (
      <Blank />
    ) : (
      <Span whiteSpace="nowrap">
        <Span color="fg.muted" fontSize="xs" me={2}>
          {count} 笔
        </Span>
        <FigureButton
          yuan={money}
          label={row.label + (names[column] ?? '合计')}
          onClick={() => onOpen(row.id, column)}
        />
      </Span>
    );
  };
  const used = Object.keys(names).filter((name, index) => index === 0 || total.columns[name]?.count);
  const columns: PlainColumn<Month>[] = [
    {
      label: '月份',
      cell: ({ id, label }) => (
        <Span fontWeight={id ? undefined : 'semibold'} whiteSpace="nowrap">
          {label}
        </Span>
      ),
    },
    ...[...used, ''].map((name) => ({
      label: names[name] ?? '合计',
      alignEnd: true,
      cell: (row: Month) => cell(row, name),
    })),
    {
      label: '月末余额',
      alignEnd: true,
      cell: (row) => (
        <TextLink to={balanceLink(row.lastDay)} minH={6}>
          <Money yuan={row.closing} />
        </TextLink>
      ),
    },
  ];
  const rows = months.map(({ month, ...figures }): Month =>
    Object.assign(figures, {
      id: String(month),
      label: `${month} 月`,
      lastDay: lastDayOf(`${year}-${String(month).padStart(2, '0')}`),
    }),
  );
  return (
    <PlainTable
      label="各月"
      columns={columns}
      items={[...rows, { ...total, id: '', label: '全年', closing, lastDay: `${year}-12-31` }]}
    />
  );
}

const UNPAID_COLUMNS: PlainColumn<Unpaid['items'][number]>[] = [
  { label: '收款方', cell: ({ payeeName }) => payeeName },
  {
    label: '编号',
    cell: (row) => (
      <RecordLink service={expense.service} id={row.id}>
        {row.code}
      </RecordLink>
    ),
  },
  { label: '应付日期', cell: ({ dueDate }) => dueDate },
  { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
];

/** One of the two reports: a year by month and class, and the rows of whichever figure was opened. */
export function BankReport({
  side,
  account,
  state,
}: {
  side: 'income' | 'expense';
  account?: Account;
  state: UrlState;
}): ReactNode {
  const { params, set, page, pageSize } = state;
  const year = useYear(state);
  const month = /^([1-9]|1[0-2])$/.test(params.month ?? '') ? Number(params.month) : undefined;
  const names = NAMES[side];
  const column = Object.keys(names).find((name) => name === params.column) as BankReportQuery['column'];
  const input = {
    year,
    month,
    column,
    bankAccount: account?.accountNo,
    skipCount: (page - 1) * pageSize,
    maxResultCount: pageSize,
  };
  const call = side === 'income' ? reconciliationCalls.getIncomeReport : reconciliationCalls.getExpenseReport;
  const asking = query(call, input, { alsoOn: [...WITH_THE_BOOKS.alsoOn, expense.service] });
  const reading = useQuery({ ...asking, placeholderData: keepPreviousData });
  const entries = useQuery({ ...asking, placeholderData: keepPreviousData, select: ({ rows }) => rows });
  const balanceLink = (endDate: string): string =>
    ledgerLink({ ...(account ? { accountId: account.id } : { place: 'Account' }), endDate });
  function open(chosenMonth: string, chosenColumn: string, view: string = side): void {
    set({ view, month: chosenMonth, column: chosenColumn });
    document.getElementById(ROWS)?.scrollIntoView();
  }
  const word = side === 'income' ? '收入' : '支出';

  return (
    <Loaded query={reading}>
      {(report: Report & { unpaid?: Unpaid }) => (
        <>
          <Panel title={`银行${word}报表`} actions={<YearSelect state={state} />}>
            <FigureStrip
              label="全年"
              figures={[
                [
                  '期初余额',
                  <TextLink
                    key="opening"
                    to={balanceLink(
                      `${year - (report.broughtIn === 0 ? 1 : 0)}-${report.broughtIn === 0 ? '12-31' : '01-01'}`,
                    )}
                  >
                    {formatYuan(report.opening)}
                  </TextLink>,
                ],
                [
                  '加：收入',
                  <FigureButton key="in" yuan={report.in} label="全年收入" onClick={() => open('', '', 'income')} />,
                ],
                [
                  '减：支出',
                  <FigureButton key="out" yuan={report.out} label="全年支出" onClick={() => open('', '', 'expense')} />,
                ],
                [
                  '期末余额',
                  <TextLink key="closing" to={balanceLink(`${year}-12-31`)}>
                    {formatYuan(report.closing)}
                  </TextLink>,
                ],
              ]}
            />
            <Text color="fg.muted" fontSize="xs" my={3}>
              只含已入账的款项，不含物资和现金。{side === 'expense' && '支出按实际付款日统计。'}
              {report.broughtIn !== 0 && `期初余额中有 ${formatYuan(report.broughtIn)} 是在这一年登记的账户期初。`}
            </Text>
            <Months names={names} report={report} onOpen={open} balanceLink={balanceLink} />
          </Panel>
          {Boolean(report.unpaid?.count) && (
            <Panel
              title={`已通过、还没有付款的支出：${report.unpaid?.count} 笔，${formatYuan(report.unpaid?.money ?? 0)}`}
            >
              <PlainTable label="还没有付款的支出" columns={UNPAID_COLUMNS} items={report.unpaid?.items ?? []} />
            </Panel>
          )}
          <Flex id={ROWS} scrollMarginTop={20} align="center" justify="space-between" minH={8} mt={2}>
            <Heading as="h2" size="md">
              {month ? `${month} 月` : '全年'}
              {names[column ?? ''] ?? word}明细
            </Heading>
            {(month ?? column) && (
              <Button variant="ghost" size="xs" onClick={() => set({ month: '', column: '' })}>
                看全年的
              </Button>
            )}
          </Flex>
          <EntryTable page={entries} state={state} />
        </>
      )}
    </Loaded>
  );
}
