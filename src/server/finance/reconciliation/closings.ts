import { desc } from 'drizzle-orm';
import { monthAfter, monthLabel } from '@/domain/values/dates';
import { closings } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';

/** A line or a match that is made after a closing counts from the first open month, as a correction does. */
export interface Closings {
  /** The last month that is closed, or an empty text. */
  through: string;
  /** For the `closingNo` of what is made now. */
  no: number | null;
  /** The first month that knows of a row, or an empty text for all of them. Reopening a month lets it know. */
  knownFrom: (row: { closingNo: number | null }) => string;
}

export async function loadClosings({ tx }: Context): Promise<Closings> {
  const all = await tx.select().from(closings).orderBy(desc(closings.no));
  const through = all[0]?.month ?? '';
  const firstOpen = new Map<number | null, string>();
  let unbroken = through;
  for (const { no, month } of all) {
    if ((month ?? '') < unbroken) unbroken = month ?? '';
    firstOpen.set(no, unbroken && monthAfter(unbroken));
  }
  return { through, no: all[0]?.no ?? null, knownFrom: ({ closingNo }) => firstOpen.get(closingNo) ?? '' };
}

/** The first month in which something of this date counts. */
export const monthOf = (date: string, knownFrom: string): string =>
  knownFrom > date.slice(0, 7) ? knownFrom : date.slice(0, 7);

export function refuseFrozen({ through }: Closings, what: string): never {
  throw conflict(`账已结至${monthLabel(through)}，${what}。如确有错误，请先反结账`);
}
