import { Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { projectCalls, type Workspace } from '@/domain/projects/calls';
import { duty as dutyRecord, project as projectRecord, type Duty } from '@/domain/projects/project';
import { f } from '@/domain/records/fields';
import { isStillDue } from '@/machines/project/stage';
import { pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { DialogButton } from '@/ui/modal';
import { TextLink } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { DutyBadge, FileButton, reportFor } from './duty-parts';
import { RemindButton } from './parts';

const MOVE = { dueDate: dutyRecord.fields.dueDate, reason: f.longText('原因', { required: true, maxLength: 2000 }) };

const moving =
  (duty: Duty) =>
  (close: () => void): ReactNode => (
    <CommandDialog
      title={`改期：${duty.title}`}
      fields={MOVE}
      start={duty}
      send={({ dueDate, reason }) =>
        request(
          projectCalls.moveDueDate,
          { id: duty.id, dueDate: String(dueDate), reason: String(reason) },
          { quiet: true },
        )
      }
      onClose={close}
    />
  );

export function Duties({ project, duties }: Workspace): ReactNode {
  const { projectType } = project;
  const mayMove = useMay(projectRecord)('ChangeProjectReportSubmitDate');
  const open = duties.filter((duty) => isStillDue(project, duty));

  function actionsOn(duty: Duty): ReactNode {
    if (!open.includes(duty)) return null;
    return (
      <Flex gap={1.5} justify="end">
        {open.find(({ kind }) => kind === duty.kind) === duty && (
          <RemindButton about={reportFor(duty, projectType).record} projectId={project.id}>
            提醒
          </RemindButton>
        )}
        {mayMove && (
          <DialogButton size="xs" aria-label={`改期：${duty.title}`} dialog={moving(duty)}>
            改期
          </DialogButton>
        )}
        <FileButton quiet duty={duty} projectType={projectType} />
      </Flex>
    );
  }

  const linked = (duty: Duty): ReactNode =>
    duty.reportId ? (
      <TextLink to={pathTo(reportFor(duty, projectType).at.detail, duty.reportId)}>{duty.title}</TextLink>
    ) : (
      duty.title
    );
  const badge = (duty: Duty): ReactNode => <DutyBadge duty={duty} isPast={!open.includes(duty)} />;
  const columns: PlainColumn<Duty>[] = [
    { label: '报告', cell: linked },
    { label: '应提交日', cell: ({ dueDate }) => dueDate },
    { label: '提交日', cell: ({ submitDate }) => submitDate },
    { label: '状态', cell: badge },
    ...(open.length > 0 ? [{ label: '操作', alignEnd: true, cell: actionsOn }] : []),
  ];
  return <PlainTable label="应交报告" columns={columns} items={duties} />;
}
