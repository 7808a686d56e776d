import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { pathsOf } from '@/domain/pages/page';
import { projectCalls } from '@/domain/projects/calls';
import type { ProjectType } from '@/domain/projects/enums';
import { project, projectDeadlines, workspacePath, type Project } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import { Check } from '@/ui/controls/controls';
import { SettingsEditor } from '@/ui/form/settings-panel';
import { ListPage } from '@/ui/list/list-page';
import { DialogButton, Modal } from '@/ui/modal';
import { LinkButton, TextLink } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { StageBadge } from './parts';
import { resultPath } from './paths';

const STAGE = { id: 'stage', label: '阶段', width: 100, cell: ({ stage }: Project) => <StageBadge stage={stage} /> };
const listPaths = (projectType: ProjectType): { create: string; detail: string } => ({
  create: pathsOf(proposals[projectType].record).create,
  detail: workspacePath({ id: ':id', projectType }),
});

function Actions({ type }: { type: ProjectType }): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Modal title={projectDeadlines.label} onClose={close}>
      <SettingsEditor group={projectDeadlines} />
    </Modal>
  );
  return (
    <>
      {useMay(project)('ChangeProjectReportSubmitDate') && <DialogButton dialog={dialog}>期限设置</DialogButton>}
      {useMay(proposals[type].record)('Create') && (
        <LinkButton to={pathsOf(proposals[type].record).create}>
          <Plus />
          申请立项
        </LinkButton>
      )}
    </>
  );
}

const listOf = (type: ProjectType) => (): ReactNode => (
  <ListPage
    record={project}
    paths={listPaths(type)}
    fixedFilters={{ projectType: type }}
    description="立项书通过后，项目会出现在这里。"
    actions={<Actions type={type} />}
    columns={[
      'displayName',
      STAGE,
      type === 'External' ? 'organizationUnitId' : 'managerUserId',
      'totalMoney',
      'projectSeriesId',
      'startDate',
      'endDate',
    ]}
    moreColumns={['code', 'contractNo', 'originalMoney', 'isPublicShow']}
    filters={['stage', 'year', 'projectSeriesId', 'orgName']}
  />
);

export function PublicSwitch({ of: { id, isPublicShow, displayName } }: { of: Project }): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: (shows: boolean) => request(projectCalls.changePublicShow, { projectId: id, isPublicShow: shows }),
  });
  return (
    <Check
      aria-label={`在网站公开${displayName}`}
      checked={isPublicShow}
      disabled={!useMay(project)('PublishControl') || isPending}
      onChange={mutate}
    >
      在网站公开
    </Check>
  );
}

const PUBLIC = { id: 'isPublicShow', label: '公开', width: 140, cell: (row: Project) => <PublicSwitch of={row} /> };
const RESULT = {
  id: 'result',
  label: '公开信息',
  width: 110,
  cell: ({ id }: Project) => <TextLink to={resultPath(id)}>编辑</TextLink>,
};

const publicListOf = (type: ProjectType) => (): ReactNode => (
  <ListPage
    record={project}
    paths={listPaths(type)}
    fixedFilters={{ projectType: type }}
    columns={['displayName', PUBLIC, RESULT, STAGE, 'projectSeriesId']}
    filters={['isPublicShow', 'year']}
  />
);

export const lists = { External: listOf('External'), Internal: listOf('Internal') };
export const publicLists = { External: publicListOf('External'), Internal: publicListOf('Internal') };
