import { and, notInArray, sql, type SQL } from 'drizzle-orm';
import type { ListSummary } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import type { Context, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { keptSelect } from '../database/prepared';
import { monthColumnOf, tallies, tally, type Period, type Tally } from '../database/rollup';
import { columnOf } from '../schema/record-table';
import { listedRows, matching, orderOf, splitPeriod, type Query } from './filters';
import { indexed } from './indexed';
import { firstOfFew, keptSql, usualPage, usualSearch } from './usual-page';
import { presentWhole, wholeFields, type WholeRow } from './whole-rows';

type Counted = { where: SQL; period: Period };
type Found = [rows: WholeRow[], all: Pick<Tally, 'count'>];

/** A list's condition, with the range of the date that its type is rolled up by set apart. */
function counted(context: Context, type: RecordType, query: Query, onlyStanding = false): Counted {
  const [rest, period] = splitPeriod(type, query, monthColumnOf(type.table));
  const where = keptSql(context, type, rest, `counted ${onlyStanding}`, () => {
    const standing = onlyStanding ? notInArray(columnOf(type.table, 'auditPhase'), ['Rejected', 'Voided']) : undefined;
    return and(usualSearch(context, type, query) ?? matching(context, type, rest), standing) ?? sql`true`;
  });
  return { where, period };
}

const selectWhole = memoised((type: RecordType) => keptSelect<WholeRow>(wholeFields(type), type.table));

const selectIds = memoised(({ table }: RecordType) => keptSelect<Pick<Row, 'id'>>({ id: table.id }, table));

/** In the order of `ids`. One that has left the caller's list since it was found is left out. */
async function wholeRowsOf(context: Context, type: RecordType, ids: RecordId[], listed?: SQL): Promise<WholeRow[]> {
  if (ids.length === 0) return [];
  const rows = await selectWhole(type)(context.tx, sql`where ${and(isAnyOf(type.table.id, ids), listed)}`);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function listRecords<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  asked: Query & Paging,
  narrower?: SQL,
): Promise<Page<Dto<D>>> {
  const { tx } = context;
  const query = await indexed(context, type, asked);
  const { maxResultCount = DEFAULT_PAGE_SIZE, skipCount = 0 } = query;
  function countAll(): Promise<Tally> {
    const { where, period } = counted(context, type, query);
    return tally(tx, type.table, { where: narrower ? and(where, narrower) : where, period });
  }

  // The ids come first: they are quicker to plan, an index may hold them, and the statement for their rows is prepared.
  async function findByIds(known?: Tally): Promise<Found> {
    const where = and(matching(context, type, query), narrower) ?? sql`true`;
    const inOrder = sql`where ${where} order by ${sql.join(orderOf(type, query.sorting), sql`, `)}`;
    const found = await selectIds(type)(tx, sql`${inOrder} limit ${maxResultCount} offset ${skipCount}`);
    const ids = found.map(({ id }) => id);
    const isAll = skipCount === 0 && ids.length < maxResultCount;
    return Promise.all([
      wholeRowsOf(context, type, ids, listedRows(context, type, query)),
      isAll ? { count: ids.length } : (known ?? countAll()),
    ]);
  }

  async function find(): Promise<Found> {
    if (narrower || skipCount) return findByIds();
    const usual = usualPage(context, type, query);
    if (usual) return Promise.all([selectWhole(type)(tx, usual[0], { ...usual[1] }), countAll()]);
    const where = usualSearch(context, type, query);
    if (!where) return findByIds();
    const [rows, all] = await Promise.all([
      selectWhole(type)(tx, firstOfFew(type, where, query)),
      tally(tx, type.table, { where }),
    ]);
    return rows.length === 0 && all.count > 0 ? findByIds(all) : [rows, all];
  }
  const [rows, { count }] = await find();
  return { totalCount: count, items: (await presentWhole(context, type, rows)) as Dto<D>[] };
}

/** How many rows the list has, and if asked, their amount in fen. */
export async function tallyOf(context: Context, type: RecordType, query: Query, withSum = false): Promise<Tally> {
  const sum = withSum ? columnOf(type.table, type.record.amount ?? '') : undefined;
  return tally(context.tx, type.table, { ...counted(context, type, await indexed(context, type, query)), sum });
}

/** In yuan, over every row that the filter matches. Rejected and voided ones count only where it asks for them. */
export async function totalOf(context: Context, type: RecordType, query: Query): Promise<number> {
  const onlyStanding = type.record.approval !== undefined && !query.auditPhase && !query.auditStatus;
  const rows = counted(context, type, await indexed(context, type, query), onlyStanding);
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
