import { and, desc, eq, gte, isNull } from 'drizzle-orm';
import { donor } from '@/domain/finance/donor';
import { donorCalls as calls, type ReportSubject } from '@/domain/finance/donor-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { SHARED_REPORT_PATH } from '@/domain/identity/sign-in';
import { addDays, chinaDate } from '@/domain/values/dates';
import type { Runtime, TenantContext } from '@/server/platform/context';
import { resized } from '@/server/platform/files/pictures';
import type { StoredFile } from '@/server/platform/files/stores';
import { needs, openRoute, route, stagedRoute, type Download, type Route } from '@/server/platform/http/route';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { logAccess } from '@/server/platform/records/access-log';
import { notFound, Refusal } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { lookInTenant } from '@/server/platform/tenancy/tenants';
import { randomToken, sha256 } from '@/server/platform/vault';
import { reportLinks } from './tables';
import { reportPhoto, subjectOf, useReportOf } from './use-report';

const isLive = ({ now }: TenantContext) => gte(reportLinks.lastDate, chinaDate(now));

/** A token begins with its tenant. One that is wrong, revoked or expired gets the same answer. */
function byLink<Result>(
  runtime: Runtime,
  token: string,
  work: (context: TenantContext, subject: ReportSubject) => Promise<Result>,
): Promise<Result> {
  return lookInTenant(runtime, Number(/^\d{1,9}(?=\.)/.exec(token)?.[0] ?? 0), async (context) => {
    const [link] = await context.tx
      .select({ id: reportLinks.donorId, agreementId: reportLinks.agreementId })
      .from(reportLinks)
      .innerJoin(tenants, and(eq(tenants.id, reportLinks.tenantId), tenants.isActive))
      .where(and(eq(reportLinks.tokenHash, sha256(token)), isLive(context)));
    if (!link) throw new Refusal(404, '这个链接已经过期或被撤销，请向基金会索取新的链接');
    return work(context, { id: link.id, agreementId: link.agreementId ?? undefined });
  });
}

/** Never the original, nor under its name, which may say where it was taken or whom it shows. */
async function pictureOf(stored: StoredFile): Promise<Download> {
  const picture = await resized(stored, 'large');
  return { ...picture, fileName: picture.fileName.replace(/.*(?=\.)/s, '照片') };
}

const [toRead, toShare] = [needs(donor.permission), needs(permissionTo('Send', donor))];

export const useReportRoutes: Route[] = [
  route(calls.getUseReport, toRead, useReportOf),
  stagedRoute(
    calls.getReportPhoto,
    toRead,
    async ({ transact, input }) => pictureOf(await transact((context) => reportPhoto(context, input, input.photoId))),
    { acceptsCookie: true },
  ),
  route(calls.getReportLinks, toRead, async (context, { id, agreementId }) => {
    const isOwn = and(
      eq(reportLinks.donorId, id),
      agreementId ? eq(reportLinks.agreementId, agreementId) : isNull(reportLinks.agreementId),
    );
    const links = await context.tx
      .select()
      .from(reportLinks)
      .where(and(isOwn, isLive(context)))
      .orderBy(desc(reportLinks.id));
    return {
      items: links.map((link) => ({
        id: link.id,
        lastDate: link.lastDate,
        userName: link.userName,
        time: link.time.toISOString(),
      })),
    };
  }),
  // Not through an idempotency key, whose stored reply would keep the token.
  stagedRoute(calls.shareReport, toShare, ({ transact, input: { days, ...subject } }) =>
    transact(async (context) => {
      const { tx, tenantId, now, caller, runtime } = context;
      const { giver, signed } = await subjectOf(context, subject);
      refuseIfErased(giver);
      const [token, lastDate] = [`${tenantId}.${randomToken(24)}`, addDays(chinaDate(now), days)];
      const made = { donorId: giver.id, agreementId: signed?.id, lastDate, userName: caller.fullName, time: now };
      await tx.insert(reportLinks).values({ ...made, tokenHash: sha256(token) });
      await logAccess(context, 'Export', donor, giver, `分享捐赠使用报告，链接有效至 ${lastDate}`);
      return { url: `${runtime.settings.publicUrl}${SHARED_REPORT_PATH}#${token}` };
    }),
  ),
  route(calls.revokeReportLink, toShare, async ({ tx }, { linkId }) => {
    const [gone] = await tx.delete(reportLinks).where(eq(reportLinks.id, linkId)).returning();
    if (!gone) throw notFound('链接');
    return null;
  }),
  openRoute(calls.getSharedReport, ({ runtime, input }) => byLink(runtime, input.token, useReportOf)),
  openRoute(calls.getSharedPhoto, async ({ runtime, input: { token, photoId } }) =>
    pictureOf(await byLink(runtime, token, (context, subject) => reportPhoto(context, subject, photoId))),
  ),
];
