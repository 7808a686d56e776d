import { STAFF, type DefaultRole } from '@/domain/terms/default-roles';
import type { PageDefinition } from '../identity/permissions';

const BOTH = ['Foundation', 'Partner'] as const;
const LEADERS = ['理事长', '秘书长'] as const;
const OFFICERS = ['项目官员', '秘书长'] as const;
const READERS = [...OFFICERS, '理事长', '财务'] as const;
const TEAM = [...OFFICERS, '员工'] as const;

const written = (authors: readonly DefaultRole[]) => ({ Create: authors, Edit: authors, Delete: authors });
const filed = (authors: readonly DefaultRole[]) => ({
  roles: [...READERS, ...authors],
  actions: { ...written(authors), Export: READERS, Audit: LEADERS },
});
const BY_PARTNERS = { scopes: BOTH, ...filed([...OFFICERS, '伙伴']) };
const FOR_PARTNERS = { scopes: BOTH, roles: [...READERS, '伙伴'], staffActions: true } as const;

export const projectPages: readonly PageDefinition[] = [
  {
    name: 'Pages.ExternalProjects',
    label: '外部项目',
    icon: 'folder',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.Project',
        label: '项目一览',
        url: '/project/externalProjectPhases/list',
        ...FOR_PARTNERS,
        roles: [...READERS, '员工', '伙伴'],
        actions: {
          Export: READERS,
          Terminate: LEADERS,
          PublishControl: OFFICERS,
          ChangeProjectType: OFFICERS,
          ChangeProjectReportSubmitDate: OFFICERS,
          OrganizationUnitMapping: OFFICERS,
          UpdateBudgetItems: OFFICERS,
          SetContractNo: READERS,
          Remind: OFFICERS,
        },
      },
      { name: 'Pages.ExternalDashboard', label: '看板', url: '/externalDashboard', ...FOR_PARTNERS },
      {
        name: 'Pages.ProjectInvite',
        label: '项目邀请',
        url: '/project/projectInvite/list',
        ...FOR_PARTNERS,
        actions: written(OFFICERS),
      },
      { name: 'Pages.LetterOfIntent', label: '意向书', url: '/project/externalProject/letterIntent', ...BY_PARTNERS },
      {
        name: 'Pages.NotifyRecords',
        label: '尽调通知',
        url: '/project/externalProject/notifyRecord/assessmentPlan/external',
        ...FOR_PARTNERS,
        actions: written(OFFICERS),
      },
      {
        name: 'Pages.DueDiligenceRecord',
        label: '尽职调查',
        url: '/project/dueDiligenceRecordList',
        roles: READERS,
        actions: { ...filed(OFFICERS).actions, ImproveTheDueDiligenceReport: OFFICERS },
      },
      {
        name: 'Pages.ExternalProjectProposal',
        label: '立项书',
        url: '/project/externalProject/proposal',
        ...BY_PARTNERS,
      },
      { name: 'Pages.ExternalMonthlyPlan', label: '月计划', url: '/project/externalMonthPlan/list', ...BY_PARTNERS },
      {
        name: 'Pages.ExternalMonthlySummarize',
        label: '月总结',
        url: '/project/externalMonthlySummarize/list',
        ...BY_PARTNERS,
      },
      {
        name: 'Pages.ProgressReport',
        label: '进展报告',
        url: '/project/externalProject/progressReports/list',
        ...BY_PARTNERS,
      },
      {
        name: 'Pages.ProcessMonitoring',
        label: '过程监测',
        url: '/project/externalProjectProcessMonitoring/list',
        ...filed(OFFICERS),
      },
      {
        name: 'Pages.ProjectChangeApply',
        label: '变更申请',
        url: '/project/externalProjectChangeApply/list',
        scopes: BOTH,
        ...filed([...TEAM, '伙伴']),
      },
      {
        name: 'Pages.SummaryReport',
        label: '总结报告',
        url: '/project/externalProjectSummaryReport/list',
        ...BY_PARTNERS,
      },
      {
        name: 'Pages.CloseReport',
        label: '结项报告',
        url: '/project/externalProjectCloseReport/list',
        ...filed(OFFICERS),
        ...FOR_PARTNERS,
      },
    ],
  },
  {
    name: 'Pages.InternalProjects',
    label: '内部项目',
    icon: 'heart',
    children: [
      {
        name: 'Pages.InternalProjectPhases',
        label: '项目一览',
        url: '/project/internalProjectPhases/list',
        roles: [...READERS, '员工'],
      },
      { name: 'Pages.InternalDashboard', label: '看板', url: '/internalDashboard', roles: READERS },
      {
        name: 'Pages.InternalProjectProposal',
        label: '立项书',
        url: '/project/internalProjectProposal/list',
        ...filed(TEAM),
      },
      { name: 'Pages.InternalMonthlyPlan', label: '月计划', url: '/project/monthlyPlan', ...filed(TEAM) },
      {
        name: 'Pages.InternalMonthlySummarize',
        label: '月总结',
        url: '/project/internalMonthlySummarize/list',
        ...filed(TEAM),
      },
      {
        name: 'Pages.InternalProjectSummaryReports',
        label: '项目总结',
        url: '/project/internalProjectSummaryReports/list',
        ...filed(TEAM),
      },
      {
        name: 'Pages.YearEndSummary',
        label: '个人年终总结',
        url: '/project/internalPersonalYearEndSummary/list',
        ...filed(STAFF),
      },
    ],
  },
  {
    name: 'Pages.ProjectSetup',
    label: '项目资料',
    icon: 'book',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.ProjectSeries',
        label: '项目系列',
        url: '/project/projectSeries/list',
        ...FOR_PARTNERS,
        actions: written(OFFICERS),
      },
      { name: 'Pages.ProjectCustomForm', label: '项目表单', url: '/project/customForm', roles: OFFICERS },
      {
        name: 'Pages.ProjectResult',
        label: '成果与公开信息',
        url: '/project/externalProjectInfo/list',
        roles: READERS,
        actions: written(OFFICERS),
      },
    ],
  },
];
