import { Box, Flex, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { booksCalls, sidesOf, type LinePage, type LineQuery, type Period, type TrialRow } from '@/domain/finance/books';
import { subjectLabel, SUBJECTS } from '@/domain/finance/chart';
import { sumOfYuan } from '@/domain/values/money';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { linesLink } from '@/features/finance/paths';
import { Select } from '@/ui/controls/controls';
import { Pager } from '@/ui/list/pager';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import type { UrlState } from '@/ui/list/use-list';
import { Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { amountOf, balanceOf, VoucherLink } from './parts';

const NOTHING = <Empty title="这段时间没有凭证" hint="单据通过审批、支出登记付款之后，凭证会自动生成。" />;
const CHART = Object.fromEntries(SUBJECTS.map((subject) => [subject, subjectLabel(subject)]));

type Row = TrialRow & { id: string; period: Period };

const SUBJECT: PlainColumn<Row> = {
  label: '科目',
  cell: ({ code, period }) => <TextLink to={linesLink({ ...period, subjects: [code] })}>{subjectLabel(code)}</TextLink>,
};

/** A trial balance shows that its sides agree by adding up each. */
function bothSides(balances: number[]): ReactNode {
  const [debit, credit] = [
    sumOfYuan(balances.filter((yuan) => yuan > 0)),
    sumOfYuan(balances.filter((yuan) => yuan < 0)),
  ];
  if (debit === 0 && credit === 0) return balanceOf(0);
  return (
    <div>
      <div>{balanceOf(debit)}</div>
      <div>{balanceOf(credit)}</div>
    </div>
  );
}

function figures(part: 'Moves' | 'Book', totalled?: Row[]): PlainColumn<Row>[] {
  const link = ({ code, period }: Row, label: string, lines: LineQuery): string =>
    linesLink({ ...period, subjects: [code], ...lines }, `${subjectLabel(code)}（${label}）`);
  const balance = (name: 'opening' | 'closing', label: string, own: LineQuery['part']): PlainColumn<Row> => ({
    label,
    alignEnd: true,
    cell: (row) => balanceOf(row[name], part === 'Moves' ? link(row, label, { part: own }) : undefined),
    total: totalled && bothSides(totalled.map((row) => row[name])),
  });
  const moves = (name: 'debit' | 'credit', label: string): PlainColumn<Row> => ({
    label,
    alignEnd: true,
    cell: (row) => amountOf(row[name], link(row, label, { part, isDebit: name === 'debit' })),
    total: totalled && amountOf(sumOfYuan(totalled.map((row) => row[name]))),
  });
  return [
    balance('opening', '期初余额', 'Opening'),
    moves('debit', '借方发生额'),
    moves('credit', '贷方发生额'),
    balance('closing', '期末余额', 'Balance'),
  ];
}

export function TrialBalance({ period }: { period: Period }): ReactNode {
  return (
    <Panel>
      <Loaded query={useQuery(query(booksCalls.getTrialBalance, period, ON_POSTING))}>
        {({ items }) => {
          const rows = items.map((row) => Object.assign({ id: row.code, period }, row));
          return (
            <PlainTable
              label="科目余额表"
              items={rows}
              empty={NOTHING}
              columns={[SUBJECT, ...figures('Moves', rows)]}
            />
          );
        }}
      </Loaded>
    </Panel>
  );
}

export function GeneralLedger({ period }: { period: Period }): ReactNode {
  return (
    <Panel>
      <Loaded query={useQuery(query(booksCalls.getGeneralLedger, period, ON_POSTING))}>
        {({ items }) => (
          <PlainTable<Row>
            label="总账"
            empty={NOTHING}
            items={items.map((row) =>
              Object.assign({ id: `${row.code} ${row.month}`, period: { ...period, month: row.month } }, row),
            )}
            columns={[SUBJECT, { label: '月份', cell: (row) => `${row.period.month} 月` }, ...figures('Book')]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function LineTable({ page, lines, isBook }: { page: LinePage; lines: LineQuery; isBook: boolean }): ReactNode {
  const [debitLabel, creditLabel] = sidesOf(lines);
  type Line = LinePage['items'][number];
  const balance: PlainColumn<Line> = {
    label: '余额',
    alignEnd: true,
    cell: (line) => balanceOf(line.balance),
    total: balanceOf(sumOfYuan([page.opening, page.debit, -page.credit])),
  };
  return (
    <PlainTable<Line>
      label="明细账"
      items={page.items}
      empty={NOTHING}
      columns={[
        { label: '凭证', cell: ({ voucherId, date, no }) => <VoucherLink id={voucherId} date={date} no={no} /> },
        { label: '摘要', cell: ({ summary, counterparty }) => [summary, counterparty].filter(Boolean).join(' · ') },
        ...(isBook ? [] : [{ label: '科目', cell: ({ subject }: Line) => subjectLabel(subject) }]),
        {
          label: '账户、资金与项目',
          cell: (line) => [line.accountName, line.fundName, line.projectName].filter(Boolean).join(' · '),
        },
        { label: debitLabel, alignEnd: true, cell: ({ debit }) => amountOf(debit), total: amountOf(page.debit) },
        { label: creditLabel, alignEnd: true, cell: ({ credit }) => amountOf(credit), total: amountOf(page.credit) },
        ...(lines.flows ? [] : [balance]),
      ]}
    />
  );
}

/** A subject's 明细账, or the lines behind a figure. */
export function Lines({ state, lines }: { state: UrlState; lines: LineQuery }): ReactNode {
  const { page, pageSize, params } = state;
  const found = useQuery({
    ...query(booksCalls.getLines, { ...lines, skipCount: (page - 1) * pageSize, maxResultCount: pageSize }, ON_POSTING),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel p={0}>
      <Flex gap={3} p={4} align="center" justify="space-between" wrap="wrap">
        {params.figure ? (
          <>
            <Text fontWeight="semibold">{params.figure}</Text>
            {found.data && found.data.opening !== 0 && (
              <Text>
                {lines.part === 'Book' ? '期初余额' : '委托范围以外的年度结转'}　{balanceOf(found.data.opening)}
              </Text>
            )}
          </>
        ) : (
          <>
            <Select
              aria-label="科目"
              width="60"
              choices={CHART}
              value={lines.subjects?.[0] ?? ''}
              onChange={(subjects) => state.set({ subjects })}
            />
            {found.data && <Text>期初余额　{balanceOf(found.data.opening)}</Text>}
          </>
        )}
      </Flex>
      <Loaded query={found}>
        {(data) => (
          <>
            <Box px={4}>
              <LineTable page={data} lines={lines} isBook={!params.figure} />
            </Box>
            <Pager state={state} total={data.totalCount} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
