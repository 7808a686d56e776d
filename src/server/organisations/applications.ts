import { and, eq, gt, isNull, ne, notInArray, sql } from 'drizzle-orm';
import { bankFields, organizationUnit, profileFields } from '@/domain/identity/organization-unit';
import { user } from '@/domain/identity/user';
import { partnerApplication } from '@/domain/organisations/application';
import { applicationLink, partnerInvite } from '@/domain/organisations/invite';
import { hostTypeOf, type Values } from '@/domain/records/declaration';
import { smtp } from '@/domain/services/smtp';
import { chinaDate } from '@/domain/values/dates';
import { organisationLife } from '@/machines/organisation/machine';
import { recordType, type Change, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { listedWork } from '@/server/platform/desk/listed-work';
import { discardFiles } from '@/server/platform/files/discard';
import { announce } from '@/server/platform/http/live-events';
import { insertUser } from '@/server/platform/identity/new-user';
import { NO_PASSWORD } from '@/server/platform/identity/passwords';
import { endAllSessions, storeToken } from '@/server/platform/identity/sign-in';
import { mailTo } from '@/server/platform/notices/notify';
import { eraseDiscussion } from '@/server/platform/privacy/messages';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { may } from '@/server/platform/records/scope';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { organizationUnits, tenants, users, userUnits } from '@/server/platform/schema/identity';
import { formCaches, history } from '@/server/platform/schema/records';
import { settingsOf } from '@/server/platform/services/settings';
import { randomToken } from '@/server/platform/vault';
import { records } from '@/server/platform/writing/records';
import { givePartnerRole } from './members';
import { partnerApplications, partnerInvites } from './tables';
import { ADMITTED, findUnit, inClear, moveUnit, unitType } from './units';

type Filed = Row<typeof partnerApplication>;
type Profile = Pick<Values<typeof organizationUnit>, keyof typeof profileFields>;

const LINK_SECONDS = 90 * 86_400;

/** A token for someone whose organisation is still applying. It ends when the application is approved. */
export const applicantToken = (context: TenantContext, userId: number): Promise<string> =>
  storeToken(context, userId, LINK_SECONDS);

/** An organisation that is not admitted, with the one user whose token acts for it. Neither is in any list. */
export async function openApplicantAccount(
  context: TenantContext,
  displayName: string,
  { name = '申请人', passwordHash = NO_PASSWORD } = {},
): Promise<{ unitId: number; userId: number }> {
  const unit = { displayName, organizationType: 'Partner', status: organisationLife.initial } as const;
  const { id: unitId } = await derivedRows(context, organizationUnits).add(unit);
  const person = { userName: `applicant-${randomToken(12)}`, surname: '', name };
  return { unitId, userId: await insertUser(context, person, { passwordHash }, unitId) };
}

/** Ends such a user's links, and discards what they typed or uploaded and never sent. */
export async function emptyApplicantAccount(context: TenantContext, userId: number): Promise<void> {
  await endAllSessions(context, userId);
  await context.tx.delete(formCaches).where(eq(formCaches.userId, userId));
  await discardFiles(context, and(eq(attachments.uploaderId, userId), isNull(attachments.hostId)));
}

/** Removes such an organisation and its user, once nothing refers to them. */
export async function closeApplicantAccount(context: TenantContext, unitId: number, userId: number): Promise<void> {
  await emptyApplicantAccount(context, userId);
  await derivedRows(context, users).remove(eq(users.id, userId));
  await derivedRows(context, organizationUnits).remove(eq(organizationUnits.id, unitId));
  await eraseDiscussion(context, user, [userId]);
  await eraseDiscussion(context, organizationUnit, [unitId]);
}

/** Until it is admitted, an organisation has exactly one member. */
export async function applicantOf({ tx }: TenantContext, unitId: number): Promise<number | undefined> {
  const [member] = await tx
    .select({ id: userUnits.userId })
    .from(userUnits)
    .innerJoin(organizationUnits, eq(organizationUnits.id, userUnits.unitId))
    .where(and(eq(userUnits.unitId, unitId), notInArray(organizationUnits.status, ADMITTED)));
  return member?.id;
}

/** The fields that an application and a profile share, as a write takes them. */
export function profileOf(context: TenantContext, row: Filed | Row<typeof organizationUnit>): Profile {
  const shared = Object.fromEntries(Object.keys(profileFields).map((name) => [name, row[name as keyof Profile]]));
  return { ...(shared as Profile), payeeBankAccount: inClear(context, row.payeeBankAccount) };
}

async function refuseIfCodeIsTaken(context: Context, { creditCode, organizationUnitId }: Filed): Promise<void> {
  const { tx, tenantId, caller } = context;
  await advisoryLock(tx, tenantId, 'credit codes');
  const [code, ownId] = [creditCode ?? '', organizationUnitId ?? 0];
  const isUnderWay = and(
    eq(partnerApplications.creditCode, code),
    ne(partnerApplications.organizationUnitId, ownId),
    eq(partnerApplications.auditStatus, 'Pending'),
  );
  const [holder] = [
    ...(await tx
      .select({ name: organizationUnits.displayName })
      .from(organizationUnits)
      .where(and(eq(organizationUnits.creditCode, code), ne(organizationUnits.id, ownId)))),
    ...(await tx.select({ name: partnerApplications.displayName }).from(partnerApplications).where(isUnderWay)),
  ];
  if (holder)
    throw taken(
      'creditCode',
      caller.isStaff
        ? `统一社会信用代码已用于“${holder.name}”`
        : '这个统一社会信用代码已经登记过或正在申请，请联系基金会',
    );
}

async function warn(context: Context, row: Filed): Promise<string[]> {
  const { displayName, payeeName, licenseExpiryDate } = row;
  const [invite] = await context.tx
    .select()
    .from(partnerInvites)
    .where(eq(partnerInvites.organizationUnitId, row.organizationUnitId ?? 0));
  return [
    invite && invite.organizationName !== displayName && `邀请的是“${invite.organizationName}”，与申请中的名称不同`,
    payeeName && payeeName !== displayName && `银行账户的户名“${payeeName}”与机构名称不同`,
    licenseExpiryDate && licenseExpiryDate < chinaDate(context.now) && `登记证书已于 ${licenseExpiryDate} 到期`,
  ].filter((warning): warning is string => Boolean(warning));
}

async function addressOf({ tx }: Context, row: Filed): Promise<string | null> {
  const [invite] = await tx
    .select()
    .from(partnerInvites)
    .where(eq(partnerInvites.organizationUnitId, row.organizationUnitId ?? 0));
  return row.contactEmailAddress ?? row.emailAddress ?? invite?.emailAddress ?? null;
}

export async function foundationName({ tx }: TenantContext): Promise<string> {
  return only(await tx.select().from(tenants)).name;
}

/** A partner that is already admitted keeps the account that it has, and whatever was changed after the application was made. */
async function newsIn(context: Context, row: Filed, unitId: number): Promise<Partial<Profile>> {
  const isSince = and(
    eq(history.hostType, hostTypeOf(organizationUnit)),
    eq(history.hostId, String(unitId)),
    gt(history.id, row.id),
  );
  const changes = await context.tx.select({ after: history.after }).from(history).where(isSince);
  const { payeeBankAccount } = only(
    await context.tx.select().from(organizationUnits).where(eq(organizationUnits.id, unitId)),
  );
  const kept = new Set(
    [payeeBankAccount ? bankFields : {}, ...changes.map(({ after }) => after)].flatMap((values) => Object.keys(values)),
  );
  return Object.fromEntries(Object.entries(profileOf(context, row)).filter(([name]) => !kept.has(name)));
}

async function refuseOtherAccount(
  context: Context,
  { values, changed }: Change<typeof partnerApplication>,
): Promise<void> {
  const typed = (Object.keys(bankFields) as (keyof typeof bankFields)[]).filter(
    (name) => changed.has(name) && values[name],
  );
  if (typed.length === 0 || !context.caller.isStaff || values.organizationUnitId === null) return;
  const unit = await findUnit(context, values.organizationUnitId);
  const other = typed.find((name) => values[name] !== unit[name]);
  if (other && unit.payeeBankAccount && ADMITTED.includes(unit.status))
    throw invalidField(other, '与机构资料里的账户不同。已经加入的伙伴要改账户，请申请账户变更');
}

/** The organisation takes the approved profile, and its applicant becomes its first user. */
async function admitPartner(context: Context, row: Filed): Promise<void> {
  const { tx, tenantId } = context;
  const unitId = row.organizationUnitId ?? 0;
  const userId = await applicantOf(context, unitId);
  if (userId === undefined) {
    await records(context, unitType, 'effect').update(unitId, await newsIn(context, row, unitId));
    return;
  }
  await moveUnit(context, unitId, 'Admit', profileOf(context, row));
  await endAllSessions(context, userId);
  await givePartnerRole(context, userId);
  const address = await addressOf(context, row);
  // An address signs its owner in, so one that somebody already has is left off the account.
  const isFree =
    address !== null &&
    (await tx.$count(users, sql`lower(${address}) in (lower(${users.userName}), lower(${users.emailAddress}))`)) === 0;
  await derivedRows(context, users).set(eq(users.id, userId), {
    phoneNumber: row.contactMobilePhone,
    ...(isFree && { emailAddress: address }),
  });
  await announce(context, { change: { event: 'dataCreated', service: 'User' } });
  const values = { foundation: await foundationName(context), organization: row.displayName ?? '' };
  if (address) await mailTo(context, 'PartnerAdmitted', address, { values, link: `/?tenantId=${tenantId}` });
}

/** An applicant cannot sign in, so what concerns them goes by e-mail, with a fresh link to their application. */
async function followRun(context: Context, row: Filed, kind: string, opinion = ''): Promise<void> {
  const unitId = row.organizationUnitId ?? 0;
  const userId = await applicantOf(context, unitId);
  if (userId === undefined) return;
  if (kind === 'StartAudit' || kind === 'Reject')
    await moveUnit(context, unitId, kind === 'Reject' ? 'Refuse' : 'Apply', {
      isApply: true,
      displayName: row.displayName ?? undefined,
    });
  const notice = (
    { StartAudit: 'ApplicationReceived', Reject: 'ApplicationRefused', Back: 'ApplicationReturned' } as const
  )[kind as 'Back'] as 'ApplicationReturned' | undefined;
  const address = await addressOf(context, row);
  if (!notice || !address || !(await settingsOf(context, smtp))) return;
  const values = { foundation: await foundationName(context), organization: row.displayName ?? '', opinion };
  await mailTo(context, notice, address, { values, link: applicationLink(await applicantToken(context, userId)) });
}

export const applicationType = recordType(partnerApplication, partnerApplications, {
  async check(context, change) {
    const { before, values, changed } = change;
    await refuseOtherAccount(context, change);
    if (!changed.has('organizationUnitId')) return;
    if (before?.organizationUnitId) throw conflict('申请所属的机构不能修改');
    if (values.organizationUnitId === null) return;
    const unit = await findUnit(context, values.organizationUnitId);
    if (unit.organizationType !== 'Partner') throw invalidField('organizationUnitId', '只有伙伴机构需要申请加入');
    if (context.caller.isStaff && !ADMITTED.includes(unit.status))
      throw invalidField('organizationUnitId', '这家机构正在通过邀请自己申请');
  },
  warn,
  async admit(context, rows) {
    for (const row of rows) await refuseIfCodeIsTaken(context, row);
  },
  async applyEffect(context, rows) {
    for (const row of rows) await admitPartner(context, row);
  },
  undoEffect() {
    throw conflict('机构已经加入，申请不能作废。不再合作时，请在机构资料中暂停它');
  },
  async afterEvent(context, { rows, kind, opinion }) {
    for (const row of rows) await followRun(context, row, kind, opinion);
  },
});

export const applicationsWaiting = listedWork(applicationType, {
  kind: 'PartnerApplications',
  title: '伙伴申请在等结果',
  urgency: 'Routine',
  // Those who invite partners answer for them, whoever holds the task.
  filters: ({ caller }) => may(caller, 'Create', partnerInvite) && { auditPhase: 'Reviewing' },
});
