import { Flex, Span } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { formatFen } from '@/domain/values/money';
import { Fact } from '@/ui/record/facts';
import { RecordLink } from '@/ui/record/linked';
import { Money, PhaseBadge } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { useRefunded } from './refunded';

/** Without it, a payment that bounced and was made again would read as paid twice. */
function CameBack({ id, projectId }: { id: string; projectId: string | null }): ReactNode {
  const fen = useRefunded(projectId)?.(id);
  return fen ? <Span color="fg.muted">已退款 {formatFen(fen)}</Span> : null;
}

/** The records of another type that name the one on show, as one of its facts. */
export function Related({ record, filter }: { record: Declaration; filter: Record<string, string> }): ReactNode {
  const items = useQuery({
    ...query(callsOf(record).getAll, { ...filter, maxResultCount: 100 }, { quiet: true }),
    enabled: useMay(record)('List'),
  }).data?.items;
  return (
    Boolean(items?.length) && (
      <Fact wide label={record.label}>
        {items?.map((item) => (
          <Flex key={item.id} columnGap={3} wrap="wrap" align="center" py={1}>
            <RecordLink service={record.service} id={String(item.id)}>
              {item.code}
            </RecordLink>
            <Money yuan={Number(item[record.amount ?? ''])} />
            <PhaseBadge phase={item.auditPhase ?? 'Draft'} />
            {record === expense && <CameBack id={String(item.id)} projectId={item.projectId as string | null} />}
          </Flex>
        ))}
      </Fact>
    )
  );
}
