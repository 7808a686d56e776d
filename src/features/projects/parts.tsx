import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { sendNotifyOf } from '@/domain/projects/stage-calls';
import { stages, type ProjectType, type Stage } from '@/domain/projects/enums';
import { project, workspacePath } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { RequestButton } from '@/ui/commands';
import { TextLink } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';

export const STAGE_COLOURS: Record<Stage, string> = {
  ProjectApproval: 'cyan',
  ProgressReport: 'blue',
  SummaryReport: 'purple',
  Closed: 'green',
  Termination: 'gray',
};

export const StageBadge = ({ stage }: { stage: Stage }): ReactNode => (
  <Badge colorPalette={STAGE_COLOURS[stage]}>{stages[stage]}</Badge>
);

/** The way from a record to its project's page. */
export function ProjectFact({
  of: record,
  projectType,
  name = 'projectId',
}: {
  of: Declaration;
  projectType: ProjectType;
  name?: string;
}): ReactNode {
  const { dto } = useShown(record);
  const [id, title] = [dto[name], dto.titles[name]];
  return (
    <Fact label="项目">
      {useMay(project)('List') && typeof id === 'string' ? (
        <TextLink to={workspacePath({ id, projectType })}>{title}</TextLink>
      ) : (
        title
      )}
    </Fact>
  );
}

export function RemindButton({
  about,
  projectId,
  children,
}: {
  about: Declaration;
  projectId: string;
  children: string;
}): ReactNode {
  const remind = (): Promise<void> =>
    request(sendNotifyOf(about), { projectId }).then(({ recipientCount }) =>
      toastSuccess(`已通知 ${recipientCount} 人`),
    );
  return (
    useMay(project)('Remind') && (
      <RequestButton size="xs" request={remind}>
        {children}
      </RequestButton>
    )
  );
}
