import { useQueries } from '@tanstack/react-query';
import { use, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { auditPhases } from '@/domain/approval/enums';
import { transfer } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import { otherIncome } from '@/domain/finance/other-income';
import { refund } from '@/domain/finance/refund';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { addDays } from '@/domain/values/dates';
import { RecordViews } from '@/ui/feature';
import { TextLink } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

/** The types whose approval books them on their own date, with the filter that ends a range of it. */
const BOOKED: [Declaration, until: string][] = [
  [donation, 'incomeDateEnd'],
  [otherIncome, 'incomeDateEnd'],
  [refund, 'endDate'],
  [transfer, 'endDate'],
  [inventoryIn, 'endDate'],
  [inventoryOut, 'endDate'],
];
const OPEN = ['Reviewing', 'Blocked', 'Returned', 'Draft'] as const;

const lastDayOf = (month: string): string => addDays(`${addDays(`${month}-01`, 31).slice(0, 7)}-01`, -1);

/** The records that closing through this month would keep from being approved. */
export function Unfinished({ month }: { month?: string }): ReactNode {
  const [views, { permissions }] = [use(RecordViews), useViewer()];
  const types = month ? BOOKED.filter(([record]) => permissions.includes(record.permission)) : [];
  const filterOf = (until: string): Record<string, string> => ({ [until]: lastDayOf(month ?? '') });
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
          <TextLink key={to} to={to} display="block" width="fit-content" py={0.5} color="inherit" variant="underline">
            {text}
          </TextLink>
        ))}
      </Notice>
    )
  );
}
