import { and, eq, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { VOLUNTEER_PATH } from '@/domain/identity/sign-in';
import { pathsOf } from '@/domain/pages/page';
import { futureDates } from '@/domain/people/person-rules';
import { volunteer } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import { missingFields } from '@/domain/records/read-field';
import type { Context, Runtime, TenantContext } from '@/server/platform/context';
import { qrCodeOf } from '@/server/platform/files/qr-code';
import { announce } from '@/server/platform/http/live-events';
import { needs, openRoute, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { countAttempt } from '@/server/platform/identity/throttle';
import { handOff } from '@/server/platform/notices/hand-off';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { invalid, notFound, Refusal, taken } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { shareCodes, volunteers } from './tables';
import { asVisitor, isSameCode, passLinkOf } from './volunteer-pass';

// The form behind an organisation's QR code. The code names the tenant and the organisation, and is signed.

const SIGN_UPS = { attempts: 200, minutes: 60, message: '这个网络上报名的次数太多，请稍后再试' };

async function shareCodeOf({ runtime, tx, tenantId }: TenantContext, unitId: number): Promise<string> {
  const [replaced] = await tx.select().from(shareCodes).where(eq(shareCodes.unitId, unitId));
  const signed = ['volunteer', tenantId, unitId, ...(replaced ? [replaced.no] : [])].join(':');
  return `${tenantId}.${unitId}.${runtime.vault.keyedHash(signed).slice(0, 20)}`;
}

async function sharingUnit({ tx, caller }: Context, unitId = caller.unit.id): Promise<number> {
  const isOpen = and(eq(organizationUnits.id, unitId), eq(organizationUnits.status, 'Active'));
  if ((!caller.isStaff && unitId !== caller.unit.id) || (await tx.$count(organizationUnits, isOpen)) === 0)
    throw notFound('机构');
  return unitId;
}

const shareLink = async (context: Context, unitId?: number): Promise<string> =>
  `${context.runtime.settings.publicUrl}${VOLUNTEER_PATH}#${await shareCodeOf(context, await sharingUnit(context, unitId))}`;

function inUnitOf<Result>(
  runtime: Runtime,
  shareCode: string,
  work: (context: TenantContext, unit: typeof organizationUnits.$inferSelect) => Promise<Result>,
): Promise<Result> {
  const gone = new Refusal(404, '这个报名链接无效或已停用，请向机构索取新的二维码');
  const [, tenantId = 0, unitId = 0] = (/^(\d{1,9})\.(\d{1,9})\./.exec(shareCode) ?? []).map(Number);
  return asVisitor(runtime, tenantId, gone, async (context) => {
    const [unit] = await context.tx.select().from(organizationUnits).where(eq(organizationUnits.id, unitId));
    if (unit?.status !== 'Active' || !isSameCode(shareCode, await shareCodeOf(context, unitId))) throw gone;
    return work(context, unit);
  });
}

const toShare = needs(volunteer.permission);

export const signUpRoutes: Route[] = [
  route(volunteerCalls.getShareLink, toShare, (context, { id }) => shareLink(context, id)),
  route(volunteerCalls.replaceShareLink, needs(permissionTo('Audit', volunteer)), async (context, { id }) => {
    await context.tx
      .insert(shareCodes)
      .values({ unitId: await sharingUnit(context, id), no: 1 })
      .onConflictDoUpdate({ target: [shareCodes.tenantId, shareCodes.unitId], set: { no: sql`${shareCodes.no} + 1` } });
    return shareLink(context, id);
  }),
  stagedRoute(
    volunteerCalls.getShareCodeImage,
    toShare,
    async ({ transact, input }) =>
      qrCodeOf(await transact((context) => shareLink(context, input.id)), '志愿者报名二维码'),
    { acceptsCookie: true },
  ),
  openRoute(volunteerCalls.openForm, async ({ runtime, input }) =>
    inUnitOf(runtime, input.shareCode, async (_context, unit) => ({ organizationName: unit.displayName })),
  ),
  openRoute(volunteerCalls.signUp, async ({ runtime, input: { shareCode, hasConsented, ...person }, http }) => {
    const { name, phoneNumber, sex, birthDate, skills, emergencyContact } = person;
    const errors = [
      ...missingFields(volunteer, { name, phoneNumber }, 'final'),
      ...futureDates(volunteer, person, ['birthDate'], runtime.now()),
      ...(hasConsented ? [] : [{ field: 'hasConsented', message: '请先同意机构保存您的报名信息' }]),
    ];
    if (!name || !phoneNumber || errors.length > 0) throw invalid(errors);
    await countAttempt(runtime, { key: `volunteer:${http.request.ip}`, ...SIGN_UPS });
    return inUnitOf(runtime, shareCode, async (context, { id: unitId, organizationType }) => {
      const given = { name, phoneNumber, sex, birthDate, skills, emergencyContact };
      const added = await derivedRows(context, volunteers).addIfNew({
        ...given,
        organizationUnitId: unitId,
        ownerUnitId: unitId,
      });
      if (!added) throw taken('phoneNumber', '这个手机号已经报过名，如需修改请联系机构');
      await announce(context, { change: { event: 'dataCreated', service: volunteer.service }, unitId });
      await handOff(context, 'StepWaiting', {
        record: volunteer,
        row: added,
        to: organizationType === 'Partner' ? { partnerId: unitId } : { whoMay: 'Audit' },
        // Mail is beyond the reach of an erasure, so it names nobody.
        values: { title: '志愿者报名', step: '审核' },
        link: `${pathsOf(volunteer).list}?status=Pending`,
        queue: { filter: { status: 'Pending' } },
      });
      return { passLink: passLinkOf(context, added) };
    });
  }),
];
