import { MISSING_AGREEMENTS_PATH } from '@/domain/projects/agreement';
import { AT_RISK_PATH, OVERDUE_PATH } from '@/domain/projects/calls';
import type { ProjectType } from '@/domain/projects/enums';
import { grantPages, libraryPages, ownProjectPages } from '@/domain/projects/pages';
import { project, workspacePath } from '@/domain/projects/project';
import { below, feature, UNGUARDED } from '@/ui/define-feature';
import { homePanel, type Screen } from '@/ui/feature';
import { copyPaths, NEW_CHANGE_PATH, PRINT_PATH, resultPath, TEMPLATES_PATH } from './paths';

const pages = { ...grantPages, ...ownProjectPages, ...libraryPages };
const { agreement, change, invite, monitoring, notice, result } = pages;

const lists = () => import('./project-list');
const dashboards = () => import('./dashboard');
const proposals = () => import('./proposals');
const monthly = () => import('./monthly');
const reports = () => import('./reports');
const assessments = () => import('./assessments');

const screensOf = (type: ProjectType): Screen[] => [
  below(
    type === 'External' ? pages.grants : pages.ownProjects,
    workspacePath({ id: ':id', projectType: type }),
    '项目',
    async () => (await import('./workspace')).WorkspacePage,
    { permission: project.permission, shows: project },
  ),
  below(
    result,
    `/project/${type.toLowerCase()}ProjectWebInfo/list`,
    '网站公开的项目',
    async () => (await lists()).publicLists[type],
  ),
  below(
    change,
    copyPaths[type],
    '修改项目内容',
    async () => (await proposals()).proposalScreens[type].CopyForm,
    UNGUARDED,
  ),
];

const anyType = (path: string): string => path.replace(/\/external\b/, '/:type');

export const projects = feature(
  pages,
  {
    grants: { title: '外部项目一览', load: async () => (await lists()).lists.External },
    ownProjects: {
      title: '内部项目一览',
      permission: project.permission,
      load: async () => (await lists()).lists.Internal,
    },
    grantDashboard: { title: '外部项目看板', load: async () => (await dashboards()).dashboards.External },
    ownDashboard: { title: '内部项目看板', load: async () => (await dashboards()).dashboards.Internal },
    series: () => import('./series'),
    invite: () => import('./invites'),
    intention: () => import('./intentions'),
    notice: () => import('./diligence-notices'),
    diligence: () => import('./diligence'),
    grantProposal: async () => (await proposals()).proposalScreens.External,
    agreement: { load: () => import('./agreements'), step: { field: 'signedDate', verb: '上传签署件' } },
    grantPlan: async () => (await monthly()).planScreens.External,
    grantRecap: async () => (await monthly()).recapScreens.External,
    ownProposal: async () => (await proposals()).proposalScreens.Internal,
    ownPlan: async () => (await monthly()).planScreens.Internal,
    ownRecap: async () => (await monthly()).recapScreens.Internal,
    change: () => import('./changes'),
    progress: async () => (await reports()).progress,
    summary: async () => (await reports()).summary,
    ownSummary: async () => (await reports()).internal,
    monitoring: async () => (await assessments()).monitorings,
    close: async () => (await assessments()).closings,
    yearEnd: () => import('./year-end'),
    result: () => import('./results'),
  },
  {
    aliases: {
      [`${invite.url}/:type`]: invite.url,
      '/project/internalProjectInfo/list': result.url,
      [NEW_CHANGE_PATH]: change.paths.create,
      [`${monitoring.paths.create}/:projectId`]: monitoring.paths.create,
      [anyType(notice.url)]: notice.url,
      [anyType(notice.url).replace('assessmentPlan', 'investigation')]: notice.url,
      [anyType(notice.paths.create)]: notice.paths.create,
      [anyType(notice.paths.detail)]: notice.paths.detail,
    },
    screens: [
      ...screensOf('External'),
      ...screensOf('Internal'),
      below(result, resultPath(':projectId'), '项目成果', async () => (await import('./results')).OfProject),
      below(pages.grants, OVERDUE_PATH, '逾期的报告', async () => (await import('./my-duties')).OverduePage),
      below(pages.grants, AT_RISK_PATH, '有风险的项目', async () => (await import('./at-risk')).AtRiskPage),
      below(
        agreement,
        MISSING_AGREEMENTS_PATH,
        '待生成的协议',
        async () => (await import('./agreement-steps')).MissingPage,
        { action: 'Create' },
      ),
      below(
        agreement,
        TEMPLATES_PATH,
        '协议模板与规则',
        async () => (await import('./agreement-templates')).TemplatesPage,
        { action: 'Configure' },
      ),
      { path: PRINT_PATH, title: '立项书', bare: true, load: async () => (await proposals()).PrintedProposal },
    ],
    homePanels: [homePanel('duties', async () => (await import('./my-duties')).MyDuties)],
  },
);
