import { eq, or } from 'drizzle-orm';
import { objectStorage } from '@/domain/services/storage';
import type { Runtime, TenantContext } from '../context';
import type { FileKey, FileStore } from '../file-store';
import type { Attachment } from '../records/attachments';
import { attachments, buckets, type FileFault } from '../schema/files';
import { fenceOf } from '../services/network';
import { settingsOf } from '../services/settings';
import { Bucket, bucketIdOf, bucketStore, bucketUrl, type BucketSettings } from './bucket';
import { scratchFolderOf } from './scratch';

// A store is chosen inside a transaction, and used outside it.

interface NotedBucket extends BucketSettings {
  /**
   * The address at which it held files before tenants were fenced in, and where they still open; null if it held none.
   * Absent from a note of that time.
   */
  formerUrl?: string | null;
}

async function notedBucket({ tx, runtime }: TenantContext, id: string): Promise<NotedBucket | undefined> {
  const [row] = await tx.select().from(buckets).where(eq(buckets.id, id));
  return row && (runtime.vault.decryptJson(row.settings) as NotedBucket);
}

async function formerUrlOf({ tx }: TenantContext, noted?: NotedBucket): Promise<string | null> {
  if (!noted || noted.formerUrl !== undefined) return noted?.formerUrl ?? null;
  const isInIt = eq(attachments.bucketId, bucketIdOf(noted));
  const held = await tx.select({ id: attachments.id }).from(attachments).where(isInIt).limit(1);
  return held.length > 0 ? bucketUrl(noted) : null;
}

/** Where new files go. A bucket is noted with its keys, so that its files still open after the setting changes. */
export async function currentStore(context: TenantContext): Promise<FileStore> {
  const { tx, runtime } = context;
  const settings = await settingsOf(context, objectStorage);
  if (!settings) return runtime.files;
  const id = bucketIdOf(settings);
  const noted: NotedBucket = { ...settings, formerUrl: await formerUrlOf(context, await notedBucket(context, id)) };
  const known = { id, settings: runtime.vault.encryptJson(noted) };
  await tx
    .insert(buckets)
    .values(known)
    .onConflictDoUpdate({ target: [buckets.tenantId, buckets.id], set: known });
  return bucketStore(new Bucket(settings, fenceOf(context)), scratchFolderOf(runtime));
}

/** Where files are that were stored already. */
export async function storeOf(context: TenantContext, bucketId: string | null): Promise<FileStore> {
  if (bucketId === null) return context.runtime.files;
  const [current, noted] = [await settingsOf(context, objectStorage), await notedBucket(context, bucketId)];
  const settings = current && bucketIdOf(current) === bucketId ? current : noted;
  if (!settings) throw new Error('An attachment names a bucket that was never noted');
  const fence = bucketUrl(settings) === (await formerUrlOf(context, noted)) ? null : fenceOf(context);
  return bucketStore(new Bucket(settings, fence), scratchFolderOf(context.runtime));
}

export interface StoredFile {
  file: Attachment;
  store: FileStore;
  key: FileKey;
  /** Where it may wait while it is worked on. */
  scratchFolder: string;
  /** Records what a reading of the bytes found, in a transaction of its own. */
  noteFault: (fault: FileFault | null) => Promise<void>;
}

/** For every attachment that shares the bytes. */
export async function noteFault(
  { database }: Runtime,
  { tenantId, id }: FileKey,
  fault: FileFault | null,
): Promise<void> {
  const sharesBytes = or(eq(attachments.id, id), eq(attachments.blobId, id));
  await database.withTenant(tenantId, (tx) => tx.update(attachments).set({ fault }).where(sharesBytes));
}

export async function locate(context: TenantContext, file: Attachment): Promise<StoredFile> {
  const key = { tenantId: file.tenantId, id: file.blobId ?? file.id };
  return {
    file,
    key,
    store: await storeOf(context, file.bucketId),
    scratchFolder: scratchFolderOf(context.runtime),
    noteFault: async (fault) => (fault === file.fault ? undefined : noteFault(context.runtime, key, fault)),
  };
}
