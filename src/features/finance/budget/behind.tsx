import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { budgetCalls, holdStates, type BudgetRow } from '@/domain/finance/budget-calls';
import { VoucherLink } from '@/features/finance/accounting/parts';
import { ON_HOLDING } from '@/features/finance/books/holding';
import { PagedTable, usePages } from '@/ui/list/paged-table';
import { RecordLink } from '@/ui/record/linked';
import { Money } from '@/ui/values';

// The rows behind a figure of budget against actual.

interface BehindProps {
  year: number;
  row: BudgetRow;
}

export function LinesBehind({ year, row }: BehindProps): ReactNode {
  const [pages, paging] = usePages();
  const lines = useQuery({
    ...query(budgetCalls.getLines, { year, row: row.id, ...paging }, ON_HOLDING),
    placeholderData: keepPreviousData,
  });
  const sign = row.section === 'Income' ? -1 : 1;
  return (
    <PagedTable
      label="凭证"
      query={lines}
      pages={pages}
      empty="没有凭证。"
      columns={[
        { label: '凭证', cell: ({ voucherId, date, no }) => <VoucherLink id={voucherId} date={date} no={no} /> },
        { label: '摘要', cell: ({ summary, counterparty }) => [summary, counterparty].filter(Boolean).join(' · ') },
        {
          label: '资金与项目',
          cell: ({ fundName, projectName }) => [fundName, projectName].filter(Boolean).join(' · '),
        },
        {
          label: '金额',
          alignEnd: true,
          cell: ({ debit, credit }) => <Money yuan={sign * ((debit ?? 0) - (credit ?? 0))} />,
          total: <Money yuan={row.actual} />,
        },
      ]}
    />
  );
}

export function HoldsBehind({ year, row }: BehindProps): ReactNode {
  const [pages, paging] = usePages();
  const holds = useQuery({
    ...query(budgetCalls.getHolds, { year, row: row.id, ...paging }, ON_HOLDING),
    placeholderData: keepPreviousData,
  });
  return (
    <PagedTable
      label="占用预算的单据"
      query={holds}
      pages={pages}
      empty="没有单据占用这一项。"
      columns={[
        {
          label: '单据',
          cell: ({ service, id, title }) => (
            <RecordLink service={service} id={id}>
              {title}
            </RecordLink>
          ),
        },
        { label: '状态', cell: ({ state }) => holdStates[state] },
        {
          label: '金额',
          alignEnd: true,
          cell: ({ money }) => <Money yuan={money} />,
          total: <Money yuan={row.committed} />,
        },
      ]}
    />
  );
}
