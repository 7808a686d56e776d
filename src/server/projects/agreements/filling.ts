import { agreementKinds, projectAgreement, type ProjectAgreement } from '@/domain/projects/agreement';
import type { Values } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { formatFen } from '@/domain/values/money';
import { phaseAccepts } from '@/machines/approval/decide';
import type { Context } from '@/server/platform/context';
import { portableName } from '@/server/platform/files/portable-name';
import { saveTemporary } from '@/server/platform/files/uploads';
import type { Transact } from '@/server/platform/http/route';
import { toAttachmentInfo } from '@/server/platform/records/attachments';
import { canonicalJson, changedFields } from '@/server/platform/records/serialise';
import { conflict, invalidField } from '@/server/platform/refusal';
import { sha256 } from '@/server/platform/vault';
import { fillTemplate, type Filling } from '@/server/platform/word/template';
import { records, type Written } from '@/server/platform/writing/records';
import { changesOf } from '../comparison';
import { projectOf, refuseUnlessLive, type ProjectRow } from '../projects';
import { currentVersion, loadVersion } from '../versions';
import { clashOf, projectAgreementType } from './agreements';
import { mainOf, partnersOn, standingWith, type Party } from './parties';
import { shareObjection } from './shares';
import { templateOf } from './templates';
import { addendumValues, agreementValues, termsOf } from './wording';

// Saving an agreement fills its text. The file is stored between two transactions, as an upload is.

type Input = Written<typeof projectAgreement>;
type Stored = Partial<Values<typeof projectAgreement>>;

interface Plan {
  stored: Stored;
  /** Absent where the file that it has would come out the same. */
  toFill?: { template: Buffer; values: Filling };
}

async function partyTo(context: Context, project: ProjectRow, unitId?: number | null): Promise<Party> {
  const partners = await partnersOn(context, project);
  const isPlain = project.projectType === 'External' || (!unitId && partners.length === 1);
  const party = isPlain ? partners[0] : partners.find(({ id }) => id === unitId);
  if (party) return party;
  throw invalidField(
    'organizationUnitId',
    partners.length > 0 ? '乙方须是参与这个项目的伙伴' : '这个项目还没有参与的伙伴，请先在项目页里指定',
  );
}

function shareOf(money: number | null | undefined, budget: number): number {
  if (!money) throw invalidField('totalMoney', '内部项目的协议，协议金额不能为空');
  if (money > budget) throw invalidField('totalMoney', `协议金额不能超过项目的预算 ${formatFen(budget)}`);
  return money;
}

async function plan(context: Context, input: Input, id?: string): Promise<Plan> {
  const before = id ? await records(context, projectAgreementType).find(id) : undefined;
  const typed = Object.entries(input).filter(([, value]) => value !== undefined);
  const asked: Stored = { ...before, ...Object.fromEntries(typed) };
  if (before && !phaseAccepts(before.auditPhase, 'Update')) {
    // Refused here, since it might be withdrawn before the write, which would then change the record and not its text.
    if (changedFields(projectAgreement, before, asked).length === 0) return { stored: {} };
    throw conflict(`协议的状态是“${auditPhases[before.auditPhase]}”，不能修改`);
  }
  if (!asked.projectId) throw invalidField('projectId', '项目不能为空');
  const project = await projectOf(context, asked.projectId);
  refuseUnlessLive(project);
  const party = await partyTo(context, project, asked.organizationUnitId);

  const changes = await changesOf(context, project.id, ['Approved']);
  const change = changes.find((one) => one.id === asked.changeId);
  if (asked.changeId && !change) throw invalidField('changeId', '补充协议须依据这个项目已经通过的变更申请');
  const kind = change ? 'Addendum' : 'Main';
  const standing = await standingWith(context, project.id, party.id);
  const clash = clashOf({ id, kind, changeId: change?.id ?? null }, standing);
  if (clash) throw conflict(clash);

  const version = change
    ? await loadVersion(context, project, change[`target${project.projectType}ProjectId`] ?? '')
    : await currentVersion(context, project);
  const [main, budget] = [mainOf(standing), version.totalMoney ?? 0];
  const totalMoney = project.projectType === 'External' ? budget : shareOf(asked.totalMoney, budget);
  const excess = await shareObjection(context, project, { id, organizationUnitId: party.id, totalMoney });
  if (excess) throw invalidField('totalMoney', excess);
  const extraTerms = asked.extraTerms ?? null;
  const values = {
    ...(await agreementValues(context, { project, version, party, totalMoney, extraTerms })),
    ...(change && main && addendumValues(project, main, change, totalMoney)),
  };
  const template = await templateOf(context, kind);
  const digest = sha256(sha256(template) + canonicalJson(values));
  const terms = await termsOf(context, project, party, kind);
  return {
    stored: {
      caption: `${project.displayName} ${agreementKinds[kind]}${change ? `（${change.code}）` : ''}`,
      projectType: project.projectType,
      kind,
      organizationUnitId: party.id,
      totalMoney,
      basis: { digest, terms, changeIds: (change ? [change] : changes).map((one) => one.id).toSorted() },
    },
    toFill: digest === before?.basis?.digest ? undefined : { template, values },
  };
}

/** Creates an agreement or, given its id, updates it. `once` is the transaction that writes it. */
export async function saveAgreement(
  { transact, once }: Record<'transact' | 'once', Transact>,
  { id, version, ...input }: Input & { id?: string; version?: number | null },
): Promise<ProjectAgreement> {
  const { stored, toFill } = await transact((context) => plan(context, input, id));
  if (toFill) {
    const content = await fillTemplate(toFill.template, toFill.values);
    stored.texts = [toAttachmentInfo(await saveTemporary(transact, portableName(`${stored.caption}.docx`), [content]))];
  }
  return once((context) => {
    const [own, values] = [records(context, projectAgreementType), { ...input, ...stored }];
    return id ? own.update(id, values, version) : own.create(values);
  });
}
