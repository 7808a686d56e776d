import { Link } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { CallSummary } from '@/domain/calls/notice';
import { chinaTime } from '@/domain/values/dates';

/** To the minute, in Beijing time wherever the reader is. */
export const timeOf = (instant: string | null): string => (instant ? chinaTime(instant).slice(0, 16) : '');

/** In a tab of its own, so that a form stays open. */
export const NoticeLink = ({ call }: { call: CallSummary }): ReactNode => (
  <Link href={call.url} target="_blank" rel="noreferrer" display="inline" variant="underline">
    {call.displayName}
  </Link>
);
