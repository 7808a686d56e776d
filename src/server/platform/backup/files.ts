import { buffer } from 'node:stream/consumers';
import { and, asc, eq, isNotNull, or } from 'drizzle-orm';
import { titleOf } from '@/domain/records/declaration';
import type { Runtime, TenantContext } from '../context';
import type { Tx } from '../database/database';
import { knownMigrations, levelOf } from '../database/migrate';
import type { FileStore } from '../file-store';
import { faultIn, fileFaults } from '../files/integrity';
import { noteFault, storeOf } from '../files/stores';
import { MESSAGE_HOST, messageWithId } from '../records/messages';
import { idFromText, typeNamed } from '../records/scope';
import { Refusal } from '../refusal';
import type { Finding } from '../schema/backup';
import { attachments, type FileFault } from '../schema/files';
import { inTenant } from '../tenancy/tenants';
import type { ArchiveReader } from './archive';
import { FILE_ENTRY, fileEntry } from './manifest';

export type ListedFile = {
  tenantId: number;
  id: string;
  bucketId: string | null;
  hash: string;
  fileName: string;
  fault: FileFault | null;
};

/**
 * The bytes behind the attachments, once each. An erased one has no hash, and stays out.
 * Plain SQL, since the backup before an upgrade meets an older schema.
 */
export async function listFiles(tx: Tx): Promise<ListedFile[]> {
  const { rows } = await tx.execute<ListedFile>(
    `select distinct on (1, 2) tenant_id as "tenantId", coalesce(blob_id, id) as id, bucket_id as "bucketId",
      sha256 as hash, file_name as "fileName", to_jsonb(attachments) ->> 'fault' as fault
    from attachments where sha256 <> '' order by 1, 2`,
  );
  return rows;
}

/** Each record that has the file or a copy of it, by its code where it has one. */
async function holdersOf(context: TenantContext, id: string): Promise<string[]> {
  const { tx, runtime } = context;
  const hosts = await tx
    .select({ hostType: attachments.hostType, hostId: attachments.hostId })
    .from(attachments)
    .where(and(or(eq(attachments.id, id), eq(attachments.blobId, id)), isNotNull(attachments.hostId)))
    .orderBy(asc(attachments.id));
  const names = new Set<string>();
  for (const host of hosts) {
    const message = host.hostType === MESSAGE_HOST ? await messageWithId(context, host.hostId ?? '') : undefined;
    const { hostType, hostId } = message ?? host;
    const { record, table } = typeNamed(runtime, hostType ?? '');
    const [row] = await tx
      .select()
      .from(table)
      .where(eq(table.id, idFromText(record, hostId ?? '')));
    if (row) names.add(`${record.label}“${typeof row.code === 'string' ? row.code : titleOf(record, row)}”`);
  }
  return [...names];
}

interface Survey {
  findings: Finding[];
  /** Those that the clean-up has taken since they were listed. */
  gone: ListedFile[];
}

/** The files that are not as they were uploaded, or cannot be read. `keep` is given the bytes of each that can. */
export async function surveyFiles(
  runtime: Runtime,
  files: ListedFile[],
  { signal, keep }: { signal?: AbortSignal; keep?: (file: ListedFile, bytes: Buffer) => Promise<void> },
): Promise<Survey> {
  const stores = new Map<string, FileStore>();
  // A bucket that is down would otherwise be waited for once for each of its files.
  const outages = new Map<string, unknown>();
  async function read({ tenantId, bucketId, id }: ListedFile): Promise<Buffer | null> {
    const place = `${tenantId} ${bucketId}`;
    if (outages.has(place)) throw outages.get(place);
    const store = stores.get(place) ?? (await inTenant(runtime, tenantId, (context) => storeOf(context, bucketId)));
    stores.set(place, store);
    const body = await store.read({ tenantId, id }).catch((error: unknown) => {
      if (bucketId) outages.set(place, error);
      throw error;
    });
    return body && buffer(body);
  }

  // Data that awaits its upgrade may have no column to note a fault in.
  const isCurrent = (await levelOf(runtime.database)) === knownMigrations();
  const faults: [ListedFile, string][] = [];
  for (const file of files) {
    signal?.throwIfAborted();
    // One lost file or one tenant's broken bucket must not cost everyone their backup, so each is only reported.
    const bytes = await read(file).catch((error: NodeJS.ErrnoException) =>
      error instanceof Refusal ? error.message : (error.code ?? error.name),
    );
    if (typeof bytes === 'string') {
      faults.push([file, `没能读取：${bytes}`]);
      continue;
    }
    const fault = await faultIn(bytes && [bytes], file.hash);
    if (fault) faults.push([file, fileFaults[fault]]);
    if (isCurrent && fault !== file.fault) await noteFault(runtime, file, fault);
    if (bytes) await keep?.(file, bytes);
  }
  if (faults.length === 0) return { findings: [], gone: [] };
  const stillWanted = new Set((await runtime.database.asSystem(listFiles)).map(({ id }) => id));
  const findings: Finding[] = [];
  for (const [{ tenantId, id, fileName }, fault] of faults.filter(([file]) => stillWanted.has(file.id))) {
    const holders = isCurrent ? await inTenant(runtime, tenantId, (context) => holdersOf(context, id)) : [];
    const whose = holders.length > 0 ? `。它属于${holders.join('、')}` : '';
    findings.push({ tenantId, text: `附件“${fileName}”（${id}）${fault}${whose}` });
  }
  return { findings, gone: faults.flatMap(([file]) => (stillWanted.has(file.id) ? [] : file)) };
}

export const verifyFiles = async (runtime: Runtime, signal?: AbortSignal): Promise<Finding[]> =>
  (await surveyFiles(runtime, await runtime.database.asSystem(listFiles), { signal })).findings;

/** Everything goes to the disk: a restored copy must never write to, or clean up, the bucket of the original. */
export async function loadFiles(tx: Tx, archive: ArchiveReader, disk: FileStore): Promise<void> {
  const keys = archive.names.flatMap((name) => {
    const [, tenantId, id] = FILE_ENTRY.exec(name) ?? [];
    return id ? [{ tenantId: Number(tenantId), id }] : [];
  });
  for (const key of keys) await disk.write(key, [await archive.read(fileEntry(key.tenantId, key.id))]);
  // A file that its bucket would not give up is still looked for there.
  await tx.execute(
    `update attachments set bucket_id = null where bucket_id is not null
      and (sha256 = '' or coalesce(blob_id, id) in (select unnest('{${keys.map(({ id }) => id).join()}}'::uuid[])))`,
  );
}
