import { eq, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { AWAITED } from '@/domain/office/inventory';
import { entries } from '@/server/finance/tables';

const SOURCES = sql`select ${entries.goodsSourceId} from ${entries}
  where ${entries.goodsSourceId} is not null and ${eq(entries.place, 'Awaiting')} group by 1 having sum(${entries.money}) > 0`;

/** For a goods-in's pickers: the gifts or the purchases that have goods yet to be booked in. */
export const amongAwaited =
  (id: PgColumn) =>
  (among: string): SQL | undefined =>
    among === AWAITED ? sql`${id} in (${SOURCES})` : undefined;
