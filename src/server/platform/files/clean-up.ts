import { and, eq, isNull, lt, not, or, type SQL } from 'drizzle-orm';
import { hostTypeOf } from '@/domain/records/declaration';
import { DRAFT_DAYS } from '@/domain/records/drafts';
import { objectStorage } from '@/domain/services/storage';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { folderOfTenant } from '../file-store';
import { recurringJob, type JobRun } from '../jobs/job';
import { attachments } from '../schema/files';
import { fenceOf } from '../services/network';
import { settingsOf } from '../services/settings';
import { isGuest } from '../tenancy/members';
import { removeAbandoned } from './abandoned';
import { Bucket } from './bucket';
import { incomingPrefix } from './direct-upload';
import { PICTURE_SIZES } from './pictures';
import { locate, type StoredFile } from './stores';

const DAY_MS = 86_400_000;

/** Forgets one file that nobody will want again. An approvable record keeps its removed files, for its revisions. */
async function forgetOne(context: TenantContext, among?: SQL): Promise<{ orphan?: StoredFile } | undefined> {
  const { tx, now, runtime } = context;
  const longAgo = new Date(now.getTime() - DRAFT_DAYS * DAY_MS);
  const plainHosts = runtime.recordTypes.flatMap(({ record }) => (record.approval ? [] : [hostTypeOf(record)]));
  // A call may be open for longer. What its applicants uploaded goes with their accounts.
  const isNoGuests = not(isGuest(attachments.uploaderId));
  const isAbandoned = and(isNull(attachments.hostId), lt(attachments.uploadedAt, longAgo), isNoGuests);
  const isRemoved = and(isAnyOf(attachments.hostType, plainHosts), lt(attachments.removedAt, longAgo));
  const [file] = await tx
    .select()
    .from(attachments)
    .where(and(among, or(isAbandoned, isRemoved)))
    .limit(1)
    .for('update');
  if (!file) return undefined;
  await tx.delete(attachments).where(eq(attachments.id, file.id));
  const stored = await locate(context, file);
  const sharers = await tx.$count(
    attachments,
    or(eq(attachments.id, stored.key.id), eq(attachments.blobId, stored.key.id)),
  );
  return { orphan: sharers === 0 ? stored : undefined };
}

/** Objects that were sent with a token and never claimed. */
async function clearIncoming({ transact, tenantId, runtime }: JobRun): Promise<void> {
  const settings = await transact((context) => settingsOf(context, objectStorage));
  if (!settings) return;
  const bucket = new Bucket(settings, fenceOf({ runtime, tenantId }));
  for (const { name, time } of await bucket.list(incomingPrefix(tenantId))) {
    if (runtime.now().getTime() - time.getTime() > DAY_MS)
      await bucket.delete(name.split('/').map(encodeURIComponent).join('/'));
  }
}

// One at a time, so that a store that is down costs one stray object and not a batch.
async function forgetAll({ transact }: JobRun, among?: SQL): Promise<void> {
  for (let forgotten; (forgotten = await transact((context) => forgetOne(context, among)));) {
    const { orphan } = forgotten;
    if (orphan)
      for (const variant of [undefined, ...PICTURE_SIZES]) await orphan.store.remove({ ...orphan.key, variant });
  }
}

/** For a restore, which must leave nothing of an erased person on the disk, and touch no bucket. */
export const removeErasedFromDisk = (job: JobRun): Promise<void> =>
  forgetAll(job, and(eq(attachments.sha256, ''), isNull(attachments.bucketId)));

export const clearUploadsJob = recurringJob('clear-uploads', 6 * 60, async (job) => {
  await removeAbandoned(folderOfTenant(job.runtime.settings.dataDir, job.tenantId), /\.part$/, { recursive: true });
  await forgetAll(job);
  await clearIncoming(job);
});
