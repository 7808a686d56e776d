import { Box, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { projectCalls } from '@/domain/projects/calls';
import { project, workspacePath } from '@/domain/projects/project';
import { Panel, TextLink } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { DutyBadge, FileButton } from './duty-parts';

const MOST = 8;

/** For the home page. */
export function MyDuties(): ReactNode {
  const duties =
    useQuery({ ...query(projectCalls.getMyDuties, {}), enabled: useMay(project)('List') }).data?.items ?? [];
  if (duties.length === 0) return null;
  return (
    <Panel
      title="待提交的报告"
      actions={
        duties.length > MOST && (
          <Text color="fg.muted">
            最早的 {MOST} 项，共 {duties.length} 项
          </Text>
        )
      }
    >
      <ul aria-label="待提交的报告">
        {duties.slice(0, MOST).map((duty) => (
          <Flex as="li" key={duty.id} align="center" gap={3} py={2}>
            <Box flex={1} minW={0}>
              <Text fontWeight="medium">{duty.title}</Text>
              <Text color="fg.muted" fontSize="xs">
                <TextLink
                  to={workspacePath({ id: duty.projectId, projectType: duty.projectType })}
                  py={1}
                  variant="underline"
                >
                  {duty.titles.projectId}
                </TextLink>{' '}
                · {duty.dueDate} 前
              </Text>
            </Box>
            <DutyBadge duty={duty} />
            <FileButton quiet duty={duty} projectType={duty.projectType} />
          </Flex>
        ))}
      </ul>
    </Panel>
  );
}
