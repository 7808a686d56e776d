import { z } from 'zod';
import { auditPhases } from '@/domain/terms/approval';
import { attachmentInfo } from '../files/attachments';
import { byId, callsOf, typed } from '../records/calls';
import type { Declaration, Dto, Input } from '../records/declaration';
import { f, type Fields } from '../records/fields';
import { fieldsShape, inputShape } from '../records/schemas';
import { readMonth } from '../values/dates';
import { appCall, download, noInput, type Call } from '../wire/call';
import { enumOf, integerId, listOf, pageOf, paging, uuid } from '../wire/params';
import { diligenceNotice, dueDiligence } from './diligence';
import { dutyStates, filings, projectTypes, stages, type ProjectType } from './enums';
import { monthly } from './monthly';
import { budgetItem, duty, project, projectResult } from './project';
import { proposals } from './proposal';
import { summaryReport } from './reports';

const dtoOf = <D extends Declaration>(record: D): z.ZodType<Dto<D>, Dto<D>> => callsOf(record).get.output;
const ofProject = z.object({ projectId: uuid });
const reason = z.string({ error: '请填写原因' }).trim().min(1, '请填写原因').max(2000, '原因最多 2000 个字');
const { skipCount, maxResultCount } = paging(1000);

/** Declared fields as a call's input, read like a record's. */
const given = <Values>(fields: Fields, more: z.ZodRawShape = {}): z.ZodType<Values, Values> =>
  typed(z.object({ ...more, ...fieldsShape(fields) }));

/** One of a project's records. */
const entry = z.object({
  service: z.string(),
  id: z.string(),
  label: z.string(),
  title: z.string(),
  code: z.string().nullable(),
  auditPhase: enumOf(auditPhases),
  stage: enumOf(stages),
  month: z.string(),
  time: z.string(),
});
export type TimelineEntry = z.output<typeof entry>;

const workspace = z.object({
  project: dtoOf(project),
  budget: z.array(dtoOf(budgetItem)),
  /** `unsettled` has been paid against applications and not yet accounted for. */
  money: z.object({ settled: z.number(), unsettled: z.number() }),
  duties: z.array(dtoOf(duty)),
  timeline: z.array(entry),
});
export type Workspace = z.output<typeof workspace>;

const basics = z.object({
  id: z.string(),
  displayName: z.string(),
  projectType: enumOf(projectTypes),
  stage: enumOf(stages),
  startDate: z.string(),
  endDate: z.string(),
  isPublicShow: z.boolean(),
  result: dtoOf(projectResult).nullable(),
});
const mappings = listOf(z.object({ id: z.int(), displayName: z.string() }));
const { coverImage, publicSummary, resultContent } = projectResult.fields;

const call = appCall(project.service);

const openDuty = z.intersection(dtoOf(duty), z.object({ projectType: enumOf(projectTypes) }));
export type OpenDuty = z.output<typeof openDuty>;

export const OVERDUE_PATH = '/project/overdueReports';
export const AT_RISK_PATH = '/project/atRisk';

export const projectCalls = {
  getWorkspace: call('GET', 'GetWorkspace', ofProject, workspace),
  /** The projects on which something can be filed now. */
  getOptions: call(
    'GET',
    'GetOptions',
    z.object({ filing: enumOf(filings), projectType: enumOf(projectTypes).optional(), keyword: z.string().optional() }),
    listOf(dtoOf(project)),
  ),
  /** What is still to file: a partner's own, or for staff, that of the projects they manage. */
  getMyDuties: call('GET', 'GetMyDuties', noInput, listOf(openDuty)),
  /** Longest overdue first: for those who chase reports, all; for others, as `getMyDuties`. */
  getOverdueDuties: call('GET', 'GetOverdueDuties', z.object({ skipCount, maxResultCount }), pageOf(openDuty)),
  getBasicDetail: call('GET', 'GetProjectBasicDetail', ofProject, basics),
  updateBasicDetail: call(
    'PUT',
    'UpdateProjectBasicDetail',
    given<{ projectId: string } & Input<typeof projectResult>>(
      { coverImage, publicSummary, resultContent },
      ofProject.shape,
    ),
    basics,
  ),
  changePublicShow: call(
    'POST',
    'ChangePublicShow',
    ofProject.extend({ isPublicShow: z.boolean().optional().describe('Toggles, if left out') }),
    dtoOf(project),
  ),
  changeSeries: call('POST', 'ChangeProjectType', ofProject.extend({ projectSeriesId: uuid }), dtoOf(project)),
  setContractNo: call(
    'POST',
    'SetContractNo',
    given<{ projectId: string; contractNo?: string | null }>(
      { contractNo: project.fields.contractNo },
      ofProject.shape,
    ),
    dtoOf(project),
  ),
  setFund: call(
    'POST',
    'SetFund',
    ofProject.extend({ fundId: uuid.nullish(), otherFundIds: z.array(uuid).max(20).nullish() }),
    dtoOf(project),
  ),
  moveDueDate: call(
    'POST',
    'ChangeProjectReportSubmitDate',
    given<{ id: string; dueDate?: string | null; reason: string }>(
      { dueDate: duty.fields.dueDate },
      { id: uuid, reason },
    ),
    z.null(),
  ),
  terminate: call('POST', 'Terminate', ofProject.extend({ reason }), dtoOf(project)),
  /** Voids the report that closed it. */
  reopen: call('POST', 'Reopen', ofProject.extend({ reason }), dtoOf(project)),
  getMappings: call('GET', 'GetProjectMappings', ofProject, mappings),
  updateMapping: call(
    'PUT',
    'UpdateMapping',
    ofProject.extend({ organizationUnitIds: z.array(integerId).max(200) }),
    mappings,
  ),
};

const projectFile = attachmentInfo.extend({ about: z.string(), stage: enumOf(stages), month: z.string() });
export type ProjectFile = z.output<typeof projectFile>;

const files = ofProject.extend({
  stage: enumOf(stages).optional(),
  year: z.int32().optional(),
  month: z.int().min(1).max(12).optional(),
});
export type FileQuery = z.output<typeof files>;

const month = z.object({
  month: z.string(),
  planState: enumOf(dutyStates),
  summaryState: enumOf(dutyStates),
  dueDate: z.string().nullable(),
});
const inMonth = given<{ date?: string | null; projectId?: string }>(
  { date: f.text('月份', { format: readMonth }) },
  { projectId: uuid.optional() },
);
const amounts = z
  .array(given<{ id: string; money?: number | string | null }>({ money: budgetItem.fields.money }, { id: uuid }))
  .min(1)
  .max(500);

/** The calls that external and internal projects each have under their own names. */
function declareTwins(type: ProjectType) {
  const [{ record }, { plan, recap }] = [proposals[type], monthly[type]];
  const [ofProposal, ofPhase, ofPlan] = [
    appCall(record.service),
    appCall(`${type}ProjectPhase`),
    appCall(plan.service),
  ];
  const detail = typed<Dto<typeof record> & { project: Dto<typeof project> | null }>(
    z.intersection(dtoOf(record), z.object({ project: dtoOf(project).nullable() })),
  );
  const pagedFiles = files.extend({ skipCount, maxResultCount });
  return {
    getDetail: ofProposal('GET', 'GetDetail', byId(record), detail),
    getCurrent: ofProposal('GET', 'GetDetailByProjectId', ofProject, detail),
    getList: ofProposal(
      'GET',
      `Get${type}ProjectList`,
      z.object({ isIntention: z.boolean().optional() }),
      listOf(dtoOf(project)),
    ),
    getListByDate: ofProposal('GET', `Get${type}ProjectListByDate`, inMonth, listOf(dtoOf(project))),
    getRecaps: ofProposal(
      'GET',
      'GetProjectMonthlySummaizeDetailsByProjectId',
      z.object({ projectId: uuid.optional(), projectSeriesId: uuid.optional(), skipCount, maxResultCount }),
      pageOf(dtoOf(recap)),
    ),
    getBudget: ofProposal('GET', 'GetProjectBudgetItemListByProjectId', ofProject, listOf(dtoOf(budgetItem))),
    updateBudget: ofProposal(
      'PUT',
      'UpdateBudgetItem',
      ofProject.extend({ reason, items: amounts }),
      listOf(dtoOf(budgetItem)),
    ),
    getMyPlans: ofPlan('GET', `GetMy${type}MonthlyPlanList`, inMonth, listOf(dtoOf(plan))),
    /** The projects that already have a plan for the month. */
    getPlannedIds: ofPlan('GET', `Get${type}ProjectIdListByDate`, inMonth, z.array(z.string())),
    getPhases: ofPhase('GET', 'GetProjectPhasesList', ofProject, listOf(dtoOf(duty))),
    getMonths: ofPhase('GET', 'GetProjectMonthList', ofProject, listOf(month)),
    getFilesByPhase: ofPhase('GET', 'GetProjectAttachmentListByPhase', pagedFiles, pageOf(projectFile)),
    getFilesByMonth: ofPhase('GET', 'GetProjectAttachmentListByMonth', pagedFiles, pageOf(projectFile)),
    zipPhase: ofPhase('GET', 'BatchDownloadProjectPhasesAttachment', files, download),
    zipMonth: ofPhase('GET', 'BatchDownloadProjectMonthAttachment', files, download),
  };
}

export const twinCalls = { External: declareTwins('External'), Internal: declareTwins('Internal') };

const [external, internal] = [proposals.External.record, proposals.Internal.record];

export const copyCalls = {
  /** A copy for a change application, with any of its fields changed. */
  copyCreate: appCall(external.service)(
    'POST',
    'CopyCreate',
    typed<{ projectId: string } & Input<typeof external>>(ofProject.extend(inputShape(external, 'update'))),
    dtoOf(external),
  ),
  getOpenCopy: appCall(external.service)('GET', 'GetDetailBySourceProjectId', ofProject, dtoOf(external).nullable()),
  /** A new draft project, modelled on an existing one. */
  copy: appCall(internal.service)('POST', 'Copy', ofProject, dtoOf(internal)),
};

export const getSummaryByProject = appCall(summaryReport.service)(
  'GET',
  'GetDetailByProjectId',
  ofProject,
  dtoOf(summaryReport).nullable(),
);

export const diligenceCalls = {
  supplement: appCall(dueDiligence.service)(
    'POST',
    'ImproveTheDueDiligenceReport',
    z.object({ id: uuid, content: z.string({ error: '请填写补充内容' }).trim().min(1, '请填写补充内容').max(5000) }),
    dtoOf(dueDiligence),
  ),
  markRead: appCall(diligenceNotice.service)('POST', 'MarkRead', byId(diligenceNotice), z.null()),
  getReceivers: appCall(diligenceNotice.service)(
    'GET',
    'GetReceivers',
    z.object({ organizationUnitId: integerId }),
    listOf(z.object({ id: z.int(), fullName: z.string() })),
  ),
  getAddressee: appCall(diligenceNotice.service)(
    'GET',
    'GetNotifyProjectAndUnitInformation',
    ofProject,
    z.object({
      projectId: z.string(),
      projectName: z.string(),
      organizationUnitId: z.int(),
      organizationUnitName: z.string(),
      receivers: z.array(z.int()),
    }),
  ),
};

const recipients = z.object({ recipientCount: z.int() });
export const sendNotifyOf = (record: Declaration): Call<typeof ofProject, typeof recipients> =>
  appCall(record.service)('POST', 'SendNotify', ofProject, recipients);

const sources = z.object({
  projectId: uuid.optional(),
  intentionId: uuid.optional(),
  projectInviteId: uuid.optional(),
  date: z.string().max(10).optional(),
});
export type PrefillSource = z.output<typeof sources>;
const values = z.record(z.string(), z.unknown());

/** What a new record takes from the one before it. Create fills in the same for the fields that it is not given. */
export const prefillOf = (record: Declaration): Call<typeof sources, typeof values> =>
  appCall(record.service)('GET', 'GetPrefill', sources, values);
