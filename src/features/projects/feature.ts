import type { ComponentType } from 'react';
import { projectChange } from '@/domain/projects/change';
import { dashboardPermission } from '@/domain/projects/dashboard';
import { diligenceNotice, dueDiligence } from '@/domain/projects/diligence';
import { projectTypes, type ProjectType } from '@/domain/projects/enums';
import { intention, projectInvite } from '@/domain/projects/intention';
import { monthly } from '@/domain/projects/monthly';
import { project, projectResult, workspacePath } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import {
  closeReport,
  internalSummary,
  monitoring,
  progressReport,
  summaryReport,
  yearEndSummary,
} from '@/domain/projects/reports';
import { projectSeries } from '@/domain/projects/series';
import type { Declaration } from '@/domain/records/declaration';
import { homePanel, recordView, type Feature, type RecordPaths, type Screen } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import {
  copyPaths,
  NEW_CHANGE_PATH,
  paths,
  planPaths,
  PRINT_PATH,
  projectLists,
  proposalPaths,
  recapPaths,
  resultPath,
} from './paths';

type Screens = Record<'List' | 'Form' | 'Detail' | 'RecordFacts', ComponentType>;
type Entry = [Declaration, RecordPaths, () => Promise<Screens>];

const TYPES = Object.keys(projectTypes) as ProjectType[];

const RECORDS: Entry[] = [
  [projectSeries, paths.series, () => import('./series')],
  [projectInvite, paths.invite, () => import('./invites')],
  [intention, paths.intention, () => import('./intentions')],
  [diligenceNotice, paths.notice, () => import('./diligence-notices')],
  [dueDiligence, paths.diligence, () => import('./diligence')],
  ...TYPES.flatMap((type): Entry[] => [
    [proposals[type].record, proposalPaths[type], async () => (await import('./proposals')).proposalScreens[type]],
    [monthly[type].plan, planPaths[type], async () => (await import('./monthly')).planScreens[type]],
    [monthly[type].recap, recapPaths[type], async () => (await import('./monthly')).recapScreens[type]],
  ]),
  [projectChange, paths.change, () => import('./changes')],
  [progressReport, paths.progress, async () => (await import('./reports')).progress],
  [summaryReport, paths.summary, async () => (await import('./reports')).summary],
  [internalSummary, paths.internalSummary, async () => (await import('./reports')).internal],
  [monitoring, paths.monitoring, async () => (await import('./assessments')).monitorings],
  [closeReport, paths.close, async () => (await import('./assessments')).closings],
  [yearEndSummary, paths.yearEnd, () => import('./year-end')],
  [projectResult, paths.result, () => import('./results')],
];

const standard = RECORDS.flatMap((entry) => recordScreens(...entry));

/** A second address of a screen, where a parameter narrows the list or fills the form. */
function also(path: string, original: string): Screen {
  const screen = standard.find((candidate) => candidate.path === original);
  if (!screen) throw new Error(`No screen is at ${original}`);
  return { ...screen, path, shows: undefined };
}

const NOTICES = '/project/externalProject/notifyRecord';

const ofEachType = TYPES.flatMap((type): Screen[] => {
  const { permission } = project;
  const prefix = `/project/${type.toLowerCase()}Project`;
  return [
    {
      path: projectLists[type],
      title: `${projectTypes[type]}一览`,
      permission,
      load: async () => (await import('./project-list')).lists[type],
    },
    {
      path: workspacePath({ id: ':id', projectType: type }),
      title: '项目',
      parent: projectLists[type],
      permission,
      shows: project,
      load: async () => (await import('./workspace')).WorkspacePage,
    },
    {
      path: `${prefix}WebInfo/list`,
      title: '网站公开的项目',
      permission: projectResult.permission,
      parent: paths.result.list,
      load: async () => (await import('./project-list')).publicLists[type],
    },
    {
      path: `/${type.toLowerCase()}Dashboard`,
      title: `${projectTypes[type]}看板`,
      permission: dashboardPermission(type),
      load: async () => (await import('./dashboard')).dashboards[type],
    },
    {
      path: copyPaths[type],
      title: '修改项目内容',
      parent: paths.change.list,
      load: async () => (await import('./proposals')).proposalScreens[type].CopyForm,
    },
  ];
});

export const projects: Feature = {
  screens: [
    ...standard,
    ...ofEachType,
    also('/project/projectInvite/list/:type', paths.invite.list),
    also('/project/internalProjectInfo/list', paths.result.list),
    also(NEW_CHANGE_PATH, paths.change.create),
    also(`${paths.monitoring.create}/:projectId`, paths.monitoring.create),
    also(`${NOTICES}/assessmentPlan/:type`, paths.notice.list),
    also(`${NOTICES}/investigation/:type`, paths.notice.list),
    also(`${NOTICES}-create/assessmentPlan/:type`, paths.notice.create),
    also(`${NOTICES}-detail/assessmentPlan/:type/:id`, paths.notice.detail),
    {
      path: resultPath(':projectId'),
      title: '项目成果',
      parent: paths.result.list,
      permission: projectResult.permission,
      load: async () => (await import('./results')).OfProject,
    },
    { path: PRINT_PATH, title: '立项书', bare: true, load: async () => (await import('./proposals')).PrintedProposal },
  ],
  homePanels: [homePanel('duties', async () => (await import('./my-duties')).MyDuties)],
  views: RECORDS.filter(([record]) => record.approval).map(([record, at, load]) =>
    recordView(record, at, async () => (await load()).RecordFacts),
  ),
};
