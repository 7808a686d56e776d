import { z } from 'zod';
import { auditPhases } from '@/domain/terms/approval';
import { callsOf, typed } from '../records/calls';
import type { Declaration, Dto, Input } from '../records/declaration';
import { type Fields } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, noInput } from '../wire/call';
import { enumOf, integerId, listOf, pageOf, paging, uuid } from '../wire/params';
import { filings, projectTypes, stages } from './enums';
import { budgetItem, duty, project, projectResult } from './project';

export const dtoOf = <D extends Declaration>(record: D): z.ZodType<Dto<D>, Dto<D>> => callsOf(record).get.output;
export const ofProject = z.object({ projectId: uuid });
export const reason = z.string({ error: '请填写原因' }).trim().min(1, '请填写原因').max(2000, '原因最多 2000 个字');
const { skipCount, maxResultCount } = paging(1000);

/** Declared fields as a call's input, read like a record's. */
export const given = <Values>(fields: Fields, more: z.ZodRawShape = {}): z.ZodType<Values, Values> =>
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
