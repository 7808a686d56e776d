import { and, between, eq, gte, isNotNull, max, not, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { LEAST_MAJOR } from '@/domain/finance/annual-records';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { pathsOf } from '@/domain/pages/page';
import { formatFen, sumOf } from '@/domain/values/money';
import { IS_REVERSED, total } from '@/server/finance/books/ledger';
import { GROUPS, inYear } from '@/server/finance/books/year-figures';
import { isLarge, MAY_BE_ORGANISATION, NOT_PLAINLY_DOMESTIC_PERSON } from '@/server/finance/lookups';
import { isStandIn } from '@/server/finance/platforms/givers';
import { donations, donors, entries, funds } from '@/server/finance/tables';
import { isAnyOf } from '@/server/platform/database/columns';
import { rolledUp, rolledUpFinely } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { withQuery } from '@/server/platform/desk/listed-work';
import { amount, overShare, pathToRecord, type Drafting, type DraftTable } from './drafting';

// Gifts are read from the ledger, not from their records, so that a closed year keeps one that is voided later.

const giftsOf = (year: number): SQL | undefined => and(eq(entries.kind, 'Donation'), GROUPS.Income, inYear(year));
const SUMS = { money: total(entries.money), cash: total(entries.money, eq(entries.place, 'Account')) };
type Sums = Record<keyof typeof SUMS, number>;

const OF_GIFT = eq(donations.id, entries.sourceId);

/** A gift is booked in the year of its date. What corrects it in another is no income. */
const bookedIn = ({ year, from, to }: Drafting, which?: SQL): SQL | undefined =>
  and(giftsOf(year), between(donations.incomeDate, from, to), which);

const listOf = ({ from, to }: Drafting, filters: object = {}): string =>
  withQuery(pathsOf(donation).list, { auditPhase: 'Approved', incomeDateStart: from, incomeDateEnd: to, ...filters });

const GIVERS = { Person: '自然人', Organization: '法人或者其他组织', Unknown: '未注明个人或单位' };

type Source = Sums & { isOverseas: boolean | null; type: string };

/** Where gifts are many, nearly all are from people at home. So only the others are read, and those are the rest. */
async function sourcesOf(drafting: Drafting): Promise<Source[]> {
  const { context, year, from, to } = drafting;
  const among = (which?: SQL): Promise<Source[]> =>
    context.tx
      .select({
        isOverseas: donations.isOverseas,
        // A platform's bill names no kind, and an organisation there gives its credit code.
        type: sql<string>`coalesce(${donors.type}, ${donations.donatorType}, case
          when ${donors.creditCode} is not null then 'Organization'
          when ${donations.settlementId} is not null then 'Person' else 'Unknown' end)`,
        ...SUMS,
      })
      .from(entries)
      .innerJoin(donations, OF_GIFT)
      .leftJoin(donors, eq(donors.id, donations.donatorId))
      .where(bookedIn(drafting, which))
      .groupBy(sql`1, 2`);
  const [all, ...others] = await Promise.all([
    context.tx.select(SUMS).from(rolledUp(entries, { from, to })).where(giftsOf(year)),
    among(NOT_PLAINLY_DOMESTIC_PERSON),
    among(and(MAY_BE_ORGANISATION, sql`${NOT_PLAINLY_DOMESTIC_PERSON} is not true`)),
  ]);
  const restOf = (name: keyof Sums): number => others.flat().reduce((rest, some) => rest - some[name], only(all)[name]);
  return [...others.flat(), { isOverseas: false, type: 'Person', money: restOf('money'), cash: restOf('cash') }];
}

async function bySource(drafting: Drafting): Promise<DraftTable> {
  const { year, standing, gaps } = drafting;
  const sums = await sourcesOf(drafting);
  const cashOf = (some: Sums[]): number => some.reduce((sum, { cash }) => sum + cash, 0);
  const row = (label: string, some: Sums[]): DraftTable['rows'][number] => [
    label,
    ...[cashOf(some), sumOf(some) - cashOf(some), sumOf(some)].map((fen) => amount(fen)),
  ];
  const unknown = sumOf(sums.filter(({ type }) => type === 'Unknown'));
  if (unknown !== 0)
    gaps.push({
      text: `有 ${formatFen(unknown)} 的捐赠不知道来自个人还是单位，请在捐赠人档案里补上类型`,
      url: pathsOf(donor).list,
    });
  const [all, lines] = [standing.fundraising.giftIncome, { year, subjects: ['4101' as const] }];
  const byHand = all - sumOf(sums);
  return {
    key: 'gifts',
    part: 'Gifts',
    title: '接受捐赠情况',
    note: '已减去当年退还的。合计与业务活动表的捐赠收入相同。',
    columns: [['来源'], ['现金', 'money'], ['非现金', 'money'], ['合计', 'money']],
    rows: [
      ['本年捐赠收入', amount(cashOf(sums)), amount(all - cashOf(sums)), amount(all, lines)],
      ...[false, true].flatMap((isOverseas) => {
        const [place, own] = [isOverseas ? '境外' : '境内', sums.filter((sum) => sum.isOverseas === isOverseas)];
        const kinds = Object.entries(GIVERS).map(([type, label]) => ({
          label,
          isUsual: type !== 'Unknown',
          some: own.filter((sum) => sum.type === type),
        }));
        return [
          row(`来自${place}的捐赠`, own),
          ...kinds
            .filter(({ isUsual, some }) => isUsual || sumOf(some) !== 0)
            .map(({ label, some }) => row(`其中：${place}${label}`, some)),
        ];
      }),
      ...(byHand === 0 ? [] : [row('手工凭证记入的', [{ money: byHand, cash: 0 }])]),
    ],
  };
}

/** The reversals of the year's gifts that stand in a later year. */
const reversedLater = ({ from, to }: Drafting): SQL | undefined =>
  and(isNotNull(entries.reversesId), entries.isPriorYear, not(IS_REVERSED), between(donations.incomeDate, from, to));

/** Says why the tables differ from the donors' records. It is no part of them, so a published report stays as it is. */
async function noteVoidedSince(drafting: Drafting): Promise<void> {
  const voided = await drafting.context.tx
    .selectDistinct({ id: donations.id, money: donations.totalIncomeMoney })
    .from(entries)
    .innerJoin(donations, OF_GIFT)
    .where(and(reversedLater(drafting), eq(donations.auditPhase, 'Voided')));
  if (voided.length === 0) return;
  const sum = formatFen(voided.reduce((all, { money }) => all + (money ?? 0), 0));
  const text = `有 ${voided.length} 笔捐赠（${sum}）在这一年结账之后才作废。冲销记在以后的年度，所以这份报告仍包含它们`;
  drafting.gaps.push({ text, url: null });
}

/** Those whose gifts that stand add up to so much, and those who have lost one since the year closed. */
async function likelyLargest(drafting: Drafting, least: number): Promise<(typeof donors.$inferSelect)[]> {
  const { tx } = drafting.context;
  const { donatorId: id, incomeDate, totalIncomeMoney } = donations;
  const found = await Promise.all([
    tx
      .select({ id })
      .from(rolledUpFinely(donations))
      .where(eq(incomeDate, drafting.from))
      .groupBy(id)
      .having(gte(total(totalIncomeMoney), least)),
    tx.selectDistinct({ id }).from(entries).innerJoin(donations, OF_GIFT).where(reversedLater(drafting)),
  ]);
  const ids = found.flat().flatMap((giver) => giver.id ?? []);
  return tx.select().from(donors).where(isAnyOf(donors.id, ids));
}

/** The donors, and the single gifts of nobody in particular, whose sum is at least so much. */
async function largest(drafting: Drafting, least: number) {
  const { id, donatorId, totalIncomeMoney } = donations;
  const likely = await likelyLargest(drafting, least);
  // A stand-in such as 爱心人士 is many people.
  const givers = new Map(likely.flatMap((giver) => (isStandIn(giver.name) ? [] : [[giver.id, giver]])));
  const isOfGiver = isAnyOf(donatorId, [...givers.keys()]);
  const isMuch = and(gte(totalIncomeMoney, least), least >= LEAST_MAJOR ? isLarge(totalIncomeMoney) : undefined);
  const sumsBy = (key: PgColumn, which?: SQL) =>
    drafting.context.tx
      .select({
        key: sql<string>`${key}`,
        ...SUMS,
        name: max(donors.name),
        isAnonymous: sql<boolean>`bool_or(${donations.isAnonymous})`,
        fundIds: sql<string[]>`array_agg(distinct ${entries.fundId}::text)`,
      })
      .from(entries)
      .innerJoin(donations, OF_GIFT)
      .leftJoin(donors, eq(donors.id, donatorId))
      .where(bookedIn(drafting, which))
      .groupBy(key)
      .having(gte(SUMS.money, least));
  const [ofGivers, single] = await Promise.all([sumsBy(donatorId, isOfGiver), sumsBy(id, isMuch)]);
  return [...ofGivers, ...single.filter(({ name }) => name === null || isStandIn(name))].map((sum) =>
    Object.assign(sum, { giver: givers.get(sum.key) }),
  );
}

async function largeGifts(drafting: Drafting): Promise<DraftTable> {
  const { context, standing, limits, naming } = drafting;
  const [all, { largeGiftPercent, largeGiftMoney }] = [standing.fundraising.giftIncome, limits];
  const share = Math.floor((all * largeGiftPercent) / 100);
  const least = Math.max(Math.min(share, largeGiftMoney), 1);
  const found = (await largest(drafting, least)).toSorted((a, b) => b.money - a.money || (a.key < b.key ? -1 : 1));
  const purposes = await context.tx.select().from(funds).orderBy(funds.id);
  return {
    key: 'largeGifts',
    part: 'Gifts',
    title: '大额捐赠收入',
    note: `全年累计超过捐赠收入的 ${largeGiftPercent}%（${formatFen(share)}），或者达到 ${formatFen(largeGiftMoney)} 的捐赠人。不公开姓名的以代码表示。`,
    columns: [['捐赠人'], ['现金', 'money'], ['非现金', 'money'], ['合计', 'money'], ['用途', 'words']],
    rows: found
      .filter(({ money }) => money >= largeGiftMoney || overShare(money, all, largeGiftPercent) > 0)
      .map(({ key, giver, money, cash, isAnonymous, fundIds }) => [
        giver ? { value: naming.donor(giver, isAnonymous), url: pathToRecord(donor, key) } : naming.code('捐赠人', key),
        amount(cash),
        amount(money - cash),
        amount(money, giver ? listOf(drafting, { donatorId: key }) : pathToRecord(donation, key)),
        purposes
          .filter(({ id }) => fundIds.includes(id))
          .map(({ kind, name }) => (kind === 'Unrestricted' ? '不限定用途' : name))
          .join('、'),
      ]),
  };
}

export async function giftTables(drafting: Drafting): Promise<DraftTable[]> {
  await noteVoidedSince(drafting);
  return [await bySource(drafting), await largeGifts(drafting)];
}
