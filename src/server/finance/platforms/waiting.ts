import { createHash } from 'node:crypto';
import { and, asc, between, eq } from 'drizzle-orm';
import type { Context, TenantContext } from '@/server/platform/context';
import { insertMany } from '@/server/platform/database/rows';
import { chunksOf } from '@/server/platform/paced';
import type { BillRow } from './bill';
import type { KeyedRow } from './overlap';
import { billRows, waitingGifts } from './tables';

export const PER_PART = 2000;

type Signed = Pick<BillRow, 'date' | 'money'> & { serialNo?: string | null };

/** Of what erasing a donor leaves as it is, in any order. */
export function digestOf(gifts: Signed[]): string {
  const hash = createHash('sha256');
  const lines = gifts.flatMap(({ date, money, serialNo }) =>
    money === 0 ? [] : [`${date} ${money} ${serialNo ?? ''}\n`],
  );
  for (const line of lines.toSorted()) hash.update(line);
  return hash.digest('hex');
}

/** Rows of a fee alone go last, so that a page of gifts is found by its place. */
export async function keepWaiting(context: Context, settlementId: string, rows: KeyedRow[]): Promise<void> {
  const { tx, runtime } = context;
  const ordered = [...rows.filter(({ money }) => money !== 0), ...rows.filter(({ money }) => money === 0)];
  let no = 0;
  for (const part of chunksOf(context, '保存', ordered, PER_PART)) {
    await insertMany(
      tx,
      billRows,
      part.map(({ key, money, fee }) => ({ settlementId, key, money, fee })),
    );
    const gifts = runtime.vault.encryptJson(part.map(({ key: _key, ...gift }) => gift));
    await tx.insert(waitingGifts).values({ settlementId, no: no++, gifts });
  }
}

/** All of them, or the parts from `first` to `last`. */
export async function waitingIn(
  { tx, runtime }: TenantContext,
  settlementId: string,
  parts?: [first: number, last: number],
): Promise<BillRow[]> {
  const found = await tx
    .select({ gifts: waitingGifts.gifts })
    .from(waitingGifts)
    .where(and(eq(waitingGifts.settlementId, settlementId), parts && between(waitingGifts.no, ...parts)))
    .orderBy(asc(waitingGifts.no));
  return found.flatMap(({ gifts }) => runtime.vault.decryptJson(gifts) as BillRow[]);
}
