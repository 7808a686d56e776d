import { and, eq, gt, isNull } from 'drizzle-orm';
import type { NoticeKindName, NoticeValues } from '@/domain/notices/kinds';
import { groupBy } from '@/domain/values/group-by';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { announceTo } from '../http/live-events';
import { notices } from '../schema/notices';
import { compose, type Addressed } from './inbox';
import { notify } from './notify';

/** A bulk action is many transactions in a row, and should still be one notice. */
const PILE_MS = 10 * 60_000;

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
  await announceTo(
    context,
    open.map(({ userId }) => userId),
    change,
  );
  return userIds.filter((id) => !open.some(({ userId }) => userId === id));
}

/** As `notify`, for work that waits in a list. More of it joins the unread notice, which then opens the list. */
export async function notifyInPile<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  { userIds: readers, values, link, pile }: Required<Addressed<Kind>>,
): Promise<void> {
  const { title, code } = values as Partial<Record<'title' | 'code', string>>;
  const valuesFor = (size: number): NoticeValues<Kind> =>
    size > 1 ? { ...values, title: `${title} 等 ${size} 条`, code: code && `${code} 等` } : values;
  const userIds = await joinPiles(context, kind, readers, pile, valuesFor);
  if (userIds.length > 0)
    await notify(context, kind, {
      userIds,
      values: valuesFor(pile.size),
      link: pile.size > 1 ? pile.link : link,
      pile,
    });
}
