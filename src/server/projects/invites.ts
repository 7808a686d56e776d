import { and, eq, inArray, isNull, notInArray, sql } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import { projectInvite, type intention } from '@/domain/projects/intention';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { notify } from '@/server/platform/notices/notify';
import { conflict, invalidField } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { membersOf } from '@/server/platform/tenancy/members';
import { unitNamed } from './projects';
import { externalProposals, intentions, internalProposals, projectInvites, projects } from './tables';
import type { Version } from './versions';

type Invite = Row<typeof projectInvite>;

export async function refuseUnlessActivePartner({ tx }: Context, unitId: number | null): Promise<void> {
  const [unit] = await tx
    .select()
    .from(organizationUnits)
    .where(eq(organizationUnits.id, unitId ?? 0));
  if (unit?.organizationType !== 'Partner') throw invalidField('organizationUnitId', '外部项目须由伙伴机构执行');
  if (unit.status !== 'Active') throw conflict(`${unit.displayName}还没有通过加入申请，或已暂停合作`);
}

const LIVE = ['Reviewing', 'Blocked', 'Returned', 'Approved'] as const;

/** What has been sent in answer, each with what it asks for now: a letter's proposal, and then its project, speaks for it. */
async function answersTo(
  { tx }: Context,
  inviteId: string,
): Promise<{ id: string; code: string | null; money: number }[]> {
  const [external, internal] = [externalProposals, internalProposals];
  const letters = await tx
    .select({
      id: intentions.id,
      code: intentions.code,
      phase: intentions.auditPhase,
      asked: intentions.applyMoney,
      budget: sql`coalesce(${projects.totalMoney}, ${external.totalMoney})`.mapWith(Number),
    })
    .from(intentions)
    .leftJoin(
      external,
      and(
        eq(external.intentionId, intentions.id),
        isNull(external.sourceProjectId),
        inArray(external.auditPhase, LIVE),
      ),
    )
    .leftJoin(projects, eq(projects.id, external.id))
    .where(and(eq(intentions.projectInviteId, inviteId), notInArray(intentions.auditPhase, ['Draft', 'Voided'])));
  const own = await tx
    .select({
      id: internal.id,
      code: internal.code,
      phase: internal.auditPhase,
      asked: internal.totalMoney,
      budget: projects.totalMoney,
    })
    .from(internal)
    .leftJoin(projects, eq(projects.id, internal.id))
    .where(
      and(
        eq(internal.projectInviteId, inviteId),
        isNull(internal.sourceProjectId),
        notInArray(internal.auditPhase, ['Draft', 'Voided']),
      ),
    );
  return [...letters, ...own].map(({ id, code, phase, asked, budget }) => ({
    id,
    code,
    money: phase === 'Rejected' ? 0 : (budget ?? asked ?? 0),
  }));
}

async function lockInvite({ tx }: Context, id?: string | null): Promise<Invite | undefined> {
  return id
    ? (await tx.select().from(projectInvites).where(eq(projectInvites.id, id)).for('no key update'))[0]
    : undefined;
}

const named = ({ displayName }: Invite): string => `邀请“${displayName}”`;

/** `answerId` is the letter, or the internal proposal, whose amount this one replaces. */
async function refuseBeyondCap(
  context: Context,
  invite: Invite,
  answerId: string,
  [field, label]: [string, string],
  money: number | null,
): Promise<void> {
  if (invite.maxMoney === null) return;
  const others = sumOf((await answersTo(context, invite.id)).filter(({ id }) => id !== answerId));
  const besides = others > 0 ? `（这份邀请下的其他申请已有 ${formatFen(others)}）` : '';
  if (others + (money ?? 0) > invite.maxMoney)
    throw invalidField(field, `${label}超过了${named(invite)}的资助上限 ${formatFen(invite.maxMoney)}${besides}`);
}

/** One that was sent in time may still be corrected afterwards. */
function refuseIfLate({ now }: Context, invite: Invite, { auditPhase }: Pick<Version, 'auditPhase'>): void {
  if (auditPhase !== 'Returned' && invite.deadline < chinaDate(now))
    throw conflict(`${named(invite)}已于 ${invite.deadline} 截止`);
}

export async function checkLetterAgainstInvite(context: Context, row: Row<typeof intention>): Promise<void> {
  await refuseUnlessActivePartner(context, row.organizationUnitId);
  const invite = await lockInvite(context, row.projectInviteId);
  if (!invite) return;
  if (invite.isInternal || invite.organizationUnitId !== row.organizationUnitId)
    throw conflict(`${named(invite)}不是发给这个机构的外部项目邀请`);
  refuseIfLate(context, invite, row);
  await refuseBeyondCap(context, invite, row.id, ['applyMoney', '申请金额'], row.applyMoney);
}

export async function checkProposalAgainstInvite(context: Context, row: Version): Promise<void> {
  const [letter] = row.intentionId
    ? await context.tx.select().from(intentions).where(eq(intentions.id, row.intentionId))
    : [];
  if (letter?.awardedIn && (row.totalMoney ?? 0) > (letter.applyMoney ?? 0))
    throw invalidField(
      'budgetItems',
      `总预算超过了“${letter.awardedIn}”给予的资助 ${formatFen(letter.applyMoney ?? 0)}`,
    );
  const invite = await lockInvite(context, letter?.projectInviteId ?? row.projectInviteId);
  if (!invite) return;
  if (!letter && !invite.isInternal) throw conflict(`${named(invite)}不是内部项目的邀请`);
  if (!letter) refuseIfLate(context, invite, row);
  await refuseBeyondCap(context, invite, (letter ?? row).id, ['budgetItems', '总预算'], row.totalMoney);
}

/** A change is the foundation's own later decision, so the cap does not stop it. Its reviewers are told. */
export async function warnOfCap(context: Context, copy: Version): Promise<string[]> {
  const { tx } = context;
  const [letter] = copy.intentionId
    ? await tx.select().from(intentions).where(eq(intentions.id, copy.intentionId))
    : [];
  if (letter?.awardedIn && (copy.totalMoney ?? 0) > (letter.applyMoney ?? 0))
    return [`变更之后，总预算超过了“${letter.awardedIn}”给予的资助 ${formatFen(letter.applyMoney ?? 0)}`];
  const inviteId = letter?.projectInviteId ?? copy.projectInviteId;
  const [invite] = inviteId ? await tx.select().from(projectInvites).where(eq(projectInvites.id, inviteId)) : [];
  if (!invite?.maxMoney) return [];
  const others = (await answersTo(context, invite.id)).filter(({ id }) => id !== (letter?.id ?? copy.sourceProjectId));
  const total = sumOf(others) + (copy.totalMoney ?? 0);
  return total > invite.maxMoney
    ? [`变更之后，${named(invite)}下的资助合计 ${formatFen(total)}，超过了它的上限 ${formatFen(invite.maxMoney)}`]
    : [];
}

/** A letter of intent or a version of a project, against the letter before it and the invitation's cap. */
export async function briefOnCap(
  context: Context,
  asking: { id: string; money: number | null; intentionId?: string | null; projectInviteId: string | null },
): Promise<BriefPoint[]> {
  const { tx } = context;
  const money = asking.money ?? 0;
  const [letter] = asking.intentionId
    ? await tx.select().from(intentions).where(eq(intentions.id, asking.intentionId))
    : [];
  const inviteId = letter?.projectInviteId ?? asking.projectInviteId;
  const [invite] = inviteId ? await tx.select().from(projectInvites).where(eq(projectInvites.id, inviteId)) : [];
  const points: BriefPoint[] = [];
  if (letter) {
    const more = money - (letter.applyMoney ?? 0);
    const gap = more === 0 ? '与现在相同' : `现在${more > 0 ? '多' : '少'}了 ${formatFen(Math.abs(more))}`;
    points.push({
      label: '意向书',
      text: `${letter.code} 申请 ${formatFen(letter.applyMoney ?? 0)}，${gap}`,
      isConcern: more > 0,
    });
  }
  if (invite?.maxMoney) {
    const others = (await answersTo(context, invite.id)).filter(({ id }) => id !== (letter ?? asking).id);
    const left = invite.maxMoney - sumOf(others) - money;
    const after = left < 0 ? `超出 ${formatFen(-left)}` : `还剩 ${formatFen(left)}`;
    points.push({ label: '资助上限', text: `${formatFen(invite.maxMoney)}，通过后${after}`, isConcern: left < 0 });
  }
  return points;
}

async function check(context: Context, { before, values, changed }: Change<typeof projectInvite>): Promise<void> {
  const answers = before ? await answersTo(context, before.id) : [];
  if (changed.has('maxMoney') && values.maxMoney !== null && values.maxMoney < sumOf(answers))
    throw invalidField('maxMoney', `这份邀请下的申请已有 ${formatFen(sumOf(answers))}，资助上限不能比这更低`);
  if (!changed.has('organizationUnitId') && !changed.has('isInternal')) return undefined;
  if (answers[0]) throw conflict(`${answers[0].code} 已经回应了这份邀请，不能再改受邀机构或内外部。请另发一份邀请`);
  if (!values.isInternal) return refuseUnlessActivePartner(context, values.organizationUnitId);
  const isOwn = and(
    eq(organizationUnits.id, values.organizationUnitId),
    eq(organizationUnits.organizationType, 'Foundation'),
  );
  if ((await context.tx.$count(organizationUnits, isOwn)) === 0)
    throw invalidField('organizationUnitId', '内部项目的邀请只能发给基金会自己，不能发给伙伴');
  return undefined;
}

export const projectInviteType = recordType(projectInvite, projectInvites, {
  filters: { orgName: unitNamed(projectInvites.organizationUnitId) },
  check,
  async afterWrite(context, { id, values, changed }) {
    if (!changed.has('organizationUnitId')) return;
    const userIds = await membersOf(context, values.organizationUnitId);
    await notify(context, 'ProjectInvited', {
      userIds,
      values: { title: values.displayName, date: values.deadline },
      link: `/project/projectInvite/detail/${id}`,
    });
  },
});
