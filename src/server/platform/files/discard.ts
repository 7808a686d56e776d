import type { SQL } from 'drizzle-orm';
import type { TenantContext } from '../context';
import { enqueue } from '../jobs/job';
import { attachments } from '../schema/files';
import { clearUploadsJob } from './clean-up';

/** The files become uploads that were abandoned long ago, which the clean-up job takes out of the store. */
export async function discardFiles(context: TenantContext, where: SQL | undefined): Promise<void> {
  const nobodys = { hostType: null, hostId: null, opinionHash: null, uploaderId: 0, fileName: '', sha256: '' };
  const discarded = await context.tx
    .update(attachments)
    .set({ ...nobodys, uploadedAt: new Date(0), removedAt: context.now })
    .where(where)
    .returning({ id: attachments.id });
  if (discarded.length > 0) await enqueue(context, clearUploadsJob, null);
}
