import { z } from 'zod';
import { attachmentInfo } from '../files/attachments';
import { byId, typed } from '../records/calls';
import type { Declaration, Dto, Input } from '../records/declaration';
import { f } from '../records/fields';
import { inputShape } from '../records/schemas';
import { readMonth } from '../values/dates';
import { appCall, download, type Call } from '../wire/call';
import { enumOf, integerId, listOf, pageOf, paging, uuid } from '../wire/params';
import { dtoOf, given, ofProject, reason } from './calls';
import { diligenceNotice, dueDiligence } from './diligence';
import { dutyStates, stages, type ProjectType } from './enums';
import { monthly } from './monthly';
import { budgetItem, duty, project } from './project';
import { proposals } from './proposal';
import { summaryReport } from './reports';

const { skipCount, maxResultCount } = paging(1000);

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
