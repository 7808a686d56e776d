import { IconButton, Spinner } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { LONG_JOBS_PATH, longJobCalls } from '@/domain/long-jobs/long-job';

/** There only for someone who has had long work done in the last day. */
export function JobsButton(): ReactNode {
  const jobs = useQuery(query(longJobCalls.getAll, {}, { quiet: true })).data?.items ?? [];
  const running = jobs.filter(({ state }) => state === 'Running').length;
  if (jobs.length === 0) return null;
  const label = running > 0 ? `后台任务，${running} 项进行中` : '后台任务';
  return (
    <IconButton asChild variant="ghost" colorPalette="gray" aria-label={label} title={label}>
      <Link to={LONG_JOBS_PATH}>{running > 0 ? <Spinner size="sm" /> : <ListChecks />}</Link>
    </IconButton>
  );
}
