import { and, asc, between, eq, gte, inArray, isNotNull, lte, not, sql } from 'drizzle-orm';
import { donor } from '@/domain/finance/donor';
import { donorCalls, type DonorStatement, type GiftPeriod } from '@/domain/finance/donor-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { ERASED_NAME } from '@/domain/records/erasure';
import { groupBy } from '@/domain/values/group-by';
import { formatYuan, sumOfYuan, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { donorType } from '@/server/finance/income/donors';
import { deliveriesOf, letterJob, queueLetters } from '@/server/finance/income/letters';
import { donorLetters } from '@/server/finance/income/tables';
import { isStandIn } from '@/server/finance/platforms/givers';
import { donations, donors, funds } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import type { Job } from '@/server/platform/jobs/job';
import { findRow } from '@/server/platform/records/read';
import { invalidField } from '@/server/platform/refusal';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { countGivers, givenIn, sumsGiven } from './given';

const MOST_GIFTS = 20_000;

/** A key says what its letter holds and where it goes, so that the same statement is not sent twice, whichever dates are asked for. */
function lettersFor({ tx }: TenantContext, period: GiftPeriod, donorIds?: string[]) {
  const content = sql`md5(concat(${donors.email}, string_agg(concat(${donations.id}, ${donations.receiptStatus}, ${donations.receiptNo}), ' ' order by ${donations.id})))`;
  return tx
    .select({
      donorId: donors.id,
      email: donors.email,
      key: sql<string>`concat_ws(' ', 'statement', ${donors.id}, min(${donations.incomeDate}), max(${donations.incomeDate}), ${content})`,
    })
    .from(donations)
    .innerJoin(donors, eq(donors.id, donations.donatorId))
    .where(and(givenIn(period), donorIds && isAnyOf(donors.id, donorIds)))
    .groupBy(donors.id, donors.email);
}

/** A statement replaces those that went out with gifts of its period, so any of them may be sent again to correct it. */
async function forgetReplaced(
  { tx }: TenantContext,
  donorId: string,
  { startDate, endDate }: GiftPeriod,
): Promise<void> {
  const { key, sentAt, hasFailed } = donorLetters;
  await tx
    .delete(donorLetters)
    .where(
      and(
        between(key, `statement ${donorId} 0`, `statement ${donorId} 9`),
        isNotNull(sentAt),
        not(hasFailed),
        endDate ? lte(sql`split_part(${key}, ' ', 3)`, endDate) : undefined,
        startDate ? gte(sql`split_part(${key}, ' ', 4)`, startDate) : undefined,
      ),
    );
}

type Giver = Pick<typeof donors.$inferSelect, 'id' | 'name' | 'email' | 'isKnownByContact'>;

async function statementsOf(context: TenantContext, givers: Giver[], period: GiftPeriod): Promise<DonorStatement[]> {
  const { id, donatorId, code, incomeDate, incomeType, totalIncomeMoney, capitalProperty, receiptStatus, receiptNo } =
    donations;
  const donorIds = givers.map((giver) => giver.id);
  const gifts = await context.tx
    .select({
      id,
      donatorId,
      code,
      incomeDate,
      incomeType,
      totalIncomeMoney,
      capitalProperty,
      receiptStatus,
      receiptNo,
      fundName: funds.name,
    })
    .from(donations)
    .leftJoin(funds, eq(funds.id, donations.fundId))
    .where(and(isAnyOf(donatorId, donorIds), givenIn(period)))
    .orderBy(asc(incomeDate), asc(id))
    .limit(MOST_GIFTS + 1);
  if (gifts.length > MOST_GIFTS) throw invalidField('startDate', `这段时间的捐赠超过了 ${MOST_GIFTS} 笔，请缩短期间`);
  const byDonor = groupBy(gifts, (gift): string | null => gift.donatorId);
  const reachable = givers.flatMap((giver) => (giver.email ? giver.id : []));
  const keys = new Map((await lettersFor(context, period, reachable)).map(({ donorId, key }) => [donorId, key]));
  const deliveries = await deliveriesOf(context, [...keys.values()]);
  return givers.map((giver) => {
    const items = (byDonor.get(giver.id) ?? []).map((gift) => ({
      id: gift.id,
      code: gift.code,
      date: gift.incomeDate ?? '',
      purpose: gift.fundName ?? (gift.capitalProperty === 'Finite' ? '限定用途' : '不限用途'),
      isGoods: gift.incomeType === 'Material',
      money: toYuan(gift.totalIncomeMoney ?? 0),
      receiptNo: gift.receiptStatus === 'Issued' ? gift.receiptNo : null,
    }));
    const delivery = deliveries.get(keys.get(giver.id) ?? '') ?? null;
    return { id: giver.id, name: giver.name, totalMoney: sumOfYuan(items.map(({ money }) => money)), delivery, items };
  });
}

/** No statement can reach someone erased, or a stand-in such as 爱心人士, who may have more gifts than one can hold. */
const isPooled = ({ name, email, isKnownByContact }: Giver): boolean =>
  name === ERASED_NAME || (isStandIn(name) && !email && !isKnownByContact);

async function statementsOfAll(context: TenantContext, givers: Giver[], period: GiftPeriod): Promise<DonorStatement[]> {
  const pooledIds = givers.filter(isPooled).map(({ id }) => id);
  const [listed, sums] = await Promise.all([
    statementsOf(
      context,
      givers.filter((giver) => !isPooled(giver)),
      period,
    ),
    sumsGiven(context, period, pooledIds),
  ]);
  return givers.map(
    ({ id, name }) =>
      listed.find((statement) => statement.id === id) ?? {
        id,
        name,
        totalMoney: toYuan(sums.get(id) ?? 0),
        delivery: null,
        isPooled: true,
        items: [],
      },
  );
}

type Subject = GiftPeriod & { donorId: string };

export const statementLetterJob: Job<Subject & { key: string }> = letterJob<Subject>(
  'statement-letter',
  donor.service,
  (job, { donorId, key, ...period }) =>
    job.transact(async (context) => {
      const [due] = await lettersFor(context, period, [donorId]);
      if (due?.key !== key) {
        // Its gifts or its address have changed while it waited, which makes it another letter.
        if (due?.email) await queueLetters(context, statementLetterJob, [{ key: due.key, donorId, ...period }]);
        return undefined;
      }
      const givers = await context.tx.select().from(donors).where(eq(donors.id, donorId));
      const [[statement], sender] = [await statementsOf(context, givers, period), await foundationName(context)];
      if (!statement?.items.length) return undefined;
      await forgetReplaced(context, donorId, period);
      const lines = statement.items.map(({ date, money, purpose, isGoods, receiptNo }) =>
        [date, money < 0 ? '退还' : isGoods && '物资', formatYuan(money), purpose, receiptNo && `票据 ${receiptNo}`]
          .filter(Boolean)
          .join('　'),
      );
      const span = `${period.startDate ?? statement.items[0]?.date} 至 ${period.endDate ?? statement.items.at(-1)?.date}`;
      return {
        donorId,
        title: `${sender}捐赠对账单（${span}）`,
        content: [
          `${statement.name}：`,
          `感谢您的支持。${span}，我们收到您的捐赠共 ${formatYuan(statement.totalMoney)}：`,
          ...lines,
          '本对账单不是捐赠票据。',
          sender,
        ].join('\n'),
      };
    }),
);

const toRead = needs(donor.permission);

export const donorStatementRoutes: Route[] = [
  route(donorCalls.getStatement, toRead, async (context, { id, ...period }) =>
    only(await statementsOf(context, [await findRow(context, donorType, id)], period)),
  ),
  stagedRoute(
    donorCalls.getStatements,
    toRead,
    async ({ transact, input: { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE, ...period } }) => {
      // The count takes as long as the page, so on PostgreSQL it has a connection of its own.
      const [totalCount, items] = await Promise.all([
        transact((context) => countGivers(context, period)),
        transact(async (context) => {
          const { tx } = context;
          const gave = tx.select({ id: donations.donatorId }).from(donations).where(givenIn(period));
          const givers = await tx
            .select()
            .from(donors)
            .where(inArray(donors.id, gave))
            .orderBy(asc(donors.searchKey), asc(donors.id))
            .limit(maxResultCount)
            .offset(skipCount);
          return statementsOfAll(context, givers, period);
        }),
      ]);
      return { totalCount, items };
    },
    { onlyTransacts: true },
  ),
  route(
    donorCalls.sendStatements,
    needs(permissionTo('Send', donor)),
    async (context, { id, repeatsUncertain, ...period }) => {
      if (id) await findRow(context, donorType, id);
      const givers = await lettersFor(context, period, id ? [id] : undefined);
      const letters = givers.flatMap(({ donorId, email, key }) => (email ? [{ key, donorId, ...period }] : []));
      const counts = await queueLetters(context, statementLetterJob, letters, repeatsUncertain);
      return {
        ...counts,
        withoutEmailCount: givers.length - letters.length,
      };
    },
  ),
];
