import { createHash, type Hash } from 'node:crypto';
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { CheckpointContent, SignedPart } from '@/domain/upkeep/checkpoints';
import type { TenantContext } from '../context';
import { defineHook } from '../hook';
import { logs } from '../schema/approval';
import { checkpointRows } from '../schema/checkpoints';
import { securityLogs } from '../schema/identity';
import { accessLogs } from '../schema/privacy';
import { sha256 } from '../vault';

// The rows that checkpoints sign. Copies are in other people's hands, so a list of values here can never change, and no
// migration or erasure may touch a column in one.

export interface SignedRows {
  table: PgTable;
  key: SQL;
  values: SQLWrapper[];
}

export const ledgerRows = defineHook<void, SignedRows, TenantContext>();

/** JSON would spell an instant by the session's time zone. */
export const inMilliseconds = (instant: PgColumn): SQL => sql`(extract(epoch from ${instant}) * 1000)::bigint`;

export async function partsOf(context: TenantContext): Promise<[SignedPart, SignedRows][]> {
  const [signIn, look] = [securityLogs, accessLogs];
  const parts: Record<SignedPart, SignedRows> = {
    // The seals' own check holds each hash against its row and the content that it signs.
    approvals: {
      table: logs,
      key: sql`${logs.hostType} || ' ' || ${logs.hostId} || ' ' || ${logs.no}::text`,
      values: [logs.hash],
    },
    ledger: await ledgerRows(context),
    security: {
      table: signIn,
      key: sql`${signIn.id}::text`,
      values: [
        inMilliseconds(signIn.time),
        signIn.kind,
        signIn.subject,
        signIn.detail,
        signIn.actorName,
        signIn.address,
      ],
    },
    access: {
      table: look,
      key: sql`${look.id}::text`,
      values: [
        inMilliseconds(look.time),
        look.kind,
        look.userName,
        look.unitName,
        look.hostType,
        look.hostId,
        look.hostCode,
        look.hostLabel,
        look.detail,
      ],
    },
  };
  return Object.entries(parts) as [SignedPart, SignedRows][];
}

/** Gives the checkpoint every committed row that none has yet. */
export async function cover(
  { tx }: TenantContext,
  part: SignedPart,
  { table, key }: SignedRows,
  no: number,
): Promise<void> {
  await tx.execute(sql`
    insert into ${checkpointRows} (part, key, checkpoint_no)
    select ${part}, fresh.key, ${no}::int
    from (select ${key} as key from ${table} except select key from ${checkpointRows} where part = ${part}) fresh`);
}

export type Digest = CheckpointContent['parts'][SignedPart];
export const NO_ROWS: Digest = { count: 0, digest: sha256('') };

const ROWS_PER_FETCH = 5000;

/** By checkpoint, from `first` on: its rows as they are now. One that is gone counts with empty values. */
export async function digestsOf(
  { tx }: TenantContext,
  part: SignedPart,
  { table, key, values }: SignedRows,
  first = 1,
): Promise<Map<number, Digest>> {
  // No index has the keys, so a nested loop, which stale statistics may suggest, would read the table once for each row.
  await tx.execute('set local enable_nestloop = off');
  await tx.execute(sql`
    declare covered no scroll cursor for
    select own.checkpoint_no as no, json_build_array(own.key, ${sql.join(values, sql`, `)}) as line
    from ${checkpointRows} own left join ${table} on (${key}) = own.key
    where own.part = ${part} and own.checkpoint_no >= ${first}
    order by own.checkpoint_no, own.key collate "C"`);
  const sums = new Map<number, { count: number; hash: Hash }>();
  for (let fetched = ROWS_PER_FETCH; fetched === ROWS_PER_FETCH;) {
    const { rows } = await tx.execute<{ no: number; line: unknown }>(`fetch ${ROWS_PER_FETCH} from covered`);
    for (const { no, line } of rows) {
      const sum = sums.get(no) ?? { count: 0, hash: createHash('sha256') };
      sums.set(no, { count: sum.count + 1, hash: sum.hash.update(`${JSON.stringify(line)}\n`) });
    }
    fetched = rows.length;
  }
  await tx.execute('close covered; reset enable_nestloop');
  return new Map(Array.from(sums, ([no, { count, hash }]) => [no, { count, digest: hash.digest('hex') }]));
}
