import { IconButton, Spinner } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ListChecks, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { LONG_JOBS_PATH, longJobCalls } from '@/domain/long-jobs/long-job';

/** There only for someone who has had long work done in the last day. */
export function JobsButton(): ReactNode {
  const jobs = useQuery(query(longJobCalls.getAll, {}, { quiet: true })).data?.items ?? [];
  const running = jobs.filter(({ state }) => state === 'Running').length;
  if (jobs.length === 0) return null;
  // Newest first, so a failure no longer counts once the same work has been tried again.
  const latest = jobs.filter((job) => jobs.find(({ title }) => title === job.title) === job);
  const failed = latest.filter(({ state }) => state === 'Refused' || state === 'Interrupted').length;
  const news = [running > 0 && `${running} 项进行中`, failed > 0 && `${failed} 项没有完成`];
  const label = ['后台任务', ...news.filter(Boolean)].join('，');
  const icon = failed > 0 ? <TriangleAlert /> : <ListChecks />;
  return (
    <IconButton asChild variant="ghost" colorPalette={failed > 0 ? 'red' : 'gray'} aria-label={label} title={label}>
      <Link to={LONG_JOBS_PATH}>{running > 0 ? <Spinner size="sm" /> : icon}</Link>
    </IconButton>
  );
}
