import { and, eq, inArray, isNull, not, sql, type SQL } from 'drizzle-orm';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { agreementKinds, agreementRules, projectAgreement } from '@/domain/projects/agreement';
import type { Values } from '@/domain/records/declaration';
import { isLive } from '@/machines/project/stage';
import { callOff } from '@/server/platform/approval/by-effect';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { applyEmbedded } from '@/server/platform/files/embedded';
import { handOff } from '@/server/platform/notices/hand-off';
import { conflict } from '@/server/platform/refusal';
import { saveSettings } from '@/server/platform/services/settings';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { briefOnProject } from '../briefing';
import { paymentUnderWay } from '../money-hooks';
import { announceProject, projectNamed, projectOf, refuseUnlessLive, unitNamed, type ProjectRow } from '../projects';
import { mainOf, partnersOn, standingWith, type AgreementRow } from './parties';
import { refuseIfShareIsTaken, shareObjection } from './shares';
import { projectAgreements } from './tables';
import { termsOf } from './wording';

type Agreement = Values<typeof projectAgreement> & { id?: string };

const AWAITS_SCAN = sql`(${projectAgreements.isApproved} and ${isNull(projectAgreements.signedDate)}
  and ${projectAgreements.projectId} in (select id from projects where close_date is null))`;

/** Why the partner cannot have this one beside those that stand. */
export function clashOf(
  row: Pick<Agreement, 'id' | 'kind' | 'changeId'>,
  standing: AgreementRow[],
): string | undefined {
  const other = standing.find(({ id, changeId }) => id !== row.id && changeId === row.changeId);
  if (other)
    return `这家伙伴已经有${agreementKinds[other.kind]} ${other.code}。要重新生成，请先${other.isApproved ? '作废' : '撤回'}它`;
  if (row.kind === 'Main') return undefined;
  const main = mainOf(standing);
  if (!main?.isApproved) return '这家伙伴还没有已批准用印的资助协议，不需要补充协议';
  return main.basis?.changeIds.includes(row.changeId ?? '') ? `资助协议 ${main.code} 已经包含这次变更` : undefined;
}

/** What has changed since its text was filled. */
export async function outdatedIn(context: Context, project: ProjectRow, row: Agreement): Promise<string[]> {
  const party = (await partnersOn(context, project)).find(({ id }) => id === row.organizationUnitId);
  if (!party) return ['参与的伙伴'];
  const terms = Object.entries(await termsOf(context, project, party, row.kind));
  return terms.flatMap(([label, value]) => (value === row.basis?.terms[label] ? [] : [label]));
}

async function objectionTo(context: Context, row: Agreement): Promise<string | undefined> {
  const project = await projectOf(context, row.projectId);
  refuseUnlessLive(project);
  const outdated = await outdatedIn(context, project, row);
  return (
    clashOf(row, await standingWith(context, project.id, row.organizationUnitId)) ??
    (outdated.length > 0
      ? `协议生成之后，${outdated.join('、')}有了变化。请申请人重新生成文本；已经提交的，先撤回或退回`
      : await shareObjection(context, project, row))
  );
}

/** Money that has left, or is with the bank, keeps the agreement under which it went. The project is locked. */
export async function refuseIfReliedOn(context: Context, row: AgreementRow, refusal: string): Promise<void> {
  if (row.kind !== 'Main' || !row.signedDate) return;
  const code = await paymentUnderWay(context, { projectId: row.projectId ?? '', unitId: row.organizationUnitId ?? 0 });
  if (code) throw conflict(`支出 ${code} 已经付给这家伙伴或交给银行，${refusal}`);
}

/** The files belong to their fields, so that no edit of the attachments can remove or replace them. */
async function keepFiles(
  context: Context,
  { id, before, values, changed }: Change<typeof projectAgreement> & { id: string },
): Promise<void> {
  const idsOf = (files?: AttachmentInfo[] | null): string[] => (files ?? []).map((file) => file.id);
  const plan = (['texts', 'scans'] as const)
    .filter((field) => changed.has(field))
    .map((field) => {
      const added = idsOf(values[field]);
      return { field, added, removed: idsOf(before?.[field]).filter((old) => !added.includes(old)) };
    });
  await applyEmbedded(context, projectAgreement, id, plan);
}

export const projectAgreementType = recordType(projectAgreement, projectAgreements, {
  async addDefaults(context, { isNewTenant }) {
    if (isNewTenant) await saveSettings(context, agreementRules, { holdsFirstPayment: true });
  },
  check: async (context, { values }) => refuseUnlessLive(await projectOf(context, values.projectId, true)),
  afterWrite: keepFiles,
  // A text is the foundation's own business until it may be sealed.
  shownTo: ({ isStaff }) => (isStaff ? undefined : inArray(projectAgreements.auditPhase, ['Approved', 'Voided'])),
  hidesEditsFrom: ({ isStaff }) => !isStaff,
  filters: {
    projectName: projectNamed(projectAgreements.projectId),
    orgName: unitNamed(projectAgreements.organizationUnitId),
    awaitsScan: (wanted): SQL => (wanted ? AWAITS_SCAN : not(AWAITS_SCAN)),
  },
  async warn(given, row) {
    const context = await asFoundation(given, given.caller);
    const project = await projectOf(context, row.projectId);
    const outdated = isLive(project) ? await outdatedIn(context, project, row) : [];
    return outdated.length > 0 ? [`协议生成之后，${outdated.join('、')}有了变化。须重新生成文本，才能批准用印`] : [];
  },
  brief: (context, row) => briefOnProject(context, row.projectId ?? ''),
  async lock(context, rows) {
    for (const { projectId } of rows) await projectOf(context, projectId, true);
  },
  async objections(context, rows) {
    const found = [];
    for (const row of rows) found.push(await objectionTo(context, row));
    return found;
  },
  async undoEffect(context, rows) {
    for (const row of rows) {
      const project = await projectOf(context, row.projectId, true);
      refuseUnlessLive(project);
      await refuseIfShareIsTaken(context, project, row);
      await refuseIfReliedOn(context, row, '协议不能作废。要改内容请变更项目后签补充协议，不再合作请终止项目');
      const standing = row.kind === 'Main' ? await standingWith(context, row.projectId, row.organizationUnitId) : [];
      const addendum = standing.find(({ kind }) => kind === 'Addendum');
      if (addendum) throw conflict(`这份协议有补充协议 ${addendum.code}，请先撤回或作废补充协议`);
    }
  },
  async afterEvent(context, { rows }) {
    for (const { organizationUnitId } of rows)
      await announceProject(context, { organizationUnitId: organizationUnitId ?? 0 });
  },
  async handOn(context, { rows, phase }) {
    const cause = phase === 'Voided' ? '已经作废' : '基金会已批准用印，请下载核对，签字盖章后交回';
    for (const row of phase === 'Rejected' ? [] : rows)
      await handOff(context, 'Concerned', {
        record: projectAgreement,
        row,
        to: { partnerId: row.organizationUnitId },
        values: { cause },
      });
  },
});

/** For a project that has been terminated: nobody is left with a task that could never be passed. */
export async function withdrawAgreements(context: Context, { id: projectId }: ProjectRow): Promise<void> {
  const isPending = and(eq(projectAgreements.projectId, projectId), eq(projectAgreements.auditStatus, 'Pending'));
  for (const { id } of await context.tx.select().from(projectAgreements).where(isPending))
    await callOff(context, projectAgreementType, id, '项目已终止');
}
