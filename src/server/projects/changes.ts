import { isNotNull } from 'drizzle-orm';
import { projectChange } from '@/domain/projects/change';
import { proposals, type ProposalRecord } from '@/domain/projects/proposal';
import { fieldsOf, type Dto, type Values } from '@/domain/records/declaration';
import { authorsOf } from '@/server/platform/approval/authors';
import { recordType, type Context } from '@/server/platform/context';
import { errorsOf } from '@/server/platform/records/new-rows';
import { loadRows } from '@/server/platform/records/read';
import { canonicalJson } from '@/server/platform/records/serialise';
import { conflict, invalid, invalidField } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { briefOnProject } from './briefing';
import { refuseBelowUse } from './budget';
import { changeNaming, changesOf, compare, CONSEQUENCES, OPEN, type ChangeRow, type Comparison } from './comparison';
import { dutiesOf } from './duties';
import { isRevised } from './filing';
import { tellOfVersion } from './hand-offs';
import { briefOnCap, warnOfCap } from './invites';
import {
  projectNamed,
  projectOf,
  refuseUnlessFileable,
  refuseUnlessLive,
  unitNamed,
  type ProjectRow,
} from './projects';
import { checkVersion, proposalTypes } from './proposals';
import { duties, projectChanges } from './tables';
import { currentVersion, loadVersion, reviseProject, type Version } from './versions';

type Application = Values<typeof projectChange>;

const targetField = ({ projectType }: ProjectRow): 'targetExternalProjectId' | 'targetInternalProjectId' =>
  `target${projectType}ProjectId`;
const copyOf = (context: Context, project: ProjectRow, change: Application): Promise<Version> =>
  loadVersion(context, project, change[targetField(project)] ?? '');

export async function valuesToCopy(context: Context, project: ProjectRow): Promise<Record<string, unknown>> {
  const current: Record<string, unknown> = await currentVersion(context, project);
  return Object.fromEntries(
    fieldsOf(proposals[project.projectType].record).flatMap(([name, field]) =>
      field.computed ? [] : [[name, current[name]]],
    ),
  );
}

export async function copyForChange(
  context: Context,
  project: ProjectRow,
  changes: Record<string, unknown> = {},
): Promise<Dto<ProposalRecord>> {
  refuseUnlessFileable(project, 'Change');
  const current: Written<ProposalRecord> = await valuesToCopy(context, project);
  const fixed = {
    organizationUnitId: current.organizationUnitId,
    intentionId: current.intentionId,
    projectInviteId: current.projectInviteId,
    ...(!context.caller.isStaff && { managerUserId: current.managerUserId }),
  };
  const input = { ...current, ...changes, ...fixed, adjustFlag: 'Adjust', sourceProjectId: project.id } as const;
  return records(context, proposalTypes[project.projectType]).create(input);
}

async function refuseSecondChange(context: Context, project: ProjectRow, id?: string): Promise<void> {
  const other = (await changesOf(context, project.id, OPEN)).find((change) => change.id !== id);
  if (other) throw conflict(`这个项目的变更申请 ${other.code} 还没有办完，同时只能有一个`);
}

/** The copy that the caller made with CopyCreate, or else a new one. */
async function chooseCopy(context: Context, project: ProjectRow, given: string | null): Promise<string> {
  if (!given) return (await copyForChange(context, project)).id;
  const copy = await loadVersion(context, project, given).catch(() => undefined);
  if (copy?.sourceProjectId !== project.id || copy.adjustFlag !== 'Adjust' || (await changeNaming(context, given))) {
    throw invalidField(targetField(project), '新版本须是为这个项目新建的副本，且没有用于别的变更申请');
  }
  return given;
}

async function checkCopy(context: Context, project: ProjectRow, copy: Version): Promise<void> {
  refuseUnlessFileable(project, 'Change');
  const errors = errorsOf(proposalTypes[project.projectType], copy, 'final');
  if (errors.length > 0) throw invalid(errors.map(({ message }) => ({ field: 'diff', message: `新版本的${message}` })));
  await checkVersion(context, project.projectType, copy);
  // Of two lines that revise one item, the first keeps it.
  const amounts = (copy.budgetItems ?? []).map(({ revisesId, money }) => [revisesId, money] as const).toReversed();
  await refuseBelowUse(context, project.id, new Map(amounts));
  for (const { id, kind, title, month, dueDate } of await dutiesOf(context, project.id, isNotNull(duties.reportId))) {
    const isKept = month
      ? month >= (copy.startDate ?? '').slice(0, 7) && month <= (copy.endDate ?? '')
      : copy.phases?.some(
          (line) =>
            line.stage === kind && line.dueDate === dueDate && (kind === 'SummaryReport' || line.revisesId === id),
        );
    if (!isKept) throw conflict(`${title}已经提交，变更不能去掉它或改动它的日期`);
  }
}

async function admit(context: Context, row: ChangeRow): Promise<Comparison> {
  const project = await projectOf(context, row.sourceProjectId, true);
  const copy = await copyOf(context, project, row);
  await refuseSecondChange(context, project, row.id);
  await checkCopy(context, project, copy);
  // The project may have moved on since a rejection, and the reviewers sign the row as it leaves here.
  const comparison = await compare(context, project, copy);
  if (!comparison.diff?.length) throw conflict('新版本与现在的项目完全相同，请先修改项目内容');
  return comparison;
}

async function apply(context: Context, row: ChangeRow): Promise<void> {
  const project = await projectOf(context, row.sourceProjectId, true);
  const copy = await copyOf(context, project, row);
  await checkCopy(context, project, copy);
  // A renamed person or series is no change to the project.
  const targets = ({ diff }: Pick<Application, 'diff'>): string =>
    canonicalJson(diff?.filter(({ field }) => !field.endsWith('Id') && !(field in CONSEQUENCES)));
  if (targets(await compare(context, project, copy)) !== targets(row))
    throw conflict('项目在提交之后有了变化，前后对比已经过时。请退回申请人重新提交');
  await reviseProject(context, project, copy, row.reason);
}

export const changeType = recordType(projectChange, projectChanges, {
  async derive(context, change) {
    const { before, values } = change;
    if (!isRevised(projectChange, change)) return {};
    if (!values.sourceProjectId) throw invalidField('sourceProjectId', '项目不能为空');
    if (before && values.sourceProjectId !== before.sourceProjectId)
      throw invalidField('sourceProjectId', '不能改为另一个项目，请另建一个变更申请');
    const project = await projectOf(context, values.sourceProjectId, true);
    if (before)
      return {
        targetExternalProjectId: before.targetExternalProjectId,
        targetInternalProjectId: before.targetInternalProjectId,
      };
    await refuseSecondChange(context, project);
    const id = await chooseCopy(context, project, values[targetField(project)]);
    const comparison = await compare(context, project, await loadVersion(context, project, id));
    return {
      organizationUnitId: project.organizationUnitId,
      targetExternalProjectId: null,
      targetInternalProjectId: null,
      [targetField(project)]: id,
      ...comparison,
    };
  },
  check: async (context, { values }) => refuseUnlessLive(await projectOf(context, values.sourceProjectId)),
  async afterDelete(context, row) {
    const project = await projectOf(context, row.sourceProjectId);
    await records(context, proposalTypes[project.projectType], 'effect').delete(row[targetField(project)] ?? '');
  },
  filters: {
    projectName: projectNamed(projectChanges.sourceProjectId),
    orgName: unitNamed(projectChanges.organizationUnitId),
  },
  async warn(context, row) {
    const [type, id] = row.targetExternalProjectId
      ? [proposalTypes.External, row.targetExternalProjectId]
      : [proposalTypes.Internal, row.targetInternalProjectId];
    const [copy] = id ? await loadRows(context, type, [id]) : [];
    return copy ? warnOfCap(context, copy) : [];
  },
  async brief(context, row) {
    const project = await projectOf(context, row.sourceProjectId);
    const copy = await copyOf(context, project, row);
    const cap = await briefOnCap(context, { ...copy, id: project.id, money: copy.totalMoney });
    return [...(await briefOnProject(context, project.id)), ...cap];
  },
  async coAuthors(context, rows) {
    const authors = [];
    for (const type of ['External', 'Internal'] as const) {
      const ids = rows.flatMap((row) => row[`target${type}ProjectId`] ?? []);
      const copies = ids.length > 0 ? await loadRows(context, proposalTypes[type], ids) : [];
      if (copies.length > 0) authors.push(...(await authorsOf(context, proposalTypes[type], copies)));
    }
    return authors;
  },
  async admit(context, rows) {
    const comparisons = [];
    for (const row of rows) comparisons.push(await admit(context, row));
    return comparisons;
  },
  async applyEffect(context, rows) {
    for (const row of rows) await apply(context, row);
  },
  async handOn(context, { rows, phase, applicantId }) {
    for (const { sourceProjectId, diff } of phase === 'Approved' ? rows : []) {
      const news = {
        cause: '变更已经生效',
        hasNewOfficer: diff?.some(({ field }) => field === 'managerUserId') ?? false,
      };
      await tellOfVersion(context, await projectOf(context, sourceProjectId), applicantId, news);
    }
  },
  undoEffect() {
    throw conflict('变更已经生效，不能作废。如需改回，请再提交一次变更申请');
  },
});
