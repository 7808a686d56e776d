import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq, isNull, max, sql, type SQL } from 'drizzle-orm';
import { ANNUAL_REPORT } from '@/domain/finance/annual-records';
import {
  ANNUAL_SERVICE,
  annualCalls,
  publicAnnualCalls,
  type PublicTable,
  type ReportPreview,
} from '@/domain/finance/annual-report';
import { financePages } from '@/domain/finance/pages';
import { permissionTo } from '@/domain/identity/permissions';
import { reading } from '@/server/cms/public-routes';
import { lockBooks } from '@/server/finance/books/ledger';
import { closings } from '@/server/finance/tables';
import type { Context, TenantContext } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { withQuery } from '@/server/platform/desk/listed-work';
import { announce } from '@/server/platform/http/live-events';
import { needs, route, stagedRoute, type Route, type Work } from '@/server/platform/http/route';
import { withholdFromPublished } from '@/server/platform/privacy/mentions';
import { Redaction, spellingsIn } from '@/server/platform/privacy/redaction';
import { may } from '@/server/platform/records/scope';
import { conflict, invalidField, notFound } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { workbookOfSheets } from '@/server/platform/sheets/writer';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { sha256 } from '@/server/platform/vault';
import { isYearClosed, reportFor, reportOf, sheetOf, valuesOf, WITHHELD } from './report';
import { publications } from './tables';

const isLive = isNull(publications.endTime);
const liveIn = (year: number): SQL | undefined => and(eq(publications.year, year), isLive);
const isReopened = sql<boolean>`exists (select from ${closings} later where later.no > annual_publications.closing_no
  and coalesce(later.month, '') < annual_publications.year || '-12')`;

/** Publishing and the taking out of a name wait for each other, so that a name cannot slip between them. */
const lockPublications = ({ tx, tenantId }: TenantContext): Promise<void> => advisoryLock(tx, tenantId, 'publications');

const tell = async (context: TenantContext): Promise<void> =>
  announce(context, { change: { event: 'dataUpdated', service: ANNUAL_SERVICE }, unitId: await homeUnitId(context) });

async function forWebsite(context: TenantContext, year: number): Promise<{ tables: PublicTable[]; digest: string }> {
  const tables = (await reportOf(context, year, true)).tables.map(valuesOf);
  return { tables, digest: sha256(JSON.stringify(tables)) };
}

export async function previewOf(context: TenantContext, year: number): Promise<ReportPreview> {
  const { tx, runtime } = context;
  const { tables, digest } = await forWebsite(context, year);
  const rows = await tx
    .select({ row: publications, isReopened })
    .from(publications)
    .where(eq(publications.year, year))
    .orderBy(desc(publications.id));
  const live = rows.find(({ row }) => row.endTime === null);
  const { tenancyName } = only(await tx.select().from(tenants));
  return {
    tables,
    digest,
    isClosed: await isYearClosed(context, year),
    live: live
      ? {
          address: `${runtime.settings.publicUrl}/api/public/${encodeURIComponent(tenancyName)}/annual-reports/${year}`,
          isReopened: live.isReopened,
          outdated: tables
            .filter((table) => !live.row.tables.some((old) => isDeepStrictEqual(old, table)))
            .map(({ title }) => title),
        }
      : null,
    history: rows.map(({ row: { id, time, userName, endTime, endUserName, reason } }) => ({
      id,
      time: time.toISOString(),
      userName,
      endTime: endTime?.toISOString() ?? null,
      endUserName,
      reason,
    })),
  };
}

/** Whether there was one to end. */
async function end({ tx, now, caller }: Context, year: number, reason: string): Promise<boolean> {
  const ending = { endTime: now, endUserName: caller.fullName, reason };
  return (await tx.update(publications).set(ending).where(liveIn(year)).returning({ id: publications.id })).length > 0;
}

export async function publish(context: Context, year: number, readDigest: string): Promise<null> {
  const { tx, now, caller } = context;
  await lockBooks(context);
  await lockPublications(context);
  if (!(await isYearClosed(context, year))) throw conflict(`${year} 年的账还没有结到 12 月，数字还会变，不能发布`);
  const { tables, digest } = await forWebsite(context, year);
  if (digest !== readDigest) throw conflict('报告的内容在您打开之后有了变化，请重新核对再发布');
  await end(context, year, '由新发布的一版取代');
  const closingNo = only(await tx.select({ no: max(closings.no) }).from(closings)).no ?? 0;
  await tx.insert(publications).values({ year, tables, closingNo, time: now, userName: caller.fullName });
  await tell(context);
  return null;
}

async function withdraw(context: Context, year: number, reason?: string | null): Promise<null> {
  if (!reason) throw invalidField('reason', '请填写撤回的原因');
  await lockPublications(context);
  if (!(await end(context, year, reason))) throw conflict(`${year} 年度的报告不在网站上`);
  await tell(context);
  return null;
}

withholdFromPublished.fill(async (context, { names, isErased }) => {
  const { tx } = context;
  await lockPublications(context);
  for (const { id, tables, reason } of await tx.select().from(publications)) {
    const redaction = new Redaction(spellingsIn(JSON.stringify([tables, reason]), names));
    if (redaction.names.length === 0) continue;
    // A director who gives unnamed is still a director, and a star in place of their name would tell that they gave.
    const board = new Set(tables.find(({ key }) => key === 'board')?.rows.map(([name]) => name));
    const isKept = ({ part, key }: PublicTable, [name = null]: PublicTable['rows'][number]): boolean =>
      !isErased && (part === 'Basics' || (key === 'parties' && board.has(name)));
    const kept = tables.map((table) => ({
      ...table,
      rows: table.rows.map((row) => (isKept(table, row) ? row : redaction.apply(row, WITHHELD))),
    }));
    await tx
      .update(publications)
      .set({ tables: kept, reason: redaction.apply(reason, WITHHELD) })
      .where(eq(publications.id, id));
  }
});

export const reopenedReports: Work = async ({ tx, caller }) => {
  if (!may(caller, 'Publish', ANNUAL_REPORT)) return [];
  const found = await tx.select({ year: publications.year }).from(publications).where(and(isLive, isReopened));
  return found.map(({ year }) => ({
    kind: 'ReopenedReport',
    title: `${year} 年报发布之后反结过账`,
    hint: '网站上仍是当时的数字，请重新发布或撤回',
    urgency: 'Awaited',
    count: 1,
    url: withQuery(financePages.annualReport.url, { year, view: 'Website' }),
  }));
};

const toRead = needs(ANNUAL_REPORT.permission);
const toPublish = needs(permissionTo('Publish', ANNUAL_REPORT));

export const annualRoutes: Route[] = [
  route(annualCalls.get, toRead, (context, { year }) => reportFor(context, year)),
  stagedRoute(annualCalls.export, needs(permissionTo('Export', ANNUAL_REPORT)), async ({ transact, input }) => {
    const { tables } = await transact((context) => reportFor(context, input.year));
    return workbookOfSheets(`年度报告-${input.year}`, tables.map(valuesOf).map(sheetOf));
  }),
  route(annualCalls.getPreview, toRead, (context, { year }) => previewOf(context, year)),
  route(annualCalls.publish, toPublish, (context, { year, digest }) => publish(context, year, digest)),
  route(annualCalls.withdraw, toPublish, (context, { year, reason }) => withdraw(context, year, reason)),
  reading(publicAnnualCalls.list, async ({ tx }) => {
    const { year, time } = publications;
    const rows = await tx.select({ year, time }).from(publications).where(isLive).orderBy(desc(year));
    return { items: rows.map((row) => ({ year: row.year, publishTime: row.time.toISOString() })) };
  }),
  reading(publicAnnualCalls.get, async ({ tx }, { year }) => {
    const [row] = await tx.select().from(publications).where(liveIn(year));
    if (!row) throw notFound('年度报告');
    return { year, publishTime: row.time.toISOString(), tables: row.tables };
  }),
];
