import { asc, eq, ne, type SQL } from 'drizzle-orm';
import { budgetFields, budgetItem, project as projectRecord } from '@/domain/projects/project';
import { proposals, type ProposalRecord } from '@/domain/projects/proposal';
import type { Values } from '@/domain/records/declaration';
import { formatYuan, toYuan } from '@/domain/values/money';
import { stageLife } from '@/machines/project/stage';
import { recordType, type Change, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { recordHistory } from '@/server/platform/records/history';
import { loadRows } from '@/server/platform/records/read';
import { refuseIfReferredTo } from '@/server/platform/records/references';
import { records } from '@/server/platform/writing/records';
import { dutiesOf, findDuty, setDuties, summaryDateAfter } from './duties';
import { announceProject, projectOf, projectType, type ProjectRow } from './projects';
import { budgetItems, duties, projects, proposalTables } from './tables';

// Between a project and its proposals, each of which is one version of it.

export type Version = Row<ProposalRecord>;
export type BudgetRow = typeof budgetItems.$inferSelect;

export const budgetOf = ({ tx }: TenantContext, projectId: string): Promise<BudgetRow[]> =>
  tx.select().from(budgetItems).where(eq(budgetItems.projectId, projectId)).orderBy(asc(budgetItems.position));

export const describeBudget = (items: Pick<BudgetRow, 'itemName' | 'money'>[]): string =>
  items.map(({ itemName, money }) => `${itemName} ${formatYuan(toYuan(money))}`).join('；');

export async function loadVersion(
  context: TenantContext,
  { projectType: kind }: Pick<ProjectRow, 'projectType'>,
  id: string,
  lock = false,
): Promise<Version> {
  return only(await loadRows(context, recordType(proposals[kind].record, proposalTables[kind]), [id], lock));
}

const budgetValues = (line: Record<string, unknown>): Pick<BudgetRow, keyof typeof budgetFields> =>
  Object.fromEntries(Object.keys(budgetFields).map((name) => [name, line[name]])) as Pick<
    BudgetRow,
    keyof typeof budgetFields
  >;

/** The current version, with what has been adjusted since it was approved: the budget, the report dates and the series. */
export async function currentVersion(context: TenantContext, project: ProjectRow): Promise<Version> {
  const reports = (await dutiesOf(context, project.id, ne(duties.taskState, 'NoTask'))).flatMap(
    ({ id, kind, dueDate }) => (kind === 'MonthlySummary' ? [] : [{ id, revisesId: id, stage: kind, dueDate }]),
  );
  const budget = (await budgetOf(context, project.id)).map((item) =>
    Object.assign(budgetValues(item), { id: item.id, revisesId: item.id }),
  );
  return {
    ...(await loadVersion(context, project, project.proposalId)),
    projectSeriesId: project.projectSeriesId,
    budgetItems: budget,
    phases: reports,
  };
}

/** Of duties: those that the current version kept or added. Ids are in the order of creation, so what it added comes last. */
export async function progressReportsOf(context: TenantContext, project: ProjectRow): Promise<SQL> {
  const { id: versionId, phases } = await loadVersion(context, project, project.proposalId);
  const lines = (phases ?? []).filter(({ stage }) => stage === 'ProgressReport');
  const ids = (await dutiesOf(context, project.id, eq(duties.kind, 'ProgressReport'))).map(({ id }) => id);
  const kept = ids.filter((id) => lines.some(({ revisesId }) => revisesId === id));
  // A version that was rejected at first is older than what another added before it passed.
  const latest = ids
    .filter((id) => id > versionId)
    .toSorted()
    .toReversed();
  return isAnyOf(duties.id, [...kept, ...latest.slice(0, lines.length - kept.length)]);
}

/** Each version's project, and whether a later version has taken its place. */
export async function placeVersions(
  { tx }: TenantContext,
  versions: Version[],
): Promise<Partial<Values<ProposalRecord>>[]> {
  const ids = versions.map(({ id, sourceProjectId }) => sourceProjectId ?? id);
  const found = await tx.select({ proposalId: projects.proposalId }).from(projects).where(isAnyOf(projects.id, ids));
  const current = new Set(found.map(({ proposalId }) => proposalId));
  return versions.map(({ id, sourceProjectId, isApproved, adjustFlag }) => ({
    projectId: sourceProjectId ?? id,
    isSuperseded: (isApproved || adjustFlag === 'Complete') && !current.has(id),
  }));
}

/** In a change's copy the summary's date follows the project's end, until someone gives it a date of its own. */
export async function followEnd(
  context: Context,
  { before, values }: Change<ProposalRecord>,
): Promise<Partial<Values<ProposalRecord>>> {
  const { sourceProjectId, endDate, phases } = values;
  if (!sourceProjectId || !endDate || endDate === before?.endDate) return {};
  const project = await projectOf(context, sourceProjectId);
  const duty = await findDuty(context, project.id, 'SummaryReport', eq(duties.taskState, 'None'));
  if (!duty || !phases) return {};
  const under = (end: string): string => summaryDateAfter(duty.dueDate, project.endDate, end);
  const untouched = under(before?.endDate ?? project.endDate);
  return {
    phases: phases.map((line) =>
      line.stage === 'SummaryReport' && line.dueDate === untouched
        ? Object.assign({}, line, { dueDate: under(endDate) })
        : line,
    ),
  };
}

async function setBudget(
  context: Context,
  { id: projectId, organizationUnitId }: ProjectRow,
  lines: Version['budgetItems'],
): Promise<void> {
  const items = derivedRows(context, budgetItems);
  const left = new Map((await budgetOf(context, projectId)).map((item) => [item.id, item]));
  for (const [position, line] of (lines ?? []).entries()) {
    const values = { ...budgetValues(line), position };
    if (line.revisesId && left.delete(line.revisesId)) await items.set(eq(budgetItems.id, line.revisesId), values);
    else await items.add({ ...values, projectId, organizationUnitId });
  }
  for (const item of left.values()) {
    await refuseIfReferredTo(context, { record: budgetItem }, item);
    await items.remove(eq(budgetItems.id, item.id));
  }
}

type Taken = Pick<
  ProjectRow,
  | 'displayName'
  | 'projectSeriesId'
  | 'year'
  | 'managerUserId'
  | 'startDate'
  | 'endDate'
  | 'totalMoney'
  | 'proposalId'
  | 'budgetText'
>;

/** A version is complete by the time that it is approved. */
function takenFrom({
  id,
  displayName,
  projectSeriesId,
  year,
  managerUserId,
  startDate,
  endDate,
  totalMoney,
  budgetItems: lines,
}: Version): Taken {
  return {
    displayName,
    projectSeriesId,
    year,
    managerUserId,
    startDate,
    endDate,
    totalMoney,
    proposalId: id,
    budgetText: describeBudget(lines ?? []),
  } as Taken;
}

export async function foundProject(context: Context, kind: ProjectRow['projectType'], version: Version): Promise<void> {
  const taken = {
    ...takenFrom(version),
    projectType: kind,
    stage: stageLife.initial,
    organizationUnitId: version.organizationUnitId ?? 0,
    originalMoney: version.totalMoney ?? 0,
  };
  const { id, code, creatorUserId } = version;
  const project = await derivedRows(context, projects).add({ ...taken, id, code, creatorUserId });
  await setBudget(context, project, version.budgetItems);
  await setDuties(context, project, version.phases);
  await recordHistory(context, projectRecord, 'Create', [{ id: project.id, after: taken }]);
  await announceProject(context, project);
}

export async function reviseProject(
  context: Context,
  before: ProjectRow,
  version: Version,
  reason: string | null,
): Promise<void> {
  const taken = takenFrom(version);
  const rebudgeted = taken.budgetText !== before.budgetText && {
    budgetVersion: before.budgetVersion + 1,
    budgetReason: reason,
  };
  const project = await records(context, projectType).set(before, { ...taken, ...rebudgeted });
  await setBudget(context, project, version.budgetItems);
  await setDuties(context, project, version.phases);
  const table = proposalTables[project.projectType];
  await derivedRows(context, table).set(eq(table.id, version.id), { adjustFlag: 'Complete' });
}
