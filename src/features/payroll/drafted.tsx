import { Badge, Flex, Text } from '@chakra-ui/react';
import { use, type ReactNode } from 'react';
import { expense } from '@/domain/finance/expense';
import { progresses, type DraftedExpense, type Progress } from '@/domain/payroll/drafted';
import type { Declaration } from '@/domain/records/declaration';
import { pathTo, RecordViews } from '@/ui/feature';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel, TextLink } from '@/ui/page';
import { DraftAgainButton } from '@/ui/record/draft-again';
import { useShown } from '@/ui/use-record';
import { Money, PhaseBadge } from '@/ui/values';
import { useMay } from '@/ui/viewer';

const COLOURS: Record<Progress, string> = {
  Waiting: 'gray',
  Reviewing: 'blue',
  Approved: 'orange',
  PartlyPaid: 'orange',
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
  const may = useMay(expense);
  const detail = may('List') && view?.paths.detail;
  return (
    <Panel title="支出" actions={PROGRESS.cell({ progress: dto.progress as Progress })}>
      {dto.hasUnpaidPart === true && (
        <Flex align="center" justify="space-between" gap={3} wrap="wrap" mb={items.length > 0 ? 4 : 0}>
          <Text color="fg.muted">
            已付 <Money yuan={Number(dto.paidMoney)} />
            。被拒绝、作废或全额退回的支出，财务可以重新生成；付少了的，在那笔支出上申请变更。
          </Text>
          {may('Create') && <DraftAgainButton shownOn={record} sourceFormId={String(dto.id)} />}
        </Flex>
      )}
      {items.length > 0 && (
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
            { label: '付款日', cell: ({ payDate, isRefunded }) => (isRefunded ? `${payDate}（已退回）` : payDate) },
            { label: '金额', alignEnd: true, cell: ({ totalMoney }) => <Money yuan={totalMoney} /> },
          ]}
        />
      )}
    </Panel>
  );
}
