import { pathsUnder, type RecordPaths } from '@/ui/feature';

const under = (name: string): RecordPaths => pathsUnder(`/project/${name}`);

function suffixed(name: string): RecordPaths {
  const base = `/project/${name}`;
  return { list: base, create: `${base}Create`, edit: `${base}Edit/:id`, detail: `${base}Detail/:id` };
}

const NOTICES = '/project/externalProject/notifyRecord';
const INTERNAL = '/project/internalProjectProposal';

export const paths = {
  series: under('projectSeries'),
  invite: under('projectInvite'),
  intention: suffixed('externalProject/letterIntent'),
  diligence: { ...under('dueDiligenceRecord'), list: '/project/dueDiligenceRecordList' },
  notice: {
    list: `${NOTICES}/assessmentPlan/external`,
    create: `${NOTICES}-create/assessmentPlan/external`,
    edit: `${NOTICES}-edit/:id`,
    detail: `${NOTICES}-detail/assessmentPlan/external/:id`,
  },
  change: under('externalProjectChangeApply'),
  progress: under('externalProject/progressReports'),
  monitoring: under('externalProjectProcessMonitoring'),
  summary: under('externalProjectSummaryReport'),
  close: under('externalProjectCloseReport'),
  internalSummary: under('internalProjectSummaryReports'),
  yearEnd: under('internalPersonalYearEndSummary'),
  result: { ...under('result'), list: '/project/externalProjectInfo/list', edit: '/project/result/revise/:id' },
} satisfies Record<string, RecordPaths>;

export const proposalPaths = {
  External: suffixed('externalProject/proposal'),
  Internal: {
    list: `${INTERNAL}/list`,
    create: `${INTERNAL}/create`,
    edit: `${INTERNAL}/edit`,
    detail: `${INTERNAL}/detail`,
  },
};
export const planPaths = { External: under('externalMonthPlan'), Internal: suffixed('monthlyPlan') };
export const recapPaths = { External: under('externalMonthlySummarize'), Internal: under('internalMonthlySummarize') };
export const projectLists = {
  External: '/project/externalProjectPhases/list',
  Internal: '/project/internalProjectPhases/list',
};
export const copyPaths = {
  External: '/project/externalProjectChangeApply/editProject/:id',
  Internal: '/project/externalProjectChangeApply/editInternalProject/:id',
};

export const NEW_CHANGE_PATH = '/project/externalProjectChangeApply/createProject/:sourceProjectId';
export const PRINT_PATH = '/project/externalProject/proposalDetailWithoutLayout/:id';
export const resultPath = (projectId: string): string => `/project/result/edit/${projectId}`;
