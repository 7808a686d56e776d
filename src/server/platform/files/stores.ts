import { eq, or } from 'drizzle-orm';
import { objectStorage } from '@/domain/services/storage';
import type { Runtime, TenantContext } from '../context';
import { settingsOf } from '../services/settings';
import type { Attachment } from './attachments';
import { bucketIdOf, bucketStore, type BucketSettings } from './bucket';
import type { FileKey, FileStore } from './file-store';
import { attachments, buckets, type FileFault } from './tables';

// A store is chosen inside a transaction, and used outside it.

/** Where new files go. A bucket is noted with its keys, so that its files still open after the setting changes. */
export async function currentStore(context: TenantContext): Promise<FileStore> {
  const settings = await settingsOf(context, objectStorage);
  if (!settings) return context.runtime.files;
  const known = { id: bucketIdOf(settings), settings: context.runtime.vault.encryptJson(settings) };
  await context.tx
    .insert(buckets)
    .values(known)
    .onConflictDoUpdate({ target: [buckets.tenantId, buckets.id], set: known });
  return bucketStore(settings);
}

export async function storeOf(context: TenantContext, bucketId: string | null): Promise<FileStore> {
  if (bucketId === null) return context.runtime.files;
  const settings = await settingsOf(context, objectStorage);
  if (settings && bucketIdOf(settings) === bucketId) return bucketStore(settings);
  const [known] = await context.tx.select().from(buckets).where(eq(buckets.id, bucketId));
  if (!known) throw new Error('An attachment names a bucket that was never noted');
  return bucketStore(context.runtime.vault.decryptJson(known.settings) as BucketSettings);
}

export interface StoredFile {
  file: Attachment;
  store: FileStore;
  key: FileKey;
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
    noteFault: async (fault) => (fault === file.fault ? undefined : noteFault(context.runtime, key, fault)),
  };
}
