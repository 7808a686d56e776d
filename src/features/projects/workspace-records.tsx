import { Box, Flex, Heading, Link, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { urlOf } from '@/api/client';
import { query } from '@/api/queries';
import type { Workspace } from '@/domain/projects/calls';
import { twinCalls, type FileQuery, type ProjectFile } from '@/domain/projects/stage-calls';
import type { Stage } from '@/domain/projects/enums';
import { chinaDate, monthLabel } from '@/domain/values/dates';
import { AttachmentList } from '@/ui/controls/attachments';
import { Select } from '@/ui/controls/controls';
import { pathTo, RecordViews } from '@/ui/feature';
import { TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { PhaseBadge } from '@/ui/values';

export function Timeline({ timeline }: Workspace): ReactNode {
  const views = use(RecordViews);
  return (
    <Box as="ol" aria-label="全部记录">
      {timeline.map(({ service, id, label, title, code, auditPhase, time }) => (
        <Flex
          as="li"
          key={id}
          gap={4}
          align="center"
          py={2.5}
          borderBottomWidth={1}
          borderColor="border.muted"
          _last={{ borderBottomWidth: 0 }}
        >
          <Span color="fg.muted" flexShrink={0} fontVariantNumeric="tabular-nums">
            {chinaDate(time)}
          </Span>
          <Box flex={1} minW={0} overflowWrap="anywhere">
            <TextLink to={pathTo(views.find(({ record }) => record.service === service)?.paths.detail ?? '', id)}>
              {title}
            </TextLink>
            <Text color="fg.muted" fontSize="xs">
              {label} {code}
            </Text>
          </Box>
          <PhaseBadge phase={auditPhase} />
        </Flex>
      ))}
    </Box>
  );
}

const PHASES: Record<Stage, string> = {
  ProjectApproval: '立项',
  ProgressReport: '执行',
  SummaryReport: '总结',
  Closed: '结项',
  Termination: '终止',
};

function groupOf({ stage, month }: ProjectFile, byMonth: boolean): [label: string, range: Partial<FileQuery>] {
  return byMonth
    ? [monthLabel(month), { year: Number(month.slice(0, 4)), month: Number(month.slice(5)) }]
    : [PHASES[stage], { stage }];
}

export function Files({ project: { id: projectId, projectType }, timeline }: Workspace): ReactNode {
  const calls = twinCalls[projectType];
  const [order, setOrder] = useState('stage');
  const byMonth = order === 'month';
  const files = useQuery(
    query(
      byMonth ? calls.getFilesByMonth : calls.getFilesByPhase,
      { projectId, maxResultCount: 1000 },
      { alsoOn: timeline.map(({ service }) => service) },
    ),
  );
  const zipLink = (range: Partial<FileQuery>, text: string, label?: string): ReactNode => (
    <Link
      href={urlOf(byMonth ? calls.zipMonth : calls.zipPhase, { projectId, ...range })}
      download
      aria-label={label}
      py={1}
    >
      {text}
    </Link>
  );

  return (
    <Loaded query={files}>
      {({ items, totalCount }) => {
        if (totalCount === 0) return <Empty icon={FolderOpen} title="还没有文件" hint="各条记录的附件会汇集到这里。" />;
        const groups = new Map(items.map((file) => groupOf(file, byMonth)));
        return (
          <Stack gap={5}>
            <Flex align="center" justify="space-between">
              <Select
                aria-label="分组"
                width="32"
                choices={{ stage: '按阶段', month: '按月份' }}
                value={order}
                onChange={setOrder}
              />
              {zipLink({}, `打包下载全部 ${totalCount} 个`)}
            </Flex>
            {[...groups].map(([label, range]) => (
              <Box key={label}>
                <Flex align="center" justify="space-between" mb={2}>
                  <Heading as="h2" size="sm">
                    {label}
                  </Heading>
                  {zipLink(range, '打包下载', `打包下载${label}的文件`)}
                </Flex>
                <AttachmentList files={items.filter((file) => groupOf(file, byMonth)[0] === label)} />
              </Box>
            ))}
          </Stack>
        );
      }}
    </Loaded>
  );
}
