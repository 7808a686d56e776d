import { projectFormPage } from '@/domain/forms/pages';
import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, LEADERS, MANAGERS, OFFICERS, TEAM, writtenBy } from '@/domain/pages/access';
import { idInQuery, recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { STAFF, type DefaultRole } from '@/domain/terms/default-roles';
import { projectAgreement } from './agreement';
import { projectChange } from './change';
import { dashboardPermission } from './dashboard';
import { diligenceNotice, dueDiligence } from './diligence';
import * as enums from './enums';
import { intention, projectInvite } from './intention';
import { monthly } from './monthly';
import { project, projectResult } from './project';
import { proposals } from './proposal';
import { closeReport, internalSummary, monitoring, progressReport, summaryReport, yearEndSummary } from './reports';
import { projectSeries } from './series';

const filedBy = (authors: readonly DefaultRole[]) => ({
  roles: [...MANAGERS, ...authors],
  actions: { ...writtenBy(authors), Export: MANAGERS, Audit: LEADERS },
});
const BY_PARTNERS = { scopes: BOTH, ...filedBy([...OFFICERS, '伙伴']) };
const FOR_PARTNERS = { scopes: BOTH, roles: [...MANAGERS, '伙伴'], staffActions: true } as const;
const SENT_TO_PARTNERS = { ...FOR_PARTNERS, actions: writtenBy(OFFICERS) };

const suffixed = (base: string) => ({ create: `${base}Create`, edit: `${base}Edit/:id`, detail: `${base}Detail/:id` });
const under = (base: string) => ({ create: `${base}/create`, edit: `${base}/edit/:id`, detail: `${base}/detail/:id` });
const LETTERS = '/project/externalProject/letterIntent';
const NOTICES = '/project/externalProject/notifyRecord';
const GRANT_PROPOSALS = '/project/externalProject/proposal';
const OWN_PROPOSALS = '/project/internalProjectProposal';
const OWN_PLANS = '/project/monthlyPlan';

export const grantPages = {
  grants: {
    name: project.permission,
    label: '项目一览',
    url: '/project/externalProjectPhases/list',
    ...FOR_PARTNERS,
    roles: [...MANAGERS, '员工', '伙伴'],
    actions: {
      Export: MANAGERS,
      Terminate: LEADERS,
      PublishControl: OFFICERS,
      ChangeProjectType: OFFICERS,
      ChangeProjectReportSubmitDate: OFFICERS,
      OrganizationUnitMapping: OFFICERS,
      UpdateBudgetItems: OFFICERS,
      SetContractNo: MANAGERS,
      Remind: OFFICERS,
    },
    names: ['All projects', 'Todos los proyectos', '事業一覧'],
  },
  grantDashboard: {
    name: dashboardPermission('External'),
    label: '看板',
    url: '/externalDashboard',
    ...FOR_PARTNERS,
    names: ['Dashboard', 'Panel', 'ダッシュボード'],
  },
  invite: recordPage(projectInvite, '/project/projectInvite/list', {
    ...SENT_TO_PARTNERS,
    names: ['Invitations', 'Invitaciones', '申請の招待'],
  }),
  intention: recordPage(intention, LETTERS, {
    paths: suffixed(LETTERS),
    ...BY_PARTNERS,
    label: '意向书',
    names: ['Letters of intent', 'Cartas de intención', '意向書'],
  }),
  notice: recordPage(diligenceNotice, `${NOTICES}/assessmentPlan/external`, {
    paths: {
      create: `${NOTICES}-create/assessmentPlan/external`,
      edit: `${NOTICES}-edit/:id`,
      detail: `${NOTICES}-detail/assessmentPlan/external/:id`,
    },
    ...SENT_TO_PARTNERS,
    names: ['Diligence notices', 'Avisos de evaluación', '調査の通知'],
  }),
  diligence: recordPage(dueDiligence, '/project/dueDiligenceRecordList', {
    paths: under('/project/dueDiligenceRecord'),
    roles: MANAGERS,
    actions: { ...filedBy(OFFICERS).actions, ImproveTheDueDiligenceReport: OFFICERS },
    names: ['Due diligence', 'Diligencia debida', '事前調査'],
  }),
  grantProposal: recordPage(proposals.External.record, GRANT_PROPOSALS, {
    paths: suffixed(GRANT_PROPOSALS),
    ...BY_PARTNERS,
    label: '立项书',
    names: ['Proposals', 'Propuestas', '事業計画書'],
  }),
  agreement: recordPage(projectAgreement, '/project/agreements/list', {
    ...FOR_PARTNERS,
    actions: { ...filedBy(OFFICERS).actions, Process: OFFICERS, Configure: LEADERS },
    names: ['Agreements', 'Convenios', '助成契約'],
  }),
  grantPlan: recordPage(monthly.External.plan, '/project/externalMonthPlan/list', {
    ...BY_PARTNERS,
    label: '月计划',
    names: ['Monthly plans', 'Planes mensuales', '月次計画'],
  }),
  grantRecap: recordPage(monthly.External.recap, '/project/externalMonthlySummarize/list', {
    ...BY_PARTNERS,
    label: '月总结',
    names: ['Monthly summaries', 'Resúmenes mensuales', '月次報告'],
  }),
  progress: recordPage(progressReport, '/project/externalProject/progressReports/list', {
    ...BY_PARTNERS,
    names: ['Progress reports', 'Informes de avance', '進捗報告'],
  }),
  monitoring: recordPage(monitoring, '/project/externalProjectProcessMonitoring/list', {
    ...filedBy(OFFICERS),
    names: ['Monitoring', 'Seguimiento', 'モニタリング'],
  }),
  change: recordPage(projectChange, '/project/externalProjectChangeApply/list', {
    scopes: BOTH,
    ...filedBy([...TEAM, '伙伴']),
    label: '变更申请',
    names: ['Change requests', 'Solicitudes de cambio', '変更申請'],
  }),
  summary: recordPage(summaryReport, '/project/externalProjectSummaryReport/list', {
    ...BY_PARTNERS,
    names: ['Final reports', 'Informes finales', '完了報告'],
  }),
  close: recordPage(closeReport, '/project/externalProjectCloseReport/list', {
    ...filedBy(OFFICERS),
    ...FOR_PARTNERS,
    names: ['Closing reports', 'Informes de cierre', '終了評価'],
  }),
} satisfies Pages;

export const ownProjectPages = {
  ownProjects: {
    name: 'Pages.InternalProjectPhases',
    label: '项目一览',
    url: '/project/internalProjectPhases/list',
    roles: [...MANAGERS, '员工'],
    names: ['All projects', 'Todos los proyectos', '事業一覧'],
  },
  ownDashboard: {
    name: dashboardPermission('Internal'),
    label: '看板',
    url: '/internalDashboard',
    roles: MANAGERS,
    names: ['Dashboard', 'Panel', 'ダッシュボード'],
  },
  ownProposal: recordPage(proposals.Internal.record, `${OWN_PROPOSALS}/list`, {
    paths: idInQuery(OWN_PROPOSALS),
    ...filedBy(TEAM),
    label: '立项书',
    names: ['Proposals', 'Propuestas', '事業計画書'],
  }),
  ownPlan: recordPage(monthly.Internal.plan, OWN_PLANS, {
    paths: suffixed(OWN_PLANS),
    ...filedBy(TEAM),
    label: '月计划',
    names: ['Monthly plans', 'Planes mensuales', '月次計画'],
  }),
  ownRecap: recordPage(monthly.Internal.recap, '/project/internalMonthlySummarize/list', {
    ...filedBy(TEAM),
    label: '月总结',
    names: ['Monthly summaries', 'Resúmenes mensuales', '月次報告'],
  }),
  ownSummary: recordPage(internalSummary, '/project/internalProjectSummaryReports/list', {
    ...filedBy(TEAM),
    label: '项目总结',
    names: ['Summary reports', 'Informes de resumen', '事業総括'],
  }),
  yearEnd: recordPage(yearEndSummary, '/project/internalPersonalYearEndSummary/list', {
    ...filedBy(STAFF),
    names: ['Year-end reviews', 'Balances anuales', '年末の振り返り'],
  }),
} satisfies Pages;

export const libraryPages = {
  series: recordPage(projectSeries, '/project/projectSeries/list', {
    ...SENT_TO_PARTNERS,
    names: ['Series', 'Series', '事業シリーズ'],
  }),
  result: recordPage(projectResult, '/project/externalProjectInfo/list', {
    paths: { ...under('/project/result'), edit: '/project/result/revise/:id' },
    roles: MANAGERS,
    actions: writtenBy(OFFICERS),
    label: '成果与公开信息',
    names: ['Results', 'Resultados', '成果と公開情報'],
  }),
} satisfies Pages;

export const projectMenus: PageDefinition[] = [
  {
    name: 'Pages.ExternalProjects',
    label: '外部项目',
    icon: 'folder',
    scopes: BOTH,
    names: ['Grants', 'Subvenciones', '助成事業'],
    children: Object.values(grantPages),
    tabs: [
      tabsOf(grantPages, ['grants', 'grantDashboard'], {
        label: '外部项目',
        names: ['Grants', 'Subvenciones', '助成事業'],
      }),
      tabsOf(grantPages, ['invite', 'intention', 'notice', 'diligence', 'grantProposal', 'agreement'], {
        label: '申请与立项',
        names: ['Applying', 'Solicitudes', '申請と採択'],
      }),
      tabsOf(grantPages, ['grantPlan', 'grantRecap', 'progress', 'monitoring', 'change', 'summary', 'close'], {
        label: '执行与结项',
        names: ['Reporting', 'Informes', '実施と終了'],
      }),
    ],
  },
  {
    name: 'Pages.InternalProjects',
    label: '内部项目',
    icon: 'heart',
    names: ['Own projects', 'Proyectos propios', '自主事業'],
    children: Object.values(ownProjectPages),
    tabs: [
      tabsOf(ownProjectPages, ['ownProjects', 'ownDashboard', 'ownProposal', 'ownPlan', 'ownRecap', 'ownSummary'], {
        label: '内部项目',
        names: ['Own projects', 'Proyectos propios', '自主事業'],
      }),
    ],
  },
  {
    name: 'Pages.ProjectSetup',
    label: '项目资料',
    icon: 'book',
    scopes: BOTH,
    names: ['Project library', 'Recursos de proyectos', '事業資料'],
    children: [libraryPages.series, projectFormPage, libraryPages.result],
    tabs: 'all',
  },
];

export const projectEnums = {
  AdjustFlag: enums.adjustFlags,
  Completion: enums.completions,
  DueDiligenceConclusion: enums.conclusions,
  DueDiligenceType: enums.diligenceKinds,
  ExpenseCategory: enums.budgetCategories,
  MonitoringType: enums.monitoringTypes,
  ProjectStage: enums.stages,
  ProjectType: enums.projectTypes,
  RiskLevel: enums.riskLevels,
  TaskState: enums.dutyStates,
};
