import { and, eq, gt, isNull } from 'drizzle-orm';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import type { NoticeKindName, NoticeValues } from '@/domain/notices/kinds';
import { pathsOf } from '@/domain/pages/page';
import { hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { groupBy } from '@/domain/values/group-by';
import type { Context, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { announce } from '../http/live-events';
import { notices } from '../schema/notices';
import { readersIn, type Audience, type Owned } from './audience';
import { compose } from './inbox';
import { notify } from './notify';

// A hand-off tells the next person about a record: never whoever acted, and never someone who may not read it.

/** A bulk action is many transactions in a row, and should still be one notice. */
const PILE_MS = 10 * 60_000;

type Subject = Owned & { id: RecordId; code?: string | null };
type Named = Record<'type' | 'title' | 'code', string>;

export interface HandOff<Kind extends NoticeKindName> {
  record: Declaration;
  row: Subject;
  to: Audience;
  /** The record's type, title and code are filled in, unless they are given. */
  values: Omit<NoticeValues<Kind>, keyof Named> & Partial<Named>;
  /** Its page, for a type with no approval. */
  link?: string;
  /** For work that waits in a list: the list's filter, and how many records came with this one. */
  queue?: { filter: Record<string, string>; size?: number };
}

/** Adds to the unread notices that these people got of the same list a moment ago. Returns those who had none. */
async function joinPiles<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  userIds: number[],
  pile: { link: string; size: number },
  valuesFor: (size: number) => NoticeValues<Kind>,
): Promise<number[]> {
  const { tx, now } = context;
  const isRecent = and(eq(notices.pileLink, pile.link), gt(notices.time, new Date(now.getTime() - PILE_MS)));
  const found = await tx
    .select({ id: notices.id, userId: notices.userId, size: notices.pileSize })
    .from(notices)
    .where(and(isRecent, eq(notices.kind, kind), isAnyOf(notices.userId, userIds), isNull(notices.readAt)))
    // One more notice is better than a wait, with the books locked.
    .for('update', { skipLocked: true });
  const open = [...new Map(found.map((notice) => [notice.userId, notice])).values()];
  for (const [pileSize, alike] of groupBy(open, ({ size }) => size + pile.size)) {
    const [words, ids] = [await compose(context, kind, valuesFor(pileSize)), alike.map(({ id }) => id)];
    await tx
      .update(notices)
      .set({ ...words, link: pile.link, pileSize })
      .where(isAnyOf(notices.id, ids));
  }
  const change = { event: 'dataUpdated', service: 'Notice' } as const;
  if (open.length > 0) await announce(context, ...open.map(({ userId }) => ({ change, onlyUserId: userId })));
  return userIds.filter((id) => !open.some(({ userId }) => userId === id));
}

/** Its cost does not grow with the number of readers, or of records. */
export async function handOff<Kind extends NoticeKindName>(
  context: TenantContext & Partial<Pick<Context, 'caller'>>,
  kind: Kind,
  { record, row, to, values, link = linkTo(RECORD_PATH, hostTypeOf(record), row.id), queue }: HandOff<Kind>,
): Promise<void> {
  const except = [context.caller?.userId, ...(to.except ?? [])];
  const readers = await readersIn(context, record, row, { ...to, except });
  if (readers.length === 0) return;
  const named = { type: record.label, title: titleOf(record, { ...row }), code: row.code ?? '', ...values };
  const valuesFor = (size: number): NoticeValues<Kind> =>
    ({ ...named, title: size > 1 ? `${named.title} 等 ${size} 条` : named.title }) as NoticeValues<Kind>;
  if (!queue) return notify(context, kind, { userIds: readers, values: valuesFor(1), link });

  const { filter, size = 1 } = queue;
  const pile = { link: `${pathsOf(record).list}?${new URLSearchParams(filter).toString()}`, size };
  const userIds = await joinPiles(context, kind, readers, pile, valuesFor);
  if (userIds.length > 0)
    await notify(context, kind, { userIds, values: valuesFor(size), link: size > 1 ? pile.link : link, pile });
}
