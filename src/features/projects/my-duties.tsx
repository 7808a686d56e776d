import { Box, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { projectCalls, type OpenDuty } from '@/domain/projects/calls';
import { project, workspacePath } from '@/domain/projects/project';
import { Pager } from '@/ui/list/pager';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { DutyBadge, FileButton } from './duty-parts';

const MOST = 8;

function Duties({ label, duties }: { label: string; duties: OpenDuty[] }): ReactNode {
  return (
    <ul aria-label={label}>
      {duties.map((duty) => (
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
  );
}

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
      <Duties label="待提交的报告" duties={duties.slice(0, MOST)} />
    </Panel>
  );
}

export function OverduePage(): ReactNode {
  const state = useUrlState();
  const paging = { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const overdue = useQuery(query(projectCalls.getOverdueDuties, paging));
  return (
    <Page narrow description="逾期最久的在前。催交和改期在各个项目的页面上。">
      <Panel>
        <Loaded query={overdue}>
          {({ items, totalCount }) =>
            totalCount === 0 ? (
              <Empty icon={CircleCheck} title="没有逾期的报告" />
            ) : (
              <>
                <Duties label="逾期的报告" duties={items} />
                <Pager state={state} total={totalCount} />
              </>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
