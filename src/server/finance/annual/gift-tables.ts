import { and, eq, gte, sql, type SQL } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { pathsOf } from '@/domain/pages/page';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { GROUPS, inYear } from '@/server/finance/books/year-figures';
import { isStandIn } from '@/server/finance/platforms/givers';
import { donations, donors, entries, funds } from '@/server/finance/tables';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { withQuery } from '@/server/platform/desk/listed-work';
import { amount, overShare, pathToRecord, type Drafting, type DraftTable } from './drafting';

// Gifts are read from the ledger, not from their records, so that a closed year keeps one that is voided later.

const giftsOf = (year: number): SQL | undefined => and(eq(entries.kind, 'Donation'), GROUPS.Income, inYear(year));
const SUMS = { money: total(entries.money), cash: total(entries.money, eq(entries.place, 'Account')) };
type Sums = Record<keyof typeof SUMS, number>;

/** Ids follow the time of entry, so with the first and the last of them the join reads little more than the year's gifts. */
async function joinOfYear({ context, year }: Drafting): Promise<SQL | undefined> {
  const id = sql`${entries.sourceId}::text collate "C"`;
  const { first, last } = only(
    await context.tx
      .select({ first: sql<string | null>`min(${id})`, last: sql<string | null>`max(${id})` })
      .from(entries)
      .where(giftsOf(year)),
  );
  return and(eq(donations.id, entries.sourceId), sql`${donations.id} between ${first} and ${last}`);
}

const listOf = ({ from, to }: Drafting, filters: object = {}): string =>
  withQuery(pathsOf(donation).list, { auditPhase: 'Approved', incomeDateStart: from, incomeDateEnd: to, ...filters });

const GIVERS = { Person: '自然人', Organization: '法人或者其他组织', Unknown: '未注明个人或单位' };

async function bySource(drafting: Drafting, ofGift?: SQL): Promise<DraftTable> {
  const { context, year, standing, gaps } = drafting;
  const sums = await context.tx
    .select({
      isOverseas: donations.isOverseas,
      // A platform's bill names no kind, and an organisation there gives its credit code.
      type: sql<string>`coalesce(${donors.type}, ${donations.donatorType}, case
        when ${donors.creditCode} is not null then 'Organization'
        when ${donations.settlementId} is not null then 'Person' else 'Unknown' end)`,
      ...SUMS,
    })
    .from(entries)
    .innerJoin(donations, ofGift)
    .leftJoin(donors, eq(donors.id, donations.donatorId))
    .where(giftsOf(year))
    .groupBy(sql`1, 2`);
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

/** The donors or single gifts, as `key` says, whose sum may be large. */
async function largest({ context, year }: Drafting, least: number, key: SQL<string>, ofGift?: SQL) {
  const sums = await context.tx
    .select({
      key,
      ...SUMS,
      isAnonymous: sql<boolean>`bool_or(${donations.isAnonymous})`,
      fundIds: sql<string[]>`array_agg(distinct ${entries.fundId}::text)`,
    })
    .from(entries)
    .innerJoin(donations, ofGift)
    .where(giftsOf(year))
    .groupBy(sql`1`)
    .having(gte(SUMS.money, least));
  const keys = sums.map((sum) => sum.key);
  const givers = groupBy(await context.tx.select().from(donors).where(isAnyOf(donors.id, keys)), ({ id }) => id);
  return sums.map((sum) => Object.assign(sum, { giver: givers.get(sum.key)?.[0] }));
}

async function largeGifts(drafting: Drafting, ofGift?: SQL): Promise<DraftTable> {
  const { context, standing, limits, naming } = drafting;
  const [all, { largeGiftPercent, largeGiftMoney }] = [standing.fundraising.giftIncome, limits];
  const share = Math.floor((all * largeGiftPercent) / 100);
  const least = Math.max(Math.min(share, largeGiftMoney), 1);
  const byDonor = await largest(drafting, least, sql`coalesce(${donations.donatorId}, ${donations.id})`, ofGift);
  // A stand-in such as 爱心人士 is many people.
  const pooledIds = byDonor.flatMap(({ giver }) => (giver && isStandIn(giver.name) ? giver.id : []));
  const ofPooled = and(ofGift, isAnyOf(donations.donatorId, pooledIds));
  const found = [
    ...byDonor.filter(({ key }) => !pooledIds.includes(key)),
    ...(pooledIds.length > 0 ? await largest(drafting, least, sql`${donations.id}`, ofPooled) : []),
  ].toSorted((a, b) => b.money - a.money || (a.key < b.key ? -1 : 1));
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
  const ofGift = await joinOfYear(drafting);
  return [await bySource(drafting, ofGift), await largeGifts(drafting, ofGift)];
}
