import { and, notInArray, sql, type SQL } from 'drizzle-orm';
import type { ListSummary } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import { filtersOf } from '@/domain/records/filters';
import { memoised } from '@/domain/values/memoised';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import type { Context, RecordType } from '../context';
import { keptSelect } from '../database/prepared';
import { monthColumnOf, tallies, tally, type Period, type Tally } from '../database/rollup';
import { columnOf } from '../schema/record-table';
import { matching, orderOf, type Query } from './filters';
import { indexed } from './indexed';
import { presentRows, selectRows } from './read';
import { readsAll } from './scope';
import { presentWhole, wholeFields, type WholeRow } from './whole-rows';

/** A list's condition, with the range of the date that its type is rolled up by set apart. */
function counted(
  context: Context,
  type: RecordType,
  query: Query,
  narrower?: SQL,
): { where: SQL | undefined; period: Period } {
  const [month, rest] = [monthColumnOf(type.table), { ...query }];
  const period: Period = {};
  for (const { param, column, test } of month ? filtersOf(type.record) : []) {
    if (column !== month || (test !== 'from' && test !== 'to')) continue;
    period[test] = rest[param] as string | undefined;
    rest[param] = undefined;
  }
  return { where: and(matching(context, type, rest), narrower), period };
}

const selectWhole = memoised((type: RecordType) => keptSelect<WholeRow>(wholeFields(type), type.table));

/** The page that a list opens with. One plan suits it whoever asks, so its statement can be prepared. */
const isOpeningPage = ({ caller }: Context, type: RecordType, query: Query & Paging): boolean =>
  !query.skipCount &&
  !query.sorting &&
  readsAll(caller, type) &&
  filtersOf(type.record).every(({ param }) => (query[param] ?? null) === null);

export async function listRecords<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  asked: Query & Paging,
  narrower?: SQL,
): Promise<Page<Dto<D>>> {
  const { tx } = context;
  const query = await indexed(context, type, asked);
  const { maxResultCount = DEFAULT_PAGE_SIZE, skipCount = 0 } = query;
  const where = and(matching(context, type, query), narrower) ?? sql`true`;
  const inOrder = sql`where ${where} order by ${sql.join(orderOf(type, query.sorting), sql`, `)}`;
  const countAll = (): Promise<Tally> => tally(tx, type.table, counted(context, type, query, narrower));

  if (!narrower && isOpeningPage(context, type, query)) {
    const first = sql`${inOrder} limit ${sql.raw(maxResultCount.toFixed(0))}`;
    const [rows, { count }] = await Promise.all([selectWhole(type)(tx, first), countAll()]);
    return { totalCount: count, items: (await presentWhole(context, type, rows)) as Dto<D>[] };
  }

  const rows = await selectRows(type)(tx, sql`${inOrder} limit ${maxResultCount} offset ${skipCount}`);
  const isAll = skipCount === 0 && rows.length < maxResultCount;
  const [{ count }, items] = await Promise.all([
    isAll ? { count: rows.length } : countAll(),
    presentRows(context, type, rows),
  ]);
  return { totalCount: count, items: items as Dto<D>[] };
}

/** How many rows the list has, and if asked, their amount in fen. */
export async function tallyOf(context: Context, type: RecordType, query: Query, withSum = false): Promise<Tally> {
  const sum = withSum ? columnOf(type.table, type.record.amount ?? '') : undefined;
  return tally(context.tx, type.table, { ...counted(context, type, await indexed(context, type, query)), sum });
}

/** In yuan, over every row that the filter matches. Rejected and voided ones count only where it asks for them. */
export async function totalOf(context: Context, type: RecordType, query: Query): Promise<number> {
  const standing =
    type.record.approval && !query.auditPhase && !query.auditStatus
      ? notInArray(columnOf(type.table, 'auditPhase'), ['Rejected', 'Voided'])
      : undefined;
  const rows = counted(context, type, await indexed(context, type, query), standing);
  return toYuan(
    (await tally(context.tx, type.table, { ...rows, sum: columnOf(type.table, type.record.amount ?? '') })).sum,
  );
}

async function countByPhase(context: Context, type: RecordType, query: Query): Promise<Record<string, number>> {
  const rows = counted(context, type, { ...query, auditPhase: undefined });
  const phases = await tallies(context.tx, type.table, { ...rows, groupBy: columnOf(type.table, 'auditPhase') });
  return Object.fromEntries(phases.flatMap(({ key, count }) => (count > 0 ? [[String(key), count]] : [])));
}

export async function summarise(context: Context, type: RecordType, asked: Query): Promise<ListSummary> {
  const query = await indexed(context, type, asked);
  const [totalMoney, counts] = await Promise.all([
    type.record.amount ? totalOf(context, type, query) : null,
    type.record.approval ? countByPhase(context, type, query) : {},
  ]);
  return { totalMoney, counts };
}
