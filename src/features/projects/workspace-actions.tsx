import { use, type ComponentProps, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { expense } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { pathsOf } from '@/domain/pages/page';
import { projectCalls, type Workspace } from '@/domain/projects/calls';
import { copyCalls } from '@/domain/projects/stage-calls';
import { projectChange } from '@/domain/projects/change';
import type { Filing } from '@/domain/projects/enums';
import { monthly } from '@/domain/projects/monthly';
import { project as projectRecord, type Project } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import { closeReport, internalSummary, monitoring, progressReport, summaryReport } from '@/domain/projects/reports';
import type { Declaration } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { isLive, isStillDue, mayFile, stageLife } from '@/machines/project/stage';
import { useCommand } from '@/ui/commands';
import { Dropdown, type DropdownItem } from '@/ui/dropdown';
import { pathTo, RecordViews } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { useViewer } from '@/ui/viewer';
import { NEW_CHANGE_PATH } from './paths';

const QUIET = { quiet: true };

function filingsOn({ id, projectType }: Project): [Filing, Declaration, label: string, to: string][] {
  const on = (path: string): string => `${path}?projectId=${id}`;
  const isExternal = projectType === 'External';
  return [
    ['Monthly', monthly[projectType].plan, '月计划', on(pathsOf(monthly[projectType].plan).create)],
    ['Monthly', monthly[projectType].recap, '月总结', on(pathsOf(monthly[projectType].recap).create)],
    ['Progress', progressReport, '进展报告', on(pathsOf(progressReport).create)],
    ['Monitoring', monitoring, '过程监测', `${pathsOf(monitoring).create}/${id}`],
    ['Change', projectChange, '变更申请', NEW_CHANGE_PATH.replace(':sourceProjectId', id)],
    [
      'Summary',
      isExternal ? summaryReport : internalSummary,
      '总结报告',
      on((isExternal ? pathsOf(summaryReport) : pathsOf(internalSummary)).create),
    ],
    ['Close', closeReport, '结项报告', on(pathsOf(closeReport).create)],
  ];
}

type Command = Omit<ComponentProps<typeof CommandDialog>, 'onClose'> & { needs: PermissionAction; applies?: boolean };

function commandsOn(project: Project): Command[] {
  const { id: projectId, projectType } = project;
  const { contractNo, projectSeriesId, assignedUnitIds } = projectRecord.fields;
  return [
    {
      needs: 'SetContractNo',
      title: '填写合同编号',
      fields: { contractNo },
      start: project,
      send: (values) =>
        request(projectCalls.setContractNo, { projectId, contractNo: String(values.contractNo) }, QUIET),
    },
    {
      needs: 'SetContractNo',
      applies: isLive(project),
      title: '指定资金来源',
      note: '此后提交的支出默认从这笔资金里付。',
      fields: { fundId: projectRecord.fields.fundId, otherFundIds: projectRecord.fields.otherFundIds },
      start: project,
      send: ({ fundId, otherFundIds }) =>
        request(
          projectCalls.setFund,
          { projectId, fundId: fundId as string | null, otherFundIds: otherFundIds as string[] | null },
          QUIET,
        ),
    },
    {
      needs: 'ChangeProjectType',
      title: '调整所属系列',
      fields: { projectSeriesId },
      start: project,
      send: (values) =>
        request(projectCalls.changeSeries, { projectId, projectSeriesId: String(values.projectSeriesId) }, QUIET),
    },
    {
      needs: 'OrganizationUnitMapping',
      applies: projectType === 'Internal' && isLive(project),
      title: '指定参与的伙伴',
      fields: { assignedUnitIds },
      start: project,
      send: (values) =>
        request(
          projectCalls.updateMapping,
          { projectId, organizationUnitIds: values.assignedUnitIds as number[] },
          QUIET,
        ),
    },
    {
      needs: 'Terminate',
      applies: stageLife.moves(project, 'Reopen'),
      title: '重开项目',
      label: '重开',
      note: '用于误结项的项目。结项所依据的报告会作废，以后要重新提交；原因记入项目的修改记录。',
      fields: { reason: f.longText('原因', { required: true, maxLength: 2000 }) },
      send: ({ reason }) => request(projectCalls.reopen, { projectId, reason: String(reason) }, QUIET),
    },
    {
      needs: 'Terminate',
      applies: stageLife.moves(project, 'Terminate'),
      title: '终止项目',
      label: '终止',
      danger: true,
      note: '终止后不能再提交任何记录，还没到期的报告不再需要提交。终止不能撤销。',
      fields: { reason: f.longText('原因', { required: true, maxLength: 2000 }) },
      send: ({ reason }) => request(projectCalls.terminate, { projectId, reason: String(reason) }, QUIET),
    },
  ];
}

/** The stage machine says what may be filed. */
export function ProjectActions({ project, duties }: Workspace): ReactNode {
  const { permissions } = useViewer();
  const navigate = useNavigate();
  const { asked, ask, run, close, around } = useCommand<Command>();
  const may = (action: PermissionAction, record: Declaration): boolean =>
    permissions.includes(permissionTo(action, record));
  const copy = (): Promise<void> =>
    request(copyCalls.copy, { projectId: project.id }).then(({ id }) =>
      navigate(pathTo(pathsOf(proposals.Internal.record).edit, id)),
    );

  const commands = commandsOn(project).filter(({ needs, applies = true }) => applies && may(needs, projectRecord));
  const more = commands.map((command): DropdownItem => [command.title, () => ask(command)]);
  if (project.projectType === 'Internal' && may('Create', proposals.Internal.record))
    more.unshift(['复制为新项目', () => run(copy)]);
  const spending = use(RecordViews)
    .filter(({ record }) => isLive(project) && [capitalApply.name, expense.name].some((name) => name === record.name))
    .map(({ record, paths: { create } }) => [null, record, record.label, `${create}?projectId=${project.id}`] as const);
  const owesProgress = duties.some((duty) => duty.kind === 'ProgressReport' && isStillDue(project, duty));
  const isOffered = (filing: Filing): boolean => mayFile(project, filing) && (filing !== 'Progress' || owesProgress);
  const filings = [...filingsOn(project).filter(([filing]) => isOffered(filing)), ...spending].filter(([, record]) =>
    may('Create', record),
  );
  return (
    <>
      <Dropdown items={more}>管理</Dropdown>
      <Dropdown main items={filings.map(([, , label, to]) => [label, () => navigate(to)])}>
        提交
      </Dropdown>
      {asked && around(<CommandDialog {...asked} onClose={close} />)}
    </>
  );
}
