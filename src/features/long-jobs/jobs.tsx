import { Badge, Flex, Progress, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import { JOBS_KEPT, longJobCalls, longJobStates, type LongJob, type LongJobState } from '@/domain/long-jobs/long-job';
import { longJobLife } from '@/machines/long-job/long-job';
import { RequestButton } from '@/ui/commands';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty, Loaded, Notice } from '@/ui/states';
import { FromNow } from '@/ui/values';

const POLL_MS = 1000;

const LOOKS: Record<LongJobState, [colour: string, explanation?: string]> = {
  Running: ['blue'],
  Done: ['green'],
  Refused: ['red'],
  Interrupted: ['orange', '服务器中途停止了。这项工作没有留下任何改动，请再做一次。'],
  Discarded: ['gray', '此后有人的个人信息被抹除，所以导出的文件不再保留。需要的话请重新导出。'],
};

const reveal = (line: HTMLElement | null): void => line?.scrollIntoView({ block: 'center' });

function HowFar({ progress }: Pick<LongJob, 'progress'>): ReactNode {
  const percent = progress && Math.floor((progress.done * 100) / Math.max(progress.total, 1));
  return (
    <Progress.Root value={percent} size="sm">
      <Progress.Label color="fg.muted" fontWeight="normal" mb={1}>
        {progress ? `正在${progress.step} ${percent}%` : '正在准备'}
      </Progress.Label>
      <Progress.Track>
        <Progress.Range />
      </Progress.Track>
    </Progress.Root>
  );
}

function Line({ job, isLinked }: { job: LongJob; isLinked: boolean }): ReactNode {
  const { id, title, state, progress, startTime, message, link, fileName } = job;
  const [colour, explanation] = LOOKS[state];
  return (
    <Flex
      as="li"
      ref={isLinked ? reveal : undefined}
      aria-current={isLinked || undefined}
      bg={isLinked ? 'brand.subtle' : undefined}
      gap={3}
      p={4}
      wrap="wrap"
      align="center"
      borderColor="border.muted"
      _notLast={{ borderBottomWidth: 1 }}
    >
      <Stack gap={1} flex="1 1 16rem" minW={0} overflowWrap="anywhere">
        <Flex gap={2} align="center" wrap="wrap">
          <Text fontWeight="semibold">{title}</Text>
          <Badge colorPalette={colour}>{longJobStates[state]}</Badge>
          <Text color="fg.muted" fontSize="xs">
            <FromNow time={startTime} />
          </Text>
        </Flex>
        {state === 'Running' ? (
          <HowFar progress={progress} />
        ) : (
          <Text color="fg.muted">{message ?? fileName ?? explanation}</Text>
        )}
      </Stack>
      {longJobLife.can(job, 'Delete') && (
        <Flex gap={2}>
          {fileName && (
            <RequestButton size="xs" request={() => download(longJobCalls.download, { id })}>
              下载
            </RequestButton>
          )}
          {link && (
            <LinkButton quiet size="xs" to={link}>
              查看结果
            </LinkButton>
          )}
          <RequestButton size="xs" variant="ghost" request={() => request(longJobCalls.delete, { id })}>
            {longJobLife.verbOf('Delete')}
          </RequestButton>
        </Flex>
      )}
    </Flex>
  );
}

export function JobsPage(): ReactNode {
  const jobs = useQuery({
    ...query(longJobCalls.getAll, {}, { quiet: true }),
    refetchInterval: ({ state }) => state.data?.items.some((job) => job.state === 'Running') === true && POLL_MS,
  });
  // The notice of a failure names its job, and outlasts it.
  const linkedId = useSearchParams()[0].get('job');
  const isGone = linkedId !== null && jobs.data?.items.every(({ id }) => id !== linkedId);
  return (
    <Page
      narrow
      description={`耗时的工作开始之后，关闭页面也会做完。这里保留一天内的最近 ${JOBS_KEPT} 项，只有您自己能看到。`}
    >
      {isGone && <Notice status="info">通知里说的那项任务已经过期或被移除。如果还没有重做，请再做一次。</Notice>}
      <Panel p={0} overflow="hidden">
        <Loaded query={jobs}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={ListChecks} title="没有后台任务" hint="大批量的导入、审批、对账、导出和备份会列在这里。" />
            ) : (
              <ul aria-label="后台任务">
                {items.map((job) => (
                  <Line key={job.id} job={job} isLinked={job.id === linkedId} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
