import { and, asc, desc, eq, isNotNull, sql } from 'drizzle-orm';
import type { ReportSubject, UseReport } from '@/domain/finance/donor-calls';
import { plainTextOf } from '@/domain/rich-text/stored';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { sumOf, toYuan } from '@/domain/values/money';
import { albums, photos } from '@/server/cms/tables';
import { loadFunds, type FundRow } from '@/server/finance/books/funds';
import { total } from '@/server/finance/books/ledger';
import { EVER_SPENT } from '@/server/finance/books/year-figures';
import { fundIdOf, isUnder } from '@/server/finance/income/under-agreement';
import { agreements, donations, donors, entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { rolledUpFinely } from '@/server/platform/database/rollup';
import { locate, type StoredFile } from '@/server/platform/files/stores';
import { notFound } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { reachOf } from '@/server/projects/reach-hooks';
import { projectResults, projects } from '@/server/projects/tables';
import { othersNamedIn } from './others';
import { usesOf } from './shares';

// Where one donor's money went. It leaves the foundation, so it names no other donor and no beneficiary.

const PHOTOS_PER_PROJECT = 6;
/** Stands for a project on the money whose restriction was lifted. It has left its fund, as if spent. */
const RELEASED = 'released';

export async function subjectOf(
  { tx }: TenantContext,
  { id, agreementId }: ReportSubject,
): Promise<{ giver: typeof donors.$inferSelect; signed?: typeof agreements.$inferSelect }> {
  const [giver] = await tx.select().from(donors).where(eq(donors.id, id));
  const [signed] = agreementId
    ? await tx
        .select()
        .from(agreements)
        .where(and(eq(agreements.id, agreementId), eq(agreements.donorId, id)))
    : [];
  if (!giver || (agreementId && !signed)) throw notFound(giver ? '捐赠协议' : '捐赠人');
  return { giver, signed };
}

/** A pooled fund may be named after another of its donors. */
const nameOf = ({ kind, name }: FundRow, isPooled: boolean): string | null =>
  kind === 'Restricted' && isPooled ? null : name;

async function moneyOf(context: TenantContext, subject: ReportSubject) {
  const { tx } = context;
  const [{ giver, signed }, allFunds] = [await subjectOf(context, subject), await loadFunds(context)];
  const { fundId, capitalProperty, incomeDate } = donations;
  const gifts = await tx
    .select({
      fundId,
      capitalProperty,
      date: sql<string>`${incomeDate}::text`,
      money: total(donations.totalIncomeMoney),
    })
    .from(donations)
    .where(signed ? isUnder(signed) : and(eq(donations.donatorId, giver.id), eq(donations.isApproved, true)))
    .groupBy(fundId, capitalProperty, incomeDate)
    .orderBy(asc(fundId));
  const [funds, uses]: [UseReport['funds'], Map<string | null, number>] = [[], new Map()];
  for (const [id, own] of groupBy(gifts, (gift) => fundIdOf(allFunds, gift))) {
    const isReleased = allFunds.withId(id).kind === 'Unrestricted' ? sql`false` : eq(entries.kind, 'Release');
    const isGone = sql`(${EVER_SPENT} or ${isReleased})`;
    const moves = await tx
      .select({
        date: entries.date,
        projectId: sql<string | null>`case when ${isReleased} then ${RELEASED} else ${entries.projectId}::text end`,
        received: total(entries.money, sql`not ${isGone}`),
        spent: total(sql`-${entries.money}`, isGone),
      })
      .from(rolledUpFinely(entries))
      .where(eq(entries.fundId, id))
      .groupBy(sql`1, 2`)
      .orderBy(sql`1, 2`);
    const [given, received] = [sumOf(own), moves.reduce((sum, move) => sum + move.received, 0)];
    for (const [projectId, money] of usesOf(own, moves)) uses.set(projectId, (uses.get(projectId) ?? 0) + money);
    const isPooled = received > given;
    if (given !== 0)
      funds.push({
        id: String(funds.length),
        name: nameOf(allFunds.withId(id), isPooled),
        givenMoney: toYuan(given),
        share: isPooled ? given / received : null,
      });
  }
  const projectIds = [...uses].flatMap(([id, money]) => (id && id !== RELEASED && money > 0 ? [id] : []));
  return { giver, signed, funds, uses, projectIds, given: sumOf(gifts) };
}

const consentedIn = ({ tx }: TenantContext, projectIds: string[]) =>
  tx
    .select({ id: photos.id, fileId: photos.file, projectId: albums.projectId })
    .from(photos)
    .innerJoin(albums, eq(albums.id, photos.albumId))
    .where(and(isAnyOf(albums.projectId, projectIds), eq(photos.allowPublicity, true)))
    .orderBy(desc(photos.isCover), desc(photos.id));

export async function useReportOf(context: TenantContext, subject: ReportSubject): Promise<UseReport> {
  const { tx, now } = context;
  const { giver, signed, funds, uses, projectIds, given } = await moneyOf(context, subject);
  const spent = await tx
    .select({ id: entries.projectId, money: total(sql`-${entries.money}`) })
    .from(entries)
    .where(and(isAnyOf(entries.projectId, projectIds), isNotNull(entries.fundId), EVER_SPENT))
    .groupBy(entries.projectId);
  const found = await tx
    .select({ id: projects.id, name: projects.displayName, summary: projectResults.publicSummary })
    .from(projects)
    .leftJoin(projectResults, eq(projectResults.projectId, projects.id))
    .where(isAnyOf(projects.id, projectIds));
  const told = found.map(({ id, name, summary }) => ({ id, name, results: summary && plainTextOf(summary) }));
  const texts = [
    signed?.name,
    ...told.flatMap(({ name, results }) => [name, results]),
    ...funds.map(({ name }) => name),
  ];
  const redaction = await othersNamedIn(context, texts.join('\n'), giver);
  const [reachIn, pictures] = [
    await reachOf(context, projectIds),
    groupBy(await consentedIn(context, projectIds), ({ projectId }) => projectId),
  ];
  return {
    foundationName: await foundationName(context),
    donorName: giver.name,
    agreementName: redaction.apply(signed?.name ?? null, '**'),
    date: chinaDate(now),
    givenMoney: toYuan(given),
    overheadMoney: toYuan(uses.get(null) ?? 0),
    releasedMoney: toYuan(uses.get(RELEASED) ?? 0),
    leftMoney: toYuan([...uses.values()].reduce((left, money) => left - money, given)),
    funds: funds.map((fund) => Object.assign(fund, redaction.apply({ name: fund.name }, '**'))),
    projects: told
      .map(({ id, ...words }) => ({
        id,
        ...redaction.apply(words, '**'),
        ...reachIn(id),
        money: toYuan(uses.get(id) ?? 0),
        projectMoney: toYuan(spent.find((row) => row.id === id)?.money ?? 0),
        photoIds: (pictures.get(id) ?? []).slice(0, PHOTOS_PER_PROJECT).map((photo) => photo.id),
      }))
      .toSorted((a, b) => b.money - a.money),
  };
}

/** Asked anew each time, so that a consent which is taken back holds at once. */
export async function reportPhoto(
  context: TenantContext,
  subject: ReportSubject,
  photoId: string,
): Promise<StoredFile> {
  const { projectIds } = await moneyOf(context, subject);
  const photo = (await consentedIn(context, projectIds)).find(({ id }) => id === photoId);
  const [file] = photo ? await context.tx.select().from(attachments).where(eq(attachments.id, photo.fileId)) : [];
  if (!file) throw notFound('照片');
  return locate(context, file);
}
