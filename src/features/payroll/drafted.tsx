import { Badge, Text } from '@chakra-ui/react';
import { use, type ReactNode } from 'react';
import { expense } from '@/domain/finance/expense';
import { progresses, type DraftedExpense, type Progress } from '@/domain/payroll/drafted';
import type { Declaration } from '@/domain/records/declaration';
import { pathTo, RecordViews } from '@/ui/feature';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel, TextLink } from '@/ui/page';
import { useShown } from '@/ui/record/use-record';
import { Money, PhaseBadge } from '@/ui/values';
import { useMay } from '@/ui/viewer';

const COLOURS: Record<Progress, string> = {
  Waiting: 'gray',
  Reviewing: 'blue',
  Approved: 'orange',
  Paid: 'green',
  Stopped: 'red',
};

export const PROGRESS = {
  id: 'progress',
  label: '进展',
  width: 120,
  cell: ({ progress }: { progress: Progress | null }): ReactNode =>
    progress && <Badge colorPalette={COLOURS[progress]}>{progresses[progress]}</Badge>,
};

/** The expenses that the shown record drafted. */
export function DraftedExpenses({ of: record }: { of: Declaration }): ReactNode {
  const { dto } = useShown(record);
  const items = dto.expenses as DraftedExpense[];
  const view = use(RecordViews).find((candidate) => candidate.record.name === expense.name);
  const detail = useMay(expense)('List') && view?.paths.detail;
  return (
    <Panel title="支出" actions={PROGRESS.cell({ progress: dto.progress as Progress })}>
      {items.length === 0 ? (
        <Text color="fg.muted">由它生成的支出已被删除或作废。如仍需支付，请删除后重新填写。</Text>
      ) : (
        <PlainTable
          label="支出"
          items={items}
          columns={[
            {
              label: '编号',
              cell: ({ id, code }) => (detail ? <TextLink to={pathTo(detail, id)}>{code}</TextLink> : code),
            },
            { label: '项目', cell: ({ projectName }) => projectName },
            { label: '状态', cell: ({ auditPhase }) => <PhaseBadge phase={auditPhase} /> },
            { label: '付款日', cell: ({ payDate }) => payDate },
            { label: '金额', alignEnd: true, cell: ({ totalMoney }) => <Money yuan={totalMoney} /> },
          ]}
        />
      )}
    </Panel>
  );
}
