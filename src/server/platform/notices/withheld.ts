import { sql } from 'drizzle-orm';
import { RECORD_PATH } from '@/domain/approval/links';
import { messageLink } from '@/domain/discussion/places';
import { noticeKindLabels } from '@/domain/notices/kinds';
import { hostTypeOf } from '@/domain/records/declaration';
import { hasIntegerId } from '@/domain/records/fields';
import { UUID } from '@/domain/records/read-field';
import { groupBy } from '@/domain/values/group-by';
import type { Caller, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { idFromText, isReadable } from '../records/scope';
import { messages } from '../schema/discussion';
import type { notices } from '../schema/notices';
import { callersOf } from '../tenancy/caller';

// A notice quotes its record, so it is shown by what its reader may read now. A task keeps its record open for good.

type Notice = Pick<typeof notices.$inferSelect, 'kind' | 'title' | 'content' | 'link'>;

interface Quoted {
  link: string;
  hostType: string;
  hostId: string;
  /** Of a message: the one partner that sees it, if any does. */
  partnerId?: number | null;
}

const RECORD_LINK = new RegExp(`^${RECORD_PATH.replace(/:\w+/g, '([\\w-]+)')}`);
const WITHHELD = '您已经不能查看这条记录。';

async function quotedAt({ tx }: TenantContext, links: string[]): Promise<Quoted[]> {
  const ofRecords = links.flatMap((link) => {
    const [, hostType, hostId] = RECORD_LINK.exec(link) ?? [];
    return hostType && hostId ? { link, hostType, hostId } : [];
  });
  const messageIds = links.flatMap((link) =>
    link.startsWith(messageLink('')) ? link.slice(messageLink('').length) : [],
  );
  const { id, hostType, hostId, partnerId } = messages;
  const said =
    messageIds.length > 0
      ? await tx.select({ id, hostType, hostId, partnerId }).from(messages).where(isAnyOf(id, messageIds))
      : [];
  return [...ofRecords, ...said.map((one) => Object.assign(one, { link: messageLink(one.id) }))];
}

/** Of records of one type. One that has been deleted is not lost: nothing says who could read it. */
async function lostAmong({ tx, runtime }: TenantContext, callers: Caller[], quoted: Quoted[]): Promise<string[]> {
  const type = runtime.recordTypes.find(({ record }) => hostTypeOf(record) === quoted[0]?.hostType);
  if (!type) return [];
  const { record, table } = type;
  const ids = quoted.flatMap(({ hostId }) =>
    (hasIntegerId(record.name) ? /^\d{1,9}$/ : UUID).test(hostId) ? idFromText(record, hostId) : [],
  );
  const tests = callers.map((caller) => sql`(${isReadable(caller, type) ?? sql`true`})`);
  const { rows } = await tx.execute<{ id: string; reads: (boolean | null)[] }>(
    sql`select ${table.id}::text as id, array[${sql.join(tests, sql`, `)}]::boolean[] as reads
      from ${table} where ${isAnyOf(table.id, ids)}`,
  );
  const readers = new Map(rows.map(({ id, reads }) => [id, callers.filter((_caller, index) => reads[index])]));
  return quoted.flatMap(({ link, hostId, partnerId }) => {
    const seesIt = ({ isStaff, unit }: Caller): boolean => isStaff || partnerId === undefined || partnerId === unit.id;
    return readers.get(hostId)?.some(seesIt) === false ? link : [];
  });
}

/** The user's notices, where those about a record or a message that they have lost say only their kind. */
export async function asShownTo<Given extends Notice>(
  context: TenantContext,
  userId: number,
  given: Given[],
): Promise<Given[]> {
  const quoted = await quotedAt(
    context,
    given.map(({ link }) => link),
  );
  if (quoted.length === 0) return given;
  const [callers, lost] = [await callersOf(context, [userId]), new Set<string>()];
  for (const ofType of groupBy(quoted, ({ hostType }) => hostType).values())
    for (const link of await lostAmong(context, callers, ofType)) lost.add(link);
  return given.map((one) =>
    lost.has(one.link) ? { ...one, title: noticeKindLabels[one.kind], content: WITHHELD } : one,
  );
}
