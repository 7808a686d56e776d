import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import type { NoticeKindName, NoticeValues } from '@/domain/notices/kinds';
import { pathsOf } from '@/domain/pages/page';
import { hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Context, TenantContext } from '../context';
import { readersIn, type Audience, type Owned } from './audience';
import { notify } from './notify';
import { notifyInPile } from './piles';

// A hand-off tells the next person about a record: never whoever acted, and never someone who may not read it.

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
  const message = { userIds: readers, values: named as NoticeValues<Kind>, link };
  if (!queue) return notify(context, kind, message);
  const { filter, size = 1 } = queue;
  const pile = { link: `${pathsOf(record).list}?${new URLSearchParams(filter).toString()}`, size };
  return notifyInPile(context, kind, { ...message, pile });
}
