import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import type { Context } from '../context';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { Refusal } from '../refusal';
import { attachments } from '../schema/files';
import { isGuest } from '../tenancy/members';

// Anyone can begin an application, so what applicants store is bounded: each of them, and a foundation's all together.
const MB = 1024 ** 2;
export const APPLICANT_QUOTA = { files: 100, megabytes: 200, gigabytesForAll: 20 };

async function storedBy({ tx }: Context, who: SQL): Promise<{ count: number; bytes: number }> {
  const totals = { count: sql`count(*)`.mapWith(Number), bytes: sql`coalesce(sum(size), 0)`.mapWith(Number) };
  return only(
    await tx
      .select(totals)
      .from(attachments)
      .where(and(who, isNull(attachments.blobId))),
  );
}

/** A file that was removed counts until the clean-up takes it out of the store. */
export async function refuseBeyondQuota(context: Context, uploads: { size: number }[]): Promise<void> {
  const { tx, tenantId, caller } = context;
  if (!caller.isApplicant) return;
  await advisoryLock(tx, tenantId, `uploads of ${caller.userId}`);
  const { files, megabytes, gigabytesForAll } = APPLICANT_QUOTA;
  const added = uploads.reduce((sum, { size }) => sum + size, 0);
  const own = await storedBy(context, eq(attachments.uploaderId, caller.userId));
  if (own.count + uploads.length > files || own.bytes + added > megabytes * MB)
    throw new Refusal(413, `一份申请最多上传 ${files} 个文件，共 ${megabytes} MB，移除过的也算在内。请压缩后再传`);
  if ((await storedBy(context, isGuest(attachments.uploaderId))).bytes + added > gigabytesForAll * 1024 * MB)
    throw new Refusal(507, '基金会为申请材料留的空间已经用完，请联系基金会');
}
