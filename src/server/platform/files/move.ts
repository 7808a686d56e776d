import { and, eq, isNull, ne, or, sql } from 'drizzle-orm';
import type { Runtime } from '../context';
import { attachments } from '../schema/files';
import { inTenant } from '../tenancy/tenants';
import { faultAt } from './integrity';
import { PICTURE_SIZES } from './pictures';
import { currentStore } from './stores';

/** Moves a tenant's files from the disk to its bucket, each on its own, so it can be stopped and run again. A damaged one stays. */
export async function moveToBucket(
  runtime: Runtime,
  tenantId: number,
  signal?: AbortSignal,
): Promise<{ moved: number; missing: number } | undefined> {
  const store = await inTenant(runtime, tenantId, currentStore);
  if (!store.bucketId) return undefined;
  const files = await inTenant(runtime, tenantId, ({ tx }) =>
    tx
      .selectDistinct({
        id: sql<string>`coalesce(${attachments.blobId}, ${attachments.id})`,
        sha256: attachments.sha256,
      })
      .from(attachments)
      .where(and(isNull(attachments.bucketId), ne(attachments.sha256, ''))),
  );
  let moved = 0;
  for (const { id, sha256 } of files) {
    signal?.throwIfAborted();
    const body =
      !(await faultAt(runtime.files, { tenantId, id }, sha256)) && (await runtime.files.read({ tenantId, id }));
    if (!body) continue;
    await store.write({ tenantId, id }, body);
    await inTenant(runtime, tenantId, async ({ tx }) => {
      const sharesBytes = or(eq(attachments.id, id), eq(attachments.blobId, id));
      // Waits for a copy that is being made, so that the update sees it.
      await tx.select({ id: attachments.id }).from(attachments).where(sharesBytes).for('update');
      await tx.update(attachments).set({ bucketId: store.bucketId }).where(sharesBytes);
    });
    for (const variant of [undefined, ...PICTURE_SIZES]) await runtime.files.remove({ tenantId, id, variant });
    moved++;
  }
  return { moved, missing: files.length - moved };
}
