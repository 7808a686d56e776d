import { Badge, Span, type SpanProps } from '@chakra-ui/react';
import dayjs, { extend } from 'dayjs';
import chinese from 'dayjs/locale/zh-cn';
import relativeTime from 'dayjs/plugin/relativeTime';
import type { ReactNode } from 'react';
import { auditPhases, type AuditPhase } from '@/domain/terms/approval';
import { chinaTime } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';

extend(relativeTime);

const PHASE_COLOURS: Record<AuditPhase, string> = {
  Draft: 'gray',
  Reviewing: 'blue',
  Blocked: 'purple',
  Returned: 'orange',
  Approved: 'green',
  Rejected: 'red',
  Voided: 'gray',
};

export function PhaseBadge({ phase }: { phase: AuditPhase }): ReactNode {
  return (
    <Badge colorPalette={PHASE_COLOURS[phase]} variant={phase === 'Voided' ? 'outline' : 'subtle'}>
      {auditPhases[phase]}
    </Badge>
  );
}

export function Money({ yuan, ...props }: SpanProps & { yuan: number }): ReactNode {
  return (
    <Span fontVariantNumeric="tabular-nums" whiteSpace="nowrap" {...props}>
      {formatYuan(yuan)}
    </Span>
  );
}

export function FromNow({ time }: { time: string }): ReactNode {
  const isJustNow = dayjs().diff(time, 'second') < 45;
  return (
    <time dateTime={time} title={chinaTime(time)}>
      {isJustNow ? '刚刚' : dayjs(time).locale(chinese).fromNow()}
    </time>
  );
}

export const Blank = (): ReactNode => <Span color="fg.subtle">—</Span>;
