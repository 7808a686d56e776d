import { useQueries, useQuery } from '@tanstack/react-query';
import { use, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { transfer } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { manualVoucher, release } from '@/domain/finance/manual-voucher';
import { otherIncome } from '@/domain/finance/other-income';
import { refund } from '@/domain/finance/refund';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { lastDayOf } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { RecordViews } from '@/ui/feature';
import { TextLink } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useMay, useViewer } from '@/ui/viewer';

/** The types whose approval books them on their own date, with the filter that ends a range of it. */
const BOOKED: [Declaration, until: string][] = [
  [donation, 'incomeDateEnd'],
  [otherIncome, 'incomeDateEnd'],
  [refund, 'endDate'],
  [transfer, 'endDate'],
  [manualVoucher, 'endDate'],
  [release, 'endDate'],
  [inventoryIn, 'endDate'],
  [inventoryOut, 'endDate'],
];
const LINE = { display: 'block', width: 'fit-content', py: 0.5, color: 'inherit', variant: 'underline' } as const;
const OPEN = ['Reviewing', 'Blocked', 'Returned', 'Draft'] as const;

function Unapproved({ month }: { month: string }): ReactNode {
  const [views, { permissions }] = [use(RecordViews), useViewer()];
  const types = BOOKED.filter(([record]) => permissions.includes(record.permission));
  const filterOf = (until: string): Record<string, string> => ({ [until]: lastDayOf(month) });
  const summaries = useQueries({
    queries: types.map(([record, until]) => query(callsOf(record).getSummary, filterOf(until), { quiet: true })),
  });
  const found = types.flatMap(([record, until], index) =>
    OPEN.flatMap((auditPhase) => {
      const count = summaries[index]?.data?.counts[auditPhase];
      const list = views.find((view) => view.record === record)?.paths.list;
      const to = `${list}?${new URLSearchParams({ ...filterOf(until), auditPhase }).toString()}`;
      return count ? [{ to, text: `${record.label}：${auditPhases[auditPhase]} ${count} 条` }] : [];
    }),
  );
  return (
    found.length > 0 && (
      <Notice status="warning">
        这些记录的日期在结账范围内，还没有通过。结账后，它们要改日期或反结账才能入账：
        {found.map(({ to, text }) => (
          <TextLink key={to} to={to} {...LINE}>
            {text}
          </TextLink>
        ))}
      </Notice>
    )
  );
}

function Unpaid({ month }: { month: string }): ReactNode {
  const filter = { auditPhase: 'Approved', isPaid: false, dueDateEnd: lastDayOf(month) } as const;
  const summary = useQuery({
    ...query(callsOf(expense).getSummary, filter, { quiet: true }),
    enabled: useMay(expense)('List'),
  }).data;
  const count = summary?.counts.Approved;
  return (
    count && (
      <Notice status="warning">
        这些支出已经通过、已到应付日期，还没有登记付款。钱如果已经在这些月份付出，请先登记：
        <TextLink
          to={`${pathsOf(expense).list}?${new URLSearchParams({ ...filter, isPaid: 'false' }).toString()}`}
          {...LINE}
        >
          支出：待付款 {count} 条，共 {formatYuan(summary.totalMoney ?? 0)}
        </TextLink>
      </Notice>
    )
  );
}

/** What closing through this month would keep from being booked in it. */
export const Unfinished = ({ month }: { month?: string }): ReactNode =>
  month && (
    <>
      <Unapproved month={month} />
      <Unpaid month={month} />
    </>
  );
